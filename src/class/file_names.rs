//! What a file's name says of what it holds.

use super::person::plain_words;
use crate::words::among_in_any_case;

const PROGRAMS: &str = "py pyw pyc java class jar c h cc cpp cxx hpp cs js mjs ts jsx tsx rs go rb php pl r m jl hs ml \
    kt scala swift lua sh bat ps1 lisp scm rkt clj erl ex f f90 pas vb bas asm sql sb3 dart css o obj exe dll so \
    toml lock iml sln csproj vcxproj gradle cmake cfg ini";
const PROJECT_FILES: &str =
    "makefile dockerfile cmakelists requirements license licence copying pom package";
const PICTURES: &str = "png jpg jpeg gif bmp svg webp heic tif tiff";
/// What came with the task, or was fed to a program.
const SAMPLES: &str = "example examples sample samples template starter expected input inputs";
const NOTES: &str =
    "readme notes note comments draft drafts old backup bak scratch rough test tests debug log";
const ANSWERS: &str = "answer answers solution solutions final corrected";
/// The other words of which a name that says nothing of its sender is made.
const COMMON: &str = "out output result results tour tours knight knights main src docs code program homework hw \
    submission report writeup board grid path moves count my the class week submissions";
const PART_WORDS: [&str; 7] = ["part", "question", "task", "exercise", "problem", "q", "p"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is taken to be meant as an answer.
    Answer,
    /// A read-me or a draft, which counts only where there is no answer.
    Note,
    /// It may not be the sender's own work.
    Sample,
    Program,
}

/// A name without its ending, and the ending. `Dr. Pupil` has none.
pub fn split_ending(name: &str) -> (&str, &str) {
    let is_ending = |it: &str| {
        it.len() <= 7
            && it.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && it.contains(char::is_alphabetic)
    };
    (name
        .rsplit_once('.')
        .filter(|(_, ending)| is_ending(ending)))
    .unwrap_or((name, ""))
}

/// Drives and browsers add ` (1)` to a name that is taken.
pub fn without_copy_number(name: &str) -> (&str, &str) {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let start = name
        .rfind('(')
        .filter(|&at| name[at + 1..].strip_suffix(')').is_some_and(is_number));
    start.map_or((name, ""), |at| (name[..at].trim_end(), &name[at..]))
}

/// `draft2` has the word `draft`.
fn has_word(name: &str, list: &str) -> bool {
    (plain_words(name).iter())
        .any(|word| among_in_any_case(list, word.trim_end_matches(char::is_numeric)))
}

pub fn kind(name: &str) -> Kind {
    let (stem, ending) = split_ending(name.rsplit('/').next().unwrap_or(name));
    match () {
        () if among_in_any_case(PROGRAMS, ending)
            || among_in_any_case(PROJECT_FILES, stem)
            || name.ends_with("a.out") && stem == "a" =>
        {
            Kind::Program
        }
        () if has_word(name, SAMPLES) => Kind::Sample,
        () if has_word(name, NOTES) || plain_words(stem).concat() == "readme" => Kind::Note,
        () => Kind::Answer,
    }
}

/// Whether it is a picture that is not called the answer, and so most likely shows one.
pub fn is_illustration(name: &str) -> bool {
    among_in_any_case(PICTURES, split_ending(name).1) && !has_word(name, ANSWERS)
}

/// Whether it opens as a name that anyone might give a file, such as `out 8x8.txt` or `part 2`.
pub fn is_common(name: &str) -> bool {
    let words = plain_words(split_ending(name).0);
    (words.first())
        .is_some_and(|word| is_common_word(word) && word.starts_with(char::is_alphabetic))
}

/// Whether it has only such words, as `src` has and `Test Pupil` has not.
pub fn is_wholly_common(name: &str) -> bool {
    plain_words(name).iter().all(|word| is_common_word(word)) && name.contains(char::is_alphabetic)
}

fn is_common_word(word: &str) -> bool {
    let word = word.trim_end_matches(char::is_numeric);
    let lists = [PROJECT_FILES, SAMPLES, NOTES, ANSWERS, COMMON];
    word.is_empty() || word == "part" || lists.iter().any(|list| among_in_any_case(list, word))
}

/// The one part, from 0, that a name gives by its id, or as in `part2`, `Q 2`, `part b` or `2.txt`.
pub fn part(name: &str, ids: &[String]) -> Option<usize> {
    let words = plain_words(split_ending(name).0);
    let number = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'h'] => Some(usize::from(letter - b'a')),
        _ => word.parse::<usize>().ok()?.checked_sub(1),
    };
    let mut named = Vec::from_iter(
        words
            .first()
            .filter(|_| words.len() == 1)
            .and_then(|it| number(it)),
    );
    for (at, word) in words.iter().enumerate() {
        named.extend(
            PART_WORDS
                .iter()
                .filter_map(|start| match word.strip_prefix(start)? {
                    "" => number(words.get(at + 1)?),
                    rest => number(rest)
                        .filter(|_| start.len() > 1 || rest.starts_with(char::is_numeric)),
                }),
        );
    }
    if named.is_empty() {
        // `tour-count.txt` may hold either of `tour` and `count`, so an id has to be the whole name.
        named.extend(ids.iter().position(|id| plain_words(id) == words));
    }
    named.dedup();
    named
        .pop()
        .filter(|&part| named.is_empty() && part < ids.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_give_its_part() {
        let ids = ["find-one", "count"].map(String::from);
        for name in [
            "part2.txt",
            "Part B.docx",
            "hw3_q2.txt",
            "2.txt",
            "task 2/out.txt",
            "Count.txt",
        ] {
            assert_eq!(part(name, &ids), Some(1), "{name}");
        }
        for name in [
            "hw2.txt",
            "part3.txt",
            "q1 and q2.txt",
            "party.txt",
            "out (2).txt",
            "attempt 2.txt",
        ] {
            assert_eq!(part(name, &ids), None, "{name}");
        }
    }
}

//! Whose answer a file is, and the name of its page. Both follow from the file's path alone, so
//! that no other answer, in this run or a later one, can take the page over.

use std::path::{Component, Path};

use xxhash_rust::xxh3::xxh3_64;

use crate::class::MarkedPerson;

/// Disks allow 255 bytes, and Windows little more for a whole path.
const LONGEST_STEM: usize = 120;

pub struct Sender {
    /// The path as far as it differs from the report's, such as `class/ann/answer.txt`.
    pub name: String,
    pub page: String,
}

impl Sender {
    /// Both paths are real and absolute, so it does not matter how or where they were typed.
    pub fn of_file(file: &Path, report: &Path) -> Self {
        let pairs = file.components().zip(report.components());
        let shared = pairs.take_while(|(one, other)| one == other).count();
        let parts = file.components().skip(shared).map(Component::as_os_str);
        let path = Vec::from_iter(parts.map(|part| part.as_encoded_bytes())).join(&b'/');
        Self::new(&path, report.components().count() - shared)
    }

    pub fn of_input() -> Self {
        Self::new(b"standard input", 0)
    }

    /// The page is named after what the answer says of its sender, so a roster does not rename it.
    /// A team's members each have their own.
    pub fn of_person(marked: &MarkedPerson) -> Self {
        let person = if marked.is_of_team {
            &marked.person
        } else {
            &marked.sender
        };
        let digest = xxh3_64(&serde_json::to_vec(person).expect("a person has only strings"));
        Self {
            name: marked.person.name.clone(),
            page: format!("{}_{:010x}.html", stem(&person.name), digest >> 24),
        }
    }

    /// `path` starts so many folders above the report. A name that says all of that stands alone.
    /// Any other gets a digest, as disks may ignore letter case, accents' encoding and more.
    fn new(path: &[u8], climb: usize) -> Self {
        let name = String::from_utf8_lossy(path).into_owned();
        let stem = &stem(&Path::new(&name).with_extension("").to_string_lossy());
        let says_all = climb == 1 && stem.is_ascii() && name == stem.replace('-', "/") + ".txt";
        let page = match says_all && !is_reserved(stem) {
            true => format!("{stem}.html"),
            false => {
                let digest = xxh3_64(&[path, b"\0", climb.to_string().as_bytes()].concat());
                format!("{stem}_{:010x}.html", digest >> 24)
            }
        };
        Self { name, page }
    }
}

fn stem(name: &str) -> String {
    let name = name.to_lowercase();
    let is_gap = |letter: char| !letter.is_alphanumeric() && !is_combining(letter);
    let stem = Vec::from_iter(name.split(is_gap).filter(|word| !word.is_empty())).join("-");
    stem[..stem.floor_char_boundary(LONGEST_STEM)].into()
}

/// The accents that macOS stores apart from their letters, and the signs that join letters in the
/// scripts of South and South-East Asia.
fn is_combining(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{eff}' | '\u{3099}' | '\u{309a}')
}

/// By the index, or by Windows for a device.
fn is_reserved(stem: &str) -> bool {
    let letters = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    matches!(stem, "" | "index" | "con" | "prn" | "aux" | "nul")
        || (matches!(letters, "com" | "lpt") && stem.len() == 4)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn page(file: &str) -> String {
        Sender::of_file(&Path::new("/t").join(file), Path::new("/t/feedback")).page
    }

    #[test]
    fn a_page_is_named_after_the_whole_path_in_its_own_script() {
        for (file, start) in [
            ("class/ann/answer.txt", "class-ann-answer.html"),
            ("李明.txt", "李明_"),
            ("José Núñez.txt", "josé-núñez_"),
            ("लक्ष्मी.docx", "लक्ष्मी_"),
            ("a:b?\"c\".txt", "a-b-c_"),
            ("con.txt", "con_"),
            ("lpt1.txt", "lpt1_"),
            ("index.txt", "index_"),
        ] {
            assert!(page(file).starts_with(start), "{}", page(file));
        }
    }

    #[test]
    fn no_two_paths_share_a_page_on_any_disk() {
        let long = ["a", "b"].map(|last| "x".repeat(200) + last + ".txt");
        let files = "a/b.txt,a-b.txt,a b.txt,A/b.txt,a/b.docx,a/b,a/b.TXT,/a/b.txt,!.txt,?.txt";
        let files = Vec::from_iter(files.split(',').chain(long.iter().map(String::as_str)));
        let pages: HashSet<_> = files.iter().map(|file| page(file).to_lowercase()).collect();
        assert_eq!(pages.len(), files.len());
        assert!(pages.iter().all(|page| page.len() < 150));
    }
}

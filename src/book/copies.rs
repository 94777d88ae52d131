//! Telling from its name that a file is a copy of another in its folder.

use std::collections::HashSet;

/// What editors, file managers and people add to the name of a copy.
const MARKS: &str = "copy kopie copie copia old bak backup orig original prev previous save tmp";

/// A folder, and the words of a name, in lower case.
type Name = (String, Vec<String>);

/// Files whose copies are looked for.
#[derive(Default)]
pub struct Originals {
    names: HashSet<Name>,
    /// Without their endings, which a mark may replace.
    stems: HashSet<Name>,
}

impl Originals {
    pub fn add(&mut self, file: &str) {
        let (folder, name) = split(file);
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        self.stems.insert((folder.clone(), words(stem)));
        self.names.insert((folder, words(&name)));
    }

    /// Whether a file is named like `a.txt.1`, `a (2).txt`, `Copy of a.txt` or `a.old`, for `a.txt`.
    pub fn have_copy(&self, file: &str) -> bool {
        let (folder, name) = split(file);
        let (written, bare) = (words(&name), unmarked(&name));
        let extends = |words: &[String]| {
            (1..=words.len()).any(|n| self.names.contains(&(folder.clone(), words[..n].to_vec())))
        };
        extends(&written)
            || extends(&bare)
            || (bare != written && self.stems.contains(&(folder.clone(), bare)))
    }
}

fn split(file: &str) -> (String, String) {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    (folder.to_owned(), name.to_lowercase())
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    (words.filter(|word| !word.is_empty()).map(String::from)).collect()
}

/// The words of a name, less what is in brackets, the marks after the first, and their numbers.
fn unmarked(name: &str) -> Vec<String> {
    let name = name.trim_start_matches("copy of ");
    let outside = Vec::from_iter(name.split(['(', ')']).step_by(2)).join(" ");
    let (mut kept, mut follows_mark) = (Vec::new(), false);
    for word in words(&outside) {
        let letters = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        follows_mark = (follows_mark && letters.is_empty())
            || (!kept.is_empty() && MARKS.split(' ').any(|mark| mark == letters));
        kept.extend((!follows_mark).then_some(word));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::Originals;

    #[test]
    fn copies_are_told_from_neighbours() {
        let mut originals = Originals::default();
        originals.add("key/model.txt");
        let copies = "model.txt.old|Model.TXT.2024-05-01|model.txt_bak|model (copy).txt|\
                      model (2).txt|model - Copy (2).txt|model copy 2.txt|Copy of model.txt|\
                      model.old|model.old.txt|model_backup2.txt";
        for name in copies.split('|') {
            assert!(originals.have_copy(&format!("key/{name}")), "{name}");
        }
        for name in ["model.png", "model-2.txt", "models.txt", "a/model.txt"] {
            assert!(!originals.have_copy(&format!("key/{name}")), "{name}");
        }
    }
}

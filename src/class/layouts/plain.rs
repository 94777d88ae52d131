//! A folder or a file a person, with the names that Google and GitHub Classroom give them.

use std::collections::{BTreeSet, HashSet};

use super::{file_name, put};
use crate::class::download::SentFile;
use crate::class::file_names::{self, split_ending, without_copy_number};
use crate::class::matching::Names;
use crate::class::person::Person;
use crate::class::submission::Submissions;

/// Google Forms keeps the uploads of each question in such a folder.
pub const UPLOADS: &str = "(File responses)";
const CLONES: &str = "submissions";

pub fn take(
    files: Vec<SentFile>,
    wrapper: &str,
    name: Option<&str>,
    known: &Names,
    class: &mut Submissions,
) {
    let folder = (wrapper.rsplit('/').nth(1)).or(name).unwrap_or_default();
    let slug = folder
        .strip_suffix(CLONES)
        .filter(|slug| slug.ends_with('-'));
    let inside = files.iter().filter_map(|file| {
        let path = file.path.strip_prefix(wrapper)?;
        Some(match path.split_once('/') {
            _ if file.is_folder() && path.ends_with(UPLOADS) => return None,
            Some((top, _)) if top.ends_with(UPLOADS) => (file, None, file_name(file)),
            Some((top, own)) => (file, Some(top), own),
            None if file.is_folder() => (file, Some(path), ""),
            None => (file, None, path),
        })
    });
    let inside = Vec::from_iter(inside);
    let loose = inside
        .iter()
        .filter(|it| it.1.is_none())
        .map(|it| split_ending(it.2).0);
    let side = Side::of_names(&Vec::from_iter(loose), known);
    let mut copies = Vec::new();
    for (file, top, own) in inside {
        // `pupil.one` has no ending.
        let (stem, ending) = match known.has_name(own) {
            true => (own, ""),
            false => split_ending(own),
        };
        let (layout, name, own) = match top {
            Some(top) => match slug.and_then(|slug| top.strip_prefix(slug)) {
                Some(username) => ("GitHub Classroom", username.into(), own.into()),
                None => ("a folder a person", top.into(), own.into()),
            },
            None if stem.eq_ignore_ascii_case("readme") || own == "index.html" => {
                class.passed_over.push(file.path.clone());
                continue;
            }
            None => match side.and_then(|side| Some((side, side.split(stem)?))) {
                Some((Side::Left, (name, title))) => {
                    let name = format!("{name} {}", without_copy_number(title).1);
                    ("Google Classroom", name, format!("{title}.{ending}"))
                }
                Some((Side::Right, (name, title))) => (
                    "Google Forms uploads",
                    name.into(),
                    format!("{title}.{ending}"),
                ),
                None => ("a file a person", String::from(stem), format!(".{ending}")),
            },
        };
        class.saw(layout);
        let person = named(&name);
        if let (original, "(1)") = without_copy_number(&person.name) {
            copies.push((named(original), person.clone()));
        }
        put(class.of(person), file, &own);
    }
    for (original, copy) in BTreeSet::from_iter(copies) {
        if let Some(first) = class.people.get_mut(&original) {
            let note =
                |other: &Person| format!("{} is a namesake, or this person again", other.name);
            first.notes.push(note(&copy));
            class.of(copy).notes.push(note(&original));
        }
    }
}

fn named(name: &str) -> Person {
    let name = if name.trim().is_empty() {
        "no name"
    } else {
        name
    };
    let is_address = name.contains('@') && !name.contains(' ');
    Person::new(name, "", if is_address { name } else { "" }, "")
}

/// The folders round the whole class, such as `week 3/`. A lone folder is instead the one person
/// who has answered so far, if it has their name or holds what a person's folder does.
pub fn wrapper(files: &[SentFile], within: &str, is_on_disk: bool, known: &Names) -> String {
    let children = |folder: &str| {
        let paths = files
            .iter()
            .filter_map(|file| Some((file.path.strip_prefix(folder)?, file.is_folder())));
        BTreeSet::from_iter(paths.map(|(path, is_folder)| {
            path.split_once('/')
                .map_or((path, is_folder), |it| (it.0, true))
        }))
    };
    let mut wrapper = String::from(within);
    while let [(name, true)] = Vec::from_iter(children(&wrapper))[..] {
        let inner = format!("{wrapper}{name}/");
        let within = children(&inner);
        let is_own = |&&(child, is_folder): &&(&str, bool)| match is_folder {
            _ if child.contains(" - ") || known.has(split_ending(child).0) => false,
            true => file_names::is_wholly_common(child),
            false => file_names::is_common(child),
        };
        let stems = HashSet::<&str>::from_iter(within.iter().map(|it| split_ending(it.0).0));
        let is_one_answer = is_on_disk
            && stems.len() == 1
            && within
                .iter()
                .all(|it| !it.1 && !known.has(split_ending(it.0).0));
        let is_clone = wrapper.trim_end_matches('/').ends_with(CLONES) && wrapper.contains('-');
        let has_own_files =
            is_one_answer || 2 * within.iter().filter(is_own).count() >= within.len();
        if known.has(name)
            || is_clone
            || (has_own_files && !file_names::is_wholly_common(name) && !name.ends_with(CLONES))
        {
            break;
        }
        wrapper = inner;
    }
    wrapper
}

/// Where the person is: Classroom writes `NAME - TITLE`, and Forms `FILE - NAME`.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

impl Side {
    /// The person, and the rest.
    fn split(self, stem: &str) -> Option<(&str, &str)> {
        match self {
            Self::Left => stem.split_once(" - "),
            Self::Right => stem.rsplit_once(" - ").map(|(title, name)| (name, title)),
        }
    }

    /// The side with more people who are known, or else with more different names. If the two are
    /// alike, neither is taken, since files that are kept apart cannot spoil each other's marks.
    fn of_names(stems: &[&str], known: &Names) -> Option<Self> {
        let weight = |side: Self| {
            let names = stems
                .iter()
                .filter_map(|stem| Some(without_copy_number(side.split(stem)?.0).0));
            let names = HashSet::<&str>::from_iter(names);
            let count =
                |test: &dyn Fn(&str) -> bool| names.iter().filter(|name| test(name)).count();
            let is_name = |name: &str| !file_names::is_common(name);
            let is_full_name = |name: &str| {
                let is_caseless = !name.contains(|it: char| it.is_lowercase() || it.is_uppercase());
                let is_capitalised = name.contains(' ') && name.starts_with(char::is_uppercase);
                is_name(name) && !name.contains(char::is_numeric) && (is_caseless || is_capitalised)
            };
            (
                count(&|name| known.has(name)),
                count(&is_name) + count(&is_full_name),
                names.len(),
            )
        };
        match weight(Self::Left).cmp(&weight(Self::Right)) {
            std::cmp::Ordering::Greater => Some(Self::Left),
            std::cmp::Ordering::Less => Some(Self::Right),
            std::cmp::Ordering::Equal => None,
        }
    }
}

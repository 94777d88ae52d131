//! The files that `book.hidden` names.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glob::Pattern;

use super::Origin;
use super::declarations::Declarations;
use super::folder::{self, Folder, Format, classify};
use super::log::Log;
use super::origin::Document;
use super::sources::{self, GLOBBING};

#[derive(Debug, Default)]
pub struct HiddenList {
    /// Each with the way to this book from the folder of its list, which is empty or ends in `/`.
    patterns: Vec<(String, Pattern)>,
    /// A link to a hidden file is hidden too.
    linked: HashMap<String, String>,
}

impl HiddenList {
    pub fn read(declarations: &Declarations, folder: &Folder, log: &Log) -> Self {
        let mut list = Self {
            patterns: Vec::new(),
            linked: folder.linked.clone(),
        };
        let files = [folder.all_files(), folder.litter.clone()].concat();
        for entry @ (typed, place) in declarations.settings.iter().flat_map(|it| &it.hidden) {
            let Some(pattern) = pattern(entry, log) else {
                continue;
            };
            // A slip would publish the answer.
            if !files.iter().any(|file| covers(&pattern, file)) {
                let message = format!("no file matches `{typed}`, so it hides nothing");
                let hint = "name a page, file or folder by its path from this file, or remove this";
                log.error(place.span(), message, hint);
            }
            list.patterns.push((String::new(), pattern));
        }
        if folder.is_lone {
            list.inherit(folder, log);
        }
        list
    }

    pub fn has(&self, file: &str) -> bool {
        let is_listed = |file: &str| {
            (self.patterns.iter()).any(|(way, pattern)| covers(pattern, &format!("{way}{file}")))
        };
        is_listed(file) || self.linked.get(file).is_some_and(|real| is_listed(real))
    }

    /// Adds the lists of the book that a lone file is part of: those in its folder, or else in the
    /// nearest above it, within its repository.
    fn inherit(&mut self, lone: &Folder, log: &Log) {
        let mut way = String::new();
        for above in lone.root.ancestors() {
            let is_read = |name: &str| {
                way.is_empty() && lone.texts.iter().any(|text| text.document.file == name)
            };
            let entries = std::fs::read_dir(above).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let lists = Vec::from_iter(
                (names.filter(|name| !is_read(name))).filter_map(|name| listed(above, name, log)),
            );
            let patterns = lists.iter().flatten().filter_map(|it| pattern(it, log));
            self.patterns.extend(patterns.map(|it| (way.clone(), it)));
            if !lists.is_empty() || above.join(".git").exists() {
                return;
            }
            let name = above.file_name().unwrap_or_default().to_string_lossy();
            way = format!("{name}/{way}");
        }
    }
}

/// The entries of `book.hidden`, if a file has `book`. Its mistakes matter only if they may have
/// cost it the list.
fn listed(above: &Path, file: String, log: &Log) -> Option<Vec<(String, Origin)>> {
    let (path, faults) = (above.join(&file), Log::default());
    let is_yaml = matches!(classify(&file), Some((_, Format::Yaml)));
    if !is_yaml || folder::is_passed_over(&path) || !path.is_file() {
        return None;
    }
    let source = folder::decode(&path, folder::MOST_MEGABYTES, "a YAML file", &faults).ok()?;
    if !source.text.contains("book") {
        return None;
    }
    let book = source
        .text
        .lines()
        .skip_while(|it| !it.starts_with("book:"));
    let mut book = (book.enumerate())
        .take_while(|(index, line)| *index == 0 || !line.starts_with(char::is_alphabetic));
    let may_hide = book.any(|(_, line)| line.contains("hidden:"));
    let mut declarations = Declarations::default();
    declarations.read_file(&Arc::new(Document { file, source }), &faults);
    let list = declarations.settings.map(|settings| settings.hidden);
    if may_hide && list.as_ref().is_none_or(Vec::is_empty) {
        let hint = "this file may list what is hidden, so it has to be read";
        let errors = faults.finish().err().unwrap_or_default();
        (errors.into_iter()).for_each(|error| log.push(error.with_hint(hint)));
    }
    list
}

fn pattern((typed, place): &(String, Origin), log: &Log) -> Option<Pattern> {
    let pattern = sources::pattern(place.file(), typed);
    (pattern.map_err(|mistake| log.refuse(place.span(), mistake))).ok()
}

/// A pattern names a file, a page without its ending, or a folder above either.
fn covers(pattern: &Pattern, file: &str) -> bool {
    let folders = file.match_indices('/').map(|(at, _)| &file[..at]);
    let mut names = folders
        .chain([file])
        .chain(classify(file).map(|(page, _)| page));
    names.any(|name| pattern.matches_with(name, GLOBBING))
}

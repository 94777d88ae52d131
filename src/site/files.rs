//! The files of one output folder, each with a name of its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::diagnostic::Diagnostic;

/// Contents by path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Collects generated files, and notices when one would take another's place.
pub struct FileSet<'a> {
    assets: BTreeSet<&'a str>,
    files: Files,
    clashes: BTreeSet<String>,
}

impl<'a> FileSet<'a> {
    pub fn new(assets: impl Iterator<Item = &'a str>) -> Self {
        Self {
            assets: assets.collect(),
            files: Files::new(),
            clashes: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, name: String, contents: impl Into<Vec<u8>>) {
        if self.is_taken(&name) {
            self.clashes.insert(name.clone());
        }
        self.files.insert(name, contents.into());
    }

    /// Adds a file that several pages may bring.
    pub fn add_shared(&mut self, name: String, text: String) {
        if self
            .files
            .get(&name)
            .is_none_or(|old| old != text.as_bytes())
        {
            self.add(name, text);
        }
    }

    /// A warning for each two names that macOS and Windows would take for one.
    pub fn unportable(&self) -> Vec<Diagnostic> {
        let names = (self.files.keys().map(String::as_str)).chain(self.assets.iter().copied());
        let mut seen = HashMap::new();
        let twins = names.filter_map(|name| Some((seen.insert(name.to_lowercase(), name)?, name)));
        let warning = |(one, other)| {
            Diagnostic::warning(format!("`{one}` and `{other}` are one file on macOS and Windows"))
                .with_hint("they differ only in case, so rename your file; the front page is `index.md`, in lower case")
        };
        twins.map(warning).collect()
    }

    pub fn finish(self) -> Result<Files, Vec<Diagnostic>> {
        let names = self.files.keys().map(String::as_str);
        let folders = (names.chain(self.assets.iter().copied()))
            .flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]));
        let clashes: BTreeSet<&str> = (folders.filter(|folder| self.is_taken(folder)))
            .chain(self.clashes.iter().map(String::as_str))
            .collect();
        if clashes.is_empty() {
            return Ok(self.files);
        }
        Err(clashes.into_iter().map(clash).collect())
    }

    fn is_taken(&self, name: &str) -> bool {
        self.assets.contains(name) || self.files.contains_key(name)
    }
}

fn clash(name: &str) -> Diagnostic {
    let reason = match name.split('/').next() {
        Some("gallery") => "`gallery/` holds an index and a page for each tour",
        _ => "a generated page has that name",
    };
    Diagnostic::error(format!("two things would be published as `{name}`"))
        .with_hint(format!("{reason}, so rename your file"))
}

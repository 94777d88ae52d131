//! Bringing one output folder up to date without touching what a build did not write.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::manifest;
use crate::diagnostic::Diagnostic;
use crate::files;

/// Contents by path, with `/` between folders.
pub type Wanted<'a> = BTreeMap<&'a str, &'a [u8]>;

/// A lost manifest makes every file foreign, and a few of them show the cause.
const MOST_REFUSALS: usize = 5;

/// What has to be done to a folder. Working it out changes nothing.
pub struct Changes<'a> {
    folder: PathBuf,
    wanted: &'a Wanted<'a>,
    owned: BTreeSet<String>,
    /// Real paths, which tell `A.html` from `a.html` only where the disk does.
    stale: BTreeSet<PathBuf>,
    to_write: Vec<&'a str>,
}

impl<'a> Changes<'a> {
    /// The folder is `name` in `root`. Only the root may be a link, since the user named it.
    pub fn survey(root: &Path, name: &str, wanted: &'a Wanted) -> Result<Self, Vec<Diagnostic>> {
        let folder = root.join(name);
        if !name.is_empty() && kind(&folder).is_some_and(|kind| !kind.is_dir()) {
            return Err(vec![in_the_way(&folder)]);
        }
        let mut changes = Self {
            owned: manifest::read(&folder).map_err(|error| vec![error])?,
            folder,
            wanted,
            stale: BTreeSet::new(),
            to_write: Vec::new(),
        };
        changes.stale = changes.find_stale();
        let mut obstacles = BTreeSet::new();
        if kind(&changes.folder).is_none() && !wanted.contains_key(manifest::NAME) {
            // Nothing can be in the way in a folder that is still to be made.
            changes.to_write.extend(wanted.keys());
            return Ok(changes);
        }
        let needs: Vec<_> = (wanted.par_iter())
            .map(|(&name, bytes)| (name, changes.needs_writing(name, bytes)))
            .collect();
        for (name, need) in needs {
            match need {
                Ok(needed) => changes.to_write.extend(needed.then_some(name)),
                Err(obstacle) => drop(obstacles.insert(obstacle)),
            }
        }
        let refusals = obstacles.iter().take(MOST_REFUSALS);
        match Vec::from_iter(refusals.map(|path| in_the_way(path))) {
            none if none.is_empty() => Ok(changes),
            refusals => Err(refusals),
        }
    }

    /// The manifest first gains the new names and last loses the old, so that whenever a build is
    /// killed, the next one knows every file for its own.
    pub fn apply(&self) -> Result<(), Diagnostic> {
        let names: BTreeSet<String> = self.wanted.keys().map(|&name| name.into()).collect();
        self.clear_drafts();
        manifest::write(&self.folder, &names | &self.owned)?;
        for path in &self.stale {
            fs::remove_file(path).map_err(|error| files::failure("remove", path, &error))?;
        }
        self.clear_emptied_folders();
        let write = |name: &&str| files::write(&self.folder.join(name), self.wanted[name]);
        self.to_write.par_iter().try_for_each(write)?;
        manifest::write(&self.folder, names)
    }

    fn unwanted(&self) -> impl Iterator<Item = &String> {
        (self.owned.iter())
            .filter(|name| !self.wanted.contains_key(name.as_str()))
            .filter(|name| self.blocked_at(name).is_none())
    }

    fn find_stale(&self) -> BTreeSet<PathBuf> {
        (self.unwanted().map(|name| self.folder.join(name)))
            .filter(|path| kind(path).is_some_and(|kind| kind.is_file()))
            .filter_map(|path| path.canonicalize().ok())
            .collect()
    }

    fn is_stale(&self, path: &Path) -> bool {
        !self.stale.is_empty()
            && !path.is_symlink()
            && (path.canonicalize()).is_ok_and(|real| self.stale.contains(&real))
    }

    /// The first thing on the way to a file that is not a real folder.
    fn blocked_at(&self, name: &str) -> Option<PathBuf> {
        (folders_above(name).map(|above| self.folder.join(above)))
            .find(|path| kind(path).is_some_and(|kind| !kind.is_dir()))
    }

    /// The error is the path of what is in the way.
    fn needs_writing(&self, name: &str, bytes: &[u8]) -> Result<bool, PathBuf> {
        if let Some(obstacle) = self.blocked_at(name) {
            return self.is_stale(&obstacle).then_some(true).ok_or(obstacle);
        }
        let path = self.folder.join(name);
        match kind(&path) {
            _ if name == manifest::NAME => Err(path),
            None => Ok(true),
            Some(kind) if kind.is_dir() && self.will_be_emptied(&path) => Ok(true),
            Some(kind) if !kind.is_file() => Err(path),
            Some(_) if self.is_stale(&path) => Ok(true),
            Some(_) if holds(&path, bytes) => Ok(false),
            Some(_) if self.owned.contains(name) => Ok(true),
            Some(_) => Err(path),
        }
    }

    /// Whether a folder holds stale files, and nothing but the folders on the way to them.
    fn will_be_emptied(&self, folder: &Path) -> bool {
        let leads_to_stale = |path: &Path| {
            let real = path.canonicalize().ok().filter(|_| !path.is_symlink());
            real.is_some_and(|real| self.stale.iter().any(|stale| stale.starts_with(&real)))
        };
        (WalkDir::new(folder).into_iter())
            .all(|entry| entry.is_ok_and(|it| leads_to_stale(it.path())))
    }

    fn clear_emptied_folders(&self) {
        let folders: BTreeSet<_> = self
            .unwanted()
            .flat_map(|name| folders_above(name))
            .collect();
        for folder in folders.iter().rev() {
            // This fails, as it should, on a folder that still holds something.
            let _ = fs::remove_dir(self.folder.join(folder));
        }
    }

    /// Removes the half-written files of a build that was killed.
    fn clear_drafts(&self) {
        let reachable = (self.owned.iter()).filter(|name| self.blocked_at(name).is_none());
        let folders: BTreeSet<_> = reachable
            .flat_map(|name| folders_above(name))
            .chain([""])
            .collect();
        let entries = (folders.iter())
            .filter_map(|folder| fs::read_dir(self.folder.join(folder)).ok())
            .flatten();
        for entry in entries.flatten() {
            if entry.file_name().to_str().is_some_and(files::is_draft) {
                // One that stays does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// `a` and `a/b` for `a/b/c`.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at])
}

/// What is at a path, without following a link there.
fn kind(path: &Path) -> Option<FileType> {
    fs::symlink_metadata(path)
        .ok()
        .map(|found| found.file_type())
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|found| found.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}

fn in_the_way(path: &Path) -> Diagnostic {
    let reason = if path.is_symlink() {
        "it is a symbolic link"
    } else {
        "no build wrote it"
    };
    Diagnostic::error(format!("{} is in the way, and {reason}", path.display()))
        .with_hint("move or delete it, or name another output folder with `-o`")
}

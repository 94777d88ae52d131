//! The files that tours and collections read. They stay inside the book, and are not published.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glob::{MatchOptions, Pattern};

use super::Origin;
use super::folder::{self, Folder, Format, classify};
use super::log::Log;
use crate::diagnostic::{Diagnostic, Source};
use crate::mistake::Mistake;
use crate::{document, files};

/// `*` stays within one name and skips names with a leading dot, as the book does.
pub const GLOBBING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The path in the book of one that is written in the file `from`.
pub fn locate(from: &str, typed: &str) -> Result<String, Mistake> {
    let path = typed.trim().replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    let inside = folder::resolve(from, &path).filter(|_| !is_absolute);
    inside.ok_or_else(|| {
        Mistake::new(format!("`{}` is not a path inside the book", typed.trim()))
            .with_hint("put the file in the book, and give its path from this file")
    })
}

/// Like [`locate`], for a glob. The names of the folders above `from` are not patterns.
pub fn pattern(from: &str, typed: &str) -> Result<Pattern, Mistake> {
    Pattern::new(&locate(&Pattern::escape(from), typed)?).map_err(|error| {
        Mistake::new(format!("`{typed}` is not a pattern: {}", error.msg))
            .with_hint("`*` stands for any part of a name, and `**/` for any folders")
    })
}

pub struct Sources<'a> {
    folder: &'a Folder,
    log: &'a Log,
    /// Real paths, so that no link publishes one under another name.
    read: RefCell<HashSet<PathBuf>>,
}

impl<'a> Sources<'a> {
    pub fn new(folder: &'a Folder, log: &'a Log) -> Self {
        let read = RefCell::default();
        Self { folder, log, read }
    }

    /// Whether a tour or collection reads this file of the book.
    pub fn is_read(&self, file: &str) -> bool {
        let (read, path) = (self.read.borrow(), self.folder.path(file));
        !read.is_empty() && path.canonicalize().is_ok_and(|real| read.contains(&real))
    }

    /// The file that a value names: its path in the book, and on disk.
    pub fn claim(&self, value: &Origin, typed: &str) -> Option<(String, PathBuf)> {
        let found = locate(value.file(), typed).and_then(|file| {
            let path = self.folder.path(&file);
            let real = self.admit(&path, typed.trim())?;
            self.read.borrow_mut().insert(real);
            Ok((file, path))
        });
        (found.map_err(|mistake| self.log.refuse(value.span(), mistake))).ok()
    }

    fn admit(&self, path: &Path, typed: &str) -> Result<PathBuf, Mistake> {
        let (what, hint) = match path.canonicalize() {
            Ok(_) if !self.folder.holds(path) => {
                ("leads out of the book", "put a copy in the book instead")
            }
            Ok(_) if is_yaml(typed) => ("is YAML of the book", "give the file another ending"),
            Ok(real) if real.is_file() => return Ok(real),
            _ => (
                "is not a file of the book",
                "a path is relative to the file that names it",
            ),
        };
        Err(Mistake::new(format!("`{typed}` {what}")).with_hint(hint))
    }

    /// The text of the tour's file that a value names.
    pub fn tour(&self, value: &Origin, typed: &str) -> Option<Arc<Source>> {
        let (_, path) = self.claim(value, typed)?;
        let name = path.display().to_string();
        let text = files::read(&path, files::MOST_MEGABYTES, "a tour's file").and_then(|bytes| {
            document::decode(&bytes).map_err(|mistake| {
                let message = format!("{name}: {mistake}");
                Diagnostic {
                    message,
                    ..mistake.into()
                }
            })
        });
        let text = text.map_err(|error| self.log.push(error.at(value.span())));
        Some(Source::new(name, text.ok()?))
    }

    /// The paths in the book of the files that match, in order of name. YAML is never a tour.
    pub fn matching(&self, pattern: &Pattern) -> Vec<String> {
        let mut found = self.folder.all_files();
        found.retain(|file| pattern.matches_with(file, GLOBBING) && !is_yaml(file));
        found
    }

    /// A source with no text, which names a file in a message.
    pub fn name_only(&self, file: &str) -> Arc<Source> {
        Source::new(self.folder.path(file).display().to_string(), "")
    }
}

fn is_yaml(file: &str) -> bool {
    matches!(classify(file), Some((_, Format::Yaml)))
}

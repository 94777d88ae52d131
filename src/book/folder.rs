//! The files of a book, found and decoded.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::log::Log;
use super::origin::Document;
use crate::diagnostic::{Diagnostic, Source};
use crate::{document, files};

/// The limit on a YAML or Markdown file.
pub const MOST_MEGABYTES: u64 = 16;
/// Links among a few folders can lead to them in billions of ways, with no loop.
const MOST_FOLDER_LINKS: usize = 100;
const BACKUP_ENDINGS: [&str; 3] = ["~", ".bak", ".orig"];

pub const INIT_HINT: &str =
    "name a folder of .yaml and .md files, or start one with `tourbook init DIR`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Yaml,
    Markdown,
}

/// A file's page name and format, unless it is just a file to copy.
pub fn classify(file: &str) -> Option<(&str, Format)> {
    let (name, ending) = file.rsplit_once('.')?;
    match ending.to_lowercase().as_str() {
        "yaml" | "yml" => Some((name, Format::Yaml)),
        "md" => Some((name, Format::Markdown)),
        _ => None,
    }
}

/// A YAML or Markdown file.
pub struct Text {
    pub page: String,
    pub format: Format,
    pub document: Arc<Document>,
    /// False if it could not be read, and so stands here with no text.
    pub was_read: bool,
}

pub struct Folder {
    /// With no links in it.
    pub root: PathBuf,
    /// As the user would type it.
    base: PathBuf,
    /// Whether the book is one file, and not all that its folder holds.
    pub is_lone: bool,
    /// In the order of their names.
    pub texts: Vec<Text>,
    pub assets: BTreeMap<String, PathBuf>,
    /// What operating systems and office programs leave in a folder. It is never read or copied.
    pub litter: Vec<String>,
    /// For each file that is reached through a link, the file that it really is.
    pub linked: HashMap<String, String>,
}

impl Folder {
    /// Fails only if there is no such path. Files that cannot be read go in the log.
    pub fn read(path: &Path, log: &Log) -> Result<Self, Vec<Diagnostic>> {
        let missing = |error| vec![files::failure("read", path, &error).with_hint(INIT_HINT)];
        let is_lone = !fs::metadata(path).map_err(missing)?.is_dir();
        let base = if is_lone {
            path.parent().unwrap_or(path)
        } else {
            path
        };
        let mut folder = Self {
            root: Path::new(".").join(base).canonicalize().map_err(missing)?,
            base: base.to_owned(),
            is_lone,
            texts: Vec::new(),
            assets: BTreeMap::new(),
            litter: Vec::new(),
            linked: HashMap::new(),
        };
        let found = if is_lone {
            folder.twins(path, log)
        } else {
            folder.walk(path, log)
        };
        let failures: Vec<Diagnostic> = (found.iter())
            .filter_map(|file| folder.add(file, base, log).err())
            .collect();
        if folder.texts.is_empty() && failures.is_empty() {
            let message = match is_lone {
                true => format!("{} is not a .yaml or .md file", path.display()),
                false => format!("{} has no .yaml or .md file", path.display()),
            };
            log.push(Diagnostic::error(message).with_hint(INIT_HINT));
        }
        failures.into_iter().for_each(|failure| log.push(failure));
        Ok(folder)
    }

    fn walk(&self, path: &Path, log: &Log) -> Vec<PathBuf> {
        let is_wanted = |entry: &DirEntry| {
            entry.depth() == 0 || (!is_passed_over(entry.path()) && self.admits(entry.path(), log))
        };
        let walker = WalkDir::new(path)
            .follow_links(true)
            .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
        let (mut found, mut links) = (Vec::new(), 0);
        for entry in walker.into_iter().filter_entry(is_wanted) {
            let is_linked =
                |entry: &DirEntry| entry.path_is_symlink() && entry.file_type().is_dir();
            links += usize::from(entry.as_ref().is_ok_and(is_linked));
            match entry {
                _ if links > MOST_FOLDER_LINKS => {
                    let (path, limit) = (path.display(), MOST_FOLDER_LINKS);
                    let message =
                        format!("{path} is past the limit of {limit} on links to folders");
                    log.push(
                        Diagnostic::error(message).with_hint("remove links that lead to others"),
                    );
                    break;
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.push(entry.into_path()),
                // Editors leave dangling links with such names as locks.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_passed_over) => {}
                Err(error) => log.push(unwalkable(&error, path)),
            }
        }
        found
    }

    /// A lone file, with the file of the other format that has its name.
    fn twins(&self, path: &Path, log: &Log) -> Vec<PathBuf> {
        let endings: &[&str] = match classify(&path.to_string_lossy()) {
            Some((_, Format::Yaml)) => &["md"],
            Some((_, Format::Markdown)) => &["yaml", "yml"],
            None => &[],
        };
        let twins = endings.iter().map(|ending| path.with_extension(ending));
        let mut found: Vec<PathBuf> = twins
            .filter(|twin| twin.is_file() && self.admits(twin, log))
            .collect();
        found.push(path.to_owned());
        found.sort();
        found
    }

    /// Reports a link that leads out of the book.
    fn admits(&self, path: &Path, log: &Log) -> bool {
        let stays_inside = !path.is_symlink() || self.holds(path);
        if !stays_inside {
            let message = format!("{} is a link that leads out of the book", path.display());
            log.push(Diagnostic::error(message).with_hint("put a copy in the book instead"));
        }
        stays_inside
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|real| real.starts_with(&self.root))
    }

    fn add(&mut self, path: &Path, base: &Path, log: &Log) -> Result<(), Diagnostic> {
        let refusal = |what: &str, hint: &str| {
            Diagnostic::error(format!("{} {what}", path.display())).with_hint(hint)
        };
        let parts = path.strip_prefix(base).unwrap_or(path).iter();
        let parts: Option<Vec<&str>> = parts.map(|part| part.to_str()).collect();
        let file = parts
            .ok_or_else(|| refusal("has a name that is not UTF-8", "rename it"))?
            .join("/");
        if is_litter(&file) {
            self.litter.push(file);
            return Ok(());
        }
        if let Some(name) = file.split('/').find(|name| files::is_reserved(name)) {
            let message = format!("Windows reserves the name `{name}`, in {}", path.display());
            log.push(
                Diagnostic::warning(message).with_hint("rename it, or it cannot be saved there"),
            );
        }
        if !path.is_file() {
            return Err(refusal(
                "is not an ordinary file",
                "move it out of the book",
            ));
        }
        let real = (path.canonicalize().ok()).and_then(|real| self.name(&real));
        let real = real.unwrap_or_else(|| file.clone());
        // Sources and recorded results may give away answers, so no link or copy publishes them.
        let is_private = |file: &str| is_record(file) || classify(file).is_some();
        let mut originals = file.match_indices('.').map(|(at, _)| &file[..at]);
        let is_withheld = is_private(&file)
            || is_private(&real)
            || originals.any(|name| is_private(name) && self.path(name).is_file());
        if real != file {
            self.linked.insert(file.clone(), real);
        }
        match classify(&file) {
            Some((page, format)) => {
                let page = page.to_owned();
                let source = decode(path, MOST_MEGABYTES, "a YAML or Markdown file", log);
                let source = source.map_err(|failure| log.push(failure)).ok();
                let was_read = source.is_some();
                let source = source.unwrap_or_else(|| Source::new(path.display().to_string(), ""));
                let document = Arc::new(Document { file, source });
                self.texts.push(Text {
                    page,
                    format,
                    document,
                    was_read,
                });
            }
            None if is_withheld => {}
            None => drop(self.assets.insert(file, path.to_owned())),
        }
        Ok(())
    }

    /// The book's name for a path under its root.
    fn name(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.root).ok()?.iter();
        Some(Option::<Vec<_>>::from_iter(parts.map(|part| part.to_str()))?.join("/"))
    }

    /// Where a file of the book is, as the user would type it.
    pub fn path(&self, file: &str) -> PathBuf {
        self.base.join(file)
    }

    /// The files that a pattern may match, in order of name. A lone file reaches its whole folder.
    pub fn all_files(&self) -> Vec<String> {
        let mut files: Vec<String> = if self.is_lone {
            let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_passed_over(entry.path());
            let entries = WalkDir::new(&self.root)
                .into_iter()
                .filter_entry(is_wanted)
                .flatten();
            entries
                .filter(|entry| entry.path().is_file())
                .filter_map(|entry| self.name(entry.path()))
                .collect()
        } else {
            let texts = self.texts.iter().map(|text| &text.document.file);
            texts.chain(self.assets.keys()).cloned().collect()
        };
        alphanumeric_sort::sort_str_slice(&mut files);
        files
    }

    /// A file beside a lone page, which the page needs copied.
    pub fn neighbour(&self, file: &str) -> Option<PathBuf> {
        let path = self.root.join(file);
        let is_public = !is_record(file) && !file.split('/').any(|part| part.starts_with('.'));
        (is_public && path.is_file() && self.holds(&path)).then_some(path)
    }
}

/// The file that a path in a page or file leads to, unless that is outside the book.
pub fn resolve(page: &str, address: &str) -> Option<String> {
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.truncate(if address.starts_with('/') {
        0
    } else {
        parts.len() - 1
    });
    for part in address.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// A file that is checked alone has its record beside it, so one may lie in any folder.
fn is_record(file: &str) -> bool {
    (file.rsplit('/').next()).is_some_and(|name| name.eq_ignore_ascii_case("recorded.json"))
}

fn is_litter(file: &str) -> bool {
    let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
    name.starts_with("~$") || ["thumbs.db", "ehthumbs.db", "desktop.ini"].contains(&&*name)
}

/// Dot-files, and the copies that editors keep, which would give hidden answers away.
pub fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn unwalkable(error: &walkdir::Error, book: &Path) -> Diagnostic {
    let path = error.path().unwrap_or(book);
    match error.io_error() {
        Some(error) => {
            files::failure("read", path, error).with_hint("mend it, or move it out of the book")
        }
        None => Diagnostic::error(format!(
            "{} is a link that leads round in a loop",
            path.display()
        ))
        .with_hint("remove the link"),
    }
}

/// A text file, within the limit on `what`.
pub fn decode(
    path: &Path,
    megabytes: u64,
    what: &str,
    log: &Log,
) -> Result<Arc<Source>, Diagnostic> {
    let bytes = files::read(path, megabytes, what)?;
    if bytes.starts_with(document::ZIP_SIGNATURE) {
        let message = format!(
            "{} is a workbook or an archive, and not text",
            path.display()
        );
        return Err(Diagnostic::error(message).with_hint("save a table as CSV, in UTF-8"));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let source = Source::new(path.display().to_string(), text);
    let not_text = |at: usize, message| {
        Diagnostic::error(message)
            .at(source.span(at..at + 1))
            .with_hint("save it as UTF-8")
    };
    if let Some(at) = source.text.find('\0') {
        return Err(not_text(
            at,
            "this file has a zero byte, so it is not plain text",
        ));
    }
    if is_malformed {
        let at = source.text.find('\u{fffd}').unwrap_or_default();
        log.push(not_text(at, "this file is not UTF-8 text"));
    }
    Ok(source)
}

//! Reading text within limits, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;

const MEGABYTE: u64 = 1_000_000;
/// The limit on an answer, a table or a certificate.
pub const MOST_MEGABYTES: u64 = 512;

const DRAFT_PREFIX: &str = ".tourbook-draft-";

/// Whether Windows keeps a name for a device, as it does whatever follows a dot.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    match stem.as_bytes() {
        [port @ .., b'1'..=b'9'] => matches!(port, b"com" | b"lpt"),
        stem => matches!(stem, b"con" | b"prn" | b"aux" | b"nul"),
    }
}

/// A failed read or write, in words.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot {verb} {}: {error}", path.display()))
}

/// A file's bytes, unless it has more megabytes than the limit on `what` allows.
pub fn read(path: &Path, megabytes: u64, what: &str) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| failure("read", path, &error);
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > megabytes * MEGABYTE {
        return Err(too_large(path, megabytes, what));
    }
    read_stream(file, path, megabytes, what)
}

/// Like [`read`], for a source whose size is not known beforehand.
pub fn read_stream(
    source: impl Read,
    name: &Path,
    megabytes: u64,
    what: &str,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read = source
        .take(megabytes * MEGABYTE + 1)
        .read_to_end(&mut bytes);
    if read.map_err(|error| failure("read", name, &error))? as u64 > megabytes * MEGABYTE {
        return Err(too_large(name, megabytes, what));
    }
    Ok(bytes)
}

fn too_large(path: &Path, megabytes: u64, what: &str) -> Diagnostic {
    let name = path.display();
    Diagnostic::error(format!(
        "{name} is past the limit of {megabytes} MB on {what}"
    ))
}

/// Writes a file, and the folders above it. A reader sees the old contents or the new, never a part.
/// A link, pipe or device, such as `/dev/stdout`, is written through instead of being replaced.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let attempt = || -> io::Result<()> {
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            return match fs::write(path, bytes) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            };
        }
        // Making a folder locks the one above it, even if it is there already.
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        // `File::create_new` gives the usual permissions, which a web server can read.
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |draft| File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().map_err(|error| failure("write", path, &error))
}

/// Whether a file's name is that of a draft, which [`write()`] leaves behind only if it is killed.
pub fn is_draft(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX)
}

/// The way from one `/`-separated path to another, with no more `..` than it needs.
pub fn relative(mut from: &str, mut to: &str) -> String {
    while let (Some((left, from_rest)), Some((right, to_rest))) =
        (from.split_once('/'), to.split_once('/'))
        && left == right
    {
        (from, to) = (from_rest, to_rest);
    }
    "../".repeat(from.matches('/').count()) + to
}

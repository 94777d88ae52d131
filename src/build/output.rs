//! The output folder: where it may be, and one build at a time in it.

use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};

use super::folder::{Changes, Wanted};
use super::overrides;
use crate::diagnostic::Diagnostic;
use crate::files;

const LOCK: &str = ".tourbook.lock";

/// A folder that is apart from the book.
pub struct Output(PathBuf);

impl Output {
    pub fn new(folder: &Path, content: &Path) -> Result<Self, Diagnostic> {
        let output = resolved(folder)?;
        for (input, what) in [
            (content, "content"),
            (&overrides::folder(content), "templates"),
        ] {
            let real = resolved(input)?;
            if output.starts_with(&real) || real.starts_with(&output) {
                let (folder, input) = (folder.display(), input.display());
                let message = format!("the output folder {folder} overlaps the {what}, {input}");
                return Err(Diagnostic::error(message)
                    .with_hint("with `-o`, name a folder that neither holds it nor is inside it"));
            }
        }
        if output.exists() && !output.is_dir() {
            let message = format!("the output, {}, is not a folder", folder.display());
            return Err(Diagnostic::error(message).with_hint("name a folder with `-o`"));
        }
        // `new/../out` is written as `out`, so that `new` is never made.
        let climbs = folder.components().any(|part| part == Component::ParentDir);
        Ok(Self(if climbs { output } else { folder.into() }))
    }

    /// Brings a folder of pages up to date, under the same rules as a book's output.
    pub fn publish_alone(folder: &Path, pages: &crate::site::Files) -> Result<(), Vec<Diagnostic>> {
        let wanted = pages.iter().map(|(name, text)| (name.as_str(), &text[..]));
        Self(folder.into()).write(&[("", wanted.collect())])
    }

    /// Makes each named folder hold its files. The empty name is the output folder itself.
    pub(super) fn write(&self, folders: &[(&str, Wanted)]) -> Result<(), Vec<Diagnostic>> {
        // Not even the lock's file is made in a folder that is then refused.
        if !self.0.join(LOCK).exists() {
            self.survey(folders)?;
        }
        let _lock = self.lock().map_err(|error| vec![error])?;
        let changes = self.survey(folders)?;
        (changes.iter().try_for_each(Changes::apply)).map_err(|error| vec![error])
    }

    fn survey<'a>(
        &self,
        folders: &'a [(&str, Wanted)],
    ) -> Result<Vec<Changes<'a>>, Vec<Diagnostic>> {
        let (mut changes, mut refusals) = (Vec::new(), Vec::new());
        for (name, wanted) in folders {
            match Changes::survey(&self.0, name, wanted) {
                Ok(found) => changes.push(found),
                Err(found) => refusals.extend(found),
            }
        }
        if refusals.is_empty() {
            Ok(changes)
        } else {
            Err(refusals)
        }
    }

    /// The system releases the lock when the file is closed, however the process ends.
    fn lock(&self) -> Result<File, Diagnostic> {
        let path = self.0.join(LOCK);
        if fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file()) {
            let message = format!("{} is not a plain file", path.display());
            return Err(Diagnostic::error(message).with_hint("remove it"));
        }
        let file = fs::create_dir_all(&self.0)
            .and_then(|()| {
                File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(&path)
            })
            .map_err(|error| files::failure("write", &self.0, &error))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let message = format!("another build is writing to {}", self.0.display());
            return Err(Diagnostic::error(message).with_hint("try again when it has finished"));
        }
        // Any other failure is a disk that has no locks, which should still be usable.
        Ok(file)
    }
}

/// The real place of a path, whose last parts need not exist yet.
fn resolved(path: &Path) -> Result<PathBuf, Diagnostic> {
    let absolute =
        std::path::absolute(path).map_err(|error| files::failure("find", path, &error))?;
    let mut real = PathBuf::new();
    for part in absolute.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}

//! The output folder: where it may be, and one build at a time in it.

use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};

use super::folder::{Changes, Wanted};
use super::{manifest, overrides};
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

    /// Revises the pages that earlier runs left in a folder, under the same rules as a book's output.
    pub fn publish_alone<T>(
        folder: &Path,
        revise: impl FnOnce(&mut crate::site::Files) -> Result<T, Diagnostic>,
    ) -> Result<T, Vec<Diagnostic>> {
        let output = Self(folder.into());
        // Held from the first read, so that a run beside this one loses no page.
        let lock = folder.join(LOCK).exists().then(|| output.lock());
        let lock = lock.transpose().map_err(|error| vec![error])?;
        let mut pages = earlier_pages(folder).map_err(|error| vec![error])?;
        let result = revise(&mut pages).map_err(|error| vec![error])?;
        let wanted: Wanted =
            (pages.iter().map(|(name, text)| (name.as_str(), &text[..]))).collect();
        match lock {
            None => output.write(&[("", wanted)])?,
            Some(_) => {
                (Changes::survey(folder, "", &wanted)?.apply()).map_err(|error| vec![error])?
            }
        }
        Ok(result)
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

/// The files of a folder's manifest that are still there.
fn earlier_pages(folder: &Path) -> Result<crate::site::Files, Diagnostic> {
    let is_there =
        |name: &String| fs::symlink_metadata(folder.join(name)).is_ok_and(|it| it.is_file());
    let read = |name: String| {
        let bytes = files::read(&folder.join(&name), files::MOST_MEGABYTES, "a page")?;
        Ok((name, bytes))
    };
    manifest::read(folder)?
        .into_iter()
        .filter(is_there)
        .map(read)
        .collect()
}

/// The real place of a path, whose last parts need not exist yet.
pub fn resolved(path: &Path) -> Result<PathBuf, Diagnostic> {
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

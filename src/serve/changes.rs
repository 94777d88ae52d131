//! Hearing that a book or its templates have changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::diagnostic::Diagnostic;
use crate::{build, files};

/// An editor saves in several steps, and this long a silence is taken for the end of them.
const SILENCE: Duration = Duration::from_millis(5);

pub struct Changes {
    watcher: RecommendedWatcher,
    places: Vec<(PathBuf, RecursiveMode)>,
    heard: Receiver<()>,
    are_waiting: Arc<AtomicBool>,
}

impl Changes {
    pub fn of(content: &Path) -> Result<Self, Diagnostic> {
        let real = |path: &Path| {
            let hint = "name a book, or start one with `tourbook init DIR`";
            (Path::new(".").join(path).canonicalize())
                .map_err(|error| files::failure("read", path, &error).with_hint(hint))
        };
        let (book, templates) = (real(content)?, build::templates_folder(content));
        // This folder tells when the others are made or replaced.
        let above = real(templates.parent().unwrap_or(content))?;
        let templates = above.join("templates");
        let mut roots = vec![real(&templates).unwrap_or(templates), book.clone()];
        let mut places = Vec::from_iter(
            roots
                .iter()
                .map(|root| (root.clone(), RecursiveMode::Recursive)),
        );
        if book.is_file() {
            // A lone file may read its neighbours, but the folders below it may be a whole disk.
            places[1] = (book.with_file_name(""), RecursiveMode::NonRecursive);
            roots.extend([book.with_file_name(""), above.clone()]);
        }
        if !book.is_dir() || !above.starts_with(&book) {
            places.push((above, RecursiveMode::NonRecursive));
        }

        let (hear, heard) = mpsc::channel();
        let are_waiting = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&are_waiting);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &roots)) {
                flag.store(true, Ordering::SeqCst);
                // Nobody listens only when the process is ending.
                let _ = hear.send(());
            }
        });
        let mut changes = Self {
            watcher: watcher.map_err(unwatchable)?,
            places,
            heard,
            are_waiting,
        };
        changes.watch()?;
        Ok(changes)
    }

    /// It is set as soon as something changes.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.are_waiting)
    }

    pub fn are_waiting(&self) -> bool {
        self.are_waiting.load(Ordering::SeqCst)
    }

    /// Returns when something has changed since it last returned.
    pub fn wait(&mut self) -> Result<(), Diagnostic> {
        self.heard.recv().map_err(unwatchable)?;
        while self.heard.recv_timeout(SILENCE).is_ok() {}
        self.are_waiting.store(false, Ordering::SeqCst);
        // A folder may be new. If it has gone again, the build will say so.
        let _ = self.watch();
        Ok(())
    }

    fn watch(&mut self) -> Result<(), Diagnostic> {
        let mut present = self.places.iter().filter(|(place, _)| place.is_dir());
        (present.try_for_each(|(place, mode)| self.watcher.watch(place, *mode)))
            .map_err(unwatchable)
    }
}

/// A build reads every file, and passes over those whose names start with a dot.
fn matters(event: &Event, roots: &[PathBuf]) -> bool {
    let is_plain =
        |rest: &Path| (rest.iter()).all(|part| !part.as_encoded_bytes().starts_with(b"."));
    let is_input =
        |path: &PathBuf| (roots.iter()).any(|root| path.strip_prefix(root).is_ok_and(is_plain));
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_input))
}

fn unwatchable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot watch the book for changes: {error}"))
        .with_hint("`tourbook build` writes the same pages once")
}

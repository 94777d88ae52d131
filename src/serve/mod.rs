//! A book in the browser, rebuilt as it is edited.
//!
//! Pages are served from memory, so no address, however it is spelt, can lead to a file on disk.

mod changes;
mod http;
mod snapshot;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::budget::Budget;
use crate::build::{Inputs, RenderedBook};
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use changes::Changes;
use snapshot::Snapshot;

/// A book that is being watched, and a port that is answering.
pub struct Server {
    pub address: SocketAddr,
    content: PathBuf,
    changes: Changes,
    shown: watch::Sender<Option<Arc<Snapshot>>>,
}

/// What the author is told of a build.
pub struct BuildNotice {
    pub diagnostics: Vec<Diagnostic>,
    /// Nothing if a mistake stopped the build.
    pub summary: Option<String>,
    pub time: Duration,
}

impl Server {
    pub fn start(content: &Path, port: u16) -> Result<Self, Diagnostic> {
        let changes = Changes::of(content)?;
        let (shown, latest) = watch::channel(None);
        Ok(Self {
            address: http::listen(port, latest)?,
            content: content.into(),
            changes,
            shown,
        })
    }

    /// Builds now and after every change. It ends only if the book can no longer be watched.
    pub fn run(mut self, budget: Budget, mut tell: impl FnMut(BuildNotice)) -> Diagnostic {
        let budget = budget.with_cancel_flag(self.changes.flag());
        let (cache, mut told) = (Cache::of_user(), None);
        loop {
            let began = Instant::now();
            let built = self.build(&budget, cache.clone());
            // A build that was overtaken has verdicts that say only that it was interrupted.
            if !self.changes.are_waiting() {
                let (version, notice) = self.show(built, began);
                let said = Vec::from_iter(notice.diagnostics.iter().map(Diagnostic::render));
                let gist = Some((version, said, notice.summary.clone()));
                // Were it always to speak, a log beside the book would start a build after each build.
                if told != gist {
                    told = gist;
                    tell(notice);
                }
            }
            if let Err(error) = self.changes.wait() {
                return error;
            }
        }
    }

    /// A rendered book, and the warnings about its inputs.
    fn build(&self, budget: &Budget, cache: Cache) -> Built {
        let inputs = Inputs::read(&self.content, budget, cache)?;
        let warnings = inputs.warnings();
        Ok((inputs.render(budget, false)?, warnings))
    }

    fn show(&self, built: Built, began: Instant) -> (String, BuildNotice) {
        let (snapshot, diagnostics, summary) = match built {
            Ok((rendered, warnings)) => (
                Snapshot::of(rendered.html()),
                [warnings, rendered.diagnostics].concat(),
                Some(rendered.summary),
            ),
            Err(errors) => {
                let earlier = self.shown.borrow().clone().unwrap_or_default();
                (earlier.with_errors(&errors), errors, None)
            }
        };
        let version = snapshot.version();
        self.shown.send_replace(Some(Arc::new(snapshot)));
        let notice = BuildNotice {
            diagnostics,
            summary,
            time: began.elapsed(),
        };
        (version, notice)
    }
}

type Built = Result<(RenderedBook, Vec<Diagnostic>), Vec<Diagnostic>>;

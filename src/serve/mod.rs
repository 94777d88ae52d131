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
use crate::build::{Edition, Inputs};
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
pub struct News {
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
    pub fn run(mut self, budget: Budget, mut tell: impl FnMut(News)) -> Diagnostic {
        let budget = budget.with_cancel_flag(self.changes.flag());
        let (cache, mut told) = (Cache::of_user(), None);
        loop {
            let began = Instant::now();
            let built = self.build(&budget, cache.clone());
            // A build that was overtaken has verdicts that say only that it was interrupted.
            if !self.changes.are_waiting() {
                let (version, news) = self.show(built, began);
                let said = Vec::from_iter(news.diagnostics.iter().map(Diagnostic::render));
                let gist = Some((version, said, news.summary.clone()));
                // Were it always to speak, a log beside the book would start a build after each build.
                if told != gist {
                    told = gist;
                    tell(news);
                }
            }
            if let Err(error) = self.changes.wait() {
                return error;
            }
        }
    }

    /// An edition, and the warnings about its inputs.
    fn build(&self, budget: &Budget, cache: Cache) -> Built {
        let inputs = Inputs::read(&self.content, budget, cache)?;
        let warnings = inputs.warnings();
        Ok((inputs.edition(budget, false)?, warnings))
    }

    fn show(&self, built: Built, began: Instant) -> (String, News) {
        let (snapshot, diagnostics, summary) = match built {
            Ok((edition, warnings)) => (
                Snapshot::of(edition.html()),
                [warnings, edition.diagnostics].concat(),
                Some(edition.summary),
            ),
            Err(errors) => {
                let earlier = self.shown.borrow().clone().unwrap_or_default();
                (earlier.with_errors(&errors), errors, None)
            }
        };
        let version = snapshot.version();
        self.shown.send_replace(Some(Arc::new(snapshot)));
        let news = News {
            diagnostics,
            summary,
            time: began.elapsed(),
        };
        (version, news)
    }
}

type Built = Result<(Edition, Vec<Diagnostic>), Vec<Diagnostic>>;

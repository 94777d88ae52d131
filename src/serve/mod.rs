//! A book in the browser, rebuilt as it is edited.
//!
//! Pages are served from memory, so no address, however it is spelt, can lead to a file on disk.

mod changes;
mod http;
mod snapshot;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::budget::Budget;
use crate::build::{Extras, Inputs, RenderedBook};
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use changes::Changes;
use snapshot::Snapshot;

/// A build that takes longer than this is announced.
const PATIENCE: Duration = Duration::from_millis(700);
/// A change this soon after a line in the terminal may be that line, in a log beside the book.
const ECHO: Duration = Duration::from_millis(200);

/// A book that is being watched, and a port that is answering.
pub struct Server {
    pub address: SocketAddr,
    content: PathBuf,
    changes: Changes,
    shown: watch::Sender<Option<Arc<Snapshot>>>,
}

/// What the author is told.
pub enum Notice {
    /// A build has begun, and is slow.
    Checking,
    Ended(BuildNotice),
}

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
    pub fn run(mut self, budget: Budget, tell: impl Fn(Notice) + Sync) -> Diagnostic {
        let budget = budget.with_cancel_flag(self.changes.flag());
        let (cache, mut told) = (Cache::of_user(), None);
        // Were it always to speak, a log beside the book would start a build after each build.
        let (mut is_announced, mut may_be_echo) = (false, false);
        loop {
            let began = Instant::now();
            let announce = || {
                // Before the first build has ended there is no page to mark, and the browser waits.
                self.shown
                    .send_modify(|shown| *shown = shown.as_ref().map(|it| Arc::new(it.checking())));
                if !may_be_echo && !std::mem::replace(&mut is_announced, true) {
                    tell(Notice::Checking);
                }
            };
            let built = if_slow(|| self.build(&budget, cache.clone()), announce);
            let mut repeated = None;
            // A build that was overtaken has verdicts that say only that it was interrupted.
            if !self.changes.are_waiting() {
                let (version, notice) = self.show(built, began);
                let said = Vec::from_iter(notice.diagnostics.iter().map(Diagnostic::render));
                let gist = Some((version, said, notice.summary.clone()));
                if std::mem::take(&mut is_announced) || told != gist {
                    repeated = (told == gist).then(Instant::now);
                    told = gist;
                    tell(Notice::Ended(notice));
                }
            }
            if let Err(error) = self.changes.wait() {
                return error;
            }
            may_be_echo = repeated.is_some_and(|then| then.elapsed() < ECHO);
        }
    }

    /// A rendered book, and the warnings about its inputs.
    fn build(&self, budget: &Budget, cache: Cache) -> Built {
        let inputs = Inputs::read(&self.content, budget, cache)?;
        let warnings = inputs.warnings();
        Ok((inputs.render(budget, Extras::default())?, warnings))
    }

    fn show(&self, built: Built, began: Instant) -> (String, BuildNotice) {
        let (snapshot, diagnostics, summary) = match built {
            Ok((rendered, warnings)) => {
                let mut snapshot = Snapshot::of(rendered.html());
                if rendered.standing != Standing::AsClaimed {
                    snapshot = snapshot.with_findings(&rendered.summary, &rendered.diagnostics);
                }
                let diagnostics = [warnings, rendered.diagnostics].concat();
                (snapshot, diagnostics, Some(rendered.summary))
            }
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

/// Does some work, and meanwhile calls `announce` if it outlasts an author's patience.
fn if_slow<T>(work: impl FnOnce() -> T, announce: impl FnOnce() + Send) -> T {
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // With no thread to spare, the work goes unannounced.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                announce();
            }
        });
        let _working = working;
        work()
    })
}

type Built = Result<(RenderedBook, Vec<Diagnostic>), Vec<Diagnostic>>;

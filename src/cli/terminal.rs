//! Standard output and error, the progress bar and Ctrl-C.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::budget::{Budget, Stop};
use crate::diagnostic::{Diagnostic, Severity};
use crate::words;

const BAR_STEPS: u64 = 10_000;
/// Most commands end sooner, and should leave no flicker.
const QUIET_START: Duration = Duration::from_millis(400);
const INTERRUPTED: i32 = 130;
/// One slip can cause an error on every line of a long file.
const MOST_SHOWN: usize = 100;

/// Writes a result. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    written(|| {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes()).and_then(|()| out.flush())
    })
}

/// Like [`print()`], for a result that has no colours and may be too long to hold.
pub fn stream(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    written(|| write(&mut out).and_then(|()| out.flush()))
}

fn written(attempt: impl FnOnce() -> io::Result<()>) -> Result<(), Diagnostic> {
    match attempt() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::error(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Errors and warnings are limited apart, so that neither can crowd out the other.
pub fn diagnose(diagnostics: &[Diagnostic]) {
    let mut err = anstream::stderr().lock();
    let (mut errors, mut warnings) = (0, 0);
    // There is nowhere left to report a failure to write here.
    for diagnostic in diagnostics {
        let seen = match diagnostic.severity {
            Severity::Error => &mut errors,
            Severity::Warning => &mut warnings,
        };
        *seen += 1;
        if *seen <= MOST_SHOWN {
            let _ = writeln!(err, "{}", diagnostic.render());
        }
    }
    for (seen, noun) in [(errors, "more error"), (warnings, "more warning")] {
        if seen > MOST_SHOWN {
            let _ = writeln!(err, "... and {}", words::counted(seen - MOST_SHOWN, noun));
        }
    }
}

/// Shows the progress of searches on a terminal, and stops them at Ctrl-C. A second Ctrl-C quits.
pub struct Watch {
    bar: ProgressBar,
    cancelled: Arc<AtomicBool>,
}

impl Watch {
    pub fn start() -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&cancelled);
        // Without a handler Ctrl-C still ends the process, only less politely.
        let _ = ctrlc::set_handler(move || {
            if flag.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        });
        let style =
            ProgressStyle::with_template("searching {bar:30} {percent:>3}%  {elapsed}  {msg}");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        Self { bar, cancelled }
    }

    pub fn attach(&self, budget: Budget) -> Budget {
        let bar = self.bar.clone();
        let show = move |share: f64| {
            if bar.elapsed() > QUIET_START {
                bar.set_message(time_left(bar.elapsed(), share));
                bar.set_position((share * BAR_STEPS as f64) as u64);
            }
        };
        budget
            .with_cancel_flag(Arc::clone(&self.cancelled))
            .with_progress(Arc::new(show))
    }

    /// Clears the bar, and says whether the user pressed Ctrl-C.
    pub fn finish(self) -> bool {
        self.bar.finish_and_clear();
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// The bar's own estimate would be blind to a search too long to move it.
fn time_left(elapsed: Duration, share_done: f64) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share_done - 1.0));
    let left = left.ok().filter(|left| left.as_secs() < u64::MAX / 4);
    left.map_or_else(String::new, |left| {
        format!("about {} left", HumanDuration(left))
    })
}

/// A line on the flag that might get a search past a limit, or nothing.
pub fn advice(stop: &Stop) -> &'static str {
    match stop {
        Stop::Time(_) => "Allow longer with --time-limit.\n",
        Stop::Memory(_) => "Allow more with --memory-limit.\n",
        _ => "",
    }
}

//! Running pdflatex on a paper, in a folder of its own, and reading what went wrong from its log.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::budget::{Budget, Meter, Stop};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::site::Paper;

const PROGRAM: &str = "pdflatex";
/// References settle in two runs, unless they move a page break.
const MOST_RUNS: usize = 4;
const MOST_LOG_MEGABYTES: u64 = 64;
/// For each run. A shorter `--time-limit` is meant for searches.
const LEAST_TIME: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(20);
/// Leaves the date and the folder's name out, so that equal input gives equal bytes.
const FIRST_LINE: &str = r"\pdfinfoomitdate=1\pdftrailerid{}\pdfsuppressptexinfo=-1\input{book}";
const HOW_TO_INSTALL: &str = "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, run \
    `apt install texlive-latex-recommended texlive-fonts-recommended lmodern`";

/// The bytes of the PDF.
pub fn typeset(paper: &Paper, budget: &Budget) -> Result<Vec<u8>, Diagnostic> {
    let budget = budget.clone().with_time_of_at_least(LEAST_TIME);
    let folder = tempfile::tempdir()
        .map_err(|error| files::failure("write in", &std::env::temp_dir(), &error))?;
    let folder = folder.path();
    for (name, bytes) in &paper.files {
        files::write(&folder.join(name), bytes)?;
    }
    for _ in 0..MOST_RUNS {
        let has_passed = run(command(folder), &budget.start())?;
        let log = files::read(&folder.join("book.log"), MOST_LOG_MEGABYTES, "a log");
        let log = String::from_utf8_lossy(log.as_deref().unwrap_or_default());
        if !has_passed {
            return Err(failure(&log, paper));
        }
        if !log.contains("Rerun to get") {
            break;
        }
    }
    files::read(&folder.join("book.pdf"), files::MOST_MEGABYTES, "a PDF")
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(["-no-shell-escape", "-interaction=nonstopmode"])
        .args(["-halt-on-error", "-file-line-error", "-jobname=book"])
        .arg(FIRST_LINE)
        // TeX opens no file outside the folder and its own, and keeps each message on one line.
        .envs([("openin_any", "p"), ("openout_any", "p")])
        .env("max_print_line", "10000")
        .current_dir(folder);
    command
}

/// Whether it ended well.
fn run(mut command: Command, meter: &Meter) -> Result<bool, Diagnostic> {
    let failed = |error| files::failure("run", Path::new(PROGRAM), &error);
    let command = (command.stdin(Stdio::null()).stdout(Stdio::null())).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Diagnostic::error("`--pdf` needs pdflatex, which is not installed")
            .with_hint(HOW_TO_INSTALL)
            .with_hint("or upload the output's `latex` folder to an online editor"),
        _ => failed(error),
    })?;
    loop {
        if let Some(status) = child.try_wait().map_err(failed)? {
            return Ok(status.success());
        }
        if let Err(stop) = meter.spend(0) {
            // This fails only if it has just ended by itself.
            let _ = child.kill().and_then(|()| child.wait());
            return Err(match stop {
                Stop::Time(limit) => {
                    let limit = humantime::format_duration(limit);
                    Diagnostic::error(format!("pdflatex had not finished after {limit}"))
                        .with_hint("give it longer with `--time-limit`")
                }
                _ => Diagnostic::error("pdflatex was interrupted"),
            });
        }
        std::thread::sleep(POLL);
    }
}

fn failure(log: &str, paper: &Paper) -> Diagnostic {
    let Some((place, message)) = log.lines().find_map(error_in) else {
        return Diagnostic::error("pdflatex failed, and did not say why")
            .with_hint("to see more, run `pdflatex book` in the output's `latex` folder");
    };
    let message = message.trim_start_matches("LaTeX Error: ");
    let error = Diagnostic::error(format!(
        "pdflatex failed: {}",
        message.trim_end_matches('.')
    ));
    match place {
        _ if message.ends_with(".sty' not found.") || message.contains("not loadable") => {
            error.with_hint(HOW_TO_INSTALL)
        }
        Some((file, line)) => Diagnostic {
            span: paper.origin(file, line),
            ..error.with_hint(format!("it had reached line {line} of latex/{file}"))
        },
        None => error.with_hint("to see more, run `pdflatex book` in the output's `latex` folder"),
    }
}

/// The file, line and words of an error: `./book.tex:12: Double superscript.`, or `! Stop.`
fn error_in(line: &str) -> Option<(Option<(&str, usize)>, &str)> {
    if let Some(message) = line.strip_prefix('!') {
        return Some((None, message.trim()));
    }
    let (place, message) = line.split_once(": ")?;
    let (file, number) = place.rsplit_once(':')?;
    // The text of an overfull line is logged too, after its font's name with a backslash.
    let is_file = file.contains('/') && !file.contains('\\');
    let number = number.parse().ok().filter(|_| is_file)?;
    Some((file.strip_prefix("./").map(|file| (file, number)), message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_told_from_the_rest_of_a_log() {
        for (line, error) in [
            (
                "./book.tex:12: Double superscript.",
                Some((Some(("book.tex", 12)), "Double superscript.")),
            ),
            ("/tex/a.sty:3: Missing $.", Some((None, "Missing $."))),
            ("! Emergency stop.", Some((None, "Emergency stop."))),
            ("File: size11.clo 2022/07/02 v1.4n", None),
            (r"[]\T1/lmr/m/n/10 at 10:30: lunch", None),
        ] {
            assert_eq!(error_in(line), error, "{line}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_run_ends_at_the_time_limit() {
        let mut endless = Command::new("sleep");
        endless.arg("600");
        let budget = Budget::default().with_time(Duration::from_millis(1));
        let error = run(endless, &budget.start()).unwrap_err();
        assert_eq!(error.message, "pdflatex had not finished after 1ms");
    }
}

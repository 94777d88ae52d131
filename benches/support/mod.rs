//! Runs the real executable and measures it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Seconds, and peak megabytes where the system tells them.
pub fn measure(folder: &Path, line: &str, expected_code: i32) -> (f64, u64) {
    watch(
        tourbook(line).current_dir(folder).stdout(Stdio::null()),
        expected_code,
    )
}

/// The JSON that a command prints, with its seconds and peak megabytes.
pub fn answer(line: &str) -> (serde_json::Value, f64, u64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (seconds, megabytes) = watch(
        tourbook(line).arg("--json").stdout(file.reopen().unwrap()),
        0,
    );
    (serde_json::from_reader(file).unwrap(), seconds, megabytes)
}

fn tourbook(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tourbook"));
    command.args(line.split(' '));
    command
}

/// Runs any program to its end.
pub fn watch(command: &mut Command, expected_code: i32) -> (f64, u64) {
    let (began, mut child) = (Instant::now(), command.spawn().unwrap());
    let mut peak = 0;
    loop {
        peak = peak_kilobytes(child.id()).unwrap_or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            assert_eq!(status.code(), Some(expected_code), "{command:?}");
            return (began.elapsed().as_secs_f64(), peak / 1000);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

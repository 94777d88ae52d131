//! Runs the real executable and measures it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Seconds, and peak megabytes where the system tells them.
pub fn measure(folder: &Path, line: &str, expected_code: i32) -> (f64, u64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tourbook"));
    command
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null());
    let (began, mut child) = (Instant::now(), command.spawn().unwrap());
    let mut peak = 0;
    loop {
        peak = peak_kilobytes(child.id()).unwrap_or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            assert_eq!(status.code(), Some(expected_code), "{line}");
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

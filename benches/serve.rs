//! From saving a prose edit to having the new page, on a copy of the book in `content/`.
//!
//! Run it with `cargo bench --bench serve` on an idle machine.

#[path = "../tests/cli/server.rs"]
mod server;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use server::Server;

const EDITS: usize = 21;

fn main() {
    let (folder, project) = (
        tempfile::tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")),
    );
    for entry in walkdir::WalkDir::new(project.join("content")) {
        let from = entry.unwrap().into_path();
        let to = folder.path().join(from.strip_prefix(project).unwrap());
        match from.is_dir() {
            true => fs::create_dir(to).unwrap(),
            false => drop(fs::copy(from, to).unwrap()),
        }
    }
    let start = |cache: &str| {
        let mut serve = Command::new(env!("CARGO_BIN_EXE_tourbook"));
        serve.arg("serve").current_dir(&folder);
        serve.envs(
            ["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, folder.path().join("cache"))),
        );
        let (began, server) = (Instant::now(), Server::start(serve));
        assert!(!server.get("/").contains("tourbook-errors"));
        println!(
            "The first page, with {cache} cache: {:.2?}",
            began.elapsed()
        );
        server
    };
    drop(start("an empty"));
    let server = start("a full");

    let page = folder.path().join("content/history.md");
    let prose = fs::read_to_string(&page).unwrap();
    let edit = |number| {
        std::thread::sleep(Duration::from_millis(200));
        let (began, words) = (
            Instant::now(),
            format!("This is edit {number} of the page."),
        );
        fs::write(&page, format!("{prose}\n{words}\n")).unwrap();
        server.shows("/history.html", &words);
        began.elapsed()
    };
    let mut times = Vec::from_iter((0..EDITS).map(edit));
    times.sort();
    println!(
        "From an edit to its page, {EDITS} times: median {:.0?}, least {:.0?}, most {:.0?}",
        times[EDITS / 2],
        times[0],
        times[EDITS - 1]
    );
}

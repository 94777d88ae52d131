//! Builds that are killed, run out of room or meet one another, and pipes that close.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::output::{built, tree};
use crate::project::Project;

const TOURBOOK: &str = env!("CARGO_BIN_EXE_tourbook");
const NOBODY: u32 = 65534;

type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// A book that has changed since it was built, with its output as it is and as it should become.
struct Change {
    project: Project,
    old: Tree,
    new: Tree,
}

impl Change {
    fn new() -> Self {
        let project = built();
        let title = project
            .read("content/first-steps.yaml")
            .replace("My book", "Our book");
        project.write("content/first-steps.yaml", title);
        project.write("content/large.bin", vec![7; 3_000_000]);
        for number in 0..100 {
            project.write(&format!("content/more/{number}.txt"), "text");
        }
        project.run("build -o clean").exits(0);
        project
            .write("output/html/CNAME", "mine")
            .write("clean/html/CNAME", "mine");
        let (old, new) = (tree(&project, "output"), tree(&project, "clean"));
        Self { project, old, new }
    }

    /// `tourbook build`, from a shell that first runs `setup`.
    fn build_after(&self, setup: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!("{setup}; exec \"$0\" build --no-cache");
        shell
            .args(["-c", &script, TOURBOOK])
            .current_dir(self.project.path(""));
        shell
    }

    #[track_caller]
    fn assert_whole_and_mendable(&self) {
        let now = tree(&self.project, "output");
        for (name, bytes) in &now {
            let is_whole = [&self.old, &self.new]
                .iter()
                .any(|tree| tree.get(name) == Some(bytes));
            let is_private = name.to_str().unwrap().contains(".tourbook-");
            assert!(is_whole || is_private, "{name:?} is half written");
        }
        assert_eq!(self.project.read("output/html/CNAME"), "mine");
        self.project.run("build").exits(0);
        assert!(tree(&self.project, "output") == self.new);
    }
}

#[test]
fn a_build_that_is_killed_between_files_is_finished_by_the_next() {
    let change = Change::new();
    let mut build = change
        .project
        .command("build")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !change.project.path("output/html/more").exists() && build.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    build.kill().unwrap();
    build.wait().unwrap();
    change.assert_whole_and_mendable();
}

#[test]
fn a_build_that_is_killed_within_a_file_is_finished_by_the_next() {
    let change = Change::new();
    // The system kills a process at the moment when it passes this limit on the size of a file.
    let status = change
        .build_after("ulimit -c 0; ulimit -f 1000")
        .status()
        .unwrap();
    assert_eq!(status.code(), None);
    change.assert_whole_and_mendable();
}

#[test]
fn a_build_that_runs_out_of_room_says_so_and_leaves_no_draft() {
    let change = Change::new();
    let run = change
        .build_after("trap '' XFSZ; ulimit -f 1000")
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot write output/html/large.bin"));
    let names = tree(&change.project, "output").into_keys();
    assert_eq!(
        names
            .filter(|name| name.to_str().unwrap().contains("-draft-"))
            .count(),
        0
    );
    change.assert_whole_and_mendable();
}

#[test]
fn a_read_only_folder_is_named_and_left_as_it_was() {
    let change = Change::new();
    let set_mode = |name, mode| {
        fs::set_permissions(change.project.path(name), Permissions::from_mode(mode)).unwrap()
    };
    let mut build = change.project.command("build");
    // Nothing is read-only to root, so another user builds, with a copy that they can reach.
    if change.project.path("").metadata().unwrap().uid() == 0 {
        let copy = change.project.path("tourbook");
        assert!(
            Command::new("cp")
                .arg(TOURBOOK)
                .arg(&copy)
                .status()
                .unwrap()
                .success()
        );
        set_mode("", 0o755);
        set_mode("output/.tourbook.lock", 0o666);
        build = Command::new(copy);
        build
            .args(["build", "--no-cache"])
            .current_dir(change.project.path(""))
            .uid(NOBODY);
    }
    set_mode("output/html", 0o555);
    let run = build.output().unwrap();
    set_mode("output/html", 0o755);
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot write output/html"));
    assert!(tree(&change.project, "output") == change.old);
    change.assert_whole_and_mendable();
}

#[test]
fn of_builds_that_run_at_once_each_finishes_or_stands_back() {
    let change = Change::new();
    let start = |_| {
        let mut build = change.project.command("build");
        build
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for build in Vec::from_iter((0..4).map(start)) {
        let run = build.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&run.stderr);
        assert!(
            run.status.success() || said.contains("another build"),
            "{said}"
        );
    }
    assert!(tree(&change.project, "output") == change.new);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let project = built();
    project.write("short.txt", "a1 c2 a3 b1 d2");
    for (line, code) in [
        ("--help", 0),
        ("build", 0),
        ("check --json", 0),
        ("check missing", 2),
        ("completions bash", 0),
        ("count 5x5", 0),
        ("grade short.txt", 1),
        ("man", 0),
        ("record", 0),
        ("schema", 0),
        ("solve 30x30", 0),
        ("verify short.txt", 2),
        ("warnsdorff 8x8", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(line);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(code), "{line}");
    }
}

#[test]
fn a_link_that_is_named_as_an_output_stays_a_link() {
    let project = built();
    symlink("real.xml", project.write("real.xml", "").path("link.xml")).unwrap();
    project.run("check --junit link.xml").exits(0);
    assert!(project.path("link.xml").is_symlink());
    assert!(project.read("real.xml").contains("<testsuite"));
}

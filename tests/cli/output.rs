//! How `build` treats the output folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::project::Project;

const MANIFEST: &str = "output/html/.tourbook-manifest.json";

fn book() -> Project {
    let project = Project::new();
    project.run("init .").exits(0);
    project
}

pub fn built() -> Project {
    let project = book();
    project.run("build").exits(0);
    project
}

pub fn tree(project: &Project, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let root = project.path(folder);
    (WalkDir::new(&root).into_iter().map(Result::unwrap))
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(&root).unwrap();
            (name.into(), fs::read(entry.path()).unwrap())
        })
        .collect()
}

fn add_to_manifest(project: &Project, names: &[&str]) {
    let mut manifest: serde_json::Value = serde_json::from_str(&project.read(MANIFEST)).unwrap();
    let files = manifest["files"].as_array_mut().unwrap();
    files.extend(names.iter().map(|&name| name.into()));
    project.write(MANIFEST, manifest.to_string());
}

#[test]
fn the_same_book_gives_the_same_bytes() {
    let project = book();
    project.run("build -o one --threads 1").exits(0);
    project.run("build ./content/ -o two --threads 3").exits(0);
    assert!(tree(&project, "one") == tree(&project, "two"));
}

#[test]
fn only_stale_files_of_its_own_are_removed() {
    let project = book();
    project
        .write("content/old/page.md", "# Old")
        .write("output/html/CNAME", "mine");
    project.run("build").exits(0);
    project.write("output/markdown/old/notes.md", "mine");
    fs::remove_dir_all(project.path("content/old")).unwrap();
    project.run("build").exits(0);
    assert!(!project.path("output/html/old").exists());
    assert!(!project.path("output/markdown/old/page.md").exists());
    assert_eq!(project.read("output/markdown/old/notes.md"), "mine");
    assert_eq!(project.read("output/html/CNAME"), "mine");
}

#[test]
fn a_file_that_it_did_not_write_stops_the_build_before_any_change() {
    for name in ["html/index.html", "markdown/gallery", "report.json", "html"] {
        let project = book();
        project.write(&format!("output/{name}"), "mine");
        project.run("build").exits(2).says("is in the way");
        assert_eq!(
            tree(&project, "output"),
            [(name.into(), b"mine".into())].into()
        );
    }
}

#[test]
fn unreadable_input_leaves_the_output_untouched() {
    let project = built();
    let before = tree(&project, "output");
    project
        .write("content/new.md", "# New")
        .write("content/bad.yaml", "claims: [");
    project.run("build").exits(2);
    assert!(tree(&project, "output") == before);
}

#[test]
fn a_clone_with_only_the_markdown_rebuilds_cleanly() {
    let (project, clone) = (built(), Project::new());
    for (name, bytes) in tree(&project, "output/markdown") {
        clone.write(&format!("output/markdown/{}", name.display()), bytes);
    }
    clone.write("content/other.md", "# Other");
    clone.run("build").exits(0);
    clone.run("build -o fresh").exits(0);
    assert!(tree(&clone, "output") == tree(&clone, "fresh"));
}

#[test]
fn unchanged_files_are_adopted_and_not_rewritten() {
    let project = built();
    let page = project.path("output/html/index.html");
    let file = File::options().append(true).open(&page).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::remove_file(project.path(MANIFEST)).unwrap();
    project.run("build").exits(0);
    assert_eq!(
        page.metadata().unwrap().modified().unwrap(),
        SystemTime::UNIX_EPOCH
    );
    assert!(project.read(MANIFEST).contains("\"index.html\""));
}

#[test]
fn a_file_may_become_a_folder_and_back() {
    let project = book();
    project.write("content/data", "file").run("build").exits(0);
    fs::remove_file(project.path("content/data")).unwrap();
    project
        .write("content/data/a/b.txt", "deep")
        .run("build")
        .exits(0);
    assert_eq!(project.read("output/html/data/a/b.txt"), "deep");
    fs::remove_dir_all(project.path("content/data")).unwrap();
    project.write("content/data", "again").run("build").exits(0);
    assert_eq!(project.read("output/html/data"), "again");
}

#[test]
fn an_output_that_overlaps_the_book_is_refused() {
    let project = book();
    let before = tree(&project, "");
    for output in [
        ".",
        "content",
        "content/out",
        "new/../content/out",
        "templates",
    ] {
        project
            .run(&format!("build -o {output}"))
            .exits(2)
            .says("overlaps");
    }
    assert!(tree(&project, "") == before);
}

#[test]
fn a_manifest_cannot_name_files_outside_its_folder() {
    let project = built();
    let absolute = project.write("precious.txt", "mine").path("precious.txt");
    add_to_manifest(
        &project,
        &["../../precious.txt", absolute.to_str().unwrap(), ""],
    );
    project.run("build").exits(0);
    assert_eq!(project.read("precious.txt"), "mine");
    project.write(MANIFEST, "<<<<<<< a merge conflict");
    project.run("build").exits(2).says("not a manifest");
}

#[cfg(unix)]
#[test]
fn symbolic_links_in_the_output_are_not_followed() {
    use std::os::unix::fs::symlink;
    let project = built();
    project.write("elsewhere/page.html", "mine");
    symlink(
        project.path("elsewhere"),
        project.path("output/html/linked"),
    )
    .unwrap();
    add_to_manifest(&project, &["linked/page.html"]);
    project.run("build").exits(0);
    project.write("content/linked/page.md", "# Page");
    project.run("build").exits(2).says("symbolic link");
    assert_eq!(project.read("elsewhere/page.html"), "mine");
}

#[test]
fn a_second_build_is_locked_out() {
    let project = built();
    let lock = File::open(project.path("output/.tourbook.lock")).unwrap();
    lock.lock().unwrap();
    project.run("build").exits(2).says("another build");
    lock.unlock().unwrap();
    project.run("build").exits(0);
}

#[test]
fn what_a_killed_build_left_is_cleared() {
    let project = built();
    let before = tree(&project, "output");
    add_to_manifest(&project, &["new/written.html", "new/intended.html"]);
    project
        .write("output/html/new/written.html", "whole")
        .write("output/html/new/.tourbook-draft-a1B2c3", "half")
        .write("output/html/index.html", "of another edition");
    project.run("build").exits(0);
    assert!(tree(&project, "output") == before);
}

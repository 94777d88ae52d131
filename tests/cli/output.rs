//! How `build` treats the output folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::desk::Desk;

const MANIFEST: &str = "output/html/.tourbook-manifest.json";

fn book() -> Desk {
    let desk = Desk::new();
    desk.run("init .").exits(0);
    desk
}

pub fn built() -> Desk {
    let desk = book();
    desk.run("build").exits(0);
    desk
}

pub fn tree(desk: &Desk, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let root = desk.path(folder);
    (WalkDir::new(&root).into_iter().map(Result::unwrap))
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(&root).unwrap();
            (name.into(), fs::read(entry.path()).unwrap())
        })
        .collect()
}

fn add_to_manifest(desk: &Desk, names: &[&str]) {
    let mut manifest: serde_json::Value = serde_json::from_str(&desk.read(MANIFEST)).unwrap();
    let files = manifest["files"].as_array_mut().unwrap();
    files.extend(names.iter().map(|&name| name.into()));
    desk.write(MANIFEST, manifest.to_string());
}

#[test]
fn the_same_book_gives_the_same_bytes() {
    let desk = book();
    desk.run("build -o one --threads 1").exits(0);
    desk.run("build ./content/ -o two --threads 3").exits(0);
    assert!(tree(&desk, "one") == tree(&desk, "two"));
}

#[test]
fn only_stale_files_of_its_own_are_removed() {
    let desk = book();
    desk.write("content/old/page.md", "# Old")
        .write("output/html/CNAME", "mine");
    desk.run("build").exits(0);
    desk.write("output/markdown/old/notes.md", "mine");
    fs::remove_dir_all(desk.path("content/old")).unwrap();
    desk.run("build").exits(0);
    assert!(!desk.path("output/html/old").exists());
    assert!(!desk.path("output/markdown/old/page.md").exists());
    assert_eq!(desk.read("output/markdown/old/notes.md"), "mine");
    assert_eq!(desk.read("output/html/CNAME"), "mine");
}

#[test]
fn a_file_that_it_did_not_write_stops_the_build_before_any_change() {
    for name in ["html/index.html", "markdown/gallery", "report.json", "html"] {
        let desk = book();
        desk.write(&format!("output/{name}"), "mine");
        desk.run("build").exits(2).says("is in the way");
        assert_eq!(
            tree(&desk, "output"),
            [(name.into(), b"mine".into())].into()
        );
    }
}

#[test]
fn unreadable_input_leaves_the_output_untouched() {
    let desk = built();
    let before = tree(&desk, "output");
    desk.write("content/new.md", "# New")
        .write("content/bad.yaml", "claims: [");
    desk.run("build").exits(2);
    assert!(tree(&desk, "output") == before);
}

#[test]
fn a_clone_with_only_the_markdown_rebuilds_cleanly() {
    let (desk, clone) = (built(), Desk::new());
    for (name, bytes) in tree(&desk, "output/markdown") {
        clone.write(&format!("output/markdown/{}", name.display()), bytes);
    }
    clone.write("content/other.md", "# Other");
    clone.run("build").exits(0);
    clone.run("build -o fresh").exits(0);
    assert!(tree(&clone, "output") == tree(&clone, "fresh"));
}

#[test]
fn unchanged_files_are_adopted_and_not_rewritten() {
    let desk = built();
    let page = desk.path("output/html/index.html");
    let file = File::options().append(true).open(&page).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::remove_file(desk.path(MANIFEST)).unwrap();
    desk.run("build").exits(0);
    assert_eq!(
        page.metadata().unwrap().modified().unwrap(),
        SystemTime::UNIX_EPOCH
    );
    assert!(desk.read(MANIFEST).contains("\"index.html\""));
}

#[test]
fn a_file_may_become_a_folder_and_back() {
    let desk = book();
    desk.write("content/data", "file").run("build").exits(0);
    fs::remove_file(desk.path("content/data")).unwrap();
    desk.write("content/data/a/b.txt", "deep")
        .run("build")
        .exits(0);
    assert_eq!(desk.read("output/html/data/a/b.txt"), "deep");
    fs::remove_dir_all(desk.path("content/data")).unwrap();
    desk.write("content/data", "again").run("build").exits(0);
    assert_eq!(desk.read("output/html/data"), "again");
}

#[test]
fn an_output_that_overlaps_the_book_is_refused() {
    let desk = book();
    let before = tree(&desk, "");
    for output in [
        ".",
        "content",
        "content/out",
        "new/../content/out",
        "templates",
    ] {
        desk.run(&format!("build -o {output}"))
            .exits(2)
            .says("overlaps");
    }
    assert!(tree(&desk, "") == before);
}

#[test]
fn a_manifest_cannot_name_files_outside_its_folder() {
    let desk = built();
    let absolute = desk.write("precious.txt", "mine").path("precious.txt");
    add_to_manifest(
        &desk,
        &["../../precious.txt", absolute.to_str().unwrap(), ""],
    );
    desk.run("build").exits(0);
    assert_eq!(desk.read("precious.txt"), "mine");
    desk.write(MANIFEST, "<<<<<<< a merge conflict");
    desk.run("build").exits(2).says("not a manifest");
}

#[cfg(unix)]
#[test]
fn symbolic_links_in_the_output_are_not_followed() {
    use std::os::unix::fs::symlink;
    let desk = built();
    desk.write("elsewhere/page.html", "mine");
    symlink(desk.path("elsewhere"), desk.path("output/html/linked")).unwrap();
    add_to_manifest(&desk, &["linked/page.html"]);
    desk.run("build").exits(0);
    desk.write("content/linked/page.md", "# Page");
    desk.run("build").exits(2).says("symbolic link");
    assert_eq!(desk.read("elsewhere/page.html"), "mine");
}

#[test]
fn a_second_build_is_locked_out() {
    let desk = built();
    let lock = File::open(desk.path("output/.tourbook.lock")).unwrap();
    lock.lock().unwrap();
    desk.run("build").exits(2).says("another build");
    lock.unlock().unwrap();
    desk.run("build").exits(0);
}

#[test]
fn what_a_killed_build_left_is_cleared() {
    let desk = built();
    let before = tree(&desk, "output");
    add_to_manifest(&desk, &["new/written.html", "new/intended.html"]);
    desk.write("output/html/new/written.html", "whole")
        .write("output/html/new/.tourbook-draft-a1B2c3", "half")
        .write("output/html/index.html", "of another edition");
    desk.run("build").exits(0);
    assert!(tree(&desk, "output") == before);
}

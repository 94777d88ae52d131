//! The book in `content/` holds, and its committed Markdown is current.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::project::Project;

fn tree(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (
                file.path().strip_prefix(root).unwrap().into(),
                std::fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
#[ignore = "builds the whole book; .ci/run includes it"]
fn the_committed_markdown_is_what_a_build_writes() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let project = Project::new();
    let build = project
        .command("build")
        .arg(repository.join("content"))
        .output()
        .unwrap();
    assert!(
        build.status.success(),
        "{}",
        String::from_utf8_lossy(&build.stderr)
    );
    let (fresh, committed) = (
        tree(&project.path("output/markdown")),
        tree(&repository.join("output/markdown")),
    );
    let stale: Vec<_> = (fresh.keys().chain(committed.keys()))
        .filter(|name| fresh.get(*name) != committed.get(*name))
        .collect();
    assert!(
        stale.is_empty(),
        "run `cargo run --release -- build` and commit {stale:?}"
    );
    assert!(
        fresh.values().map(Vec::len).sum::<usize>() <= 3_000_000,
        "the Markdown is too large to commit"
    );
}

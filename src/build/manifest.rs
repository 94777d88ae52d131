//! The list, in each output folder, of the files that a build wrote there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::files;

pub const NAME: &str = ".tourbook-manifest.json";
const FORMAT: u32 = 1;
const MOST_MEGABYTES: u64 = 512;

/// Names only, so that a committed manifest changes only when a file comes or goes.
#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    files: BTreeSet<String>,
}

/// A folder with no manifest has no files of ours. Names that lead out of it are dropped.
pub fn read(folder: &Path) -> Result<BTreeSet<String>, Diagnostic> {
    let path = folder.join(NAME);
    let manifest = match fs::symlink_metadata(&path) {
        Err(_) => return Ok(BTreeSet::new()),
        Ok(found) if !found.is_file() => None,
        Ok(_) => serde_json::from_slice(&files::read(&path, MOST_MEGABYTES, "a manifest")?).ok(),
    };
    match manifest {
        Some(Manifest {
            format: FORMAT,
            mut files,
        }) => {
            files.retain(|name| stays_inside(name));
            Ok(files)
        }
        _ => Err(Diagnostic::error(format!(
            "{} is not a manifest that this version can read",
            path.display()
        ))
        .with_hint("restore it, or delete it with the generated files beside it")),
    }
}

pub fn write(folder: &Path, files: BTreeSet<String>) -> Result<(), Diagnostic> {
    let manifest = Manifest {
        format: FORMAT,
        files,
    };
    let text = serde_json::to_string_pretty(&manifest).expect("names are strings") + "\n";
    let path = folder.join(NAME);
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    files::write(&path, text.as_bytes())
}

/// Whether a name is plain parts with one `/` between them, as a build writes it.
fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_));
    name != NAME
        && name.split('/').all(|part| !matches!(part, "" | "."))
        && Path::new(name).components().all(is_plain)
}

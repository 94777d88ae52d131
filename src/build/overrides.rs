//! A book's own templates.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, Source};
use crate::files;

const MOST_MEGABYTES: u64 = 16;
const ENDINGS: [&str; 4] = ["html", "css", "svg", "sty"];

/// The folder `templates` beside the content.
pub fn folder(content: &Path) -> PathBuf {
    match content.file_name() {
        Some(_) => content.with_file_name("templates"),
        None => content.join("../templates"),
    }
}

/// The templates, by their path in that folder.
pub fn read(content: &Path) -> Result<BTreeMap<String, Arc<Source>>, Vec<Diagnostic>> {
    let folder = folder(content);
    let mut sources = BTreeMap::new();
    if !folder.is_dir() {
        return Ok(sources);
    }
    let beside = Path::new(".").join(folder.parent().unwrap_or(&folder));
    let root = (beside.canonicalize().map(|real| real.join("templates")))
        .map_err(|error| vec![files::failure("read", &folder, &error)])?;
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let entry = entry.map_err(|error| vec![files::failure("read", &folder, &error.into())])?;
        let path = entry.path();
        if path
            .canonicalize()
            .is_ok_and(|real| !real.starts_with(&root))
        {
            let message = format!(
                "{} is a link that leads out of the templates",
                path.display()
            );
            return Err(vec![
                Diagnostic::error(message).with_hint("put a copy there instead"),
            ]);
        }
        let ending = path.extension().unwrap_or_default();
        if path.is_file()
            && ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        {
            let parts = path.iter().skip(path.iter().count() - entry.depth());
            let name = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
            sources.insert(name, source(path).map_err(|error| vec![error])?);
        }
    }
    Ok(sources)
}

fn source(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = path.display().to_string();
    let bytes = files::read(path, MOST_MEGABYTES, "a template")?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(Diagnostic::error(format!("{name} is not text")).with_hint("save it as UTF-8"));
    }
    Ok(Source::new(name, text))
}

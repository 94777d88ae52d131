//! `tourbook init`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Outcome, terminal};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::{book, files, words};

const STARTER: [(&str, &str); 2] = [
    ("first-steps.md", include_str!("starter/first-steps.md")),
    ("first-steps.yaml", include_str!("starter/first-steps.yaml")),
];

const WORKFLOW: &str = ".github/workflows/pages.yml";

const EXAMPLES: &str = "\
Examples:
  tourbook init my-book    Write my-book/content; then run `tourbook build` in my-book
  tourbook init .          Start a book in this folder";

/// Start a small working book
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// The book's folder. Its content/ must be absent or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub fn run(self) -> Outcome {
        let content = self.folder.join("content");
        let shown = |path: &Path| words::printable(&path.to_string_lossy());
        if fs::read_dir(&content).is_ok_and(|mut entries| entries.next().is_some()) {
            let message = format!("{} already exists, and is not empty", shown(&content));
            let hint = "name a new folder; `init` never changes a book";
            return Err(Diagnostic::error(message).with_hint(hint).into());
        }
        for (name, text) in STARTER {
            files::write(&content.join(name), text.as_bytes())?;
        }
        let mut notes = String::new();
        // A folder that has one of these of its own keeps that.
        for (name, text) in [
            (".gitignore", "/output\n"),
            (WORKFLOW, include_str!("starter/pages.yml")),
            ("tourbook.schema.json", &book::schema()),
        ] {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok() {
                notes += &format!("Kept your own {}\n", shown(&path));
                continue;
            }
            files::write(&path, text.as_bytes())?;
            if name == WORKFLOW {
                notes += &format!("To publish on GitHub Pages, fill in {}\n", shown(&path));
            }
        }
        terminal::print(&format!(
            "Started a book in {}\n{notes}Next, run `tourbook serve` or `tourbook build` in {}\n",
            shown(&content),
            shown(&self.folder)
        ))?;
        Ok(Standing::AsClaimed)
    }
}

//! YAML and Markdown into a typed book. This only parses.

mod model;
mod origin;
mod page;

use std::path::Path;

pub use model::*;
pub use origin::Origin;
pub use page::*;

use crate::diagnostic::Diagnostic;

/// Reads a folder or one file. Every independent mistake is reported.
pub fn load(_path: &Path) -> Result<Book, Vec<Diagnostic>> {
    todo!()
}

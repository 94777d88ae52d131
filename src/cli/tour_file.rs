//! The one tour in a file that a command names.

use super::Refusal;
use crate::diagnostic::{Diagnostic, Source};
use crate::notation::{self, Coords, Setting};
use crate::scope::{Scope, ScopeKeys};
use crate::tour::Path;
use crate::{document, files};

/// The path, and the scope that the keys give on its board.
pub fn read(
    file: &std::path::Path,
    keys: &ScopeKeys,
    coords: Option<Coords>,
) -> Result<(Scope, Path), Refusal> {
    let bytes = files::read(file, files::MOST_MEGABYTES, "an answer")?;
    let source = Source::new(file.display().to_string(), document::decode(&bytes)?);
    let given = match keys.board {
        Some(_) => Some(keys.scope()?.board),
        None => keys.on_any_board().map(|()| None)?,
    };
    let setting = Setting {
        furnish: &|shape| keys.furnish(shape),
        coords,
        blanks_are_holes: keys.holes.is_none(),
        ..Setting::on(given.as_ref())
    };
    let reading = notation::read_one(&source.text, &setting);
    let path = reading
        .map_err(|(line, mistake)| Diagnostic::from(mistake).at(source.line_span(line)))?
        .path;
    Ok((keys.scope_on(Ok(path.board().clone()))?, path))
}

//! Flags that would have no effect are refused, never ignored.

use crate::diagnostic::Diagnostic;
use crate::figure::FigureKeys;
use crate::scope::{Form, ScopeKeys};

/// A flag's name, and whether it was given.
type Flag = (&'static str, bool);

/// The scope flags of the board, or the others.
pub fn scope_flags(keys: &ScopeKeys, of_board: bool) -> Vec<Flag> {
    (keys.given())
        .filter(|(key, _)| key.form != Form::Board && key.is_of_board() == of_board)
        .map(|(key, text)| (key.flag_name(text), true))
        .collect()
}

pub fn what_is_shown(keys: &FigureKeys) -> [Flag; 8] {
    [
        ("overlay", keys.overlays.is_some()),
        ("mark", keys.mark.is_some()),
        ("arrows", keys.arrows.is_some()),
        ("label", !keys.labels.is_empty()),
        ("upto", keys.upto.is_some()),
        ("at", keys.at.is_some()),
        ("steps", keys.steps.is_some()),
        ("bare", keys.bare),
    ]
}

pub fn refuse(flags: &[Flag], why: &str, hint: &str) -> Result<(), Vec<Diagnostic>> {
    let given = flags.iter().filter(|(_, is_given)| *is_given);
    let errors: Vec<_> = given
        .map(|(flag, _)| Diagnostic::error(format!("`--{flag}` {why}")).with_hint(hint))
        .collect();
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

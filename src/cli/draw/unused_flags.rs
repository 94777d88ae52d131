//! Flags that would have no effect are refused, never ignored.

use crate::diagnostic::Diagnostic;
use crate::figure::FigureKeys;
use crate::scope::ScopeKeys;

/// A flag's name, and whether it was given.
type Flag = (&'static str, bool);

pub fn which_board(keys: &ScopeKeys) -> [Flag; 3] {
    [
        ("--holes", keys.holes.is_some()),
        ("--piece", keys.piece.is_some()),
        ("--wrap", keys.wrap.is_some()),
    ]
}

pub fn which_tours(keys: &ScopeKeys) -> [Flag; 9] {
    let closed = if keys.closed.as_deref() == Some("false") {
        "--not-closed"
    } else {
        "--closed"
    };
    [
        (closed, keys.closed.is_some()),
        ("--start", keys.start.is_some()),
        ("--end", keys.end.is_some()),
        ("--clues", keys.rules.clues.is_some()),
        ("--symmetry", keys.rules.symmetry.is_some()),
        ("--magic", keys.rules.magic.is_some()),
        ("--pairs", keys.rules.pairs.is_some()),
        ("--rule", keys.rules.rule.is_some()),
        ("--where", keys.rules.filter.is_some()),
    ]
}

pub fn what_is_shown(keys: &FigureKeys) -> [Flag; 7] {
    [
        ("--overlay", keys.overlays.is_some()),
        ("--mark", keys.mark.is_some()),
        ("--arrows", keys.arrows.is_some()),
        ("--label", !keys.labels.is_empty()),
        ("--upto", keys.upto.is_some()),
        ("--at", keys.at.is_some()),
        ("--steps", keys.steps.is_some()),
    ]
}

pub fn refuse(flags: &[Flag], why: &str, hint: &str) -> Result<(), Vec<Diagnostic>> {
    let given = flags.iter().filter(|(_, is_given)| *is_given);
    let errors: Vec<_> = given
        .map(|(flag, _)| Diagnostic::error(format!("`{flag}` {why}")).with_hint(hint))
        .collect();
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

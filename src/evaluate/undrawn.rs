//! Tours and figures that could not be worked out.

use super::Standing;
use crate::book::Origin;
use crate::budget::Stop;
use crate::diagnostic::Diagnostic;

/// Why there is no tour or figure to show.
#[derive(Clone, Debug)]
pub struct Undrawn {
    pub standing: Standing,
    /// A clause.
    pub reason: String,
    /// Set when the cause is a `where` that fails on a tour, which is a mistake in the input.
    pub mistake: Option<Box<Diagnostic>>,
}

impl Undrawn {
    pub(super) fn wrong(reason: impl ToString) -> Self {
        Self {
            standing: Standing::Wrong,
            reason: reason.to_string(),
            mistake: None,
        }
    }

    pub(super) fn undecided(reason: String) -> Self {
        Self {
            standing: Standing::Undecided,
            reason,
            mistake: None,
        }
    }

    /// Places any mistake at the `where` of the scope that was searched.
    pub(super) fn in_scope(self, scope: &Origin) -> Self {
        let place = |mistake: Box<Diagnostic>| Box::new(mistake.at(scope.key("where").span()));
        Self {
            mistake: self.mistake.map(place),
            ..self
        }
    }
}

impl From<Stop> for Undrawn {
    fn from(stop: Stop) -> Self {
        let undecided = Self::undecided(stop.to_string());
        match stop {
            Stop::Faulty(mistake) => Self {
                mistake: Some(Box::new(mistake.into())),
                ..undecided
            },
            _ => undecided,
        }
    }
}

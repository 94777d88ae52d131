//! Arguments that there is no tour, and their checkers. Nothing here knows of `search`.
//!
//! Every premise is checked on the scope's own move graph. Only a checker can make a
//! [`Refutation`], so whoever suggests an argument need not be trusted.

mod cases;
mod certificate;
mod colour;
mod cut;
mod degree;
mod family;
mod line_parity;
mod row_parity;
#[cfg(test)]
mod tests;

use std::fmt;

pub use cases::{
    Case, Cases, Choice, Clash, DEEPEST_CASE, Ending, Event, State, Web, needy_nodes, walk,
};
pub use certificate::{Certificate, Rejection};
pub use colour::{ColourClash, Colouring};
pub use cut::Cut;
pub use degree::{Degree, Ends};
pub use family::EveryN;
pub use row_parity::{Bands, Lines, ParityClash};

use crate::board::Square;
use crate::scope::Scope;

/// An argument that has not been checked, from an author, a search or a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Degree,
    Ends,
    Colour,
    RowParity,
    LineParity,
    /// The squares to take out.
    Cut(Vec<Square>),
    /// Forced moves, in one case or several.
    Cases(Vec<Case>),
}

/// The step at which an argument fails, as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap(pub String);

/// A checked proof that a scope has no tour.
#[derive(Clone, Debug)]
pub struct Refutation {
    scope: Scope,
    argument: Argument,
    finding: Finding,
}

/// What the checker saw.
#[derive(Clone, Debug)]
pub enum Finding {
    Colour(Colouring, ColourClash),
    RowParity(Colouring, Bands, ParityClash),
    Cut(Cut),
    LineParity(Lines),
    Degree(Degree),
    Ends(Ends),
    Cases(Cases),
}

impl Argument {
    /// Checks that the argument rules out every tour of a scope.
    pub fn check(&self, scope: &Scope) -> Result<Refutation, Gap> {
        let finding = match self {
            Self::Degree => Finding::Degree(Degree::check(scope)?),
            Self::Ends => Finding::Ends(Ends::check(scope)?),
            Self::Cases(cases) => Finding::Cases(Cases::check(scope, cases)?),
            Self::LineParity => Finding::LineParity(line_parity::check(scope)?),
            Self::Colour => colour::check(scope)?,
            Self::RowParity => row_parity::check(scope)?,
            Self::Cut(squares) => Finding::Cut(Cut::check(scope, squares)?),
        };
        Ok(Refutation {
            scope: scope.clone(),
            argument: self.clone(),
            finding,
        })
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Degree => "the count of moves",
            Self::Ends => "the argument from the ends",
            Self::Cases(_) => "the argument from forced moves",
            Self::LineParity => "the line-parity argument",
            Self::Colour => "the colour argument",
            Self::RowParity => "the row-parity argument",
            Self::Cut(_) => "the cut",
        })
    }
}

impl Refutation {
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The name of its method, for programs.
    pub fn method(&self) -> &'static str {
        match &self.finding {
            Finding::Degree(_) => "degree",
            Finding::LineParity(_) => "line-parity",
            Finding::Colour(..) => "colour",
            Finding::RowParity(..) => "row-parity",
            Finding::Cut(cut) if cut.squares.is_empty() => "disconnected",
            Finding::Cut(_) => "cut",
            Finding::Ends(_) => "forced-moves",
            Finding::Cases(cases) => match cases.entries() {
                [Case::Closed(Ending::Shortage(_))] => "cut",
                [_] => "forced-moves",
                _ => "cases",
            },
        }
    }

    pub fn argument(&self) -> &Argument {
        &self.argument
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }
}

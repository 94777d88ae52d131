//! Arguments that there is no tour, and their checkers. Nothing here knows of `search`.
//!
//! Every premise is checked on the scope's own move graph. Only a checker can make a
//! [`Refutation`], so whoever suggests an argument need not be trusted.

mod colour;
mod cut;
mod family;
mod row_parity;

use std::fmt;

pub use colour::{ColourClash, Colouring};
pub use cut::Cut;
pub use family::EveryN;
pub use row_parity::{Bands, Lines, ParityClash};

use crate::board::Square;
use crate::scope::Scope;

/// An argument as an author names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Colour,
    RowParity,
    /// The squares to take out.
    Cut(Vec<Square>),
}

/// The step at which an argument fails, as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap(pub String);

/// A checked proof that a scope has no tour.
#[derive(Clone, Debug)]
pub struct Refutation {
    scope: Scope,
    finding: Finding,
}

/// What the checker saw.
#[derive(Clone, Debug)]
pub enum Finding {
    Colour(Colouring, ColourClash),
    RowParity(Colouring, Bands, ParityClash),
    Cut(Cut),
}

impl Argument {
    /// Checks that the argument rules out every tour of a scope.
    pub fn check(&self, scope: &Scope) -> Result<Refutation, Gap> {
        let finding = match self {
            Self::Colour => colour::check(scope)?,
            Self::RowParity => row_parity::check(scope)?,
            Self::Cut(squares) => Finding::Cut(Cut::check(scope, squares)?),
        };
        let scope = scope.clone();
        Ok(Refutation { scope, finding })
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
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

    pub fn finding(&self) -> &Finding {
        &self.finding
    }
}

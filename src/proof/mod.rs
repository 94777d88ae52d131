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
pub mod theorem;

use std::fmt;

pub use cases::{
    Case, CaseState, Cases, Clash, DEEPEST_CASE, Ending, Event, MoveOrEnd, Network, needy_nodes,
    walk,
};
pub use certificate::{Certificate, Rejection, WrittenScope, families_json, theorem_from_json};
pub use colour::{ColourClash, Colouring};
pub use cut::Cut;
pub use degree::{Degree, Ends};
pub use family::EveryN;
pub use row_parity::{Bands, Lines, ParityClash};

use crate::board::Square;
use crate::budget::{Meter, SQUARES_A_POLL, Stop};
use crate::mistake::Mistake;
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

/// Why a check confirmed nothing.
#[derive(Debug)]
pub enum Failure {
    Gap(Gap),
    /// The check did not finish, which says nothing against the argument.
    Stop(Stop),
}

impl Failure {
    /// The gap, if the check got far enough to find one.
    pub fn gap(self) -> Result<Gap, Stop> {
        match self {
            Self::Gap(gap) => Ok(gap),
            Self::Stop(stop) => Err(stop),
        }
    }

    /// Says on which board of a family a gap is.
    fn for_n(self, n: u32) -> Self {
        match self {
            Self::Gap(Gap(gap)) => Gap(format!("for N = {n}, {gap}")).into(),
            stop => stop,
        }
    }
}

impl From<Mistake> for Gap {
    fn from(mistake: Mistake) -> Self {
        Self(mistake.to_string())
    }
}

impl From<Gap> for Failure {
    fn from(gap: Gap) -> Self {
        Self::Gap(gap)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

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
    pub fn check(&self, scope: &Scope, meter: &Meter) -> Result<Refutation, Failure> {
        // A small board is checked at once, so an answer from the cache needs no time.
        if scope.board().cell_count() >= SQUARES_A_POLL {
            meter.spend(0)?;
        }
        let finding = match self {
            Self::Degree => Finding::Degree(Degree::check(scope, meter)?),
            Self::Ends => Finding::Ends(Ends::check(scope)?),
            Self::Cases(cases) => Finding::Cases(Cases::check(scope, cases, meter)?),
            Self::LineParity => Finding::LineParity(line_parity::check(scope, meter)?),
            Self::Colour => colour::check(scope, meter)?,
            Self::RowParity => row_parity::check(scope, meter)?,
            Self::Cut(squares) => Finding::Cut(Cut::check(scope, squares, meter)?),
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

    /// Whether both go by the same method, perhaps on different boards.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.finding, &other.finding) {
            (Finding::RowParity(_, one, _), Finding::RowParity(_, two, _)) => {
                one.lines == two.lines
            }
            (Finding::Cases(one), Finding::Cases(two)) => {
                one.count() == two.count() && self.method() == other.method()
            }
            _ => self.argument == other.argument,
        }
    }

    pub fn argument(&self) -> &Argument {
        &self.argument
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }
}

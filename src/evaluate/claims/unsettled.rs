//! Why nothing is established.

use crate::budget::Stop;
use crate::evaluate::Obstacle;
use crate::mistake::Mistake;
use crate::words;

#[derive(Clone, Debug)]
pub enum Unsettled {
    /// The steps at which the author's proof fails, as clauses.
    Gaps(Vec<String>),
    /// The budget ran out or no method applies, in sentences.
    Open(String, Obstacle),
    /// The claim cannot be evaluated as it is written.
    Faulty(Mistake),
}

impl Unsettled {
    /// The same, said of one board of a family.
    pub fn at(self, n: u32) -> Self {
        let clause = |gap| format!("for N = {n}, {gap}");
        match self {
            Self::Gaps(gaps) => Self::Gaps(gaps.iter().map(clause).collect()),
            Self::Open(reason, obstacle) => {
                let reason = words::lower_first(&reason);
                Self::Open(format!("For N = {n}, {reason}"), obstacle)
            }
            Self::Faulty(mistake) => Self::Faulty(mistake.within(format_args!("for N = {n}"))),
        }
    }

    /// A board of a family is past the limit on squares.
    pub fn too_large(mistake: Mistake) -> Self {
        Stop::Unhandled(mistake.to_string()).into()
    }
}

impl From<Mistake> for Unsettled {
    fn from(mistake: Mistake) -> Self {
        Self::Faulty(mistake)
    }
}

impl From<Stop> for Unsettled {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Faulty(mistake) => Self::Faulty(mistake),
            stop => Self::Open(words::sentence(&stop.to_string()), Obstacle::Stop(stop)),
        }
    }
}

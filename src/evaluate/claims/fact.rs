//! The kinds of thing that can be known. A verdict takes one only as an `Established`.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Square;
use crate::book::RecurrenceClaim;
use crate::mistake::Mistake;
use crate::proof::theorem::{Obstruction, Theorem};
use crate::proof::{EveryN, Refutation};
use crate::scope::{Family, Rectangles, Scope};
use crate::search::frontier::Sweep;
use crate::search::sequence::Finding;
use crate::tour::{Path, Tour};
use crate::value::{Boards, Count, Counting, Decimal, NSet};

pub enum Fact {
    Tour(Scope, Tour, Finder),
    /// At least one.
    Refuted(Vec<Refutation>),
    /// A complete search found no tour.
    Exhausted(Scope),
    Count(Scope, Counting, Count),
    Starts(Scope, BTreeSet<Square>),
    Longest(Scope, Path),
    /// The first fault of a path, as one of a scope's tours.
    Fit(Scope, Path, Option<Mistake>),
    /// What an expression comes to.
    Truth(bool),
    Number(Decimal),
    /// The first of a scope's tours of which an expression is false.
    Counterexample(Option<Tour>),
    /// The count, or a refutation, for each of some N.
    Counts(BTreeMap<u32, Fact>),
    Recurrence(Box<RecurrenceClaim>, Finding),
    Sizes(Box<Coverage>),
    Boards(Box<BoardCoverage>),
}

/// Where a tour came from.
#[derive(PartialEq)]
pub enum Finder {
    Search,
    Construction(String),
    /// It is the book's tour with this id.
    Author(String),
}

/// Which N of a range have a tour, as far as that is known.
pub struct Coverage {
    pub family: Family,
    pub range: NSet,
    /// They do not overlap, and lie within the range.
    pub parts: Vec<Part>,
    /// One board, settled by itself, to show to a reader.
    pub example: Option<Fact>,
    /// What the finder of blocks made of the whole range, if it was asked.
    pub theorem: Option<Theorem>,
}

/// Which M×N boards have a tour, as far as that is known.
pub struct BoardCoverage {
    pub rectangles: Rectangles,
    pub theorem: Theorem,
    /// The boards with no tour, and those with one, whose proofs the theorem could not hold.
    pub searched: [Boards; 2],
    /// One board, settled by itself, to show to a reader.
    pub example: Option<Fact>,
}

/// The N that one method settles one way.
pub struct Part {
    pub sizes: NSet,
    pub has_tour: bool,
    /// The author's proof left them out, so the tool settled them.
    pub is_leftover: bool,
    pub means: Means,
}

pub enum Means {
    Argument(EveryN),
    /// The id of a construction, and every N that it reaches.
    Induction(String, NSet),
    /// The inductions of the theorem.
    Blocks,
    Obstruction(Obstruction),
    Sweep(Sweep),
    /// Board by board. This is the first of them.
    Board(Fact),
}

impl Fact {
    /// Nothing if it is not about whether this scope has a tour.
    pub fn has_tour(&self, scope: &Scope) -> Option<bool> {
        let (own, has_tour) = match self {
            Self::Tour(own, ..) => (own, true),
            Self::Refuted(refutations) => (refutations.first()?.scope(), false),
            Self::Exhausted(own) => (own, false),
            _ => return None,
        };
        (own == scope).then_some(has_tour)
    }

    pub fn count(&self, scope: &Scope, counting: Counting) -> Option<Count> {
        match self {
            Self::Count(own, way, count) if (own, *way) == (scope, counting) => Some(count.clone()),
            _ => (!self.has_tour(scope)?).then(Count::default),
        }
    }

    pub fn starts(&self, scope: &Scope) -> Option<BTreeSet<Square>> {
        match self {
            Self::Starts(own, squares) if own == scope => Some(squares.clone()),
            _ => (!self.has_tour(scope)?).then(BTreeSet::new),
        }
    }
}

impl Coverage {
    pub fn sizes(&self, wanted: impl Fn(&Part) -> bool) -> NSet {
        (self.parts.iter().filter(|part| wanted(part)))
            .fold(NSet::none(), |all, part| all.union(&part.sizes))
    }

    pub fn unsettled(&self) -> NSet {
        self.range.without(&self.sizes(|_| true))
    }

    /// The least N that is known to go against a claim that just these have a tour.
    pub fn least_against(&self, with_tour: &NSet) -> Option<u32> {
        let unexpected = self.sizes(|part| part.has_tour).without(with_tour);
        let lacking = self.sizes(|part| !part.has_tour).intersection(with_tour);
        unexpected.union(&lacking).least()
    }

    pub fn sweep(&self) -> Option<&Sweep> {
        self.parts.iter().find_map(|part| match &part.means {
            Means::Sweep(sweep) => Some(sweep),
            _ => None,
        })
    }
}

impl BoardCoverage {
    /// The boards in question that are known to have a tour, or known to have none.
    pub fn boards(&self, has_tour: bool) -> Boards {
        let proved = match has_tour {
            true => self.theorem.with_tour(),
            false => self.theorem.without_tour(),
        };
        (proved.union(&self.searched[usize::from(has_tour)])).intersection(&self.rectangles.range())
    }

    pub fn open(&self) -> Boards {
        (self.rectangles.range().without(&self.boards(true))).without(&self.boards(false))
    }

    /// The least board that is known to go against a claim that just these have a tour.
    pub fn least_against(&self, with_tour: &Boards) -> Option<(u32, u32)> {
        let unexpected = self.boards(true).without(with_tour);
        (unexpected.union(&self.boards(false).intersection(with_tour))).least()
    }
}

impl Part {
    /// Whether the author's own means settle it board by board.
    pub fn is_by_board(&self) -> bool {
        matches!(self.means, Means::Board(_)) && !self.is_leftover
    }

    /// Whether both get the same answer by the same method.
    pub fn is_like(&self, other: &Self) -> bool {
        use Means::{Blocks, Board, Induction, Obstruction, Sweep};
        (self.has_tour, self.is_leftover) == (other.has_tour, other.is_leftover)
            && match (&self.means, &other.means) {
                (Induction(one, _), Induction(other, _)) => one == other,
                (Board(Fact::Tour(.., one)), Board(Fact::Tour(.., other))) => one == other,
                (Obstruction(one), Obstruction(other)) => one.obstacle() == other.obstacle(),
                (Sweep(_), Sweep(_)) | (Blocks, Blocks) => true,
                (Board(Fact::Exhausted(_)), Board(Fact::Exhausted(_))) => true,
                (one, other) => {
                    let (one, other) = (one.refutations(), other.refutations());
                    !one.is_empty()
                        && one.len() == other.len()
                        && one.iter().zip(other).all(|(one, other)| one.is_like(other))
                }
            }
    }
}

impl Means {
    fn refutations(&self) -> &[Refutation] {
        match self {
            Self::Argument(proof) => std::slice::from_ref(proof.sample()),
            Self::Board(Fact::Refuted(refutations)) => refutations,
            _ => &[],
        }
    }
}

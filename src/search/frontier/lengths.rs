//! A family's count for every N, from the paths and the loops of its strip.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::strip::Strip;
use super::transfer::{Marks, Transfer};
use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Family, Scope, ScopeKeys, Sides, Subject};
use crate::value::Counting;

/// On fewer squares a tour may be its own reverse, and none closes.
const FEWEST_SQUARES: usize = 3;

/// The count for each N from [`Self::first`] on is a sum of parts.
pub struct Lengths {
    parts: Vec<Part>,
    height: usize,
    holes: usize,
    first: u32,
}

/// Each undirected path or loop counts `each` times, and `a_square` times more for every square.
struct Part {
    transfer: Transfer,
    each: i64,
    a_square: i64,
}

impl Lengths {
    /// Declines a family whose counts are no such sum.
    pub fn new(family: &Family, counting: Counting, meter: &Meter) -> Result<Self, Stop> {
        let (paths, loops) = (strip(family, "either")?, strip(family, "true")?);
        let height = paths.targets.len();
        let marks = marks(family, height)?;
        let (a_path, a_loop) = weights(family.least(), counting)?;
        let unended = Marks {
            holes: marks.holes.clone(),
            ends: Vec::new(),
        };
        let mut parts = Vec::new();
        for (strip, marks, (each, a_square)) in
            [(paths, &marks, (a_path, 0)), (loops, &unended, a_loop)]
        {
            if (each, a_square) != (0, 0) {
                parts.push(Part {
                    transfer: Transfer::new(&strip, marks, meter)?,
                    each,
                    a_square,
                });
            }
        }
        let holes = marks.holes.len();
        // The least board has every marked square.
        let first = (family.least_n()).max((holes + FEWEST_SQUARES).div_ceil(height) as u32);
        Ok(Self {
            parts,
            height,
            holes,
            first,
        })
    }

    pub fn first(&self) -> u32 {
        self.first
    }

    /// The counts from the first on obey a recurrence of this order at most, with whole
    /// coefficients, and so does every progression of them, such as those for even N.
    ///
    /// A part's counts are an entry of the powers of a matrix, times a vector, so they obey its
    /// characteristic polynomial. Times the number of squares, they obey the square of that, and
    /// a sum obeys the product of its parts' polynomials.
    pub fn order(&self) -> usize {
        let order = |part: &Part| part.transfer.states() * if part.a_square == 0 { 1 } else { 2 };
        self.parts.iter().map(order).sum()
    }

    /// Each N from the first, and its count.
    pub fn counts<'a>(
        &'a self,
        meter: &'a Meter,
    ) -> impl Iterator<Item = Result<(u32, BigInt), Stop>> + 'a {
        self.sums(|sum: &mut BigUint, more| *sum += more, meter)
    }

    /// The same, give or take a multiple of `modulus`, which is far quicker.
    pub fn residues<'a>(
        &'a self,
        modulus: u32,
        meter: &'a Meter,
    ) -> impl Iterator<Item = Result<(u32, BigInt), Stop>> + 'a {
        let add = move |sum: &mut u64, more: &u64| {
            *sum += more;
            *sum = (*sum).min(sum.wrapping_sub(modulus.into()));
        };
        self.sums(add, meter)
    }

    fn sums<'a, T: Clone + Ord + Zero + One + Into<BigInt> + 'a>(
        &'a self,
        add: impl Fn(&mut T, &T) + Copy + 'a,
        meter: &'a Meter,
    ) -> impl Iterator<Item = Result<(u32, BigInt), Stop>> + 'a {
        let mut counts = Vec::from_iter(self.parts.iter().map(|it| it.transfer.counts(add, meter)));
        let sums = (1..u32::MAX).map(move |n| {
            meter.spend(0)?;
            let squares = i64::from(n) * self.height as i64 - self.holes as i64;
            let mut sum = BigInt::zero();
            for (part, next) in self.parts.iter().zip(&mut counts) {
                sum += next()? * (part.each + part.a_square * squares);
            }
            Ok((n, sum))
        });
        sums.filter(|sum| !matches!(sum, Ok((n, _)) if *n < self.first))
    }
}

fn decline<T>(what: &str) -> Result<T, Stop> {
    Err(Stop::Unhandled(format!("the sweep cannot handle {what}")))
}

/// The moves of a family, without its holes and ends. It declines every other key.
fn strip(family: &Family, closed: &str) -> Result<Strip, Stop> {
    let mut keys: ScopeKeys = family.keys().clone();
    (keys.holes, keys.start, keys.end) = (None, None, None);
    keys.closed = Some(closed.into());
    match keys.subject(family.least_n()) {
        Ok(Subject::Family(bare)) => Strip::of(&bare),
        _ => decline("rules about the numbering"),
    }
}

/// The sweep starts at the edge from which the named squares keep their distance as N grows.
fn marks(family: &Family, height: usize) -> Result<Marks, Stop> {
    let seen = |n: u32, is_from_top: bool| {
        let scope = family.member(n).ok()?;
        let turn = |square: &Square| {
            let (file, rank) = (square.file() as usize, square.rank() as usize);
            match (family.sides(), is_from_top) {
                (Sides::Cols(_), false) => rank * height + file,
                (Sides::Cols(_), true) => (n as usize - 1 - rank) * height + file,
                _ => file * height + rank,
            }
        };
        Some(Marks {
            holes: scope.board.holes().iter().map(turn).collect(),
            ends: scope.start.iter().chain(&scope.end).map(turn).collect(),
        })
    };
    let n = family.roomy_n().max(family.least_n());
    let fixed = |is_from_top| {
        seen(n, is_from_top).filter(|it| seen(n + 1, is_from_top).as_ref() == Some(it))
    };
    (fixed(false).or_else(|| fixed(true)))
        .map_or_else(|| decline("squares that are named from both ends"), Ok)
}

/// How many of a scope's classes an undirected path stands for, and the same of a loop, as in [`Part`].
fn weights(scope: &Scope, counting: Counting) -> Result<(i64, (i64, i64)), Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        // A strip has none.
        rules: _,
    } = scope;
    let ways = match counting {
        Counting::Numbered | Counting::Directed => 2,
        Counting::Undirected => 1,
        Counting::Distinct => return decline("counts up to rotation and reflection"),
    };
    let supported = scope.supports(counting);
    supported.map_err(|mistake| Stop::Unhandled(mistake.to_string()))?;
    Ok(match (*start, *end, closed) {
        (Some(start), Some(end), _) => {
            let is_kept = start != end && closed.admits(board.is_move(start, end));
            (is_kept.into(), (0, 0))
        }
        (None, None, Closed::Yes) if counting == Counting::Numbered => (0, (0, 2)),
        (None, None, Closed::Yes) => (0, (ways, 0)),
        (None, None, Closed::Either) => (ways, (0, 0)),
        // A path that closes is a loop less any one of its moves.
        (None, None, Closed::No) => (ways, (0, -ways)),
        // From a given square, a loop can be numbered in two directions.
        (.., Closed::Yes) => (0, (2, 0)),
        (.., Closed::Either) => (1, (0, 0)),
        (.., Closed::No) => (1, (-2, 0)),
    })
}

//! Families of boards that have no tour.
//!
//! An argument is checked on the least board. What carries it to the larger ones is checked on the
//! piece's leaps, since a long leap first fits on a long board.

use super::setting::Setting;
use crate::board::Square;
use crate::budget::Meter;
use crate::proof::{Argument, Failure, Finding, Gap, Lines, ParityClash, Refutation};
use crate::value::{Boards, LARGEST_STEP, NSet, gcd};

/// The lengths of one side: `first`, and then every `gap` more. With a gap of 0 it stays fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub first: u32,
    pub gap: u32,
}

impl Side {
    pub fn lengths(self) -> NSet {
        match self.gap {
            0 => NSet::from_iter([self.first]),
            gap => NSet::progression(self.first, gap),
        }
    }

    fn is_even(self) -> bool {
        self.first.is_multiple_of(2) && self.gap.is_multiple_of(2)
    }
}

/// Why no board of a family has a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is one board, and its refutation says why.
    Single,
    Colour,
    RowParity,
    /// The squares near the edges have too few moves, however far apart the edges are.
    Degree,
    /// No move changes a square's file modulo this number. With 0, none changes its file.
    KeepsFile(u32),
    KeepsRank(u32),
    /// No move changes colour.
    KeepsColour,
}

/// A checked proof that no board of a family has a tour.
#[derive(Clone, Debug)]
pub struct Obstruction {
    sides: (Side, Side),
    obstacle: Obstacle,
    sample: Refutation,
}

impl Obstruction {
    pub fn check(
        setting: &Setting,
        (rows, cols): (Side, Side),
        argument: &Argument,
        meter: &Meter,
    ) -> Result<Self, Failure> {
        if rows.gap.max(cols.gap) > LARGEST_STEP {
            return Err(Gap(format!("a gap is past the limit of {LARGEST_STEP}")).into());
        }
        let sample = argument.check(&setting.scope(rows.first, cols.first)?, meter)?;
        let obstacle = match (rows.gap, cols.gap) {
            (0, 0) => Obstacle::Single,
            _ => Family::new(setting, rows, cols).obstacle(&sample)?,
        };
        Ok(Self {
            sides: (rows, cols),
            obstacle,
            sample,
        })
    }

    /// The rows and the columns.
    pub fn sides(&self) -> (Side, Side) {
        self.sides
    }

    pub fn boards(&self) -> Boards {
        Boards::product(&self.sides.0.lengths(), &self.sides.1.lengths())
    }

    pub fn obstacle(&self) -> Obstacle {
        self.obstacle
    }

    /// The argument on the least board.
    pub fn sample(&self) -> &Refutation {
        &self.sample
    }
}

/// One direction of a family's boards.
struct Axis {
    side: Side,
    is_joined: bool,
    /// How far the named squares reach.
    extent: u32,
    /// How far each leap goes this way, of those that fit on some board of the family.
    steps: Vec<u32>,
}

impl Axis {
    /// Whether some move may cross this direction's seam.
    fn has_seam(&self) -> bool {
        self.is_joined && self.steps.iter().any(|&step| step > 0)
    }

    /// Every move changes the coordinate by a multiple of this.
    fn modulus(&self) -> u32 {
        let steps = self.steps.iter().copied().fold(0, gcd);
        match self.has_seam() {
            true => gcd(steps, gcd(self.side.first, self.side.gap)),
            false => steps,
        }
    }

    /// Whether more lines, put in short of the far edge, leave each old square as many moves.
    fn keeps_degrees(&self) -> bool {
        let reach = self.steps.iter().copied().max().unwrap_or(0);
        // Round a shorter ring, two leaps could land on one square.
        let room = self.extent + 2 * reach + u32::from(self.has_seam());
        self.side.gap == 0 || self.side.first >= room
    }
}

struct Family {
    rows: Axis,
    cols: Axis,
}

impl Family {
    fn new(setting: &Setting, rows: Side, cols: Side) -> Self {
        let (joins, extent) = (setting.joins(), setting.extent());
        let fits =
            |step: u32, side: Side, is_joined| is_joined || side.gap > 0 || step < side.first;
        let (ranks, files) = (setting.piece.offsets().iter())
            .map(|(files, ranks)| (ranks.unsigned_abs(), files.unsigned_abs()))
            .filter(|&(ranks, files)| fits(ranks, rows, joins.0) && fits(files, cols, joins.1))
            .unzip();
        let axis = |side, is_joined, extent, steps| Axis {
            side,
            is_joined,
            extent,
            steps,
        };
        Self {
            rows: axis(rows, joins.0, extent.0, ranks),
            cols: axis(cols, joins.1, extent.1, files),
        }
    }

    fn obstacle(&self, sample: &Refutation) -> Result<Obstacle, Gap> {
        let obstacle = match sample.finding() {
            Finding::Colour(..) => self.keeps_the_balance().then_some(Obstacle::Colour),
            Finding::RowParity(_, bands, ParityClash::Loop | ParityClash::InnerEnd(_)) => {
                let four = match bands.lines {
                    Lines::Rows => &self.rows,
                    Lines::Cols => &self.cols,
                };
                // Each new line has two outer squares and two inner, and no leap joins outer ones.
                let is_banded = four.side.gap == 0
                    && !four.is_joined
                    && four.steps.iter().all(|step| matches!(step, 1 | 2));
                (is_banded && self.keeps_the_balance()).then_some(Obstacle::RowParity)
            }
            Finding::Degree(_) => {
                (self.rows.keeps_degrees() && self.cols.keeps_degrees()).then_some(Obstacle::Degree)
            }
            Finding::Cut(_) => self.invariant(sample),
            _ => None,
        };
        obstacle.ok_or_else(|| {
            let (argument, size) = (sample.argument(), sample.scope().board().size());
            Gap(format!(
                "{argument} holds on {size} for a reason that larger boards need not share"
            ))
        })
    }

    /// Whether every move changes colour, or every move keeps it. Over the seam of an odd side, a
    /// move does the opposite of its leap.
    fn moves_all(&self, change_colour: bool) -> bool {
        let mut leaps = self.rows.steps.iter().zip(&self.cols.steps);
        leaps.all(|(ranks, files)| ((ranks + files) % 2 == 1) == change_colour)
            && ([&self.rows, &self.cols].iter()).all(|axis| !axis.has_seam() || axis.side.is_even())
    }

    /// Whether colours alternate on every board, and dark outnumbers light by as many on each.
    fn keeps_the_balance(&self) -> bool {
        let sides = [self.rows.side, self.cols.side];
        self.moves_all(true)
            && (sides.iter().any(|side| side.is_even())
                || sides.iter().all(|side| side.gap.is_multiple_of(2)))
    }

    /// Something that no move changes, and in which two squares of the least board differ.
    fn invariant(&self, sample: &Refutation) -> Option<Obstacle> {
        let varies = |of: &dyn Fn(Square) -> i32, modulus: u32| {
            let class = |square| of(square).checked_rem(modulus as i32).unwrap_or(of(square));
            let mut classes = sample.scope().board().squares().map(class);
            let first = classes.next();
            classes.any(|class| Some(class) != first)
        };
        let (files, ranks) = (self.cols.modulus(), self.rows.modulus());
        if varies(&Square::file, files) {
            Some(Obstacle::KeepsFile(files))
        } else if varies(&Square::rank, ranks) {
            Some(Obstacle::KeepsRank(ranks))
        } else {
            let colour = |square: Square| square.file() + square.rank();
            (self.moves_all(false) && varies(&colour, 2)).then_some(Obstacle::KeepsColour)
        }
    }
}

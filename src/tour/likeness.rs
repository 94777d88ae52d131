//! Whether two tours are one, however it was turned, reversed, renumbered or slid round joined edges.

use std::fmt;

use super::{Path, Tour};
use crate::board::{Board, Motion, Square};
use crate::words;

/// What was done to one tour to make another. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Likeness {
    motion: Motion,
    /// Files to the right and ranks up, round joined edges, after the motion.
    slide: [i32; 2],
    is_reversed: bool,
    /// The step of the original that becomes step 1, if that is not simply one of its ends.
    first: Option<usize>,
}

/// The least rectangle around a tour, but the whole of a side that is joined.
struct Frame {
    low: [i32; 2],
    size: [i32; 2],
    is_joined: [bool; 2],
}

impl Frame {
    fn of(board: &Board) -> Self {
        let is_joined = [board.wrap().joins_cols(), board.wrap().joins_rows()];
        let (low, high) = board.bounds();
        let (low, high) = ([low.file(), low.rank()], [high.file(), high.rank()]);
        let whole = [board.cols() as i32, board.rows() as i32];
        Self {
            low: [0, 1].map(|axis| if is_joined[axis] { 0 } else { low[axis] }),
            size: [0, 1].map(|axis| match is_joined[axis] {
                true => whole[axis],
                false => high[axis] - low[axis] + 1,
            }),
            is_joined,
        }
    }

    /// Where a square lies in the frame, once that is moved.
    fn place(&self, square: Square, motion: Motion) -> [i32; 2] {
        let (x, y) = (square.file() - self.low[0], square.rank() - self.low[1]);
        motion
            .apply((x, y), (self.size[0] - 1 - x, self.size[1] - 1 - y))
            .into()
    }

    fn fits(&self, other: &Self, motion: Motion) -> bool {
        let axes = if motion.swaps_axes() { [1, 0] } else { [0, 1] };
        axes.map(|axis| (self.size[axis], self.is_joined[axis]))
            == [0, 1].map(|axis| (other.size[axis], other.is_joined[axis]))
    }
}

impl Path {
    /// A digest that tours share if they have a likeness. Others seldom do, so it narrows a search.
    pub fn likeness_digest(&self) -> u32 {
        let (squares, frame) = (self.squares(), Frame::of(self.board()));
        let size = squares.len();
        // No motion, slide or reversal changes how far apart two steps are.
        let span = |from: usize, steps: usize| {
            let (one, other) = (squares[from], squares[(from + steps) % size]);
            let apart = [one.file() - other.file(), one.rank() - other.rank()].map(i32::abs);
            let [x, y] = [0, 1].map(|axis| match frame.is_joined[axis] {
                true => apart[axis].min(frame.size[axis] - apart[axis]),
                false => apart[axis],
            });
            let code = (steps as u64) << 56 | (x.min(y) as u64) << 28 | x.max(y) as u64;
            xxhash_rust::xxh3::xxh3_64(&code.to_le_bytes()) as u32
        };
        let is_closed = self.closes();
        let spans = [1, 3, 6].into_iter().flat_map(|steps| {
            let starts = size.saturating_sub(if is_closed { 0 } else { steps });
            (0..starts).map(move |from| span(from, steps))
        });
        spans.fold(0, u32::wrapping_add)
    }
}

impl Tour {
    /// The simplest way to make this tour from another, if there is one. A quarter-turn may take an
    /// oblong board to its transpose.
    pub(crate) fn likeness(&self, original: &Self) -> Option<Likeness> {
        let (own, theirs) = (self.squares(), original.squares());
        if own.len() != theirs.len() || self.board().piece() != original.board().piece() {
            return None;
        }
        let (to, from) = (Frame::of(self.board()), Frame::of(original.board()));
        let size = own.len();
        let attempt = |motion, is_reversed: bool, turn: usize, may_slide: bool| {
            let source = |index| match is_reversed {
                true => size - 1 - (index + turn) % size,
                false => (index + turn) % size,
            };
            let offset = |index: usize| {
                let moved = from.place(theirs[source(index)], motion);
                let wanted = to.place(own[index], Motion::Identity);
                [0, 1].map(|axis| (wanted[axis] - moved[axis]).rem_euclid(to.size[axis]))
            };
            let slide = offset(0);
            let is_allowed = |axis: usize| slide[axis] == 0 || (may_slide && to.is_joined[axis]);
            let is_alike =
                is_allowed(0) && is_allowed(1) && (1..size).all(|it| offset(it) == slide);
            is_alike.then(|| Likeness {
                motion,
                slide,
                is_reversed,
                first: (turn > 0).then(|| source(0) + 1),
            })
        };
        let motions = Vec::from_iter(Motion::ALL.into_iter().filter(|&it| from.fits(&to, it)));
        let turns = if self.is_closed() && original.is_closed() {
            size
        } else {
            1
        };
        let slides = [Some(false), to.is_joined.contains(&true).then_some(true)];
        for may_slide in slides.into_iter().flatten() {
            for turns in [0..1, 1..turns] {
                for (&motion, is_reversed) in
                    motions.iter().flat_map(|it| [(it, false), (it, true)])
                {
                    let found =
                        (turns.clone()).find_map(|it| attempt(motion, is_reversed, it, may_slide));
                    if found.is_some() {
                        return found;
                    }
                }
            }
        }
        None
    }
}

impl fmt::Display for Likeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let motion = match self.motion {
            Motion::Identity => None,
            Motion::QuarterTurn => Some("turned a quarter clockwise"),
            Motion::HalfTurn => Some("turned half round"),
            Motion::ThreeQuarterTurn => Some("turned a quarter anticlockwise"),
            Motion::MirrorFiles => Some("reflected left to right"),
            Motion::MirrorRanks => Some("reflected top to bottom"),
            Motion::MirrorDiagonal => Some("reflected in the rising diagonal"),
            Motion::MirrorAntidiagonal => Some("reflected in the falling diagonal"),
        };
        let slide = |by: i32, unit, way| {
            (by > 0).then(|| format!("shifted {} {way}", words::counted(by as usize, unit)))
        };
        let changes = [
            motion.map(String::from),
            slide(self.slide[0], "file", "to the right"),
            slide(self.slide[1], "rank", "up"),
            self.is_reversed.then(|| "reversed".into()),
            (self.first).map(|step| format!("renumbered from its step {step}")),
        ];
        match words::whole_list(changes.into_iter().flatten(), "and") {
            changes if changes.is_empty() => f.write_str("unchanged"),
            changes => f.write_str(&changes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Wrap};

    const OPEN: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

    fn tour(board: &str, moves: &str) -> Tour {
        let squares = moves.split(' ').map(|name| name.parse().unwrap());
        Tour::new(board.parse().unwrap(), squares.collect()).unwrap()
    }

    fn how(tour: &Tour, original: &Tour) -> Option<String> {
        let likeness = tour.likeness(original)?;
        assert_eq!(tour.0.likeness_digest(), original.0.likeness_digest());
        Some(likeness.to_string())
    }

    #[test]
    fn each_change_is_named() {
        for (board, moves, change) in [
            ("3x4", OPEN, Some("unchanged")),
            (
                "3x4",
                "a2 c3 d1 b2 d3 c1 b3 d2 b1 a3 c2 a1",
                Some("reversed"),
            ),
            (
                "3x4",
                "a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3",
                Some("reflected top to bottom and reversed"),
            ),
            (
                "4x3",
                "a4 b2 c4 a3 b1 c3 a2 c1 b3 a1 c2 b4",
                Some("turned a quarter clockwise"),
            ),
            (
                "4x3",
                "a1 b3 c1 a2 b4 c2 a3 c4 b2 a4 c3 b1",
                Some("reflected in the rising diagonal"),
            ),
            (
                "X..../X..../X....",
                "b1 d2 b3 c1 e2 c3 d1 e3 c2 e1 d3 b2",
                Some("unchanged"),
            ),
            ("3x4", "a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3", None),
        ] {
            let found = how(&tour(board, moves), &tour("3x4", OPEN));
            assert_eq!(found.as_deref(), change, "{moves}");
        }
    }

    #[test]
    fn a_loop_may_be_renumbered_and_slid_round_a_cylinder() {
        let walk = |wrap, size, moves: &str| {
            let board = Board::with_piece(str::parse(size).unwrap(), "wazir".parse().unwrap());
            let squares = moves.split(' ').map(|name| name.parse().unwrap());
            Tour::new(board.with_wrap(wrap), squares.collect()).unwrap()
        };
        let ring = walk(Wrap::Flat, "2x3", "a1 b1 c1 c2 b2 a2");
        let later = walk(Wrap::Flat, "2x3", "b1 c1 c2 b2 a2 a1");
        assert_eq!(how(&later, &ring).unwrap(), "renumbered from its step 2");

        let comb = walk(Wrap::Cols, "2x4", "a1 a2 b2 b1 c1 d1 d2 c2");
        let slid = walk(Wrap::Cols, "2x4", "b1 b2 c2 c1 d1 a1 a2 d2");
        assert_eq!(how(&slid, &comb).unwrap(), "shifted 1 file to the right");
        let upright = walk(Wrap::Rows, "4x2", "a2 b2 b3 a3 a4 a1 b1 b4");
        let wanted = "reflected in the rising diagonal and shifted 1 rank up";
        assert_eq!(how(&upright, &comb).unwrap(), wanted);
        let flat = walk(Wrap::Flat, "2x4", "a1 a2 b2 b1 c1 d1 d2 c2");
        assert_eq!(how(&flat, &comb), None);
    }
}

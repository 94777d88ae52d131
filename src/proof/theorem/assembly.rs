//! The boards that an induction reaches, and their tours, in time linear in their size.

use super::block::{Block, Role};
use super::induction::Induction;
use crate::board::{Board, Square};
use crate::budget::Meter;
use crate::proof::{Failure, Gap};
use crate::tour::Tour;
use crate::value::{Boards, NSet, gcd};

/// The table of next squares, the tour, and the copies that its checker and callers make.
const BYTES_A_SQUARE: u64 = 40;

/// A block where it lies on an assembled board.
#[derive(Clone, Debug)]
pub struct Placed {
    /// Its bottom left square.
    pub corner: Square,
    pub rows: u32,
    pub cols: u32,
    /// The first and last square of each chain are the ends of the link that it replaces.
    pub chains: Vec<Vec<Square>>,
}

impl Induction {
    fn size(&self) -> (u32, u32) {
        (self.base().board().rows(), self.base().board().cols())
    }

    /// The numbers of rows (`Up`) or of columns (`Right`) that it reaches.
    pub fn sides(&self, role: Role) -> NSet {
        let (blocks, (_, first)) = (self.blocks().of(role), role.orient_size(self.size()));
        let lengths = || blocks.iter().map(|block| block.length);
        // By Schur's bound, every multiple of the period beyond the longest step squared is a sum.
        let (period, settled) = (lengths().fold(0, gcd), lengths().max().unwrap_or(0).pow(2));
        let fewest = fewest_steps(blocks, settled + period + 1);
        NSet::from_fn(first + settled, period.max(1), |side| {
            side >= first && fewest[(side - first) as usize].is_some()
        })
    }

    pub fn boards(&self) -> Boards {
        Boards::product(&self.sides(Role::Up), &self.sides(Role::Right))
    }

    /// The fewest blocks that reach a number of rows or columns. Ties go to the blocks listed first.
    pub fn steps_to(&self, role: Role, side: u32) -> Option<Vec<usize>> {
        let blocks = self.blocks().of(role);
        let mut left = side.checked_sub(role.orient_size(self.size()).1)?;
        let fewest = fewest_steps(blocks, left);
        let mut steps = Vec::new();
        while left > 0 {
            let after = fewest[left as usize]? - 1;
            let step = blocks.iter().position(|block| {
                (left.checked_sub(block.length))
                    .is_some_and(|at| fewest[at as usize] == Some(after))
            })?;
            left -= blocks[step].length;
            steps.push(step);
        }
        Some(steps)
    }

    /// The blocks of some steps up and then some to the right, in the order in which they are added.
    pub fn layout<'a>(
        &'a self,
        up: &'a [usize],
        right: &'a [usize],
    ) -> impl Iterator<Item = Placed> + 'a {
        let ((rows, cols), blocks) = (self.size(), self.blocks());
        let edges = |first: u32, blocks: &'a [Block], steps: &'a [usize]| {
            steps.iter().scan(first, move |side, &step| {
                Some((step, std::mem::replace(side, *side + blocks[step].length)))
            })
        };
        let stacked =
            move || edges(rows, &blocks.up, up).map(|(step, level)| (&blocks.up[step], level));
        let widened = edges(cols, &blocks.right, right).flat_map(move |(step, edge)| {
            let inner = stacked().map(move |(band, level)| {
                place(
                    &blocks.of(Role::Inner)[step],
                    Role::Inner,
                    edge,
                    level,
                    band.length,
                )
            });
            std::iter::once(place(&blocks.right[step], Role::Right, edge, 0, rows)).chain(inner)
        });
        (stacked().map(move |(block, level)| place(block, Role::Up, level, 0, cols))).chain(widened)
    }

    /// The tour after those steps. It goes through the tour checker like any other.
    pub fn grow(&self, up: &[usize], right: &[usize], meter: &Meter) -> Result<Tour, Failure> {
        let (base, small) = (self.base(), self.base().board());
        let side = |first: u32, blocks: &[Block], steps: &[usize]| {
            (steps.iter()).fold(first, |side, &step| {
                side.saturating_add(blocks[step].length)
            })
        };
        let rows = side(small.rows(), &self.blocks().up, up);
        let cols = side(small.cols(), &self.blocks().right, right);
        let board =
            Board::new(rows, cols).and_then(|it| it.with_holes(small.holes().iter().copied()));
        let board = board
            .map_err(Gap::from)?
            .with_piece(small.piece().clone())
            .with_wrap(small.wrap());
        meter.afford(board.cell_count() as u64 * BYTES_A_SQUARE)?;

        let mut next = vec![None; board.cell_count()];
        for pair in base.squares().windows(2) {
            next[board.cell(pair[0])] = Some(pair[1]);
        }
        next[board.cell(base.end())] = self.is_loop().then_some(base.start());
        for (done, mut chain) in (self.layout(up, right).flat_map(|block| block.chains)).enumerate()
        {
            meter.poll(done)?;
            if next[board.cell(chain[0])] != chain.last().copied() {
                chain.reverse();
            }
            for pair in chain.windows(2) {
                next[board.cell(pair[0])] = Some(pair[1]);
            }
        }
        let walk = std::iter::successors(Some(base.start()), |&square| next[board.cell(square)]);
        let squares = walk.take(board.square_count()).collect();
        meter.spend(0)?;
        Ok(Tour::new(board, squares).map_err(Gap::from)?)
    }
}

/// For each number of lines up to `most`, the fewest blocks that add exactly so many.
fn fewest_steps(blocks: &[Block], most: u32) -> Vec<Option<u32>> {
    let mut fewest = vec![Some(0)];
    for lines in 1..=most {
        let before = |block: &Block| fewest[lines.checked_sub(block.length)? as usize];
        let least = blocks.iter().filter_map(before).min();
        fewest.push(least.map(|count: u32| count + 1));
    }
    fewest
}

/// Puts a block against an edge, so many lines from a1, and at a level along that edge.
fn place(block: &Block, role: Role, edge: u32, level: u32, height: u32) -> Placed {
    let on_board = |square: &Square| {
        let file = match square.file() - block.length as i32 {
            over_the_seam @ 0.. => over_the_seam,
            _ => square.file() + edge as i32,
        };
        role.orient(Square::new(file, square.rank() + level as i32))
    };
    let (rows, cols) = role.orient_size((height, block.length));
    let chains = block.chains.iter();
    Placed {
        corner: on_board(&Square::new(0, 0)),
        rows,
        cols,
        chains: (chains.map(|chain| chain.iter().map(on_board).collect())).collect(),
    }
}

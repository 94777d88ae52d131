//! What is known of a tour's moves: its four matchings, as far as they have been chosen.

use super::lanes::{Lanes, Words, first_lanes};
use super::matching::Matching;
use super::pairs::Pair;
use super::problem::{HALF, Problem, RUNS, Set, members};

/// The matchings are of A with B, C with B, C with D, and A with D. The last *links* the runs, and
/// leaves out the tour's two ends.
pub const LINKS: usize = 3;

/// The dark square of each row of each matching, as a number and as a set.
pub struct Places {
    pub runs: usize,
    pub squares: [[u8; RUNS]; 4],
    sets: [Words; 4],
}

impl Places {
    pub fn new(problem: &Problem, a: Set) -> Self {
        let (c, runs) = (problem.all() ^ a, problem.runs);
        let (mut squares, mut sets) = ([[0; RUNS]; 4], [[0; RUNS]; 4]);
        for (index, set) in [a, c, c, a].into_iter().enumerate() {
            for (row, square) in members(set).enumerate() {
                (squares[index][row], sets[index][row]) = (square as u8, 1 << square);
            }
        }
        Self {
            runs,
            squares,
            sets,
        }
    }
}

/// A question that each tour answers in just one way.
#[derive(Clone, Copy)]
enum Choice {
    /// Which row of A is the first square?
    First,
    /// Which square of D is the last?
    Last,
    /// Which light square has this row of this matching?
    Mate { index: usize, row: usize },
}

#[derive(Clone, Copy)]
pub struct Node(pub [Matching; 4]);

impl Node {
    /// Nothing if some matching cannot be made.
    #[inline(always)]
    pub fn new<V: Lanes>(problem: &Problem, &Pair { d, rows }: &Pair) -> Option<Self> {
        let b = problem.all() ^ d;
        let light = [b, b, d, d];
        let mut node = Self([0, 1, 2, 3].map(|index| Matching::new(rows[index], light[index])));
        for index in 0..4 {
            node.settle::<V>(index, problem.runs)?;
        }
        Some(node)
    }

    /// Draws the consequences of a change to one matching's rows.
    #[inline(always)]
    fn settle<V: Lanes>(&mut self, index: usize, runs: usize) -> Option<()> {
        let (matching, spare) = (&mut self.0[index], index == LINKS);
        matching.mend::<V>(runs, spare.into()).then_some(())?;
        // If all of A could be linked, the tour's links are no largest matching and have no blocks.
        if !spare || matching.free != 0 {
            matching.divide::<V>();
        }
        Some(())
    }

    /// About how many bits say which squares are in odd runs, if the lines are ignored.
    #[inline(always)]
    pub fn freedom<V: Lanes>(&self, runs: usize) -> usize {
        let mut bits = if self.0[LINKS].free == 0 { runs } else { 0 };
        for matching in &self.0 {
            bits += matching.followers::<V>().count_ones() as usize;
        }
        bits
    }

    /// The rows of A that could be the first square.
    #[inline(always)]
    pub fn firsts<V: Lanes>(&self, runs: usize) -> u32 {
        let links = &self.0[LINKS];
        if links.free == 0 {
            return first_lanes(runs);
        }
        let block = V::splat(links.blocks[links.single::<V>()]);
        first_lanes(runs) & (V::load(&links.blocks) ^ block).zero_bits()
    }

    /// The question that is likely to break up the most, and its answers. An end breaks up a whole
    /// block of links, so those come first.
    #[inline(always)]
    fn choice<V: Lanes>(&self, runs: usize) -> Option<(Choice, u32)> {
        let (links, firsts) = (&self.0[LINKS], self.firsts::<V>(runs));
        let near_free = members(links.rows_near::<V>(links.free)).next();
        let lasts = near_free.map_or(0, |row| links.blocks[row % RUNS]);
        if firsts.count_ones() > 1 {
            return Some((Choice::First, firsts));
        } else if lasts != 0 {
            return Some((Choice::Last, lasts));
        }
        let (mut best, mut choice) = (0, None);
        for (index, matching) in self.0.iter().enumerate().take(LINKS) {
            for (row, (moves, block)) in matching.rows.into_iter().zip(matching.blocks).enumerate()
            {
                // A row of the largest block, with the fewest moves.
                let score = (Set::BITS * block.count_ones()).saturating_sub(moves.count_ones());
                if moves.count_ones() > 1 && score > best {
                    (best, choice) = (score, Some((Choice::Mate { index, row }, moves)));
                }
            }
        }
        choice
    }

    /// Divides its tours among some nodes that each know more, unless there is nothing to choose.
    #[inline(always)]
    pub fn branch<V: Lanes>(&self, runs: usize, nodes: &mut Vec<Self>) -> bool {
        let Some((choice, answers)) = self.choice::<V>(runs) else {
            return false;
        };
        for answer in members(answers) {
            let mut node = *self;
            let index = match choice {
                Choice::Mate { index, .. } => index,
                Choice::First | Choice::Last => LINKS,
            };
            let rows = &mut node.0[index].rows;
            let others = (V::load(rows) & V::splat(!(1 << answer))).words();
            match choice {
                Choice::First => rows[answer % RUNS] = 0,
                Choice::Last => *rows = others,
                Choice::Mate { row, .. } => {
                    *rows = others;
                    rows[row] = 1 << answer;
                }
            }
            if node.settle::<V>(index, runs).is_some() {
                nodes.push(node);
            }
        }
        true
    }

    /// What is left once the squares of the odd runs are known. A run's moves join squares that are
    /// alike, and a link joins squares that are not.
    #[inline(always)]
    pub fn with_odd<V: Lanes>(mut self, places: &Places, odd: u64) -> Option<Self> {
        let (dark, light) = (V::splat(odd as Set), V::splat((odd >> HALF) as Set));
        for index in [LINKS, 0, 1, 2] {
            let alike = light ^ (dark & V::load(&places.sets[index])).zeros();
            let allowed = if index == LINKS { !alike } else { alike };
            self.0[index].rows = (V::load(&self.0[index].rows) & allowed).words();
            self.settle::<V>(index, places.runs)?;
        }
        Some(self)
    }
}

//! A board in the search's terms, if it meets the search's premises.

use std::array;

use crate::board::bits::Node;

/// Squares of one colour, a bit each.
pub type Set = u32;
/// The most squares of one colour. Dark squares are numbered from 0, and light ones from here.
pub const HALF: usize = 32;
/// The most runs of four steps.
pub const RUNS: usize = HALF / 2;
/// With more moves than this, too few sets are ruled out. The chessboard has 168.
const MOST_MOVES: usize = 200;

/// Where a symmetry sends each square.
pub type Motion = [u8; 2 * HALF];

pub struct Problem {
    /// How many squares the board has.
    pub size: usize,
    /// A quarter of the squares, with any that were added to fill the last run.
    pub runs: usize,
    /// Each square's node in the move graph.
    pub nodes: [Node; 2 * HALF],
    /// The moves from each dark square, and from each light one.
    pub near: [[Set; HALF]; 2],
    /// The squares of each line.
    pub lines: Vec<u64>,
    /// The group that keeps the moves and the lines.
    pub motions: Vec<Motion>,
}

/// The places of the bits that are set, in rising order.
#[inline(always)]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize % HALF);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The lowest bit that is set, alone.
#[inline(always)]
pub fn lowest(set: Set) -> Set {
    set & set.wrapping_neg()
}

impl Problem {
    /// Nothing unless every move changes colour, the colours are equal, and the
    /// lines of each group have one even length. `symmetries` must be a group.
    pub fn new(
        moves: &[&[Node]],
        groups: &[Vec<Vec<Node>>],
        symmetries: &[Vec<Node>],
    ) -> Option<Self> {
        let (size, ends) = (moves.len(), moves.iter().map(|to| to.len()).sum::<usize>());
        let fits = (4..=2 * HALF).contains(&size) && ends <= 2 * MOST_MOVES;
        let squares = fits.then(|| by_colour(moves))??;
        let set = |nodes: &[Node]| -> u64 {
            (nodes.iter()).fold(0, |set, &node| set | 1 << squares[node as usize])
        };
        let mut problem = Self {
            size,
            runs: size.div_ceil(4),
            nodes: [0; 2 * HALF],
            near: [[0; HALF]; 2],
            lines: Vec::new(),
            motions: Vec::new(),
        };
        for (node, &square) in squares.iter().enumerate() {
            let to = set(moves[node]);
            problem.nodes[square] = node as Node;
            problem.near[square / HALF][square % HALF] = (to | to >> HALF) as Set;
        }
        if let Some([c, d]) = problem.added() {
            // Every light square leads to c, and only c to d. So they can only follow a whole tour.
            problem.near[0][usize::from(c)] = problem.all();
            problem.near[1][..=usize::from(d) - HALF]
                .iter_mut()
                .for_each(|near| *near |= 1 << c);
        }
        for group in groups {
            let lines = Vec::from_iter(group.iter().map(|line| set(line)));
            problem
                .lines
                .extend(has_mean_sums(&lines, size).then_some(lines)?);
        }
        for image in symmetries {
            let moved =
                |nodes: &[Node]| set(&Vec::from_iter(nodes.iter().map(|&at| image[at as usize])));
            let keeps_moves = |at: usize| moved(moves[at]) == set(moves[image[at] as usize]);
            let keeps_line = |line: &Vec<Node>| problem.lines.contains(&moved(line));
            if (0..size).all(keeps_moves) && groups.iter().flatten().all(keeps_line) {
                let mut motion: Motion = array::from_fn(|square| square as u8);
                for (&square, &to) in squares.iter().zip(image) {
                    motion[square] = squares[to as usize] as u8;
                }
                problem.motions.push(motion);
            }
        }
        Some(problem)
    }

    /// The dark square and the light one that fill the last run, if the board leaves it two short.
    pub fn added(&self) -> Option<[u8; 2]> {
        let first = (self.size / 2) as u8;
        (self.size < 4 * self.runs).then_some([first, HALF as u8 + first])
    }

    /// Every square of a colour.
    #[inline(always)]
    pub fn all(&self) -> Set {
        Set::MAX >> (HALF - 2 * self.runs)
    }

    /// What a line's steps, counted from 0, must add up to. It is the same for the reversed tour.
    pub fn sum(&self, line: u64) -> u32 {
        line.count_ones() / 2 * (self.size as u32 - 1)
    }

    pub fn is_magic(&self, tour: &[u8]) -> bool {
        self.lines.iter().all(|&line| {
            let steps = (0..).zip(tour).map(|(step, at)| step * (line >> at & 1));
            steps.sum::<u64>() == u64::from(self.sum(line))
        })
    }
}

/// Numbers the nodes by colour, if the graph is connected and has two equal colours.
fn by_colour(moves: &[&[Node]]) -> Option<Vec<usize>> {
    let (mut colours, mut waiting) = (vec![None; moves.len()], vec![(0, 0)]);
    while let Some((node, colour)) = waiting.pop() {
        match colours[node].replace(colour) {
            None => waiting.extend(moves[node].iter().map(|&to| (to as usize, 1 - colour))),
            Some(known) if known != colour => return None,
            Some(_) => {}
        }
    }
    let (mut counts, mut squares) = ([0; 2], Vec::new());
    for colour in colours {
        squares.push(HALF * colour? + counts[colour?]);
        counts[colour?] += 1;
    }
    (counts[0] == counts[1]).then_some(squares)
}

/// If lines of one length share a sum, and some of them cover the board once, then each has that
/// length times the mean step. The mean is not whole, so the length must be even.
fn has_mean_sums(lines: &[u64], size: usize) -> bool {
    let cover = |covered: u64, line: &u64| covered | if covered & line == 0 { *line } else { 0 };
    lines.iter().fold(0, cover).count_ones() as usize == size
        && (lines.iter()).all(|line| line.count_ones() == lines[0].count_ones() & !1)
}

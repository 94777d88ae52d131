//! The tuned search for magic tours of boards that fit one word. It closes in from both ends, always
//! on the one with fewer squares to try.
//!
//! Whether a node survives is close to a coin toss, so a plain depth-first walk would spend its time
//! on mispredicted branches. This one takes a batch of nodes a level at a time, with no branch on them.

use std::array;
use std::hint::{black_box, select_unpredictable};
use std::ops::ControlFlow;

use super::latency::{LONGEST_LINE, Latencies};

/// Nodes to a level, which has a bit for each.
const BATCH: usize = 64;
/// Moves from a square are counted in this many bit planes.
const PLANES: usize = 4;

/// A board of at most 64 squares with at most `L` lines, whose sums are of steps counted from 0.
pub struct Pincer<const L: usize> {
    size: usize,
    moves: [u64; 64],
    crossings: [Crossing<L>; 64],
    latencies: Box<[Latencies; L]>,
    sums: [i16; L],
}

/// The lines through a square.
#[derive(Clone, Copy)]
struct Crossing<const L: usize> {
    /// The square's part in each line's row of latencies, or 0 if it is not on the line.
    bits: [i16; L],
    /// Two of those lines.
    lines: [u8; 2],
}

/// Some first steps and some last steps. Pairs hold the end that moved last, and then the other.
#[derive(Clone, Copy)]
struct Node<const L: usize> {
    /// How much latency each line can bear, from an end's next step.
    spare: [[i16; L]; 2],
    /// How many empty squares each line has, and their row of latencies.
    counts: [i16; L],
    rows: [i16; L],
    left: u64,
    /// Each square's moves to empty squares and to the two ends.
    degrees: [u64; PLANES],
    /// Where the line sums let each end go next.
    allowed: [u64; 2],
    ends: [End; 2],
    /// The end to move, and the squares to try for it.
    mover: u8,
    options: u64,
    /// Its parent's place in the level above.
    parent: u8,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
struct End {
    square: u8,
    next_step: u8,
    /// 1 at the front and -1 at the back.
    stride: i8,
}

/// What a walk tells its caller, who may end it.
pub enum Event<'a> {
    /// These squares are a path through the board, whose line sums have yet to be checked.
    Path(&'a [u32]),
    /// It has tried this many more steps, and this gives roughly the share that is done.
    Work(u64, &'a dyn Fn() -> f64),
}

impl<const L: usize> Pincer<L> {
    /// Nothing if the board or its lines are too large, or the board is too small to have a middle.
    pub fn new(
        moves: &[u64],
        lines: &[(Vec<u32>, i32)],
        distance: impl Fn(u32, u32) -> u32,
    ) -> Option<Self> {
        let fits = (3..=64).contains(&moves.len())
            && moves.iter().all(|to| to.count_ones() < 1 << PLANES)
            && lines.len() <= L
            && lines.iter().all(|(line, _)| line.len() <= LONGEST_LINE);
        if !fits {
            return None;
        }
        let size = moves.len();
        let line = |index: usize| lines.get(index).map_or(&[][..], |(line, _)| line);
        let crossing = |square: usize| {
            let place = |index| line(index).iter().position(|&at| at as usize == square);
            let mut through = (0..L).filter(|&index| place(index).is_some());
            let bit = |place: usize| Latencies::row(1 << place);
            Crossing {
                bits: array::from_fn(|index| place(index).map_or(0, bit)),
                lines: [(); 2].map(|()| through.next().unwrap_or(0) as u8),
            }
        };
        let latencies = (0..L).map(|index| match line(index) {
            [] => Latencies::ANY,
            line => Latencies::new(line, size as u32, &distance),
        });
        Some(Self {
            size,
            moves: array::from_fn(|square| moves.get(square).copied().unwrap_or(0)),
            crossings: array::from_fn(crossing),
            latencies: latencies.collect::<Box<[_]>>().try_into().ok()?,
            sums: array::from_fn(|index| lines.get(index).map_or(0, |line| line.1 as i16)),
        })
    }

    /// Goes through the paths between two different squares that keep each step within `homes`.
    pub fn walk<B>(
        &self,
        ends: [u32; 2],
        homes: &[u64; 64],
        tell: &mut dyn FnMut(Event) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut levels = vec![Level::of(self.root(ends, homes)); self.size - 2];
        let mut depth = 0;
        loop {
            let (above, below) = levels.split_at_mut(depth + 1);
            let level = &mut above[depth];
            if level.waiting == 0 {
                let Some(shallower) = depth.checked_sub(1) else {
                    return ControlFlow::Continue(());
                };
                depth = shallower;
            } else if let Some(next) = below.first_mut() {
                let tried = self.expand(level, next, self.size - 3 - depth, homes);
                depth += 1;
                tell(Event::Work(tried, &|| share_done(&levels[..depth])))?;
            } else {
                let place = first(level.waiting);
                level.waiting &= level.waiting - 1;
                tell(Event::Path(&self.path(&levels, place)))?;
            }
        }
    }

    fn root(&self, [start, end]: [u32; 2], homes: &[u64; 64]) -> Node<L> {
        let last = self.size as i16 - 1;
        let left = u64::MAX >> (64 - self.size) & !(1 << start | 1 << end);
        let bits = |square: u32, line: usize| self.crossings[square as usize].bits[line];
        let empty = |line| {
            (0..64)
                .filter(|at| left >> at & 1 == 1)
                .map(move |at| bits(at, line))
        };
        let counts = array::from_fn(|line| empty(line).filter(|&bit| bit != 0).count() as i16);
        let rows = array::from_fn(|line| empty(line).sum());
        let debt = |line| self.sums[line] - last * i16::from(bits(end, line) != 0);
        // From the front, a line's allowance is what it needs beyond the next step on every empty
        // square. From the back, it is how far it must fall short of that.
        let spare = [(1, 1), (last - 1, -1)].map(|(next_step, stride)| {
            let allowance = |line: usize| stride * (debt(line) - counts[line] * next_step);
            array::from_fn(|line| Latencies::spare(counts[line], allowance(line)))
        });
        let plane = |plane: usize| {
            let bit = |(at, to): (usize, &u64)| u64::from(to.count_ones() >> plane & 1) << at;
            self.moves.iter().enumerate().map(bit).sum()
        };
        let mut root = Node {
            spare,
            counts,
            rows,
            left,
            degrees: array::from_fn(plane),
            allowed: spare.map(|spare| self.allowed(&rows, &counts, &spare)),
            ends: [(start, 1, 1), (end, last - 1, -1)].map(|(square, next_step, stride)| End {
                square: square as u8,
                next_step: next_step as u8,
                stride,
            }),
            mover: 0,
            options: 0,
            parent: 0,
        };
        self.choose(&mut root, homes);
        root
    }

    /// Fills `next` with the surviving children of a level's nodes, which leave `gap` squares empty.
    /// Gives the number of steps tried.
    #[inline(never)]
    fn expand(
        &self,
        level: &mut Level<L>,
        next: &mut Level<L>,
        gap: usize,
        homes: &[u64; 64],
    ) -> u64 {
        let (mut waiting, mut untried) = (level.waiting, level.untried);
        let (mut survivors, mut tried) = (0, 0);
        while waiting != 0 && tried < BATCH {
            let (place, square) = (first(waiting), first(untried));
            let child = &mut next.nodes[tried];
            self.advance(&level.nodes[place], square, gap as i16, child);
            self.choose(child, homes);
            child.parent = place as u8;
            survivors |= u64::from(child.options != 0) << tried;
            untried &= untried.wrapping_sub(1);
            waiting &= waiting - u64::from(untried == 0);
            let fresh = level.nodes[first(waiting)].options;
            untried = select_unpredictable(untried == 0, fresh, untried);
            tried += 1;
        }
        (level.waiting, level.untried) = (waiting, untried);
        (next.survivors, next.waiting) = (survivors, survivors);
        next.untried = next.nodes[first(survivors)].options;
        tried as u64
    }

    /// Moves the chosen end to a square.
    #[inline(always)]
    fn advance(&self, parent: &Node<L>, square: usize, gap: i16, child: &mut Node<L>) {
        let mover = usize::from(parent.mover) % 2;
        let (from, crossing) = (parent.ends[mover], &self.crossings[square]);
        let to = End {
            square: square as u8,
            next_step: from.next_step.wrapping_add_signed(from.stride),
            stride: from.stride,
        };
        child.ends = [to, parent.ends[1 - mover]];
        child.left = parent.left ^ 1 << square;
        let mut borrow = self.moves[usize::from(from.square) % 64];
        for (plane, &before) in child.degrees.iter_mut().zip(&parent.degrees) {
            (*plane, borrow) = (before ^ borrow, !before & borrow);
        }
        // A line that the step misses waits a move more for each empty square. One that it meets
        // has a step where the other end could have put one `gap` nearer to itself.
        for line in 0..L {
            let is_met = -i16::from(crossing.bits[line] != 0);
            let count = parent.counts[line] + is_met;
            child.spare[0][line] = parent.spare[mover][line] - (count & !is_met);
            child.spare[1][line] = parent.spare[1 - mover][line] - ((gap - count) & is_met);
            child.rows[line] = parent.rows[line] ^ crossing.bits[line];
            child.counts[line] = count;
        }
        let mut allowed = parent.allowed[1 - mover];
        for line in crossing.lines.map(|line| usize::from(line) % L) {
            let entry =
                Latencies::entry(child.rows[line], child.counts[line], child.spare[1][line]);
            allowed &= self.latencies[line].within(entry);
        }
        child.allowed = [
            self.allowed(&child.rows, &child.counts, &child.spare[0]),
            allowed,
        ];
    }

    /// The squares from which an end's next step leaves every line able to meet its sum.
    #[inline(always)]
    fn allowed(&self, rows: &[i16; L], counts: &[i16; L], spare: &[i16; L]) -> u64 {
        let entries: [u16; L] =
            array::from_fn(|line| Latencies::entry(rows[line], counts[line], spare[line]));
        // Hiding the entries' origin keeps the compiler from working them out one at a time.
        let lines = self.latencies.iter().zip(black_box(&entries));
        lines.fold(u64::MAX, |all, (line, &entry)| all & line.within(entry))
    }

    /// Picks the end with fewer options, so that a node with none at either end is dead.
    #[inline(always)]
    fn choose(&self, node: &mut Node<L>, homes: &[u64; 64]) {
        let [ones, twos, fours, eights] = node.degrees;
        let tight = !(fours | eights | (ones & twos));
        let options = |End {
                           square, next_step, ..
                       },
                       allowed: u64| {
            let near = self.moves[usize::from(square) % 64] & node.left;
            // Unless it is entered now, a square with one other move could not be left again.
            let forced = near & tight;
            let lone = select_unpredictable(forced & forced.wrapping_sub(1) == 0, forced, 0);
            let squares = select_unpredictable(forced == 0, near, lone);
            squares & allowed & homes[usize::from(next_step) % 64]
        };
        let again = options(node.ends[0], node.allowed[0]);
        let other = options(node.ends[1], node.allowed[1]);
        let is_switch = up_to_three(other) < up_to_three(again);
        node.options = select_unpredictable(is_switch, other, again);
        node.mover = is_switch.into();
    }

    /// The path of a node of the last level, whose one option is its one empty square.
    fn path(&self, levels: &[Level<L>], mut place: usize) -> Vec<u32> {
        let mut path = vec![levels[levels.len() - 1].nodes[place].left.trailing_zeros(); self.size];
        for level in levels.iter().rev() {
            let node = &level.nodes[place];
            for end in node.ends {
                path[usize::from(end.next_step.wrapping_add_signed(-end.stride))] =
                    end.square.into();
            }
            place = node.parent.into();
        }
        path
    }
}

/// The lowest bit that is set, or 0 if there is none.
#[inline(always)]
fn first(bits: u64) -> usize {
    bits.trailing_zeros() as usize % 64
}

/// Not every processor can count bits in one instruction.
#[inline(always)]
fn up_to_three(bits: u64) -> u32 {
    let rest = bits & bits.wrapping_sub(1);
    u32::from(bits != 0) + u32::from(rest != 0) + u32::from(rest & rest.wrapping_sub(1) != 0)
}

/// A batch of nodes at one depth, and how far the walk has come through their options.
#[derive(Clone)]
struct Level<const L: usize> {
    nodes: [Node<L>; BATCH],
    /// The nodes that have options, and those of them that are not finished.
    survivors: u64,
    waiting: u64,
    /// The options left to the first node that waits.
    untried: u64,
}

impl<const L: usize> Level<L> {
    fn of(node: Node<L>) -> Self {
        let survivors = u64::from(node.options != 0);
        Self {
            nodes: [node; BATCH],
            survivors,
            waiting: survivors,
            untried: node.options,
        }
    }
}

/// How much of a walk is done, if the survivors of a level have trees of one size.
fn share_done<const L: usize>(levels: &[Level<L>]) -> f64 {
    let (mut share, mut weight) = (0.0, 1.0);
    for (level, next) in levels.iter().zip(&levels[1..]) {
        let finished = level.survivors & ((1 << next.nodes[0].parent) - 1);
        let begun = level.survivors & !level.waiting & !finished;
        let each = weight / f64::from(level.survivors.count_ones());
        share += each * f64::from(finished.count_ones());
        weight = each * f64::from(begun.count_ones());
    }
    share
}

//! Which points of a space leave every square a move, 512 at a time.
//!
//! Each square has a vector with a bit for each point, which is set if the square is in an odd run.
//! A move within a run needs equal bits, and a link needs unequal ones. Only the two ends of the tour
//! may be left without a link.

use std::cell::Cell;

use super::lanes::{Lanes, WIDTH, Words, first_lanes};
use super::node::{LINKS, Node, Places};
use super::parity::Space;
use super::problem::{HALF, RUNS, members};

const SQUARES: usize = 2 * HALF;
/// The dimensions of a space that one word holds, and one vector.
const IN_A_WORD: usize = 5;
const IN_A_VECTOR: usize = 9;
/// A square with more moves than this is seldom left with none, and is not tested.
const MOST_MOVES: u32 = 3;

/// For each dimension of a word, the points that have its basis vector.
const AXES: [u32; IN_A_WORD] = [
    0xaaaa_aaaa,
    0xcccc_cccc,
    0xf0f0_f0f0,
    0xff00_ff00,
    0xffff_0000,
];
/// For each set of the other four dimensions, the lanes that have an odd number of them.
static ODD_LANES: [Words; WIDTH] = {
    let (mut table, mut index) = ([[0; WIDTH]; WIDTH], 0);
    while index < WIDTH * WIDTH {
        let (axes, lane) = (index / WIDTH, index % WIDTH);
        table[axes][lane] = ((axes & lane).count_ones() % 2).wrapping_neg();
        index += 1;
    }
    table
};

/// The vectors of some squares, each with those of its neighbours in a matching.
struct Tests<'a, V> {
    /// A square with few neighbours repeats one.
    list: [[&'a Cell<V>; 4]; 2 * LINKS * RUNS],
    count: usize,
}

impl<'a, V> Tests<'a, V> {
    /// `name` gives the square of each bit in `near`, which must have some.
    #[inline(always)]
    fn add(
        &mut self,
        odd: &'a [Cell<V>; SQUARES],
        square: usize,
        near: u32,
        name: impl Fn(usize) -> usize,
    ) {
        let (first, last) = (near.trailing_zeros(), (near | 1).ilog2());
        let second = (near & near.wrapping_sub(1)).trailing_zeros().min(last);
        let [one, two, three] = [first, second, last].map(|bit| name(bit as usize));
        self.list[self.count] = [square, one, two, three].map(|at| &odd[at % SQUARES]);
        self.count += usize::from(near.count_ones() <= MOST_MOVES);
    }
}

pub struct Points<'a, V> {
    odd: &'a [Cell<V>; SQUARES],
    /// Of the moves within runs, of the links to A, and of those from D.
    tests: [Tests<'a, V>; 3],
    tested: u64,
    /// For A and for D, all ones if it has a square with no links at all.
    has_end: [u32; 2],
    /// The bits of a vector that stand for no point.
    unused: V,
    /// The point at the vector's first bit.
    origin: u64,
}

impl<'a, V: Lanes> Points<'a, V> {
    #[inline(always)]
    pub fn new(odd: &'a [Cell<V>; SQUARES]) -> Self {
        Self {
            odd,
            tests: [(); 3].map(|()| Tests {
                list: [[&odd[0]; _]; _],
                count: 0,
            }),
            tested: 0,
            has_end: [0; 2],
            unused: V::splat(0),
            origin: 0,
        }
    }

    /// Takes up a node's space, and says how many vectors it fills.
    #[inline(always)]
    pub fn start(&mut self, node: &Node, places: &Places, space: &Space) -> u64 {
        self.list_tests(node, places);
        for (first, odd) in (0..).step_by(WIDTH).zip(self.odd.chunks(WIDTH)) {
            let mut words = V::from_bits((space.origin >> first) as u32);
            let mut axes = V::splat(0);
            for (axis, squares) in space.basis[..IN_A_VECTOR].iter().enumerate() {
                let has = V::from_bits((squares >> first) as u32);
                match AXES.get(axis) {
                    Some(&points) => words = words ^ has & V::splat(points),
                    None => axes = axes | has & V::splat(1 << (axis - IN_A_WORD)),
                }
            }
            for ((odd, word), axes) in odd.iter().zip(words.words()).zip(axes.words()) {
                odd.set(V::load(&ODD_LANES[axes as usize % WIDTH]) ^ V::splat(word));
            }
        }
        let in_a_word = u32::MAX >> (u32::BITS - (1 << space.dimension.min(IN_A_WORD)));
        let lanes = first_lanes(1 << space.dimension.saturating_sub(IN_A_WORD).min(IN_A_VECTOR));
        self.unused = !(V::from_bits(lanes) & V::splat(in_a_word));
        self.origin = space.origin;
        1 << space.dimension.saturating_sub(IN_A_VECTOR)
    }

    #[inline(always)]
    fn list_tests(&mut self, node: &Node, places: &Places) {
        self.tested = 0;
        self.tests.iter_mut().for_each(|tests| tests.count = 0);
        for (index, matching) in node.0.iter().enumerate() {
            let (squares, rows) = (&places.squares[index], V::load(&matching.rows));
            let [of_dark, of_light] = if index == LINKS { [1, 2] } else { [0, 0] };
            // A block with one light square, or none, is tested well enough by its equation.
            let open = (rows ^ V::load(&matching.blocks) | rows.rest()).nonzero_bits();
            let mut light = 0;
            for row in members(open) {
                let (near, square) = (matching.rows[row % RUNS], squares[row % RUNS]);
                self.tests[of_dark].add(self.odd, square.into(), near, |at| HALF + at);
                self.tested |= 1 << square;
                light |= near;
            }
            self.tested |= u64::from(light) << HALF;
            for square in members(light) {
                let (near, name) = (matching.rows_near::<V>(1 << square), |row: usize| {
                    squares[row % RUNS].into()
                });
                self.tests[of_light].add(self.odd, HALF + square, near, name);
            }
        }
        let links = &node.0[LINKS];
        let has_first = links.rows_near::<V>(!0) != first_lanes(places.runs);
        let has_last = links.free != 0 && links.rows_near::<V>(links.free) == 0;
        self.has_end = [has_first, has_last].map(|has| u32::from(has).wrapping_neg());
    }

    /// Goes to a vector from the one before it, by a Gray code.
    #[inline(always)]
    pub fn go_to(&mut self, space: &Space, vector: u64) {
        let axis = IN_A_VECTOR + vector.trailing_zeros() as usize;
        let step = space.basis.get(axis).copied().unwrap_or(0);
        self.origin ^= step;
        let mut changed = step & self.tested;
        while changed != 0 {
            let odd = &self.odd[changed.trailing_zeros() as usize % SQUARES];
            odd.set(!odd.get());
            changed &= changed - 1;
        }
    }

    /// The points of this vector that pass.
    #[inline(always)]
    pub fn passed(&self) -> V {
        let ([moves, links @ ..], mut failed) = (&self.tests, self.unused);
        for [own, one, two, three] in &moves.list[..moves.count] {
            let own = own.get();
            failed = failed | (own ^ one.get()) & (own ^ two.get()) & (own ^ three.get());
        }
        for (links, has_end) in links.iter().zip(self.has_end) {
            let mut has_end = V::splat(has_end);
            for [own, one, two, three] in &links.list[..links.count] {
                let own = own.get();
                let is_end = !(own ^ one.get() | own ^ two.get() | own ^ three.get());
                failed = failed | has_end & is_end;
                has_end = has_end | is_end;
            }
        }
        !failed
    }

    /// The squares of the odd runs, for the point at a bit of this vector.
    #[inline(always)]
    pub fn point(&self, space: &Space, bit: usize) -> u64 {
        let step = |axis: usize| space.basis[axis] * (bit as u64 >> axis & 1);
        (0..IN_A_VECTOR).fold(self.origin, |point, axis| point ^ step(axis))
    }
}

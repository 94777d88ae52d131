//! Cutting the board into runs of four steps, and finding which of them can come at odd places.
//!
//! The steps of a run have one x, which is 1 at odd places, so each equation about x is linear in
//! the runs. A lane has a matching of A with B and one of C with D. All share the one between.

use std::array;

use super::alternation::Alternation;
use super::equations::Equations;
use super::lanes::{Job, Lanes, WIDTH, first_lanes};
use super::matchings::{Matching, Matchings};
use super::order::{Found, Places};
use super::pairs::Pair;
use super::parity::{System, UNKNOWNS};
use super::problem::{HALF, Problem, Set, members};
use crate::search::metering::{Halt, Pace};

/// Solutions wait until there are this many, so that they are tested in full vectors.
const QUEUE: usize = 16 * WIDTH;
/// The work of listing a pair's matchings, in steps of a search.
const WORK_A_PAIR: u64 = 8;

pub struct Solve<'a, 'b> {
    pub problem: &'a Problem,
    pub equations: &'a Equations,
    pub a: Set,
    pub pairs: &'a [Pair],
    pub lists: &'a mut [Matchings; 3],
    pub pace: &'a mut Pace<'b>,
    pub found: Found<'a>,
}

/// Two squares of a run: their part of its column, and the place of the one in A or in D as a mark.
#[derive(Clone, Copy)]
struct Half<V> {
    column: V,
    mark: V,
}

impl<V: Lanes> Half<V> {
    #[inline(always)]
    fn new(column: u32) -> Self {
        Self {
            column: V::splat(column),
            mark: V::splat(0),
        }
    }

    #[inline(always)]
    fn add(&mut self, lanes: V, column: u32, mark: u32) {
        self.column = self.column ^ lanes & V::splat(column);
        self.mark = self.mark ^ lanes & V::splat(mark);
    }
}

impl Job for Solve<'_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let (problem, equations, meter) = (self.problem, self.equations, self.pace.meter);
        let (runs, all, zero) = (problem.runs, problem.all(), V::splat(0));
        let [of_dark, of_light] = &equations.of_square;
        let lanes = V::numbers();
        let mut places = Places::new(problem, self.a);
        let [of_a, of_c] = [places.a, places.c].map(|set| set.map(|at| of_dark[usize::from(at)]));
        let unknowns = array::from_fn(|run| if run + 1 < runs { !0 } else { 0 });
        let mut queue = Queue::new();
        let (mut heads, mut tails) = ([Half::new(0); HALF], [Half::new(0); UNKNOWNS]);
        let mut free = [zero; UNKNOWNS + 1];
        'pairs: for &Pair { d, ref rows } in self.pairs {
            self.pace.tick(WORK_A_PAIR)?;
            let mut lists: [&[Matching]; 3] = [&[]; 3];
            for (index, room) in self.lists.iter_mut().enumerate() {
                let light = if index == 2 { d } else { all ^ d };
                let list = room.list(&rows[index][..runs], light, meter);
                lists[index] = list.map_err(Halt::Stopped)?;
                if lists[index].is_empty() {
                    continue 'pairs;
                }
            }
            places.choose(d);
            let alternation = Alternation::new::<V>(&places.onward_of_d, runs);
            let sides = V::splat(equations.sides(all ^ self.a, d));
            let [firsts, middles, lasts] = lists;
            let shift = best_shift(firsts.len(), lasts.len());
            let low = lanes & V::splat((1 << shift) - 1);
            for firsts in firsts.chunks(1 << shift) {
                let mut has_first = zero;
                for b in members(all ^ d) {
                    heads[b] = Half::new(of_light[b]);
                }
                for (index, matching) in (0..).zip(firsts) {
                    let own = (low ^ V::splat(index)).zeros();
                    has_first = has_first | own;
                    for (a, &b) in matching.squares()[..runs].iter().enumerate() {
                        heads[usize::from(b) % HALF].add(own, of_a[a], 1 << a);
                    }
                }
                for lasts in lasts.chunks(WIDTH >> shift) {
                    let mut has_last = zero;
                    for (c, tail) in tails.iter_mut().enumerate() {
                        *tail = Half::new(of_c[c] | equations.of_run | 1 << c);
                    }
                    for (index, matching) in (0..).zip(lasts) {
                        let own = (lanes ^ low ^ V::splat(index << shift)).zeros();
                        has_last = has_last | own;
                        for (tail, &d) in tails.iter_mut().zip(matching.squares()) {
                            let d = usize::from(d) % HALF;
                            tail.add(own, of_light[d], places.bit_of_d[d]);
                        }
                    }
                    let filled = (!(has_first & has_last)).zero_bits();
                    let batch = Batch {
                        problem,
                        places: &places,
                        alternation: &alternation,
                        lists: [firsts, middles, lasts],
                        shift,
                    };
                    for (index, middle) in (0..).zip(middles) {
                        self.pace.tick(1)?;
                        let mut system = join(&heads, middle, &tails, &unknowns);
                        let mut solutions = system.solve(sides, filled);
                        let origins = lanes | V::splat(index * WIDTH as u32);
                        while solutions.live != 0 {
                            if queue.push(solutions.marks, origins, solutions.live) {
                                queue.drain::<V>(&batch, self.pace, self.found)?;
                            }
                            system.advance(&mut solutions, &mut free);
                        }
                    }
                    queue.drain::<V>(&batch, self.pace, self.found)?;
                }
            }
        }
        Ok(())
    }
}

/// How many low bits of a lane's number pick its first matching, so that few lanes are empty.
/// The high bits pick its last.
#[inline(always)]
fn best_shift(firsts: usize, lasts: usize) -> u32 {
    let vectors = |shift: u32| firsts.div_ceil(1 << shift) * lasts.div_ceil(WIDTH >> shift);
    let best = [4, 3, 2, 1, 0]
        .into_iter()
        .min_by_key(|&shift| vectors(shift));
    best.unwrap_or_default()
}

#[inline(always)]
fn join<V: Lanes>(
    heads: &[Half<V>; HALF],
    middle: &Matching,
    tails: &[Half<V>; UNKNOWNS],
    unknowns: &[u32; UNKNOWNS],
) -> System<V> {
    let mut system = System {
        columns: [V::splat(0); UNKNOWNS],
        marks: [V::splat(0); UNKNOWNS],
    };
    for c in 0..UNKNOWNS {
        let (head, tail) = (&heads[usize::from(middle.squares()[c]) % HALF], &tails[c]);
        system.marks[c] = head.mark | tail.mark;
        system.columns[c] = (head.column ^ tail.column) & V::splat(unknowns[c]);
    }
    system
}

/// What the origins of the waiting solutions refer to.
struct Batch<'a> {
    problem: &'a Problem,
    places: &'a Places,
    alternation: &'a Alternation,
    lists: [&'a [Matching]; 3],
    shift: u32,
}

/// Solutions: the marks of their odd runs, and their lanes and middle matchings.
struct Queue {
    marks: [u32; QUEUE + WIDTH],
    origins: [u32; QUEUE + WIDTH],
    count: usize,
}

impl Queue {
    fn new() -> Self {
        Self {
            marks: [0; _],
            origins: [0; _],
            count: 0,
        }
    }

    /// Says whether it is now full.
    #[inline(always)]
    fn push<V: Lanes>(&mut self, marks: V, origins: V, lanes: u32) -> bool {
        let count = self.count % QUEUE;
        marks.pack(lanes, &mut self.marks[count..]);
        origins.pack(lanes, &mut self.origins[count..]);
        self.count = count + lanes.count_ones() as usize;
        self.count >= QUEUE
    }

    /// Orders the runs of each solution in which they can alternate.
    #[inline(always)]
    fn drain<V: Lanes>(
        &mut self,
        batch: &Batch,
        pace: &mut Pace,
        found: Found,
    ) -> Result<(), Halt> {
        let (runs, count) = (batch.problem.runs, std::mem::take(&mut self.count));
        let chunks = self
            .marks
            .as_chunks()
            .0
            .iter()
            .zip(self.origins.as_chunks::<WIDTH>().0);
        pace.tick(count.div_ceil(4 * WIDTH) as u64)?;
        for (first, (words, origins)) in (0..count).step_by(WIDTH).zip(chunks) {
            for lane in
                members(first_lanes(count - first) & batch.alternation.allows(V::load(words)))
            {
                let (odd, origin) = (words[lane] as u16, origins[lane] as usize);
                // The odd runs are half of all, to the nearest run.
                if (2 * odd.count_ones() as usize).abs_diff(runs) <= 1 {
                    let [firsts, middles, lasts] = batch.lists;
                    let matchings = [
                        firsts[origin % (1 << batch.shift)].squares(),
                        middles[origin / WIDTH].squares(),
                        lasts[(origin % WIDTH) >> batch.shift].squares(),
                    ];
                    (batch.places).order(batch.problem, matchings, odd, (pace, found))?;
                }
            }
        }
        Ok(())
    }
}

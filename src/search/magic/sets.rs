//! The choices of A and of D, each judged on its own colour, and which of them go together.

use std::array;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::equations::{Equations, Parity};
use super::problem::{HALF, Motion, Problem, Set, members};
use crate::budget::{Meter, Stop};
use crate::search::parallel::share_out_with;

/// The upper halves of sets that one task tries.
const UPPERS_A_TASK: usize = 64;
/// About this many sets are tried in the time of one step of a search.
const SETS_A_STEP: u64 = 16;

/// The most threads that sort the choices of D. Each has a table of all the keys.
const MOST_SORTERS: usize = 8;

/// A map of sets that is linear over GF(2), tabled a byte at a time.
struct Linear(Box<[[u32; 256]; 4]>);

impl Linear {
    fn new(of_square: impl Fn(usize) -> u32) -> Self {
        let entry = |set| members(set).fold(0, |sum, square| sum ^ of_square(square));
        let table = |byte| array::from_fn(|bits| entry((bits as Set) << (8 * byte)));
        Self(Box::new(array::from_fn(table)))
    }

    /// A bit for each parity, which is set if the parity is odd on a set of one colour.
    fn parities(parities: &[Parity], colour: usize) -> Self {
        Self::new(|square| {
            word(parities, |it| {
                it.squares >> (HALF * colour + square) & 1 == 1
            })
        })
    }

    fn image(motion: &Motion, colour: usize) -> Self {
        Self::new(|square| 1 << (usize::from(motion[HALF * colour + square]) % HALF))
    }

    #[inline]
    fn of(&self, set: Set) -> u32 {
        let bytes = self.0.iter().zip(set.to_le_bytes());
        bytes.fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}

fn word(parities: &[Parity], bit: impl Fn(&Parity) -> bool) -> u32 {
    (parities.iter()).fold(0, |word, parity| word << 1 | u32::from(bit(parity)))
}

/// Which pairs of A and D are searched: at least one from each class of tours.
///
/// A motion that keeps the colours can make A the least of its images. One that exchanges them,
/// with a reversal, exchanges A and D, so A can also be made no greater than any dark image of D.
/// That does not hold where squares were added, since they must stay at the end.
pub struct Classes {
    keeping: Vec<Linear>,
    to_light: Vec<Linear>,
    to_dark: Vec<Linear>,
}

impl Classes {
    pub fn new(problem: &Problem) -> Self {
        let images = |from: usize, to: usize| {
            let holds = from == to || problem.added().is_none();
            let motions = problem.motions.iter().filter(|_| holds);
            let motions = motions.filter(|motion| usize::from(motion[HALF * from]) / HALF == to);
            motions.map(|motion| Linear::image(motion, from)).collect()
        };
        Self {
            keeping: images(0, 0),
            to_light: images(0, 1),
            to_dark: images(1, 0),
        }
    }

    pub fn is_searched(&self, a: Set, d: Set) -> bool {
        is_least(&self.keeping, a) && is_least_of(&self.to_dark, a, d)
    }
}

fn is_least(images: &[Linear], set: Set) -> bool {
    is_least_of(images, set, set)
}

#[inline]
fn is_least_of(images: &[Linear], least: Set, set: Set) -> bool {
    (images.iter()).fold(true, |is_least, image| is_least & (least <= image.of(set)))
}

pub struct Sets {
    pub classes: Classes,
    /// The choices of A that are searched, in rising order.
    pub firsts: Vec<Set>,
    /// The choices of D by key, and within a key by their least dark image.
    lasts: Vec<Set>,
    /// Where each key's choices begin.
    starts: Vec<u32>,
    key_of_first: Linear,
    odd: u32,
}

impl Sets {
    pub fn new(problem: &Problem, equations: &Equations, meter: &Meter) -> Result<Self, Stop> {
        let classes = Classes::new(problem);
        let firsts = choices(problem, equations, 0, &classes.keeping, meter)?;
        // A reversed tour has D for its A, so D must pass the same tests.
        let (own, identity) = (classes.to_light.is_empty(), [Linear::new(|at| 1 << at)]);
        let light = own.then(|| choices(problem, equations, 1, &[], meter));
        let light = light.transpose()?;
        let (sources, images) = match &light {
            Some(light) => (light, &identity[..]),
            None => (&firsts, &classes.to_light[..]),
        };
        let (keys, pieces) = (
            1 << equations.shared.len(),
            meter.threads().min(MOST_SORTERS),
        );
        let words = 2 * firsts.len() + sources.len() * (1 + images.len()) + keys * (2 * pieces + 1);
        meter.afford(4 * words as u64)?;
        let key = Linear::parities(&equations.shared, 1);
        let pieces = Vec::from_iter(sources.chunks(sources.len().div_ceil(pieces).max(1)));
        let (lasts, starts) = sort_images(&pieces, images, (&key, keys), meter)?;
        Ok(Self {
            key_of_first: Linear::parities(&equations.shared, 0),
            odd: word(&equations.shared, |parity| parity.is_odd),
            classes,
            firsts,
            lasts,
            starts,
        })
    }

    /// The choices of D that are searched with an A. With any other, some sum is wrong modulo 4.
    pub fn lasts(&self, a: Set) -> &[Set] {
        let key = (self.key_of_first.of(a) ^ self.odd) as usize;
        let lasts = &self.lasts[self.starts[key] as usize..self.starts[key + 1] as usize];
        &lasts[lasts.partition_point(|&d| !is_least_of(&self.classes.to_dark, a, d))..]
    }
}

/// The different images of each of some sets, by key and then in the sets' order, and where each key's
/// begin. It is a counting sort, with a thread for each piece of the list.
fn sort_images(
    pieces: &[&[Set]],
    images: &[Linear],
    (key, keys): (&Linear, usize),
    meter: &Meter,
) -> Result<(Vec<Set>, Vec<u32>), Stop> {
    // Gives each image the next number of its key.
    let number = |piece: usize, mut next: Vec<u32>, sorted: &[AtomicU32]| {
        let mut seen = Vec::new();
        for (done, &set) in pieces[piece].iter().enumerate() {
            meter.poll(done)?;
            seen.clear();
            for image in images.iter().map(|image| image.of(set)) {
                if !seen.contains(&image) {
                    seen.push(image);
                    let next = &mut next[key.of(image) as usize];
                    if let Some(place) = sorted.get(*next as usize) {
                        place.store(image, Relaxed);
                    }
                    *next += 1;
                }
            }
        }
        Ok(next)
    };
    let counts = share_out_with(pieces.len(), meter, |piece, (): &mut ()| {
        number(piece, vec![0; keys], &[])
    });
    let mut tables = counts.into_iter().collect::<Result<Vec<_>, Stop>>()?;
    let (mut starts, mut total) = (vec![0], 0);
    for key in 0..keys {
        for table in &mut tables {
            (table[key], total) = (total, total + table[key]);
        }
        starts.push(total);
    }
    let sorted = Vec::from_iter((0..total).map(|_| AtomicU32::new(0)));
    let placed = share_out_with(pieces.len(), meter, |piece, (): &mut ()| {
        number(piece, tables[piece].clone(), &sorted).map(drop)
    });
    placed.into_iter().collect::<Result<(), _>>()?;
    Ok((
        sorted.into_iter().map(AtomicU32::into_inner).collect(),
        starts,
    ))
}

/// A choice among half the squares of a colour.
struct Part {
    /// Its number of squares, and its parities.
    key: (u32, u32),
    set: Set,
    /// The squares that it has moves to, and those that the rest of its half has.
    reach: [Set; 2],
}

/// The sets of one colour that could hold every fourth step from an end, and that are the least of
/// their images, in rising order.
///
/// Each square of the other colour is next in the tour to one of the rest of this colour and, unless
/// it is the far end, to one of the set. No square is next to more than two.
fn choices(
    problem: &Problem,
    equations: &Equations,
    colour: usize,
    images: &[Linear],
    meter: &Meter,
) -> Result<Vec<Set>, Stop> {
    let (runs, all, alone) = (problem.runs, problem.all(), &equations.alone[colour]);
    let (parities, odd) = (Linear::parities(alone, colour), word(alone, |it| it.is_odd));
    let reach = |set| members(set).fold(0, |reach, at| reach | problem.near[colour][at]);
    let reaches_enough = |one: [Set; 2], other: [Set; 2]| {
        let missed = all ^ (one[0] | other[0]);
        missed & missed.wrapping_sub(1) | all ^ (one[1] | other[1]) == 0
    };
    let parts = |shift: usize| {
        let half = ((1 << runs) - 1) << shift;
        let others = [reach(all ^ half); 2];
        let sets = (0..1 << runs).map(|bits: Set| bits << shift);
        let parts = sets.map(|set| Part {
            key: (set.count_ones(), parities.of(set)),
            set,
            reach: [reach(set), reach(half ^ set)],
        });
        Vec::from_iter(parts.filter(|part| reaches_enough(part.reach, others)))
    };
    meter.afford((4 * size_of::<Part>() as u64) << runs)?;
    let (mut lowers, uppers) = (parts(0), parts(runs));
    lowers.sort_by_key(|part| part.key);

    let (tasks, held) = (uppers.len().div_ceil(UPPERS_A_TASK), AtomicU64::new(0));
    let lists = share_out_with(tasks, meter, |task, reaching: &mut Vec<Set>| {
        let mut sets = Vec::new();
        let [mut own, mut rest] = [(); 2].map(|()| Assignment::new(problem, 1 - colour));
        reaching.resize(lowers.len(), 0);
        for upper in uppers.iter().skip(task * UPPERS_A_TASK).take(UPPERS_A_TASK) {
            let key = (runs as u32 - upper.key.0, upper.key.1 ^ odd);
            let lowers = &lowers[lowers.partition_point(|part| part.key < key)..];
            let lowers = &lowers[..lowers.partition_point(|part| part.key == key)];
            meter.spend(lowers.len() as u64 / SETS_A_STEP)?;
            let mut count = 0;
            for lower in lowers {
                reaching[count] = upper.set | lower.set;
                count += usize::from(reaches_enough(upper.reach, lower.reach));
            }
            let before = sets.len();
            sets.extend(reaching[..count].iter().filter(|&&set| {
                is_least(images, set) && rest.leaves(all ^ set, 0) && own.leaves(set, 1)
            }));
            // The lists may have room for twice as many, and are then copied into one.
            let bytes = 3 * size_of_val(&sets[before..]) as u64;
            meter.afford(held.fetch_add(bytes, Relaxed) + bytes)?;
        }
        Ok(sets)
    });
    Ok(lists.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

/// Squares of one colour, each given to a neighbour in a set, at most two to a neighbour. It is
/// mended from one set to the next, since they differ little.
struct Assignment<'a> {
    near: &'a [Set; HALF],
    set: Set,
    /// The squares that each neighbour has.
    given: [Set; HALF],
    /// The neighbours that have two.
    full: Set,
    left: Set,
}

impl<'a> Assignment<'a> {
    fn new(problem: &'a Problem, colour: usize) -> Self {
        Self {
            near: &problem.near[colour],
            set: 0,
            given: [0; HALF],
            full: 0,
            left: problem.all(),
        }
    }

    /// Whether a set can take all but `spare` of the squares.
    fn leaves(&mut self, set: Set, mut spare: u32) -> bool {
        for gone in members(self.set & !set) {
            self.left |= std::mem::take(&mut self.given[gone]);
        }
        (self.set, self.full) = (set, self.full & set);
        // A square with no augmenting path gains none when others are placed.
        for square in members(self.left) {
            if self.place(square, &mut 0) {
                self.left ^= 1 << square;
            } else if spare == 0 {
                return false;
            } else {
                spare -= 1;
            }
        }
        true
    }

    fn place(&mut self, square: usize, seen: &mut Set) -> bool {
        let near = self.near[square] & self.set;
        if let Some(to) = members(near & !self.full).next() {
            self.full |= Set::from(self.given[to] != 0) << to;
            self.given[to] |= 1 << square;
            return true;
        }
        let fresh = near & !*seen;
        *seen |= fresh;
        for to in members(fresh) {
            if let Some(moved) = members(self.given[to]).find(|&other| self.place(other, seen)) {
                self.given[to] ^= 1 << moved | 1 << square;
                return true;
            }
        }
        false
    }
}

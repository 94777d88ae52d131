//! A strip's sweep as a finite graph, in which each tour is one walk.
//!
//! There is a layer of states for each square of the first columns, where holes and ends lie, and
//! for each square of one more column, which stands for all the rest and leads back to itself.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use indexmap::IndexSet;
use num_bigint::BigInt;
use num_traits::{One, Zero};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::state::{Frontier, Key};
use super::strip::Strip;
use crate::budget::{Meter, Stop};

/// A strip with more states than this is better counted one board at a time.
const MOST_STATES: usize = 10_000_000;
/// A state, its place in a table and its successors, with room for each to grow.
const BYTES_A_STATE: u64 = 128;
/// Stands among a state's successors for the end of a tour.
const TOURED: u32 = u32::MAX;

/// Numbers its members in the order of their coming.
type Numbered<T> = IndexSet<T, BuildHasherDefault<QuickHasher>>;

/// Most of the time goes in hashing, and no user chooses the keys.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The squares of the first columns that are not like the rest, by their turn in the sweep.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub holes: Vec<usize>,
    /// A path must have an end on each.
    pub ends: Vec<usize>,
}

/// For each state before one square, its successors, once for each way to reach them.
#[derive(Default)]
struct Layer {
    successors: Vec<u32>,
    /// Where each state's successors stop.
    stops: Vec<usize>,
}

impl Layer {
    fn push(&mut self, successors: impl IntoIterator<Item = u32>) {
        self.successors.extend(successors);
        self.stops.push(self.successors.len());
    }

    fn states(&self) -> impl Iterator<Item = &[u32]> {
        let starts = [&0].into_iter().chain(&self.stops);
        (starts.zip(&self.stops)).map(|(&start, &stop)| &self.successors[start..stop])
    }
}

/// Counts undirected loops, or paths of two squares or more, on every length of a strip.
pub struct Transfer {
    height: usize,
    layers: Vec<Layer>,
    /// The state before the first square.
    start: usize,
    /// The state, before the column that repeats, in which the squares so far have a whole tour.
    toured: Option<usize>,
}

impl Transfer {
    pub fn new(strip: &Strip, marks: &Marks, meter: &Meter) -> Result<Self, Stop> {
        match strip.window() <= u64::SLOTS {
            true => Self::explore::<u64>(strip, marks, meter),
            false => Self::explore::<u128>(strip, marks, meter),
        }?
        .merged(meter)
    }

    /// How many states lie between two columns, once the sweep is past the marks. Each column
    /// multiplies their numbers of walks by one matrix of this size.
    pub fn states(&self) -> usize {
        // State 0 leads to no tour, and so adds nothing to any count.
        self.layers[self.repeating()].stops.len() - 1
    }

    /// The first layer of the column that repeats.
    fn repeating(&self) -> usize {
        self.layers.len() - self.height
    }

    fn explore<K: Key + Hash>(strip: &Strip, marks: &Marks, meter: &Meter) -> Result<Self, Stop> {
        let (height, mirror) = (strip.targets.len(), strip.mirror());
        let last_mark = marks.holes.iter().chain(&marks.ends).max();
        let repeating = last_mark.map_or(0, |turn| (turn / height + 1) * height);
        let count = repeating + height;
        meter.afford(count as u64 * BYTES_A_STATE)?;
        let mut states = vec![Numbered::default(); count];
        let mut layers = Vec::from_iter((0..count).map(|_| Layer::default()));
        states[0].insert(Frontier::<K>::blank());
        let (mut turn, mut total, mut found) = (0, 0, Vec::new());
        // When a column starts with no new state, every state has its successors.
        while turn != repeating || layers[turn].stops.len() < states[turn].len() {
            let next = if turn + 1 < count {
                turn + 1
            } else {
                repeating
            };
            let mut targets = strip.targets[turn % height].clone();
            targets.retain(|target| !marks.holes.contains(&(turn + target)));
            let (is_hole, is_end) = (marks.holes.contains(&turn), marks.ends.contains(&turn));
            while let Some(&state) = states[turn].get_index(layers[turn].stops.len()) {
                let visit = |successor| found.push(successor);
                match (is_hole, is_end) {
                    (true, _) => found.push(state.slid()),
                    (_, true) => state.advance_as_end(&targets, visit),
                    _ => state.advance(&targets, strip.is_closed, visit),
                }
                // Past the marks, a state and its mirror image can be finished in as many ways.
                let successors = found.drain(..).map(|it| match next == repeating {
                    true => it.min(it.permuted(&mirror)),
                    false => it,
                });
                layers[turn].push(successors.map(|it| states[next].insert_full(it).0 as u32));
                total += 1;
                if total % 1024 == 0 {
                    meter.spend(1024)?;
                    let held = total + states[next].len() - layers[next].stops.len();
                    meter.afford(held as u64 * BYTES_A_STATE)?;
                    if held > MOST_STATES {
                        let reason = "the strip is too wide for one sweep to count every length";
                        return Err(Stop::Unhandled(reason.into()));
                    }
                }
            }
            turn = next;
        }
        Ok(Self {
            height,
            toured: states[repeating].get_index_of(&Frontier::toured()),
            start: 0,
            layers,
        })
    }

    /// Makes one state of all whose successors are alike, since as many walks of each length lead
    /// from each of them to a tour. Those that lead to none become state 0, which nothing enters.
    fn merged(self, meter: &Meter) -> Result<Self, Stop> {
        let repeating = self.repeating();
        let merge = |turns: std::ops::Range<usize>, mut classes: Vec<u32>| {
            let mut layers = Vec::new();
            for turn in turns.rev() {
                let toured = self.toured.filter(|_| turn == repeating);
                let layer;
                (layer, classes) = merge_layer(&self.layers[turn], toured, &classes, meter)?;
                layers.push(layer);
            }
            layers.reverse();
            Ok::<_, Stop>((layers, classes))
        };
        // Each round tells apart the states that differ one column later. Only when it gives the
        // very classes that it took does the merged column lead back to itself.
        let mut classes = vec![0; self.layers[repeating].stops.len()];
        let column = loop {
            let (column, finer) = merge(repeating..self.layers.len(), classes.clone())?;
            if finer == classes {
                break column;
            }
            classes = finer;
        };
        let toured = self.toured.map(|state| classes[state] as usize);
        let (mut layers, classes) = merge(0..repeating, classes)?;
        layers.extend(column);
        Ok(Self {
            height: self.height,
            start: classes[self.start] as usize,
            toured,
            layers,
        })
    }

    /// The counts for N = 1, 2, and so on, in the arithmetic of `add`. Those for a board that
    /// lacks a marked square mean nothing.
    pub fn counts<'a, T: Clone + Ord + Zero + One + Into<BigInt> + 'a>(
        &'a self,
        add: impl Fn(&mut T, &T) + 'a,
        meter: &'a Meter,
    ) -> impl FnMut() -> Result<BigInt, Stop> + 'a {
        let widest = self.layers.iter().map(|it| it.stops.len()).max();
        let mut walks = vec![T::zero(); widest.unwrap_or(0)];
        let (mut next, mut turn) = (walks.clone(), 0);
        walks[self.start] = T::one();
        move || {
            for layer in &self.layers[turn..turn + self.height] {
                meter.spend(layer.successors.len() as u64)?;
                for (successors, number) in layer.states().zip(&mut walks) {
                    if !number.is_zero() {
                        (successors.iter()).for_each(|&to| add(&mut next[to as usize], number));
                        number.set_zero();
                    }
                }
                std::mem::swap(&mut walks, &mut next);
            }
            turn = self.repeating().min(turn + self.height);
            let largest: BigInt = walks.iter().max().map_or(T::zero(), T::clone).into();
            meter.afford(2 * walks.len() as u64 * (size_of::<T>() as u64 + largest.bits() / 4))?;
            Ok(self.toured.map_or(T::zero(), |it| walks[it].clone()).into())
        }
    }
}

/// The layer of classes, and each state's class, given the classes of the next layer.
fn merge_layer(
    layer: &Layer,
    toured: Option<usize>,
    next: &[u32],
    meter: &Meter,
) -> Result<(Layer, Vec<u32>), Stop> {
    let mut kinds = Numbered::from_iter([Vec::new()]);
    let (mut classes, mut kind) = (Vec::new(), Vec::new());
    for (state, successors) in layer.states().enumerate() {
        meter.poll(state)?;
        kind.clear();
        kind.extend(successors.iter().map(|&it| next[it as usize]));
        kind.retain(|&class| class != 0);
        kind.sort_unstable();
        kind.extend((toured == Some(state)).then_some(TOURED));
        let known = kinds.get_index_of(&kind);
        classes.push(known.unwrap_or_else(|| kinds.insert_full(kind.clone()).0) as u32);
    }
    let mut merged = Layer::default();
    for kind in kinds {
        merged.push(kind.into_iter().filter(|&class| class != TOURED));
    }
    Ok((merged, classes))
}

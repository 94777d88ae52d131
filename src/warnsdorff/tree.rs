//! Every way to break the ties. Runs that stand on one square, with the same squares left, go on
//! alike, so they are merged and followed once.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::board::bits::Bits;
use crate::board::{Board, Graph, Square, Symmetry};
use crate::budget::{Meter, Stop};
use crate::value::Count;

const STATES_A_BATCH: usize = 1024;

/// How all the runs of the rule end.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub tours: Count,
    /// The tours that end one move from their start.
    pub closed: Count,
    pub dead_ends: Count,
    /// The chance of a tour when the start and every tie are chosen uniformly.
    pub success: f64,
    /// The dead ends in groups, the shortest first.
    pub stuck: Vec<Stuck>,
}

/// The dead ends of one length that strand as many squares of each colour.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stuck {
    pub length: usize,
    pub dark_left: usize,
    pub light_left: usize,
    pub count: Count,
}

/// Follows every tie from one square, or from them all.
pub fn tree(board: &Board, start: Option<Square>, meter: &Meter) -> Result<Tree, Stop> {
    if let Some(start) = start {
        board.require(start).map_err(Stop::Faulty)?;
    }
    match board.square_count() {
        ..=64 => grow::<1>(board, start, meter),
        65..=128 => grow::<2>(board, start, meter),
        129..=512 => grow::<8>(board, start, meter),
        513..=4096 => grow::<64>(board, start, meter),
        _ => Err(Stop::Unhandled(
            "every tie can be followed only on boards of up to 4,096 squares".into(),
        )),
    }
}

fn grow<const W: usize>(board: &Board, only: Option<Square>, meter: &Meter) -> Result<Tree, Stop> {
    let grower = Grower::<W>::new(board, meter)?;
    let starts: Vec<Square> = only.map_or_else(|| board.squares().collect(), |only| vec![only]);
    let (mut tours, mut closed, mut chance) = (BigUint::ZERO, BigUint::ZERO, 0.0);
    let mut groups = BTreeMap::<_, BigUint>::new();
    let mut done = 0;
    for &start in &starts {
        let alike = only.map_or_else(|| images(&grower.symmetries, start), |only| vec![only]);
        if alike[0] != start {
            continue;
        }
        let ends = grower.follow(start)?;
        tours += &ends.tours * alike.len();
        closed += &ends.closed * alike.len();
        chance += ends.chance * alike.len() as f64;
        for image in &alike {
            // A symmetry keeps the colour of every square, or of none.
            let keeps_colours = image.is_dark() == start.is_dark();
            for (&(dark, light), count) in &ends.stranded {
                let left = if keeps_colours {
                    (dark, light)
                } else {
                    (light, dark)
                };
                let length = board.square_count() - dark - light;
                *groups.entry((length, left)).or_default() += count;
            }
        }
        done += alike.len();
        meter.report(done as f64 / starts.len() as f64);
    }
    let group = |((length, (dark_left, light_left)), count)| Stuck {
        length,
        dark_left,
        light_left,
        count: Count(count),
    };
    Ok(Tree {
        tours: Count(tours),
        closed: Count(closed),
        dead_ends: Count(groups.values().sum()),
        // Rounding must not make a certainty look like anything else.
        success: if groups.is_empty() {
            1.0
        } else {
            chance / starts.len() as f64
        },
        stuck: groups.into_iter().map(group).collect(),
    })
}

/// The different images of a square, in order.
fn images(symmetries: &[Symmetry], square: Square) -> Vec<Square> {
    let mut images: Vec<Square> = symmetries.iter().map(|turn| turn.apply(square)).collect();
    images.sort_unstable();
    images.dedup();
    images
}

/// All the runs that have come to one position.
#[derive(Clone, Copy)]
struct MergedRuns<const W: usize> {
    free: Bits<W>,
    at: u32,
    runs: u128,
    chance: f64,
}

/// How the runs from one square end.
#[derive(Default)]
struct Ends {
    tours: BigUint,
    closed: BigUint,
    chance: f64,
    /// Dead ends by the dark and light squares that they leave.
    stranded: BTreeMap<(usize, usize), BigUint>,
}

struct Grower<'a, const W: usize> {
    board: &'a Board,
    meter: &'a Meter,
    graph: Graph,
    symmetries: Vec<Symmetry>,
    moves: Vec<Bits<W>>,
    dark: Bits<W>,
}

impl<'a, const W: usize> Grower<'a, W> {
    fn new(board: &'a Board, meter: &'a Meter) -> Result<Self, Stop> {
        let graph = Graph::new(board, meter)?;
        let nodes = 0..graph.node_count() as u32;
        let moves = |node| Bits::from_iter(graph.neighbours(node).iter().copied());
        Ok(Self {
            board,
            meter,
            symmetries: board.symmetries(),
            moves: nodes.clone().map(moves).collect(),
            dark: Bits::from_iter(nodes.filter(|&node| graph.square(node).is_dark())),
            graph,
        })
    }

    /// Takes all the runs a step at a time. One thread adds the chances in one order, so their sum
    /// is the same to the last bit everywhere.
    fn follow(&self, start: Square) -> Result<Ends, Stop> {
        let (at, count) = (self.graph.node(start), self.graph.node_count());
        let mut layer = vec![MergedRuns {
            free: (0..count as u32).filter(|&node| node != at).collect(),
            at,
            runs: 1,
            chance: 1.0,
        }];
        let mut ends = Ends::default();
        for left in (1..count).rev() {
            layer = self.advance(&layer, left, &mut ends)?;
            if left == count - 1 {
                self.fold_first_moves(start, &mut layer);
            }
            merge(&mut layer)?;
        }
        for state in layer {
            ends.tours += state.runs;
            ends.chance += state.chance;
            if count > 2 && self.board.is_move(self.graph.square(state.at), start) {
                ends.closed += state.runs;
            }
        }
        Ok(ends)
    }

    /// Turns first moves that are images of one another into one, for `merge` to add up.
    fn fold_first_moves(&self, start: Square, layer: &mut [MergedRuns<W>]) {
        let mut fixing = self.symmetries.clone();
        fixing.retain(|turn| turn.apply(start) == start);
        for state in layer {
            let least = images(&fixing, self.graph.square(state.at))[0];
            let least = self.graph.node(least);
            state.free.insert(state.at);
            state.free.remove(least);
            state.at = least;
        }
    }

    /// Makes every move that the rule allows from states with `left` squares to go.
    fn advance(
        &self,
        layer: &[MergedRuns<W>],
        left: usize,
        ends: &mut Ends,
    ) -> Result<Vec<MergedRuns<W>>, Stop> {
        let (mut next, mut best) = (Vec::new(), Vec::new());
        for batch in layer.chunks(STATES_A_BATCH) {
            self.meter.spend(batch.len() as u64)?;
            // Growing the next layer, and sorting it, each take as much room again.
            let held = layer.len() + 2 * (next.len() + batch.len());
            self.meter
                .afford((held * size_of::<MergedRuns<W>>()) as u64)?;
            for state in batch {
                self.allowed(state, &mut best);
                if best.is_empty() {
                    let dark = (state.free & self.dark).len() as usize;
                    *ends.stranded.entry((dark, left - dark)).or_default() += state.runs;
                }
                next.extend(best.iter().map(|&at| MergedRuns {
                    free: state.free.without(at),
                    at,
                    runs: state.runs,
                    chance: state.chance / best.len() as f64,
                }));
            }
        }
        Ok(next)
    }

    fn allowed(&self, state: &MergedRuns<W>, best: &mut Vec<u32>) {
        best.clear();
        let mut fewest = usize::MAX;
        let onward = self.graph.neighbours(state.at).iter();
        for &next in onward.filter(|&&next| state.free.contains(next)) {
            let exits = (state.free & self.moves[next as usize]).len() as usize;
            if exits < fewest {
                fewest = exits;
                best.clear();
            }
            if exits == fewest {
                best.push(next);
            }
        }
    }
}

fn merge<const W: usize>(layer: &mut Vec<MergedRuns<W>>) -> Result<(), Stop> {
    layer.sort_by_key(|state| (state.free, state.at));
    let mut overflowed = false;
    layer.dedup_by(|later, kept| {
        let is_same = (later.free, later.at) == (kept.free, kept.at);
        if is_same {
            let (runs, carried) = kept.runs.overflowing_add(later.runs);
            overflowed |= carried;
            kept.runs = runs;
            kept.chance += later.chance;
        }
        is_same
    });
    if overflowed {
        return Err(Stop::Unhandled(
            "the runs are too many to count in 128 bits".into(),
        ));
    }
    Ok(())
}

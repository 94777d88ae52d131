//! The ways to begin: where the ends lie, and what a symmetry does to the steps.

use std::collections::BTreeMap;

use super::Step;
use super::plan::{Plan, Turn};
use crate::budget::{Meter, Stop};
use crate::scope::Closed;
use crate::search::steps::bits::{Bits, Node};
use crate::tour::Symmetric;

/// On larger boards, sorting every pair of ends into classes would cost more than it could save.
const MOST_SQUARES_SORTED: u32 = 512;

/// Each opening with each step map is a root. Between them they stand for every tour once.
pub struct Roots<const W: usize> {
    openings: Vec<Opening<W>>,
    step_maps: Vec<Option<StepMap>>,
    /// The symmetries of the board, of which one must keep the line, or none if there is no step map.
    pub motions: Vec<usize>,
}

/// The tours from one square to any of some others.
pub struct Opening<const W: usize> {
    pub start: Node,
    pub ends: Bits<W>,
    /// The turns that make, from each such tour, all those that it stands for.
    pub copies: Vec<Turn>,
}

/// A motion that keeps a line can only reverse it, or slide a loop along itself, or do both.
#[derive(Clone, Copy)]
pub struct StepMap {
    pub motion: usize,
    /// The step that the first is taken to.
    first: Step,
    is_reversed: bool,
}

impl StepMap {
    #[inline]
    pub fn apply(self, step: Step, size: u32) -> Step {
        let moved = self.first + if self.is_reversed { size - step } else { step };
        if moved < size { moved } else { moved - size }
    }

    /// Whether it takes every step half way round.
    pub fn is_half_slide(self, size: u32) -> bool {
        !self.is_reversed && 2 * self.first == size
    }

    pub fn needs_loop(self, size: u32) -> bool {
        self.first != if self.is_reversed { size - 1 } else { 0 }
    }
}

impl<const W: usize> Roots<W> {
    pub fn new(plan: &Plan<W>, meter: &Meter) -> Result<Self, Stop> {
        let (board, symmetry) = (plan.scope.board(), plan.scope.rules.symmetry);
        let all = board.symmetries();
        let kinds = Symmetric::all()
            .filter(|&kind| symmetry == Some(kind) || plan.scope.rules.is_asymmetric);
        let wanted = Vec::from_iter(kinds.flat_map(|kind| kind.motions(board)));
        let motions: Vec<usize> = (0..all.len())
            .filter(|&index| wanted.iter().any(|one| one.motion == all[index].motion))
            .collect();
        let step_maps = motions.iter().flat_map(|&motion| plan.step_maps(motion));
        Ok(Self {
            openings: plan.openings(meter)?,
            step_maps: match symmetry {
                Some(_) => step_maps.map(Some).collect(),
                None => vec![None],
            },
            motions,
        })
    }

    pub fn count(&self) -> usize {
        self.openings.len() * self.step_maps.len()
    }

    pub fn get(&self, root: usize) -> (&Opening<W>, Option<StepMap>) {
        let each = self.step_maps.len();
        (&self.openings[root / each], self.step_maps[root % each])
    }
}

impl<const W: usize> Plan<'_, W> {
    /// A step map must keep as many steps in place as its motion keeps squares.
    fn step_maps(&self, motion: usize) -> Vec<StepMap> {
        let (size, image) = (self.size(), &self.layout.symmetries[motion]);
        let kept = (0..size)
            .filter(|&node| image[node as usize] == node)
            .count();
        let may_loop = size >= 3 && self.scope.closed != Closed::No;
        let step_map = |first, is_reversed| StepMap {
            motion,
            first,
            is_reversed,
        };
        // Four of any motion make the identity, and a lone step reversed is no different.
        let slides = (0..size).filter(|first| (4 * first).is_multiple_of(size));
        let flips = (0..size).filter(|_| size > 1);
        (slides.map(|first| step_map(first, false)))
            .chain(flips.rev().map(|first| step_map(first, true)))
            .filter(|step_map| may_loop || !step_map.needs_loop(size))
            .filter(|step_map| (0..size).filter(|&k| step_map.apply(k, size) == k).count() == kept)
            .collect()
    }

    fn openings(&self, meter: &Meter) -> Result<Vec<Opening<W>>, Stop> {
        let (size, mut closed) = (self.size(), self.scope.closed);
        let order = self.layout.tightest_first();
        let mut openings = Vec::new();
        if size >= 3 && closed != Closed::No && self.allows_shifts() {
            let shifted = |shift| Turn {
                shift,
                ..Turn::default()
            };
            openings.push(Opening {
                start: order[0],
                ends: self.layout.moves(order[0]),
                copies: (0..size).map(shifted).collect(),
            });
            if closed == Closed::Yes {
                return Ok(openings);
            }
            closed = Closed::No;
        }
        let mut ranks = vec![0; size as usize];
        for (rank, &node) in order.iter().enumerate() {
            ranks[node as usize] = rank;
        }
        let is_allowed = |step, node| self.given.iter().all(|&(k, at)| k != step || at == node);
        let lasts: Bits<W> = (0..size).filter(|&end| is_allowed(size - 1, end)).collect();
        for start in order.into_iter().filter(|&start| is_allowed(0, start)) {
            meter.spend(0)?;
            let closes = |end| size >= 3 && self.layout.moves(start).contains(end);
            let is_end = |&end: &Node| (end != start || size == 1) && closed.admits(closes(end));
            let mut by_copies = BTreeMap::new();
            for end in lasts.nodes().filter(is_end) {
                if let Some(copies) = self.copies([start, end], &ranks) {
                    by_copies.entry(copies).or_insert(Bits::EMPTY).insert(end);
                }
            }
            openings.extend(by_copies.into_iter().rev().map(|(copies, ends)| {
                let chosen = (0..u16::BITS as usize).filter(|index| copies >> index & 1 == 1);
                Opening {
                    start,
                    ends,
                    copies: chosen.map(|index| self.invariants[index]).collect(),
                }
            }));
        }
        Ok(openings)
    }

    /// If a pair of ends is the earliest of its class, an invariant that leads to each pair of the
    /// class, as a bit for its place among the invariants.
    fn copies(&self, ends: [Node; 2], ranks: &[usize]) -> Option<u16> {
        if self.size() > MOST_SQUARES_SORTED {
            return Some(1);
        }
        let turned = |turn: &Turn| {
            let image = &self.layout.symmetries[turn.motion];
            let [start, end] = ends.map(|node| ranks[image[node as usize] as usize]);
            if turn.is_reversed {
                [end, start]
            } else {
                [start, end]
            }
        };
        let class: Vec<[usize; 2]> = self.invariants.iter().map(turned).collect();
        let new = (0..class.len()).filter(|&index| !class[..index].contains(&class[index]));
        (class.iter().all(|pair| *pair >= class[0])).then(|| new.map(|index| 1 << index).sum())
    }
}

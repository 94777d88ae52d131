//! What the sums on dominoes say about steps, before any is placed.
//!
//! Sums such as 49/81 leave each step one partner. Where consecutive steps have consecutive partners,
//! a move is *linked*: the other halves of its two dominoes are a move apart too. Few moves are, so once
//! the steps beside every other move are placed, the search has a much sparser board to cover.

use super::Step;
use crate::search::steps::bits::{Bits, Node};
use crate::search::steps::layout::Layout;

pub struct Pairing<const W: usize> {
    /// The steps that may share a domino with each step.
    pub partners: Vec<Bits<W>>,
    /// Whether no step has a choice of partners, so that the keys are few and worth placing first.
    pub is_rigid: bool,
    /// The two ends, and the steps beside each move that need not be linked.
    pub keys: Bits<W>,
    pub linked: Vec<Bits<W>>,
}

impl<const W: usize> Pairing<W> {
    /// `sums` are of steps counted from 1, and `mates` gives the other half of each square's domino.
    pub fn new(sums: &[u32], mates: &[Node], layout: &Layout<W>) -> Self {
        let partners = partners(sums, layout.size());
        let only = |step: Step| {
            let mut partners = partners[step as usize];
            partners.pop().filter(|_| partners.is_empty())
        };
        let is_linked = |step: Step| {
            let both = only(step - 1).zip(only(step));
            both.is_some_and(|(before, own)| before.abs_diff(own) == 1 && before != step)
        };
        let joints = (1..layout.size()).filter(|&step| !is_linked(step));
        let beside = joints.flat_map(|step| [step - 1, step]);
        let linked = |(from, &mate): (Node, &Node)| {
            let is_echoed = |&to: &Node| layout.moves(mate).contains(mates[to as usize]);
            layout.moves(from).nodes().filter(is_echoed).collect()
        };
        Self {
            is_rigid: partners.iter().all(|partners| !partners.has_several()),
            keys: beside.chain([0, layout.size() - 1]).collect(),
            linked: (0..).zip(mates).map(linked).collect(),
            partners,
        }
    }
}

fn partners<const W: usize>(sums: &[u32], size: u32) -> Vec<Bits<W>> {
    let of = |step: Step| {
        let others = sums.iter().filter_map(|sum| sum.checked_sub(step + 2));
        others
            .filter(|&other| other < size && other != step)
            .collect()
    };
    let mut partners: Vec<Bits<W>> = (0..size).map(of).collect();
    // A step with one possible partner takes it away from all the others.
    let mut waiting: Vec<Step> = (0..size).collect();
    while let Some(step) = waiting.pop() {
        let mut own = partners[step as usize];
        let Some(only) = own.pop().filter(|_| own.is_empty()) else {
            continue;
        };
        let alone = Bits::from_iter([step]);
        for rival in (std::mem::replace(&mut partners[only as usize], alone) - alone).nodes() {
            partners[rival as usize].remove(only);
            waiting.push(rival);
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thomasson_s_sums_leave_each_step_one_partner() {
        let partners = partners::<1>(&[49, 81], 64);
        let of = |step: usize| Vec::from_iter(partners[step - 1].nodes().map(|other| other + 1));
        // 17 and 32 add up to 49 too, but 64 and 49 have no other partners.
        assert_eq!([of(1), of(17), of(32), of(33)], [[48], [64], [49], [16]]);
    }
}

//! How states lie in memory.

use super::pairing::Pairing;

/// The states of consecutive patterns.
#[derive(Clone, Default)]
pub struct StateBlock {
    /// Where each pattern's states begin, and where the last one's end.
    pub starts: Vec<u32>,
    pub pairings: Vec<Pairing>,
    /// The ways to each state, as `limbs` digits in base 2^32, the lowest first.
    pub weights: Vec<u32>,
    pub limbs: usize,
}

/// The states of one pattern.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub pairings: &'a [Pairing],
    pub weights: &'a [u32],
    pub limbs: usize,
}

impl StateBlock {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.pairings[..])
            + size_of_val(&self.weights[..])
    }

    /// All its states, as those of one pattern.
    pub fn as_group(&self) -> Group<'_> {
        Group {
            pairings: &self.pairings,
            weights: &self.weights,
            limbs: self.limbs,
        }
    }

    /// Adds a state with the weight of one in a group, which has as many limbs.
    #[inline(always)]
    pub fn push(&mut self, pairing: Pairing, group: Group, place: usize) {
        self.pairings.push(pairing);
        for limb in 0..group.limbs {
            self.weights.push(group.weights[place * group.limbs + limb]);
        }
    }

    pub fn reset(&mut self, limbs: usize) {
        self.starts.clear();
        self.starts.push(0);
        self.pairings.clear();
        self.weights.clear();
        self.limbs = limbs;
    }
}

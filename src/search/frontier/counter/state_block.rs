//! How states lie in memory.

/// The states of consecutive patterns.
#[derive(Clone)]
pub struct StateBlock<P> {
    /// Where each pattern's states begin, and where the last one's end.
    pub starts: Vec<u32>,
    pub pairings: Vec<P>,
    /// The ways to each state, as `limbs` digits in base 2^32, the lowest first.
    pub weights: Vec<u32>,
    pub limbs: usize,
}

/// The states of one pattern.
#[derive(Clone, Copy)]
pub struct Group<'a, P> {
    pub pairings: &'a [P],
    pub weights: &'a [u32],
    pub limbs: usize,
}

impl<P> StateBlock<P> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.pairings[..])
            + size_of_val(&self.weights[..])
    }

    pub fn reset(&mut self, limbs: usize) {
        self.starts.clear();
        self.starts.push(0);
        self.pairings.clear();
        self.weights.clear();
        self.limbs = limbs;
    }
}

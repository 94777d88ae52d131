//! Seeded random numbers for the heuristics.

/// Knuth's linear congruential generator. It is spelled out here because published tours depend on
/// its every value, which no crate promises to keep.
pub struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

//! Seeded random numbers for the heuristics.

/// Knuth's linear congruential generator. It is spelled out here because published tours depend on
/// its every value, which no crate promises to keep.
pub struct Rng(pub u64);

impl Rng {
    /// Seeded by a digest of some text, so that near seeds have nothing in common.
    pub fn of(seed: impl ToString) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(seed.to_string().as_bytes()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

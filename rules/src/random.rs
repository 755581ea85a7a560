//! The one random generator.

use rand::SeedableRng;

/// A named algorithm, because `StdRng` may change between versions, and a seed must keep its result.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// A seed for when the user gave none.
pub fn fresh_seed() -> u64 {
    rand::random()
}

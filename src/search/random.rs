//! Seeded randomness that is the same on every platform.

use rand::SeedableRng;

pub(crate) type Random = rand_chacha::ChaCha8Rng;

/// One of the independent streams of `seed`. Give each repeat or unit its own, so that results do
/// not depend on which thread ran it.
pub(crate) fn seeded(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

//! Seeded randomness that is the same on every platform.

use rand::SeedableRng;

pub(crate) type Random = rand::rngs::ChaCha8Rng;

/// One of the independent streams of `seed`. Give each repeat or unit its own, so that results do
/// not depend on which thread ran it.
pub(crate) fn seeded(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// The lengths of successive restarts: 1, 1, 2, 1, 1, 2, 4, 1, ... (Luby, Sinclair and Zuckerman).
/// Whatever a randomised search's run times, this is within a logarithm of the best fixed length.
pub(crate) fn restarts() -> impl Iterator<Item = u64> {
    let next = |&(run, length): &(u64, u64)| {
        Some(if run & run.wrapping_neg() == length { (run + 1, 1) } else { (run, 2 * length) })
    };
    std::iter::successors(Some((1, 1)), next).map(|(_, length)| length)
}

#[cfg(test)]
mod tests {
    #[test]
    fn restarts_follow_lubys_sequence() {
        let expected = [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1];
        assert_eq!(super::restarts().take(16).collect::<Vec<_>>(), expected);
    }
}

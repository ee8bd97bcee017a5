//! Foresees the work of a large count by cutting it at random until a piece is small enough to run.
//!
//! Each piece's work, divided by the chance of reaching it, is an unbiased estimate of the work of
//! all pieces of its size (Knuth's estimator). Unlike a look at one level, it cannot miss the peak.

use rand::RngExt;

use super::cut::{cut, total_work};
use super::log::{BIT, Log, real};
use super::order::Ordered;
use super::plan::is_efficient;
use super::sweep::{Scratch, count_cycles};
use crate::search::{Control, Random, Stopped, seeded};

/// Pieces are cut until the model expects this many actions, and get a few times as many.
const SMALL: Log = 21 * BIT;
const MOST_ACTIONS: u64 = 1 << 23;
const MOST_MEMORY: usize = 64 << 20;

/// Beyond this, a few samples miss the rare large pieces, and the count takes days in any case.
const TOO_DEEP: Log = 44 * BIT;

/// The model is about right at this size. Pairings multiply faster than it knows, so on the
/// boards up to 10x10 whose levels were sampled, each bit above it was worth some 4/3 bits.
const CALIBRATED: Log = 28 * BIT;

pub(super) fn sampled_actions(
    whole: &Ordered,
    samples: u64,
    control: &Control,
) -> Result<f64, Stopped> {
    let expected = whole.expected_actions();
    if expected > TOO_DEEP {
        return Ok(real(CALIBRATED + (expected - CALIBRATED) * 4 / 3));
    }
    let scratch = &mut Scratch::default();
    let estimates =
        (0..samples).map(|index| sample(whole.clone(), scratch, &mut seeded(0, index), control));
    Ok(estimates.sum::<Result<f64, _>>()? / samples as f64)
}

fn sample(
    mut ordered: Ordered,
    scratch: &mut Scratch,
    random: &mut Random,
    control: &Control,
) -> Result<f64, Stopped> {
    let mut scale = 1.0;
    while ordered.expected_actions() > SMALL
        && let Some(pieces) = cut(&ordered, 2).filter(|pieces| is_efficient(&ordered, pieces))
    {
        control.check()?;
        let (total, mut luck) = (total_work(&pieces), random.random::<f64>());
        let mut chosen = None;
        for piece in pieces {
            let chance = real(piece.ordered.work() - total);
            chosen = Some((piece.ordered, chance));
            luck -= chance;
            if luck < 0.0 {
                break;
            }
        }
        let Some((piece, chance)) = chosen else { return Ok(0.0) };
        (ordered, scale) = (piece, scale / chance);
        ordered.polish(10, random);
    }

    let mut reached = (0, 0.0);
    let outcome =
        count_cycles(&ordered, scratch, control.memory().min(MOST_MEMORY), &mut |position| {
            reached = (position.actions, position.fraction);
            if position.actions > MOST_ACTIONS { Err(Stopped::TimeLimit) } else { control.check() }
        });
    control.check()?;
    let actions = match (outcome, reached) {
        (Ok(_), (actions, _)) => actions as f64,
        // A piece that no cut shrinks is a long board, whose levels are much alike.
        (Err(_), (actions @ 1.., fraction)) if fraction > 0.0 => actions as f64 / fraction,
        _ => real(ordered.expected_actions()),
    };
    Ok(scale * actions)
}

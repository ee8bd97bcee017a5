//! Every operation of every back end, against the same thing done lane by lane.

use rand::RngExt;

use super::{InstructionSet, Isa, Kernel, U16s, dispatch};
use crate::search::{Random, seeded};

fn random_u16s<I: Isa>(isa: I, random: &mut Random) -> I::U16s {
    let mut vector = [isa.u16s(0)];
    for lane in U16s::groups_mut(&mut vector).as_flattened_mut() {
        // Edge values are as likely as all others together.
        *lane =
            [0, 1, 0x7fff, 0xffff].get(random.random_range(0..8)).map_or(random.random(), |&v| v);
    }
    vector[0]
}

struct CheckU16s;

impl Kernel for CheckU16s {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let random = &mut seeded(1, 0);
        for _ in 0..200 {
            let (a, b) = (random_u16s(isa, random), random_u16s(isa, random));
            let pairs = || a.lanes().iter().copied().zip(b.lanes().iter().copied());
            let check = |result: I::U16s, plain: fn(u16, u16) -> u16| {
                assert_eq!(result.lanes(), pairs().map(|(a, b)| plain(a, b)).collect::<Vec<_>>());
            };
            check(a & b, |a, b| a & b);
            check(a | b, |a, b| a | b);
            check(a ^ b, |a, b| a ^ b);
            check(a + b, u16::wrapping_add);
            check(a - b, u16::wrapping_sub);
            check(a.without(b), |a, b| a & !b);
            check(a.saturating_sub(b), u16::saturating_sub);
            check(a.min(b), Ord::min);
            check(a.max(b), Ord::max);
            check(a.where_zero(b), |a, b| if b == 0 { a } else { 0 });
            check(
                a.where_nonzero(b & isa.u16s(0x7fff)),
                |a, b| if b & 0x7fff != 0 { a } else { 0 },
            );
            let equal = pairs().enumerate().map(|(lane, (a, b))| u32::from(a == b) << lane);
            assert_eq!(a.equal_lanes(b), equal.sum());

            let rows: [I::U16s; 8] = std::array::from_fn(|_| random_u16s(isa, random));
            for (index, column) in U16s::transpose(rows).iter().enumerate() {
                for (lane, &value) in column.lanes().iter().enumerate() {
                    assert_eq!(value, rows[lane % 8].lanes()[lane / 8 * 8 + index]);
                }
            }
        }
    }
}

#[test]
fn sixteen_bit_operations_match_plain_arithmetic() {
    InstructionSet::available().for_each(|set| dispatch(set, CheckU16s));
    CheckU16s.run(super::narrow::Narrow(fearless_simd::Fallback::new()));
}

#[test]
fn names_read_back() {
    for set in InstructionSet::available() {
        assert_eq!(set.to_string().parse(), Ok(set));
    }
    assert!("sse9".parse::<InstructionSet>().is_err());
}

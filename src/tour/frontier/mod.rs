//! Counts tours without visiting them: dynamic programming over a moving frontier.
//!
//! A closed tour is a Hamiltonian cycle of the board's graph. An open one becomes a cycle through
//! a *hub*, an extra vertex joined to every cell. The edges are decided one star at a time, and
//! all that the future needs to know of the past is the *frontier*: the cells that have both
//! decided and undecided edges.
//!
//! ```text
//!  frontier cell   a  b  c  d  e        a ──┐     ┌── c      two paths so far,
//!  pattern         1  2  1  1  1            └─ b ─│─── d     a to d and c to e
//!  pairing         d  -  e  a  c                  └── e
//! ```
//!
//! A *state* is a degree [pattern](step) and a [pairing] of its loose ends. Partial tours with the
//! same state have the same completions, so only their number is kept. 7x7 has 8.6 billion open
//! tours, but never more than some 200,000 states.
//!
//! - [`order`] searches for an order with few states, by [`anneal`]ing a [`scan`] under the cost [`model`].
//! - [`plan`] divides the count into [`case`]s by [`cut`]s; those are the units of the [`job`]. A
//!   [`census`] measures them, for the [`forecast`], to [`balance`] shards, and to [`refine`] a heavy one's order.
//! - [`sweep`] counts one case, by its [`schedule`]. It finds the [`live`] patterns backwards, and then
//!   [`advance`]s from [`level`] to level, where each [`star`] of edges [`link`]s and [`combine`]s the
//!   [`rows`] of blocks.
//! - A [`splice`] changes pairings, which are known by their place in a [`pairing_table`] or by their [`rank`].
//! - [`quotient`]s, which have [`parallel`] edges, count symmetric tours, and [`lengths`] a whole strip.

mod across;
mod advance;
mod anneal;
mod balance;
mod case;
mod census;
mod combine;
mod cut;
mod forecast;
mod job;
mod lengths;
mod level;
mod link;
mod live;
mod log;
mod model;
mod order;
mod pairing;
mod pairing_table;
mod parallel;
mod plan;
mod quotient;
mod rank;
mod refine;
mod root;
mod rows;
mod scan;
mod schedule;
mod splice;
mod star;
mod step;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use job::FrontierJob;
pub(super) use lengths::plan_lengths;
pub(super) use quotient::MIN_CELLS as MIN_QUOTIENT_CELLS;
pub(super) use root::Frontier;

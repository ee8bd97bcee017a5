//! Every length of a strip in one sweep.
//!
//! The longest strip is swept from one end. Until the sweep meets an edge that a shorter strip lacks, its
//! states are that strip's too. There a *branch* decides the few edges that the shorter one has left, and
//! gives its count. If the strip is wrapped along its length, those include the edges back to its start.
//!
//! ```text
//!  ────────┬────┬────┬────┬──── 9
//!          └ 5  └ 6  └ 7  └ 8
//! ```
//!
//! Cells are numbered slice by slice, so a strip's are the first of any longer one's. The hub is last.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::advance::Scratch;
use super::case::{Case, Vertex};
use super::forecast::of_one_sweep;
use super::order::Ordered;
use super::parallel::Bundles;
use super::root::BYTES_PER_EDGE;
use super::star::Star;
use super::step::{Frontier, MAX_WIDTH};
use super::sweep::{Course, Position, Sweep, SweepError};
use crate::search::{
    Attempt, Context, Control, Count, Job, Part, Plan, Planning, Scheme, Stopped, Tally, Worker,
    lock,
};
use crate::tour::shape::{Point, Space};
use crate::tour::{Error, MAX_COUNTED_CELLS, Puzzle};

/// It has one unit, and no rows. Its snapshots are those of the longest strip.
const SCHEME: &str = "tour-lengths";

/// Annealing moves, for the longest strips.
const MOST_MOVES: u64 = 600_000;

/// A rectangle or box that grows along one axis.
struct Strip {
    /// That of the longest.
    space: Space,
    axis: usize,
    /// The cells of a slice.
    slice: usize,
    hub: Option<Vertex>,
    /// The cells of the first and the last number.
    ends: Vec<Vertex>,
    /// What each cycle adds to the count.
    weight: u32,
}

struct Lengths {
    strip: Strip,
    longest: Ordered,
    /// The shortest whose count has not been given.
    next: Mutex<usize>,
}

/// One plan for every length from `first` to `last`, unless they are better counted one by one.
pub(in crate::tour) fn plan_lengths(
    first: &Puzzle,
    last: &Puzzle,
    planning: &Planning<'_>,
    control: &Control,
) -> Result<Option<Plan<'static>>, Error> {
    let stored = planning.scheme();
    let Some((strip, shortest)) =
        Strip::new(first, last).filter(|_| stored.is_none_or(|name| name == SCHEME))
    else {
        return Ok(None);
    };
    if strip.cells(strip.longest()) * (strip.space.directions.len() + 1) * BYTES_PER_EDGE / 2
        > control.memory()
    {
        return Ok(None);
    }
    let Some(longest) = strip.ordered(if stored.is_some() { 0 } else { MOST_MOVES }, control)?
    else {
        return Ok(None);
    };
    // Where the sweep is out of reach, the next term alone may not be.
    if let Some(approve) = planning.approve {
        let forecast = of_one_sweep(&longest, control)?;
        if forecast.bytes > control.memory() as f64 || !approve(forecast) {
            return Ok(None);
        }
    }
    let job = Lengths { strip, longest, next: Mutex::new(shortest) };
    Ok(Some(Plan::with_total(job, |_| Count::new(0u8, None).into())))
}

impl Strip {
    /// The strip, and its shortest length.
    fn new(first: &Puzzle, last: &Puzzle) -> Option<(Self, usize)> {
        let (short, space) = (first.space()?, last.space()?);
        let grows = Vec::from_iter((0..3).filter(|&axis| short.sides[axis] != space.sides[axis]));
        let axis = match grows[..] {
            [axis] => axis,
            // Only the longest is left.
            [] => (0..3).max_by_key(|&axis| space.sides[axis])?,
            _ => return None,
        };
        let (cells, shortest) = (last.board().cell_count(), short.sides[axis]);
        let reach =
            space.directions.iter().map(|direction| direction[axis].unsigned_abs()).max()?;
        // A shorter strip is better swept the other way, and a shorter ring has jumps that coincide.
        let widest = (0..3).filter(|&other| other != axis).map(|other| space.sides[other]).max()?;
        let is_suited = shortest >= widest.max(2 * reach + 1)
            && cells <= MAX_COUNTED_CELLS
            && !last.is_distinct();
        let slice = cells / space.sides[axis];
        let (hub, givens) =
            ((!last.is_closed()).then_some(cells), Vec::from_iter(first.board().numbers()));
        let weight = if givens.len() + usize::from(hub.is_some()) == 1 { 2 } else { 1 };
        let mut strip = Self { space, axis, slice, hub, ends: Vec::new(), weight };
        let own = |space: &Space, puzzle: &Puzzle| {
            Vec::from_iter(puzzle.board().numbers().map(|(_, cell)| space.point(cell)))
        };
        let points = own(&short, first);
        strip.ends = points.iter().map(|&point| strip.vertex(point)).collect();
        // In a box that grows, a cell's name does not keep its place.
        let has_same_ends =
            points == own(&strip.space, last) && (hub.is_some() || givens.len() < 2);
        (is_suited && has_same_ends && slice < MAX_WIDTH).then_some((strip, shortest))
    }

    fn longest(&self) -> usize {
        self.space.sides[self.axis]
    }

    fn cells(&self, length: usize) -> usize {
        length * self.slice
    }

    /// Its own axis, and the others with the longer first.
    fn axes(&self) -> Point {
        let [a, b] = [1, 2].map(|step| (self.axis + step) % 3);
        if (self.space.sides[a], b) > (self.space.sides[b], a) {
            [self.axis, a, b]
        } else {
            [self.axis, b, a]
        }
    }

    fn vertex(&self, point: Point) -> Vertex {
        self.axes().iter().fold(0, |vertex, &axis| vertex * self.space.sides[axis] + point[axis])
    }

    /// The edges of a cell in the strip of this length, and whether each is forced.
    fn rays(&self, cell: Vertex, length: usize) -> Vec<(Vertex, bool)> {
        let (mut point, mut rest, mut space) = ([0; 3], cell, self.space.clone());
        for axis in self.axes().into_iter().rev() {
            (point[axis], rest) = (rest % space.sides[axis], rest / space.sides[axis]);
        }
        space.sides[self.axis] = length;
        let jumps = space.landings(point).into_iter().map(|to| (self.vertex(to), false));
        jumps.chain(self.hub.map(|hub| (hub, self.ends.contains(&cell)))).collect()
    }

    /// Whether an edge between two cells goes round the back of a ring of this length.
    fn wraps(&self, [a, b]: [Vertex; 2], length: usize) -> bool {
        self.space.wraps[self.axis] && 2 * (a / self.slice).abs_diff(b / self.slice) > length
    }

    /// The longest strip, in an order that runs along it. No deduction is made, since one at its far end
    /// would not hold for the others. `None` if a cell has no jump.
    fn ordered(&self, moves: u64, control: &Control) -> Result<Option<Ordered>, Stopped> {
        let (length, cells) = (self.longest(), self.cells(self.longest()));
        let rays = (0..cells)
            .flat_map(|cell| self.rays(cell, length).into_iter().map(move |(to, _)| (cell, to)));
        let edges = Vec::from_iter(rays.filter(|&(cell, to)| cell < to));
        let case = |edges: &mut dyn Iterator<Item = (Vertex, Vertex)>| {
            let forced = self.ends.iter().filter_map(|&end| Some((end, self.hub?)));
            Case::as_given(
                cells + usize::from(self.hub.is_some()),
                edges,
                forced,
                self.hub,
                Bundles::default(),
            )
            .ok()
        };
        let is_ahead = |&(a, b): &(Vertex, Vertex)| b == cells || !self.wraps([a, b], length);
        let Some((open, whole)) =
            case(&mut edges.iter().copied().filter(is_ahead)).zip(case(&mut edges.iter().copied()))
        else {
            return Ok(None);
        };
        if (0..cells).any(|cell| open.neighbours(cell).all(|(to, _)| to == cells)) {
            return Ok(None);
        }
        let mut open = Ordered::by_scan(open, |vertex| vertex);
        open.improve_locally(moves, control)?;
        let ends = open.edges.items.iter().map(|&edge| open.model.edges[edge].0);
        let times = FxHashMap::from_iter(ends.zip(0..));
        Ok(Some(Ordered::by_time(whole, |[a, b]| {
            times.get(&[a, b]).map_or((usize::MAX, b), |&time| (time, 0))
        })))
    }
}

impl Lengths {
    fn sweep(&self, sweep: &mut Sweep<'_>, context: &Context<'_>) -> Result<(), SweepError> {
        let (strip, case, first) = (&self.strip, &self.longest.case, *lock(&self.next));
        let give = |cycles| {
            *lock(&self.next) += 1;
            context.host().inspect(|host| host.add_term(cycles * strip.weight));
        };
        // A snapshot is of no use once it is past the first branch.
        let resumed =
            sweep.resume(case).filter(|course| course.done <= self.branch_points(course, first)[0]);
        let mut course = resumed.map_or_else(|| sweep.begin(&self.longest), Ok)?;
        let (stars, ranks) = (course.schedule.stars.clone(), course.schedule.ranks.clone());
        let mut times = FxHashMap::default();
        for (time, star) in stars.iter().enumerate() {
            times.extend(
                star.rays.iter().map(|&(to, _)| ([star.centre.min(to), star.centre.max(to)], time)),
            );
        }
        let mut unmet = BTreeSet::new();
        unmet.extend(0..strip.cells(strip.longest()));
        let (mut frontier, mut done) = (Frontier::new(case, &ranks), 0);
        for (length, point) in (first..strip.longest()).zip(self.branch_points(&course, first)) {
            sweep.advance(&mut course, point)?;
            for star in &stars[std::mem::replace(&mut done, point)..point] {
                frontier.decide(star)?;
                star.rays
                    .iter()
                    .map(|ray| &ray.0)
                    .chain([&star.centre])
                    .for_each(|vertex| _ = unmet.remove(vertex));
            }
            // The edges that are left keep their stars, and those round the back come last.
            let mut left = BTreeMap::<_, BTreeSet<_>>::new();
            let cells = frontier.vertices().into_iter().filter(|&vertex| Some(vertex) != strip.hub);
            for cell in cells.chain(unmet.range(..strip.cells(length)).copied()) {
                for (to, forced) in strip.rays(cell, length) {
                    let ends = [cell.min(to), cell.max(to)];
                    let time = times.get(&ends).copied();
                    let centre = time.map_or(ends[1], |time| stars[time].centre);
                    if time.is_none_or(|time| time >= point) {
                        left.entry((time.unwrap_or(usize::MAX), centre))
                            .or_default()
                            .insert((cell + to - centre, forced));
                    }
                }
            }
            let star =
                |((_, centre), rays)| Star { centre, rays: Vec::from_iter(rays), reached: 0 };
            let ending = frontier.clone().ending(&Vec::from_iter(left.into_iter().map(star)))?;
            give(sweep.branch(&mut course, &ending)?);
        }
        sweep.finish(course).map(give)
    }

    /// For each length from `first` on: the steps that it shares with the longest.
    fn branch_points(&self, course: &Course<'_>, first: usize) -> Vec<usize> {
        let (strip, stars) = (&self.strip, &course.schedule.stars);
        let is_within = |star: &Star, length: usize| {
            let ends = star.rays.iter().map(|ray| ray.0).chain([star.centre]);
            let cells = Vec::from_iter(ends.filter(|&end| Some(end) != strip.hub));
            let wraps =
                |&cell: &Vertex| strip.wraps([cells[cells.len() - 1], cell], strip.longest());
            cells.iter().all(|cell| *cell < strip.cells(length) && !wraps(cell))
        };
        let mut point = 0;
        let shared = (first..strip.longest()).map(|length| {
            point += stars[point..].iter().take_while(|star| is_within(star, length)).count();
            point
        });
        shared.chain([stars.len()]).collect()
    }
}

impl Job for Lengths {
    fn units(&self) -> u64 {
        1
    }

    fn scheme(&self) -> Scheme {
        Scheme::named(SCHEME)
    }

    fn has(&self, part: &Part) -> bool {
        part.path.is_empty()
    }

    fn split(&self, _: &Part, _: &Control) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
        Ok(None)
    }

    /// One thread takes the part with all of the memory, and borrows the others.
    fn memory_per_thread(&self) -> usize {
        usize::MAX
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|_, context| {
            let (scratch, observer) =
                (&mut Scratch::default(), &mut |at: Position| context.check(at.fraction));
            let mut sweep =
                Sweep::new(scratch, context.memory, observer).hosted(context.host(), true);
            let outcome = self.sweep(&mut sweep, context);
            context.control.add_actions(sweep.at.actions);
            match outcome {
                Ok(()) => Ok(Attempt::Counted(Tally::default())),
                Err(SweepError::Stopped(stopped)) => Err(stopped),
                Err(_) => Ok(Attempt::TooLarge),
            }
        })
    }
}

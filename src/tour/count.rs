//! Counts tours exactly, in all or by their start.

use std::ops::ControlFlow;

use super::frontier::MIN_QUOTIENT_CELLS;
use super::plain::DepthFirst;
use super::planner::Planner;
use super::{Error, Puzzle};
use crate::grid::Cell;
use crate::search::{Control, Count, Forecast, Plan, Planning, Total};

/// The most cells on a board whose tours are counted.
pub(crate) const MAX_COUNTED_CELLS: usize = 1 << 16;

/// A way to count tours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The frontier method where the written numbers allow it, and otherwise the search.
    #[default]
    Best,
    /// Dynamic programming, which never visits a single tour.
    Frontier,
    /// A search that visits every tour, from one start of each symmetry class.
    Pruned,
    /// Plain depth-first search from every cell.
    Naive,
    /// The same from one start of each symmetry class.
    Symmetric,
}

impl Algorithm {
    /// Whether it is one of the textbook searches, which keep no checkpoints.
    fn is_plain(self) -> bool {
        matches!(self, Self::Naive | Self::Symmetric)
    }
}

impl Puzzle {
    /// The number of tours.
    ///
    /// Open tours are directed, and start anywhere unless 1 is written. A closed tour of a board
    /// without numbers counts once, whatever its start and direction; with any number written,
    /// every numbering counts.
    ///
    /// Nothing here refuses a count that would take for ever: ask for a [`forecast`](Self::forecast).
    ///
    /// ```
    /// # use quadrille::{Cell, Control, tour::*};
    /// let puzzle = Puzzle::rectangle(6, 6, Moves::knight())?.closed();
    /// assert_eq!(puzzle.count(&Control::new())?.to_u128(), Some(9862));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, control: &Control) -> Result<Count, Error> {
        self.count_with(Algorithm::Best, control)
    }

    /// The same by a chosen algorithm.
    pub fn count_with(&self, algorithm: Algorithm, control: &Control) -> Result<Count, Error> {
        Ok(self.plan_by(algorithm, &Planning::default(), control)?.count(control)?)
    }

    pub(super) fn plan_by(
        &self,
        algorithm: Algorithm,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'static>, Error> {
        let limit = control.limit().filter(|_| !planning.by_start);
        if self.is_distinct() {
            self.require_distinct_defined()?;
            if planning.by_start {
                return Err(Error::DistinctUndefined { case: "by their start" });
            }
            if self.board().cell_count() < MIN_QUOTIENT_CELLS {
                return self.list(control, |_| ControlFlow::Continue(())).map(Plan::direct);
            }
            if !matches!(algorithm, Algorithm::Best | Algorithm::Frontier) {
                return Err(Error::DistinctNeedsFrontier);
            }
        }
        if algorithm.is_plain() {
            let search = DepthFirst::new(self, algorithm, planning.by_start, control)?;
            if limit.is_none() {
                planning.seek_approval(|| search.forecast(control))?;
            }
            return Ok(Plan::direct(match planning.by_start {
                true => Total {
                    names: self.names().map(Vec::from),
                    layers: self.dimensions().layers,
                    ..Total::by_start(self.board().size(), search.per_start(control)?)
                },
                false => search.total(control)?.into(),
            }));
        }
        let planner = Planner::new(self, algorithm, planning, control);
        let Some(limit) = limit.filter(|_| algorithm != Algorithm::Frontier) else {
            return planner?.plan(planning, control);
        };
        // Visiting tours up to a limit is often quicker than counting them all.
        let is_listed = match &planner {
            Ok(planner) => {
                planner.frontier_actions().is_none_or(|actions| actions > 1e7 + 30.0 * limit as f64)
            }
            Err(error) => matches!(error, Error::TooWideToCount | Error::TooManyCells { .. }),
        };
        if is_listed {
            return self.list(control, |_| ControlFlow::Continue(())).map(Plan::direct);
        }
        planner?.plan(&Planning { approve: None, ..*planning }, control)
    }

    /// For each cell of the board in reading order, the number of tours that start there. Closed
    /// tours count as numberings. The control's limit on solutions does not apply.
    ///
    /// ```
    /// # use quadrille::{Cell, Control, tour::*};
    /// let puzzle = Puzzle::rectangle(5, 5, Moves::hundred())?;
    /// let (corner, count) = &puzzle.count_by_start(Algorithm::Best, &Control::new())?[0];
    /// assert_eq!(format!("{corner}: {count}"), "r1c1: 552");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by_start(
        &self,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Vec<(Cell, Count)>, Error> {
        let planning = Planning { by_start: true, ..Planning::default() };
        let rows = self.plan_by(algorithm, &planning, control)?.total(control)?.by_start;
        let counts = self.board().size().cells().zip(rows.into_iter().flatten().flatten());
        Ok(counts.filter_map(|(cell, count)| Some((cell, count?))).collect())
    }

    /// What [`count`](Self::count) would take. Finding out takes some seconds for a large count.
    ///
    /// ```
    /// # use quadrille::{Cell, Control, tour::*};
    /// let forecast = Puzzle::rectangle(6, 6, Moves::hundred())?.forecast(&Control::new())?;
    /// assert!(forecast.seconds < 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forecast(&self, control: &Control) -> Result<Forecast, Error> {
        Planner::new(self, Algorithm::Best, &Planning::default(), control)?.forecast(control)
    }
}

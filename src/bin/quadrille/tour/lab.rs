//! `quadrille tour compare` and `watch`.

use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::{Subcommand, ValueEnum};
use quadrille::Control;
use quadrille::tour::{Puzzle, Solution, Square};

use super::count::CountAlgorithm;
use super::{PuzzleOptions, SolveAlgorithm, print};
use crate::compare::{Answer, Comparison, Contest, Entrant, Nature};
use crate::failure::{Failure, Outcome};
use crate::options::Format;
use crate::watch::{Reach, Viewing};

#[derive(Subcommand)]
pub enum Verb {
    /// Count by each algorithm, find a tour by each heuristic, and show them side by side
    #[command(after_help = "\
Examples:
  quadrille tour compare 5x5
  quadrille tour compare 6x6 --algorithm pruned,frontier --threads 1,2
  quadrille tour compare 10x10 --algorithm warnsdorff,genetic --seeds 20 --output chart.svg")]
    Compare {
        #[command(flatten)]
        puzzle: PuzzleOptions,
        #[command(flatten)]
        comparison: Comparison<Algorithm>,
    },
    /// Watch a search or a heuristic look for a tour, in the terminal or as a GIF
    #[command(after_help = "\
Examples:
  quadrille tour watch 10x10
  quadrille tour watch 5x5 --algorithm pruned --all --delay 10ms
  quadrille tour watch 10x10 --algorithm genetic --output genetic.gif")]
    Watch {
        #[command(flatten)]
        puzzle: PuzzleOptions,
        /// naive, symmetric, pruned, warnsdorff or genetic [default: warnsdorff; pruned with --all
        /// or with numbers in the middle of the tour]
        #[arg(long, value_name = "NAME", hide_possible_values = true)]
        algorithm: Option<Algorithm>,
        /// Each seed gives a heuristic its own run [default: 0]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        viewing: Viewing,
    },
}

/// Those of `count` and those of `solve`, as one list.
#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    Count(CountAlgorithm),
    Solve(SolveAlgorithm),
}

impl ValueEnum for Algorithm {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Algorithm>> = LazyLock::new(|| {
            let counting = CountAlgorithm::value_variants().iter().copied().map(Algorithm::Count);
            counting
                .chain(SolveAlgorithm::value_variants().iter().copied().map(Algorithm::Solve))
                .collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Count(algorithm) => algorithm.to_possible_value(),
            Self::Solve(algorithm) => algorithm.to_possible_value(),
        }
    }
}

impl Verb {
    pub fn run(self) -> Outcome {
        match self {
            Self::Compare { puzzle: options, comparison } => comparison.run(
                |session| options.read(session),
                |puzzle| contests(&options, puzzle, &comparison.algorithms()),
            ),
            Self::Watch { puzzle, algorithm, seed, reach, viewing } => {
                viewing.run(seed.unwrap_or(0), |session| {
                    let puzzle = puzzle.read(session)?;
                    let algorithm = algorithm.unwrap_or_else(|| usual_to_watch(&puzzle, &reach));
                    let trace = match algorithm {
                        Algorithm::Count(_) if seed.is_some() => {
                            return Err(Failure::bad(
                                "--seed applies only to warnsdorff and genetic",
                            ));
                        }
                        Algorithm::Solve(_) if reach.all => {
                            return Err(Failure::bad(
                                "--all does not apply: a heuristic finds one tour",
                            ));
                        }
                        Algorithm::Count(search) => puzzle.trace(search.into(), reach.extent()),
                        Algorithm::Solve(heuristic) => puzzle.trace_heuristic(heuristic.into()),
                    };
                    Ok((algorithm, trace?))
                })
            }
        }
    }
}

/// Warnsdorff's rule neither counts, nor steers for a number in the middle of the tour.
fn usual_to_watch(puzzle: &Puzzle, reach: &Reach) -> Algorithm {
    let middle = 2..puzzle.board().cell_count() as u32;
    let is_in_the_middle =
        |(_, square)| matches!(square, Square::Number(number) if middle.contains(&number));
    match reach.all || puzzle.board().squares().any(is_in_the_middle) {
        true => Algorithm::Count(CountAlgorithm::Pruned),
        false => Algorithm::Solve(SolveAlgorithm::Warnsdorff),
    }
}

/// Counting and finding one tour are different questions, so neither is ranked against the other.
fn contests<'a>(
    options: &PuzzleOptions,
    puzzle: &'a Puzzle,
    algorithms: &[Algorithm],
) -> Vec<Contest<'a>> {
    let kind = if puzzle.is_closed() { "closed " } else { "" };
    let contest = |goal: &str| Contest {
        title: format!("{}, {kind}{}: {goal}", options.board.display(), puzzle.moves()),
        entrants: Vec::new(),
    };
    let (mut all, mut one) = (contest("count the tours"), contest("find one tour"));
    for &algorithm in algorithms {
        match algorithm {
            Algorithm::Count(search) => {
                all.entrants.push(Entrant::counting(search, move |control| {
                    puzzle.count_with(search.into(), control)
                }))
            }
            Algorithm::Solve(heuristic) => {
                let run =
                    move |control: &Control| Ok(puzzle.solve_with(heuristic.into(), control)?);
                let judge = |tour: Option<Solution>| {
                    tour.map_or(Ok(Answer::NoSolution), |tour| judge(puzzle, &tour))
                };
                one.entrants.push(Entrant::new(heuristic, Nature::Random, run, judge));
            }
        }
    }
    vec![all, one]
}

fn judge(puzzle: &Puzzle, tour: &Solution) -> Result<Answer, String> {
    puzzle.check(tour).map_err(|violation| violation.to_string())?;
    let mut line = Vec::new();
    print::entry(&mut line, tour, Format::Line);
    Ok(Answer::Solution(String::from_utf8_lossy(line.trim_ascii_end()).into_owned()))
}

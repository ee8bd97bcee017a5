//! The verbs that every family has. Their arguments and help come from the family's own tables.

mod count;
mod solve;
mod source;

use crate::family::{AlgorithmKind, Verb, VerbInfo};
use crate::service::FamilyInfo;
use clap::{Arg, ArgMatches, Args, Command};
pub use count::{forecasting, plan, total_formats};
pub use source::{Source, option};

use crate::command::compare::Comparison;
use crate::command::devices::DeviceChoice;
use crate::command::failure::Outcome;
use crate::command::long::LongCount;
use crate::command::options::{
    Limits, Presentation, SolutionLimit, algorithm_names, listed, offering, parsed,
};
use crate::command::watch::{Reach, Viewing};
use crate::command::{book, own_verbs};

pub fn command(family: &FamilyInfo) -> Command {
    // Describing every family's options to clap would take longer than a small puzzle.
    Command::new(family.usage.name).about(family.usage.summary).defer(|command| {
        let family = FamilyInfo::named(command.get_name()).expect("it was named after one");
        let command = command.subcommands(family.usage.verbs.iter().map(|info| verb(family, info)));
        let command = own_verbs(family).into_iter().fold(command, |command, (add, _)| add(command));
        command.subcommand_required(true).arg_required_else_help(true)
    })
}

fn verb(family: &'static FamilyInfo, info: &'static VerbInfo) -> Command {
    let mut command = Source::add_arguments(Command::new(info.verb.name()), family, info.verb);
    let algorithms = family.algorithms();
    let able =
        || algorithms.iter().copied().filter(|algorithm| algorithm.verbs.contains(&info.verb));
    let algorithm = Arg::new("algorithm").long("algorithm").value_name("NAME");
    if matches!(info.verb, Verb::Solve | Verb::Count) && able().next().is_some() {
        let help = format!("How to {} [default: the best for the puzzle]", info.verb.name());
        command = command.arg(algorithm.clone().help(help).value_parser(algorithm_names(able())));
    }
    command = match info.verb {
        Verb::Solve | Verb::Draw => searching(command),
        Verb::Count => {
            let command = DeviceChoice::augment_args(SolutionLimit::augment_args(command));
            searching(LongCount::augment_args(command))
        }
        Verb::List => searching(SolutionLimit::augment_args(command)),
        Verb::Check => searching(solve::add_solution(command, info)),
        Verb::Compare => {
            let is_seeded =
                algorithms.iter().any(|algorithm| algorithm.kind == AlgorithmKind::Random);
            Comparison::augment_args(command)
                .mut_arg("algorithm", |arg| arg.value_parser(algorithm_names(algorithms.clone())))
                .mut_arg("seed", |arg| arg.hide(!is_seeded))
                .mut_arg("seeds", |arg| arg.hide(!is_seeded))
        }
        Verb::Watch => {
            // The others are taken too, so that they are refused with a reason.
            let names = listed(&Vec::from_iter(able().map(|algorithm| algorithm.name)), "or");
            let algorithm = algorithm.help(format!("The algorithm to watch: {names}"));
            let algorithm = algorithm.value_parser(algorithm_names(algorithms.clone()));
            let command = command.arg(algorithm.hide_possible_values(true));
            Viewing::augment_args(Reach::augment_args(command))
        }
    };
    if info.verb != Verb::Watch {
        command = command.mut_arg("format", offering(info.formats));
    }
    command.about(info.summary).long_about(None).after_help(info.details)
}

/// Adds the options of any verb that searches and prints.
pub fn searching(command: Command) -> Command {
    Presentation::augment_args(Limits::augment_args(command))
}

pub fn run(family: &'static FamilyInfo, verb: &ArgMatches) -> Outcome {
    let (name, matches) = verb.subcommand().expect("clap requires one");
    let Some(info) = family.usage.verbs.iter().find(|info| info.verb.name() == name) else {
        return own_verbs(family).expect("it has no other verbs").1(verb);
    };
    let source = Source::new(family, info.verb, matches);
    match info.verb {
        Verb::Solve => source.run(info.formats, solve::solve),
        Verb::List => source.run(info.formats, solve::list),
        Verb::Check => source.run(info.formats, solve::check),
        Verb::Draw => source.run(info.formats, |source, session| {
            book::draw(&[&*source.read(session)?.puzzle], session)
        }),
        Verb::Count => count::run(&source, info),
        Verb::Compare => parsed::<Comparison>(matches).run_on(&source),
        Verb::Watch => parsed::<Viewing>(matches).run_on(&source, &parsed(matches)),
    }
}

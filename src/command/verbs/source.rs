//! A puzzle as the command line states it: a word or a file, and its family's options.

use std::any::Any;
use std::path::{Path, PathBuf};

use crate::Notes;
use crate::draw::Format;
use crate::family::{Parameter, Verb};
use crate::search::Fault;
use crate::service::{AnyPuzzle, FamilyInfo, Options, Question, Range, Spec, without_record};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::{Value, json};

use crate::command::failure::{Failure, Outcome};
use crate::command::input::{Document, misread};
use crate::command::options::parsed;
use crate::command::session::Session;
use crate::command::watchdog;

pub struct Source<'a> {
    pub family: &'static FamilyInfo,
    verb: Verb,
    pub matches: &'a ArgMatches,
}

/// What came of reading it.
pub struct Read {
    pub puzzle: Box<dyn AnyPuzzle>,
    pub options: Options,
    /// The puzzle as the user stated it.
    pub spec: Spec,
}

impl<'a> Source<'a> {
    /// Adds the puzzle, and the options that the family's `verb` has.
    pub fn add_arguments(command: Command, family: &'static FamilyInfo, verb: Verb) -> Command {
        let [name, help] = family.usage.puzzle;
        let puzzle = Arg::new("puzzle").value_name(name).help(help);
        let puzzle = match parameters(family, verb).find(|parameter| parameter.is_puzzle) {
            // `check` has a second argument, which then comes first.
            Some(_) if verb == Verb::Check => puzzle,
            Some(other) => puzzle.required_unless_present(other.name).conflicts_with(other.name),
            None => puzzle.required(true),
        };
        command
            .arg(puzzle.value_parser(value_parser!(PathBuf)))
            .args(parameters(family, verb).map(option))
    }

    pub fn new(family: &'static FamilyInfo, verb: Verb, matches: &'a ArgMatches) -> Self {
        Self { family, verb, matches }
    }

    /// Runs a verb that has the usual limits and output.
    pub fn run(
        &self,
        formats: &[Format],
        verb: impl FnOnce(&Self, &mut Session) -> Outcome,
    ) -> Outcome {
        Session::run(&parsed(self.matches), &parsed(self.matches), formats, |session| {
            verb(self, session)
        })
    }

    /// The word or the file's name.
    pub fn argument(&self) -> &Path {
        let name = self.file_option().unwrap_or("puzzle");
        self.matches.get_one::<PathBuf>(name).expect("clap requires it")
    }

    /// The option that names the puzzle's file, if one was given.
    pub fn file_option(&self) -> Option<&'static str> {
        let mut all = parameters(self.family, self.verb);
        all.find(|parameter| parameter.is_puzzle && self.has(parameter.name)).map(|one| one.name)
    }

    /// The range of sizes that the word is meant to be, unless a file has that name.
    pub fn range(&self) -> Result<Option<Range>, Failure> {
        let (word, path) = (self.argument().to_string_lossy(), self.argument());
        let takes_ranges = self.family.usage.verbs.iter().any(|verb| verb.takes_ranges);
        let is_meant = takes_ranges && self.file_option().is_none() && Range::is_meant(&word);
        match is_meant && !path.exists() {
            true if self.verb != Verb::Count => {
                Err(Failure::bad("only count takes a range of sizes"))
            }
            true => Ok(Some(word.parse()?)),
            false => Ok(None),
        }
    }

    /// Whether the verb has this option, and it was given.
    pub fn has(&self, option: &str) -> bool {
        self.matches.try_contains_id(option).unwrap_or(false)
            && self.matches.value_source(option) == Some(clap::parser::ValueSource::CommandLine)
    }

    pub fn read(&self, session: &Session) -> Result<Read, Failure> {
        let (path, range) = (self.argument(), self.range()?);
        let first = range.as_ref().map(|range| range.size(*range.sizes().start()));
        let word = first.unwrap_or_else(|| path.to_string_lossy().into_owned());
        let is_file = word == "-" || self.file_option().is_some();
        let (name, spec) = match self.family.shorthand(&word).filter(|_| !is_file) {
            Some(Ok(spec)) => (word, json!(spec)),
            Some(Err(fault)) if !path.exists() => return Err(fault.into()),
            _ => self.file(session)?,
        };
        let Question { puzzle: spec, mut options, .. } = self.question(spec)?;
        options.range = range;
        let puzzle = with_notes(&name, &spec, session, |notes| spec.read(&session.control, notes))?;
        Ok(Read { puzzle, options, spec })
    }

    /// The puzzle as its family's own type.
    pub fn read_own<P: Any>(&self, session: &Session) -> Result<P, Failure> {
        let puzzle: Box<dyn Any> = self.read(session)?.puzzle;
        Ok(*puzzle.downcast().expect("the verb is this family's"))
    }

    /// The first rule that the file breaks, as a board that is filled in.
    pub fn violation(&self, session: &Session) -> Result<Option<String>, Failure> {
        let (name, spec) = self.file(session)?;
        let spec = self.question(spec)?.puzzle;
        with_notes(&name, &spec, session, |notes| spec.violation(notes))
    }

    pub fn document(&self, path: &Path, session: &Session) -> Result<Document, Failure> {
        Document::read(path, session.control.memory() / self.family.usage.growth)
    }

    fn file(&self, session: &Session) -> Result<(String, Value), Failure> {
        let Document { name, text } = self.document(self.argument(), session)?;
        let text = without_record(text, self.family.usage.name, &name)?;
        let mut spec = json!({ "family": self.family.usage.name });
        spec["text"] = text.into();
        Ok((name, spec))
    }

    /// The spec with the options that were given.
    fn question(&self, spec: Value) -> Result<Question, Fault> {
        let Value::Object(mut fields) = spec else { unreachable!("a spec is an object") };
        for parameter in parameters(self.family, self.verb).filter(|one| self.has(one.name)) {
            let values =
                || self.matches.get_many::<Value>(parameter.name).into_iter().flatten().cloned();
            let value = match parameter.value {
                None => true.into(),
                Some(value) if value.is_list => values().collect(),
                Some(_) => values().next().into(),
            };
            fields.insert(parameter.field.replace('-', "_"), value);
        }
        if self.verb != Verb::Compare && self.has("algorithm") {
            fields.insert("algorithm".into(), json!(self.matches.get_one::<String>("algorithm")));
        }
        Question::from_fields(fields)
    }
}

/// Runs a reader on the spec's text, and reports what it has to say.
fn with_notes<R>(
    name: &str,
    spec: &Spec,
    session: &Session,
    read: impl FnOnce(&mut Notes) -> Result<R, Fault>,
) -> Result<R, Failure> {
    let mut notes = Notes::default();
    // Reading a huge file takes seconds, and asks nobody whether to go on.
    let read = watchdog::may_block(|| read(&mut notes));
    notes.warnings.iter().for_each(|warning| session.warn(warning));
    read.map_err(|fault| misread(name, spec.text(), fault))
}

fn parameters(family: &'static FamilyInfo, verb: Verb) -> impl Iterator<Item = &'static Parameter> {
    family.usage.parameters.iter().filter(move |parameter| parameter.verbs.contains(&verb))
}

pub fn option(parameter: &Parameter) -> Arg {
    let arg = Arg::new(parameter.name).long(parameter.name).help(parameter.help);
    if parameter.is_puzzle {
        return arg.value_name("FILE").value_parser(value_parser!(PathBuf));
    }
    let Some(value) = parameter.value else { return arg.action(ArgAction::SetTrue) };
    let parse = move |text: &str| {
        (value.check)(text)?;
        Ok::<_, String>(match text.parse::<u64>() {
            Ok(number) if value.is_number => json!(number),
            _ => json!(text),
        })
    };
    arg.value_name(value.name)
        .value_parser(parse)
        .action(if value.is_list { ArgAction::Append } else { ArgAction::Set })
        .value_delimiter(value.has_commas.then_some(','))
        // A hole may be marked by -1, or by dashes.
        .allow_hyphen_values(parameter.field == "holes")
        .allow_negative_numbers(!value.is_number)
}

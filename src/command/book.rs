//! `quadrille book`, and the other verbs that print pages.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::Notes;
use crate::draw::Format::{Pdf, Svg};
use crate::draw::{Design, Length, PageSize};
use crate::search::{Fault, FaultKind};
use crate::service::{AnyPuzzle, Book, Collection, FAMILIES, Words};
use clap::{Arg, ArgMatches, Args, value_parser};
use serde_json::Value;

use crate::command::failure::{Failure, Outcome, Status};
use crate::command::input::{Document, Input, cannot_read, misread};
use crate::command::options::{Limits, Presentation};
use crate::command::output::{Output, implied_format};
use crate::command::session::Session;
use crate::command::verbs::option;

/// The largest fonts, for Chinese, are a third of this.
const MAX_FONT_BYTES: u64 = 64 << 20;

/// Bind puzzles of any family into a book to print
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.hide(true)))]
#[command(args(rule_options()))]
#[command(after_help = "\
Each file starts a section. It holds the JSON or CSV of generate, Sudoku in any form, a packing,
or other boards with empty lines between them.

Examples:
  quadrille book easy.json killers.json hidato.json --title \"Summer puzzles\" --output book.pdf
  quadrille book mine.txt --paper 6x9in --large-print --output book.pdf
  quadrille book --list-words > de.txt       then translate it, and add --words de.txt")]
pub struct BookOptions {
    /// Files of puzzles (- for stdin), or the names of built-in ones
    #[arg(value_name = "FILE", required_unless_present = "list_words")]
    files: Vec<PathBuf>,

    /// The family of files that could be read as several
    #[arg(long, value_parser = Vec::from_iter(Collection::families().map(|own| own.name)), ignore_case = true)]
    family: Option<String>,

    /// Take puzzles that have several solutions, and print one of those
    #[arg(long)]
    allow_several: bool,

    #[command(flatten)]
    words: Wording,
    #[command(flatten)]
    pages: Pages,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Args)]
#[command(next_help_heading = "Words")]
struct Wording {
    /// The title [default: Puzzles]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A line under the title
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,

    /// A name for the title page
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// The heading of a file's section; repeat it for each file in turn [default: its kind and grade]
    #[arg(long, value_name = "TEXT")]
    section: Vec<String>,

    /// Replace the fixed words by those in FILE, which has lines like answers = Solutions
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// Replace one, like answers=Solutions; may be repeated
    #[arg(long, value_name = "KEY=TEXT")]
    word: Vec<String>,

    /// Print the fixed words with their keys, and make no book
    #[arg(long)]
    list_words: bool,

    /// A TrueType font for words that are not in Latin letters
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Pages")]
struct Pages {
    /// Their size: a4, a5, letter, legal, or one like 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: PageSize,

    /// How many puzzles share a page [default: as many as leave room to write]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=48))]
    per_page: Option<u8>,

    /// Set all words in 16 points or more, with fewer and larger puzzles and answers
    #[arg(long)]
    large_print: bool,

    /// What stays clear at each edge, like 0.5in or 12mm [default: 0.5in, and more from A4 up]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// What is added to that at the binding [default: enough for print-on-demand, by the number of pages]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
}

fn rule_options() -> impl Iterator<Item = Arg> {
    Collection::parameters().map(|own| option(own).help(own.help_for_books).help_heading(None))
}

impl BookOptions {
    pub fn run(self, matches: &ArgMatches) -> Outcome {
        if self.words.list_words {
            return Output::stdout()
                .write(self.words.read(usize::MAX)?.to_string())
                .map(|()| Status::Answered);
        }
        if self.words.section.len() > self.files.len() {
            return Err(Failure::bad("there are more --section headings than files"));
        }
        let given = |name: &str| Some((name.to_owned(), matches.get_one::<Value>(name)?.clone()));
        let collection = Collection {
            family: self.family.as_ref().map(|family| family.to_lowercase()),
            defaults: Collection::parameters().filter_map(|own| given(own.name)).collect(),
        };
        let implied =
            self.presentation.output.as_deref().map(implied_format).transpose()?.flatten();
        let presentation = Presentation {
            format: self.presentation.format.or(implied).or(Some(Pdf)),
            output: self.presentation.output.clone(),
            ..self.presentation
        };
        Session::run(&self.limits, &presentation, &[Pdf], |session| {
            if let Some(path) = self.files.iter().find(|path| session.output.replaces(path)) {
                return Err(Failure::bad(format!(
                    "the book would replace {}, which it is made from",
                    path.display()
                )));
            }
            let book = Book::new(self.design()?, self.words.read(session.control.memory())?)?;
            write_pdf(book, session, |book, session| {
                (0..self.files.len())
                    .try_for_each(|index| self.add(index, &collection, book, session))
            })
        })
    }

    fn design(&self) -> Result<Design, Failure> {
        let (Wording { title, subtitle, author, font, .. }, pages) = (&self.words, &self.pages);
        let [title, subtitle, author] =
            [title, subtitle, author].map(|text| text.as_deref().unwrap_or_default());
        let mut design =
            Design::book(title).with_subtitle(subtitle).with_author(author).with_paper(pages.paper);
        design = pages.per_page.map(usize::from).into_iter().fold(design, Design::with_per_page);
        design = pages.margin.into_iter().fold(design, Design::with_margin);
        design = pages.gutter.into_iter().fold(design, Design::with_gutter);
        if let Some(path) = font {
            let mut bytes = Vec::new();
            let read = Input::open(path)?.take(MAX_FONT_BYTES + 1).read_to_end(&mut bytes);
            if read.map_err(|error| cannot_read(path.display(), &error))? as u64 > MAX_FONT_BYTES {
                return Err(Failure::bad(format!(
                    "{} is too large: a font may have 64 MiB",
                    path.display()
                )));
            }
            design = design.with_font(bytes);
        }
        Ok(if pages.large_print { design.with_large_print() } else { design })
    }

    fn add(
        &self,
        index: usize,
        collection: &Collection,
        book: &mut Book,
        session: &Session,
    ) -> Result<(), Failure> {
        let (control, mut notes) = (&session.control, Notes::default());
        let Document { name, text } = document(&self.files[index], control.memory() / 8)?;
        let named = |fault: Fault| match fault.kind() {
            FaultKind::Text(_) | FaultKind::Stopped(_) => misread(&name, &text, fault),
            kind => Fault::new(kind, format_args!("{name}: {fault}")).into(),
        };
        let items = collection.read(&text, book.remaining(), control, &mut notes).map_err(named)?;
        notes
            .warnings
            .iter()
            .take(10)
            .for_each(|warning| session.warn(format_args!("{name}: {warning}")));
        book.start_section(self.words.section.get(index).map(String::as_str));
        book.add_all(&items, self.allow_several, control).map_err(named)
    }
}

/// A file, or else the built-in puzzle of that name.
fn document(path: &Path, memory: usize) -> Result<Document, Failure> {
    let name = path.to_string_lossy();
    let mut specs = FAMILIES.iter().filter_map(|family| family.shorthand(&name)?.ok());
    match specs.find(|spec| !spec.text().is_empty() && !path.exists()) {
        Some(spec) => Ok(Document { name: name.to_string(), text: spec.text().to_owned() }),
        None => Document::read(path, memory),
    }
}

impl Wording {
    fn read(&self, memory: usize) -> Result<Words, Failure> {
        let mut words = Words::default();
        if let Some(path) = &self.words {
            let Document { name, text } = Document::read(path, memory)?;
            words = text.parse().map_err(|fault| misread(&name, &text, fault))?;
        }
        for word in &self.word {
            let (key, text) = word
                .split_once('=')
                .ok_or_else(|| Failure::bad("write --word like answers=Solutions"))?;
            words.set(key, text)?;
        }
        Ok(words)
    }
}

/// Has `fill` add the puzzles, and writes the book.
pub fn write_pdf(
    mut book: Book,
    session: &mut Session,
    fill: impl FnOnce(&mut Book, &Session) -> Result<(), Failure>,
) -> Outcome {
    if session.output.is_terminal() {
        return Err(Failure::bad("a PDF is not for the terminal; add --output FILE.pdf"));
    }
    fill(&mut book, session)?;
    session.output.write(book.into_pdf(&session.control)?).map(|()| Status::Answered)
}

/// The verb `draw`: one puzzle as SVG, or any number as PDF.
pub fn draw(puzzles: &[&dyn AnyPuzzle], session: &mut Session) -> Outcome {
    match (session.output.format.unwrap_or(Svg), puzzles) {
        (Svg, [puzzle]) => {
            session.output.write(puzzle.unsolved()?.to_svg()).map(|()| Status::Answered)
        }
        (Svg, _) => {
            Err(Failure::bad("a picture shows one puzzle; for more, use --output FILE.pdf"))
        }
        _ => {
            let design = Design::sheets("");
            let design = if puzzles.len() == 1 { design.with_per_page(1) } else { design };
            write_pdf(Book::new(design, Words::default())?, session, |book, session| {
                Ok(puzzles
                    .iter()
                    .try_for_each(|&puzzle| book.add_unsolved(puzzle, &session.control))?)
            })
        }
    }
}

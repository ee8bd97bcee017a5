//! New puzzles, and books.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use quadrille::draw::{Design, Format};
use quadrille::family::{Family, Generate, Grade};
use quadrille::search::Fault;
use quadrille::service::{AnyPuzzle, Book, Collection, Item, Words};
use quadrille::{Control, Notes, command, stars, sudoku, tour};

use crate::puzzle::Puzzle;
use crate::search::{Limits, quickly};

/// What to make. A tour has a `board`, stars have a number of `stars`, and anything else is a Sudoku.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    count: u64,
    grade: Option<String>,
    attempts: Option<u64>,
    #[pyo3(default)]
    board: Option<Py<Puzzle>>,
    #[pyo3(default)]
    stars: Option<usize>,
    #[pyo3(default)]
    size: usize,
    #[pyo3(default)]
    variant: String,
    #[pyo3(default)]
    symmetry: String,
    #[pyo3(default)]
    clues: Option<usize>,
    #[pyo3(default)]
    technique: Option<String>,
}

/// Each with its solution's line and its grade.
type Made = Vec<(Puzzle, String, Option<&'static str>)>;

#[pyfunction]
pub fn generate(py: Python<'_>, recipe: Recipe, limits: &Limits) -> PyResult<Made> {
    limits.run(py, |control| {
        let Recipe { count, size, attempts, .. } = recipe;
        let grade = recipe.grade.as_deref().map(str::parse::<Grade>).transpose()?;
        macro_rules! make {
            ($family:ident, $generator:expr) => {{
                let generator = grade.into_iter().fold($generator, $family::Generator::with_grade);
                made(
                    &attempts.into_iter().fold(generator, $family::Generator::with_attempts),
                    count,
                    control,
                )
            }};
        }
        match (&recipe.board, recipe.stars) {
            (Some(board), _) => {
                make!(tour, tour::Generator::new(board.get().own::<tour::Puzzle>()?.clone()))
            }
            (_, Some(each)) => make!(stars, stars::Generator::new(size).with_stars(each)),
            _ => make!(sudoku, recipe.for_sudoku()?),
        }
    })
}

impl Recipe {
    fn for_sudoku(&self) -> Result<sudoku::Generator, Fault> {
        let generator = (sudoku::Generator::new().with_size(self.size).with_ratings())
            .with_variant(self.variant.parse()?)
            .with_symmetry(self.symmetry.parse()?);
        let technique = self.technique.as_deref().map(str::parse).transpose()?;
        let generator = technique.into_iter().fold(generator, sudoku::Generator::with_technique);
        Ok(self.clues.into_iter().fold(generator, sudoku::Generator::with_clues))
    }
}

fn made<G: Generate<Puzzle: AnyPuzzle>>(
    generator: &G,
    count: u64,
    control: &Control,
) -> Result<Made, Fault> {
    let mut made = Vec::new();
    for new in generator.collect(count, control)? {
        let mut line = Vec::new();
        new.puzzle.write(&new.solution, Format::Line.into(), &mut line).map_err(Fault::refused)?;
        let line = String::from_utf8_lossy(&line).trim_end().to_owned();
        made.push((
            Puzzle::new(Box::new(new.puzzle), Notes::default()),
            line,
            new.grade.map(Grade::name),
        ));
    }
    Ok(made)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BookOptions {
    title: String,
    subtitle: String,
    author: String,
    paper: String,
    per_page: Option<usize>,
    large_print: bool,
    margin: Option<String>,
    gutter: Option<String>,
    words: BTreeMap<String, String>,
    font: Option<Vec<u8>>,
    allow_several: bool,
    family: Option<String>,
    /// In JSON.
    defaults: String,
}

/// A puzzle with its grade, or the text of a file of puzzles.
#[derive(FromPyObject)]
pub enum Content {
    One(Py<Puzzle>, Option<String>),
    File(String),
}

/// The PDF of these sections, each with its heading.
#[pyfunction]
pub fn book(
    py: Python<'_>,
    sections: Vec<(Option<String>, Vec<Content>)>,
    options: BookOptions,
    limits: &Limits,
) -> PyResult<Vec<u8>> {
    limits.run(py, |control| {
        let (mut words, notes) = (Words::default(), &mut Notes::default());
        options.words.iter().try_for_each(|(key, text)| words.set(key, text))?;
        let mut collection = Collection::default();
        collection.family.clone_from(&options.family);
        collection.defaults = serde_json::from_str(&options.defaults).map_err(Fault::refused)?;
        let mut book = Book::new(options.design()?, words)?;
        for (heading, contents) in &sections {
            let mut items = Vec::new();
            for content in contents {
                match content {
                    Content::File(text) => {
                        items.extend(collection.read(text, book.remaining(), control, notes)?)
                    }
                    Content::One(own, grade) => {
                        let grade = grade.as_deref().map(str::parse).transpose()?;
                        items.push(Item::new(own.get().puzzle.spec().read(control, notes)?, grade));
                    }
                }
            }
            book.start_section(heading.as_deref());
            book.add_all(&items, options.allow_several, control)?;
        }
        book.into_pdf(control)
    })
}

impl BookOptions {
    fn design(&self) -> Result<Design, Fault> {
        let length = |text: &Option<String>| {
            text.as_deref().map(str::parse).transpose().map_err(Fault::refused)
        };
        let mut design =
            Design::book(&self.title).with_subtitle(&self.subtitle).with_author(&self.author);
        design = design.with_paper(self.paper.parse().map_err(Fault::refused)?);
        design = self.per_page.into_iter().fold(design, Design::with_per_page);
        design = length(&self.margin)?.into_iter().fold(design, Design::with_margin);
        design = length(&self.gutter)?.into_iter().fold(design, Design::with_gutter);
        design = self.font.iter().cloned().fold(design, Design::with_font);
        Ok(if self.large_print { design.with_large_print() } else { design })
    }
}

#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    quickly(py, || command::write_file(&path, bytes))
}

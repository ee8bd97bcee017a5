//! Reads a puzzle file: keywords at the margin, and indented pictures.

mod board;
mod picture;
mod pieces;
mod section;
mod sets;
mod solution;

use section::{Keyword, Section, choose};
use sets::SETS;

use super::puzzle::{ANY, Piece, Turn};
use super::{Error, Lattice, Puzzle};
use crate::grid::Located;

type Reading<T> = Result<T, Located<Error>>;

impl Puzzle {
    /// Reads a puzzle file.
    ///
    /// ```
    /// let puzzle = quadrille::pack::Puzzle::parse(
    ///     "
    ///     board
    ///       . . . .
    ///       . . # #
    ///     pieces
    ///       A A
    ///     count A any",
    /// )?;
    /// assert_eq!(puzzle.cell_count(), 6);
    /// # Ok::<(), quadrille::Located<quadrille::pack::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        let sections = Section::split(text)?;
        let all = |keyword| sections.iter().filter(move |section| section.keyword == keyword);
        let only = |keyword| {
            let mut found = all(keyword);
            match (found.next(), found.next()) {
                (Some(first), Some(second)) => Err(second.repeats(first)),
                (first, _) => Ok(first),
            }
        };
        let missing = |keyword| Located::new(None, Error::Missing { keyword });
        let board = only(Keyword::Board)?.ok_or_else(|| missing("board"))?;
        all(Keyword::Pieces).next().ok_or_else(|| missing("pieces"))?;

        let (mut lattice, mut turn) = (None, Turn::All);
        if let Some(section) = only(Keyword::Grid)? {
            let name = section.single_word("grid hex")?;
            lattice = Some(choose("grid", section, name, Lattice::NAMES)?);
        }
        let mut require = |section: &Section<'_>, needs| match *lattice.get_or_insert(needs) {
            has if has == needs => Ok(()),
            has => Err(section.error(section.argument, Error::WrongLattice { needs, has })),
        };
        if board::dimensions(board)?.len() == 3 {
            require(board, Lattice::Cube)?;
        }
        let mut sources = Vec::new();
        for section in all(Keyword::Pieces) {
            let mut set = None;
            if !section.argument.is_empty() {
                let name = section.single_word("pieces pentominoes")?;
                let known = SETS.iter().map(|set| (set.name, set));
                set = Some(choose("set of pieces", section, name, known)?);
            }
            sources.push((section, set));
        }
        // Flat pieces of squares also serve as solids, so they have the last word.
        let mut sets = Vec::from_iter(sources.iter().filter_map(|&(at, set)| Some((at, set?))));
        sets.sort_by_key(|(_, set)| set.lattice == Lattice::Square);
        for (section, set) in sets {
            require(section, set.lattice).or_else(|error| match set.lattice {
                Lattice::Square => require(section, Lattice::Cube).or(Err(error)),
                _ => Err(error),
            })?;
            if set.is_one_sided {
                turn = Turn::OneSided;
            }
        }
        if let Some(section) = only(Keyword::Turn)? {
            let turns = [("all", Turn::All), ("one-sided", Turn::OneSided), ("none", Turn::None)];
            turn = choose("turn", section, section.single_word("turn one-sided")?, turns)?;
        }

        let lattice = lattice.unwrap_or(Lattice::Square);
        let mut pieces = pieces::read(lattice, &sources)?;
        read_counts(all(Keyword::Count), &mut pieces)?;
        let bare =
            Self { lattice, cells: Vec::new(), holes: Vec::new(), pieces, turn, distinct: false };
        board::read(bare, board)
    }
}

fn read_counts<'a>(
    sections: impl Iterator<Item = &'a Section<'a>>,
    pieces: &mut [Piece],
) -> Reading<()> {
    const EXAMPLE: &str = "count A 2, count A 0..2, count A 1..any or count A any";
    let mut counted_by = vec![None; pieces.len()];
    for section in sections {
        let bad = |text| section.error(text, Error::BadLine { example: EXAMPLE });
        let (name, count) = section
            .argument
            .split_once(char::is_whitespace)
            .ok_or_else(|| bad(section.argument))?;
        let index = (pieces.iter().position(|piece| name.chars().eq([piece.name])))
            .ok_or_else(|| section.error(name, Error::UnknownPiece { name: name.to_owned() }))?;
        if let Some(first) = counted_by[index].replace(section) {
            return Err(section.repeats(first));
        }
        let number = |text: &str| text.trim().parse::<u32>().ok();
        let is_any = |text: &str| text.trim().eq_ignore_ascii_case("any");
        let range = match count.split_once("..") {
            None if is_any(count) => Some((0, ANY)),
            None => number(count).zip(number(count)),
            Some((least, most)) if most.is_empty() || is_any(most) => number(least).zip(Some(ANY)),
            Some((least, most)) => number(least).zip(number(most)),
        };
        (pieces[index].least, pieces[index].most) =
            range.filter(|(least, most)| least <= most).ok_or_else(|| bad(count.trim_start()))?;
    }
    Ok(())
}

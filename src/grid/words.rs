//! Words in a text: where one stands, and what a misspelt one may have meant.

use super::{Place, quoted};

/// The place of `word`, which must be a slice of the numbered line.
pub(crate) fn place_of((number, line): (usize, &str), word: &str) -> Place {
    Place { line: number, column: line[..offset_in(line, word)].chars().count() + 1 }
}

/// Where `part` starts in `text`. It is past the end if `part` is not a slice of it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// The known word that `word` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST: usize = 40;
    let (lower, slips) = (word.to_lowercase(), word.chars().count() / 3);
    (known.into_iter())
        .filter(|other| other.len() <= LONGEST && other.len().abs_diff(word.len()) <= slips)
        .map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other.to_owned())
}

/// The end of a message about an unknown word.
pub(crate) fn did_you_mean(near: &Option<String>) -> String {
    near.as_ref().map_or_else(String::new, |near| format!("; did you mean {}?", quoted(near)))
}

/// Like `1 cell` or `2 cells`.
pub(crate) fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_word_is_suggested() {
        let near = |word| nearest(word, ["board", "pieces", "a"]);
        assert_eq!(near("baord").as_deref(), Some("board"));
        assert_eq!(near("Piece").as_deref(), Some("pieces"));
        assert_eq!([near("b"), near("table")], [None, None]);
    }
}

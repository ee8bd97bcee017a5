"""Books to print."""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _input, _native
from ._options import Limits, Path, limits, whole
from ._puzzle import NewPuzzle, Puzzle
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

Content = Puzzle[Any] | NewPuzzle[Any, Any] | Path


def book(
    puzzles: Content | Iterable[Content] | Mapping[str, Iterable[Content]],
    output: Path | None = None,
    *,
    title: str = "",
    subtitle: str = "",
    author: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    large_print: bool = False,
    margin: str | None = None,
    gutter: str | None = None,
    words: Mapping[str, str] | None = None,
    font: Path | None = None,
    allow_several: bool = False,
    family: str | None = None,
    moves: str | None = None,
    stars: int | None = None,
    **options: Unpack[Limits],
) -> bytes:
    """Binds puzzles of any family, or files of them, and gives the PDF. A dict has a section for each key."""
    sections = puzzles.items() if isinstance(puzzles, Mapping) else [(None, puzzles)]
    design = {
        "title": title,
        "subtitle": subtitle,
        "author": author,
        "paper": paper,
        "per_page": whole(per_page, "per_page", 1),
        "large_print": large_print,
        "margin": margin,
        "gutter": gutter,
        "words": dict(words or {}),
        "font": None if font is None else pathlib.Path(font).read_bytes(),
        "allow_several": allow_several,
        "family": family,
        "defaults": json.dumps({"moves": moves, "stars": whole(stars, "stars", 1)}),
    }
    pdf = _native.book([(heading, _contents(own)) for heading, own in sections], design, limits(options, Limits))
    if output is not None:
        _native.write_file(output, pdf)
    return pdf


def _contents(source: Any) -> list[tuple[_native.Puzzle, str | None] | str]:
    if isinstance(source, NewPuzzle):
        return [(source.puzzle._inner, source.grade)]
    if isinstance(source, Puzzle):
        return [(source._inner, None)]
    if isinstance(source, str | bytes | os.PathLike):
        return [_input.text_of(source) or ""]
    if not isinstance(source, Iterable):
        raise InputError(f"a book takes puzzles, texts and files, and not {source!r}")
    return [content for item in source for content in _contents(item)]

import pickle
import shutil
import subprocess
import sysconfig

import pytest
import quadrille
from quadrille import cover, pack, queens, stars, sudoku, tour

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

PUZZLES = [
    (tour.Puzzle("3x4", moves="knight"), 16),
    (tour.Puzzle([((0, 0), "b"), ("b", 3)]), 2),
    (sudoku.Puzzle("." * 16, rules="diagonal"), 48),
    (queens.Puzzle(8, distinct=True), 12),
    (pack.Puzzle("board 2x4\npieces dominoes"), 5),
    (stars.Puzzle("AAAA\nBBBB\nCCCC\nDDDD"), 2),
    (cover.Puzzle({"x": [1], "y": [2], "z": [1, 2]}), 2),
]


@pytest.mark.parametrize(("puzzle", "count"), PUZZLES, ids=repr)
def test_every_family_has_the_same_verbs(puzzle, count):
    solutions = set(puzzle.list())
    assert puzzle.count() == len(solutions) == count
    assert puzzle.count(limit=1) == len(list(puzzle.list(limit=1))) == 1
    assert puzzle.check(puzzle.solve()) is None
    for thing in [puzzle, *solutions]:
        copy = pickle.loads(pickle.dumps(thing))
        assert (copy, hash(copy), str(copy), repr(copy)) == (thing, hash(thing), str(thing), repr(thing))
        assert (thing._repr_svg_() or "").startswith("<svg") == (count != 2 or puzzle.family == "stars")
    assert [other for other, _ in PUZZLES if other == puzzle] == [puzzle]
    assert getattr(quadrille, puzzle.family).count(puzzle) == count


def test_counts_have_any_size():
    assert pack.count("board 12x12\npieces dominoes") == 53_060_477_521_960_000
    assert pack.count("board 2x200\npieces dominoes") == 453_973_694_165_307_953_197_296_969_697_410_619_233_826
    assert queens.sequence("4..6") == {4: 2, 5: 10, 6: 4}
    assert tour.sequence("3x3..4", moves="knight") == {3: 0, 4: 16}
    assert 10_000 < tour.estimate("5x5", repeats=10).tours < 15_000


def test_no_solution_has_a_reason():
    board = tour.Puzzle("5x5", moves="knight", closed=True)
    assert board.solve() is None
    assert "colour" in board.why_unsolvable()
    assert "attack" in queens.check(4, [0, 1, 2, 3])


def test_reasoning():
    assert sudoku.check(LINE) == "unique"
    assert sudoku.rate(LINE).grade == "easy"
    assert sudoku.hint(LINE).step == sudoku.explain(LINE)[0]
    assert sudoku.hint(LINE, LINE.replace(".", "1", 1)).mistakes == ((0, 2),)
    assert sudoku.candidates(LINE)[0][2] == {4}
    assert sudoku.Puzzle(sudoku.Puzzle(LINE).link).grid == sudoku.Puzzle(LINE).grid
    with pytest.raises(quadrille.NoSolution):
        sudoku.hint(LINE.replace(".", "1", 1))


def test_new_puzzles_follow_their_seed_and_can_be_bound(tmp_path):
    def make(threads):
        options = {"count": 2, "seed": 5, "threads": threads}
        killers = sudoku.generate(size=6, variant="killer", **options)
        return killers + tour.generate("5x5", moves="king", **options) + stars.generate(6, grade="easy", **options)

    made = make(1)
    assert made == make(2) == pickle.loads(pickle.dumps(made))
    assert all(list(new.puzzle.list()) == [new.solution] for new in made)
    pdf = quadrille.book([made, LINE], tmp_path / "book.pdf", words={"answers": "Solutions"})
    assert pdf.startswith(b"%PDF") and (tmp_path / "book.pdf").read_bytes() == pdf
    with pytest.raises(quadrille.NoSolution, match="several"):
        quadrille.book(queens.Puzzle(8))
    with pytest.raises(quadrille.GaveUp, match="made"):
        stars.generate(4, count=100_000, attempts=20)


def test_a_book_takes_the_family_and_the_rules_that_its_texts_lack():
    hidato = "1 . 3\n. . 4\n9 . .\n"
    assert quadrille.book(hidato, family="tour", moves="king", allow_several=True).startswith(b"%PDF")
    with pytest.raises(quadrille.NoSolution):
        quadrille.book(hidato, family="tour")
    with pytest.raises(quadrille.NoSolution, match="2 stars"):
        quadrille.book("ABBB\nAABC\nDDCC\nDDDC", family="stars", stars=2)


def test_the_command_is_installed_and_shares_checkpoints(tmp_path):
    def run(*arguments):
        command = shutil.which("quadrille", path=sysconfig.get_path("scripts"))
        return subprocess.run([command, *arguments], capture_output=True, text=True, cwd=tmp_path)

    assert queens.count(10, checkpoint=tmp_path / "ten") == 724
    assert run("queens", "count", "10", "--checkpoint", "ten").stdout == "724\n"
    with pytest.raises(quadrille.InputError, match="another count"):
        queens.count(11, checkpoint=tmp_path / "ten")
    assert run("queens", "solve", "3").returncode == 1
    assert run("--version").stdout == f"quadrille {quadrille.__version__}\n"
    script = run("slurm", "submit", "--dry-run", "--dir", "job", "--shards", "2", "--", "queens", "count", "10").stdout
    assert sysconfig.get_path("scripts") in script

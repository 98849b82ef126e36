"""The public functions. Each checks its arguments and makes one call.

A box is its rows by columns, as in "3x2". Symbols are the characters for the digits from 1 up,
as in "0123456789ABCDEF". Each holds for the puzzles of its size.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from gridmill import _arguments as check
from gridmill._arguments import Path, Range
from gridmill._protocol import Columns, Shape, call

Grids = Iterable[Any]


def solve(
    puzzles: Grids,
    *,
    limit: int = 2,
    columns: Sequence[str] | None = None,
    solver: str | None = None,
    max_guesses: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Solve each puzzle, and count its solutions up to limit.

    The columns are puzzle, solution, status, solutions and guesses, or any of the command's.
    """
    options: dict[str, object] = {
        "limit": check.positive("limit", limit),
        "columns": check.names("columns", columns),
        "solver": check.word("solver", solver),
        "max_guesses": check.positive("max_guesses", max_guesses),
    }
    options |= _common(box, symbols, cell_offset, workers)
    return call("solve", {"puzzles": puzzles}, options)


def rate(
    puzzles: Grids,
    *,
    max_rating: float | None = None,
    columns: Sequence[str] | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Rate each unique puzzle on the scale of Sudoku Explainer.

    The columns are puzzle, status, se_rating, technique and level, or any of the command's.
    A puzzle above max_rating gets a lower bound, and the technique "lower-bound".
    """
    options: dict[str, object] = {
        "max_rating": check.number("max_rating", max_rating),
        "columns": check.names("columns", columns),
    }
    options |= _common(None, symbols, cell_offset, workers)
    return call("rate", {"puzzles": puzzles}, options)


def explain(
    puzzles: Grids,
    *,
    method: str = "matching",
    max_steps: int | None = None,
    max_rating: float | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Trace how each puzzle is solved, by the method "matching" or "human".

    The columns are puzzle, status, solution, events and text. An event is a dict with a kind,
    and where they apply a cell from 0, a digit from 1, a technique and a depth. A trace of
    over max_steps (1,000 by default), or above max_rating, is None, and a warning counts those.
    """
    options: dict[str, object] = {
        "method": check.word("method", method),
        "max_steps": check.positive("max_steps", max_steps),
        "max_rating": check.number("max_rating", max_rating),
    }
    options |= _common(None, symbols, cell_offset, workers)
    return call("explain", {"puzzles": puzzles}, options)


def generate(
    count: int,
    *,
    seed: int | None = None,
    start: int = 0,
    size: int | None = None,
    level: str | None = None,
    technique: str | None = None,
    rating: Range | None = None,
    clues: Range | None = None,
    guesses: Range | None = None,
    symmetry: str | None = None,
    columns: Sequence[str] | None = None,
    shape: Shape | None = None,
    box: str | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Make the puzzles from start up to start + count of an endless list, each proven unique.

    The list depends only on the seed and on what is asked of the puzzles. Without a
    seed, each call draws its own. A range is a number, or a pair with None for an open end.

    The columns are puzzle, solution, clues and guesses, and if a difficulty is asked for also
    se_rating, technique and level. A shape such as (81,) or (9, 9) makes them arrays.

    The size is 4, 6, 8, 9, 12, 16 or 25: by default that of box or shape, or else 9. Only 9x9
    has levels, techniques and ratings, and 25x25 needs clues.
    """
    count = check.whole("count", count, 0)
    options = {
        "count": count,
        "grid_size": check.positive("size", size, 2**15),
        "level": check.word("level", level),
        "technique": check.word("technique", technique),
        "rating": check.bounds("rating", rating),
        "clues": check.bounds("clues", clues),
        "guesses": check.bounds("guesses", guesses),
        "symmetry": check.word("symmetry", symmetry),
        "columns": check.names("columns", columns),
        **check.stream(seed, start),
        **_common(box, symbols, cell_offset, workers),
    }
    return call("generate", {}, options, shape=check.grid_shape(shape), rows=count)


def shuffle(
    puzzles: Grids,
    solutions: Grids | None = None,
    *,
    seed: int | None = None,
    start: int = 0,
    copies: int = 1,
    with_original: bool = False,
    box: str | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Make random equivalents of each puzzle, and of its solution with it.

    The copies of a puzzle stand together, after the puzzle itself if with_original. Each
    depends on the seed, the copy's number, and start plus the puzzle's index. Without a
    seed, each call draws its own. The columns are puzzle, solution if given, and status.
    """
    copies = check.whole("copies", copies, 1)
    options = {
        "copies": copies,
        "with_original": check.switch("with_original", with_original),
        **check.stream(seed, start),
        **_common(box, symbols, cell_offset, workers),
    }
    inputs = {"puzzles": puzzles}
    if solutions is not None:
        inputs["solutions"] = solutions
    return call("shuffle", inputs, options, rows_each=copies + with_original)


def grade(
    puzzles: Grids,
    replies: Grids,
    *,
    box: str | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Grade one reply to each puzzle: a grid, a model's text, or its messages.

    The columns are readable, correct, valid, blank_accuracy, givens_kept and the puzzle's
    status. Any solution is correct. Only readable is graded where a puzzle has none.
    """
    options = _common(box, symbols, cell_offset, workers)
    return call("grade", {"puzzles": puzzles, "replies": replies}, options)


def read(
    *paths: Path,
    add: Sequence[str] = ("status",),
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    input_format: str | None = None,
    input_cell_offset: int | None = None,
    shape: Shape | None = None,
    box: str | None = None,
    symbols: str | None = None,
    cell_offset: int = 0,
    workers: int | None = None,
) -> Columns:
    """Read any files, folders or archives that the command reads.

    The columns are puzzle, solution if the files store one, the computed ones in add, and
    the files' other columns. A shape such as (81,) or (9, 9) makes them arrays, with
    cell_offset. The files' own offset is detected, unless input_cell_offset gives it.
    """
    options = {
        "files": check.paths(paths),
        "columns": check.names("add", add),
        "puzzle_column": check.word("puzzle_column", puzzle_column),
        "solution_column": check.word("solution_column", solution_column),
        "input_format": check.word("input_format", input_format),
        **_common(box, symbols, cell_offset, workers),
    }
    if input_cell_offset is not None:
        options["input_cell_offset"] = check.offset("input_cell_offset", input_cell_offset)
    return call("read", {}, options, shape=check.grid_shape(shape))


def _common(
    box: str | None, symbols: str | None, cell_offset: int, workers: int | None
) -> dict[str, object]:
    return {
        "box": check.word("box", box),
        "symbols": check.word("symbols", symbols),
        "cell_offset": check.offset("cell_offset", cell_offset),
        "workers": check.workers(workers),
    }

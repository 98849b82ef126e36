"""Rewards for trainers: 1 for any valid solution of the puzzle, and else 0.

With partial credit, a wrong answer gets the share of the blank cells that it has right,
or 0 if it changed a given. A puzzle that has no solution gives 0 and a warning.
"""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeGuard

from gridmill._arguments import switch
from gridmill._functions import grade

__all__ = ["trl", "trl_partial", "verl"]

# An option for all rows, or a column with one for each.
Setting = str | Iterable[str | None] | None


def trl(
    completions: Iterable[Any],
    puzzle: Iterable[Any],
    *,
    partial_credit: bool = False,
    box: Setting = None,
    symbols: Setting = None,
    **columns: Any,
) -> list[float]:
    """A reward function for TRL's trainers, whose dataset has a column named puzzle.

    A completion is text or a list of messages. Box and symbols are as for grade, and may
    be columns too. The other columns are ignored.
    """
    if _is_single(box) and _is_single(symbols):
        return _rewards(puzzle, completions, partial_credit, box, symbols)
    puzzles = list(puzzle)
    count = len(puzzles)
    rows = zip(puzzles, completions, _each(box, count), _each(symbols, count), strict=True)
    return [_rewards([p], [reply], partial_credit, b, s)[0] for p, reply, b, s in rows]


def trl_partial(completions: Iterable[Any], puzzle: Iterable[Any], **columns: Any) -> list[float]:
    """trl with partial credit. Unlike a functools.partial, it has a name for TRL to log."""
    columns["partial_credit"] = True
    return trl(completions, puzzle, **columns)


def verl(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    partial_credit: bool = False,
    box: str | None = None,
    symbols: str | None = None,
    **others: Any,
) -> float:
    """A custom reward function for verl, to which solution_str is the model's reply.

    The puzzle is extra_info["puzzle"] if there is one, and else ground_truth.
    """
    puzzle = extra_info.get("puzzle") if isinstance(extra_info, Mapping) else None
    if puzzle is None:
        puzzle = ground_truth
    return _rewards([puzzle], [solution_str], partial_credit, box, symbols)[0]


def _is_single(setting: object) -> TypeGuard[str | None]:
    return setting is None or isinstance(setting, str)


def _each(setting: Setting, count: int) -> Iterable[str | None]:
    return [setting] * count if setting is None or isinstance(setting, str) else setting


def _rewards(
    puzzles: Iterable[Any],
    replies: Iterable[Any],
    partial_credit: bool,
    box: str | None,
    symbols: str | None,
) -> list[float]:
    switch("partial_credit", partial_credit)
    grades = grade(puzzles, replies, box=box, symbols=symbols)
    for status in sorted({"unsolvable", "invalid", "undecided"}.intersection(grades["status"])):
        warnings.warn(f"a puzzle is {status}, so every reply to it gets 0", stacklevel=3)
    if not partial_credit:
        return [1.0 if correct else 0.0 for correct in grades["correct"]]
    shares = zip(grades["blank_accuracy"], grades["givens_kept"], strict=True)
    return [float(share) if kept else 0.0 for share, kept in shares]

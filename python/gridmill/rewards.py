"""Rewards for trainers: 1 for any valid solution of the puzzle, and else 0.

With partial credit, a wrong answer gets the share of the blank cells that it has right,
or 0 if it changed a given. A puzzle that has no solution gives 0 and a warning.
"""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from gridmill._arguments import switch
from gridmill._functions import grade

__all__ = ["trl", "trl_partial", "verl"]


def trl(
    completions: Iterable[Any],
    puzzle: Iterable[Any],
    *,
    partial_credit: bool = False,
    **columns: Any,
) -> list[float]:
    """A reward function for TRL's trainers, whose dataset has a column named puzzle.

    A completion is text or a list of messages. The other columns are ignored.
    """
    return _rewards(puzzle, completions, partial_credit)


def trl_partial(completions: Iterable[Any], puzzle: Iterable[Any], **columns: Any) -> list[float]:
    """trl with partial credit. Unlike a functools.partial, it has a name for TRL to log."""
    return _rewards(puzzle, completions, True)


def verl(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    partial_credit: bool = False,
    **others: Any,
) -> float:
    """A custom reward function for verl, to which solution_str is the model's reply.

    The puzzle is extra_info["puzzle"] if there is one, and else ground_truth.
    """
    puzzle = extra_info.get("puzzle") if isinstance(extra_info, Mapping) else None
    if puzzle is None:
        puzzle = ground_truth
    return _rewards([puzzle], [solution_str], partial_credit)[0]


def _rewards(puzzles: Iterable[Any], replies: Iterable[Any], partial_credit: bool) -> list[float]:
    switch("partial_credit", partial_credit)
    grades = grade(puzzles, replies)
    for status in sorted({"unsolvable", "invalid", "undecided"}.intersection(grades["status"])):
        warnings.warn(f"a puzzle is {status}, so every reply to it gets 0", stacklevel=3)
    if not partial_credit:
        return [1.0 if correct else 0.0 for correct in grades["correct"]]
    shares = zip(grades["blank_accuracy"], grades["givens_kept"], strict=True)
    return [float(share) if kept else 0.0 for share, kept in shares]

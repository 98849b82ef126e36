"""Time the installed package: python python/benchmarks/speed.py [PUZZLES]

Each figure is the median of several rounds, and what is compared takes turns.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

import gridmill
from gridmill._child import BINARY


def medians(rounds: int, *tasks: Callable[[], object]) -> list[float]:
    """Return the seconds that each task takes, after a round to warm up."""
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(1 + rounds):
        for task, taken in zip(tasks, times, strict=True):
            start = time.perf_counter()
            task()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def grading() -> None:
    made = gridmill.generate(8, seed=1)
    puzzles, right = made["puzzle"], made["solution"]
    grids = [grid if i % 2 else grid[::-1] for i, grid in enumerate(right)]
    thought = "The first row lacks a 4, which fits in only one of its cells. " * 16
    texts = [f"<think>{thought}</think>\n<answer>{grid}</answer>" for grid in grids]
    assert gridmill.rewards.trl(texts, puzzles) == [0, 1] * 4
    bare, long = medians(
        2000, lambda: gridmill.grade(puzzles, grids), lambda: gridmill.rewards.trl(texts, puzzles)
    )
    print(f"grade 8 grids: {bare * 1e6:.0f} µs a call")
    print(f"reward 8 replies of 1 KB: {long * 1e6:.0f} µs a call")


def solving(name: str, count: int, clues: int | None) -> None:
    made = gridmill.generate(count // 100, seed=1, clues=clues, shape=(81,))
    puzzles = gridmill.shuffle(made["puzzle"], seed=1, copies=100)["puzzle"]
    with tempfile.TemporaryDirectory() as folder:
        source, target = os.path.join(folder, "in.npy"), os.path.join(folder, "out.npy")
        np.save(source, puzzles)
        command, package = medians(
            9,
            lambda: subprocess.run([BINARY, "solve", "-q", source, "-o", target], check=True),
            lambda: gridmill.solve(puzzles),
        )
        assert np.array_equal(np.load(target), gridmill.solve(puzzles)["solution"])
    print(
        f"solve {len(puzzles):,} {name} puzzles as an array: {package * 1e3:.0f} ms, "
        f"{package / command:.2f} times the command's .npy to .npy"
    )


def generating(count: int) -> None:
    usual, hard = medians(
        3,
        lambda: gridmill.generate(count, seed=1, workers=1),
        lambda: gridmill.generate(count // 10, seed=1, level="hard", workers=1),
    )
    print(f"generate on one worker: {count / usual:,.0f} puzzles a second")
    print(f"generate hard ones on one worker: {count // 10 / hard:,.0f} a second")


if __name__ == "__main__":
    total = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    grading()
    solving("36-clue", total, clues=36)
    solving("minimal", total, clues=None)
    generating(total // 50)

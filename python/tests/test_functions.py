"""The functions on lists, held against the command."""

import gzip
import json
import subprocess
import sys

import pandas as pd
import pyarrow.parquet as pq
import pytest

import gridmill
from gridmill._child import BINARY

EMPTY = "." * 81
CLASH = "11" + "." * 79


def as_text(columns):
    return {k: ["" if v is None else str(v) for v in values] for k, values in columns.items()}


def nested(grid):
    return [[int(c) for c in grid[r : r + 9].replace(".", "0")] for r in range(0, 81, 9)]


def drawn(grid):
    return "\n".join(" ".join(grid[r : r + 9]) for r in range(0, 81, 9))


@pytest.mark.parametrize("name", ["solve", "rate"])
@pytest.mark.parametrize("count", [3, 200])
def test_rows_are_the_commands(made, command, name, count):
    puzzles = [*made["puzzle"][:count], EMPTY, CLASH, made["puzzle"][0].replace(".", "0")]
    got = getattr(gridmill, name)(puzzles)
    want = command(name, "--columns", ",".join(got), text="\n".join(puzzles))
    assert as_text(got) == want
    assert pd.DataFrame(got).shape == (count + 3, 5)


@pytest.mark.parametrize("method", ["matching", "human"])
def test_traces_are_the_commands(made, tmp_path, method):
    puzzles = [*made["puzzle"][:70], EMPTY, CLASH]
    got = gridmill.explain(puzzles, method=method)
    assert list(got) == ["puzzle", "status", "solution", "events", "text"]
    assert got["events"][0][-1]["kind"] == "solved"

    # pandas notes its own types in a file, and the kept column carries those along.
    pd.DataFrame({"puzzle": puzzles, "id": range(72)}).to_parquet(tmp_path / "in.parquet")
    flags = ["--method", method, "--keep", "id", "-q", "-o", "out.parquet"]
    subprocess.run([BINARY, "explain", "in.parquet", *flags], cwd=tmp_path, check=True)
    want = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert (want["id"], want["text"]) == (list(range(72)), got["text"])
    for structs, events in zip(want["events"], got["events"], strict=True):
        present = structs and [{k: v for k, v in s.items() if v is not None} for s in structs]
        assert present == events


def test_a_long_trace_is_none_and_counted(made):
    with pytest.warns(UserWarning, match="the trace is None for 2 puzzles"):
        got = gridmill.explain(made["puzzle"][:2], max_steps=3)
    assert got["events"] == got["text"] == [None, None]
    with pytest.raises(ValueError, match="max_rating needs method human"):
        gridmill.explain([EMPTY], max_rating=3)


def test_limit_and_columns():
    got = gridmill.solve([EMPTY], limit=50, columns=["solutions", "clues"])
    assert got == {"solutions": [50], "clues": [0]}


def test_every_form_of_a_puzzle(made):
    puzzle, solution = made["puzzle"][0], made["solution"][0]
    example = f"An example:\n{drawn(made['puzzle'][1])}\nAnswer: {made['solution'][1]}\n"
    forms = [
        puzzle,
        puzzle.encode(),
        nested(puzzle),
        [cell for row in nested(puzzle) for cell in row],
        drawn(puzzle),
        f"Solve this Sudoku:\n{drawn(puzzle)}\nUse 1 to 9.",
        f"{example}Now solve:\n{drawn(puzzle)}",
        [{"role": "user", "content": f"Solve:\n{drawn(puzzle)}"}],
    ]
    for puzzles in (forms, iter(forms), pd.Series(forms)):
        assert gridmill.solve(puzzles)["solution"] == [solution] * len(forms)


def test_a_bad_puzzle_is_a_row(made):
    two = f"Solve {made['puzzle'][0]} and then {made['puzzle'][1]}"
    bad = [made["puzzle"][0][1:], "", None, 7, float("nan"), object(), "\ud800", [[1, 2]], two]
    with pytest.warns(UserWarning, match=r"puzzles\[0\] has 80 cells.*9 malformed rows"):
        got = gridmill.solve([*bad, CLASH, made["puzzle"][0]])
    assert got["status"] == ["malformed"] * len(bad) + ["invalid", "unique"]
    assert got["solution"] == [None] * (len(bad) + 1) + [made["solution"][0]]


def test_no_rows():
    assert gridmill.solve([])["status"] == []
    assert gridmill.generate(0)["puzzle"] == []
    assert gridmill.grade([], [])["correct"] == []


@pytest.mark.parametrize(
    "name, call",
    [
        ("puzzles", lambda: gridmill.solve(EMPTY)),
        ("puzzles", lambda: gridmill.solve(None)),
        ("puzzles", lambda: gridmill.solve(pd.DataFrame({"puzzle": [EMPTY]}))),
        ("limit", lambda: gridmill.solve([EMPTY], limit=0)),
        ("limit", lambda: gridmill.solve([EMPTY], limit="2")),
        ("limit", lambda: gridmill.solve([EMPTY], limit=1, columns=["level"])),
        ("columns", lambda: gridmill.solve([EMPTY] * 50_000, columns=["colour"])),
        ("columns", lambda: gridmill.solve([EMPTY], columns="status")),
        ("solver", lambda: gridmill.solve([EMPTY], solver="oracle")),
        ("cell_offset", lambda: gridmill.solve([EMPTY], cell_offset=1000)),
        ("workers", lambda: gridmill.solve([EMPTY], workers=0)),
        ("max_rating", lambda: gridmill.rate([EMPTY], max_rating=0)),
        ("count", lambda: gridmill.generate(-1)),
        ("seed", lambda: gridmill.generate(1, seed=1.5)),
        ("start", lambda: gridmill.generate(1, start=5)),
        ("level", lambda: gridmill.generate(1, level="fiendish")),
        ("clues", lambda: gridmill.generate(1, clues=(30, 25))),
        ("clues", lambda: gridmill.generate(1, clues=16)),
        ("rating", lambda: gridmill.generate(1, rating="high")),
        ("symmetry", lambda: gridmill.generate(1, symmetry="spiral")),
        ("shape", lambda: gridmill.generate(1, shape=(80,))),
        ("copies", lambda: gridmill.shuffle([EMPTY], copies=0)),
        ("solutions", lambda: gridmill.shuffle([EMPTY], [])),
        ("replies", lambda: gridmill.grade([EMPTY], ["a", "b"])),
        ("paths", lambda: gridmill.read()),
    ],
)
def test_a_bad_argument_is_named(name, call):
    with pytest.raises((TypeError, ValueError), match=name):
        call()
    assert gridmill.solve([CLASH])["status"] == ["invalid"]


@pytest.mark.parametrize(
    "request_", [{"seed": 0}, {"seed": 3, "level": "hard"}, {"seed": 1, "clues": 30}]
)
def test_generate_is_the_commands(command, request_):
    flags = [f"--{key}={value}" for key, value in request_.items()]
    assert as_text(gridmill.generate(30, **request_)) == command("generate", "-n", 30, *flags)


def test_a_narrow_request_gives_the_items_of_the_command(command):
    want = command("generate", "-n", 12, "--seed", 3, "--technique", "xy-wing")["puzzle"]
    assert gridmill.generate(5, seed=3, start=7, technique="xy-wing")["puzzle"] == want[7:]
    with pytest.raises(ValueError, match="start is too far"):
        gridmill.generate(1, seed=3, start=10**15, technique="xy-wing")


@pytest.mark.parametrize("start", [0, 10**15])
def test_generate_can_be_shared(start):
    request = {"seed": 3, "clues": (28, 30)}
    whole = gridmill.generate(40, start=start, **request)
    part = gridmill.generate(7, start=start + 20, workers=1, **request)
    assert part == {name: values[20:27] for name, values in whole.items()}
    assert len(set(whole["solution"])) == 40
    assert set(whole["clues"]) == {28, 29, 30}


def test_generate_by_technique():
    assert gridmill.generate(2, seed=1, technique="naked-pair")["technique"] == ["naked-pair"] * 2


def test_no_seed_is_a_new_one(made):
    assert gridmill.generate(1) != gridmill.generate(1)
    assert gridmill.shuffle(made["puzzle"]) != gridmill.shuffle(made["puzzle"])


def test_shuffle_is_the_commands(made, command):
    got = gridmill.shuffle(made["puzzle"], made["solution"], seed=1, copies=3, with_original=True)
    text = pd.DataFrame(made)[["puzzle", "solution"]].to_csv(index=False)
    want = command("shuffle", "--seed", 1, "--copies", 3, "--with-original", text=text)
    assert got == {**want, "status": ["unique"] * 800}
    later = gridmill.shuffle(made["puzzle"][9:10], seed=1, start=9)
    assert later["puzzle"] == got["puzzle"][37:38]


def test_shuffle_keeps_bad_rows_in_place(made):
    puzzle = made["puzzle"][0]
    with pytest.warns(UserWarning, match=r"solutions\[0\]"):
        got = gridmill.shuffle([puzzle, "?", puzzle], ["123", None, None], copies=2)
    assert got["status"] == ["malformed"] * 4 + ["unique"] * 2
    assert [p is None for p in got["puzzle"]] == [True] * 4 + [False] * 2
    assert got["solution"] == [None] * 6


def test_grades_are_the_commands(made, command):
    puzzle, solution = made["puzzle"][0], made["solution"][0]
    pairs = [
        (puzzle, f"<answer>{solution}</answer>"),
        (puzzle, f"So:\n{drawn(solution)}\nDone."),
        (puzzle, solution[:40] + puzzle[40:]),
        (puzzle, made["solution"][1]),
        (puzzle, "I give up."),
        (EMPTY, solution),
        (EMPTY, solution[:80] + "."),
        (CLASH, solution),
    ]
    got = gridmill.grade(*zip(*pairs, strict=True))
    assert got["correct"] == [True, True, False, False, False, True, False, None]
    text = "".join(json.dumps({"puzzle": p, "reply": r}) + "\n" for p, r in pairs)
    want = command("check", "--predictions", "reply", "--grades", "-", text=text)
    for name in got.keys() - {"status"}:
        assert got[name] == [json.loads(value or "null") for value in want[name]], name


def test_read_keeps_the_digits(made, tmp_path, monkeypatch):
    puzzles = [p.replace(".", "0") for p in made["puzzle"]]
    table = pd.DataFrame({"id": "007", "quizzes": puzzles, "solutions": made["solution"]})
    (tmp_path / "träin.csv.gz").write_bytes(gzip.compress(table.to_csv(index=False).encode()))
    monkeypatch.chdir(tmp_path)
    assert gridmill.read("träin.csv.gz") == {
        "puzzle": puzzles,
        "solution": made["solution"],
        "status": ["unique"] * 200,
        "id": ["007"] * 200,
    }


@pytest.mark.parametrize("name", ["rows.parquet", "rows.jsonl"])
def test_read_keeps_types(made, tmp_path, name):
    own = {"n": [1, 2], "x": [2.0, 0.5], "tags": [["a"], []], "note": ["ü\n", None]}
    table = pd.DataFrame({"board": [nested(p) for p in made["puzzle"][:2]], **own})
    if name.endswith("parquet"):
        table.to_parquet(tmp_path / name)
    else:
        table.to_json(tmp_path / name, orient="records", lines=True)
    got = gridmill.read(tmp_path / name, add=["clues"])
    assert got == {"puzzle": made["puzzle"][:2], "clues": made["clues"][:2], **own}


def test_read_changes_no_late_value(made, tmp_path):
    own = {"id": [1] * 5000 + ["7"], "x": [1] * 5000 + [2.5]}
    rows = zip(*own.values(), strict=True)
    lines = [json.dumps({"puzzle": made["puzzle"][0], "id": i, "x": x}) for i, x in rows]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    got = gridmill.read(tmp_path / "a.jsonl")
    assert (got["id"][-1], got["x"][-1]) == ("7", 2.5)
    (tmp_path / "a.jsonl").write_text("\n".join([*lines, lines[0][:-1] + ', "late": 1}']))
    with pytest.raises(ValueError, match="a.jsonl:5002"):
        gridmill.read(tmp_path / "a.jsonl")


def test_read_reports_faults(made, tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(FileNotFoundError, match="a.csv"):
        gridmill.read(path)
    rows = [f"{p},{s}" for p, s in zip(made["puzzle"], made["solution"], strict=True)]
    path.write_text("\n".join(["puzzle,solution", *rows, rows[0][1:], rows[0][:-1]]))
    with pytest.warns(UserWarning, match="a.csv:202"):
        got = gridmill.read(path)
    assert got["status"][-2:] == ["malformed", "unique"]
    assert got["solution"][-1] == made["solution"][0][:-1]
    with pytest.raises(ValueError, match="a.csv:203: the stored solution"):
        gridmill.read(path, shape=(81,))


def test_numpy_is_optional():
    program = """
import sys
sys.modules["numpy"] = None
import gridmill
made = gridmill.generate(2)
assert gridmill.rewards.trl(made["solution"], made["puzzle"]) == [1, 1]
"""
    subprocess.run([sys.executable, "-c", program], check=True)

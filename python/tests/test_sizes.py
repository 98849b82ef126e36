"""Every function on every size."""

import json
import subprocess

import numpy as np
import pytest

import gridmill
from gridmill import rewards
from gridmill._child import BINARY

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
BOXES = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "3x4", "4x3", "4x4", "5x5"]


def numbers(grids):
    return np.array([[SYMBOLS.index(c) for c in grid] for grid in grids])


@pytest.fixture(params=BOXES, scope="module")
def sized(request):
    """The box, the size, the arguments of generate, and three puzzles."""
    box = request.param
    size = int(box[0]) * int(box[2])
    asked = {"seed": 1, "box": box, "clues": size * size * 5 // 8}
    return box, size, asked, gridmill.generate(3, **asked)


def test_generate_is_the_commands(sized):
    _, size, asked, made = sized
    flags = [f"--{name}={value}" for name, value in asked.items()]
    command = [BINARY, "generate", "-n", "3", "--format=jsonl", *flags]
    rows = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert [json.loads(row)["puzzle"] for row in rows] == made["puzzle"]
    arrays = gridmill.generate(3, shape=(size, size), cell_offset=1, **asked)
    assert np.array_equal(arrays["solution"], numbers(made["solution"]).reshape(3, size, size) + 1)


def test_solve_takes_every_form(sized):
    box, size, _, made = sized
    flat = numbers(made["puzzle"])
    nested = flat.reshape(3, size, size).tolist()
    rows = ["\n".join(" ".join(map(str, row)) for row in grid) for grid in nested]
    prompts = [f"Solve this {size}x{size} Sudoku:\n{text}\nThink first." for text in rows]
    for puzzles in (made["puzzle"], nested, flat.tolist(), rows, prompts):
        assert gridmill.solve(puzzles, box=box)["solution"] == made["solution"]
    for array in (flat, flat.reshape(3, size, size)):
        got = gridmill.solve(array, box=box)["solution"]
        assert np.array_equal(got, numbers(made["solution"]).reshape(array.shape))


def test_shuffled_solutions_solve_their_puzzles(sized):
    box, _, _, made = sized
    got = gridmill.shuffle(made["puzzle"], made["solution"], seed=1, copies=2, box=box)
    assert gridmill.solve(got["puzzle"], box=box)["solution"] == got["solution"]
    assert len({*got["puzzle"], *made["puzzle"]}) == 9


def test_grades_and_rewards(sized):
    box, _, _, made = sized
    puzzles, (first, second, _) = made["puzzle"], made["solution"]
    replies = [f"So: <answer>{first}</answer>", first if first != second else "", "No idea."]
    assert gridmill.grade(puzzles, replies, box=box)["correct"] == [True, False, False]
    assert rewards.trl(replies, puzzles, box=box) == [1, 0, 0]
    assert rewards.trl_partial(replies, puzzles, box=[box] * 3)[::2] == [1, 0]
    assert rewards.verl("sudoku", replies[0], puzzles[0], box=box) == 1
    assert gridmill.grade(numbers(puzzles), numbers(made["solution"]), box=box)["correct"].all()


def test_read(sized, tmp_path):
    box, size, _, made = sized
    path = tmp_path / "a.csv"
    rows = zip(made["puzzle"], made["solution"], strict=True)
    path.write_text("puzzle,solution\n" + "".join(f"{p},{s}\n" for p, s in rows))
    got = gridmill.read(path, box=box)
    assert (got["solution"], got["status"]) == (made["solution"], ["unique"] * 3)
    got = gridmill.read(path, box=box, shape=(size * size,))
    assert np.array_equal(got["puzzle"], numbers(made["puzzle"]))
    with pytest.raises(ValueError, match="does not fit a shape"):
        gridmill.read(path, box=box, shape=(81,) if size != 9 else (16,))


def test_any_solution_of_a_4x4_earns_1():
    puzzle = "0000000021434321"
    replies = ["1234341221434321", "3412123421434321", "1234123421434321"]
    assert rewards.trl([f"<answer>\n{r}\n</answer>" for r in replies], [puzzle] * 3) == [1, 1, 0]


def test_a_list_may_mix_sizes_and_pencilmarks(made):
    marks = "".join(
        d if c in (".", d) else "." for c in made["puzzle"][0] for d in "123456789"
    )
    got = gridmill.solve(["...2.4..1.....1.", marks, made["puzzle"][1]] * 30)
    assert got["solution"] == ["3142243113244213", *made["solution"][:2]] * 30


@pytest.mark.parametrize("offset", [0, 1])
def test_pencilmarks_as_arrays(made, tmp_path, offset):
    puzzles, solutions = made["puzzle"][:3], numbers(made["solution"][:3]) + offset
    texts = ["".join(d if c in (".", d) else "." for c in p for d in "123456789") for p in puzzles]
    path = tmp_path / "a.txt"
    path.write_text("\n".join(texts))
    marks = gridmill.read(path, shape=(729,), cell_offset=offset)["puzzle"]
    assert np.array_equal(marks, numbers(texts) + offset)
    assert np.array_equal(gridmill.solve(marks, cell_offset=offset)["solution"], solutions)
    assert gridmill.grade(marks, solutions, cell_offset=offset)["correct"].all()

    marks[1, 1] = 1 + offset  # as in a mask of ones
    with pytest.warns(UserWarning, match="neither 2 nor a blank for that pencilmark of cell r1c1"):
        got = gridmill.solve(marks, cell_offset=offset)
    assert got["status"].tolist() == ["unique", "malformed", "unique"]


def test_shuffle_does_not_spoil_tall_boxes():
    made = gridmill.generate(20, seed=1, box="3x2")
    for grids in ([made["puzzle"]], [made["puzzle"], made["solution"]]):
        with pytest.raises(ValueError, match=r"puzzles\[\d+\]: .* on end; give box 3x2"):
            gridmill.shuffle(*grids)
        assert len(gridmill.shuffle(*grids, box="2x3")["puzzle"]) == 20


def test_symbols():
    made = gridmill.generate(2, seed=1, size=4, symbols="zyaw")
    assert set(made["solution"][0]) == set("zyaw")
    assert gridmill.solve(made["puzzle"], symbols="zyaw")["solution"] == made["solution"]
    assert rewards.trl(made["solution"], made["puzzle"], symbols="zyaw") == [1, 1]


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("not for 4×4", lambda: gridmill.rate(["...2.4..1.....1."])),
        ("explain cannot take 4×4", lambda: gridmill.explain(["...2.4..1.....1."])),
        ("dlx takes only 9×9", lambda: gridmill.solve(["...2.4..1.....1."], solver="dlx")),
        ("size takes 4, 6", lambda: gridmill.generate(1, size=5)),
        ("give clues", lambda: gridmill.generate(1, size=25)),
        ("shape has 81 cells", lambda: gridmill.generate(1, size=4, shape=(81,))),
        ("box takes rows by columns", lambda: gridmill.solve([], box="wide")),
        ("symbols takes", lambda: gridmill.solve([], symbols="aab")),
    ],
)
def test_refusals(message, call):
    with pytest.raises(ValueError, match=message):
        call()

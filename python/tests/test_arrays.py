"""The functions on arrays, held against the same on lists."""

import numpy as np
import pytest

import gridmill


def as_array(grids, offset=0):
    return np.array([[int(c) + offset for c in grid.replace(".", "0")] for grid in grids])


@pytest.mark.parametrize("dtype", ["i1", ">i8", "f4"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("offset", [0, 1, -1])
def test_arrays_keep_their_shape(made, dtype, shape, offset):
    puzzles = as_array(made["puzzle"], offset).astype(dtype).reshape(-1, *shape)
    got = gridmill.solve(np.asfortranarray(puzzles), cell_offset=offset)
    want = as_array(made["solution"], offset).reshape(puzzles.shape)
    assert np.array_equal(got["solution"], want)
    assert np.array_equal(got["puzzle"], puzzles)
    assert (got["status"] == "unique").all()
    assert got["guesses"].tolist() == made["guesses"]


def test_more_than_the_pipes_hold(made):
    puzzles = np.tile(as_array(made["puzzle"]).astype("u1"), (300, 1))
    solutions = np.tile(as_array(made["solution"]), (300, 1))
    assert np.array_equal(gridmill.solve(puzzles)["solution"], solutions)
    assert gridmill.grade(puzzles, solutions)["correct"].all()
    assert gridmill.solve(made["puzzle"] * 300)["solution"] == made["solution"] * 300


@pytest.mark.parametrize(
    "dtype, bad", [("i8", 257), ("i8", 10), ("u1", 255), ("f8", 1.5), ("f8", np.nan)]
)
def test_a_bad_cell_is_no_digit(made, dtype, bad):
    puzzles = as_array(made["puzzle"][:2]).astype(dtype)
    puzzles[1, 0] = bad
    with pytest.warns(UserWarning, match=r"puzzles\[1\].*r1c1"):
        got = gridmill.solve(puzzles)
    assert got["status"].tolist() == ["unique", "malformed"]
    assert not got["solution"][1].any()


@pytest.mark.parametrize("shape", [(3, 80), (9, 9), (3, 3, 27), (2, 9, 9, 9), (3, 0)])
def test_a_bad_shape_is_named(shape):
    with pytest.raises(ValueError, match="puzzles"):
        gridmill.solve(np.zeros(shape))


def test_no_rows():
    assert gridmill.solve(np.zeros((0, 9, 9)))["solution"].shape == (0, 9, 9)


def test_rate(made):
    want = gridmill.rate(made["puzzle"][:20])
    got = gridmill.rate(as_array([*made["puzzle"][:20], "." * 81]))
    assert got["level"].tolist() == [*want["level"], None]
    np.testing.assert_array_equal(got["se_rating"], [*want["se_rating"], np.nan])


def test_generate_and_shuffle(made):
    tokens = gridmill.generate(200, seed=5, shape=(81,), cell_offset=1)
    assert np.array_equal(tokens["puzzle"], as_array(made["puzzle"], 1))
    got = gridmill.shuffle(tokens["puzzle"], tokens["solution"], seed=2, copies=8, cell_offset=1)
    want = gridmill.shuffle(made["puzzle"], made["solution"], seed=2, copies=8)
    for name in ("puzzle", "solution"):
        assert np.array_equal(got[name], as_array(want[name], 1))


def test_arrays_beside_lists(made):
    puzzles, solutions = as_array(made["puzzle"], 1), as_array(made["solution"], 1)
    assert gridmill.grade(made["puzzle"], solutions, cell_offset=1)["correct"] == [True] * 200
    assert gridmill.grade(puzzles, made["solution"], cell_offset=1)["correct"].all()
    assert gridmill.solve(puzzles.tolist(), cell_offset=1)["solution"] == made["solution"]


def test_read(made, tmp_path):
    puzzles = np.tile(as_array(made["puzzle"]), (20, 1))
    np.save(tmp_path / "tokens.npy", puzzles + 1)
    got = gridmill.read(tmp_path / "tokens.npy", shape=(9, 9))
    assert np.array_equal(got["puzzle"], puzzles.reshape(-1, 9, 9))
    assert got["status"].tolist() == ["unique"] * 4000

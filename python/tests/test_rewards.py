"""The rewards, called as the trainers call them."""

import functools
import pickle
import random

import numpy as np
import pytest

from gridmill import rewards


def test_trl(made):
    puzzle, solution = made["puzzle"][0], made["solution"][0]
    texts = [f"Let me see. <answer>{solution}</answer>", made["solution"][1], puzzle, ""]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    for completions in (texts, chats):
        got = rewards.trl(
            prompts=["Solve."] * 4,
            completions=completions,
            completion_ids=[[1]] * 4,
            puzzle=[puzzle] * 4,
            solution=[solution] * 4,
            trainer_state=object(),
        )
        assert got == [1.0, 0.0, 0.0, 0.0]


def test_a_tool_does_not_answer_for_the_model(made):
    chat = [
        {"role": "assistant", "content": "Asking."},
        {"role": "tool", "content": made["solution"][0]},
    ]
    assert rewards.trl([chat], made["puzzle"][:1]) == [0]


def test_verl(made):
    puzzle, solution = made["puzzle"][0], made["solution"][0]
    reward = functools.partial(rewards.verl, data_source="sudoku", solution_str=solution)
    assert reward(ground_truth=puzzle, extra_info=None) == 1.0
    assert reward(ground_truth=solution, extra_info={"index": 0}) == 1.0
    assert reward(ground_truth=made["puzzle"][1], extra_info={}) == 0.0
    assert reward(ground_truth=made["solution"][1], extra_info={"puzzle": "." * 81}) == 1.0
    rows = np.empty(9, object)  # as pandas gives a nested list from Parquet
    rows[:] = list(np.array([int(c) for c in puzzle.replace(".", "0")]).reshape(9, 9))
    assert reward(ground_truth=rows, reward_router_address=None) == 1.0


def test_any_solution_counts(made):
    assert rewards.trl(made["solution"], ["." * 81] * 200) == [1.0] * 200


def test_other_digits_are_no_solution(made):
    lower = " ".join(str(int(c) - 1) for c in made["solution"][0])
    assert rewards.trl([lower], made["puzzle"][:1]) == [0]


def test_partial_credit(made):
    puzzle, solution = made["puzzle"][0], made["solution"][0]

    def changed(cell):
        return solution[:cell] + str(int(solution[cell]) % 9 + 1) + solution[cell + 1 :]

    given = len(puzzle) - len(puzzle.lstrip("."))
    replies = [solution, changed(puzzle.index(".")), changed(given), puzzle, "No."]
    want = pytest.approx([1, 1 - 1 / puzzle.count("."), 0, 0, 0], abs=1e-6)
    assert rewards.trl(replies, [puzzle] * 5, partial_credit=True) == want
    assert rewards.trl_partial(replies, [puzzle] * 5) == want
    assert [rewards.verl("", reply, puzzle, partial_credit=True) for reply in replies] == want


@pytest.mark.parametrize("puzzle", ["11" + "." * 79, "no puzzle"])
def test_a_bad_puzzle_warns(made, puzzle):
    with pytest.warns(UserWarning, match="puzzle"):
        assert rewards.trl_partial(made["solution"][:1], [puzzle]) == [0]


def test_pickles(made):
    for reward in (rewards.trl, rewards.trl_partial, rewards.verl):
        assert pickle.loads(pickle.dumps(reward)) is reward


def test_no_reply_raises_or_stalls(made):
    loop = []
    loop.append(loop)
    deep = functools.reduce(lambda inner, _: [inner], range(100_000), [])
    odd = [None, 5, object(), loop, deep, {(1,): 2}, 10**5000, "\ud800", "\x00\xff", b"\xff\n"]
    noise = [random.Random(1).randbytes(300_000), "x" * (40 << 20), "1" * (3 << 20)]
    pieces = ["[", '{"text":', "<answer>", "<think>", "\\boxed{", "1 ", "123456789\n", "\\", "|"]
    replies = odd + noise + [piece * (1_000_000 // len(piece)) for piece in pieces]
    puzzles = made["puzzle"][:1] * (len(replies) + 1)
    assert rewards.trl([*replies, made["solution"][0]], puzzles) == [0] * len(replies) + [1]

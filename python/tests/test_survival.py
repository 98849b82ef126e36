"""Threads, forks, signals and deaths. Each program runs in a Python process of its own."""

import importlib.util
import os
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def needs(module):
    return pytest.mark.skipif(not importlib.util.find_spec(module), reason=f"needs {module}")


PRELUDE = """
import multiprocessing, os, signal, sys, threading, time
import gridmill

def works(seed):
    made = gridmill.generate(70, seed=seed)
    assert gridmill.solve(made["puzzle"])["solution"] == made["solution"]
    assert gridmill.rewards.trl(made["solution"][:8], made["puzzle"][:8]) == [1] * 8
    return made["puzzle"]

def child():
    return gridmill._child._child.process.pid

def endless():
    gridmill.solve(["." * 81], limit=10**18)

def in_mid_call():
    threading.Thread(target=endless, daemon=True).start()
    while gridmill._child._child.in_step:
        time.sleep(0.01)
"""


@pytest.fixture
def start(tmp_path):
    """Start a program, whose main function runs once it has made calls."""
    started = []

    def start(program):
        path = tmp_path / "program.py"
        path.write_text(f"{PRELUDE}{program}\nif __name__ == '__main__':\n works(0)\n main()\n")
        process = subprocess.Popen(
            [sys.executable, "-W", "error::ResourceWarning", path],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            env={**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"},
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()


def finish(process):
    """Wait for the end of standard error, which every gridmill process inherits."""
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return out, err


def test_threads(start):
    program = """
from concurrent.futures import ThreadPoolExecutor
def main():
    first = child()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(works, range(24))) == [works(seed) for seed in range(24)]
    assert child() == first
"""
    assert finish(start(program)) == ("", "")


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_workers(start, method):
    program = f"""
def task(seed):
    return works(seed), child(), gridmill.generate(1)["puzzle"][0]
def main():
    first = child()
    with multiprocessing.get_context("{method}").Pool(2) as pool:
        puzzles, children, unseeded = zip(*pool.map(task, range(6), 1))
    assert list(puzzles) == [works(seed) for seed in range(6)]
    assert child() == first and first not in children
    assert len(set(unseeded)) == 6
"""
    assert finish(start(program)) == ("", "")


@posix
def test_fork_in_mid_call(start):
    program = """
def main():
    in_mid_call()
    if os.fork() == 0:
        works(1)
        sys.exit()
    assert os.wait()[1] == 0
    os.kill(child(), 0)
"""
    finish(start(program))


@posix
@pytest.mark.parametrize("send", ["os.kill(os.getpid(), 2)", "os.killpg(0, 2)"])
@pytest.mark.parametrize("rows", [1, 100_000])
def test_ctrl_c_in_mid_call(start, send, rows):
    program = f"""
def interrupt():
    while gridmill._child._child.in_step:
        time.sleep(0.01)
    time.sleep(0.2)
    {send}
def main():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    first, want = child(), works(1)
    threading.Thread(target=interrupt).start()
    try:
        gridmill.solve(["." * 81] * {rows}, limit=10**18)
    except KeyboardInterrupt:
        print("interrupted")
    try:
        os.kill(first, 0)
    except ProcessLookupError:
        print("stopped")
    assert works(1) == want
"""
    assert finish(start(program)) == ("interrupted\nstopped\n", "")


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_killed_child_is_replaced(start, name):
    program = f"""
def main():
    want = works(1)
    os.kill(child(), signal.{name})
    assert works(1) == want

    read_line, killed = gridmill._protocol._read_line, []
    def kill_in_mid_reply(reply):
        message = read_line(reply)
        if "rows" in message and not killed:
            killed.append(child())
            os.kill(child(), signal.{name})
        return message
    solutions = gridmill.solve(want)["solution"]
    gridmill._protocol._read_line = kill_in_mid_reply
    assert gridmill.solve(want * 1000)["solution"] == solutions * 1000
    assert killed and child() not in killed
"""
    assert finish(start(program)) == ("", "")


@posix
def test_a_child_that_keeps_dying_is_an_error(start):
    program = """
def main():
    read_line = gridmill._protocol._read_line
    def kill(reply):
        os.kill(child(), signal.SIGKILL)
        return read_line(reply)
    gridmill._protocol._read_line = kill
    try:
        endless()
    except RuntimeError as error:
        print(error)
    gridmill._protocol._read_line = read_line
    works(1)
"""
    assert "died 3 times" in finish(start(program))[0]


@pytest.mark.parametrize("state", ["pass", "in_mid_call()"])
@pytest.mark.parametrize("end", ["return", "os._exit(0)", "time.sleep(300)"])
def test_no_child_outlives_its_parent(start, state, end):
    process = start(f"def main():\n {state}\n time.sleep(0.1)\n print(flush=True)\n {end}")
    assert process.stdout.readline() == "\n"
    if "sleep" in end:
        process.kill()
    assert process.communicate(timeout=60) == ("", "")


@posix
def test_the_child_outlives_the_thread_that_started_it(start):
    program = """
def main():
    os.kill(child(), signal.SIGKILL)
    thread = threading.Thread(target=works, args=[1])
    thread.start()
    thread.join()
    second = child()
    time.sleep(0.5)
    works(2)
    assert child() == second
"""
    finish(start(program))


@needs("datasets")
def test_datasets_map(start):
    program = """
import datasets
def label(batch):
    rewards = gridmill.rewards.trl(batch["solution"], batch["puzzle"])
    level = gridmill.rate(batch["puzzle"])["level"]
    return {"level": level, "reward": rewards, "child": [child()] * len(level)}
def main():
    made = gridmill.generate(200, seed=1)
    rows = datasets.Dataset.from_dict(made).map(label, batched=True, batch_size=20, num_proc=2)
    assert list(rows["level"]) == gridmill.rate(rows["puzzle"])["level"]
    assert set(rows["reward"]) == {1} and child() not in rows["child"]
    arrays = datasets.Dataset.from_dict(gridmill.generate(5, seed=1, shape=(9, 9)))
    assert gridmill.solve(arrays["puzzle"])["solution"] == made["solution"][:5]
"""
    finish(start(program))


@needs("torch")
@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_data_loader(start, method):
    program = f"""
import torch
class Batches(torch.utils.data.Dataset):
    def __len__(self):
        return 6
    def __getitem__(self, i):
        return gridmill.generate(16, seed=1, start=16 * i, shape=(9, 9))
def main():
    loader = torch.utils.data.DataLoader(
        Batches(), batch_size=None, num_workers=2, multiprocessing_context="{method}")
    want = gridmill.generate(96, seed=1, shape=(9, 9))
    puzzles = torch.cat([batch["puzzle"] for batch in loader])
    assert (puzzles.numpy() == want["puzzle"]).all()
    assert (gridmill.solve(puzzles.long())["solution"] == want["solution"]).all()
"""
    finish(start(program))

import csv
import io
import subprocess

import pytest

import gridmill
from gridmill._child import BINARY


@pytest.fixture(scope="session")
def made():
    return gridmill.generate(200, seed=5)


@pytest.fixture(scope="session")
def command():
    """Run the command, and return its CSV as columns of text."""

    def run(*args, text=""):
        done = subprocess.run(
            [BINARY, *map(str, args), "-q"], input=text, capture_output=True, text=True, check=False
        )
        assert done.returncode in (0, 1), done.stderr
        header, *rows = csv.reader(io.StringIO(done.stdout))
        return {name: [row[i] for row in rows] for i, name in enumerate(header)}

    return run

"""Generate, solve, rate, explain, shuffle and grade Sudoku puzzles in bulk.

Each function returns a dict of columns. Puzzles may be strings, nested lists, prompts, or
an array of shape (N, 81) or (N, 9, 9), which makes the columns arrays. In those, a cell
is its digit plus cell_offset. A bad puzzle is a row with its status, and a bad argument
is a TypeError or a ValueError that names it.

The work is done by one gridmill process, on all cores unless workers says otherwise.
The functions are safe to call from threads, and after a fork.
"""

from gridmill import rewards
from gridmill._functions import explain, generate, grade, rate, read, shuffle, solve

__all__ = ["explain", "generate", "grade", "rate", "read", "rewards", "shuffle", "solve"]

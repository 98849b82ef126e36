"""Arrays on their way to the binary and back. Only this module needs NumPy."""

import io
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

# No cell has this value, whatever its offset.
_NO_CELL = 127


class Grids:
    """An input that goes as a byte for each cell."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array
        self.rows = len(array)
        self.cells = math.prod(array.shape[1:])
        self.size = array.size

    def cut(self, start: int, stop: int) -> NDArray[np.int8]:
        """Return some rows as int8. A number that this cannot hold must not wrap into a digit."""
        part = self.array[start:stop].reshape(-1, self.cells)
        if part.dtype == np.uint8 and part.max() <= _NO_CELL:
            return np.ascontiguousarray(part).view(np.int8)
        with np.errstate(invalid="ignore"):
            small = part.astype(np.int8, order="C")
        small[small != part] = _NO_CELL
        return small

    def each(self, start: int, stop: int) -> list[bytes]:
        return [row.tobytes() for row in self.cut(start, stop)]


def as_input(name: str, values: Any) -> Grids | None:
    """Return an array or a tensor as grids, or None if it does not hold numbers."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        return None
    grid = array.shape[1:]
    if len(grid) > 2 or grid[0] != grid[-1] or 0 in grid:
        raise ValueError(f"{name} has shape {array.shape}, and not a flat or square grid in a row")
    return Grids(array)


def side_by_side(inputs: list[Grids], start: int, stop: int) -> memoryview:
    parts = [each.cut(start, stop) for each in inputs]
    rows = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
    return rows.data.cast("B")


def _row_shape(form: dict[str, Any], grid: tuple[int, ...]) -> tuple[int, ...]:
    """Return the puzzles' shape for a grid, unless it is the solution of pencilmarks."""
    if "grid" not in form:
        return ()
    return grid if math.prod(grid) == form["grid"] else (form["grid"],)


class Table:
    """The packed columns of a reply, which are read straight into their arrays."""

    def __init__(self, forms: list[dict[str, Any]], grid: tuple[int, ...], rows: int) -> None:
        self.forms = forms
        self.filled = 0
        self.arrays = {
            form["name"]: np.empty((rows, *_row_shape(form, grid)), form["packed"])
            for form in forms
            if "packed" in form
        }

    def read(self, reply: io.BufferedReader, rows: int) -> None:
        start, self.filled = self.filled, self.filled + rows
        for array in self.arrays.values():
            if len(array) < self.filled:
                array.resize((2 * self.filled, *array.shape[1:]), refcheck=False)
            part = array[start : self.filled]
            if reply.readinto(part.data) < part.nbytes:
                raise EOFError

    def finish(self, lists: dict[str, list[Any]], given: object) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for form in self.forms:
            name = form["name"]
            if "given" in form:
                columns[name] = given
            elif name in lists:
                columns[name] = np.fromiter(lists[name], object, len(lists[name]))
            elif "words" in form:
                words = np.array(form["words"], object)
                columns[name] = words.take(self.arrays[name][: self.filled])
            else:
                array = columns[name] = self.arrays[name]
                array.resize((self.filled, *array.shape[1:]), refcheck=False)
        return columns

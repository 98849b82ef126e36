"""Requests and replies, as the Go package pipeline/serve describes them."""

import io
import json
import math
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gridmill import _child

Columns = dict[str, Any]
Shape = tuple[int, ...]

_END_OF_TEXT = b"\xff"
# This is far beyond what the binary reads of a value, so a longer one is not sent.
_LONGEST_TEXT = 16 << 20


class Texts:
    """An input whose values go as text: strings as they are, and all else as JSON."""

    cells = 0

    def __init__(self, values: Iterable[object]) -> None:
        self.values = [_encode(value) + _END_OF_TEXT for value in values]
        self.rows = len(self.values)
        self.size = sum(map(len, self.values))

    def each(self, start: int, stop: int) -> list[bytes]:
        return self.values[start:stop]


def _encode(value: object) -> bytes:
    if isinstance(value, bytes | bytearray):
        value = value[: _LONGEST_TEXT + 1].decode("utf-8", "replace")
    if not isinstance(value, str):
        try:
            value = json.dumps(value, ensure_ascii=False, default=_plain)
        except (TypeError, ValueError, RecursionError):
            return b""
    return value.encode("utf-8", "replace") if len(value) <= _LONGEST_TEXT else b""


def _plain(value: Any) -> object:
    """Return what JSON can hold of an array, a tensor or a message, or else None."""
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else None


def call(
    name: str,
    inputs: Mapping[str, object],
    options: Mapping[str, object],
    *,
    shape: Shape | None = None,
    rows: int = 0,
    rows_each: int = 1,
) -> Columns:
    """Make a call with some inputs, of which the first is the puzzles.

    The reply is arrays if the puzzles are one, or if shape gives that of a grid. It is
    expected to have so many rows, and rows_each more for each puzzle.
    """
    sent = [_as_input(key, value) for key, value in inputs.items()]
    count = sent[0].rows if sent else 0
    for key, other in zip(inputs, sent, strict=True):
        if other.rows != count:
            raise ValueError(f"{key} has {other.rows} rows, for {count} puzzles")
    given = None
    if sent and sent[0].cells:
        given = sent[0].array
        shape = given.shape[1:]
    size = sum(each.size for each in sent)
    head = {key: value for key, value in options.items() if value is not None}
    head.update(call=name, rows=count, size=size, cells=math.prod(shape) if shape else 0)
    head["inputs"] = [{"name": k, "cells": v.cells} for k, v in zip(inputs, sent, strict=True)]

    def request() -> Iterator[bytes | memoryview]:
        yield json.dumps(head).encode() + b"\n"
        yield from _rows(sent, count)

    def receive(reply: io.BufferedReader) -> tuple[Columns, dict[str, Any]]:
        return _receive(reply, shape, rows + rows_each * count, given)

    columns, ending = _child.exchange(request, size, receive)
    if "error" in ending:
        raise (FileNotFoundError if "missing" in ending else ValueError)(ending["error"])
    for warning in ending.get("warnings", ()):
        warnings.warn(warning, stacklevel=3)
    return columns


def _as_input(name: str, values: Any) -> Any:
    if not isinstance(values, list | tuple):
        if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
            raise TypeError(f"{name} must be a list or an array, not {type(values).__name__}")
        if hasattr(values, "columns"):
            raise TypeError(f"{name} must be one column, not a whole table")
        if hasattr(values, "to_pylist"):  # pyarrow yields wrappers
            return Texts(values.to_pylist())
        if getattr(values, "ndim", 1) > 1:
            from gridmill import _arrays

            return _arrays.as_input(name, values) or Texts(values)
    return Texts(values)


def _rows(inputs: list[Any], count: int) -> Iterator[bytes | memoryview]:
    step = 4096
    for start in range(0, count, step):
        if all(each.cells for each in inputs):
            from gridmill import _arrays

            yield _arrays.side_by_side(inputs, start, start + step)
        else:
            columns = [each.each(start, start + step) for each in inputs]
            yield b"".join([value for row in zip(*columns, strict=True) for value in row])


def _read_line(reply: io.BufferedReader) -> dict[str, Any]:
    line = reply.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    message: dict[str, Any] = json.loads(line.decode("utf-8", "replace"))
    return message


def _receive(
    reply: io.BufferedReader, shape: Shape | None, rows: int, given: object
) -> tuple[Columns, dict[str, Any]]:
    """Return the columns of a reply, and its last line."""
    message = _read_line(reply)
    if "columns" not in message:
        return {}, message
    forms = message["columns"]
    lists: Columns = {f["name"]: [] for f in forms if "packed" not in f and "given" not in f}
    if shape:
        from gridmill import _arrays

        table = _arrays.Table(forms, shape, rows)
    while "rows" in (message := _read_line(reply)):
        for column, values in zip(lists.values(), message["lists"], strict=True):
            column.extend(values)
        if shape:
            table.read(reply, message["rows"])
    return (table.finish(lists, given) if shape else lists), message

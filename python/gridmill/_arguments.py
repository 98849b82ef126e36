"""Checks of the arguments' types, which name the argument. The binary judges their meaning."""

import base64
import numbers
import operator
import os
from collections.abc import Iterable
from typing import Any

Range = float | str | tuple[float | None, float | None]
Path = str | bytes | os.PathLike[str]

_MAX_INT32 = 2**31 - 1


def whole(name: str, value: Any, least: int, most: int = _MAX_INT32) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def positive(name: str, value: object, most: int = 2**63 - 1) -> int | None:
    return None if value is None else whole(name, value, 1, most)


def workers(value: object) -> int | None:
    return positive("workers", value, _MAX_INT32)


def offset(name: str, value: object) -> int:
    return whole(name, value, -100, 100)


def stream(seed: object, start: object) -> dict[str, int]:
    """Return the options for a place in a random stream, which is a new one without a seed."""
    place = whole("start", start, 0, 2**63 - 1)
    if seed is None:
        if place:
            raise ValueError("start needs a seed: without one, each call has a stream of its own")
        seed = int.from_bytes(os.urandom(8), "little")  # forks share the state of any generator
    return {"seed": whole("seed", seed, 0, 2**64 - 1), "start": place}


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value


def word(name: str, value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    if value == "":
        raise ValueError(f"{name} is empty")
    return value


def names(name: str, value: Any) -> list[str] | None:
    if value is None:
        return None
    if isinstance(value, Iterable) and not isinstance(value, str):
        listed = list(value)
        if all(isinstance(each, str) for each in listed):
            return listed
    raise TypeError(f"{name} must be a list of names, not {value!r}")


def number(name: str, value: object) -> str | None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, numbers.Real)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value is not None and not float(value) >= 0:
        raise ValueError(f"{name} must be at least 0, not {value}")
    return None if value is None else f"{float(value):.15g}"


def bounds(name: str, value: object) -> str | None:
    """Return a number, or a pair of them with None for an open end, as the command's range."""
    if isinstance(value, str):
        return word(name, value)
    if isinstance(value, tuple | list) and len(value) == 2:
        return "-".join(number(name, end) or "" for end in value)
    return number(name, value)


def grid_shape(value: Any) -> tuple[int, ...] | None:
    if value is None:
        return None
    if not isinstance(value, tuple) or len(value) not in (1, 2) or value[0] != value[-1]:
        raise ValueError(f"shape must be that of a flat or a square grid, not {value!r}")
    return tuple(whole("shape", side, 1, 2**15) for side in value)


def paths(values: tuple[Any, ...]) -> list[str]:
    """Return paths as JSON carries bytes. The child does not follow os.chdir."""
    if not values or not all(isinstance(v, str | bytes | os.PathLike) for v in values):
        raise TypeError(f"paths must be one or more names of files, not {values!r}")
    if not all(map(os.fspath, values)):
        raise ValueError("paths has an empty name")
    absolute = [os.path.join(os.getcwdb(), os.fsencode(value)) for value in values]
    return [base64.b64encode(path).decode() for path in absolute]

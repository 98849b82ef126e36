"""Write the bundled puzzles in many ways, with the libraries that people use.

Each file holds the first puzzles and their solutions, unless its name starts with
"puzzles". To renew the set that the Go tests keep: samples.py datasets/testdata
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb  # type: ignore[import-not-found, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
import pandas as pd  # type: ignore[import-not-found, import-untyped, unused-ignore]
import polars as pl  # type: ignore[import-not-found, unused-ignore]
import pyarrow as pa  # type: ignore[import-not-found, import-untyped, unused-ignore]
import pyarrow.parquet as pq  # type: ignore[import-not-found, import-untyped, unused-ignore]

BUNDLED = Path(__file__).resolve().parents[2] / "datasets/samples/puzzles.csv"


def bundled(rows: int) -> tuple[list[str], list[str]]:
    """Return puzzles, with 0 for blanks, and their solutions."""
    with BUNDLED.open(newline="") as file:
        records = list(csv.DictReader(file))[:rows]
    return [r["puzzle"].replace(".", "0") for r in records], [r["solution"] for r in records]


def digits(grids: list[str]) -> Any:
    return np.array([[int(cell) for cell in grid] for grid in grids], dtype=np.int64)


def tables(puzzles: list[str], solutions: list[str]) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Yield a name, an Arrow table and the options to write it with."""
    p, s = digits(puzzles), digits(solutions)
    n = len(puzzles)
    strings = pa.table({"id": range(n), "puzzle": puzzles, "solution": solutions})
    lists = pa.table({"x": p.tolist(), "y": s.tolist()})
    small = {"row_group_size": n // 2 + 1, "data_page_size": 200, "write_batch_size": 5}

    def typed(kind: Any, x: Any = p, y: Any = s) -> Any:
        return pa.table({"x": pa.array(x.tolist(), kind), "y": pa.array(y.tolist(), kind)})

    def encoded(**encodings: str) -> dict[str, Any]:
        return {"use_dictionary": False, "column_encoding": {k.replace("_", "."): v for k, v in encodings.items()}}

    for codec in ("none", "snappy", "gzip", "zstd", "brotli", "lz4"):
        yield codec, strings, {"compression": codec}
    yield "small_pages", strings, {**small, "use_dictionary": False, "write_page_checksum": True}
    yield "full_dictionary", strings, {**small, "dictionary_pagesize_limit": 300}
    yield "lists_small_pages", lists, small
    yield "lists_v2", lists, {**small, "data_page_version": "2.0", "compression": "zstd"}
    yield "lists_old_names", lists, {"use_compliant_nested_type": False, "version": "1.0"}
    yield "delta", strings, encoded(id="DELTA_BINARY_PACKED", puzzle="DELTA_LENGTH_BYTE_ARRAY", solution="DELTA_BYTE_ARRAY")
    yield "delta_lists", lists, encoded(x_list_element="DELTA_BINARY_PACKED", y_list_element="BYTE_STREAM_SPLIT")
    yield "float_lists", typed(pa.list_(pa.float32())), encoded(x_list_element="BYTE_STREAM_SPLIT")
    yield "fixed_lists", typed(pa.list_(pa.uint8(), 81)), {}
    yield "nested_lists", typed(pa.list_(pa.list_(pa.int8())), p.reshape(n, 9, 9), s.reshape(n, 9, 9)), {}
    yield "tokens", typed(pa.large_list(pa.int16()), p + 1, s + 1), {}
    yield "labels", typed(pa.list_(pa.uint64()), p, s - 1), {}
    yield "null_blanks", typed(pa.list_(pa.int8()), np.where(p == 0, None, p)), {}
    yield "fixed_bytes", typed(pa.binary(81), np.array(puzzles, "S81"), np.array(solutions, "S81")), encoded(y="DELTA_BYTE_ARRAY")
    yield "required", strings.cast(pa.schema([f.with_nullable(False) for f in strings.schema])), {}
    yield "rows_of_text", pa.table({"board": [[g[i : i + 9] for i in range(0, 81, 9)] for g in puzzles], "answer": solutions}), {}
    yield "struct", pa.table({"data": [{"n": i, "board": p[i].tolist(), "more": {"answer": solutions[i]}} for i in range(n)]}), {}
    yield "chat", pa.table({"messages": [
        [{"role": "user", "content": f'Solve "this":\n{a}'}, {"role": "assistant", "content": f"<answer>{b}</answer>"}]
        for a, b in zip(puzzles, solutions)
    ]}), {}
    terse = {"write_statistics": False, "store_schema": False, "use_dictionary": False, "compression": "none"}
    cells = {f"{name}{c}": grid[:, c].astype(np.int8) for name, grid in (("p", p), ("s", s)) for c in range(81)}
    yield "columns", pa.table({"level": [1 + i % 5 for i in range(n)], **cells}), terse
    texts = {f"{'ABCDEFGHI'[c // 9]}{c % 9 + 1}": [g[c].replace("0", ".") for g in puzzles] for c in range(81)}
    yield "puzzles_in_columns_of_text", pa.table(texts), terse


def write(folder: Path, rows: int) -> list[Path]:
    puzzles, solutions = bundled(rows)
    p, s = digits(puzzles), digits(solutions)
    for name, table, options in tables(puzzles, solutions):
        pq.write_table(table, folder / f"{name}.parquet", **options)

    frame = pd.DataFrame({"quizzes": puzzles, "solutions": solutions})
    frame.astype("category").set_index(np.arange(rows) ** 2).to_parquet(folder / "pandas.parquet")
    pl.DataFrame({"question": puzzles, "answer": solutions}).with_row_index().write_parquet(folder / "polars.parquet")
    pl.DataFrame({"x": p.reshape(rows, 9, 9), "y": s}).write_parquet(folder / "polars_arrays.parquet")
    for version in ("v1", "v2"):
        query = "select quizzes, [cell::tinyint for cell in string_split(solutions, '')] as solutions from frame"
        duckdb.sql(f"copy ({query}) to '{folder}/duckdb_{version}.parquet' (parquet_version {version})")

    for kind in ("u1", "i1", ">i2", "<u4", ">i8", "<f2", ">f4", "<f8"):
        np.save(folder / f"puzzles_{kind.replace('<', '').replace('>', 'big_')}.npy", p.astype(kind))
    np.save(folder / "puzzles_fortran.npy", np.asfortranarray(p.astype("i2").reshape(rows, 9, 9)))
    np.save(folder / "puzzles_tokens.npy", (p + 1).astype("u1"))
    np.save(folder / "puzzles_minus_one.npy", np.where(p == 0, -1, p).astype("i1"))
    np.save(folder / "puzzles_nan.npy", np.where(p == 0, np.nan, p).astype("f2"))
    np.save(folder / "puzzles_bytes.npy", np.array(puzzles, "S90"))
    np.save(folder / "puzzles_characters.npy", p.astype(">U1"))
    np.save(folder / "strings.npy", frame.to_numpy(str))
    np.save(folder / "pairs.npy", np.stack([p, s], axis=1).astype("u1"))
    np.save(folder / "records.npy", np.array(
        list(zip(range(rows), p, solutions)), np.dtype([("n°", "i2"), ("puzzle", "i4", 81), ("solution", "S81")], align=True)))
    np.savez(folder / "stored.npz", id=np.arange(rows), inputs=(p + 1).astype("u1"), labels=(s + 1).astype("u1"), seed=7)
    np.savez_compressed(folder / "compressed.npz", np.asfortranarray(p), np.array(solutions))
    return sorted(folder.iterdir())


def write_gaps(folder: Path, rows: int) -> None:
    """Write files whose second solution is missing, and whose third is damaged."""
    puzzles, solutions = bundled(rows)
    s = digits(solutions)
    for name, answers in {"text": solutions, "lists": s.tolist(), "nested": s.reshape(rows, 9, 9).tolist()}.items():
        gaps = [answers[0], None, answers[2][1:], *answers[3:]]
        pq.write_table(pa.table({"puzzle": puzzles, "solution": gaps}), folder / f"{name}.parquet", store_schema=False)
    s[1], s[2, 0] = 0, 77
    np.savez_compressed(folder / "arrays.npz", puzzle=digits(puzzles), solution=s)


if __name__ == "__main__":
    write(Path(sys.argv[1]) / "binary", 12)
    write_gaps(Path(sys.argv[1]) / "gaps", 12)

"""Exchange files with pyarrow, pandas, polars, DuckDB and NumPy. The gridmill on PATH is tested."""

import csv
import datetime
import decimal
import io
import json
import shutil
import subprocess
import tempfile
import unittest
import uuid
import zipfile
from pathlib import Path
from typing import Any

import duckdb  # type: ignore[import-not-found, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
import openpyxl  # type: ignore[import-not-found, import-untyped, unused-ignore]
import pandas as pd  # type: ignore[import-not-found, import-untyped, unused-ignore]
import polars as pl  # type: ignore[import-not-found, unused-ignore]
import pyarrow as pa  # type: ignore[import-not-found, import-untyped, unused-ignore]
import pyarrow.parquet as pq  # type: ignore[import-not-found, import-untyped, unused-ignore]
import samples

ROWS = 1000
PUZZLES, SOLUTIONS = samples.bundled(ROWS)


def readers(path: Path) -> dict[str, list[dict[str, Any]]]:
    """Return the rows of a Parquet file as each library reads them by default."""
    return {
        "pyarrow": pq.read_table(path).to_pylist(),
        "pandas": pa.Table.from_pandas(pd.read_parquet(path), preserve_index=False).to_pylist(),
        "polars": pl.read_parquet(path).to_dicts(),
        "duckdb": duckdb.read_parquet(str(path)).to_arrow_table().to_pylist(),
    }


class Exchange(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def gridmill(self, *args: object, code: int = 0) -> str:
        done = subprocess.run(["gridmill", *map(str, args)], capture_output=True, text=True, cwd=self.folder, check=False)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stderr if code == 2 else done.stdout

    def solved(self, path: object, code: int = 0) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.gridmill("solve", path, code=code))))

    def assert_checks(self, path: Path, rows: int) -> None:
        summary = self.folder / "summary.json"
        self.gridmill("check", path, "--summary", summary)
        self.assertEqual(json.loads(summary.read_text())["stored_solutions_compared"], 0 if "puzzles" in path.name else rows)

    def test_reads_what_they_write_and_keeps_its_schema(self) -> None:
        self.gridmill("shuffle", samples.BUNDLED, "-o", "shuffled.csv")
        shuffled = [row["solution"] for row in self.solved("shuffled.csv")]
        (self.folder / "in").mkdir()
        for path in samples.write(self.folder / "in", ROWS):
            with self.subTest(path.name):
                rows = self.solved(path)
                self.assertEqual([row["puzzle"].replace(".", "0") for row in rows], PUZZLES)
                self.assert_checks(path, ROWS)
                self.assertEqual(rows[-1]["line"], str(ROWS))
                copy, other = self.folder / f"copy_{path.name}", self.folder / f"other_{path.name}"
                self.gridmill("dedup", path, "-o", copy)
                self.assert_same(path, copy)
                self.gridmill("shuffle", path, "-o", other)
                self.assert_checks(other, ROWS)
                self.assertEqual([row["solution"] for row in self.solved(other)], shuffled)

    def assert_same(self, path: Path, copy: Path) -> None:
        if path.suffix == ".parquet":
            self.assertTrue(pq.read_schema(path).equals(pq.read_schema(copy), check_metadata=True))
            usual = self.folder / "usual.parquet"  # not every library reads every encoding
            pq.write_table(pq.read_table(path), usual)
            self.assertEqual(readers(usual), readers(copy))
            return
        was, now = np.load(path), np.load(copy)
        for a, b in [(was, now)] if path.suffix == ".npy" else [(was[name], now[name]) for name in was]:
            np.testing.assert_array_equal(a, b, strict=True)

    def test_they_read_rows_in_parquet(self) -> None:
        (self.folder / "in.csv").write_bytes(f"puzzle,name\n{PUZZLES[0]},Zo\xeb\n{'1' * 81},\n{'1' * 80},x\n".encode("latin-1"))
        columns = "line,puzzle,solution,status,clues,se_rating,steps"
        self.gridmill("solve", "in.csv", "--columns", columns, "--keep", "name", "-o", "out.parquet", code=1)
        self.gridmill("solve", "in.csv", "--columns", columns, "-o", "out.jsonl", code=1)
        first = json.loads((self.folder / "out.jsonl").read_text().splitlines()[0])
        nothing = {"solution": None, "se_rating": None, "steps": None}
        want = [
            {**first, "puzzle": PUZZLES[0], "solution": SOLUTIONS[0], "name": "Zoë"},
            {**nothing, "line": 3, "puzzle": "1" * 81, "status": "invalid", "clues": 81, "name": ""},
            {**nothing, "line": 4, "puzzle": None, "status": "malformed", "clues": None, "name": "x"},
        ]
        for name, rows in readers(self.folder / "out.parquet").items():
            self.assertEqual(rows, want, name)
        self.assertEqual(duckdb.sql(f"select line from '{self.folder}/out.parquet' where solution is null").fetchall(), [(3,), (4,)])

    def test_they_read_parquet_without_rows(self) -> None:
        self.gridmill("solve", samples.BUNDLED, "--only", "invalid", "-o", "out.parquet")
        self.assertEqual(list(readers(self.folder / "out.parquet").values()), [[]] * 4)

    def test_kept_columns_keep_their_types(self) -> None:
        moment = datetime.datetime(2024, 2, 29, 12, 30, 1, 500000, datetime.UTC)
        values: dict[str, tuple[Any, Any, Any]] = {  # the type, a value, and the same in JSON
            "small": (pa.int8(), -3, -3),
            "hash": (pa.uint64(), 2**64 - 1, "18446744073709551615"),
            "single": (pa.float32(), 0.1, 0.1),
            "flag": (pa.bool_(), True, True),
            "day": (pa.date32(), moment.date(), "2024-02-29"),
            "time": (pa.time64("us"), moment.time(), "12:30:01.5"),
            "moment": (pa.timestamp("ms", "UTC"), moment, "2024-02-29T12:30:01.5Z"),
            "price": (pa.decimal128(20, 3), decimal.Decimal("-12.50"), -12.5),
            "key": (pa.uuid(), uuid.UUID(int=255).bytes, "00000000-0000-0000-0000-0000000000ff"),
            "tags": (pa.list_(pa.list_(pa.string())), [["a", None], [], None], [["a", None], [], None]),
            "meta": (pa.struct({"a": pa.list_(pa.int32()), "b": pa.string()}), {"a": [1, 2]}, {"a": [1, 2], "b": None}),
            "counts": (pa.map_(pa.string(), pa.int32()), [("a", 1)], [{"key": "a", "value": 1}]),
        }
        kept = pa.table({name: pa.array([None, value, None], kind) for name, (kind, value, _) in values.items()})
        for version in ("1.0", "2.0"):
            pq.write_table(kept.append_column("puzzle", [PUZZLES[:3]]), self.folder / "in.parquet", data_page_version=version)
            flags = ["in.parquet", "--columns", "line", "--keep", ",".join(values)]
            self.gridmill("solve", *flags, "-o", "out.parquet")
            self.assertEqual(pq.read_table(self.folder / "out.parquet").drop_columns("line"), kept)
            row = json.loads(self.gridmill("solve", *flags, "--format", "jsonl").splitlines()[1])
            self.assertEqual(row, {"line": 2, **{name: text for name, (_, _, text) in values.items()}})

    def test_categories_survive(self) -> None:
        order = ["very easy", "unused", "medium", "hard"]
        levels = [["hard", None, "very easy", "medium"][i % 4] for i in range(ROWS)]
        frame = pd.DataFrame({
            "puzzle": PUZZLES,
            "n": range(ROWS),
            "ordered": pd.Categorical(levels, order, ordered=True),
            "labels": pd.Categorical(levels, order[::-1]),
            "one": pd.Categorical(["a"] * ROWS),
            "none": pd.Categorical([None] * ROWS, ["a"]),
            "moment": pd.date_range("2024-02-29", periods=ROWS, tz="Asia/Tokyo"),
        })
        frame.to_parquet(self.folder / "pandas.parquet", row_group_size=300)
        self.gridmill("select", "pandas.parquet", "--where", "n < 500", "-o", "out.parquet")
        pd.testing.assert_frame_equal(pd.read_parquet(self.folder / "out.parquet"), frame[:500])
        kept = list(frame.columns[1:])
        self.gridmill("solve", "pandas.parquet", "--columns", "line,puzzle,se_rating,steps,minimal", "--keep", ",".join(kept), "-o", "out.parquet")
        pd.testing.assert_frame_equal(pd.read_parquet(self.folder / "out.parquet")[kept], frame[kept])
        self.assertEqual(pl.read_parquet(self.folder / "out.parquet")["ordered"].to_list(), levels)

        table = pl.DataFrame({"puzzle": PUZZLES, "n": range(ROWS), "free": levels, "fixed": levels, "tags": [[level] for level in levels]}).cast(
            {"free": pl.Categorical, "fixed": pl.Enum(order), "tags": pl.List(pl.Categorical)})
        table.write_parquet(self.folder / "polars.parquet")
        self.gridmill("select", "polars.parquet", "--where", "n < 500", "-o", "out.parquet")
        copy = pl.read_parquet(self.folder / "out.parquet")
        self.assertEqual((copy.schema, copy.to_dicts()), (table.schema, table[:500].to_dicts()))
        self.assertEqual([row["free"] for row in readers(self.folder / "out.parquet")["duckdb"]], levels[:500])

    def test_an_index_survives(self) -> None:
        for ids in (range(ROWS), range(9000, 9000 - 3 * ROWS, -3), [i * i for i in range(ROWS)], [f"p{i}" for i in range(ROWS)]):
            frame = pd.DataFrame({"id": ids, "puzzle": PUZZLES, "odd": [i % 2 for i in range(ROWS)]}).set_index("id")
            frame.to_parquet(self.folder / "in.parquet")
            for name in ("out.parquet", "out.csv"):
                self.gridmill("select", "in.parquet", "--where", "odd = 1", "-o", name)
            pd.testing.assert_frame_equal(pd.read_parquet(self.folder / "out.parquet"), frame[1::2])
            self.assertEqual(pl.read_parquet(self.folder / "out.parquet")["id"].to_list(), list(ids)[1::2])
            self.assertEqual(pd.read_csv(self.folder / "out.csv")["id"].to_list(), list(ids)[1::2])

    def test_an_index_and_types_survive_a_change_of_columns(self) -> None:
        levels = pd.Categorical(["low", "high"] * 3, categories=["low", "none", "high"], ordered=True)
        counts = pd.array([None, 2**60 + 1, 3] * 2, dtype="Int64")
        plain = pd.DataFrame({"id": range(10, 16), "puzzle": PUZZLES[:6], "kind": levels, "n": counts, "spare": 0})
        for frame in (plain, plain[::-1].iloc[[0, 2, 3]], plain.set_index("id"), plain.set_index(["kind", "id"])):
            frame.to_parquet(self.folder / "in.parquet")
            self.gridmill("select", "in.parquet", "--drop", "spare", "--add", "status", "-o", "out.parquet")
            want = frame.drop(columns="spare").assign(status="unique")
            pd.testing.assert_frame_equal(pd.read_parquet(self.folder / "out.parquet"), want)
            self.gridmill("select", "in.parquet", "--drop", "id", "-o", "out.parquet")
            self.assertEqual(pd.read_parquet(self.folder / "out.parquet")["n"].dtype, "Int64")

    def test_a_copy_of_an_npz_loses_no_array_unasked(self) -> None:
        tokens = samples.digits(PUZZLES) + 1
        np.savez(self.folder / "in.npz", inputs=tokens, groups=np.arange(ROWS + 1), seed=3)
        for name in ("out.npz", "out.csv"):
            self.assertIn('--drop "groups"', self.gridmill("select", "in.npz", "-o", name, code=2))
        self.gridmill("select", "in.npz", "--drop", "groups", "--add", "solution", "-o", "out.npz")
        with np.load(self.folder / "out.npz") as out:
            self.assertEqual((sorted(out), out["seed"]), (["inputs", "seed", "solution"], 3))
            np.testing.assert_array_equal(out["solution"], samples.digits(SOLUTIONS) + 1)

    def test_partitions_are_columns(self) -> None:
        columns = {"puzzle": PUZZLES[:6], "level": ["hard", "very easy/odd"] * 3, "part": [1, 2, 30] * 2}
        frame = pd.DataFrame(columns)
        frame.to_parquet(self.folder / "pandas", partition_cols=["level", "part"])
        pl.DataFrame(columns).write_parquet(self.folder / "polars", partition_by=["level", "part"])
        duckdb.sql(f"copy frame to '{self.folder}/duckdb' (format parquet, partition_by (level, part))")
        want = sorted(frame.to_dict("records"), key=lambda row: (row["level"], row["part"]))
        for name in ("pandas", "polars", "duckdb", "duckdb/*/*/*.parquet"):
            self.gridmill("select", name, "-o", "out.parquet")
            self.assertEqual(list(readers(self.folder / "out.parquet").values()), [want] * 4, name)
            text = self.gridmill("select", name, "--where", "level = hard and part > 1", "--format", "jsonl")
            self.assertEqual([json.loads(line) for line in text.splitlines()], want[1:3])

    def test_bytes_are_not_text(self) -> None:
        hashes = [b"\xff\x00\\x41\"\xc3\xa9", b"", None]
        cells = [row.tobytes() for row in samples.digits(SOLUTIONS[:3]).astype(np.uint8)]
        table = pa.table({"puzzle": PUZZLES[:3], "solution": cells, "hash": hashes, "more": [[h] for h in hashes]})
        pq.write_table(table, self.folder / "in.parquet")
        self.assert_checks(self.folder / "in.parquet", 3)
        self.gridmill("select", "in.parquet", "-o", "out.parquet")
        self.assertEqual(pq.read_table(self.folder / "out.parquet"), table)
        self.gridmill("shuffle", "in.parquet", "-o", "out.parquet")
        self.assert_checks(self.folder / "out.parquet", 3)
        rows = [json.loads(line) for line in self.gridmill("select", "in.parquet", "--format", "jsonl").splitlines()]
        for row, value in zip(rows, hashes, strict=True):
            self.assertEqual(duckdb.execute("select ?::varchar::blob", [row["hash"]]).fetchall(), [(value,)])
            self.assertEqual(row["more"], [row["hash"]])

    def test_numbers_and_formulas_in_a_workbook(self) -> None:
        book = openpyxl.Workbook()
        book.active.append(["puzzle", "rating", "day", "length"])
        book.active.append([PUZZLES[0], 8.3, datetime.date(2024, 2, 29), "=LEN(A2)"])
        book.save(self.folder / "in.xlsx")
        self.assertEqual(self.gridmill("select", "in.xlsx", "--format", "csv").splitlines()[1].split(",")[1:], ["8.3", "2024-02-29", "=LEN(A2)"])
        book.active.append(["=A2", 1, 81])
        book.save(self.folder / "in.xlsx")
        self.assertIn("row 3, column 1: a formula has no saved value", self.gridmill("check", "in.xlsx", code=2))

    def test_a_stream_can_read_an_npz(self) -> None:
        self.gridmill("solve", samples.BUNDLED, "-o", "out.npz")
        with zipfile.ZipFile(self.folder / "out.npz") as archive:
            self.assertIsNone(archive.testzip())
            sizes = [f"{member.filename} {member.file_size}" for member in archive.infolist()]
        if shutil.which("java") is None:
            self.skipTest("needs java")
        (self.folder / "List.java").write_text("""class List { public static void main(String[] args) throws Exception {
            var in = new java.util.zip.ZipInputStream(new java.io.FileInputStream("out.npz"));
            for (var e = in.getNextEntry(); e != null; e = in.getNextEntry())
                System.out.println(e.getName() + " " + in.readAllBytes().length);
        }}""")
        self.assertEqual(subprocess.check_output(["java", "List.java"], cwd=self.folder, text=True).splitlines(), sizes)

    def test_nulls_and_bad_lists_are_malformed_rows(self) -> None:
        good = samples.digits(PUZZLES[:1]).reshape(9, 9).tolist()
        ragged = [good[0][:8], [0, *good[1]], *good[2:]]
        bad = [None, [], [None] * 9, good[:8], ragged, [[None, *good[0][1:]], *good[1:]], [[12, *good[0][1:]], *good[1:]]]
        pq.write_table(pa.table({"puzzle": [*[good] * 9, *bad, good]}), self.folder / "in.parquet")
        statuses = [row["status"] for row in self.solved("in.parquet", code=1)]
        self.assertEqual(statuses, ["unique"] * 9 + ["malformed"] * len(bad) + ["unique"])

    def test_numpy_reads_arrays(self) -> None:
        p, s = samples.digits(PUZZLES).astype(np.uint8), samples.digits(SOLUTIONS).astype(np.uint8)
        self.gridmill("solve", samples.BUNDLED, "-o", "solutions.npy")
        np.testing.assert_array_equal(np.load(self.folder / "solutions.npy", mmap_mode="r"), s, strict=True)
        self.gridmill("dedup", samples.BUNDLED, "--drop", "solution,clues,guesses", "-o", "tokens.npy", "--output-cell-offset", 1)
        np.testing.assert_array_equal(np.load(self.folder / "tokens.npy"), p + 1, strict=True)
        self.gridmill("solve", samples.BUNDLED, "--columns", "line,puzzle,status,se_rating,steps", "--max-rating", 3, "-o", "rows.npz")
        arrays = np.load(self.folder / "rows.npz")
        np.testing.assert_array_equal(arrays["puzzle"], p, strict=True)
        np.testing.assert_array_equal(arrays["line"], np.arange(2, ROWS + 2), strict=True)
        np.testing.assert_array_equal(arrays["status"], np.array(["unique"] * ROWS), strict=True)
        easy = int(np.nanargmin(arrays["se_rating"]))
        cells, placed, _ = arrays["steps"][easy, : (p[easy] == 0).sum()].T
        np.testing.assert_array_equal(np.sort(cells), np.flatnonzero(p[easy] == 0))
        np.testing.assert_array_equal(placed, s[easy, cells])

    def test_single_grids(self) -> None:
        p, s = samples.digits(PUZZLES[:1]).reshape(9, 9), samples.digits(SOLUTIONS[:1]).reshape(9, 9)
        for array in (p, p.ravel(), np.asfortranarray(p), np.array(PUZZLES[0]), np.array(["".join(map(str, row)) for row in p])):
            np.save(self.folder / "one.npy", array)
            self.assertEqual([row["solution"] for row in self.solved("one.npy")], SOLUTIONS[:1])
        np.savez(self.folder / "one.npz", puzzle=p, solution=s)
        self.assert_checks(self.folder / "one.npz", 1)

    def test_arrays_of_two_lengths_need_a_choice(self) -> None:
        p = samples.digits(PUZZLES)
        np.savez(self.folder / "in.npz", x_train=p[:9], x_test=p[9:12])
        self.assertIn("--puzzle-column", self.gridmill("solve", "in.npz", code=2))
        self.assertEqual(self.gridmill("solve", "in.npz", "--puzzle-column", "x_test").count("unique"), 3)

    def test_solutions_come_from_the_same_set(self) -> None:
        p, s = samples.digits(PUZZLES), samples.digits(SOLUTIONS)
        np.savez(self.folder / "in.npz", x_train=p[:9], y_train=s[:9], x_test=p[9:18], y_test=s[9:18])
        self.gridmill("check", "in.npz", "--puzzle-column", "x_test")
        np.savez(self.folder / "in.npz", puzzle=p[:9], solution=s[:8])
        self.assertIn("cannot be paired", self.gridmill("check", "in.npz", "--puzzle-column", "puzzle", code=2))

    def test_lists_of_puzzles_are_refused(self) -> None:
        for grids in (PUZZLES, samples.digits(PUZZLES).tolist()):
            items = [{"puzzle": grid, "solution": solution} for grid, solution in zip(grids, SOLUTIONS)]
            pq.write_table(pa.table({"items": [items[:4], items[4:8]]}), self.folder / "in.parquet")
            self.assertIn("puzzles in one", self.gridmill("check", "in.parquet", code=2))

    def test_samples_as_predictions(self) -> None:
        right = samples.digits(SOLUTIONS)
        answers = np.stack([right[:, ::-1], right, right, right], axis=1) + 1
        np.save(self.folder / "answers.npy", answers)
        pq.write_table(pa.table({"answers": answers.tolist()}), self.folder / "answers.parquet")
        for name in ("answers.npy", "answers.parquet"):
            self.gridmill("check", samples.BUNDLED, "--predictions-file", name, "--grades", "grades.parquet")
            self.assertEqual(pq.read_table(self.folder / "grades.parquet")["correct"].to_pylist(), [False, True, True, True] * ROWS)

    def test_an_oversized_reply_is_one_failed_sample(self) -> None:
        for row in (0, 700):
            replies = [*SOLUTIONS]
            replies[row] = "hm " * 7_000_000 + replies[row]
            pq.write_table(pa.table({"puzzle": PUZZLES, "reply": replies}), self.folder / "in.parquet")
            self.gridmill("check", "in.parquet", "--predictions", "reply", "--grades", "grades.parquet")
            self.assertEqual(pq.read_table(self.folder / "grades.parquet")["correct"].to_pylist(), [i != row for i in range(ROWS)])

    def test_table_in_a_workbook(self) -> None:
        pd.DataFrame({"quizzes": PUZZLES, "solutions": SOLUTIONS}).to_excel(self.folder / "in.xlsx")
        self.assert_checks(self.folder / "in.xlsx", ROWS)

    def test_grids_on_any_sheet(self) -> None:
        book = openpyxl.Workbook()
        book.active["A1"] = "Notes"
        sheet = book.create_sheet("Grids")
        for n, grid in enumerate(samples.digits(PUZZLES[1:3])):
            sheet.cell(2 + 11 * n, 3, f"Puzzle {n}")
            for cell in np.flatnonzero(grid):
                sheet.cell(3 + 11 * n + cell // 9, 3 + cell % 9, grid[cell])
        book.save(self.folder / "in.xlsx")
        self.assertEqual([(row["line"], row["solution"]) for row in self.solved("in.xlsx")], list(zip(["3", "14"], SOLUTIONS[1:3])))


if __name__ == "__main__":
    unittest.main()

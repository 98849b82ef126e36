"""Runs gridmill solve, rate or check on a Spark cluster, one task for each shard.

    spark-submit driver.py --binary ./gridmill --shards 64 -o solutions.csv solve huge.csv

The input and the output's folder must be on storage that all machines mount at
the same path. Rows never pass through Spark, which would cost many times what
solving them does. Exits as gridmill does: 0, 1 with findings, 2 on failure.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path

import pyspark  # type: ignore[import-not-found, unused-ignore]

DONE, FINDINGS, FAILED = 0, 1, 2
MERGE_FLAGS = ("summary", "report", "junit")
URL = re.compile(r"(?:--?[\w-]+=)?[A-Za-z][\w+.-]*://")


@dataclass(frozen=True)
class Job:
    """What each task is sent."""

    binary: str  # its name among the files that Spark ships
    command: list[str]
    shards: int
    output: Path
    folder: Path  # where the driver runs, so that relative paths mean the same

    def part(self, index: int) -> Path:
        """Ends as the output does, since the extension chooses format and compression."""
        return Path(f"{self.output}.parts", f"{index:05}-{self.output.name}")

    def make_parts_folder(self) -> None:
        """Opens it to those who may write beside the output, since executors may run as another user."""
        folder = self.part(0).parent
        if folder.is_dir():
            return
        folder.mkdir()
        # Some shared file systems have no groups or permissions to set.
        with contextlib.suppress(OSError):
            os.chown(folder, -1, folder.parent.stat().st_gid)
        with contextlib.suppress(OSError):
            shutil.copystat(folder.parent, folder)

    def run_shard(self, index: int) -> None:
        """Runs on an executor. Spark retries a task that raises."""
        name, *arguments = self.command
        flags = ["--quiet", "--shard", f"{index}/{self.shards}", "-o", str(self.part(index))]
        if name != "check":  # which cannot resume
            flags.append("--resume")
        shard = subprocess.run(
            [pyspark.SparkFiles.get(self.binary), name, *flags, *arguments],
            cwd=self.folder if self.folder.is_dir() else None,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
            # Whoever may read the folder may read the parts, the driver among them.
            umask=0o022 | ~self.part(index).parent.stat().st_mode & 0o055,
            check=False,
        )
        if shard.returncode not in (DONE, FINDINGS):
            raise RuntimeError(f"shard {index}/{self.shards} exited with {shard.returncode}: {shard.stderr}")
        sys.stderr.write(shard.stderr)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default="gridmill", help="the gridmill to ship (default: the one on PATH)")
    parser.add_argument("--shards", type=int, required=True, help="the number of tasks")
    parser.add_argument("-o", "--output", required=True, help="the merged file; parts go to OUTPUT.parts")
    for flag in MERGE_FLAGS:
        parser.add_argument(f"--{flag}", metavar="FILE", help="as for gridmill merge")
    parser.add_argument("command", choices=["solve", "rate", "check"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="the command's files and flags")
    args = parser.parse_args()

    if args.shards < 1:
        parser.error("--shards must be at least 1")
    if shutil.which(args.binary) is None:
        parser.error(f"cannot run {args.binary}: name a gridmill with --binary")
    for name in (args.output, *(getattr(args, flag) or "" for flag in MERGE_FLAGS), *args.arguments):
        if URL.match(name):
            parser.error(f"{name}: gridmill reads and writes files, not URLs: mount that storage on every machine, and give the path")
    for argument in args.arguments:
        flag = argument.partition("=")[0]
        if flag.startswith("-") and flag.lstrip("-") in ("o", "output", *MERGE_FLAGS):
            parser.error(f"{flag} goes before {args.command}, or every shard would write that file")
        if flag in ("-shard", "--shard"):
            parser.error(f"the driver sets {flag}")
    return args


def main() -> int:
    args = parse_arguments()
    binary = Path(shutil.which(args.binary) or args.binary).absolute()
    job = Job(binary.name, [args.command, *args.arguments], args.shards, Path(args.output).absolute(), Path.cwd())
    try:
        job.make_parts_folder()
    except OSError as error:
        print(f"driver.py: cannot make {error.filename}: {error.strerror}", file=sys.stderr)
        return FAILED

    with pyspark.SparkContext(appName=f"gridmill {args.command}") as spark:
        spark.addFile(binary.as_uri())
        spark.parallelize(range(job.shards), job.shards).foreach(job.run_shard)

    flags = [f"--{flag}={getattr(args, flag)}" for flag in MERGE_FLAGS if getattr(args, flag)]
    parts = [job.part(index) for index in range(job.shards)]
    code = subprocess.run([binary, "merge", "-o", job.output, *flags, *parts], check=False).returncode
    return code if code in (DONE, FINDINGS) else FAILED


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception:  # noqa: BLE001 (Python's own exit code, 1, would read as findings)
        traceback.print_exc()
        sys.exit(FAILED)

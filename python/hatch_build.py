"""Puts the gridmill binary in the wheel.

pip builds it with Go, from the repository around this folder. scripts/release.sh has
built it already, and sets GRIDMILL_BINARY, GRIDMILL_PLATFORM and GRIDMILL_VERSION.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

REPOSITORY = Path(__file__).resolve().parents[1]


def git(*args: str) -> str:
    """Return what git prints, or "" if it has no answer."""
    try:
        return subprocess.check_output(
            ["git", *args], cwd=REPOSITORY, stderr=subprocess.DEVNULL, text=True
        ).strip()
    except (FileNotFoundError, subprocess.CalledProcessError):
        return ""


def checkout_version() -> str:
    """Return a version such as v1.2.3 at a release, or v1.2.3+4.g0123abc four commits on."""
    described = git("describe", "--tags", "--long", "--match", "v[0-9]*")
    if not described:
        return "0+g" + (git("rev-parse", "--short", "HEAD") or "unknown")
    tag, commits, commit = described.rsplit("-", 2)
    return tag if commits == "0" else f"{tag}+{commits}.{commit}"


def build_binary(folder: Path) -> Path:
    go = shutil.which("go")
    if go is None:
        raise RuntimeError("building gridmill needs Go on the PATH; a release's wheel does not")
    binary = folder / ("gridmill.exe" if sys.platform == "win32" else "gridmill")
    flags = ["-trimpath", "-tags", "urfave_cli_no_docs", "-ldflags", "-s -w"]
    subprocess.run(
        [go, "build", *flags, "-o", binary, "./cmd/gridmill"],
        cwd=REPOSITORY,
        env={**os.environ, "CGO_ENABLED": "0"},
        check=True,
    )
    return binary


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["version"] = os.environ.get("GRIDMILL_VERSION") or checkout_version()


class Binary(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            build_binary(Path(self.root, "gridmill", "bin"))
            return
        binary = Path(os.environ.get("GRIDMILL_BINARY") or build_binary(Path(self.scratch.name)))
        platform = os.environ.get("GRIDMILL_PLATFORM") or next(iter(platform_tags()))
        build_data["force_include"][str(binary)] = f"gridmill/bin/{binary.name}"
        build_data["extra_metadata"][str(REPOSITORY / "LICENSE")] = "LICENSE"
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

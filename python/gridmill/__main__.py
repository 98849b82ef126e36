"""The gridmill command: runs the package's binary."""

import os
import signal
import subprocess
import sys

from gridmill._child import BINARY


def main() -> None:
    command = [BINARY, *sys.argv[1:]]
    if sys.platform == "win32":
        # There exec would return to the shell at once. The binary gets Ctrl-C itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(BINARY, command)


if __name__ == "__main__":
    main()

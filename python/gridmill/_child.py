"""The one gridmill process of this Python process: starting it, sharing it, ending it.

Go cannot be loaded as a library, since its runtime hangs after a fork. Every call is
pure, so a child that has died is replaced and the call is made again.
"""

import atexit
import contextlib
import io
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from typing import TypeVar, cast

T = TypeVar("T")
Chunks = Iterable[bytes | memoryview]

_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin")
BINARY = os.path.join(_FOLDER, "gridmill.exe" if sys.platform == "win32" else "gridmill")

# The child reads this many bytes of rows before it replies: readAhead in pipeline/serve.
_READ_AHEAD = 1 << 20
_PIPE_SIZE = 256 << 10
# The first try may only find that the child died while it was idle.
_TRIES = 3


class _Child:
    def __init__(self) -> None:
        self.parent = os.getpid()
        self.in_step = True  # no exchange has been broken off
        flags = 0
        if sys.platform == "win32" and sys.stderr is None:  # pythonw has no console to share
            flags = subprocess.CREATE_NO_WINDOW
        # Unbuffered pipes have no lock and no pending bytes for a fork to inherit.
        self.process = subprocess.Popen(
            [BINARY, "serve", "--parent", str(self.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=_FOLDER,
            creationflags=flags,
        )
        self.pipes = cast("list[io.FileIO]", [self.process.stdin, self.process.stdout])
        self.replies: io.BufferedReader = io.BufferedReader(self.pipes[1])
        self.sender: threading.Thread | None = None
        self.send_error: Exception | None = None
        if sys.platform == "linux":
            import fcntl

            for pipe in self.pipes:
                with contextlib.suppress(OSError):  # a user has only so much room for pipes
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)

    def exchange(self, request: Chunks, size: int, receive: Callable[[io.BufferedReader], T]) -> T:
        self.in_step = False
        if size <= _READ_AHEAD:
            self._send([b"".join(request)])
            reply = receive(self.replies)
        else:
            sender = threading.Thread(target=self._send_beside, args=[request], daemon=True)
            sender.start()
            self.sender = sender
            reply = receive(self.replies)
            sender.join()
        self.in_step = True
        return reply

    def _send(self, request: Chunks) -> None:
        for chunk in request:
            rest = memoryview(chunk)
            while rest:
                rest = rest[self.pipes[0].write(rest) :]

    def _send_beside(self, request: Chunks) -> None:
        try:
            self._send(request)
        except Exception as error:  # noqa: BLE001 - it is raised in the caller's thread
            self.send_error = error
            self.process.kill()  # or the reader would wait for ever

    def stop(self) -> None:
        self.in_step = False
        if self.parent == os.getpid():
            self.process.kill()
            self.process.wait()
            if self.sender is not None:
                self.sender.join()
        else:
            self.process.returncode = 0  # it is not this process's to end or to wait for
        for pipe in self.pipes:
            pipe.close()


_child: _Child | None = None
_calling = threading.Lock()
# A fork waits for this. One in the midst of Popen would inherit a pipe whose end Popen awaits.
_starting = threading.Lock()


def exchange(
    request: Callable[[], Chunks], size: int, receive: Callable[[io.BufferedReader], T]
) -> T:
    """Send a request whose rows have that size, and return what receive makes of the reply.

    Receive must read all of it, and raise EOFError if it is cut short.
    """
    with _calling:
        for _ in range(_TRIES):
            child = _ready_child()
            try:
                return child.exchange(request(), size, receive)
            except (EOFError, OSError) as error:
                cause = child.send_error or error
            finally:
                if not child.in_step:  # after Ctrl-C too, which must also end its work
                    child.stop()
        code = child.process.returncode
        raise RuntimeError(f"gridmill's process died {_TRIES} times, with code {code}") from cause


def _ready_child() -> _Child:
    global _child
    if _child is None or not _child.in_step or _child.parent != os.getpid():
        _stop()
        with _starting:
            _child = _Child()
    return _child


def _stop() -> None:
    if _child is not None:
        _child.stop()


def _after_fork() -> None:
    """Leave the parent its child, and drop the lock that another of its threads may hold."""
    global _calling
    _calling = threading.Lock()
    _starting.release()
    _stop()


def _at_exit() -> None:
    # A daemon thread may be in mid-call. The child then ends by itself, as its parent has.
    if _calling.acquire(blocking=False):
        try:
            _stop()
        finally:
            _calling.release()


atexit.register(_at_exit)
if sys.platform != "win32":
    os.register_at_fork(
        before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork
    )

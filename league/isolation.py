"""Read users' files in a separate process, so that a bad file cannot crash or hang the program.

A small file can need any amount of time or memory, and native code aborts its process when memory runs out. So
`run_reader` gives each reader its own process, and kills it at a limit. The web edition has no processes. There the
reader runs in the browser's worker, which the user can stop, and which is started again if it runs out of memory.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar, cast

from engine.errors import HmbError
from league import limits
from league.edition import IS_WEB_EDITION
from league.errors import LimitError, MachineError
from league.uploads import Upload

T = TypeVar("T")

_DEFAULT_ADVICE = "copy only the table into a new sheet, and save that as CSV"
_CHILD_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; import league.isolation as it; it.run_as_child()"
_POLL_SECONDS = 0.01
_STUCK_SECONDS = 600  # wall-clock time, for a reader that hangs without using the processor
_REFERENCE_SECONDS = 0.07  # the time of the loop in `_slowness` on the slowest machine that the limits suit
_readers_at_once = threading.BoundedSemaphore(2)  # so that many uploads together cannot fill a server's memory
_pipe_to_parent: BinaryIO | None = None  # set only in a reader's process


def run_reader(reader: Callable[[], T], uploads: Sequence[Upload], way_out: str = _DEFAULT_ADVICE) -> T:
    """Call `reader` in a child process, and return its result or raise its error. Both it and its result must pickle.

    The limits on time and memory grow with the size of `uploads`. If the reader exceeds one, raise a LimitError whose
    message ends with the advice in `way_out`.
    """
    if IS_WEB_EDITION:
        return reader()
    size = sum(len(upload.content) for upload in uploads)
    with _readers_at_once:
        kind, value = _run_in_child(reader, scale=max(1, size / limits.READ_STEP_BYTES))
    if kind == "result":
        return cast(T, value)
    if kind == "error":
        error_class, args, attributes = value
        error = error_class.__new__(error_class, *args)  # its __init__ may want other arguments than `args`
        vars(error).update(attributes)
        raise error
    name = uploads[0].name if len(uploads) == 1 else f"One of these {len(uploads)} files"
    raise LimitError(f"{name} {value}; {way_out}.")


def allow_more_time(seconds: float) -> None:
    """Extend the running reader's time limit, for work that a valid file of this length needs."""
    _tell_parent("more time", seconds)


class _Watchdog(threading.Thread):
    """Kills a reader's process when it exceeds a limit. It counts processor time, so a busy machine does no harm."""

    def __init__(self, pid: int, seconds: float, memory: int) -> None:
        super().__init__(daemon=True)
        self.pid, self.seconds, self.memory = pid, seconds, memory
        self.finished = threading.Event()
        self.killed_for: str | None = None

    def run(self) -> None:
        import psutil  # slow to load, so it loads while the reader starts

        slowness, give_up_at = 1.0, time.monotonic() + _STUCK_SECONDS
        with suppress(psutil.Error):  # the process has ended
            process = psutil.Process(self.pid)
            while not self.killed_for and not self.finished.wait(_POLL_SECONDS):
                used = sum(process.cpu_times()[:2])
                if used > self.seconds * slowness:
                    slowness = max(slowness, _slowness())
                if process.memory_info().rss > self.memory:
                    self.killed_for = "memory"
                elif used > self.seconds * slowness or time.monotonic() > give_up_at:
                    self.killed_for = "time"
            if self.killed_for:
                process.kill()


def _slowness() -> float:
    """Return how many times slower this machine is than the one that the limits were set for."""
    started = time.thread_time()
    sum(number * number for number in range(1_000_000))
    return (time.thread_time() - started) / _REFERENCE_SECONDS


def _run_in_child(reader: Callable[[], object], scale: float) -> tuple[str, Any]:
    """Return ("result", value), ("error", the error's parts) or ("stopped", why, as the end of a sentence)."""
    seconds, memory = limits.READ_MILLISECONDS / 1000 * scale, int(limits.READ_MEMORY_BYTES * scale)
    child = _start_child()
    assert child.stdin and child.stdout
    watchdog, kind, value = None, "died", None
    try:
        # The child reports its own id, because on Windows a virtual environment's python.exe is only a launcher.
        _, pid = pickle.load(child.stdout)
        watchdog = _Watchdog(pid, seconds, memory)
        watchdog.start()
        pickle.dump((reader, memory), child.stdin)
        child.stdin.flush()
        while (message := pickle.load(child.stdout))[0] == "more time":
            watchdog.seconds += message[1]
        kind, value = message
    except (EOFError, OSError, pickle.UnpicklingError):
        if watchdog is None:
            raise MachineError("The part of hmb that reads files did not start; start hmb again.") from None
    finally:
        if watchdog:
            watchdog.finished.set()
            watchdog.join()
        with suppress(OSError), child:  # closes the pipes, of which one may be broken, and waits
            child.kill()
    if kind in ("result", "error"):
        return kind, value
    if watchdog.killed_for == "time":
        return "stopped", "takes too long to read"
    too_much = f"needs more than {memory // 2**20:,} MB of memory to read"
    is_certain = watchdog.killed_for == "memory" or kind == "out of memory"
    return "stopped", too_much if is_certain else f"{too_much}, or is damaged"


def _start_child() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-c", _CHILD_PROGRAM, *map(str, sys.path)]
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError as error:
        cause = f"No process could be started to read the file ({error.strerror})"
        raise MachineError(f"{cause}; close other programs and try again.") from None


def run_as_child() -> None:
    """Run the reader that arrives on standard input, and send back the outcome. This is the child's entry point."""
    global _pipe_to_parent
    _pipe_to_parent, sys.stdout = sys.stdout.buffer, sys.stderr
    _tell_parent("started", os.getpid())
    try:
        reader, memory = pickle.load(sys.stdin.buffer)
        _set_system_limits(memory)
        _tell_parent("result", reader())
    except MemoryError:
        _tell_parent("out of memory", None)
    except HmbError as error:
        _tell_parent("error", (type(error), error.args, vars(error)))
    except Exception as error:
        summary = f"{type(error).__name__}: {error}"
        _tell_parent("error", (RuntimeError, (summary,), {"__notes__": [traceback.format_exc()]}))


def _tell_parent(kind: str, value: object) -> None:
    if _pipe_to_parent:
        _pipe_to_parent.write(pickle.dumps((kind, value)))
        _pipe_to_parent.flush()


def _set_system_limits(memory: int) -> None:
    """Set the operating system's own limits too, in case the watchdog is late or the parent has been killed."""
    if sys.platform != "win32":
        import resource

        wanted = {
            resource.RLIMIT_DATA: memory * 9 // 8,  # this also counts memory that is reserved and never used
            resource.RLIMIT_CPU: _STUCK_SECONDS,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in wanted.items():
            with suppress(ValueError, OSError):  # the limit is lower already, or the system does not have it
                resource.setrlimit(kind, (most, most))

"""Run the command line. Each command parses its arguments, calls one action and shows the result.

A command imports what it uses only when it runs, so that it never loads another command's libraries.
"""

import errno
import gc
import io
import os
import signal
import sys
import time
from collections.abc import Sequence
from itertools import takewhile

import typer

from engine.errors import InputError
from league.cli import console
from league.cli.app import build_app, build_outline
from league.cli.vocabulary import format_message
from league.errors import MachineError

_INTERRUPTED = 130
_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # each system has some of them
_CLEANUP_SECONDS = 2


def main() -> None:
    """Set up the streams and signals, run the command in `sys.argv`, and exit with its status."""
    gc.set_threshold(400_000)  # saves 14% of a cold `standings` and 21% of a `recap`
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Without a buffer, Python silently drops the rest of a write that a full disk cut short.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    _stop_on_signals()
    status = run(sys.argv[1:])
    for number in _stop_signals():  # a second signal must not kill a command that has already reported its result
        signal.signal(number, signal.SIG_IGN)
    gc.freeze()  # skips the collection at exit, which is 20% of a cold `standings`
    sys.exit(status)


def _stop_signals() -> list[int]:
    return [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]


def _stop_on_signals() -> None:
    """Treat `kill` and a closed window like Ctrl-C, so that half-written files are removed."""
    ignore_until = 0.0

    def stop(*_: object) -> None:
        nonlocal ignore_until
        # Signals often come in pairs, for the process and for its group. The second must not interrupt the cleanup.
        if time.monotonic() >= ignore_until:
            ignore_until = time.monotonic() + _CLEANUP_SECONDS
            raise KeyboardInterrupt

    for number in _stop_signals():
        if signal.getsignal(number) is signal.SIG_DFL:  # a signal that nohup ignores stays ignored
            signal.signal(number, stop)


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status: 0 for success, 2 for a mistake in the input, 1 for anything else."""
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
        if status == _INTERRUPTED:
            raise KeyboardInterrupt
        return status
    except InputError as error:
        console.say_on_stderr(format_message(error.parts))
        return 2
    except MachineError as error:
        console.say_on_stderr(format_message(error.parts))
    except KeyboardInterrupt:
        console.say_on_stderr("Stopped. A change is saved whole or not at all; 'status' shows where things stand.")
    except MemoryError:
        console.say_on_stderr("This machine ran out of memory, and nothing was changed; try with fewer teams or games.")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.ENOSPC, errno.EFBIG):
            _give_up_on_output(error)
        elif os.environ.get("HMB_DEBUG"):
            raise
        else:
            cause = f"{type(error).__name__}: {str(error).partition(os.linesep)[0]}"
            console.say_on_stderr(
                f"Something went wrong inside hmb ({cause}); set HMB_DEBUG=1 to see details worth reporting."
            )
    return 1


def _dispatch(arguments: Sequence[str]) -> int:
    words = _db_first(list(arguments)) or ["--help"]
    try:
        _app_for(words)(args=words, prog_name="hmb", windows_expand_args=False)
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0


def _app_for(words: list[str]) -> typer.Typer:
    """Build an app with only the command that these words name, or with every command for shell completion."""
    if "_HMB_COMPLETE" in os.environ:
        return build_app()
    db_words = 2 if words[0] == "--db" else 1 if words[0].startswith("--db=") else 0
    if words[db_words:] in (["--help"], ["-h"]):
        return build_outline()
    return build_app(next(iter(words[db_words:]), None))


def _db_first(arguments: list[str]) -> list[str]:
    """Move `--db` and its value to the front. It belongs before the command, but people put it anywhere."""
    for at, word in enumerate(takewhile(lambda word: word != "--", arguments)):
        if word == "--db" or word.startswith("--db="):
            end = at + (2 if word == "--db" else 1)
            return arguments[at:end] + arguments[:at] + arguments[end:] if end <= len(arguments) else arguments
    return arguments


def _give_up_on_output(error: OSError) -> None:
    # Otherwise Python would try to write the rest as it exits, and print its own error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno != errno.EPIPE:
        console.say_on_stderr("There is no room on the disk for the output; free some and try again.")

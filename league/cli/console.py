"""Standard output for results; standard error for refusals, warnings and progress."""

import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from league.progress import Progress
from league.text import is_printable

if TYPE_CHECKING:
    from league.reports.views.document import Document

_BAR_WIDTH = 30


def _tamed(text: str) -> str:
    """A message may quote what was typed, which must not get to steer the terminal."""
    return "".join(char if char == "\n" or is_printable(char) else ascii(char)[1:-1] for char in text)


def say(text: str) -> None:
    print(_tamed(text))


def narrate(text: str) -> None:
    """Prose, which unlike a command to copy may be wrapped to fit a terminal."""
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip()))
        say(textwrap.fill(line, _columns(), subsequent_indent=indent) if sys.stdout.isatty() else line)


def _columns() -> int:
    return max(20, os.get_terminal_size().columns or 80)


def complain(text: str) -> None:
    print(_tamed(text), file=sys.stderr)


def warn(text: str) -> None:
    complain(f"Warning: {text}")


def write(text: str) -> None:
    sys.stdout.write(text)


def show(document: "Document") -> None:
    from league.reports.writers.text import PLAIN, TextStyle, document_text

    style = PLAIN
    if sys.stdout.isatty():
        style = TextStyle(width=_columns())
        if not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            style = style._replace(strong="\x1b[1m{}\x1b[0m".format, heading="\x1b[1;31m{}\x1b[0m".format)
    write(document_text(document, style))


def show_json(value: Any) -> None:
    from league.reports.writers.json_text import json_text

    write(json_text(value))


def ask(question: str) -> str | None:
    """None when the input has ended."""
    try:
        return input(question).strip()
    except EOFError:
        print()
        return None


@contextmanager
def progress_bar(label: str, in_logs: bool = True) -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line for each quarter of the work."""
    on_terminal = sys.stderr.isatty()
    shown = 0

    def report(done: int, total: int) -> None:
        nonlocal shown
        percent = 100 * done // max(1, total)
        if on_terminal and percent != shown:
            filled = _BAR_WIDTH * percent // 100
            print(f"\r{label} {'█' * filled:░<{_BAR_WIDTH}} {percent:3}%", end="", file=sys.stderr, flush=True)
        elif in_logs and not on_terminal and percent // 25 > shown // 25 and (shown or percent < 100):
            print(f"{label}: {percent}%", file=sys.stderr, flush=True)
        shown = percent

    try:
        yield report
    finally:
        if on_terminal and shown:
            print(f"\r{' ' * (len(label) + _BAR_WIDTH + 6)}\r", end="", file=sys.stderr, flush=True)

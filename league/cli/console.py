"""Standard output for results; standard error for refusals, warnings and progress.

Rich sees to whatever only a terminal has: its size, colour and a moving bar. It is not loaded for a pipe or a file.
"""

import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, TextIO

from league.progress import Progress, silent
from league.text import is_printable

if TYPE_CHECKING:
    from rich.console import Console

    from league.reports.views.document import Document

_NARROWEST = 20


def is_terminal(stream: TextIO) -> bool:
    try:
        os.get_terminal_size(stream.fileno())  # not isatty, which on Windows is true of NUL as well
    except (OSError, ValueError):
        return False
    return True


def _terminal(stream: TextIO) -> "Console":
    from rich.console import Console

    # Rich takes NO_COLOR to leave bold type, and we take it to leave none.
    return Console(file=stream, color_system=None if os.environ.get("NO_COLOR") else "auto")


def _tamed(text: str) -> str:
    """A message may quote what was typed, which must not get to steer the terminal."""
    return "".join(char if char == "\n" or is_printable(char) else ascii(char)[1:-1] for char in text)


def say(text: str) -> None:
    print(_tamed(text))


def narrate(text: str) -> None:
    """Prose, which unlike a command to copy may be wrapped to fit a terminal."""
    width = _width()
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip()))
        say(textwrap.fill(line, width, subsequent_indent=indent) if width else line)


def _width() -> int | None:
    return max(_NARROWEST, _terminal(sys.stdout).width) if is_terminal(sys.stdout) else None


def complain(text: str) -> None:
    print(_tamed(text), file=sys.stderr)


def warn(text: str) -> None:
    complain(f"Warning: {text}")


def write(text: str) -> None:
    sys.stdout.write(text)


def show(document: "Document") -> None:
    from league.reports.writers.text import PLAIN, TextStyle, document_text

    if not is_terminal(sys.stdout):
        return write(document_text(document, PLAIN))
    from rich.text import Text

    # Rich reads these codes back, and gives the terminal what it understands: other codes, Windows calls, or nothing.
    style = TextStyle(
        strong="\x1b[1m{}\x1b[0m".format,
        heading="\x1b[1;31m{}\x1b[0m".format,
        followed="\x1b[36m{}\x1b[0m".format,
        width=_width(),
    )
    _terminal(sys.stdout).print(Text.from_ansi(document_text(document, style).removesuffix("\n")), soft_wrap=True)


def show_json(value: Any) -> None:
    from league.reports.writers.json_text import json_text

    write(json_text(value))


def show_qr_code(text: str) -> None:
    """On standard error, and not where the characters that draw it cannot be written."""
    import io

    import segno

    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=True, border=2)
    if "█".encode(sys.stderr.encoding or "ascii", "ignore"):
        # Its blocks are the light parts, so they must be light in a terminal of any colours.
        stderr = _terminal(sys.stderr)
        stderr.print(drawn.getvalue(), style="bright_white on black", end="", soft_wrap=True, highlight=False)


def ask(question: str) -> str | None:
    """None when the input has ended."""
    try:
        return input(question).strip()
    except EOFError:
        print()
        return None


def agrees(question: str) -> bool | None:
    """Enter alone says no. None when the input has ended."""
    answer = ask(f"{question} [y/N] ")
    return None if answer is None else answer.lower() in ("y", "yes")


def progress_bar(label: str, in_logs: bool = True) -> AbstractContextManager[Progress]:
    """A bar on a terminal. In a log, a line for each quarter of the work."""
    if is_terminal(sys.stderr):
        return _moving_bar(label)
    return nullcontext(_quarters(label) if in_logs else silent)


@contextmanager
def _moving_bar(label: str) -> Iterator[Progress]:
    from rich import progress

    with progress.Progress(console=_terminal(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _quarters(label: str) -> Progress:
    shown = 0

    def report(done: int, total: int) -> None:
        nonlocal shown
        percent = 100 * done // max(1, total)
        if percent // 25 > shown // 25 and (shown or percent < 100):
            print(f"{label}: {percent}%", file=sys.stderr, flush=True)
        shown = percent

    return report

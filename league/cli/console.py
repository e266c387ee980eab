"""Write results to standard output, and errors, warnings and progress to standard error.

Rich handles what only a terminal has: its size, color and a moving bar. It is not loaded for a pipe or a file.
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

    # Rich still uses bold type under NO_COLOR, but we want no styling at all.
    return Console(file=stream, color_system=None if os.environ.get("NO_COLOR") else "auto")


def _escape_controls(text: str) -> str:
    """Escape control characters, so that user text in a message cannot control the terminal."""
    return "".join(char if char == "\n" or is_printable(char) else ascii(char)[1:-1] for char in text)


def say(text: str) -> None:
    print(_escape_controls(text))


def narrate(text: str) -> None:
    """Print prose, wrapped to fit a terminal. Use `say` for a command to copy, which must not be wrapped."""
    width = _width()
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip()))
        say(textwrap.fill(line, width, subsequent_indent=indent) if width else line)


def _width() -> int | None:
    return max(_NARROWEST, _terminal(sys.stdout).width) if is_terminal(sys.stdout) else None


def say_on_stderr(text: str) -> None:
    print(_escape_controls(text), file=sys.stderr)


def warn(text: str) -> None:
    say_on_stderr(f"Warning: {text}")


def write(text: str) -> None:
    sys.stdout.write(text)


def show(document: "Document") -> None:
    """Print a document: styled and fitted on a terminal, and as plain text anywhere else."""
    from league.reports.writers.text import PLAIN, TextStyle, document_text

    if not is_terminal(sys.stdout):
        return write(document_text(document, PLAIN))
    from rich.text import Text

    # Rich parses these codes, and converts them to what the terminal supports: other codes, Windows calls, or nothing.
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
    """Draw a QR code on standard error, unless its encoding lacks the block characters."""
    import io

    import segno

    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=True, border=2)
    if "█".encode(sys.stderr.encoding or "ascii", "ignore"):
        # The blocks are the code's light areas, so they must be light whatever the terminal's colors are.
        stderr = _terminal(sys.stderr)
        stderr.print(drawn.getvalue(), style="bright_white on black", end="", soft_wrap=True, highlight=False)


def ask(question: str) -> str | None:
    """Return the user's answer, or None if the input has ended."""
    try:
        return input(question).strip()
    except EOFError:
        print()
        return None


def confirm(question: str) -> bool | None:
    """Ask a yes-or-no question, where Enter alone means no. Return None if the input has ended."""
    answer = ask(f"{question} [y/N] ")
    return None if answer is None else answer.lower() in ("y", "yes")


def progress_bar(label: str, in_logs: bool = True) -> AbstractContextManager[Progress]:
    """Show progress as a bar on a terminal. Elsewhere, print a line for each quarter of the work if `in_logs`."""
    if is_terminal(sys.stderr):
        return _moving_bar(label)
    return nullcontext(_quarter_reporter(label) if in_logs else silent)


@contextmanager
def _moving_bar(label: str) -> Iterator[Progress]:
    from rich import progress

    with progress.Progress(console=_terminal(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _quarter_reporter(label: str) -> Progress:
    shown = 0

    def report(done: int, total: int) -> None:
        nonlocal shown
        percent = 100 * done // max(1, total)
        if percent // 25 > shown // 25 and (shown or percent < 100):
            print(f"{label}: {percent}%", file=sys.stderr, flush=True)
        shown = percent

    return report

"""Test that output suits where it goes: a terminal, a pipe or a log."""

import io
import os
import pty
import re
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from league.cli import console
from league.reports.views.document import Document


@pytest.fixture
def terminal(monkeypatch):
    """Return a context manager that connects a stream to a real terminal and collects its output in a list."""
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")

    @contextmanager
    def on_terminal(stream):
        (screen, device), shown = pty.openpty(), []

        def watch():
            with suppress(OSError):  # Linux raises this when the other end is closed
                shown.extend(iter(lambda: os.read(screen, 65536), b""))

        (watcher := threading.Thread(target=watch)).start()
        with open(device, "w", encoding="utf-8") as file, monkeypatch.context() as patch:
            patch.setattr(sys, stream, file)
            yield shown
        watcher.join()
        os.close(screen)

    return on_terminal


PAGE = Document("[red]Sox[/red] :smile: 12", "", [])


@pytest.mark.parametrize(("variable", "value"), [("TERM", "xterm"), ("TERM", "dumb"), ("NO_COLOR", "1")])
def test_a_terminal_shows_the_same_text_as_a_pipe_with_color_where_allowed(
    terminal, monkeypatch, capsys, variable, value
):
    monkeypatch.setenv(variable, value)
    console.show(PAGE)
    with terminal("stdout") as shown:
        console.show(PAGE)
    text, codes = re.subn(r"\x1b\[[\d;]*m", "", b"".join(shown).decode().replace("\r\n", "\n"))
    assert text == capsys.readouterr().out and PAGE.title in text
    assert bool(codes) == (value == "xterm")


def test_the_null_device_of_windows_is_no_terminal(monkeypatch):
    class Nul(io.TextIOWrapper):
        def isatty(self):
            return True

    with Nul(open(os.devnull, "wb")) as nul:
        assert not console.is_terminal(nul)
        monkeypatch.setattr(sys, "stdout", nul)
        console.narrate("It has no size to ask for.")
        console.show(PAGE)


def test_a_bar_is_erased_and_the_cursor_restored_even_after_ctrl_c(terminal):
    with terminal("stderr") as shown, suppress(KeyboardInterrupt), console.progress_bar("Site") as progress:
        progress(3, 4)
        raise KeyboardInterrupt
    drawn, _, after = b"".join(shown).decode().rpartition("75%")
    assert "Site" in drawn and "\x1b[?25h" in after and after.endswith("\x1b[2K")


def test_a_log_gets_a_line_for_each_quarter(capsys):
    for label, in_logs in (("Site", True), ("Forecast", False)):
        with console.progress_bar(label, in_logs) as progress:
            for done in range(101):
                progress(done, 100)
    assert capsys.readouterr() == ("", "Site: 25%\nSite: 50%\nSite: 75%\nSite: 100%\n")

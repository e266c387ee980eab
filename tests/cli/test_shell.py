"""Test that suggested commands are quoted correctly for each kind of shell."""

import shutil
import subprocess
import sys

import pytest

from league.cli import shell

NAMES = [
    "cup",
    "my cup",
    "Bob's $5 cup",
    'the "A" team',
    "100% club",
    "a`b!",
    "x&y;z",
    "千葉",
    "-x",
    "a\\b",
    "a\\",
    "’$",
]


@pytest.mark.parametrize("program", ["sh", "bash"])
def test_a_posix_shell_gives_back_what_was_quoted(program):
    line = "printf '%s\\n' " + " ".join(map(shell.quote, NAMES))
    assert subprocess.run([program, "-c", line], capture_output=True, text=True).stdout.splitlines() == NAMES


@pytest.mark.parametrize(
    ("text", "in_cmd", "in_powershell"),
    [
        ("club.db", "club.db", "club.db"),
        ("Bob's cup", '"Bob\'s cup"', '"Bob\'s cup"'),
        (r"C:\My Games\club.db", r'"C:\My Games\club.db"', r'"C:\My Games\club.db"'),
        ("Bob's $5 cup", '"Bob\'s $5 cup"', "'Bob''s $5 cup'"),
        ("Bob’s $5 cup", '"Bob’s $5 cup"', "'Bob’’s $5 cup'"),
        ("%OS% cup", '""^%"OS"^%" cup"', "'%OS% cup'"),
        ('the "A" & B', '"the ""A"" & B"', "'the \\\"A\\\" & B'"),
        ("cups\\", '"cups\\\\"', "'cups\\'"),
    ],
)
def test_arguments_are_quoted_for_cmd_and_powershell(monkeypatch, text, in_cmd, in_powershell):
    for name, expected in (("cmd", in_cmd), ("powershell", in_powershell)):
        monkeypatch.setattr(shell, "_users_shell", lambda name=name: name)
        assert shell.quote(text) == expected


@pytest.mark.parametrize(
    ("system", "launcher", "expected"),
    [
        ("linux", "", "hmb"),
        ("linux", "./hmb", "./hmb"),
        ("darwin", "hmb", "python3 hmb"),
        ("darwin", "/My Games/hmb", '"/My Games/hmb"'),
        ("win32", r"C:\My Games\hmb", r'py "C:\My Games\hmb"'),
    ],
)
def test_the_program_is_named_as_it_was_started(monkeypatch, system, launcher, expected):
    monkeypatch.setenv("HMB_LAUNCHER", launcher)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    assert shell.program() == expected

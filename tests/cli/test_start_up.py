"""Test that a run loads only its own command, and that help and errors still cover every command."""

import subprocess
import sys
from importlib import import_module

import pytest
import typer.main

from league.cli.app import COMMANDS
from tests import processes


@pytest.mark.parametrize("module", COMMANDS)
def test_the_list_of_commands_matches_each_module(module):
    held = typer.main.get_group(import_module(f"league.cli.commands.{module}").app).commands
    assert set(COMMANDS[module].split()) == set(held)


def test_help_lists_every_command_however_it_is_asked_for(hmb):
    page = hmb("--help")
    assert all(f"\n  {command} " in page for names in COMMANDS.values() for command in names.split())
    assert hmb() == hmb("--db", "x.db", "-h") == page


def test_a_mistyped_command_is_matched_against_them_all(hmb):
    assert "Did you mean 'standings'" in hmb.refuses("standing")
    assert "Missing command" in hmb.refuses("--db", "x.db")
    assert "--db" in hmb.refuses("--db")


def test_a_piped_command_loads_neither_other_commands_nor_rich(hmb):
    script = "import sys, league.cli; league.cli.run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "teams", "Bulls", "--db", "x.db"]
    ran = subprocess.run(command, env=processes.environment(), capture_output=True, text=True)
    loaded = ran.stdout.splitlines()[-1].split()
    assert "Chicago" in ran.stdout and "league.cli.app" in loaded
    assert not {
        "rich",
        "league.cli.commands.creating",
        "league.cli.commands.playing",
        "league.cli.commands.backups",
    } & set(loaded)

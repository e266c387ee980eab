"""Test the commands through a real terminal."""

import subprocess

import pexpect
import pytest

from tests import processes

# From the rules' worked games: an even matchup that ends 118-106.
ROLLS = [12, 15, 61, 15, 42, 43, 23, 15, 15, 55, 65, 46, 13]


def terminal(*arguments, columns=300, **variables):
    program, *rest = processes.command(*arguments)
    environment = processes.environment(TERM="xterm", NO_COLOR="") | variables
    environment.pop("COLUMNS", None)
    child = pexpect.spawn(program, rest, env=environment, encoding="utf-8", timeout=60, dimensions=(50, columns))
    child.delaybeforesend = None  # every answer waits for its prompt
    return child


def answer(child, *lines):
    """Type these lines, and return what was printed after the last one, up to the next prompt or the end."""
    for line in lines:
        child.sendline(str(line))
        child.expect(["\n> ", pexpect.EOF])
    return child.before


def start_rolling():
    child = terminal("roll", "cup", 1)
    child.expect("\n> ")
    return child


def exit_status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


@pytest.fixture
def cup(hmb):
    hmb(
        "new", "tournament", "cup", "Owls:41", "Otters:41", "Foxes:10", "Bats:9", "--format", "round-robin", "--seed", 1
    )
    hmb("team", "cup", "Bats", "--replace", "Bats:41")


@pytest.mark.long
def test_a_game_with_typos_a_step_back_and_two_breaks(hmb, cup):
    child = start_rolling()
    assert "Action Launch for highlight 1" in child.before
    assert "cannot show '78'" in answer(child, "78")
    assert "This needs" in answer(child, "4")
    assert "Took back the 66" in answer(child, "66", "b")
    assert "Owls +12" in answer(child, "1 2")
    assert "hmb roll cup 1" in answer(child, *ROLLS[1:4], "q")
    assert exit_status(child) == 0
    assert "Game 1 was begun by hand and is left alone" in hmb("sim", "cup")

    child = start_rolling()
    assert "after 4 rolls" in child.before
    answer(child, *ROLLS[4:8])
    child.sendintr()
    assert exit_status(child) == 0
    assert hmb.json("box", "cup", 1)["begun"] == ROLLS[:8]

    child = start_rolling()
    assert "Bats 118 at Owls 106" in answer(child, *ROLLS[8:])
    assert exit_status(child) == 0
    assert hmb.json("box", "cup", 1)["rolls"] == ROLLS


@pytest.mark.long
def test_enter_rolls_what_the_computer_would_and_a_game_is_one_step_of_undo(hmb, cup):
    hmb("sim", "cup", "--games", 1)
    expected = hmb.json("box", "cup", 1)
    hmb("undo", "cup")
    answer(child := start_rolling(), *[""] * len(expected["rolls"]))
    assert exit_status(child) == 0
    assert hmb.json("box", "cup", 1) == expected
    hmb("undo", "cup")
    assert "begun" not in hmb.json("box", "cup", 1) and hmb.json("box", "cup", 1)["rolls"] is None


def test_rolling_stops_if_someone_else_scores_the_game(hmb, cup):
    child = start_rolling()
    hmb("score", "cup", 1, 90, 80)
    assert "already played" in answer(child, "12")
    assert exit_status(child) == 2


@pytest.mark.long
def test_only_a_terminal_gets_color_and_fewer_columns(hmb):
    hmb("replay", 2024, "--seed", 1)
    assert "\x1b[1m" in terminal("standings", 2024).read()
    narrow = terminal("standings", 2024, columns=80, NO_COLOR="1").read()
    assert "\x1b" not in narrow and max(map(len, narrow.splitlines())) <= 80
    assert "Real" in narrow
    piped = processes.finish(processes.start("standings", 2024)).stdout
    assert "\x1b" not in piped and all(word in piped for word in ("Home", "Road", "Conf", "L10", "Strk", "PPG", "Opp"))


def test_delete_asks_first(hmb, cup):
    assert processes.finish(processes.start("delete", "cup")).returncode == 2
    child = terminal("delete", "cup")
    child.expect("y/N")
    assert "Deleted cup" in answer(child, "y")
    assert hmb.json("list") == []


def test_completion_knows_competition_names(hmb):
    hmb("--db", "club.db", "new", "tournament", "winter", "--best", 2)
    words = {"_HMB_COMPLETE": "complete_bash", "COMP_WORDS": "hmb --db club.db standings w", "COMP_CWORD": "4"}
    completed = subprocess.run(processes.command(), env=processes.environment(**words), capture_output=True, text=True)
    assert completed.stdout.split() == ["winter"]


@pytest.mark.parametrize("size", [8, 64])
@pytest.mark.long
def test_brackets_and_lists_fit_eighty_columns(hmb, size):
    hmb("new", "tournament", "cup", "--best", size, "--seed", 1)
    hmb("sim", "cup")
    for command in ("bracket", "games"):
        shown = terminal(command, "cup", columns=80, NO_COLOR="1").read()
        assert max(map(len, shown.splitlines())) <= 80 and "1996" in shown

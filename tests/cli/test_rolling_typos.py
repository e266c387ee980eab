"""Test typing mistakes in the terminal's roll-by-roll entry."""

import io

import pytest

from tests.web.test_live_game import EXAMPLE


@pytest.fixture
def roll(hmb, monkeypatch):
    """Return a function that types lines at game 1's prompt, and returns the rolls that the game then has."""
    hmb("new", "tournament", "cup", "Ants:49", "Bees:60", "--seeding", "listed", "--seed", 7)

    def type_lines(*lines, options=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        hmb("roll", "cup", 1, *options)
        box = hmb.json("box", "cup", 1)
        return box.get("begun") or box["rolls"]

    return type_lines


def test_a_stray_enter_among_real_dice_rolls_nothing(roll):
    assert roll("21", "", " ", "47", "", "2 4", "46", "b", "", "45") == [21, 24, 45]


def test_r_hands_the_dice_back_to_the_computer(roll):
    rolls = roll("21", "r", "")
    assert rolls[0] == 21 and len(rolls) == 3


def test_a_mistyped_last_roll_can_be_taken_back(hmb, roll):
    assert roll(*EXAMPLE) == EXAMPLE
    assert roll("q", options=["--back"]) == EXAMPLE[:-1]
    assert "give that game's number" in hmb.refuses("roll", "cup", "--back")

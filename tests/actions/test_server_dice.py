"""Test a league that requires the server's dice."""

from collections import Counter
from pathlib import Path

import pytest

from league.actions.games import rolling
from league.actions.support.access import local_access
from league.errors import GameError

TEAMS = ("Ants:60", "Bees:50", "Cats:40", "Dogs:30")


@pytest.fixture
def cup(hmb, db):
    hmb("new", "tournament", "cup", *TEAMS, "--seed", 1)
    assert "requires the server's dice" in hmb("dice", "cup", "server")
    return local_access(db)


def rolls_of(hmb, name="cup"):
    return [tuple(game["rolls"] or game.get("begun", ())) for game in hmb.export(name)["games"]]


def test_the_servers_dice_never_follow_from_the_seed(hmb, cup):
    hmb("undo", "cup")
    hmb("sim", "cup")
    seeded = rolls_of(hmb)
    hmb("undo", "cup")
    hmb("dice", "cup", "server")
    tries = []
    for _ in range(2):
        for _ in range(10):
            rolling.roll(cup, rolling.RollRequest(competition="cup", game=1))
        rolling.finish(cup, rolling.LiveGameChange(competition="cup", game=2))
        hmb("sim", "cup")
        rolling.finish(cup, rolling.LiveGameChange(competition="cup", game=1))
        hmb("sim", "cup")
        tries.append(rolls_of(hmb))
        hmb("clear", "cup", 1, "--force")
        hmb("clear", "cup", 2)
    assert len({rolls[:10] for rolls in (*seeded, *tries[0], *tries[1])}) == 9
    hmb("dice", "cup", "any")
    hmb("sim", "cup")
    assert rolls_of(hmb) == seeded


def test_the_servers_dice_are_fair(hmb):
    hmb("new", "tournament", "league", *TEAMS, "--format", "round-robin", "--legs", 40)
    hmb("dice", "league", "server")
    hmb("sim", "league")
    counts = Counter(roll for rolls in rolls_of(hmb, "league") for roll in rolls)
    expected = counts.total() / 36
    # With 35 degrees of freedom, fair dice pass 120 less than once in a billion runs.
    assert len(counts) == 36 and sum((count - expected) ** 2 / expected for count in counts.values()) < 120


def test_nothing_typed_counts_but_the_commissioners_score(hmb, cup):
    rolling.roll(cup, rolling.RollRequest(competition="cup", game=1))
    before = hmb.export("cup")
    with pytest.raises(GameError, match="real ones do not count"):
        rolling.roll(cup, rolling.RollRequest(competition="cup", game=1, roll=35))
    with pytest.raises(GameError, match="no roll can be taken back"):
        rolling.step_back(cup, rolling.LiveGameChange(competition="cup", game=1))
    assert "a list of rolls does not count" in hmb.refuses("roll", "cup", 2, "--rolls", "11 12")
    assert hmb.export("cup") == before
    hmb("sim", "cup", "--games", 1)
    hmb("score", "cup", 2, 200, 1)
    assert [one["description"] for one in hmb.json("log", "cup")] == [
        "correcting game 2",
        "auto-playing 1 game",
        "rolling game 1",
        "requiring the server's dice",
    ]


def test_rolling_in_the_terminal_accepts_only_enter(hmb, cup, monkeypatch):
    typed = iter(["35", "", "b", "q"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert hmb("roll", "cup", 1).count("requires the server's dice: Enter rolls") == 3
    assert len(rolls_of(hmb)[0]) == 1


def test_the_setting_is_restored_and_carried_into_the_next_season(hmb, cup):
    hmb("sim", "cup")
    Path("cup.json").write_text(hmb("export", "cup", "--format", "json"))
    hmb("restore", "cup.json", "--name", "copy")
    hmb("next", "cup", "--name", "second")
    hmb("check")
    assert hmb.json("box", "copy", 1) == hmb.json("box", "cup", 1)
    assert all("requires the server's dice" in hmb("dice", name) for name in ("copy", "second"))


@pytest.mark.long
def test_a_real_season_passes_the_setting_on_and_keeps_its_scorers(hmb):
    hmb("new", "season", "old", "--year", 1955, "--games", 2)
    hmb("dice", "old", "server")
    hmb("sim", "old")
    hmb("next", "old", "--name", "new")
    assert hmb.export("new")["server_dice"] is True
    box = hmb.json("box", "old", 1)
    assert sum(line["points"] for line in box["players"]["home"]) == box["home_points"]

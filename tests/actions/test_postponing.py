"""Test moving a game to another day."""

import datetime

import pytest

from league.actions.games import rolling
from league.actions.support.access import local_access

SCHEDULE = """date,visitor,home
2030-01-01,Ants,Bees
2030-01-01,Cats,Dogs
2030-01-03,Ants,Cats
2030-01-05,Ants,Dogs
2030-01-05,Bees,Cats
2030-01-07,Bees,Dogs
"""


@pytest.fixture(autouse=True)
def _league(hmb, tmp_path):
    (tmp_path / "teams.csv").write_text("name,wins\nAnts,50\nBees,45\nCats,40\nDogs,35\n")
    (tmp_path / "games.csv").write_text(SCHEDULE)
    for name in ("l", "unmoved"):
        hmb("new", "season", name, "--teams", "teams.csv", "--schedule", "games.csv", "--seed", 3)


def test_the_computer_and_your_next_game_follow_the_new_order(hmb):
    assert "from Jan 1, 2030 to Jan 9, 2030" in hmb("postpone", "l", 1, "2030-01-09")
    assert [game["id"] for game in hmb.json("games", "l")] == [2, 3, 4, 5, 6, 1]
    hmb("follow", "l", "Bees")
    hmb("sim", "l")
    assert sorted(game["id"] for game in hmb.json("games", "l", "--unplayed")) == [1, 5, 6]
    hmb("sim", "l", "--all", "--games", 2)
    assert [game["id"] for game in hmb.json("games", "l", "--unplayed")] == [1]


def test_a_game_keeps_its_dice_and_the_playoffs_wait(hmb):
    hmb("postpone", "l", 1, "2030-01-20")
    for name in ("l", "unmoved"):
        hmb("sim", name)
    ours, theirs = (hmb.export(name)["games"] for name in ("l", "unmoved"))
    assert [game["rolls"] for game in ours] == [game["rolls"] for game in theirs]
    assert (ours[6]["date"], theirs[6]["date"]) == ("2030-01-22", "2030-01-09")


def test_streaks_follow_the_new_order(hmb):
    hmb("postpone", "l", 1, "2030-01-09")
    for game, visitor, home in ((1, 90, 100), (3, 100, 90), (4, 100, 90)):
        hmb("score", "l", game, visitor, home)
        hmb("score", "unmoved", game, visitor, home)
    ants = [next(row for row in hmb("standings", name).splitlines() if "Ants" in row) for name in ("l", "unmoved")]
    assert "L1" in ants[0] and "W2" in ants[1]


def test_a_postponement_can_be_undone_and_survives_an_export(hmb):
    before = hmb.export("l")
    hmb("postpone", "l", 1, "2030-01-09")
    hmb("sim", "l", "--games", 3)
    hmb("export", "l", "--format", "json", "--out", "l.json")
    hmb("--db", "other.db", "restore", "l.json")
    assert hmb.json("--db", "other.db", "games", "l") == hmb.json("games", "l")
    hmb("undo", "l")
    hmb("undo", "l")
    assert hmb.export("l") == before


def test_a_games_first_date_survives_more_moves_an_undo_and_a_restore(hmb, db):
    hmb("new", "season", "moved", "--teams", "teams.csv", "--schedule", "games.csv")
    for day in ("2030-01-09", "2030-01-11"):
        hmb("postpone", "moved", 1, day)
    hmb("export", "moved", "--format", "json", "--out", "moved.json")
    hmb("restore", "moved.json", "--name", "copy")
    assert hmb.export("moved")["first_dates"] == hmb.export("copy")["first_dates"] == [[1, "2030-01-01"]]
    hmb("postpone", "moved", 1, "2030-01-01")
    assert hmb.export("moved")["first_dates"] == []
    hmb("undo", "moved")
    assert hmb.export("moved")["first_dates"] == [[1, "2030-01-01"]] and "No damage" in hmb("check")


def test_a_begun_game_cannot_be_moved_across_a_trade(hmb):
    """Dončić took Davis's place on the Lakers on February 2."""
    hmb("new", "season", "real", "--year", 2025, "--games", 4, "--seed", 1)
    first = hmb.json("games", "real", "--team", "Lakers")[0]
    rolling.roll(local_access("hmb.db"), rolling.RollRequest(competition="real", game=first["id"], roll=12))
    before = hmb.export("real")
    assert "other players are on its teams" in hmb.refuses("postpone", "real", first["id"], "2025-02-04")
    assert hmb.export("real") == before
    next_day = datetime.date.fromisoformat(first["date"]) + datetime.timedelta(days=1)
    hmb("postpone", "real", first["id"], next_day)
    hmb("clear", "real", first["id"])
    hmb("postpone", "real", first["id"], "2025-02-04")


@pytest.mark.parametrize(
    ("game", "day", "cause"),
    [
        (
            1,
            "2030-01-03",
            "Ants would play twice on Jan 3, 2030, the day of its game 3; both teams are next free on Jan 4",
        ),
        (2, "2030-01-09", "already played"),
        (1, "2031-01-09", "too far"),
        (1, "9", "has dates"),
        (99, "2030-01-09", "no game 99"),
    ],
)
def test_an_impossible_move_changes_nothing(hmb, game, day, cause):
    hmb("score", "l", 2, 100, 90)
    before = hmb.export("l")
    assert cause in hmb.refuses("postpone", "l", game, day)
    assert hmb.export("l") == before


def test_without_dates_it_takes_a_day_and_a_playoff_game_cannot_move(hmb):
    hmb("new", "season", "u", "--teams", "teams.csv", "--games", 3)
    assert "next free on day 4" in hmb.refuses("postpone", "u", 1, 2)
    hmb("postpone", "u", 1, 4)
    assert hmb.json("games", "u")[-1]["id"] == 1
    hmb("sim", "u", "--until", "playoffs")
    assert "takes its day from the games before it" in hmb.refuses("postpone", "u", 7, 30)

"""Test followed teams, titles and notes."""

import json
from itertools import chain, repeat
from pathlib import Path

import pytest

from tests.builders import made_up_teams


@pytest.fixture
def season(hmb):
    hmb("new", "season", "s", "--year", 1960, "--games", 6, "--best-of", 3, "--seed", 5, "--follow", "Celtics")


def is_played(game):
    return game["home_points"] is not None


def plays_in(team, game):
    return team in (game["visitor"], game["home"])


def answer_prompts(monkeypatch, *offer_answers):
    """Press Enter for every roll and give these answers when another game is offered. Return the list of offers."""
    answers, offers = chain(offer_answers, repeat("")), []

    def answer(question):
        if "Play on" not in question:
            return ""
        offers.append(question)
        return next(answers)

    monkeypatch.setattr("builtins.input", answer)
    return offers


def test_sim_never_takes_a_followed_teams_game_unless_told_to(hmb, db, season):
    first = next(game["id"] for game in hmb.json("games", "s") if plays_in("BOS", game))
    for _ in range(2):
        assert f"Your game: {first}," in hmb("sim", "s")
        assert [game["id"] for game in hmb.json("games", "s") if is_played(game)] == list(range(1, first))
    hmb("sim", "s", "--around")
    assert all(is_played(game) != plays_in("BOS", game) for game in hmb.json("games", "s"))
    assert "Champion" in hmb("sim", "s", "--all")
    assert "give one" in hmb.refuses("sim", "s", "--all", "--around")


def test_except_adds_to_the_followed_teams_for_one_command_only(hmb, season):
    hmb("sim", "s", "--around", "--except", "Knicks")
    assert all(is_played(game) != (plays_in("BOS", game) or plays_in("NYK", game)) for game in hmb.json("games", "s"))
    assert hmb.json("status", "s")["followed"] == ["BOS"]


def test_around_plays_the_other_series_of_a_knockout(hmb):
    hmb("new", "tournament", "cup", *made_up_teams(8), "--follow", "T1")
    hmb("sim", "cup", "--around")
    assert [game["id"] for game in hmb.json("games", "cup") if is_played(game)] == [2, 3, 4, 6]


@pytest.mark.long
def test_rolling_with_enter_gives_the_same_season_as_sim(hmb, season, monkeypatch):
    hmb("new", "season", "simmed", "--year", 1960, "--games", 6, "--best-of", 3, "--seed", 5)
    hmb("sim", "simmed")
    expected = hmb.json("games", "simmed")
    own = [game["id"] for game in expected if plays_in("BOS", game)]
    offers = answer_prompts(monkeypatch, "y", "n")
    out = hmb("roll", "s")
    assert [game["id"] for game in hmb.json("games", "s") if is_played(game)] == list(range(1, own[1] + 1))
    assert f"game {own[1]}," in offers[0] and f"Your next game: {own[2]}," in out
    answer_prompts(monkeypatch, *"y" * len(own))
    assert hmb("roll", "s").count("Roll two dice on Action Launch for highlight 1 of") == len(own) - 2
    hmb("sim", "s")
    assert hmb.json("games", "s") == expected


def test_the_chance_shown_before_the_tip_is_that_of_the_rules(hmb, monkeypatch):
    hmb("new", "tournament", "cup", "Owls:60", "Bats:41", "--follow", "Bats")
    monkeypatch.setattr("builtins.input", lambda _: "q")
    out = hmb("roll", "cup")
    assert "Bats 0, Owls 0 · Bats 30% to win" in out  # a heavy favorite wins 69.8% at home
    assert out.endswith("Next: hmb roll cup\n")


def test_a_team_that_misses_the_playoffs_does_not_have_them_played_for_it(hmb, monkeypatch):
    Path("teams.csv").write_text("name,wins\n" + "".join(f"Team {number},41\n" for number in range(1, 5)))
    hmb("new", "season", "s", "--teams", "teams.csv", "--games", 3, "--playoff-teams", 2, "--follow", "T1")
    for game in hmb.json("games", "s", "--team", "T1"):
        hmb("score", "s", game["id"], *((90, 100) if game["visitor"] == "T1" else (100, 90)))
    out = hmb("roll", "s")
    assert "no games left for Team 1" in out and "Next: hmb sim s" in out
    assert all(is_played(game) == (game["stage"] == "regular") for game in hmb.json("games", "s"))
    assert "play the rest with 'sim'" in hmb.refuses("roll", "s")


def test_friends_follow_several_teams(hmb, season):
    assert "no longer follow the Boston Celtics." in hmb("follow", "s", "Knicks", "Lakers", "knicks")
    assert "You follow the New York Knicks and the Minneapolis Lakers." in hmb("follow", "s")
    hmb("sim", "s", "--around")
    assert all(is_played(game) != (plays_in("NYK", game) or plays_in("MNL", game)) for game in hmb.json("games", "s"))
    hmb("follow", "s", "--none")
    assert "'follow'" in hmb.refuses("roll", "s")


def test_an_unknown_eliminated_or_withdrawn_team_cannot_be_followed(hmb):
    hmb("new", "tournament", "cup", *made_up_teams(4))
    hmb("score", "cup", 1, 90, 100)
    hmb("team", "cup", "T3", "--withdraw")
    assert "No team here is called 'Owls'" in hmb.refuses("follow", "cup", "Owls")
    assert "Team 4 is out" in hmb.refuses("follow", "cup", "T1", "T4")
    assert "Team 3 has withdrawn" in hmb.refuses("follow", "cup", "T3")
    assert "Owls" in hmb.refuses("new", "tournament", "other", *made_up_teams(2), "--follow", "Owls")
    hmb("sim", "cup")
    assert "cup is over" in hmb.refuses("follow", "cup", "T1")
    assert [one["followed"] for one in hmb.json("list")] == [[]]


@pytest.mark.parametrize("follow", [[], ["--follow", "T1"]])
def test_the_first_hint_after_an_undo_spoils_nothing(hmb, follow):
    hmb("new", "tournament", "cup", *made_up_teams(4), *follow)
    hmb("score", "cup", 1, 90, 100)
    assert f"Next: hmb {'roll cup' if follow else 'follow cup YOUR_TEAM'}\n" in hmb("undo", "cup")


def test_a_title_is_separate_from_the_name(hmb, db):
    hmb("new", "season", "c86", "--year", 1986, "--games", 2)
    assert hmb("status", "c86").startswith("1985–86 NBA")
    hmb("title", "c86", "  The <Green>  Year ")
    assert hmb("status", "c86").startswith("The <Green> Year")
    assert hmb.json("list")[0]["shown_title"] == "The <Green> Year"
    assert "use 80 at most" in hmb.refuses("title", "c86", "x" * 81)
    assert "control character" in hmb.refuses("title", "c86", "\x1b[2J")
    assert "1985–86 NBA" in hmb("title", "c86", "")


def test_a_correction_asks_before_it_removes_the_note_on_an_unplayed_game(hmb):
    hmb("new", "tournament", "cup", *made_up_teams(4))
    for game in (1, 2):
        hmb("score", "cup", game, 90, 100)
    hmb("note", "cup", 3, "Bring the good dice")
    assert "would remove your note on game 3" in hmb.refuses("score", "cup", 1, 100, 90)
    assert hmb("note", "cup", 3) == "Bring the good dice\n"


def test_a_note_stays_with_its_teams(hmb, db):
    hmb("new", "tournament", "cup", *made_up_teams(4))
    for game in (1, 2, 3):
        hmb("score", "cup", game, 90, 100)
    hmb("note", "cup", 3, "What a\nnight; '); --")
    hmb("score", "cup", 1, 91, 100)
    assert hmb("note", "cup", 3) == "What a night; '); --\n"
    assert "Your note on game 3 was removed" in hmb.run("score", "cup", 1, 100, 90, "--force").err
    assert "no note" in hmb("note", "cup", 3)
    hmb("undo", "cup")
    assert "What a night" in hmb("note", "cup", 3)
    assert "use 1,000 at most" in hmb.refuses("note", "cup", 3, "x" * 1001)
    assert "no game 9" in hmb.refuses("note", "cup", 9, "x")
    assert "Removed" in hmb("note", "cup", 3, "") and "No damage" in hmb("check")


def test_an_export_carries_the_title_the_followed_teams_and_the_notes(hmb, season):
    hmb("title", "s", "Russell's year")
    hmb("note", "s", 2, "Snowed in.")
    hmb("export", "s", "--format", "json", "--out", "s.json")
    hmb("restore", "s.json", "--name", "copy")
    copy = hmb.export("copy")
    assert (copy["title"], copy["followed"], copy["games"][1]["note"]) == ("Russell's year", ["BOS"], "Snowed in.")
    for wrong in ({"followed": ["XXX"]}, {"title": "x" * 81}, {"title": "\x1b"}):
        Path("wrong.json").write_text(json.dumps(copy | wrong))
        assert "damaged" in hmb.refuses("restore", "wrong.json", "--name", "wrong")


def test_sim_says_why_it_played_nothing_and_a_table_without_a_win_has_no_leader(hmb):
    hmb("new", "tournament", "t", *made_up_teams(4), "--format", "groups", "--groups", 2, "--advance", 1, "--seed", 1)
    first, second = hmb.json("games", "t")
    hmb("follow", "t", second["home"])
    hmb("score", "t", first["id"], 90, 99)
    assert "The next game is yours, so nothing changed." in hmb("sim", "t")
    (leading,) = (line for line in hmb("status", "t").splitlines() if line.startswith("Leading"))
    assert leading.endswith("(1-0)") and "0-0" not in leading

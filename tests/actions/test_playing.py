"""Test playing, correcting and undoing games, and changing teams."""

from pathlib import Path

import pytest

from league.actions.competitions import log
from league.actions.games import sim
from league.actions.queries import loading
from league.actions.support.access import Change, local_access
from tests.builders import made_up_teams, store, tournament

pytestmark = pytest.mark.usefixtures("db")

# From the rules' worked games: an even matchup that ends 118-106.
ROLLS = "12 15 61 15 42 43 23 15 15 55 65 46 13"


def start_cup(hmb, size=4, *options):
    hmb("new", "tournament", "cup", *made_up_teams(size), "--seed", 1, *options)


def win(hmb, number, code, *options, points=(101, 99)):
    game = hmb.json("box", "cup", number)
    return hmb.run("score", "cup", number, *(points if game["visitor"] == code else points[::-1]), *options)


def played(hmb, name="cup"):
    return [game for game in hmb.json("games", name) if game["home_points"] is not None]


@pytest.mark.long
def test_a_season_is_the_same_at_once_by_days_and_after_undo(hmb):
    for name in ("once", "daily"):
        hmb("new", "season", name, "--year", 2024, "--games", 6, "--seed", 7, "--rules", "referees")
    hmb("sim", "once")
    while "nothing to play" not in hmb("sim", "daily", "--days", 3):
        pass
    assert hmb.json("games", "daily") == hmb.json("games", "once")
    hmb("undo", "once")
    assert not played(hmb, "once")
    hmb("sim", "once")
    assert hmb.json("games", "daily") == hmb.json("games", "once")


def test_sim_stops_after_games_days_a_date_or_the_regular_season(hmb):
    hmb("new", "season", "s", "--year", 1960, "--seed", 1)
    hmb("sim", "s", "--games", 5)
    assert [game["id"] for game in played(hmb, "s")] == [1, 2, 3, 4, 5]
    hmb("sim", "s", "--until", "1959-12-25")
    assert played(hmb, "s") == [game for game in hmb.json("games", "s") if game["date"] <= "1959-12-25"]
    before = len(played(hmb, "s"))
    hmb("sim", "s", "--days", 2)
    assert len({game["date"] for game in played(hmb, "s")[before:]}) == 2
    hmb("sim", "s", "--until", "playoffs")
    assert len(played(hmb, "s")) == 8 * 75 // 2
    hmb("sim", "s", "--games", 3)
    assert len({game["date"] for game in played(hmb, "s")[300:]}) == 2
    assert "give one" in hmb.refuses("sim", "s", "--games", 1, "--days", 1)
    assert "not a date" in hmb.refuses("sim", "s", "--until", "soon")


def test_except_stops_the_computer_at_those_teams_next_game(hmb):
    hmb("new", "season", "s", "--year", 1996, "--seed", 2)
    mine = min(hmb.json("games", "s", "--team", team)[0]["id"] for team in ("Bulls", "Jazz"))
    out = hmb("sim", "s", "--except", "Bulls", "--except", "Jazz")
    assert [game["id"] for game in played(hmb, "s")] == list(range(1, mine))
    assert f"hmb roll s {mine}" in out and f"hmb score s {mine}" in out


def test_a_typed_score_is_validated_and_stored(hmb):
    start_cup(hmb)
    assert "tied" in hmb.refuses("score", "cup", 1, 99, 99)
    assert "-5" in hmb.refuses("score", "cup", 1, -5, 99)
    assert "add up to 100-88" in hmb.refuses("score", "cup", 1, 101, 99, "--lines", "25-22 25-22 25-22 25-22")
    assert "not set yet" in hmb.refuses("score", "cup", 3, 101, 99)
    assert "1 to 3" in hmb.refuses("score", "cup", 4, 101, 99)
    hmb("score", "cup", 2, 110, 108, "--lines", "25-25 25-25 25-25 25-25 0-0 10-8")
    (game,) = played(hmb)
    assert (game["id"], game["overtimes"], game["lines"][-1], game["rolls"]) == (2, 1, [10, 8], None)


def test_a_game_is_entered_from_a_whole_list_of_rolls(hmb):
    start_cup(hmb)
    assert "Too few" in hmb.refuses("roll", "cup", 1, "--rolls", ROLLS[:-3])
    hmb("roll", "cup", 1, "--rolls", ROLLS)
    assert [(game["visitor_points"], game["home_points"]) for game in played(hmb)] == [(118, 106)]
    assert "'clear'" in hmb.refuses("roll", "cup", 1, "--rolls", ROLLS)


def test_a_correction_that_keeps_the_winner_leaves_the_final_alone(hmb):
    start_cup(hmb)
    win(hmb, 1, "T1")
    hmb("sim", "cup")
    final = hmb.json("box", "cup", 3)
    assert win(hmb, 1, "T1", points=(103, 99)).status == 0
    assert hmb.json("box", "cup", 3) == final


def test_a_correction_that_changes_the_winner_needs_force_and_can_be_undone(hmb):
    start_cup(hmb)
    win(hmb, 1, "T1")
    win(hmb, 2, "T2")
    hmb("sim", "cup")
    before = hmb.export("cup")
    refusal = win(hmb, 1, "T4")
    assert refusal.status == 2 and "game 3 (Final" in refusal.err and "--force" in refusal.err
    assert hmb.export("cup") == before
    win(hmb, 1, "T4", "--force")
    after = hmb.export("cup")
    assert [after["games"][2][key] for key in ("visitor", "home", "home_points")] == ["T4", "T2", None]
    assert (after["champion"], after["games"][1]) == (None, before["games"][1])
    hmb("undo", "cup")
    assert hmb.export("cup") == before


def test_the_second_final_is_removed_when_the_first_is_corrected(hmb):
    start_cup(hmb, 4, "--format", "double")
    for number, code in enumerate(["T1", "T2", "T3", "T1", "T2", "T2", "T2"], 1):
        assert win(hmb, number, code).status == 0
    assert len(hmb.json("games", "cup")) == 7
    assert "game 7" in win(hmb, 6, "T1").err
    win(hmb, 6, "T1", "--force")
    assert (len(hmb.json("games", "cup")), hmb.export("cup")["champion"]) == (6, "T1")
    assert "Second final" not in hmb("bracket", "cup")


def test_a_series_is_entered_in_order_and_clearing_voids_only_what_may_not_be_needed(hmb):
    start_cup(hmb, 2, "--best-of", 7)
    assert [game["id"] for game in hmb.json("games", "cup")] == [1, 2, 3, 4]
    assert "enter that one first" in win(hmb, 2, "T1").err
    for number, code in enumerate(["T1", "T2", "T1", "T1", "T1"], 1):
        win(hmb, number, code)
    assert "1 game already played" in hmb.refuses("clear", "cup", 2)
    hmb("clear", "cup", 2, "--force")
    assert [game["id"] for game in played(hmb)] == [1, 3, 4]
    hmb("undo", "cup")
    hmb("clear", "cup", 1)
    assert ([game["id"] for game in played(hmb)], hmb.export("cup")["champion"]) == ([2, 3, 4, 5], None)


def test_a_correction_that_moves_home_court_is_refused(hmb):
    Path("teams.csv").write_text("name,wins\nOtters,41\nOwls,41\n")
    hmb("new", "season", "cup", "--teams", "teams.csv", "--games", 1, "--playoff-teams", 2, "--best-of", 1)
    win(hmb, 1, "OTT")
    win(hmb, 2, "OTT")
    assert "game 2" in win(hmb, 1, "OWL").err


def test_a_team_can_be_replaced_only_before_it_plays(hmb):
    start_cup(hmb)
    hmb("team", "cup", "T4", "--replace", "1973 76ers")
    assert "1973 Philadelphia 76ers" in hmb("bracket", "cup")
    hmb("sim", "cup", "--games", 1)
    game = hmb.json("box", "cup", 1)
    alone = hmb.json("play", "1973 76ers", "Team 1:71", "--rolls", " ".join(map(str, game["rolls"])))
    assert (game["visitor"], game["lines"]) == ("PHI-1973", alone["lines"])
    assert "already played" in hmb.refuses("team", "cup", "76ers", "--replace", "Otters:45")
    assert "already in" in hmb.refuses("team", "cup", "T2", "--replace", "1973 76ers")


def test_a_renamed_team_keeps_its_record_and_other_competitions_keep_its_name(hmb):
    for name in ("cup", "other"):
        hmb("new", "tournament", name, "1996 Bulls", "Otters:45", "--format", "round-robin", "--legs", 5)
    for number, code in enumerate(["CHI-1996", "CHI-1996", "OTT", "CHI-1996"], 1):
        win(hmb, number, code)
    assert "already in" in hmb.refuses("team", "cup", "Bulls", "--rename", "ott")
    hmb("team", "cup", "Bulls", "--rename", "Jordanaires")
    win(hmb, 5, "CHI-1996")
    assert [(one["name"], one["wins"], one["losses"]) for one in hmb.json("standings", "cup")] == [
        ("Jordanaires", 4, 1),
        ("Otters", 1, 4),
    ]
    assert hmb.json("standings", "other")[0]["name"] == "1996 Chicago Bulls"
    assert "Otters 4 1 100.6 99.4" in " ".join(hmb("team", "cup", "jordan").split())


def test_a_withdrawn_team_forfeits_the_rest(hmb):
    start_cup(hmb, 4, "--format", "round-robin")
    win(hmb, 1, "T1")
    hmb("team", "cup", "T1", "--withdraw")
    assert [game["forfeit"] for game in hmb.json("games", "cup", "--team", "T1")] == [None, "T1", "T1"]
    line = next(one for one in hmb.json("standings", "cup") if one["code"] == "T1")
    assert [line[key] for key in ("wins", "losses", "points_for", "points_against")] == [1, 2, 101, 99]
    assert "101.0 99.0 +2.0" in " ".join(hmb("standings", "cup").split())  # the forfeits do not lower the averages
    assert "Played 3 games" in hmb("sim", "cup")


def test_only_tied_teams_can_be_settled(hmb):
    start_cup(hmb, 3, "--format", "round-robin")
    for game in hmb.json("games", "cup"):
        hmb("score", "cup", game["id"], 90, 100 + game["id"])
    order = [line["code"] for line in hmb.json("standings", "cup")][::-1]
    hmb("settle", "cup", *order)
    assert [(line["code"], line["tiebreak"]) for line in hmb.json("standings", "cup")] == [
        (c, "by-hand") for c in order
    ]
    assert hmb.export("cup")["champion"] == order[0]
    hmb("score", "cup", 1, 100, 90)
    assert "not tied" in hmb.refuses("settle", "cup", *order)


def test_every_change_is_undone_in_turn(hmb):
    start_cup(hmb, 6, "--format", "groups", "--groups", 2)
    steps = [
        ("settle", "cup", "T4", "T1"),
        ("team", "cup", "T2", "--replace", "1996 Bulls"),
        ("sim", "cup", "--games", 3),
        ("team", "cup", "T3", "--rename", "Owls"),
        ("score", "cup", 1, 50, 40),
        ("clear", "cup", 2),
        ("team", "cup", "T5", "--withdraw"),
        ("sim", "cup"),
    ]
    states = []
    for step in steps:
        states.append(hmb.export("cup"))
        hmb(*step)
    hmb("rename", "cup", "Trophy")
    assert "did you mean" not in hmb.refuses("status", "cup")
    assert "did you mean 'Trophy'" in hmb.refuses("status", "trophey")
    hmb("undo", "trophy")
    for state in reversed(states):
        hmb("undo", "cup")
        assert hmb.export("cup") == state
    assert "nothing to undo" in hmb("undo", "cup")


def test_names_are_unique_and_delete_removes_only_one_competition(hmb, monkeypatch):
    start_cup(hmb)
    assert "already exists" in hmb.refuses("new", "tournament", "CUP", *made_up_teams(2))
    hmb("new", "tournament", "x'; DROP TABLE entrants; --", *made_up_teams(2))
    assert "already exists" in hmb.refuses("rename", "cup", "x'; DROP TABLE entrants; --")
    hmb("sim", "cup")
    monkeypatch.setattr("builtins.input", lambda _: "n")
    assert "Kept" in hmb("delete", "cup")
    assert f"Champion: Team {hmb.export('cup')['champion'][1]}" in hmb("list")
    monkeypatch.setattr("builtins.input", lambda _: "y")
    hmb("delete", "cup")
    assert [one["name"] for one in hmb.json("list")] == ["x'; DROP TABLE entrants; --"]
    start_cup(hmb)
    assert "nothing to undo" in hmb("undo", "cup")


@pytest.mark.parametrize("format", ["single", "double", "round-robin", "groups", "swiss"])
@pytest.mark.parametrize("sizes", [(33, 7, 2), pytest.param(range(2, 71), marks=pytest.mark.long)], ids=["some", "all"])
def test_undo_restores_a_tournament_of_any_size(db, format, sizes):
    access = local_access(db)
    for size in sizes if access.database.location.path else (2, 7, 33):
        name = str(size)
        store(access, tournament(size, format=format)._replace(name=name))
        midway = sim.sim(access, sim.SimRequest(competition=name, games=size // 2)).situation.competition
        if sim.sim(access, sim.SimRequest(competition=name, games=2 * size)).changed:
            log.undo(access, Change(competition=name))
        assert loading.load(access, name).situation.competition == midway

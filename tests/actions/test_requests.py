"""Test the actions as a front end sees them: fields at fault, notices, and changes made meanwhile."""

import datetime
from pathlib import Path

import pytest

from engine.errors import InputError
from league import api
from league.actions.backups import deleting
from league.actions.competitions import starting
from league.actions.games import rolling, scoring, sim
from league.actions.queries import loading
from league.actions.support.access import local_access
from league.actions.teams import team_changes
from league.errors import ChangedMeanwhileError, WouldClearError
from league.setup.season import SeasonRequest
from league.setup.tournament import TournamentRequest
from tests.builders import made_up_teams, store, tournament


@pytest.fixture
def access(db):
    access = local_access(db)
    store(access, tournament(4))
    return access


def revision(access):
    return loading.load(access, "Cup").revision


def score(access, game, visitor_points=90, home_points=100, **more):
    points = {"visitor_points": visitor_points, "home_points": home_points}
    return scoring.score(access, scoring.ScoreRequest(competition="Cup", game=game, **points, **more))


def roll(access, **more):
    return rolling.roll(access, rolling.RollRequest(competition="Cup", game=1, **more))


def test_a_change_to_another_game_does_not_refuse_a_request(access):
    seen = revision(access)
    score(access, 1)
    team_changes.rename_team(access, team_changes.RenameTeamRequest(competition="Cup", team="T2", new_name="Owls"))
    assert score(access, 2, seen=seen).changed


def test_a_game_that_changed_meanwhile_is_not_overwritten(access):
    seen = revision(access)
    first = score(access, 1, seen=seen)
    assert not score(access, 1, seen=seen).changed  # the same form, sent twice
    with pytest.raises(ChangedMeanwhileError, match="game 1"):
        score(access, 1, 80, 100, seen=seen)
    with pytest.raises(ChangedMeanwhileError, match="game 1"):
        scoring.clear(access, scoring.GameChange(competition="Cup", game=1, seen=seen))
    assert revision(access) == first.revision > seen


def test_a_game_whose_teams_changed_meanwhile_takes_no_score(access):
    score(access, 1)
    seen = score(access, 2).revision
    score(access, 1, 100, 90)
    with pytest.raises(ChangedMeanwhileError, match="game 3"):
        score(access, 3, seen=seen)


def test_forcing_clears_no_result_that_its_user_has_not_seen(access):
    score(access, 1)
    seen = score(access, 2).revision
    score(access, 3)
    with pytest.raises(ChangedMeanwhileError, match="game 3"):
        score(access, 1, 100, 90, seen=seen, force=True)


def test_a_roll_or_a_sim_sent_twice_happens_once(access):
    seen = revision(access)
    roll(access, roll=12, seen=seen)
    with pytest.raises(ChangedMeanwhileError):
        roll(access, roll=12, seen=seen)
    again = sim.SimRequest(competition="Cup", games=1, seen=revision(access))
    assert [game.number for game in sim.sim(access, again).played] == [2]
    with pytest.raises(ChangedMeanwhileError, match="game 2"):
        sim.sim(access, again)


def test_a_revision_of_a_deleted_competition_with_the_same_name_is_refused(access):
    seen = revision(access)
    deleting.delete(access, "Cup")
    store(access, tournament(4))
    with pytest.raises(ChangedMeanwhileError):
        score(access, 1, seen=seen)


def test_finishing_a_game_rolls_what_the_computer_would(access):
    store(access, tournament(4)._replace(name="Copy"))
    (expected,) = sim.sim(access, sim.SimRequest(competition="Copy", games=1)).played
    roll(access)
    finished = rolling.finish(access, rolling.LiveGameChange(competition="Cup", game=1))
    assert finished.situation.by_number[1].score == expected.score


def test_a_refusal_carries_the_games_that_it_would_clear(access):
    for game in (1, 2, 3):
        score(access, game)
    with pytest.raises(WouldClearError) as refusal:
        score(access, 1, 100, 90)
    assert refusal.value.games == (3,) and "--" not in str(refusal.value)


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        (SeasonRequest(name=" ", year=1996), "name"),
        (SeasonRequest(name="CUP", year=1947, games=2), "name"),
        (SeasonRequest(name="s", year=1900), "year"),
        (SeasonRequest(name="s", year=1996, games=81), "games"),
        (SeasonRequest(name="s", year=1996, tiebreaks=["luck"]), "tiebreaks"),
        (SeasonRequest(name="s", year=1996, rules=frozenset({"magic"})), "rules"),
        (TournamentRequest(name="t", teams=["1996 Buls", "A:1"]), "teams"),
        (TournamentRequest(name="t", teams=made_up_teams(4), best_of=[4]), "best_of"),
        (TournamentRequest(name="t", teams=made_up_teams(4), legs=2), "legs"),
        (sim.SimRequest(competition="Cap"), "competition"),
        (sim.SimRequest(competition="Cup", games=-1), "games"),
        (sim.SimRequest(competition="Cup", until=datetime.date(1996, 1, 1)), "until"),
        (sim.SimRequest(competition="Cup", kept=["Owls"]), "kept"),
    ],
)
def test_a_refusal_names_the_field_at_fault(hmb, request_, field):
    access = local_access("hmb.db")
    store(access, tournament(4))
    actions = {SeasonRequest: starting.start_season, TournamentRequest: starting.start_tournament}
    with pytest.raises(InputError) as refusal:
        actions.get(type(request_), sim.sim)(access, request_)
    assert refusal.value.field == field


def test_scripts_and_the_command_line_share_their_limits_but_not_their_words(hmb):
    assert api.odds("A:41", "B:50", best_of=101) == hmb.json("odds", "A:41", "B:50", "--best-of", 101)
    assert "--best-of an odd number up to 999" in hmb.refuses("odds", "A:41", "B:50", "--best-of", 1001)
    with pytest.raises(api.InputError, match="`best_of` an odd number up to 999"):
        api.odds("A:41", "B:50", best_of=1001)
    with pytest.raises(api.InputError, match=r"^`games` cannot be negative"):
        api.sim("hmb.db", "cup", games=-1)


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", *made_up_teams(4), "--seed", 1)


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ([1001, 99], "1,001 points is far more"),
        ([10, 8], "8 points is far fewer"),
        ([190, 90], "a margin of 100"),
        ([112, 104, "--lines", "35-25 25-25 25-25 25-25 2-4"], "the lead was 10"),
        ([111, 104, "--lines", "34-25 25-25 25-25 25-25 2-4"], None),
        ([110, 100, "--lines", "35-25 25-25 25-25 25-25"], None),
    ],
)
def test_an_odd_score_is_stored_with_a_warning(hmb, cup, typed, warning):
    ran = hmb.run("score", "cup", 1, *typed)
    assert (warning in ran.err) if warning else not ran.err
    assert hmb.json("box", "cup", 1)["visitor_points"] == typed[0]


def test_an_odd_score_in_a_file_gets_the_same_warning(hmb, cup):
    Path("scores.csv").write_text("visitor,home,visitor_points,home_points\nT4,T1,1001,99\n")
    assert "1,001 points" in hmb.run("import", "cup", "scores.csv").err


def test_typing_over_rolls_says_that_they_were_removed(hmb, cup):
    hmb("sim", "cup", "--games", 1)
    assert "rolls and commentary of game 1 were removed with the old result; 'undo'" in hmb("score", "cup", 1, 61, 60)
    assert "rolls" not in hmb("score", "cup", 1, 62, 60)


def test_clearing_a_game_of_a_withdrawn_team_says_that_it_is_forfeited(hmb, cup):
    hmb("score", "cup", 1, 90, 100)
    hmb("team", "cup", "T1", "--withdraw")
    out = hmb("clear", "cup", 1, "--force")
    assert "now a forfeit, because Team 1 withdrew" in out and "hmb roll" not in out


def test_clearing_many_games_names_a_few_and_counts_the_rest(hmb):
    hmb("new", "tournament", "cup", *made_up_teams(64), "--format", "swiss", "--seed", 1)
    hmb("sim", "cup")
    refusal, out = hmb.refuses("clear", "cup", 1), hmb("clear", "cup", 1, "--force")
    assert "160 games" in refusal and "156 more" in refusal and "153 more" in out
    assert max(len(refusal), len(out)) < 500

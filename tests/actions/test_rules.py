"""Test changing a competition's rules, and how its absences and its teams' eras pass to other competitions."""

from pathlib import Path

import pytest

from engine.players.cards import pack
from league import api
from league.actions.competitions.rules import RulesRequest, change_rules
from league.actions.games import rolling
from league.actions.queries import loading
from league.actions.support.access import local_access
from league.competition.resolver import resolve
from league.errors import OptionError
from league.market.transfers import injure, injured_players
from league.setup.absences import without_nightly_draw
from league.setup.season import replan_with_schedule
from league.uploads import Upload
from tests import builders

TEAMS = ("1996 Bulls", "1962 Celtics", "1998 Comets", "Otters:45")
ALL_RULES = "true-to-history,real-experience,referees,coach"


def stored(name="cup"):
    return loading.load(local_access("hmb.db"), name).situation.competition


def team_called(competition, word):
    return next(team for team in competition.entrants if word in team.name)


def with_nightly_draw(competition):
    """Return a competition as an earlier release stored it, with fewer cards."""
    entrants = tuple(team._replace(packed_cards=pack(team.cards[:8])) for team in competition.entrants)
    return competition._replace(absences="nightly", entrants=entrants)


@pytest.mark.parametrize(("before", "after"), [("", ALL_RULES), (ALL_RULES, "experience"), ("coach", "")])
def test_changed_rules_play_as_if_they_were_chosen_at_the_start(hmb, db, before, after):
    hmb("new", "tournament", "cup", *TEAMS, "--seed", 1, "--rules", before)
    hmb("new", "tournament", "twin", *TEAMS, "--seed", 1, "--rules", after, "--absences", "always")
    at_first = hmb.export("cup")
    hmb("rules", "cup", after, "--absences", "always")
    hmb("undo", "cup")
    assert hmb.export("cup") == at_first
    hmb("redo", "cup")
    for name in ("cup", "twin"):
        hmb("sim", name)
    assert hmb.export("cup") | {"name": "twin"} == hmb.export("twin")
    hmb("check")


def test_the_command_shows_the_rules_and_changes_only_what_it_is_given(hmb):
    hmb("new", "tournament", "cup", *TEAMS)
    assert "the printed game. Players miss games only in a regular season." in hmb("rules", "cup")
    hmb("rules", "cup", "--absences", "never")
    assert "true-to-record, era-home. Nobody misses a game." in hmb("rules", "cup", "era-home")
    assert "nothing changed" in hmb("rules", "cup", "era-home")
    assert "Nobody misses a game." in hmb("status", "cup") and hmb.json("status", "cup")["absences"] == "never"
    assert "no rule called 'era-away'" in hmb.refuses("rules", "cup", "era-away")
    assert "nightly" in hmb.refuses("rules", "cup", "--absences", "nightly")


def test_one_roll_fixes_the_rules_until_it_is_undone(hmb):
    hmb("new", "tournament", "cup", *TEAMS)
    rolling.roll(local_access("hmb.db"), rolling.RollRequest(competition="cup", game=1))
    for change in (["coach"], ["--absences", "never"]):
        assert "only before the first game" in hmb.refuses("rules", "cup", *change)
    assert (stored().rules, stored().absences) == (frozenset(), "season")
    hmb("undo", "cup")
    hmb("rules", "cup", "coach")
    assert stored().rules == {"coach"}


def test_role_ratings_from_a_file_stay_unless_cards_replace_them(hmb):
    Path("teams.csv").write_text("name,wins,center\n1996 Bulls,72,icon\nOtters,45,icon\n")
    hmb("new", "tournament", "cup", "--teams", "teams.csv", "--rules", "experience")
    own = ("", "", "icon", "", "")
    assert [team.roles for team in stored().entrants] == [own, own]
    ran = hmb.run("rules", "cup", "real-experience")
    assert "replace your own role ratings for 1996 Chicago Bulls;" in ran.out + ran.err
    assert stored().entrants[0].roles[:3] == ("icon", "icon", "")  # Jordan, Pippen and Longley
    hmb("rules", "cup", "experience")
    assert [team.roles for team in stored().entrants] == [None, own]


def test_the_nightly_draw_stays_until_absences_are_chosen(hmb):
    today, access = builders.season(1997, league="wnba"), local_access("hmb.db")
    builders.store(access, with_nightly_draw(today))
    change_rules(access, RulesRequest(competition=today.name, rules=frozenset({"coach"})))
    assert stored(today.name) == with_nightly_draw(today)._replace(rules=frozenset({"coach"}))
    with pytest.raises(OptionError, match="choose season, always or never"):
        change_rules(access, RulesRequest(competition=today.name, absences="nightly"))
    change_rules(access, RulesRequest(competition=today.name, absences="never"))
    assert stored(today.name).entrants == today.entrants


def test_every_way_of_starting_takes_the_absences_and_passes_them_on(hmb):
    hmb("replay", "1997-1999", "--league", "wnba", "--name", "run", "--absences", "never")
    hmb("next", "run-1999", "--name", "third")
    hmb("new", "season", "playoffs", "--year", 1957, "--playoffs-only", "--absences", "always")
    api.new_season("hmb.db", "season", year=1948, absences="never")
    api.new_tournament("hmb.db", "cup", TEAMS, absences="always")
    for name in ("playoffs", "cup"):
        hmb("sim", name)
        hmb("next", name, "--name", f"next {name}")
    assert {stored(name).absences for name in ("run-1997", "run-1998", "third", "season")} == {"never"}
    assert {stored(name).absences for name in ("playoffs", "next playoffs", "cup", "next cup")} == {"always"}


def test_after_the_nightly_draw_real_teams_get_todays_cards_unless_they_were_edited(hmb):
    hmb("new", "tournament", "today", *TEAMS)
    today = stored("today")
    old = with_nightly_draw(today)._replace(name="cup")
    comets = team_called(old, "Comets")
    builders.store(local_access("hmb.db"), old.with_entrant(comets._replace(packed_cards=pack(comets.cards[:7]))))
    hmb("sim", "cup")
    hmb("next", "cup")
    new = stored("cup-2")
    assert (stored().absences, new.absences) == ("nightly", "season")
    assert team_called(new, "Bulls").cards == team_called(today, "Bulls").cards
    assert len(team_called(new, "Comets").cards) == 7


def test_an_injury_stays_with_its_player_when_the_nightly_draw_is_given_up():
    today = builders.season(1997, league="wnba")
    reordered = tuple(
        team._replace(packed_cards=pack(tuple(card._replace(serial=7 - card.serial) for card in team.cards)))
        for team in with_nightly_draw(today).entrants
    )
    old = injure(resolve(today._replace(absences="nightly", entrants=reordered)), "Cynthia Cooper", 3)
    cards = team_called(without_nightly_draw(old), "Comets").players
    assert cards[old.moves[0].serial].name == "Cynthia Cooper"


def schedule_of(season):
    teams = season.entrants
    rows = [f"{one.date},{teams[one.visitor].name},{teams[one.home].name}" for one in season.fixtures]
    return Upload(name="games.csv", content="\n".join(["date,visitor,home", *rows]).encode())


def test_a_season_started_again_from_a_file_does_not_bring_back_an_injury():
    old = builders.played(injure(resolve(builders.season(1997, league="wnba")), "Cynthia Cooper", 3)).competition
    assert not injured_players(resolve(replan_with_schedule(old, "again", [schedule_of(old)]).competition))


def test_a_season_started_again_from_a_file_leaves_the_nightly_draw_and_postponements_behind():
    today = builders.season(1997, league="wnba")
    old = with_nightly_draw(today)._replace(first_dates={1: today.fixtures[-1].date})
    new = replan_with_schedule(old, "again", [schedule_of(today)]).competition
    assert (new.absences, new.first_dates, new.entrants) == ("season", {}, today.entrants)


def test_every_copy_of_a_real_team_keeps_its_era(hmb):
    def eras(name):
        teams = (team_called(stored(name), word) for word in ("Comets", "Celtics"))
        return [(team.game_minutes, "steals" in team.not_kept, team.home_edge) for team in teams]

    Path("teams.csv").write_text("name,wins\n1998 Comets,60\n1962 Celtics,50\nOtters,45\nVoles,30\n")
    hmb("new", "tournament", "typed", "1998 Comets:60", "1962 Celtics:67")
    hmb("new", "season", "file", "--teams", "teams.csv", "--games", 3)
    hmb("new", "tournament", "cup", "Ants:40", "Bees:40", "Otters:45", "Voles:30")
    hmb("team", "cup", "Ants", "--replace", "1998 Comets")
    hmb("team", "cup", "Bees", "--replace", "1962 Celtics:67")
    Path("again.csv").write_text("name,wins\n1998 Houston Comets,61\n1962 Celtics,51\nOtters,45\nVoles,30\n")
    steps = {
        "drifted": ["--strength", "drift"],
        "listed": ["--teams", "again.csv"],
        "without": ["--drop", "Comets", "--add", "Elks:40"],
        "back": ["--drop", "Elks", "--add", "1998 Houston Comets:50"],
    }
    for last, (name, options) in zip(["cup", *steps], steps.items(), strict=False):
        hmb("sim", last)
        hmb("next", last, "--name", name, *options)
    for name in ("typed", "file", "cup", "drifted", "listed", "back"):
        assert eras(name) == [(40, False, 13), (48, True, 8)], name

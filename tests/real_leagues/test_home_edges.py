"""Test era-home: the seasons' home edges, and that odds, forecasts and printed sheets follow them."""

import pytest

from engine.odds.pregame import home_win_chance
from engine.rules.house_rules import TRUE_TO_HISTORY, parse_rules
from engine.rules.matchup import Setup, matchup_of
from league import api
from league.competition.playing import team_of
from league.competition.resolver import resolve
from league.forecast.chances import Chances
from league.real_leagues.seasons import real_season
from league.real_leagues.teams import parse_team
from league.reports.views.games.team_cards import team_card
from league.stats.best_team import best_team, wins_on_real_schedule
from tests import builders


def test_the_edges_are_those_of_the_rules():
    assert [real_season("nba", year).home_edge for year in (1986, 1996, 2024)] == [16, 10, 1]


def test_era_home_turns_on_true_to_record():
    assert parse_rules("era-home") == {"era-home", "true-to-record"}
    assert parse_rules("coach,true-to-history") == {"coach", "true-to-record", "era-pace", "era-home"}


@pytest.mark.parametrize(
    ("visitor", "home", "swing"),
    [
        ("Otters:41", "1986 Celtics:41", 2),  # 16 / 10
        ("1986 Celtics:41", "1996 Bulls:41", 1),  # only the home team's season counts
        ("1986 Celtics:41", "Otters:41", 0),
        ("Otters:41", "2024 Celtics:50", 1),  # (13 + 1) / 10
        ("Otters:41", "Voles:50", 2),  # (13 + 3) / 10
    ],
)
def test_the_home_teams_edge_replaces_the_three(visitor, home, swing):
    teams = team_of(parse_team(visitor)), team_of(parse_team(home))
    assert matchup_of(Setup(*teams, frozenset({"era-home"}))).swing == swing


def test_the_edge_counts_only_under_era_home():
    teams = "Otters:41", "1986 Celtics:41"
    assert api.odds(*teams, rules="era-home")["home_win"] == pytest.approx(0.706974910)
    assert api.odds(*teams, rules="true-to-record,era-pace")["home_win"] == pytest.approx(0.515398341)


def test_the_forecast_tells_apart_equal_teams_of_different_eras():
    names = ["1986 Celtics:41", "2024 Celtics:41", "1996 Bulls:41", "Otters:41"]
    cup = builders.tournament(names, rules="era-home")
    chances, teams = Chances(resolve(cup)), [team_of(entrant) for entrant in cup.entrants]
    for visitor, home in ((3, 0), (3, 1), (0, 2), (0, 3)):
        assert chances.of(visitor, home) == home_win_chance(Setup(teams[visitor], teams[home], cup.rules))
    assert "home edge 16" in team_card(resolve(cup), cup.entrants[0])["facts"]


def test_the_1996_bulls_win_55_games_as_printed_and_72_true_to_history():
    bulls = best_team("nba", 1996)
    assert wins_on_real_schedule(bulls, frozenset()) == pytest.approx(55.5, abs=0.05)
    assert round(wins_on_real_schedule(bulls, TRUE_TO_HISTORY)) == 72

"""Check how a forecast is shown as a document and as JSON."""

import json

import pytest

from league.competition.resolver import resolve
from league.forecast.result import Chance
from league.forecast.run import forecast
from league.reports.views.document import Table
from league.reports.views.forecast.forecast_tables import forecast_json, forecast_view
from league.reports.views.forecast.forecast_wording import forecast_chance_text
from league.reports.writers.text import TextStyle, document_text
from tests.builders import season, tournament
from tests.forecast.leagues import own_league, play_by_coin_toss
from tests.marks import long_except


def tables(situation, runs=1000, team=None):
    return [
        block
        for block in forecast_view(situation, forecast(situation, runs, 7, team)).blocks
        if isinstance(block, Table)
    ]


def headings(table):
    return " | ".join(column.heading for column in table.columns)


@pytest.mark.parametrize(
    ("chance", "runs", "text"),
    [
        (Chance(0.0, True), 10, "0%"),
        (Chance(1.0, True), 10, "100%"),
        (Chance(0.0), 100_000, "<0.1%"),
        (Chance(0.00004), 100_000, "<0.1%"),
        (Chance(0.99996), 100_000, ">99.9%"),
        (Chance(0.1234), 100_000, "12.3%"),
        (Chance(0.12), 100, "12%"),
        (Chance(0.0), 100, "<1%"),
        (Chance(1.0), 20, ">95%"),
        (Chance(0.0), 1, "<50%"),
    ],
)
def test_only_a_certain_chance_is_shown_as_0_or_100(chance, runs, text):
    assert forecast_chance_text(chance, runs) == text


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: season(2025), "Team | Wins | Likely | Play-in | Playoffs | Conf SF | Conf F | Finals | Title"),
        (lambda: season(1950), "Team | Wins | Likely | Playoffs | Div F | SF | Finals | Title"),
        (lambda: season(1996, playoffs_only=True), "Team | Seed | Conf SF | Conf F | Finals | Title"),
        (lambda: tournament(20, third_place=True), "Team | Seed | Last 16 | QF | SF | Final | Title"),
        (lambda: tournament(8, format="double"), "Team | Seed | W2 | WF | LF | Final | Title"),
        (lambda: tournament(8, format="groups"), "Team | Wins | Likely | Advance | Final | Title"),
        (lambda: tournament(8, format="swiss"), "Team | Wins | Likely | Title"),
    ],
)
def test_columns_suit_the_format(make, expected):
    assert headings(tables(resolve(make()))[0]) == expected


def test_a_column_that_is_dropped_is_not_explained():
    situation = resolve(season(1996, playoffs_only=True))
    view = forecast_view(situation, forecast(situation, 100, 7, None))
    wide, narrow = (document_text(view, TextStyle(width=width)) for width in (120, 36))
    assert "Conf F: Conference finals." in wide and "Conf F" not in narrow and "Conf SF: Conference" in narrow


def test_each_row_of_the_seed_heat_map_sums_to_1():
    *_, east, west = tables(play_by_coin_toss(season(2025), 600))
    assert headings(east) == "Team | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11–15"
    for row in east.rows + west.rows:
        assert sum(cell.heat for cell in row.cells[1:]) == pytest.approx(1)


@pytest.mark.parametrize("layout", ["single", "double", "round-robin", "groups", "swiss"])
@pytest.mark.parametrize("games", long_except([40], [0, 40, None]))
def test_a_large_field_fits_a_terminal(layout, games):
    situation = play_by_coin_toss(tournament(64, format=layout), games)
    text = document_text(forecast_view(situation, forecast(situation, 200, 7, team=0)), TextStyle(width=80))
    assert max(map(len, text.splitlines())) <= 80
    assert "200 runs, seed 7" in text and "Games that matter most to Team 1" in text


def test_a_wide_table_of_seeds_is_gathered_into_columns(tmp_path):
    heat_map = tables(resolve(own_league(tmp_path, 100, games=2, playoff_teams=40)), 50)[-1]
    assert headings(heat_map) == "Team | 1 | 2 | 3 | 4 | 5–8 | 9–16 | 17–32 | 33–40 | 41–100"


def test_the_games_that_matter_say_whom_to_root_for():
    row = tables(resolve(tournament(["Ants:50", "Bees:45", "Cats:40", "Dogs:35"])), 5000, team=3)[-1].rows[0]
    number, _, teams, wanted, if_so, if_not = (cell.text for cell in row.cells)
    assert (number, teams, wanted, if_not) == ("1", "DOG at ANT", "DOG", "<0.1%") and if_so != if_not


def test_json_has_every_team_and_its_chances_add_up():
    situation = play_by_coin_toss(season(2025, games=10), 100)
    data = json.loads(json.dumps(forecast_json(situation, forecast(situation, 4000, 7, team=0)), allow_nan=False))
    assert (data["runs"], data["seed"], data["team"]) == (4000, 7, "ATL")
    assert sorted(team["code"] for team in data["teams"]) == sorted(one.code for one in situation.competition.entrants)
    sums = {key: sum(team[key] for team in data["teams"]) for key in ("mean_wins", "play_in", "playoffs", "title")}
    assert sums == pytest.approx({"mean_wins": 150, "play_in": 8, "playoffs": 16, "title": 1})
    assert "ATL" in (data["key_games"][0]["visitor"], data["key_games"][0]["home"])

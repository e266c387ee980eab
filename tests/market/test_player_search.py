"""Check the search of real players against well-known records and the seed files."""

import csv
import json

import pytest

from league import api
from league.market.player_search import suggest_players
from league.market.real_players import find_real_player, real_players
from league.resources import SEEDS


def labels(*text, **options):
    return [one["label"] for one in api.players(*text, **options)]


@pytest.mark.parametrize("text", ["2000 shaq oneal", "o'neal sha 2000", "1999-00 SHAQUILLE", "2000 O'Neal (LAL)"])
def test_a_name_is_found_however_it_is_typed(text):
    assert labels(text) == ["2000 Shaquille O'Neal (LAL)"]


def test_one_persons_cards_come_in_order_and_accents_do_not_matter():
    assert [one["season"] for one in api.players("michael jordan")] == [
        *range(1985, 1994),
        *range(1995, 1999),
        2002,
        2003,
    ]
    assert labels("jokic", year=2021) == ["2021 Nikola Jokić (DEN)"]


def test_sorting_and_limits_find_the_records():
    assert labels(sort="points")[0] == "1962 Wilt Chamberlain (PHW)"
    triple_double = {"points": 10, "rebounds": 10, "assists": 10, "plays": 50}
    assert labels(min=triple_double, max={"season": 2016}) == ["1962 Oscar Robertson (CIN)"]


def test_a_figure_that_was_not_kept_sorts_last_and_passes_no_limit():
    blocks = [one["blocks"] for one in api.players("jerry west", sort="blocks", lowest_first=True)]
    assert blocks[0] is not None and blocks[1:] == [None] * 13
    assert labels("jerry west", max={"blocks": 5}) == ["1974 Jerry West (LAL)"]


def test_a_team_and_a_position_give_the_rows_of_the_seed_file():
    with (SEEDS / "nba/cards/1986.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if (row["code"], row["position"]) == ("BOS", "C")]
    found = api.players(year=1986, team="Celtics", position="center")
    assert rows and {one["name"]: one["worth"] for one in found} == {row["name"]: float(row["worth"]) for row in rows}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"year": 1900}, "no season 1900"),
        ({"year": 1990, "text": "1991 Bird"}, "another season"),
        ({"league": "nhl"}, "no league 'nhl'"),
        ({"team": "Celtcs"}, "did you mean Boston Celtics"),
        ({"position": "goalie"}, "no position 'goalie'"),
        ({"sort": "dunks"}, "no figure 'dunks'"),
        ({"min": {"age": float("nan")}}, "needs a number"),
    ],
)
def test_a_bad_search_is_refused(options, message):
    with pytest.raises(api.InputError, match=message):
        api.players(**options)


def test_every_suggestion_names_its_own_card():
    suggested = suggest_players("eddie johnson")
    assert len(suggested) == 8 and suggested[0].person != suggested[1].person
    assert [find_real_player(real_players("all"), one.label, "") for one in suggested] == suggested


def test_the_command_needs_no_database(hmb, tmp_path):
    found = json.loads(hmb("players", "--year", 1962, "--min", "points=50", "--json"))
    assert [(one["name"], one["average"]) for one in found] == [("Wilt Chamberlain", 50.4)]
    assert "50.4" in hmb("players", "1962 wilt") and not list(tmp_path.glob("*.db"))

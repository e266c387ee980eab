"""Test restoring a competition from its JSON export."""

import json
from pathlib import Path

import msgspec
import pytest

from league.archive.shapes import PlayerCard
from league.competition.typed_cards import as_typed, card_problems
from league.competition.validation import check_era, check_versions
from league.real_leagues.players import with_real_players
from league.real_leagues.teams import all_teams
from tests.builders import made_up_teams

SHAPES = [
    ["season", "a", "--year", 1950, "--games", 8, "--rules", "experience,referees,coach,true-to-record"],
    ["season", "a", "--year", 2020, "--games", 4, "--tiebreaks", "points-for"],
    ["season", "a", "--year", 1954, "--playoffs-only"],
    ["season", "a", "--year", 1972, "--games", 4],
    ["tournament", "a", "--best", 11, "--format", "double", "--best-of", 3],
    ["tournament", "a", "--worst", 9, "--reseed", "--third-place", "--best-of", 3],
    ["tournament", "a", *made_up_teams(9), "--format", "groups"],
    ["tournament", "a", *made_up_teams(9), "--format", "swiss"],
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: " ".join(map(str, shape[-4:])))
def test_a_restored_competition_plays_on_to_the_same_games(hmb, db, shape):
    hmb("new", *shape)
    hmb("sim", "a", "--games", 8)
    hmb("team", "a", hmb.json("games", "a", "--unplayed")[0]["home"], "--withdraw")
    hmb("export", "a", "--format", "json", "--out", "a.json")
    hmb("restore", "a.json", "--name", "b")
    for _ in range(2):
        assert hmb.export("b") == hmb.export("a") | {"name": "b"}
        hmb("sim", "a")
        hmb("sim", "b")
    assert hmb.export("b")["champion"]


def put(*path, value):
    """Return a function that sets the value at this path in an export."""

    def corrupt(data):
        for key in path[:-1]:
            data = data[key]
        data[path[-1]] = value

    return corrupt


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (put("format", value=99), "newer version"),
        (put("format", value="1"), "not an hmb export"),
        (lambda data: data.pop("seed"), "no 'seed'"),
        (put("seed", value=1.5), "seed"),
        (put("champion", value="T4"), "champion"),
        (put("rules", value=["magic"]), "magic"),
        (put("games", 0, "home_points", value=7), "game 1 is impossible"),
        (put("games", 0, "rolls", value=[11]), "game 1 is impossible"),
        (put("games", 0, "home", value="XXX"), "'XXX' is not among its teams"),
        (put("games", 2, "round", value=9), "game 3"),
        (lambda data: data["games"].pop(3), "game 4"),
        (lambda data: data["games"].append(data["games"][0]), "lists games"),
        (put("teams", 1, "name", value="Team 1"), "twice"),
        (put("teams", 1, "wins", value=-1), "(in teams no. 2, wins)"),
        (put("teams", 1, "name", value="\x1b[2J"), "a control character (in teams no. 2, name)"),
        (put("structure", "rounds", 0, "series", 0, "slots", 0, value=["winner", "playoffs-1-1"]), "cannot be filled"),
        (put("teams", 1, "name", value="\ud800"), "control character"),
        (put("games", 0, "date", value="Monday"), "(in games no. 1, date)"),
        (put("games", 0, "own_date", value="0001-01-01"), "a date is impossible"),
        (put("games", 0, "home_points", value=None), "game 1 has a score for only one team"),
        (put("structure", "seeding", "places", value=True), "(in structure, seeding, places)"),
        (put("structure", "rounds", 0, "series", 0, "slots", 1, value=["bye"]), "series no. 1, slots no. 2"),
        (put("structure", "ladder", "two_teams", value=["luck"]), "tiebreak"),
        (put("absences", value="often"), "(in absences)"),
        (put("first_dates", value=[[1, "2030-01-01"]]), "game 1 has a first date but is not on its calendar"),
        (put("teams", 1, "game_minutes", value=0), "the era of team 2 is impossible"),
        (put("teams", 1, "home_edge", value=31), "the era of team 2 is impossible"),
        (put("teams", 1, "not_kept", value=["points"]), "the era of team 2 is impossible"),
        (put("teams", 1, "not_kept", value=["rebounds"]), "the era of team 2 is impossible"),
    ],
)
def test_a_damaged_export_is_refused_with_the_reason(hmb, corrupt, message):
    hmb("new", "tournament", "a", *made_up_teams(4), "--format", "groups", "--seed", 1)
    hmb("sim", "a", "--games", 3)
    data = hmb.export("a")
    corrupt(data)
    Path("a.json").write_text(json.dumps(data))
    assert message in hmb.refuses("--db", "new.db", "restore", "a.json")
    assert not Path("new.db").exists()


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (put("first_dates", value=[[0, "1955-12-01"]]), "game 0 has a first date but is not on its calendar"),
        (put("first_dates", value=[[9, "1955-12-01"]]), "game 9 has a first date but is not on its calendar"),
        (put("first_dates", value=[[8, "0001-01-01"]]), "the first date of game 8 is impossible"),
        (put("teams", 0, "cards", 1, "joins", value="1956-02-30"), "(in teams no. 1, cards no. 2, joins)"),
        (put("teams", 0, "cards", 1, "minutes", value=-1), "(in teams no. 1, cards no. 2, minutes)"),
        (lambda data: data["teams"][0]["cards"][1].update(joins="1956-02-01", leaves="1956-01-01"), "team 1"),
    ],
)
def test_an_impossible_date_or_figure_of_a_real_season_is_refused(hmb, corrupt, message):
    hmb("new", "season", "a", "--year", 1956, "--games", 2)
    data = hmb.export("a")
    corrupt(data)
    Path("a.json").write_text(json.dumps(data))
    assert message in hmb.refuses("restore", "a.json", "--name", "b")


@pytest.mark.long
def test_every_real_teams_cards_and_era_pass_the_checks_of_a_restore():
    for real in all_teams():
        entrant = with_real_players(real.as_entrant_with_year())
        check_era(entrant)
        check_versions(entrant)
        cards = msgspec.convert([card._asdict() for card in entrant.cards], list[PlayerCard])
        assert cards and not list(card_problems([as_typed(card) for card in entrant.cards])), real.origin


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "na', b"\xff\xfe\x00", b"[" * 100_000, b"[]"])
def test_a_file_that_is_no_export_is_refused(hmb, content):
    Path("a.json").write_bytes(content)
    assert "a.json is" in hmb.refuses("restore", "a.json")


NO_PICKS = {"league": "nba", "roster_size": 5, "turns": [], "picks": [], "kept": []}
NOWHERE = {"player": "Ann Lee", "player_id": "A-1", "from_team": None, "to_team": None}
AWAY = {"name": "Ann Lee", "team_name": "Ants", "kind": "away", "person": 1, "team": 4, "returns": 1962}


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (put("moves", 0, "transfers", value=[NOWHERE]), "move 1 is impossible"),
        (put("draft", value=NO_PICKS | {"first_season": 5, "last_season": 5}), "its draft has no pool"),
        (put("off_season", "players", value=[AWAY]), "its off-season does not fit its teams"),
    ],
)
def test_an_export_with_an_impossible_move_draft_or_keeper_is_refused(hmb, corrupt, message):
    hmb("new", "tournament", "a", *made_up_teams(4), "--draft", 1960, "--picks", 6, "--seed", 1)
    hmb("draft", "a", "--auto")
    hmb("sim", "a")
    hmb("next", "a", "--name", "b")
    hmb("release", "b", hmb.json("draft", "b", "--auto")["kept"][0]["player"])
    data = json.loads(hmb("export", "b", "--format", "json", "--what", "season"))
    corrupt(data)
    Path("b.json").write_text(json.dumps(data))
    assert message in hmb.refuses("--db", "new.db", "restore", "b.json")

"""Check the reports that are limited to some teams, some days or one grouping."""

import csv
import datetime
import io
import json

import pytest

from league.competition.progress.earlier_days import situation_through
from league.competition.resolver import resolve
from league.errors import OptionError
from league.reports.views.document import Table
from league.reports.views.season.reality import reality_view
from league.reports.views.season.review import review_of
from league.reports.views.season.team_pages import team_page
from league.reports.views.selection import Selection
from league.reports.views.standings.standings_tables import standings_view
from league.reports.views.wording import progress_text
from league.reports.writers.text import TextStyle, document_text
from league.stats.standings import default_grouping
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import file_of, league_of

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]
GAMES = [(1, 0, 80, 120), (2, 0, 101, 100), (0, 1, 100, 99), (1, 2, 90, 70), (0, 1)]


@pytest.fixture(scope="module")
def midway():
    return played(season(1986, games=12), 90)


def tables(document):
    return {
        block.title: [
            {column.heading: cell.text for column, cell in zip(block.columns, row.cells, strict=True)}
            for row in block.rows
        ]
        for block in document.blocks
        if isinstance(block, Table)
    }


def rows(situation, what, **options):
    return [line.split() for line in file_of(situation, what, **options).text.splitlines()]


@pytest.mark.parametrize(
    ("year", "grouping"), [(1960, "conference"), (1971, "division"), (2015, "division"), (2016, "conference")]
)
def test_divisions_are_the_default_while_they_decided_places(year, grouping):
    assert default_grouping(resolve(season(year, games=2))) == grouping


@pytest.mark.parametrize(
    ("by", "sizes"),
    [
        (None, {"Atlantic Division": 5, "Central Division": 6, "Midwest Division": 6, "Pacific Division": 6}),
        ("conference", {"Eastern Conference": 11, "Western Conference": 12}),
        ("league", {"": 23}),
    ],
)
def test_each_table_has_its_own_games_behind(midway, by, sizes):
    found = tables(standings_view(midway, Selection(by=by)))
    assert {title: len(table) for title, table in found.items()} == sizes
    for table in found.values():
        spreads = [int(row["W"]) - int(row["L"]) for row in table]
        assert [float(row["GB"].replace("–", "0")) for row in table] == [(max(spreads) - one) / 2 for one in spreads]
        assert [row["#"] for row in table] == [str(rank + 1) for rank in range(len(table))]


def test_json_is_grouped_by_conference_unless_asked_and_has_the_divisions_figures_too(midway):
    plain, by_division = (json.loads(file_of(midway, "standings", "json", by=by).text) for by in (None, "division"))
    assert [team["rank"] for team in plain] == [*range(1, 12), *range(1, 13)]
    assert {team["code"]: (team["division_rank"], team["division_games_behind"]) for team in plain} == {
        team["code"]: (team["rank"], team["games_behind"]) for team in by_division
    }


@pytest.mark.parametrize("by", ["division", "conference"])
def test_in_a_narrow_terminal_all_tables_match_and_the_magic_number_is_dropped_before_the_streak(midway, by):
    had_magic = set()
    for width in range(70, 130, 2):
        text = document_text(standings_view(midway, Selection(by=by)), TextStyle(width=width))
        (headings,) = {line for line in text.splitlines() if line.lstrip().startswith("#")}
        assert {"L10", "Strk"} <= set(headings.split()) and len(headings) <= width
        assert ("Magic" in headings) == ("Magic:" in text) and ("Home" in headings) == ("Road" in headings)
        had_magic.add("Magic" in headings)
    assert had_magic == {False, True}


def test_a_teams_games_have_w_or_l_and_a_record_that_counts_from_the_start():
    listed = rows(league_of(TEAMS, GAMES), "games", team="Ants", since=2)[5:]
    assert [" ".join(row[:-2]) for row in listed] == [
        "2 Day 2 vs Cats L 100-101 1-1",
        "3 Day 3 at Bees W 100-99 2-1",
        "5 Day 5 at Bees",
    ]


def test_a_running_record_counts_a_bye_as_the_standings_do():
    situation = resolve(tournament(5, format="swiss"), better_seed_wins)
    rested = situation.byes[1]
    record = rows(situation, "games", team=situation.competition.entrants[rested].code)[-1][-3]
    assert record == f"{situation.standings.tally.wins[rested]}-{situation.standings.tally.losses[rested]}"


def test_standings_until_a_day_and_since_one():
    def records(**options):
        sheet = csv.DictReader(io.StringIO(file_of(league_of(TEAMS, GAMES), "standings", "csv", **options).text))
        return {row["name"]: f"{row['wins']}-{row['losses']}" for row in sheet}

    assert records(until=2) == {"Cats": "1-0", "Ants": "1-1", "Bees": "0-1"}
    assert records(since=3) == {"Ants": "1-0", "Bees": "1-1", "Cats": "0-1"}
    assert records(since=2, until=3) == {"Cats": "1-0", "Ants": "1-1", "Bees": "0-1"}


def test_an_earlier_day_matches_a_competition_played_only_that_far():
    competition = season(1977, games=4)
    whole = played(competition)
    for game in whole.played[::9]:
        stopped = resolve(
            competition, lambda one, day=game.day: whole.by_number[one.number].result if one.day <= day else None
        )
        assert situation_through(whole, game.day).games == stopped.games


def test_an_earlier_day_keeps_its_forfeits_without_points():
    competition = league_of(TEAMS, [(2, 0), (1, 2), (0, 1, 100, 90)]).competition
    gone = competition._replace(entrants=(*competition.entrants[:2], competition.entrants[2]._replace(withdrawn=1)))
    earlier = situation_through(resolve(gone), 2)
    assert [(game.winner, game.score) for game in earlier.played] == [(0, None), (1, None)]
    assert earlier.standings.tally.points_for == [0, 0, 0]


def test_a_range_of_days_must_run_forward_and_use_dates_only_if_the_competition_does():
    with pytest.raises(OptionError, match="is earlier than"):
        file_of(league_of(TEAMS, GAMES), "games", since=3, until=2)
    with pytest.raises(OptionError, match="has no dates") as refusal:
        file_of(league_of(TEAMS, GAMES), "bracket", until=datetime.date(2024, 1, 1))
    assert refusal.value.field == "until"


@pytest.mark.parametrize("what", ["standings", "games", "bracket", "reality", "records", "forecast", "day", "status"])
@pytest.mark.parametrize("format", ["text", "markdown", "bbcode"])
def test_a_followed_team_stands_out_without_color(what, format):
    cup = played(tournament(["Ants:70", "Bees:41"], best_of="7")._replace(followed=(0,)), 3)
    post = file_of(cup, what, format, **({"runs": 20} if what == "forecast" else {})).text
    names = [line.replace("*", "").replace("[/b]", "") for line in post.splitlines()]
    assert any("Ants ◄" in line for line in names) and not any("Bees ◄" in line for line in names)


def test_the_recap_and_the_forecast_are_about_the_followed_team_by_default():
    situation = league_of(TEAMS, GAMES, followed=(1,))
    assert file_of(situation, "recap").text.startswith("Cup: Bees recap")
    assert "101" not in file_of(situation, "recap").text and "101" in file_of(situation, "recap", everyone=True).text
    for options, team in (({}, "BEE"), ({"everyone": True}, None), ({"team": "Ants"}, "ANT")):
        assert json.loads(file_of(situation, "forecast", "json", runs=20, **options).text)["team"] == team


def test_the_record_book_of_one_team():
    book = rows(league_of(TEAMS, GAMES), "records", team="Bees")
    assert next(row for row in book if row[:2] == ["Most", "points"])[2:4] == ["99", "Bees"]


def test_reality_shows_the_champion_and_the_field_beside_the_real_ones():
    competition = season(2023, games=4)
    order = {entrant.id: (entrant.code != "DET", -entrant.wins) for entrant in competition.entrants}
    situation = resolve(competition, lambda game: win_for(game, min(game.visitor, game.home, key=order.get)))
    document = reality_view(situation)
    found = tables(document)
    assert found["Champion"] == [{"Replay": "Detroit Pistons", "Real": "Denver Nuggets"}]
    east = found["Eastern Conference playoff field"]
    nicknames = ["Bucks", "Celtics", "76ers", "Cavaliers", "Knicks", "Nets", "Hawks", "Heat"]
    assert [row["Real"].split()[-1] for row in east] == nicknames
    first_round = [state for state in situation.series.values() if state.round[:2] == ("playoffs", 1)]
    seeded = {
        (str(seed), competition.entrants[team].name)
        for state in first_round
        for seed, team in zip(state.seeds, state.teams, strict=True)
    }
    assert {(row["Seed"], row["Replay"]) for row in east + found["Western Conference playoff field"]} == seeded
    assert "Detroit Pistons" in document.blocks[-1].lines[1]
    assert "Champion" not in tables(reality_view(league_of(TEAMS, GAMES)))


def test_a_round_half_played_is_in_progress():
    assert [progress_text(played(tournament(4), games)) for games in (0, 1, 2)] == [
        "Up next: Semifinals",
        "In progress: Semifinals",
        "Up next: Final",
    ]


def test_one_teams_page_alone_is_the_same_as_among_all(midway):
    assert team_page(midway, 3) == review_of(midway).teams[3]


def test_a_sheet_with_notes_imports_as_one_without(hmb):
    for name in ("a", "b"):
        hmb("new", "tournament", name, "--best", 4, "--format", "round-robin", "--seed", 1)
    hmb("score", "a", 1, 100, 90)
    hmb("note", "a", 1, "Play-In Game")
    hmb("export", "a", "--format", "csv", "--what", "games", "--out", "games.csv")
    hmb("import", "b", "games.csv")
    assert hmb.json("games", "a")[0] == hmb.json("games", "b")[0] | {"note": "Play-In Game"}


@pytest.mark.parametrize(("teams", "heading"), [(["1996 Bulls", "1986 Celtics"], "Real"), (2, "Plays as")])
def test_the_entered_record_is_dropped_before_the_percentage_on_a_narrow_screen(teams, heading):
    view = standings_view(played(tournament(teams, format="round-robin")))
    wide, narrow = (document_text(view, TextStyle(width=width)) for width in (200, 36))
    assert heading in wide and heading not in narrow and "PCT" in narrow

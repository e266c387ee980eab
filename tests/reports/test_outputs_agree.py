"""Check that the table, the JSON and the spreadsheet of every report give the same figures under the same keys.

These tests read the finished outputs, as a user would, and know nothing of the columns that made them.
"""

import datetime
import io
import json
import re
from collections import defaultdict
from functools import cache

import openpyxl
import pytest

from league.reports.catalog.entries import all_reports, open_report
from league.reports.catalog.formats import formats_of
from league.reports.catalog.report import ReportRequest
from league.reports.views.document import Table
from tests.builders import played, season, tournament
from tests.dynasty.clubs import after, league
from tests.reports.small_leagues import DRAFT_REPORTS, drafted, file_of, with_a_signing

CLUB = """name,wins,conference,owner
1986 Celtics,,East,Ann
Otters,55,East,Bob
1962 Warriors,,East,
1996 Bulls,,West,Ann
2017 Warriors,,West,Ed
Toads,22,West,
"""
REAL_TEAMS = ["1986 Celtics", "1996 Bulls", "2017 Warriors", "1972 Lakers", "1983 76ers", "1989 Pistons"]
COMPETITIONS = {
    "a real season under way": lambda: played(season(1976, league="aba"), 30),
    "a club's second season": lambda: played(after(league(CLUB, best_of="3"), seed=2)),
    "a Swiss system under way": lambda: played(tournament(REAL_TEAMS, format="swiss"), 6),
    "a finished knockout": lambda: played(tournament(REAL_TEAMS)),
}

# Each pair of formats is compared for every report that has both.
PAIRS = [("text", "json"), ("text", "xlsx"), ("xlsx", "json")]
# In the terminal, these reports are prose or a drawing, or their tables hold different facts from their data.
NOTHING_IN_COMMON = {("status", "text"), ("waiting", "text"), ("bracket", "text"), ("moves", "text")}
CASES = [
    (name, first, second)
    for name, entry in all_reports().items()
    for first, second in PAIRS
    if {first, second} <= set(formats_of(entry)) and (name, first) not in NOTHING_IN_COMMON
]

FEWEST_SHARED_KEYS = 3  # two lists that share fewer keys are about different things
# These tables, by report and title, have the keys of the report's data but count other games.
OF_OTHER_GAMES = {
    "leaders": "Season highs|Best games|Postseason.*|Awards|The MVP race",
    "awards": "The MVP race",
    "player": "Averages|Totals",  # of each stage
}
# These rows sum up a table or add a remark, and have no matching row in the data.
EXTRA_ROW = re.compile(r"Bench|Totals|Shooting|and [\d,]+ more|[Cc]oach")

# Users' scripts may read these columns by position, so new columns must come after them.
RELEASED_HEADINGS = {
    "standings": """code name conference division group rank seed wins losses percentage games_behind points_for
        points_against tiebreak clinched real_wins real_losses division_rank division_games_behind""",
    "games": "game stage round date visitor visitor_name visitor_points home home_name home_points overtimes forfeit",
    "bracket": """stage round title conference best_of first first_name first_seed first_wins first_points
        second second_name second_seed second_wins second_points winner""",
    "forecast": """code name table mean_wins likely_from likely_to play_in playoffs title
        playoffs_round_1 playoffs_round_2 seed_1 seed_2 seed_3""",
    "reality": "code name real_wins real_losses games wins baseline_wins expected_wins bias luck",
    "recap": """section team figure game stage round date visitor visitor_name visitor_points home home_name home_points
        overtimes forfeit text""",
    "leaders": "name team team_name games field_goals threes free_throws points average real_average high",
    "players": "team name position role rating plays share average threes free_throws boards passes",
    "all-time": "name seasons wins losses titles playoffs playoff_wins playoff_losses series_won series_lost",
    "owners": "name seasons wins losses titles playoffs playoff_wins playoff_losses series_won series_lost",
    "seasons": """season franchise name owner rating wins losses points_for points_against playoff_wins
        playoff_losses finish""",
    "head-to-head": "franchise opponent wins losses playoff_wins playoff_losses",
    "careers": "name first last games points threes playoff_games playoff_points",
}


def situation_of(competition, with_draft=False):
    situation = _built(competition)
    return played(drafted(situation.competition).competition, 1) if with_draft else situation


@cache
def _built(competition):
    return COMPETITIONS[competition]()


def options_for(name, situation):
    entry, team = all_reports()[name], next(team for team in situation.competition.entrants if team.cards)
    needed = {"team": team.code, "player": team.cards[0].name, "game": situation.played[0].number}
    options = {field: value for field, value in needed.items() if field in entry.needs}
    return options | ({"runs": 200, "seed": 1} if "runs" in entry.takes else {})


def lists_of_rows(situation, name, format):
    """Return the rows of one output as dicts, grouped by their keys."""
    options = options_for(name, situation)
    if format == "text":
        rows = table_rows(name, open_report(situation, ReportRequest(what=name, **options)).document())
    elif format == "json":
        rows = json_rows(json.loads(file_of(situation, name, "json", **options).content))
    else:
        rows = sheet_rows(file_of(situation, name, "xlsx", **options).content)
    groups = defaultdict(list)
    for row in rows:
        if not any(EXTRA_ROW.fullmatch(str(value)) for value in row.values()):
            groups[frozenset(row)].append(row)
    return groups


def table_rows(name, document):
    for table in document.blocks:
        if isinstance(table, Table) and not (
            name in OF_OTHER_GAMES and re.fullmatch(OF_OTHER_GAMES[name], table.title)
        ):
            for row in table.rows:
                texts = {key: Shown(cell.text) for key, cell in zip(table.keys, row.cells, strict=True)}
                if texts.get("marks") == "f":
                    del texts["games_behind"]  # a team that has folded is in no race, so it has a dash
                yield texts


def json_rows(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from json_rows(part)


def sheet_rows(content):
    for sheet in openpyxl.load_workbook(io.BytesIO(content)):
        headings, *rows = sheet.values
        for row in rows:
            values = [value.date().isoformat() if isinstance(value, datetime.datetime) else value for value in row]
            yield dict(zip(headings, values, strict=True))


class Shown(str):
    """Marks a text as coming from a table, where it may be rounded or put into words."""


def agrees(key, first_value, value):
    if isinstance(first_value, Shown):
        return shows(key, first_value, value)
    if isinstance(value, float) and first_value is not None:
        is_in_tenths = key.endswith(("average", "_per_game", "_percent"))
        return abs(first_value - value) <= (0.05 if is_in_tenths else 0.00005) + 1e-9
    return first_value == value or (first_value is None and value == "")


def shows(key, text, value):
    """Check whether a table's text is a correct way to show this value."""
    if text in ("", "–") or value is None:
        return not value and (text in ("", "–") or key == "date")  # a schedule without dates counts its days
    if key == "date":
        day = datetime.date.fromisoformat(value)
        return f"{day:%b} {day.day}, {day.year}" in text
    if key == "role":
        return text == value.replace("_", " ")
    if key == "name":
        return re.sub(r" \((left|from \w+ \d+)\)$", "", text) == value  # a roster marks who came and went
    if key == "opponent":
        return re.sub("^(vs|at) ", "", text) == value
    if isinstance(value, str):
        return text == value
    if isinstance(value, list):
        return {int(end) for end in text.split("–")} == set(value)
    return shows_number(text, value)


def shows_number(text, value):
    """Check a number such as 1,493, .563, +2.5, 3rd, 5–8, L3, 12.5% or <0.1%, to as many decimals as it has."""
    mark, digits, decimals = re.match(r"([<>WL+−-]?)([\d,]*(?:\.(\d+))?)", text).groups("")
    number = float(digits.replace(",", "")) * (-1 if mark in ("L", "-", "−") else 1)
    value *= 100 if text.endswith("%") else 1
    if mark in ("<", ">"):
        return value < number if mark == "<" else value > number
    return abs(number - value) <= 0.5 * 10 ** -len(decimals) + 0.005 * text.endswith("%") + 0.00005


def compare(first, second):
    """Return how many cells were compared, and the rows of the first output that nothing in the second agrees with."""
    compared, unmatched = 0, []
    for keys, rows in first.items():
        most = max((len(keys & other) for other in second), default=0)
        if most < FEWEST_SHARED_KEYS:
            continue
        candidates = [candidate for other in second if len(keys & other) == most for candidate in second[other]]
        for row in rows:
            compared += most
            if not any(
                all(agrees(key, row[key], candidate[key]) for key in keys & candidate.keys())
                for candidate in candidates
            ):
                unmatched.append(row)
    return compared, unmatched


@pytest.mark.parametrize(("name", "first", "second"), CASES)
def test_a_reports_outputs_agree(name, first, second):
    cells = 0
    for competition in COMPETITIONS:
        situation = situation_of(competition, with_draft=name in DRAFT_REPORTS)
        if name == "moves":
            situation = played(with_a_signing(situation.competition).competition, 1)
        compared, unmatched = compare(lists_of_rows(situation, name, first), lists_of_rows(situation, name, second))
        assert not unmatched, competition
        cells += compared
    assert cells


@pytest.mark.parametrize("first", ["text", "xlsx"])
@pytest.mark.parametrize("key", ["name", "wins", "percentage", "games_behind", "streak", "losses"])
def test_one_wrong_value_is_noticed(first, key):
    situation = situation_of("a real season under way")
    data = lists_of_rows(situation, "standings", "json")
    (teams,) = data.values()
    name = teams[1]["name"]
    teams[1][key] += "s" if key == "name" else 0.002 if key == "percentage" else 1
    _, unmatched = compare(lists_of_rows(situation, "standings", first), data)
    assert [row["name"] for row in unmatched] == [name]


@pytest.mark.parametrize("name", [name for name, entry in all_reports().items() if "text" in formats_of(entry)])
def test_every_column_has_a_key_of_its_own_and_a_description(name):
    for competition in COMPETITIONS:
        situation = situation_of(competition, with_draft=name in DRAFT_REPORTS)
        document = open_report(situation, ReportRequest(what=name, **options_for(name, situation))).document()
        for table in (block for block in document.blocks if isinstance(block, Table)):
            assert len(set(table.keys)) == len(table.keys), table.title
            assert all(re.fullmatch(r"[a-z][a-z0-9_-]*", column.key) and column.description for column in table.columns)


def test_released_spreadsheet_headings_keep_their_places():
    situation, headings = situation_of("a club's second season"), {}
    for name, entry in all_reports().items():
        if "xlsx" in formats_of(entry) and name not in DRAFT_REPORTS:
            report = open_report(situation, ReportRequest(what=name, format="xlsx", **options_for(name, situation)))
            headings |= {sheet.title: sheet.headers for sheet in report.worksheets()}
    for title, released in RELEASED_HEADINGS.items():
        assert headings[title][: len(released.split())] == released.split(), title

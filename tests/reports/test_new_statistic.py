"""Check that a new statistic needs only one more entry in `STATISTICS`."""

import csv
import io
import json
from collections import Counter, defaultdict

import openpyxl
import pytest
from bs4 import BeautifulSoup

from league.reports.catalog.entries import open_report
from league.reports.catalog.report import DynastyLoader, ReportRequest
from league.reports.catalog.report_files import report_file
from league.reports.site.static import site_files
from league.reports.views.document import Table
from league.stats import players
from league.stats.all_time import History
from league.stats.digest import as_text, from_text
from league.stats.make_digest import digest_of
from league.stats.player_statistics import STATISTICS, Statistic
from tests.builders import played
from tests.dynasty.clubs import after, league

TWOS = Statistic("twos", "2P", "Two-point shots made", lambda line: line.field_goals - line.threes, noun="twos")
TEAMS = "name\n1986 Celtics\n1996 Bulls\n2017 Warriors\n1972 Lakers\n"
STAR = "Larry Bird"


@pytest.fixture(scope="module")
def club():
    STATISTICS.append(TWOS)
    players._seasons_of.cache_clear()  # only a test changes the list in a running process
    yield Club()
    STATISTICS.remove(TWOS)
    players._seasons_of.cache_clear()


class Club:
    """Holds a dynasty of two seasons. Its reports are about the second season."""

    def __init__(self):
        first = league(TEAMS, games=6, playoff_teams=2, best_of="1")
        self.seasons = [played(first), played(after(first, seed=2))]
        self.situation = self.seasons[-1]
        stored = [as_text(digest_of(situation)) for situation in self.seasons]
        history = History(list(enumerate(map(from_text, stored), 1)))
        self.dynasty = DynastyLoader(history=lambda: history, seasons=lambda: enumerate(self.seasons, 1))

    def report(self, what, format="text", situation=None, **options):
        request = ReportRequest(what=what, format=format, **options)
        return open_report(situation or self.situation, request, dynasty=self.dynasty)

    def file(self, what, format, **options):
        return report_file(self.report(what, format, **options))

    def json(self, what, **options):
        return json.loads(self.file(what, "json", **options).content)

    def tables(self, what, **options):
        """Return a report's tables by title, with each row as texts by key."""
        tables = [block for block in self.report(what, **options).document().blocks if isinstance(block, Table)]
        return {
            table.title: [{key: table.cell(row, key).text for key in table.keys} for row in table.rows]
            for table in tables
        }

    def twos(self, situation, regular_only=False):
        """Return each player's twos in each game, worked out from their points, threes and free throws."""
        found = defaultdict(dict)
        for game in situation.played:
            if not (regular_only and game.series):
                box = self.json("box", situation=situation, game=game.number)
                for line in (*box["players"]["visitor"], *box["players"]["home"]):
                    found[line["name"]][game.number] = (line["points"] - 3 * line["threes"] - line["free_throws"]) // 2
        found.pop("Others", None)
        return found


def test_box_scores_have_it_with_a_total(club):
    game, expected = next(iter(club.twos(club.situation)[STAR].items()))
    box = club.json("box", game=game)["players"]
    assert [line["twos"] for line in box["visitor"] + box["home"] if line["name"] == STAR] == [expected]
    *lines, totals, _ = club.tables("box", game=game)["1986 Boston Celtics"]
    assert [line["twos"] for line in lines if line["name"] == STAR] == [str(expected)]
    assert int(totals["twos"]) == sum(int(line["twos"] or 0) for line in lines) > expected > 0


def test_a_players_log_and_totals_have_it(club):
    expected, regular = club.twos(club.situation)[STAR], club.twos(club.situation, regular_only=True)[STAR]
    data, tables = club.json("player", player=STAR), club.tables("player", player=STAR)
    assert {game["game"]: game["twos"] for game in data["log"]} == expected
    assert {int(game["game"]): int(game["twos"]) for game in tables["Game log"]} == expected
    assert data["twos"] == int(tables["Totals"][0]["twos"]) == sum(regular.values())


def test_the_leaders_have_it_after_the_headings_that_scripts_rely_on(club):
    expected = {name: sum(games.values()) for name, games in club.twos(club.situation, regular_only=True).items()}
    assert {row["name"]: row["twos"] for row in club.json("leaders")} == expected
    sheet = csv.DictReader(io.StringIO(club.file("leaders", "csv").content.decode("utf-8-sig")))
    assert {row["name"]: int(row["twos"]) for row in sheet} == expected
    assert sheet.fieldnames.index("twos") > sheet.fieldnames.index("high")
    leader = club.tables("leaders", stat="twos")["Twos a game"][0]
    assert int(leader["twos"]) == expected[leader["name"]]
    assert {row["name"]: int(row["twos"]) for row in club.tables("stats", totals=True)[""]} == expected


def test_both_record_books_have_it(club):
    def best(situation):
        return max(max(games.values()) for games in club.twos(situation).values())

    def record(rows):
        return next(int(row["mark"]) for row in rows if row["record"] == "Most twos")

    assert record(club.tables("records")["By a player"]) == best(club.situation)
    assert record(club.tables("history")["Players' records"]) == max(map(best, club.seasons))


def test_careers_have_it(club):
    expected = Counter()
    for situation in club.seasons:
        expected.update({name: sum(games.values()) for name, games in club.twos(situation, regular_only=True).items()})
    leader = club.tables("history")["Career leaders"][0]
    assert int(leader["twos"]) == expected[leader["name"]]
    headings, *rows = openpyxl.load_workbook(io.BytesIO(club.file("history", "xlsx").content))["careers"].values
    assert {row[headings.index("name")]: row[headings.index("twos")] for row in rows} == expected


def test_posts_and_paper_have_it_and_pages_explain_it(club):
    for format in ("text", "markdown", "bbcode", "discord", "html"):
        assert "2P" in club.file("box", format, game=1).text, format
    files = site_files(club.situation, None, None)
    for page in ("games/1.html", "players/1-1.html", "leaders/twos.html"):
        headings = BeautifulSoup(files[page](), "html.parser").find_all("th", string="2P")
        assert "Two-point shots made" in [heading["title"] for heading in headings], page

"""Test that the catalog makes every report in every format, and refuses bad requests."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from engine.players.cards import pack
from league.errors import OptionError, UnknownTeamError
from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import formats_of
from tests.builders import played, tournament
from tests.engine.builders import real_cards
from tests.reports.small_leagues import DRAFT_REPORTS, drafted, file_of, league_of, with_a_signing

REPORTS = all_reports()
REQUIRED_VALUES = {"team": "T1", "game": 1, "player": "Bird"}
PLAYER_REPORTS = ("pool", "stats", "leaders", "awards", "player", "roster", "box", "moves")
# PDFs and their pictures are slow, and have tests of their own.
OFFERED = [
    (name, format) for name, entry in REPORTS.items() for format in formats_of(entry) if format not in ("pdf", "png")
]


@pytest.fixture(scope="module")
def cup():
    competition = tournament(4)
    first = competition.entrants[0]._replace(packed_cards=pack(real_cards("BOS-1986")))
    return played(competition._replace(entrants=(first, *competition.entrants[1:])))


@pytest.mark.parametrize(("what", "format"), OFFERED)
def test_every_report_comes_in_every_format_that_it_offers(cup, what, format):
    entry = REPORTS[what]
    if what in DRAFT_REPORTS:
        cup = drafted(cup.competition)
    if what == "moves":
        cup = with_a_signing(cup.competition)
    options = {field: value for field, value in REQUIRED_VALUES.items() if field in entry.needs}
    made = file_of(cup if entry.needs else None, what, format, **options)
    if format in ("xlsx", "zip"):
        assert {"xl/workbook.xml", "index.html"} & set(zipfile.ZipFile(io.BytesIO(made.content)).namelist())
    elif format == "json":
        assert json.loads(made.content)
    else:
        assert ("Bird" if what in PLAYER_REPORTS else "Team" if entry.needs else "Highlight Maker") in made.text


def test_every_report_is_listed_under_its_own_name():
    assert [entry.name for entry in REPORTS.values()] == list(REPORTS)


def test_a_pdf_has_its_type_its_name_and_its_pages(cup):
    made = file_of(cup, "scoresheets", "pdf", team="Team 1")
    assert made.content.startswith(b"%PDF")
    assert (made.media_type, made.name, made.pages) == ("application/pdf", "Cup-T1-scoresheets.pdf", 1)


@pytest.mark.parametrize(
    ("name", "file_name"),
    [("../../etc/passwd", "etc-passwd-games.csv"), ('a"; b:\\c*', "a-b-c-games.csv"), ("...", "games.csv")],
)
def test_a_file_name_is_safe_whatever_the_competition_is_called(name, file_name):
    assert file_of(league_of(2, [(0, 1)], name=name), "games", "csv").name == file_name


def test_a_csv_file_has_a_byte_order_mark_only_where_excel_needs_one():
    assert file_of(league_of(["Köln:41", "Bonn:41"], [(0, 1)]), "games", "csv").content.startswith(b"\xef\xbb\xbfgame")
    assert file_of(league_of(2, [(0, 1)]), "games", "csv").content.startswith(b"game")


@pytest.mark.parametrize(
    ("what", "format", "options", "field", "words"),
    [
        ("gossip", "text", {}, "what", "no report called 'gossip'"),
        ("games", "docx", {}, "format", "no format called 'docx'"),
        ("yearbook", "csv", {}, "format", "does not come as csv; choose from pdf"),
        ("box", "text", {}, "game", "is about one game"),
        ("games", "text", {"seed": 0}, "seed", "goes with forecast, not with games"),
        ("games", "text", {"stage": "swiss"}, "stage", "has no stage 'swiss'"),
        ("games", "text", {"team": "Zebras"}, "team", "Zebras"),
    ],
)
def test_a_mistake_names_its_field(cup, what, format, options, field, words):
    with pytest.raises((OptionError, UnknownTeamError), match=words) as refusal:
        file_of(cup, what, format, **options)
    assert refusal.value.field == field


def test_the_catalog_loads_no_report_until_it_is_made():
    code = "import sys, league.reports.catalog.entries, league.reports.catalog.report_files; print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    )
    assert not loaded & {
        "openpyxl",
        "numpy",
        "weasyprint",
        "jinja2",
        "league.reports.views.games.game_titles",
        "engine.rules.rulebook",
    }

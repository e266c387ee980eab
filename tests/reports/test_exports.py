import csv
import datetime
import io
import re
import zipfile
from html import escape

import openpyxl
import pytest
from markdown_it import MarkdownIt
from wcwidth import wcswidth

from league.cli.uploads import read_upload
from league.competition.resolver import resolve
from league.importing.games_file import read_games
from league.importing.team_names import TeamNames
from league.reports.views.document import Document, Notes
from league.reports.writers.forum import markdown
from league.reports.writers.text_style import width_of
from tests.builders import better_seed_wins, played, season, tournament
from tests.reports.small_leagues import AWKWARD, file_of, league_of, renamed

REPORTS = ["standings", "games", "bracket", "recap", "reality"]
GAME_HEADERS = "game,stage,round,date,visitor,visitor_name,visitor_points,home,home_name,home_points,overtimes,forfeit"


@pytest.fixture(scope="module")
def awkward():
    return played(renamed(tournament(8, best_of="3"), AWKWARD))


def text(situation, format, what):
    return file_of(situation, what, format).text


def rows(situation, what):
    return list(csv.DictReader(io.StringIO(text(situation, "csv", what))))


def rendered(source):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)


@pytest.mark.parametrize("what", REPORTS)
def test_markdown_shows_names_as_typed(awkward, what):
    html = rendered(text(awkward, "markdown", what))
    assert all(escape(name) in html for name in AWKWARD)
    tags = {"h2", "h3", "p", "ul", "li", "strong", "pre", "code", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) <= tags
    assert html.count("<code") == (what == "bracket")


@pytest.mark.parametrize("name", ["1. FC Köln", "- Dash", "+ Plus", "---", "# One", "> Two", "1) Three"])
def test_a_name_cannot_start_a_markdown_list(name):
    html = rendered(markdown(Document("Cup", "", [Notes("", [name]), Notes("News", [name])])))
    assert f"<p>{escape(name)}</p>" in html and f"<li>{escape(name)}</li>" in html


@pytest.mark.parametrize("what", REPORTS)
def test_bbcode_shows_names_as_typed_and_its_tags_are_balanced(awkward, what):
    post, open_tags = text(awkward, "bbcode", what), []
    tag = re.compile(r"\[(/?)([a-z]+)\]")
    for closes, name in tag.findall(post):
        assert name in {"b", "i", "table", "tr", "th", "td", "list", "code"}
        if closes:
            assert open_tags.pop() == name
        else:
            open_tags.append(name)
    assert not open_tags
    assert all(name in tag.sub("", post).replace("\u200b", "") for name in AWKWARD)


def test_a_small_table_in_each_format():
    situation = league_of(["Ants:60", "Bees:20"], [(1, 0, 90, 100), (0, 1)])
    assert "| 1 | Day 1 | Bees | 90 | **Ants** | **100** |  | Round 1 |" in text(situation, "markdown", "games")
    assert "[td]Bees[/td][td]90[/td][td][b]Ants[/b][/td][td][b]100[/b][/td]" in text(situation, "bbcode", "games")
    assert "   1  Day 1  Bees      90  Ants  100" in text(situation, "text", "games")
    assert text(situation, "csv", "games").splitlines() == [
        GAME_HEADERS,
        "1,regular,1,,BEE,Bees,90,ANT,Ants,100,,",
        "2,regular,2,,ANT,Ants,,BEE,Bees,,,",
    ]


def test_a_record_is_two_number_columns():
    situation = league_of(["Ants:12-10", "Bees:20"], [(1, 0, 90, 100)] * 12 + [(1, 0, 100, 95)] * 10)
    ants = rows(situation, "standings")[0]
    wanted = {"wins": "12", "losses": "10", "points_for": "2150", "points_against": "2080", "plays_as_losses": "10"}
    assert {header: ants[header] for header in wanted} == wanted


def test_the_bracket_has_a_row_for_each_series():
    situation = resolve(tournament(4, best_of="3"), lambda game: better_seed_wins(game) if game.involves(0) else None)
    assert text(situation, "csv", "bracket").splitlines()[1:] == [
        "playoffs,1,Semifinals,,3,T1,Team 1,1,2,220,T4,Team 4,4,0,200,T1",
        "playoffs,1,Semifinals,,3,T2,Team 2,2,0,,T3,Team 3,3,0,,",
        "playoffs,2,Final,,3,T1,Team 1,1,0,,,,,,,",
    ]


def test_a_forfeit_names_the_loser_and_has_no_points():
    cup = tournament(["Ants:70", "Bees:41"])
    situation = resolve(cup._replace(entrants=(cup.entrants[0]._replace(withdrawn=1), cup.entrants[1])))
    assert text(situation, "csv", "games").splitlines()[1] == "1,playoffs,1,,BEE,Bees,,ANT,Ants,,,ANT"


@pytest.mark.parametrize("what", REPORTS)
def test_no_cell_is_a_formula_or_looks_like_a_date(awkward, what):
    cells = {cell for row in rows(awkward, what) for cell in row.values()}
    assert {"'=1+1", *AWKWARD[1:]} <= cells
    assert not [cell for cell in cells if re.fullmatch(r"=.*|\d+-\d+", cell)]
    workbook = io.BytesIO(file_of(awkward, what, "xlsx").content)
    tab = openpyxl.load_workbook(workbook)[what]
    assert set(AWKWARD) <= {cell.value for row in tab for cell in row}
    assert b"<f>" not in zipfile.ZipFile(workbook).read("xl/worksheets/sheet1.xml")


def test_a_workbook_has_number_and_date_cells():
    situation = played(season(1950), 3)
    workbook = io.BytesIO(file_of(situation, None, "xlsx").content)
    book = openpyxl.load_workbook(workbook)
    assert book.sheetnames == ["standings", "games", "bracket"]
    number, _, _, date, _, _, points, *_ = (cell.value for cell in book["games"][2])
    assert (number, points) == (1, situation.games[0].score.visitor_points)
    assert date == datetime.datetime.combine(situation.games[0].date, datetime.time())


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "competition", [season(1950), renamed(tournament(8, format="double"), AWKWARD)], ids=["season", "cup"]
)
def test_exported_games_can_be_imported_again(competition, suffix, tmp_path):
    situation, path = played(competition, 9), tmp_path / f"games.{suffix}"
    if suffix == "csv":
        path.write_text(text(situation, "csv", "games"), encoding="utf-8")
    else:
        path.write_bytes(file_of(situation, None, "xlsx").content)
    reading = read_games(read_upload(path), TeamNames(competition.entrants), scores=True)
    assert not reading.faults
    assert [row[1:8] for row in reading.rows] == [
        (
            game.visitor,
            game.home,
            game.date,
            *(game.score[3:5] if game.score else (None, None)),
            game.stage,
            game.number,
        )
        for game in situation.games
    ]


def test_a_forecast_has_chances_as_numbers():
    situation = resolve(tournament(4), lambda game: better_seed_wins(game) if game.round == 1 else None)
    lines = list(csv.DictReader(io.StringIO(file_of(situation, "forecast", "csv", runs=200).text)))
    assert {line["code"] for line in lines[:2]} == {"T1", "T2"}
    assert [float(line["playoffs_round_2"]) for line in lines] == [1, 1, 0, 0]
    assert sum(float(line["title"]) for line in lines[:2]) == pytest.approx(1)
    assert file_of(situation, "forecast", "markdown", runs=200).text.startswith("## Cup: forecast")


def test_the_fast_text_width_agrees_with_wcwidth():
    letters = [chr(code) for code in (*range(0x20, 0x7F), *range(0xA0, 0x2600))]
    assert [width_of(f"a{letter}") for letter in letters] == [max(0, wcswidth(f"a{letter}")) for letter in letters]

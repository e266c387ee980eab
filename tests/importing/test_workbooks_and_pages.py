import io
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

from league.errors import FileError
from league.importing.teams_file import read_teams
from tests.importing.test_table import GAMES, HEADER, zipped

COLUMNS = HEADER.strip().split(",")
ROWS = [COLUMNS, ["2024-03-25", "Otters", "Café", "101", "99"], ["2024-04-02", "Elks", "Otters", "88", "90"]]


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    # LibreOffice pads every sheet to its full size like this.
    padding = '<table:table-cell table:number-columns-repeated="16384"/>'
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    sheet = f'<office:spreadsheet><table:table table:name="Games">{body}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{sheet}</office:body></office:document-content>",
        }
    )


def table(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td><a>{cell}</a>" for cell in row) for row in rows) + "</table>"


FILES = {
    "xls": Path(__file__).with_name("results.xls").read_bytes(),
    "ods": ods(ROWS),
    "page": f"<!doctype html><script>'<table>'</script>{table([['Menu']])}{table(ROWS)}".replace("é", "&eacute;"),
    "a table a day": table(ROWS[:2]) + "<h2>April</h2>" + table(ROWS[::2]),
    "pasted": "Sign in\nScores at a glance\n" * 60 + "\n".join(map("\t".join, ROWS)) + "\nWrite to us at home\n",
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_games(games, kind):
    reading = games(FILES[kind])
    assert (reading.faults, [row[1:6] for row in reading.rows]) == ([], GAMES)


def test_cells_that_span_rows_and_columns_move_nothing(games):
    page = (
        "<table><tr><th>Date<th colspan=2>Visitor<th>Home"
        "<tr><td rowspan=2>2024-03-25<td>Otters<td>*<td>Elks<tr><td colspan=2>Café<td>Otters</table>"
    )
    assert [row[1:4] for row in games(page, scores=False).rows] == [
        (1, 2, date(2024, 3, 25)),
        (3, 1, date(2024, 3, 25)),
    ]


def test_a_page_without_a_table_is_called_one(games):
    with pytest.raises(FileError, match="no table in it"):
        games("<html><p>Just a moment…</p></html>")


@pytest.mark.parametrize(("losses", "problem"), [("=50-30", "saved without its value"), ("#REF!", "not a whole")])
def test_a_cell_without_a_value_is_not_an_empty_one(saved, workbook, losses, problem):
    (fault,) = read_teams(saved(workbook(Teams=[["name", "wins", "losses", "x"], ["Elks", 30, losses, "=1"]]))).faults
    assert fault[:2] == (2, "losses") and problem in fault.problem


def test_an_escaped_carriage_return_is_dropped(saved, workbook):
    assert read_teams(saved(workbook(Teams=[["name"], ["Elks_x000D_"]]))).rows[0].name == "Elks"


def saved_book(book):
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_a_bare_date_number_counts_from_its_workbooks_first_day(games):
    book = openpyxl.Workbook()
    book.epoch = datetime(1904, 1, 1)
    book.active.append(COLUMNS)
    book.active.append([(date(2024, 3, 25) - date(1904, 1, 1)).days, "Otters", "Café", 101, 99])
    book.active.append([date(2024, 4, 2), "Elks", "Otters", 88, 90])
    assert [row[1:6] for row in games(saved_book(book)).rows] == GAMES


def test_a_stray_cell_in_the_far_corner_is_named_before_it_fills_the_memory(games):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "visitor", "oops"
    with pytest.raises(FileError, match="column XFD and row 1,048,576"):
        games(saved_book(book))

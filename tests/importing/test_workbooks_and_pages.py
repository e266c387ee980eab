import io
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

from league.errors import FileError, LimitError
from league.importing.teams_file import read_teams
from tests.importing.hard_files import TEAMS, ods, ods_row, xlsx
from tests.importing.test_table import GAMES, HEADER

COLUMNS = HEADER.strip().split(",")
ROWS = [COLUMNS, ["2024-03-25", "Otters", "Café", "101", "99"], ["2024-04-02", "Elks", "Otters", "88", "90"]]


def table(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td><a>{cell}</a>" for cell in row) for row in rows) + "</table>"


FILES = {
    "xls": Path(__file__).with_name("results.xls").read_bytes(),
    "ods": ods(ROWS, ods_row(gap=16_384, times=1_048_000)),  # LibreOffice pads every sheet to its full size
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


def test_a_page_without_a_table_is_refused(games):
    with pytest.raises(FileError, match="no table in it"):
        games("<html><p>Just a moment…</p></html>")


@pytest.mark.parametrize(("losses", "problem"), [("=50-30", "saved without its value"), ("#REF!", "not a whole")])
def test_a_cell_without_a_value_is_not_an_empty_one(saved, workbook, losses, problem):
    (fault,) = read_teams(saved(workbook(Teams=[["name", "wins", "losses", "x"], ["Elks", 30, losses, "=1"]]))).faults
    assert fault[:2] == (2, "losses") and problem in fault.problem


def test_an_error_in_ods_is_not_an_empty_cell(saved):
    error = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
    error += "<text:p>#REF!</text:p></table:table-cell>"
    row = ods_row("Elks", 30).replace("</table:table-row>", f"{error}</table:table-row>")
    (fault,) = read_teams(saved(ods([["name", "wins", "losses"]], row))).faults
    assert fault[:2] == (2, "losses") and "#REF!" in fault.problem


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


def test_only_the_tab_with_an_unsaved_formula_is_faulted_for_it(saved, workbook):
    header = ["name", "wins", "losses"]
    reading = read_teams(saved(workbook(Sums=[["a", "b", "c"], [1, 2, "=1+2"]], Teams=[header, ["Elks", 30]])))
    assert (reading.faults, reading.rows[0].name) == ([], "Elks")


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (lambda: xlsx(["A20000"]), "row 20000"),
        (lambda: ods(TEAMS, ods_row(gap=1, times=19_996) + ods_row("x")), "row 20000"),
        (lambda: xlsx(["XFD2"]), "column XFD"),
        (lambda: ods(TEAMS, ods_row("x", gap=16_383)), "column XFD"),
    ],
)
def test_a_stray_cell_is_refused_with_its_place(saved, make, place):
    with pytest.raises(LimitError, match=f'{place} of the tab "Sheet"; delete the stray ones'):
        read_teams(saved(make()))


def test_a_long_table_is_not_taken_for_stray_cells(saved):
    assert len(read_teams(saved(ods(TEAMS, ods_row(gap=1, times=9_999) + ods_row("Elks", 30)))).rows) == 3

"""Test files as people really save them, and files that cannot be read at all."""

import contextlib
import csv
import random
import subprocess
import sys
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league import limits
from league.cli.uploads import read_upload
from league.errors import FileError, LimitError
from league.importing.formulas import guard_formula, unguard_formula
from league.importing.teams_file import read_teams
from tests.importing.hard_files import zipped

HEADER = "date,visitor,home,visitor_points,home_points\n"
CLEAN = HEADER + "2024-03-25,Otters,Café,101,99\n2024-04-02,Elks,Otters,88,90\n"
GAMES = [(1, 3, date(2024, 3, 25), 101, 99), (2, 1, date(2024, 4, 2), 88, 90)]
VARIANTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "declared separator": "sep=^\r\n" + CLEAN.replace(",", "^"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "end-of-file mark": CLEAN + "\x1a",
    "upper case": CLEAN.upper(),
    "spaces": CLEAN.replace(",", "\u00a0, ").replace("Elks", '"Elks\u200b" '),
    "empty columns": CLEAN.replace(",", ",,").replace("\n", ",,\n"),
    "title with commas": "Otters, Elks, and all\n\n" + CLEAN.replace(",", ";"),
    "aliases": CLEAN.replace(HEADER, "Game Date (ET),Away Team,Host,Away Score,PTS Home\n"),
    "decimals": CLEAN.replace("101", "101.0").replace("99", '"99,00"').replace("88", "8.8E+01"),
    "exponents": CLEAN.replace("90", "9e+01").replace("101", "1.01e2"),
    "serial dates": CLEAN.replace("2024-03-25", "45376").replace("2024-04-02", "45384.75"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("name", VARIANTS)
def test_an_ordinary_variant_gives_the_clean_result(games, name):
    reading = games(VARIANTS[name])
    assert (reading.faults, [row[1:6] for row in reading.rows]) == ([], GAMES)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Śląsk Wrocław", "cp1250"), ("Málaga", "mac_roman"), ("Зенит", "cp1251"), ("千葉ジェッツ", "cp932")],
)
def test_an_older_encoding_is_detected_and_reported(saved, name, encoding):
    reading = read_teams(saved(f"name,wins\n{name},50\nOwls,40\n".encode(encoding)))
    assert reading.rows[0].name == name
    assert name.split()[0] in str(reading.notices[0])


@pytest.mark.parametrize("names", [("Bayern München", "Gießen", "Köln"), ("José Calderón", "Zoë"), ("Bob’s Team",)])
def test_western_names_in_excels_usual_encoding_are_read_right(saved, names):
    text = "Team;W;L\r\n" + "".join(f"{name};50;32\r\n" for name in names)
    assert tuple(row.name for row in read_teams(saved(text.encode("cp1252"))).rows) == names


@pytest.mark.parametrize("plain_rows", [1, 2000])
@pytest.mark.parametrize(("name", "encoding"), [("Peñarol", "cp1252"), ("Dončić", "cp1250"), ("Málaga", "mac_roman")])
def test_a_lone_accented_name_is_shown_as_it_was_read(saved, name, encoding, plain_rows):
    """One letter is not enough to detect an encoding, so the user must be able to see a wrong guess."""
    text = "name,wins\r\n" + "Lake City Herons,40\r\n" * plain_rows + f"{name},50\r\n"
    reading = read_teams(saved(text.encode(encoding)))
    assert reading.rows[-1].name in str(reading.notices[0]) and "CSV UTF-8" in str(reading.notices[0])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_detected_even_when_its_bytes_are_valid_utf_8(saved, encoding):
    assert read_teams(saved("name,wins\nOtters,50\n".encode(encoding))).rows[0].name == "Otters"


def test_utf_8_is_read_right_however_late_its_first_accent_comes(saved):
    reading = read_teams(saved("name,wins,x\n" + f"Herons,40,{'x' * 999}\n" * 600 + "Dončić,50,\n"))
    assert (reading.rows[-1].name, reading.notices) == ("Dončić", [])


@pytest.mark.parametrize("cell", ["2024-04-02", "Elks", "88"])
def test_a_zeroed_byte_is_a_fault_of_its_row(games, cell):
    reading = games(CLEAN.replace(cell, cell[:-1] + "\0") + "2024-04-05,Elks,Otters,70,80\n" * 9)
    assert ([fault.row for fault in reading.faults], len(reading.rows)) == ([3], 10)


@pytest.mark.parametrize("line", ["\0", "END"])
def test_no_line_ends_a_file_early(games, line):
    assert len(games(f"{CLEAN}{line}\n" + "2024-04-05,Elks,Otters,70,80\n" * 9).rows) == 11


def test_a_page_is_read_in_the_encoding_that_it_declares(saved):
    page = '<html><meta charset="iso-8859-1"><table><tr><th>name<tr><td>Peñarol</table>'
    assert read_teams(saved(page.encode("latin-1"))).rows[0].name == "Peñarol"


def test_skipped_rows_are_counted_and_rows_keep_their_numbers(games):
    first, second = CLEAN.splitlines(keepends=True)[1:]
    reading = games(f"My league\n\n{HEADER}{first},,,,\n{HEADER}April\n{second}Total,,,189,189\nSource: me\n\n\n")
    assert [row.row for row in reading.rows] == [4, 8]
    assert reading.skipped == {"title": 1, "empty": 2, "repeated header": 1, "divider": 1, "total": 1, "note": 1}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("date,home,visitor,visitor_points,home_points", "columns differ"),
        ("Apr 3, 2024,Otters,Elks,1,2", "more cells than the header"),
        ("2024-04-03;Otters;Elks;1;2", "in one cell"),
    ],
)
def test_a_misshapen_row_is_a_fault(games, row, problem):
    (fault,) = games(CLEAN + row).faults
    assert fault.row == 4 and problem in fault.problem


def test_a_workbook_is_read_from_the_right_tab(games, workbook):
    header = HEADER.strip().split(",")
    rows = [[datetime(2024, 3, 25, 19, 30), "Otters", "Café", 101.0, "99"], [45384, "Elks", "Otters", 88, 90]]
    reading = games(workbook(About=[["Hello"]], Old=[header, rows[0]], Results=[["Title"], [], header, *rows]))
    assert [row[1:6] for row in reading.rows] == GAMES
    assert reading.skipped == {"title": 1, "empty": 1, "on another sheet": 1}


def test_a_date_cell_is_no_score(games, workbook):
    (fault,) = games(workbook(Games=[HEADER.strip().split(","), [None, "OTT", "ELK", date(2024, 12, 10), 9]])).faults
    assert fault[:2] == (2, "visitor_points") and "is a date" in fault.problem


UNREADABLE = {
    "is empty": b" \n",
    "is empty; fill": b",,\n,,\n",
    "is not a text file": bytes(range(256)),
    "is a damaged workbook,": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "a PDF": b"%PDF-1.7",
    "damaged workbook": b"PK\x03\x04 cut short",
    "a damaged workbook, or": zipped({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]>'}),
    "not xlsx, xls or ods": zipped({"content.xml": ""}),
    "no header row": "Otters,Elks\n",
    "no home column in its header, row 2": "Title\nvisitor,hom\n",
    "which columns hold the two scores": "visitor,home\n",
    "row 2 that is never closed": CLEAN.replace("Café", '"Café'),
    "Row 2 .* far too long": HEADER + "," * 20_000,
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_trouble_with_the_whole_file_names_its_cause(games, message):
    with pytest.raises(FileError, match=message):
        games(UNREADABLE[message])


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(FileError, match="There is no file"):
        read_upload(tmp_path / "missing.csv")
    with pytest.raises(FileError, match="is a folder"):
        read_upload(tmp_path)


def test_the_limits_on_size_hold_packed_and_unpacked(games, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**21)
    with pytest.raises(LimitError, match="larger than 1 MB;"):
        games(b" " * (2**20 + 1))
    with pytest.raises(LimitError, match="2 MB when unpacked"):
        games(zipped({"xl/workbook.xml": b" " * (2**21 + 1)}))


def test_the_limit_on_rows_leaves_out_the_header_and_empty_rows(games, monkeypatch):
    monkeypatch.setattr(limits, "FILE_ROWS", 2)
    assert len(games(CLEAN + ",,,,\n" * 5).rows) == 2
    with pytest.raises(LimitError, match="more than 2 rows"):
        games(CLEAN + ",OTT,ELK,1,2\n")


def test_a_teams_file_has_a_lower_limit_on_rows(saved):
    with pytest.raises(LimitError, match="more than 20,000 rows"):
        read_teams(saved("name\n" + "Otters\n" * 20_001))


def test_mangled_files_give_only_refusals(games, workbook):
    dice = random.Random(1)
    samples = [CLEAN.encode(), CLEAN.encode("utf-16"), workbook(Games=list(csv.reader(CLEAN.splitlines())))]
    for sample in samples * 50:
        data = bytearray(sample)
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.choice(b'",\n\0\xff-/09')
        with contextlib.suppress(FileError, LimitError):
            games(bytes(data))


@given(st.text("'=+-@\t a1"))
def test_guarded_text_round_trips_and_is_never_a_formula(text):
    assert unguard_formula(guard_formula(text)) == text
    assert not guard_formula(text).startswith(tuple("=+-@\t"))


def test_the_guard_is_stripped_from_csv_only(saved, workbook):
    names = ["=1+1", "'=1+1", "'96 Bulls", "@home", "-A-"]
    assert [team.name for team in read_teams(saved("\n".join(["name", *map(guard_formula, names)]))).rows] == names
    assert read_teams(saved(workbook(Teams=[["name"], ["'=1+1"]]))).rows[0].name == "'=1+1"


def test_reading_csv_loads_no_slow_library():
    program = (
        "import sys, pathlib, league.importing.games_file, league.importing.teams_file as teams;"
        "teams.read_teams(teams.Upload('t', b'name\\nOtters')); "
        "assert not {'openpyxl', 'dateutil', 'chardet'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

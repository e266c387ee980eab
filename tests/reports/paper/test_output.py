"""Test what all printed pages share: users' text, fonts, formats and failures."""

import io
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pypdf import PdfReader

from league.cli.reporting import write_to
from league.errors import FileError
from league.reports.paper.output import PrintOptions
from league.reports.paper.pages import (
    print_bracket,
    print_schedule,
    print_scoresheets,
    print_standings,
)
from tests.builders import played, tournament
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy
from tests.reports.paper.printing import AWKWARD, pages_of, print_to, with_records

PRINTERS = {
    "standings": print_standings,
    "bracket": print_bracket,
    "scoresheets": lambda situation, *where: print_scoresheets(situation, situation.games[:4], *where),
    "schedule": lambda situation, *where: print_schedule(situation, None, *where),
}
STYLE_BREAKER = '"}</style><i>\\41 & {{ 7*7 }}'
PRELUDE = """
import sys
from league.reports.paper.output import PrintOptions, check_can_print
from league.reports.paper.pages import *
from tests.builders import played, tournament
"""
WITHOUT_PANGO = """
import cffi
def no_library(*_):
    raise OSError("cannot load library")
cffi.FFI.dlopen = no_library
"""


def played_cup(name, teams):
    return played(tournament(with_records(teams))._replace(name=name))


def run_python(code, **environment):
    command = [sys.executable, "-c", PRELUDE + code]
    environment = os.environ | environment | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[3], env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize("kind", PRINTERS)
def test_names_print_as_typed(tmp_path, kind):
    pages = pages_of(tmp_path, PRINTERS[kind], played_cup(STYLE_BREAKER, AWKWARD))
    assert [name for name in AWKWARD if not pages[0].has(name)] == []
    assert all("Source" in char["fontname"] for char in pages[0].chars)
    assert_footers(pages, STYLE_BREAKER, "Final")


@pytest.mark.parametrize("kind", PRINTERS)
def test_html_stands_alone_and_keeps_names_as_text(tmp_path, kind):
    assert print_to(tmp_path / "page.html", PRINTERS[kind], played_cup(STYLE_BREAKER, AWKWARD)).pages is None
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Bold&lt;/b&gt;" in html and "<b>Bold" not in html and "<i>" not in html
    assert html.count("</style>") == 1
    assert set(re.findall(r'(?:url\(|src=|href=)"(\w+:\w+)', html)) == {"data:font"}


@pytest.mark.parametrize("kind", ["standings", "scoresheets"])
def test_a_competitions_longest_name_fits_the_masthead_and_the_footer(tmp_path, kind):
    assert_tidy(pages_of(tmp_path, PRINTERS[kind], played_cup("W" * 80, ["Ants", "Bees"]), paper="a4"))


@pytest.mark.long
def test_with_no_system_fonts_a_warning_names_the_team_that_cannot_be_drawn(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    code = """
now = played(tournament(["Žalgiris:50", "Ολυμπιακός:50", "ЦСКА:50", "千葉ジェッツ:50"]))
print(*print_standings(now, PrintOptions()).warnings)
print(*print_scoresheets(now, now.games, PrintOptions()).warnings)
"""
    warnings = run_python(code, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert [re.findall("'(.*?)'", warning) for warning in warnings] == [["千葉ジェッツ"]] * 2


@pytest.mark.long
def test_without_pango_one_sentence_names_each_systems_fix_and_html_still_works():
    code = """
import os
from league.errors import MachineError
for print_ in (print_charts, print_blank):
    assert print_(PrintOptions(kind="html")).content.startswith(b"<!DOCTYPE html>")
assert not {"weasyprint", "pypdf"} & set(sys.modules)
for sys.platform in ("linux", "win32", "darwin"):
    try:
        print_blank(PrintOptions())
    except MachineError as error:
        print(error)
from ctypes.macholib.dyld import dyld_default_search  # what find_library tries on macOS
print(*dyld_default_search("libpango-1.0.dylib"))
"""
    linux, windows, mac, searched = run_python(WITHOUT_PANGO + code, DYLD_FALLBACK_LIBRARY_PATH="/mine")
    assert "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" in linux and "brew" not in linux + windows
    assert "pacman -S mingw-w64-ucrt-x86_64-pango" in windows and "brew install pango" in mac
    assert all(". " not in message and "as HTML" in message for message in (linux, windows, mac))
    assert {"/mine/libpango-1.0.dylib", "/opt/homebrew/lib/libpango-1.0.dylib"} <= set(searched.split())


@pytest.mark.long
def test_loading_weasyprint_does_not_hide_another_threads_output():
    code = """
import threading
def no_library(*_):
    (other := threading.Thread(target=print, args=["heard"])).start()
    other.join()
    raise OSError
import cffi
cffi.FFI.dlopen = no_library
try:
    check_can_print(PrintOptions())
except Exception:
    pass
"""
    assert set(run_python(code)) == {"heard"}


def test_threads_each_get_their_own_pages_and_warnings():
    # No font has letters for these unassigned code points.
    names = [f"Team {chr(0x50000 + number)}" if number % 2 else f"Team {number}" for number in range(4)]
    situations = [played(tournament(2)._replace(name=name)) for name in names]
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda situation: print_standings(situation, PrintOptions()), situations))
    for number, (name, printed) in enumerate(zip(names, results, strict=True)):
        assert PdfReader(io.BytesIO(printed.content)).metadata.title == f"{name}: Standings"
        assert [name in warning for warning in printed.warnings] == [True] * (number % 2)


@pytest.mark.parametrize(
    "name, paper, fix", [("a.docx", "a4", ".pdf, .html or .png"), ("a.pdf", "legal", "'letter', 'a4'")]
)
def test_an_unknown_format_or_paper_is_refused(hmb, tmp_path, name, paper, fix):
    assert fix in hmb.refuses("print", "blank", "--out", name, "--paper", paper)
    assert not list(tmp_path.iterdir())


def test_a_path_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FileError):
        write_to(tmp_path / "file" / "blank.pdf", pytest.fail)

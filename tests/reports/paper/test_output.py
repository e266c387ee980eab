"""What holds for every printed page: users' text, fonts, formats and failures."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from league.errors import FileError, OptionError
from league.reports.paper.pages import print_blank, print_bracket, print_schedule, print_scoresheets, print_standings
from league.reports.paper.pdf import pdf_of
from tests.builders import played, tournament
from tests.reports.paper.pdf_checks import assert_framed, assert_tidy
from tests.reports.paper.printing import AWKWARD, pages_of, with_records

PRINTERS = {
    "standings": print_standings,
    "bracket": print_bracket,
    "scoresheets": lambda situation, *where: print_scoresheets(situation, situation.games[:4], *where),
    "schedule": lambda situation, *where: print_schedule(situation, None, *where),
}
STYLE_BREAKER = '"}</style><i>\\41 & {{ 7*7 }}'
PRELUDE = """
import sys
from pathlib import Path
from league.reports.paper.pages import *
from tests.builders import played, tournament
folder = Path(sys.argv[1])
"""
WITHOUT_PANGO = """
import cffi
def no_library(*_):
    raise OSError("cannot load library")
cffi.FFI.dlopen = no_library
"""


def named(name, teams):
    return played(tournament(with_records(teams))._replace(name=name))


def run(code, folder, **environment):
    command = [sys.executable, "-c", PRELUDE + code, folder]
    environment = os.environ | environment | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[3], env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize("kind", PRINTERS)
def test_names_print_as_typed(tmp_path, kind):
    pages = pages_of(tmp_path, PRINTERS[kind], named(STYLE_BREAKER, AWKWARD))
    assert [name for name in AWKWARD if not pages[0].has(name)] == []
    assert all("Source" in char["fontname"] for char in pages[0].chars)
    assert_framed(pages, STYLE_BREAKER, "Final")


@pytest.mark.parametrize("kind", PRINTERS)
def test_html_stands_alone_and_keeps_names_as_text(tmp_path, kind):
    assert PRINTERS[kind](named(STYLE_BREAKER, AWKWARD), tmp_path / "page.html", "a4") == (None, [])
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Bold&lt;/b&gt;" in html and "<b>Bold" not in html and "<i>" not in html
    assert html.count("</style>") == 1
    assert set(re.findall(r'(?:url\(|src=|href=)"(\w+:\w+)', html)) == {"data:font"}


@pytest.mark.parametrize("kind", ["standings", "scoresheets"])
def test_a_competitions_longest_name_fits_the_masthead_and_the_footer(tmp_path, kind):
    assert_tidy(pages_of(tmp_path, PRINTERS[kind], named("W" * 80, ["Ants", "Bees"]), paper="a4"))


def test_with_no_system_fonts_a_warning_names_the_team_that_cannot_be_drawn(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    code = """
now = played(tournament(["Žalgiris:50", "Ολυμπιακός:50", "ЦСКА:50", "千葉ジェッツ:50"]))
print(*print_standings(now, folder / "a.pdf", "a4").warnings)
print(*print_scoresheets(now, now.games, folder / "c.pdf", "a4").warnings)
"""
    warnings = run(code, tmp_path, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert [re.findall("'(.*?)'", warning) for warning in warnings] == [["千葉ジェッツ"]] * 2


def test_without_pango_one_sentence_names_the_fix_and_html_still_works(tmp_path):
    code = """
from league.errors import MachineError
print_charts(folder / "charts.html", "letter")
print_blank(folder / "blank.html", "letter")
assert not {"weasyprint", "pypdf"} & set(sys.modules)
for print_ in (print_charts, print_blank):
    try:
        print_(folder / "page.pdf", "letter")
    except MachineError as error:
        print(error)
"""
    first, second = run(WITHOUT_PANGO + code, tmp_path)
    assert first == second and ". " not in first
    for fix in ("libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0", "brew install pango", "--out FILE.html"):
        assert fix in first
    assert sorted(path.name for path in tmp_path.iterdir()) == ["blank.html", "charts.html"]


def test_a_page_loads_no_other_file(tmp_path):
    (tmp_path / "more.css").write_text("p { break-before: page }")
    assert pdf_of(f'<link rel="stylesheet" href="{(tmp_path / "more.css").as_uri()}"><p>One<p>Two').pages == 1


@pytest.mark.parametrize("name, paper, fix", [("a.docx", "a4", ".pdf or .html"), ("a.pdf", "legal", "letter or a4")])
def test_an_unknown_format_or_paper_is_refused(tmp_path, name, paper, fix):
    with pytest.raises(OptionError, match=fix):
        print_blank(tmp_path / name, paper)
    assert not list(tmp_path.iterdir())


def test_a_place_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FileError):
        print_blank(tmp_path / "file" / "blank.pdf", "letter")

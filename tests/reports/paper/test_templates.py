"""Test a user's own templates: they override the built-in ones, slots follow their CSS, and errors are located."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from league.errors import FileError, TemplateError
from league.reports.paper.books.yearbook import print_yearbook
from league.reports.paper.output import PrintOptions
from league.reports.paper.pages import print_blank, print_bracket, print_scoresheets, print_standings
from league.reports.templating import template_environment
from league.resources import TEMPLATES
from tests.builders import played, tournament
from tests.reports.paper.pdf_checks import read_pdf


def folder_with(tmp_path, **files):
    """Make a folder of templates. Each key is a file's name in paper/, with an underscore for its last dot."""
    (tmp_path / "mine/paper").mkdir(parents=True)
    for name, text in files.items():
        content = text if isinstance(text, bytes) else text.encode()
        (tmp_path / "mine/paper" / ".".join(name.rsplit("_", 1))).write_bytes(content)
    return tmp_path / "mine"


def page_of(printed, number=1):
    return read_pdf(io.BytesIO(printed.content), [number])[0]


@pytest.mark.parametrize("pages", [1, 300])
@pytest.mark.long
def test_a_box_moved_in_css_takes_its_figures_with_it(tmp_path, pages):
    situation = played(tournament(8))
    games = situation.games[:4] * pages
    css = ".result .final { position: relative; left: 11pt; top: -150pt; color: #00f; font-size: 12pt }"
    before, after = (
        print_scoresheets(situation, games, PrintOptions(templates=folder))
        for folder in (None, folder_with(tmp_path, custom_css=css))
    )
    assert after.pages == pages
    old = [char for char in page_of(before, pages).chars if char["text"].isdigit() and 14.9 < char["size"] < 15.1]
    new = [char for char in page_of(after, pages).chars if char["non_stroking_color"] == (0, 0, 1)]
    scores = "".join(f"{game.result.visitor_points}{game.result.home_points}" for game in games[:4])
    assert "".join(char["text"] for char in old) == "".join(char["text"] for char in new) == scores
    assert {round(char["size"]) for char in new} == {12}

    def middle(chars):
        return [
            sum(char[one] + char[other] for char in chars) / len(chars) / 2
            for one, other in (("x0", "x1"), ("top", "bottom"))
        ]

    (x, y), (moved_x, moved_y) = middle(old), middle(new)
    assert (moved_x - x, moved_y - y) == (pytest.approx(11, abs=0.1), pytest.approx(-150, abs=1))


def test_a_users_form_may_have_any_number_of_places_and_slots(tmp_path):
    form = """{% macro page(place) %}{% for _ in range(6) %}{{ place() }}{% endfor %}{% endmacro %}
{% macro card(shape, slot) %}{{ slot("home.name") }} hosts {{ slot("visitor.name") }}{% endmacro %}"""
    folder = folder_with(
        tmp_path, scoresheet_html=form, scoresheet_css=".place { height: 90pt } .slot { height: 14pt }"
    )
    situation = played(tournament(8))
    printed = print_scoresheets(situation, situation.games, PrintOptions(templates=folder))
    assert printed.pages == 2 and page_of(printed).text.startswith("Team 1\nhosts\nTeam 8\n")


def test_one_color_in_the_theme_changes_text_borders_and_drawings(tmp_path):
    (folder := tmp_path / "mine/shared").mkdir(parents=True)
    (folder / "theme.css").write_text(":root { --accent: #007a33 }")
    printed = print_bracket(played(tournament(4), 0), PrintOptions(kind="png", templates=folder.parent))
    colors = {color: count for count, color in Image.open(io.BytesIO(printed.content)).getcolors(10**6)}
    assert colors[0, 122, 51] > 5000 and (163, 48, 15) not in colors


def test_no_color_is_written_outside_the_theme():
    files = [path for path in (TEMPLATES / "paper").rglob("*") if path.is_file()]
    assert files and not [path for path in files if re.search(r"[: ]#[0-9a-f]{3,6}\b", path.read_text("utf-8"))]


@pytest.mark.parametrize(
    "name, text, line, cause",
    [
        ("document_html", "<p>\n{% if heading %}\n{% endfor %}", 3, "endfor"),
        ("document_html", "<p>\n\n{{ headline }}", 3, "'headline' is undefined"),
        ("document_html", "\n{{ 1 // 0 }}", 2, "zero"),
        ("document_html", "\n{% include 'gone.html' %}", 2, "no template gone.html"),
        ("custom_css", "\n\n\n.a { b: {{ 1 | nonsense }} }", 4, "nonsense"),
        ("custom_css", ".a { background: url({{ embedded('gone.png') }}) }", 1, "gone.png"),
        ("custom_css", "\n/* café */".encode("latin-1"), 2, "UTF-8"),
        (
            "scoresheet_html",
            "{% macro page(place) %}{{ place() }}{% endmacro %}\n"
            "{% macro card(shape, slot) %}\n\n{{ shape.color }}{% endmacro %}",
            4,
            "color",
        ),
    ],
)
def test_a_broken_template_is_named_with_its_line(tmp_path, name, text, line, cause):
    options = PrintOptions(kind="html", templates=folder_with(tmp_path, **{name: text}))
    with pytest.raises(TemplateError) as refusal:
        print_blank(options) if "scoresheet" in name else print_standings(played(tournament(2)), options)
    assert all(part in str(refusal.value) for part in (name.replace("_", "."), f"line {line}", cause))
    assert refusal.value.field == "templates" and "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"scoresheet_html": "Hello"}, "needs a macro `page`"),
        ({"scoresheet_html": "{% macro page() %}{% endmacro %}"}, "needs a macro `page`"),
        ({"scoresheet_html": "\n{% set size = 1 + 'a' %}"}, "scoresheet.html is broken at line 2"),
        ({"scoresheet_html": "{% macro page(place) %}{% endmacro %}"}, "never calls"),
        ({"custom_css": ".games .place { float: none; height: 500pt; break-inside: avoid }"}, "do not fit"),
    ],
)
def test_a_form_that_cannot_be_filled_in_says_why(tmp_path, files, cause):
    with pytest.raises(TemplateError, match=cause):
        print_blank(PrintOptions(templates=folder_with(tmp_path, **files)))


def test_the_yearbook_uses_a_users_templates(tmp_path):
    folder = folder_with(tmp_path, custom_css=".mine { color: red }")
    assert b".mine" in print_yearbook(played(tournament(2)), PrintOptions(kind="html", templates=folder)).content


def test_a_folder_that_would_change_nothing_is_refused(tmp_path):
    (tmp_path / "scoresheet.css").touch()
    for folder, cause in ((tmp_path, "holds no templates"), (tmp_path / "gone", "There is no folder")):
        with pytest.raises(FileError, match=cause):
            print_blank(PrintOptions(templates=folder))


def test_a_page_embeds_a_picture_but_warns_of_a_linked_file_and_of_bad_css(tmp_path):
    (tmp_path / "more.css").write_text("table { break-before: page }")
    css = "\n.masthead { colr: red; background: url({{ embedded('paper/logo.png') }}) }"
    base = (TEMPLATES / "paper/base.html").read_text("utf-8")
    base = base.replace("<style>", f'<link rel="stylesheet" href="{(tmp_path / "more.css").as_uri()}"><style>')
    folder = folder_with(tmp_path, custom_css=css, base_html=base)
    Image.new("RGB", (4, 4), (1, 2, 250)).save(folder / "paper/logo.png")
    printed = print_standings(played(tournament(2)), PrintOptions(kind="png", templates=folder))
    style_warning, fetch_warning = printed.warnings
    assert (
        printed.pages == 1 and "more.css is left out" in fetch_warning and "custom.css, line 2: `colr" in style_warning
    )
    assert Image.open(io.BytesIO(printed.content)).getpixel((600, 80)) == (1, 2, 250)


def test_the_suggested_templates_option_is_quoted_for_the_shell(hmb):
    assert 'add --templates "my look" to' in hmb("templates", "my look")


def test_a_command_with_a_broken_template_writes_nothing(hmb):
    hmb("templates", "mine", "paper/scoresheet.css")
    mine = Path("mine/paper/scoresheet.css")
    assert mine.read_bytes() == (TEMPLATES / "paper/scoresheet.css").read_bytes()
    mine.write_text("{{ oops")
    assert "Kept" in hmb("templates", "mine", "paper/scoresheet.css")
    assert "scoresheet.css is broken at line 1" in hmb.refuses(
        "print", "blank", "--out", "new/a.pdf", "--templates", "mine"
    )
    assert not Path("new").exists()
    assert "paper/scoresheet.css?" in hmb.refuses("templates", "mine", "scoresheet.css")


@pytest.mark.long
def test_a_replay_uses_a_users_templates_and_saves_nothing_if_one_is_broken(hmb):
    hmb("templates", "mine", "paper/scoresheet.css")
    replay = "replay", "1997", "--league", "wnba", "--templates", "mine"
    assert "add --out" in hmb.refuses(*replay)
    Path("mine/paper/scoresheet.css").write_text("\n{{ oops")
    assert "scoresheet.css is broken at line 2" in hmb.refuses(*replay, "--out", "out")
    assert not Path("out").exists() and "1997" not in hmb("list")
    Path("mine/paper/scoresheet.css").unlink()
    Path("mine/paper/custom.css").write_text('@page { @top-center { content: "Our league" } }')
    hmb(*replay, "--out", "out")
    for file in ("standings", "bracket", "scoresheets"):
        assert "Our league" in PdfReader(f"out/{file}.pdf").pages[0].extract_text()


def test_a_template_that_is_added_later_overrides_the_built_in_one(tmp_path):
    (tmp_path / "paper").mkdir()
    environment = template_environment("paper", tmp_path)
    assert "teal" not in environment.get_template("custom.css").render()
    (tmp_path / "paper" / "custom.css").write_text("h1 { color: teal }")
    assert environment.get_template("custom.css").render() == "h1 { color: teal }"

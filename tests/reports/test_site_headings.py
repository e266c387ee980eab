"""Test that every heading of every table on a page is explained."""

import ast
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import league
from league.forecast.run import forecast
from league.reports.site.static import site_files
from league.resources import TEMPLATES
from tests.builders import played, season, tournament


def explains(description, heading):
    """Check that a description says more than its heading does."""

    def words(text):
        return set(re.findall(r"\w+", text.casefold()))

    return bool(words(description) - words(heading) - {"the", "a", "its"})


def test_every_heading_in_a_template_has_a_title():
    pages = [path for folder in ("site", "web") for path in (TEMPLATES / folder).rglob("*.html")]
    tags = [(path.name, tag) for path in pages for tag in re.findall(r"<th\b[^>]*>", path.read_text(encoding="utf-8"))]
    assert len(tags) > 20
    assert [(name, tag) for name, tag in tags if "title=" not in tag and 'scope="row"' not in tag] == []


def test_every_column_that_a_table_can_show_says_more_than_its_heading():
    written = []
    for path in (Path(league.__file__).parent / "reports").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Column":
                options = {one.arg: ast.unparse(one.value) for one in call.keywords}
                texts = [one.value for one in call.args[1:3] if isinstance(one, ast.Constant)]
                if len(texts) == 2 and "TABLE" in options.get("outputs", "TABLE") and options.get("shown") != "False":
                    written.append(texts)
    assert len(written) > 100
    assert [(heading, description) for heading, description in written if not explains(description, heading)] == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("competition", "games"),
    [(season(1986, games=4), 30), (tournament(4, format="round-robin"), None), (tournament(4), 1)],
    ids=["season", "round-robin", "knockout"],
)
def test_every_heading_of_a_site_is_explained_and_only_line_scores_do_not_sort(competition, games):
    situation = played(competition, games)
    files = site_files(situation, forecast(situation, 50, 1, workers=1) if situation.unplayed else None)
    kinds = {re.sub(r"[\d-]+", "", name): name for name in reversed(files) if name.endswith(".html")}
    pages = [BeautifulSoup(files[name](), "html.parser") for name in kinds.values()]
    headings = {(one.text, one.get("title", "")) for page in pages for one in page.select("thead th")}
    assert len(headings) > 20
    assert [(heading, description) for heading, description in headings if not explains(description, heading)] == []
    assert not any(page.select("table:not([data-sortable], .lines)") for page in pages)

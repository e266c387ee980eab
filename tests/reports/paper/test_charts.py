"""Test the printed charts and the rulebook against the game's data files."""

import csv
import re
from pathlib import Path

import pytest

from league.reports.paper.pages import print_charts, print_rulebook
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy
from tests.reports.paper.printing import pages_of

pytestmark = pytest.mark.long

CHARTS = Path(__file__).parents[3] / "engine" / "data"
SHOT_POINTS = {"3P": 3, "HC": 3, "J": 2, "L": 2, "D": 2, "tapG": 2, "FT1": 1, "FT2": 2, "FT3": 3}


def chart_rows(name):
    with (CHARTS / f"{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 36
    return rows


def shot_pattern(cell):
    """Return a regex for a cell's points, its play in words or initials, and its mark."""
    code, _, mark = cell.partition(" ")
    return rf"{sum(SHOT_POINTS.get(part, 0) for part in code.split('+'))}(?:(?!bb|HF|HU)[A-Za-z,+-])*{mark}"


def assert_every_row(pages):
    """Check that the pages have all 180 rows of the five charts."""
    flow = "".join(page.flow for page in pages)
    for row in chart_rows("action_launch"):
        owner = "" if row["advantage"] == "rare" else row["advantage"].title() + "*" * bool(row["if_even"])
        cells = row["q1"] + row["q2"] + "•" * bool(row["last_shot"]) + row["q3"] + row["q4"]
        assert re.search(re.escape(row["roll"] + owner + cells) + "[A-Z]", flow), row
    for row in chart_rows("big_plays"):
        role = "".join(word[:1] for word in row["first_half_scorer"].split("_")).upper()
        figures = f"{row['roll']}{row['first_half_points']}{row['second_half_points']}{row['mark']}"
        assert re.search(rf"{figures}(1st:)?{role}[A-Za-z]{{5}}", flow), row
    for row in chart_rows("rare_plays"):
        cells = "".join(f"{row[f'{when}_visitor']}-{row[f'{when}_home']}" for when in ("early", "late"))
        assert re.search(f"{row['roll']}[ER]?{cells}[A-Z]", flow), row
    for name in ("final_ticks", "last_shot"):
        rows = (row.values() for row in chart_rows(name))
        assert re.search("".join(roll + "".join(map(shot_pattern, cells)) for roll, *cells in rows), flow), name


def smallest_type(pages):
    return min(round(char["size"], 2) for page in pages for char in page.chars)


def assert_both_checks(page):
    assert page.has("2 visitor is a prospect home +4 visitor +2") and page.has("6 home team is an icon home +2 nothing")
    assert page.has("6 solid trailing +2 home +3")


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_whole_game_is_on_two_pages(tmp_path, paper):
    pages = front, back = pages_of(tmp_path, print_charts, paper=paper)
    assert_every_row(pages)
    assert_both_checks(back)
    assert (
        all(map(front.has, ("The matchup", "True to record", "Era pace")))
        and back.has("Overtime")
        and back.has("Coach")
    )
    assert (
        min(round(char["size"], 2) for page in pages for char in page.chars if char["bottom"] < page.height - 45) >= 8
    )
    assert_footers(pages, "© 2005 Soren Narnia", "Michael Owens")


def test_large_print_has_every_row_and_nothing_under_12_points(tmp_path):
    pages = pages_of(tmp_path, lambda options: print_charts(options, large=True))
    titles = ["Action Launch", "Big Plays", "Rare Plays", "Final Ticks", "Last Shot", "How to play"]
    assert [
        page.text.partition("\n")[0].replace("Game design © 2005 Soren Narnia", "").strip() for page in pages
    ] == titles
    assert_every_row(pages)
    assert_both_checks(pages[-1])
    assert smallest_type(pages) == 12


def test_the_rulebook_has_the_house_rules_and_every_rating(tmp_path):
    pages = _, house_rules, true_to_history = pages_of(tmp_path, print_rulebook)
    assert_both_checks(house_rules)
    ratings = {}
    for wins, figures in re.findall(r"^Wins (.*)\nRating (.*)$", true_to_history.text, re.MULTILINE):
        ratings |= dict(zip(map(int, wins.split()), figures.split(), strict=True))
    assert sorted(ratings) == list(range(83))
    assert [ratings[wins] for wins in (10, 41, 50, 72)] == ["−58", "0", "13", "58"]
    assert "3 4, 8, 12" in true_to_history.text and true_to_history.has("Real experience")
    assert_tidy(pages)

"""Check that printed pages show the colors of their own teams."""

import io

import pytest
from PIL import Image

from tests.builders import played, tournament
from tests.marks import long_except
from tests.reports.small_leagues import file_of

# Each is a team's first color in seeds/nba/colors.csv.
CELTICS, BULLS = "#007a33", "#ce1141"


def colors_on(what, **options):
    """Return the final of the Celtics and the Bulls, and the colors that fill some of a report's first page."""
    situation = played(tournament(["1986 Celtics", "1996 Bulls"]))
    picture = Image.open(io.BytesIO(file_of(situation, what, "png", page=1, **options).content))
    filled = (color for count, color in picture.getcolors(10**6) if count > 50)
    return situation, {"#{:02x}{:02x}{:02x}".format(*color) for color in filled} & {CELTICS, BULLS}


@pytest.mark.parametrize("what", long_except(["standings"], ["standings", "bracket", "game", "day"]))
def test_a_page_has_both_teams_colors(what):
    assert colors_on(what)[1] == {CELTICS, BULLS}


@pytest.mark.long
def test_a_teams_schedule_has_only_its_own_colors():
    assert colors_on("schedule", team="Bulls")[1] == {BULLS}


@pytest.mark.long
def test_the_yearbooks_cover_has_only_the_champions_colors():
    situation, colors = colors_on("yearbook")
    champion = situation.competition.entrants[situation.champion]
    assert colors == {CELTICS if "Celtics" in champion.name else BULLS}

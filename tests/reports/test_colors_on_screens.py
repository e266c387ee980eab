"""Test that pages and charts show each team in its own colors, and tell like teams apart."""

import re

import pytest
from bs4 import BeautifulSoup

from engine.rules.matchup import Setup, Team
from league.competition.resolver import resolve
from league.real_leagues.teams import parse_team
from league.reports.graphics.charts import track_styles
from league.reports.graphics.drawing import light_color
from league.reports.graphics.game_charts import chance_drawing, lead_drawing
from league.reports.graphics.team_looks import look_of, opposing_looks
from league.reports.site.static import site_files
from league.reports.views.season.plots import Track
from tests.builders import tournament
from tests.reports.small_leagues import ROLLS, league_of

BULLS, ROCKETS, BLAZERS, CELTICS = map(parse_team, ("1996 Bulls", "1994 Rockets", "1977 Blazers", "1986 Celtics"))
SETUP = Setup(Team("Visitors", 41, 41), Team("Hosts", 41, 41))


def hue(color):
    """Name the strongest channel of a color."""
    channels = dict(zip(("red", "green", "blue"), bytes.fromhex(light_color(color)[1:]), strict=True))
    return max(channels, key=channels.get)


def page(files, address):
    return BeautifulSoup(files[f"{address}.html"](), "html.parser")


@pytest.mark.parametrize("others", [0, 8])
def test_three_red_teams_stay_red_in_a_race_and_differ_in_dashes(others):
    tracks = [Track("", [], "strong", team) for team in (BULLS, CELTICS, ROCKETS, BLAZERS)]
    styles = track_styles(tracks + [Track("", [], "faint", CELTICS)] * others)[:4]
    assert [hue(color) for color, _ in styles] == ["red", "green", "red", "red"]
    assert len({dashes for color, dashes in styles if hue(color) == "red"}) == 3


def test_the_lead_is_hollow_for_the_visitor_and_solid_for_the_home_team():
    drawing = lead_drawing(SETUP, ROLLS, 200, 80, (BULLS, CELTICS))
    level = drawing.strokes[-1].points[0][1]
    bars = {(box.y < level, box.fill == "none", hue(box.outline)) for box in drawing.boxes if box.height}
    assert bars == {(True, True, "red"), (False, False, "green")}


def test_the_chance_line_changes_color_where_it_crosses_even():
    (_, _, chart), *_ = chance_drawing(SETUP, ROLLS, 200, 112, (BULLS, CELTICS)).insets
    even = chart.boxes[0].y
    parts = [stroke for stroke in chart.strokes if stroke.weight > 1]
    above = {hue(part.color) for part in parts if any(y < even for _, y in part.points)}
    below = {hue(part.color) for part in parts if any(y > even for _, y in part.points)}
    assert (above, below) == ({"red"}, {"green"})


def test_two_red_teams_share_the_odds_bar_in_different_colors_that_the_site_defines():
    files = site_files(resolve(tournament(["1996 Bulls", "1994 Rockets"])), None)
    sheet, game = files["colors.css"]().decode(), page(files, "games/1")
    shades = [
        re.search(rf"\.{bar['class'][-1]}{{--team-dark-text:(#\w+)", sheet)[1] for bar in game.select(".odds rect")
    ]
    assert hue(shades[1]) == "red" and shades[0] != shades[1]
    assert [one.text for one in game.select(".sides .team-badge")] == ["HOU", "CHI"]


def test_black_is_bright_on_a_scoreboard_and_stays_black_on_a_badge():
    in_black, _ = opposing_looks(BULLS, ROCKETS)
    assert min(bytes.fromhex(in_black.dark_text[1:])) > 200
    assert look_of(BULLS).trim == "#000000"


def test_a_teams_page_marks_its_recent_wins_and_losses_in_order():
    situation = league_of(["Ants:41", "Bees:41"], [(0, 1, 90, 80), (1, 0, 90, 80), (1, 0, 70, 80), (0, 1)])
    marks = page(site_files(situation, None), "teams/1").select(".recent a")
    assert [(one.text, *one["class"]) for one in marks] == [("W", "won"), ("L", "lost"), ("W", "won")]
    assert [one["href"] for one in marks] == [f"../games/{number}.html" for number in (1, 2, 3)]

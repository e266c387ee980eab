"""Test that every team has colors, that they can be read everywhere, and that like teams are told apart."""

import csv
import itertools
import random
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageColor

from league.colors import UNIFORM_COLORS, Colors, css_color, parse_colors
from league.errors import OptionError
from league.real_leagues.team_colors import colors_of, real_colors
from league.real_leagues.teams import all_teams, made_up_team, parse_team
from league.reports.graphics.badges import badge_letters, paper_badge, screen_badge
from league.reports.graphics.team_looks import look_of, opposing_looks, style_sheet
from league.resources import SEEDS, TEMPLATES

_dice = random.Random(25)
REAL = sorted({colors_of(team) for team in all_teams()}, key=str)
MADE_UP = sorted({colors_of(f"Club{number}") for number in range(2000)}, key=str)
CHOSEN = [Colors(*(f"#{_dice.getrandbits(24):06x}" for _ in range(2))) for _ in range(300)]
CHOSEN += [Colors(*pair) for pair in itertools.product(("#000000", "#ffffff", "#777777", "#ffff00"), repeat=2)]


def wcag_ratio(one, other):
    """Calculate the contrast ratio as WCAG 2.1 defines it, without the product's code."""

    def relative_luminance(color):
        parts = [value / 255 for value in ImageColor.getrgb(color)]
        linear = [part / 12.92 if part <= 0.03928 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    ratio = (relative_luminance(one) + 0.05) / (relative_luminance(other) + 0.05)
    return max(ratio, 1 / ratio)


def in_gray(color):
    """Return a color as a printer's driver makes it gray: by luma, which is not how WCAG weighs it."""
    return "#" + f"{Image.new('RGB', (1, 1), color).convert('L').getpixel((0, 0)):02x}" * 3


def backgrounds(css, names):
    found = re.findall(rf"--(?:{names}): (#[0-9a-f]+)", css)
    assert len(found) >= 3
    return found


def test_the_independent_calculation_gives_the_published_ratios():
    assert wcag_ratio("#000", "#fff") == pytest.approx(21)
    assert wcag_ratio("#767676", "#fff") == pytest.approx(4.54, abs=0.005)


def test_every_real_team_of_every_season_has_colors():
    assert [team.origin for team in all_teams() if real_colors(team.origin) is None] == []


def test_every_row_of_the_seeds_is_a_real_season_and_in_order():
    origins = {team.origin for team in all_teams()}
    for path in SEEDS.glob("*/colors.csv"):
        eras = [f"{row['code']}-{row['since']}" for row in csv.DictReader(path.read_text().splitlines())]
        assert eras == sorted(set(eras)) and set(eras) <= origins


@pytest.mark.parametrize(
    ("team", "strongest"),
    [
        *(("1986 Celtics", "green"), ("1996 Bulls", "red"), ("1989 Pistons", "blue"), ("1971 Bucks", "green")),
        *(("1996 Bulls:41", "red"), ("Boston Celtics:41", "green"), ("Green Giants:41", "green")),
    ],
)
def test_a_well_known_team_has_its_well_known_color(team, strongest):
    parts = dict(zip(("red", "green", "blue"), ImageColor.getrgb(colors_of(parse_team(team)).first), strict=True))
    assert max(parts, key=parts.get) == strongest


def test_colors_change_in_the_season_that_they_did():
    before, first, last, after = (real_colors(f"DET-{year}") for year in (1996, 1997, 2001, 2002))
    assert before == after != first == last


def test_made_up_teams_have_many_pairs_and_each_shows_both_colors():
    assert len(MADE_UP) > 50 and min(wcag_ratio(pair.first, pair.second) for pair in MADE_UP) > 2
    assert colors_of("Otters") == colors_of("ÖTTERS")


@pytest.mark.parametrize("pairs", [REAL, MADE_UP, CHOSEN], ids=["real", "made up", "chosen"])
def test_every_pair_can_be_read_in_both_schemes_and_in_gray(pairs):
    screen = (TEMPLATES / "site/style.css").read_text()
    light = backgrounds((TEMPLATES / "shared/theme.css").read_text(), "paper|tint|followed")
    light_tokens, dark_tokens = screen.split("prefers-color-scheme: dark")[:2]
    dark = backgrounds(light_tokens + dark_tokens.split("}")[0], "board|board-raised")
    dark += backgrounds(dark_tokens.split("}")[0], "paper|card|tint")
    for look in itertools.chain.from_iterable(opposing_looks(pair, pair) for pair in pairs):
        assert wcag_ratio(look.ink, look.fill) >= 4.5 and wcag_ratio(look.trim, look.fill) >= 1.5, look
        for pages, text, line in ((light, look.text, look.line), (dark, look.dark_text, look.dark_line)):
            assert all(wcag_ratio(text, page) >= 4.5 and wcag_ratio(line, page) >= 3 for page in pages), look
        assert wcag_ratio(in_gray(look.text), "#fff") >= 4.5 and wcag_ratio(in_gray(look.line), "#fff") >= 3, look
        assert wcag_ratio(in_gray(look.ink), in_gray(look.fill)) >= 3, look  # a badge's letters are bold


def test_any_two_opponents_differ_in_color():
    def distance(one, other):
        return sum(abs(a - b) for a, b in zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True))

    pairs, dice = REAL + MADE_UP + CHOSEN, random.Random(1)
    for teams in [*((pair, pair) for pair in pairs), *(dice.sample(pairs, 2) for _ in range(1500))]:
        visitor, home = opposing_looks(*teams)
        assert home == look_of(teams[1])
        for shade in ("fill", "text", "dark_text"):
            assert distance(getattr(home, shade), getattr(visitor, shade)) >= 50, (teams, shade)


def test_unlike_opponents_keep_their_colors_and_a_like_one_takes_its_second():
    celtics, lakers, bulls, blazers = (parse_team(f"1992 {name}") for name in ("Celtics", "Lakers", "Bulls", "Blazers"))
    assert opposing_looks(lakers, celtics)[0].fill == colors_of(lakers).first
    assert opposing_looks(blazers, bulls)[0].fill == "#000000"


def test_the_style_sheet_defines_every_class_as_its_look_says():
    teams = random.Random(2).choices(REAL + CHOSEN[-16:], k=200)
    rules = dict(re.findall(r"\.([\w-]+)\{(.*)\}", style_sheet(teams)))
    for look in itertools.chain.from_iterable(map(opposing_looks, teams * 2, teams + teams[::-1])):
        declared = ";".join(rules[name] for name in look.classes.split()[1:])
        shades = [look.fill, look.ink, look.trim, look.text, look.line, look.dark_text, look.dark_line]
        assert re.findall("#[0-9a-f]{6}", declared) == shades


@pytest.mark.parametrize("draw", [screen_badge, paper_badge])
def test_a_badge_shows_only_letters_and_digits(draw):
    team = made_up_team('<b>"&é', 41, None)
    assert BeautifulSoup(draw(team), "html.parser").text == "BÉ"
    assert BeautifulSoup(draw(team, letters=False), "html.parser").text == ""
    assert badge_letters(parse_team("1996 Bulls")) == "CHI"


NAVY, GOLD = UNIFORM_COLORS["navy"], UNIFORM_COLORS["gold"]


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        *((text, "#007a33", "#ffffff") for text in ("#007A33", "007a33", " rgb(0, 122, 51) ", "007A33 #FFF")),
        *((f"Navy{between}GOLD", NAVY, GOLD) for between in (" / ", "/", ", ", " and ", " & ", " ", "-", ";")),
        ("navy blue gold", NAVY, GOLD),
        ("gold", GOLD, "#000000"),
        ("Sky-Blue", UNIFORM_COLORS["sky blue"], "#000000"),
        ("dark green, rgb(1, 2, 3)", "#006400", "#010203"),
    ],
)
def test_colors_are_read_as_fans_type_them(typed, first, second):
    assert parse_colors(typed) == Colors(first, second)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "/", "grene", "#12345", "123", "red/white/blue", "transparent", "currentcolor", "x" * 999, "\x1b[31m"),
        *(
            "red;}body{display:none",
            '"><b>',
            "url(x)",
            "var(--ink)",
            "rgb(",
            "lab(1 2 3)",
            "rgb(1, 2)",
            "(" * 80,
        ),
    ],
)
def test_what_is_not_a_color_is_refused_with_an_example(typed):
    with pytest.raises(OptionError, match="like 'navy / gold'") as refusal:
        parse_colors(typed)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 150


@pytest.mark.parametrize("color", ["red", "#FFFFFF", "#ffffff\n", "#000000;x", "#000000 / #000000"])
def test_a_pair_holds_only_plain_codes(color):
    with pytest.raises(ValueError, match="rrggbb"):
        Colors("#000000", color)


def test_a_themes_colors_are_read_as_pillow_reads_them():
    notations = ("#e28c60", "#E86", "#e868", "#e28c6080", "rgb(1, 2, 3)", "rgb(20%, 40%, 100%)", "hsl(20, 70%, 63%)")
    for color in (*ImageColor.colormap, *notations, "rgba(1, 2, 3, 128)", "Tomato"):
        assert css_color(color) == "#" + bytes(ImageColor.getrgb(color)[:3]).hex(), color

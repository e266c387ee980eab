"""Work out the shades in which a page shows a team, so that they can be read and no two teams look alike."""

from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from league.colors import (
    BLACK,
    LINE_CONTRAST,
    TEXT_CONTRAST,
    UNIFORM_COLORS,
    WHITE,
    Colors,
    channels,
    contrast,
    difference,
    from_channels,
    ink_on,
    luminance,
    stored_colors,
)
from league.competition.facts import Entrant
from league.real_leagues.team_colors import colors_of
from league.real_leagues.teams import RealTeam
from league.stats.digest import TeamYear

# A shade that can be read on these can be read on every background of the built-in theme.
_DARKEST_LIGHT_PAGE, _LIGHTEST_DARK_PAGE = "#fbe3c4", "#302b28"
_NEARLY_READABLE = 3.7
_BLACK_ON_A_DARK_PAGE = "#dcdcdc"  # a gray that is only just readable would look like a beaten team
_CLEARLY_DIFFERENT = 0.15  # as `difference` measures; red and orange are about this far apart
# A visitor takes one of these when both of its own colors are like the home team's.
_SPARE_COLORS = (BLACK, WHITE, *(UNIFORM_COLORS[name] for name in ("blue", "orange", "green", "violet", "red")))


class Look(NamedTuple):
    """Holds the shades in which a team is shown. Paper uses those of the light page."""

    colors: Colors  # of its filled shapes
    light_color: str  # the color that its text and lines are a shade of, on the light page
    dark_color: str  # the same, on the dark page and on scoreboards

    @property
    def fill(self) -> str:
        """Return the first color, a little darker if that lets it take white text. Black on red prints badly."""
        first = self.colors.first
        return _shade(first, WHITE, TEXT_CONTRAST) if contrast(first, WHITE) >= _NEARLY_READABLE else first

    @property
    def ink(self) -> str:
        """Return the color of text on the fill."""
        return ink_on(self.fill)

    @property
    def trim(self) -> str:
        """Return the color of a band beside the fill. It differs from the fill in black and white too."""
        return _shade(self.colors.second, self.fill, 1.5)

    @property
    def text(self) -> str:
        return _shade(self.light_color, _DARKEST_LIGHT_PAGE, TEXT_CONTRAST)

    @property
    def line(self) -> str:
        return _shade(self.light_color, _DARKEST_LIGHT_PAGE, LINE_CONTRAST)

    @property
    def dark_text(self) -> str:
        return _shade(self.dark_color, _LIGHTEST_DARK_PAGE, TEXT_CONTRAST)

    @property
    def dark_line(self) -> str:
        return _shade(self.dark_color, _LIGHTEST_DARK_PAGE, LINE_CONTRAST)

    @property
    def classes(self) -> str:
        """Return the classes that give an element the team's CSS variables. `style_sheet` defines them."""
        return f"team-colors fill-{self.colors.key} light-{self.light_color[1:]} dark-{self.dark_color[1:]}"

    @property
    def style(self) -> Markup:
        """Return the team's CSS variables for a `style` attribute, which only printed pages may have."""
        return Markup(f"{_fill_variables(self)};--team-text:{self.text};--team-line:{self.line}")


Team = Entrant | RealTeam | TeamYear | str


def pair_of(team: Team) -> Colors:
    """Return the colors of a team in any of the forms that reports have, including a past season's summary."""
    return stored_colors(team.colors) if isinstance(team, TeamYear) else colors_of(team)


def look_of(team: Team | Colors) -> Look:
    """Return the way that a team is shown when it is by itself."""
    return _usual_look(team if isinstance(team, Colors) else pair_of(team))


@lru_cache(maxsize=2048)
def _usual_look(colors: Colors) -> Look:
    """Use the second color where the first would have to change past recognition, as gold would on white."""
    first, second = colors.first, colors.second
    is_too_pale = luminance(first) > 0.5 and luminance(second) < 0.25
    is_too_dark = luminance(first) < 0.03 and luminance(second) > 0.1 and (_is_gray(first) or not _is_gray(second))
    return Look(colors, second if is_too_pale else first, second if is_too_dark else first)


def _is_gray(color: str) -> bool:
    return max(channels(color)) - min(channels(color)) < 0.1


def are_alike(one: Look, other: Look) -> bool:
    """Check whether two teams' lines or labels could be mistaken for each other, in either color scheme."""
    return min(difference(one.text, other.text), difference(one.dark_text, other.dark_text)) < _CLEARLY_DIFFERENT


def opposing_looks(visitor: Team | Colors, home: Team | Colors) -> tuple[Look, Look]:
    """Return the looks of two opponents. A visitor that is like the home team takes its other color, or a spare one."""
    home_look = look_of(home)
    return _visitors_look(look_of(visitor), home_look), home_look


@lru_cache(maxsize=2048)
def _visitors_look(usual: Look, home: Look) -> Look:
    first, second = usual.colors.first, usual.colors.second
    fills = {first: usual.colors, second: Colors(second, first), **_plain_fills(usual.colors)}
    fill = _most_unlike({color: look_of(pair).fill for color, pair in fills.items()}, home.fill)
    light = _unlike_shade((usual.light_color, first, second), home.text, _DARKEST_LIGHT_PAGE)
    dark = _unlike_shade((usual.dark_color, first, second), home.dark_text, _LIGHTEST_DARK_PAGE)
    return Look(fills[fill], light, dark)


def _plain_fills(colors: Colors) -> dict[str, Colors]:
    """Return a white and a black uniform with the team's trim, unless it has that color already."""
    return {
        plain: Colors(plain, colors.first) for plain in (WHITE, BLACK) if plain not in (colors.first, colors.second)
    }


def _unlike_shade(own: Sequence[str], taken: str, page: str) -> str:
    return _most_unlike({color: _shade(color, page, TEXT_CONTRAST) for color in (*own, *_SPARE_COLORS)}, taken)


def _most_unlike(shades: dict[str, str], taken: str) -> str:
    """Return the first color whose shade is clearly unlike the one taken, or else the one that differs most."""
    return max(shades, key=lambda color: min(_CLEARLY_DIFFERENT, difference(shades[color], taken)))


@lru_cache(maxsize=8192)
def _shade(color: str, background: str, least_contrast: float) -> str:
    """Darken or lighten a color, keeping its hue, until it has enough contrast with a background."""
    hue, lightness, saturation = rgb_to_hls(*channels(color))
    own_end, other_end = (WHITE, BLACK) if luminance(color) > luminance(background) else (BLACK, WHITE)
    end = own_end if contrast(own_end, background) >= least_contrast else other_end
    step = 0.01 if end == WHITE else -0.01
    if background == _LIGHTEST_DARK_PAGE and _is_gray(color) and contrast(color, background) < TEXT_CONTRAST:
        return _BLACK_ON_A_DARK_PAGE
    while contrast(color, background) < least_contrast:
        lightness = min(1, max(0, lightness + step))
        color = from_channels(*hls_to_rgb(hue, lightness, min(saturation, 0.85)))
    return color


def style_sheet(pairs: Iterable[Colors]) -> str:
    """Return the CSS that defines the classes of every look that teams with these colors can have."""
    fills: set[Colors] = set()
    colors = set(_SPARE_COLORS)
    for pair in pairs:
        fills |= {pair, Colors(pair.second, pair.first), *_plain_fills(pair).values()}
        colors |= {pair.first, pair.second}
    rules = [f".fill-{one.key}{{{_fill_variables(look_of(one))}}}" for one in fills]
    for color in colors:
        look = Look(Colors(color, color), color, color)
        rules.append(f".light-{color[1:]}{{--team-light-text:{look.text};--team-light-line:{look.line}}}")
        rules.append(f".dark-{color[1:]}{{--team-dark-text:{look.dark_text};--team-dark-line:{look.dark_line}}}")
    return "\n".join(sorted(rules))


def _fill_variables(look: Look) -> str:
    return f"--team-fill:{look.fill};--team-ink:{look.ink};--team-trim:{look.trim}"

"""Read the colors that users type, and measure how well one color shows against another."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import cbrt, dist

from engine.errors import quote_input
from league.errors import OptionError

BLACK, WHITE = "#000000", "#ffffff"
TEXT_CONTRAST, LINE_CONTRAST = 4.5, 3.0  # the least that WCAG 2 allows at level AA

# These are the shades of a uniform. They come before the names of CSS, whose red, green and blue are garish.
UNIFORM_COLORS = {
    **{"black": BLACK, "charcoal": "#36393d", "gray": "#75797d", "silver": "#c4c8cc", "white": WHITE},
    **{"red": "#c8202f", "scarlet": "#d0271d", "crimson": "#a51c30", "cardinal": "#9b2335", "maroon": "#6e1c2b"},
    **{"wine": "#74203f", "burgundy": "#74203f", "pink": "#f08cb4", "coral": "#f47a60", "rust": "#a8431c"},
    **{"orange": "#f07c1e", "burnt orange": "#b85410", "copper": "#b06a35", "bronze": "#9c7238", "brown": "#5c3a21"},
    **{"gold": "#f5b82e", "old gold": "#c4a24d", "yellow": "#fcd829", "tan": "#d6bd92", "cream": "#f3e7c9"},
    **{"green": "#147a3d", "kelly green": "#1e8a3c", "forest green": "#17492f", "hunter green": "#24503a"},
    **{"emerald": "#087a58", "lime": "#9bcb3c", "olive": "#5d6428", "mint": "#9fdcc0", "teal": "#08777f"},
    **{"blue": "#1a56a8", "royal blue": "#1d46a6", "navy": "#12264d", "midnight blue": "#101c3a"},
    **{"sky blue": "#74b7e8", "light blue": "#8fc3ea", "powder blue": "#a5c9e8", "baby blue": "#a5c9e8"},
    **{"turquoise": "#2cbfc4", "purple": "#562a86", "violet": "#6f42b0", "lavender": "#bba6e0"},
    **{"grey": "#75797d", "navy blue": "#12264d", "royal": "#1d46a6", "forest": "#17492f", "lime green": "#9bcb3c"},
}
STORED_COLORS = re.compile("#[0-9a-f]{6} / #[0-9a-f]{6}")
_HEX = re.compile("#?([0-9a-f]{6})|#([0-9a-f]{3})")
# A comma or a slash inside brackets belongs to one color, as in rgb(0, 122, 51).
_BETWEEN_COLORS = re.compile(r"(?:[/,;&+|]|\band\b)(?![^(]*\))")
_LONGEST_TEXT = 80
_EXAMPLE = "write one or two, like 'navy / gold' or '#007A33 / white'"


@dataclass(frozen=True, slots=True)
class Colors:
    """Holds a team's two colors. Each is written as #rrggbb, so it is safe in any page or style."""

    first: str
    second: str

    def __post_init__(self) -> None:
        if not STORED_COLORS.fullmatch(str(self)):
            raise ValueError(f"{self.first!r} and {self.second!r} are not both written as #rrggbb")

    def __str__(self) -> str:
        return f"{self.first} / {self.second}"

    @property
    def both(self) -> list[str]:
        return [self.first, self.second]

    @property
    def key(self) -> str:
        """Return the pair in the form that class names and URLs use, such as 007a33-ffffff."""
        return f"{self.first[1:]}-{self.second[1:]}"


@lru_cache(maxsize=1024)
def stored_colors(text: str) -> Colors:
    """Read a pair as `Colors` writes it."""
    first, _, second = text.partition(" / ")
    return Colors(first, second)


def parse_colors(text: str) -> Colors:
    """Read one or two colors, such as "navy / gold". A single color gets white or black as its second."""
    if len(text) > _LONGEST_TEXT:
        raise OptionError(f"{quote_input(text)} is too long to be a team's colors; {_EXAMPLE}.", field="colors")
    parts = [part.strip() for part in _BETWEEN_COLORS.split(text.lower()) if part.strip()]
    colors = [color for part in parts or [text] for color in _colors_in(part)]
    if len(colors) > 2:
        raise OptionError(f"{quote_input(text, 40)} is {len(colors)} colors; {_EXAMPLE}.", field="colors")
    return Colors(colors[0], colors[1] if len(colors) == 2 else ink_on(colors[0]))


def _colors_in(text: str) -> list[str]:
    """Read one color, or two with only a space or a hyphen between them."""
    words = re.split(r"[\s\-–]+", text)
    if whole := read_color(" ".join(words)):
        return [whole]
    for cut in range(1, len(words)):
        first, second = read_color(" ".join(words[:cut])), read_color(" ".join(words[cut:]))
        if first and second:
            return [first, second]
    raise OptionError(f"{quote_input(text)} is not a color that hmb knows; {_EXAMPLE}.", field="colors")


def read_color(text: str) -> str | None:
    """Return a typed color as #rrggbb, or None if the text is not a color."""
    text = text.strip().lower()
    if text in UNIFORM_COLORS:
        return UNIFORM_COLORS[text]
    return css_color(text if "(" in text else text.replace(" ", ""))


def css_color(text: str) -> str | None:
    """Return a color of a style sheet as #rrggbb, without its opacity, or None if the text is not a color."""
    if found := _HEX.fullmatch(text.lower()):
        return "#" + (found[1] or "".join(2 * digit for digit in found[2]))
    from tinycss2.color4 import Color, parse_color  # few commands need it

    try:
        color = parse_color(text)
        return from_channels(*color.to("srgb").coordinates) if isinstance(color, Color) and color.alpha else None
    except (ArithmeticError, NotImplementedError, TypeError, ValueError):  # a huge number, or a space such as lab()
        return None


def channels(color: str) -> tuple[float, float, float]:
    """Return a color's red, green and blue, each from 0 to 1."""
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


def from_channels(red: float, green: float, blue: float) -> str:
    return "#" + bytes(round(255 * min(1, max(0, channel))) for channel in (red, green, blue)).hex()


def _light_of(color: str) -> list[float]:
    """Return how much red, green and blue light a color gives off."""
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels(color)]


@lru_cache(maxsize=4096)
def luminance(color: str) -> float:
    """Return how bright a color is, from 0 for black to 1 for white."""
    red, green, blue = _light_of(color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """Return the contrast ratio of WCAG 2, from 1 to 21. It ignores hue, so it holds in black and white too."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(fill: str) -> str:
    """Return white if it can be read on this color, or else black, which then always can."""
    return WHITE if contrast(WHITE, fill) >= TEXT_CONTRAST else BLACK


def difference(one: str, other: str) -> float:
    """Return how unlike two colors look, from 0 for the same color to 1 for black and white."""
    return dist(_oklab(one), _oklab(other))


@lru_cache(maxsize=4096)
def _oklab(color: str) -> tuple[float, float, float]:
    """Place a color in Oklab, a space in which equal distances look about equally large."""
    red, green, blue = _light_of(color)
    long = cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
    medium = cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )

"""Draw a team's badge: its letters on a square of its first color, above a band of its second."""

import re
from functools import lru_cache

from markupsafe import Markup

from league.reports.graphics.drawing import Drawing
from league.reports.graphics.metrics import ems
from league.reports.graphics.team_looks import Look, Team, look_of

_EDGE = "#8f8880"  # keeps a white badge visible on the light page, and a black one on the dark page
# These are parts of the badge's side.
_BAND, _LETTERS_WIDTH, _LARGEST_LETTERS = 0.22, 0.82, 0.5
_HALF_CAPITAL = 0.33  # in ems


def badge_letters(team: Team) -> str:
    """Return up to three letters for a badge: the start of the team's code, or else of its name."""
    text = team if isinstance(team, str) else team.code or team.name
    without_year = re.sub(r"^[0-9]{4} |-[0-9]{4}$", "", text)
    return "".join(filter(str.isalnum, without_year.upper()))[:3]


def _letter_size(letters: str) -> float:
    return min(_LARGEST_LETTERS, _LETTERS_WIDTH / max(ems(letters, bold=True), 1))


def screen_badge(team: Team, letters: bool = True) -> Markup:
    """Return a badge as SVG, which needs no style sheet. It is 1.5 em wide, or 0.8 em without its letters."""
    return _svg(look_of(team), badge_letters(team) if letters else "")


@lru_cache(maxsize=2048)
def _svg(look: Look, letters: str) -> Markup:
    size = 32 * _letter_size(letters)
    text = Markup(
        '<text x="16" y="{:.1f}" font-size="{:.1f}" font-weight="700" text-anchor="middle" fill="{}">{}</text>'
    ).format(13 + _HALF_CAPITAL * size, size, look.ink, letters)
    return Markup(
        '<svg class="team-badge" width="{side}" height="{side}" viewBox="0 0 32 32" aria-hidden="true">'
        '<rect width="32" height="32" rx="6" fill="{look.fill}"/>'
        '<path d="M0 25h32v1a6 6 0 0 1-6 6H6a6 6 0 0 1-6-6z" fill="{look.trim}"/>'
        '<rect x=".5" y=".5" width="31" height="31" rx="5.5" fill="none" stroke="{edge}" stroke-opacity=".55"/>'
        "{text}</svg>"
    ).format(side="1.5em" if letters else ".8em", look=look, edge=_EDGE, text=text if letters else "")


def paper_badge(team: Team, side: float = 14, letters: bool = True) -> Markup:
    """Return a badge of `side` points for a printed page, as one styled element."""
    look, text = look_of(team), badge_letters(team) if letters else ""
    return Markup(
        '<span class="team-badge" style="display:inline-block;vertical-align:middle;box-sizing:border-box;'
        "width:{side:g}pt;height:{side:g}pt;border-bottom:{band:.1f}pt solid {look.trim};"
        "background:{look.fill};color:{look.ink};font:700 {size:.1f}pt/{line:.1f}pt var(--type);letter-spacing:0;"
        'text-align:center;text-indent:0;white-space:nowrap{edge}">{text}</span>'
    ).format(
        side=side,
        band=_BAND * side,
        line=(1.03 - _BAND) * side,
        size=_letter_size(text) * side,
        look=look,
        edge=f";outline:0.4pt solid {_EDGE};outline-offset:-0.4pt",
        text=text,
    )


def draw_badge(drawing: Drawing, x: float, y: float, side: float, team: Team, letters: bool = True) -> None:
    """Add a badge to a drawing, with its top left corner at `x` and `y`."""
    look, text = look_of(team), badge_letters(team) if letters else ""
    drawing.box(x, y, side, side, look.fill)
    drawing.box(x, y + (1 - _BAND) * side, side, _BAND * side, look.trim)
    drawing.box(x, y, side, side, outline=_EDGE, weight=0.3)
    size = _letter_size(text) * side
    baseline = y + (1.03 - _BAND) * side / 2 + _HALF_CAPITAL * size
    drawing.text(x + side / 2, baseline, text, size, bold=True, align="center", color=look.ink)

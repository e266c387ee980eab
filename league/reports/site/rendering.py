"""The templates of the site and of the server, which share one set-up."""

import re
from functools import cache
from math import ceil
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from league.reports.graphics import drawing
from league.reports.graphics.charts import line_drawing, reality_drawing
from league.reports.graphics.metrics import FONTS
from league.reports.templating import template_environment
from league.reports.views.wording import chance_text, day_text, game_note, record_text
from league.resources import TEMPLATES
from league.text import counted, ordinal

ASSETS = {name: TEMPLATES / "site" / name for name in ("style.css", "pages.css", "icon.svg")} | {
    f"fonts/{name}": FONTS / name for name in ("SourceSans3-Regular.woff2", "SourceSans3-Bold.woff2", "LICENSE.md")
}

# A drawing's inks as the style sheet's tokens, which change with the colour scheme.
_TOKENS = {
    drawing.INK: "var(--ink)",
    drawing.GREY: "var(--grey)",
    drawing.HAIRLINE: "var(--line)",
    drawing.ACCENT: "var(--accent)",
    drawing.TINT: "var(--tint)",
    drawing.WHITE: "var(--paper)",
    "none": "none",
}
_HEAT_STEPS = 8


def render(template: str, **facts: Any) -> str:
    return environment().get_template(template).render(facts)


@cache
def environment() -> Environment:
    """Templates go by their folder and name, as site/base.html."""
    made = template_environment("")
    made.filters |= {
        "n": lambda length: f"{length:.1f}".removesuffix(".0"),
        "ink": lambda color: _TOKENS.get(color, "var(--hairline)"),
        "heat": lambda share: f"heat-{ceil(_HEAT_STEPS * share - 0.08)}",
        "whole_scores": _whole_scores,
        "chance": chance_text,
        "day": day_text,
        "note": game_note,
        "ordinal": ordinal,
        "counted": counted,
        "record": lambda one: record_text(one.wins, one.losses),
    }
    made.globals |= {"line_drawing": line_drawing, "reality_drawing": reality_drawing}
    return made


def _whole_scores(text: str) -> Markup:
    """A line may otherwise end at the hyphen of 103-92."""
    return Markup(re.sub(r"\d+-\d+", r'<span class="whole-word">\g<0></span>', str(escape(text))))

"""The templates of the site and of the server, which share one set-up."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from engine.commentary.team_names import in_full
from league.reports.graphics.charts import line_drawing, reality_drawing
from league.reports.graphics.game_charts import chance_drawing, lead_drawing
from league.reports.templating import template_environment, template_file
from league.reports.views.wording import chance_text, day_text, game_note, odds_text, record_text, rounded
from league.text import counted

# By their names on the site, the files of the templates' folder that its pages load.
ASSETS = {name: f"site/{name}" for name in ("style.css", "pages.css", "icon.svg")} | {
    f"fonts/{name}": f"fonts/{name}" for name in ("SourceSans3-Regular.woff2", "SourceSans3-Bold.woff2", "LICENSE.md")
}
HISTORY_ASSETS = {"history.css": "site/history.css"}
_HEAT_STEPS = 8


def render(template: str, templates: Path | None, /, **facts: Any) -> str:
    """`templates` is a folder of the user's own."""
    return environment(templates).get_template(template).render(facts)


def asset_bytes(source: str, templates: Path | None) -> bytes:
    if source == ASSETS["style.css"]:  # it takes in the theme
        return render(source, templates).encode()
    return template_file(source, templates).read_bytes()


@lru_cache(maxsize=4)
def environment(templates: Path | None) -> Environment:
    """Templates go by their folder and name, as site/base.html."""
    made = template_environment("", templates)
    made.filters |= {
        "n": lambda length: f"{length:.1f}".removesuffix(".0"),
        "zip": zip,
        "heat": lambda share: f"heat-{ceil(_HEAT_STEPS * share - 0.08)}",
        "whole_scores": _whole_scores,
        "chance": chance_text,
        "odds": odds_text,
        "rounded": rounded,
        "day": day_text,
        "note": game_note,
        "counted": counted,
        "in_full": in_full,
        "record": lambda one: record_text(one.wins, one.losses),
    }
    made.globals |= {"dynasty": None, "remembered": _remembered}
    made.globals |= {draw.__name__: draw for draw in (chance_drawing, lead_drawing, line_drawing, reality_drawing)}
    return made


@lru_cache(maxsize=2048)
def _remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that is imported without context, and so depends on its arguments alone."""
    return macro(*arguments)


def _whole_scores(text: str) -> Markup:
    """A line may otherwise end at the hyphen of 103-92."""
    return Markup(re.sub(r"\d+-\d+", r'<span class="whole-word">\g<0></span>', str(escape(text))))

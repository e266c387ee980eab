"""Render the templates of the static site and of the server, which share one Jinja environment."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from engine.commentary.team_names import full_team_name
from league.colors import Colors
from league.reports.graphics.charts import line_drawing, reality_drawing
from league.reports.graphics.game_charts import chance_drawing, lead_drawing
from league.reports.graphics.team_looks import style_sheet
from league.reports.templating import template_environment, template_file
from league.reports.views.document import Cell
from league.reports.views.wording import (
    chance_text,
    day_text,
    game_note,
    odds_text,
    period_meaning,
    record_text,
    rounded,
)
from league.text import count_of

# The files that pages load. Each name on the site maps to a path in the templates folder.
_STYLE_SHEETS = ("style.css", "pages.css", "colors.css", "columns.css", "search.css")
ASSETS = {name: f"site/{name}" for name in (*_STYLE_SHEETS, "columns.js", "search.js", "icon.svg")} | {
    f"fonts/{name}": f"fonts/{name}" for name in ("SourceSans3-Regular.woff2", "SourceSans3-Bold.woff2", "LICENSE.md")
}
HISTORY_ASSETS = {"history.css": "site/history.css"}
_HEAT_STEPS = 8


def render(template: str, templates: Path | None, /, **facts: Any) -> str:
    """Render a template with these values. `templates` is the user's folder of overrides."""
    return environment(templates).get_template(template).render(facts)


def asset_bytes(source: str, templates: Path | None) -> bytes:
    """Return the content of a style sheet, script, font or icon, given its path in the templates folder."""
    if source == ASSETS["style.css"]:  # it is a template, because it includes the theme
        return render(source, templates).encode()
    return template_file(source, templates).read_bytes()


def colors_bytes(pairs: Iterable[Colors], templates: Path | None) -> bytes:
    """Return the style sheet for teams with these colors."""
    return asset_bytes(ASSETS["colors.css"], templates) + style_sheet(pairs).encode()


@lru_cache(maxsize=4)
def environment(templates: Path | None) -> Environment:
    """Return the Jinja environment. A template's name includes its folder, as in site/base.html."""
    jinja = template_environment("", templates)
    jinja.filters |= {
        "n": lambda length: f"{length:.1f}".removesuffix(".0"),
        "zip": zip,
        "with_short_cells_drawn": _draw_short_cells,
        "heat": lambda share: f"heat-{ceil(_HEAT_STEPS * share - 0.08)}",
        "whole_scores": _keep_scores_whole,
        "chance": chance_text,
        "odds": odds_text,
        "rounded": rounded,
        "day": day_text,
        "note": game_note,
        "period_meaning": period_meaning,
        "counted": count_of,
        "in_full": full_team_name,
        "record": lambda one: record_text(one.wins, one.losses),
    }
    jinja.globals |= {"dynasty": None, "remembered": _call_cached}
    jinja.globals |= {draw.__name__: draw for draw in (chance_drawing, lead_drawing, line_drawing, reality_drawing)}
    return jinja


@lru_cache(maxsize=2048)
def _call_cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Call a macro and cache the result. It must be imported without context, so that only its arguments matter."""
    return macro(*arguments)


def _draw_short_cells(cells: Sequence[Cell], classes: Sequence[str]) -> Iterator[tuple[str, Cell | Markup]]:
    """Yield each cell with its classes, but each run of short texts as finished HTML.

    Most cells are short texts, and a template takes several times as long to draw them one by one.
    """
    run: list[str] = []
    for own, cell in zip(classes, cells, strict=False):
        if html := _short_cell_html(own, cell):
            run.append(html)
            continue
        if run:
            yield "", Markup("".join(run))
            run = []
        yield own, cell
    if run:
        yield "", Markup("".join(run))


@lru_cache(maxsize=4096)
def _short_cell_html(classes: str, cell: Cell) -> str:
    return f'<td class="{escape(classes)}">{escape(cell.text)}</td>' if cell.is_short_text else ""


def _keep_scores_whole(text: str) -> Markup:
    """Escape the text, and stop a line from breaking at the hyphen of a score such as 103-92."""
    return Markup(re.sub(r"\d+-\d+", r'<span class="whole-word">\g<0></span>', str(escape(text))))

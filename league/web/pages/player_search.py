"""Search the real players, on a page of its own and as suggestions while a name is typed."""

import math
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, request

from engine.errors import InputError
from league.errors import OptionError
from league.market.player_search import FIGURES, POSITION_NAMES, PlayerSearch, search_players, suggest_players
from league.parsing import parse_year
from league.real_leagues.leagues import leagues
from league.reports.views.columns import pick
from league.reports.views.players import found_players
from league.reports.views.players.found_players import USUALLY_SHOWN
from league.reports.views.players.rosters import CARD_KEY
from league.web.long_tables import changed_address, sorted_as_asked
from league.web.responses import page
from league.web.vocabulary import browser_text

blueprint = Blueprint("player_search", __name__)

_LIMIT_ROWS = (1, 2)
_FILTERS = ("year", "team", "league", "position", *(f"figure{row}" for row in _LIMIT_ROWS))
_WORD_COLUMNS = ("name", "league", "team", "position")  # the search itself sorts only by figures
_LABELS = {"year": "Season", "min": "At least", "max": "At most"}


@blueprint.get("/c/<name:competition>/desk/players", endpoint="to_sign")  # the same, with a link to sign each player
@blueprint.get("/players")
def players() -> str:
    try:
        results = _results(_search(request.args))
    except InputError as error:
        results = {"refusal": browser_text(error.parts, _LABELS), "table": None}
    return page(
        "web/player_search.html",
        "players",
        leagues={key: league.name for key, league in leagues().items()},
        positions={key: name.capitalize() for key, name in POSITION_NAMES.items()},
        figures={key: figure.name for key, figure in FIGURES.items()},
        limit_rows=_LIMIT_ROWS,
        is_narrowed=any(map(request.args.get, _FILTERS)),
        changed_address=changed_address,
        **results,
    )


@blueprint.get("/players/suggestions")
def suggestions() -> list[dict[str, str]]:
    return [
        {"name": one.label, "id": one.id, "detail": f"{one.card.position} · worth {one.card.worth or 0:.1f}"}
        for one in suggest_players(request.args.get("like", ""))
    ]


def _search(asked: Mapping[str, str]) -> PlayerSearch:
    year = asked.get("year", "").strip()
    return PlayerSearch(
        text=asked.get("name", ""),
        year=parse_year(year) if year else None,
        league=asked.get("league"),
        team=asked.get("team", "").strip(),
        position=asked.get("position"),
        min=_limits(asked, "min"),
        max=_limits(asked, "max"),
        sort=None if asked.get("sort") in _WORD_COLUMNS else asked.get("sort"),
        lowest_first=asked.get("order") == "lowest",
    )


def _limits(asked: Mapping[str, str], end: str) -> dict[str, float]:
    """Return the lower or the upper limits of the form's rows, by figure."""
    limits = {}
    for row in _LIMIT_ROWS:
        figure, text = asked.get(f"figure{row}"), asked.get(f"{end}{row}", "").strip()
        if text and not figure:
            raise OptionError(f"Choose the figure that must be {_LABELS[end].lower()} {text}.")
        if text and figure:
            try:
                limits[figure] = float(text.replace(",", "."))
            except ValueError:
                raise OptionError(f"'{text}' is not a number; write one such as 10 or 7.5.") from None
    return limits


def _results(search: PlayerSearch) -> dict[str, Any]:
    """Return what the page shows of a search's players. A page number that is out of range means the nearest page."""
    found = sorted_as_asked(search_players(search), pick(found_players.real_player_columns([]), *_WORD_COLUMNS))
    last_page = max(1, math.ceil(len(found) / USUALLY_SHOWN))
    number = min(last_page, max(1, request.args.get("page", 1, type=int)))
    skipped = (number - 1) * USUALLY_SHOWN
    shown = found[skipped : skipped + USUALLY_SHOWN]
    return {
        "refusal": None,
        "count": found_players.count_text(len(found), skipped, len(shown)) if found else found_players.NOBODY_FOUND,
        "table": found_players.found_players_table(search, shown),
        "labels": [one.label for one in shown],
        "page_number": number,
        "has_more": number < last_page,
        "notes": [found_players.WORTH_KEY, CARD_KEY],
    }

"""List every competition and its progress. A dynasty is listed once, under its latest season."""

from collections import Counter
from contextlib import suppress
from typing import Any

from flask import Blueprint

from league.actions.backups import automatic_backups
from league.actions.queries import history, summaries
from league.errors import DamageError
from league.real_leagues.leagues import leagues
from league.real_leagues.seasons import real_seasons
from league.web import current
from league.web.app_state import app_state
from league.web.responses import page

blueprint = Blueprint("shelf", __name__)

Summary = dict[str, Any]


@blueprint.get("/")
def shelf() -> str:
    listed = summaries.listing(current.access()).competitions
    undamaged = {
        one.key: one.summary
        for one in sorted(listed, key=lambda one: -one.revision if one.summary else 0)
        if one.summary
    }
    seasons: dict[str, list[Summary]] = {}  # each dynasty's seasons, by the name of its latest one
    earlier = set[int]()
    with suppress(DamageError):  # each season is then listed separately
        for keys in history.list_dynasties(current.access()) if listed else ():
            earlier.update(keys[:-1] if keys[-1] in undamaged else ())
            if keys[-1] in undamaged:
                seasons[undamaged[keys[-1]]["name"]] = [undamaged[key] for key in keys if key in undamaged]
    finished = [one for key, one in undamaged.items() if not one["next_game"] and key not in earlier]
    titles = Counter(one["shown_title"] for one in undamaged.values())
    return page(
        "web/shelf.html",
        playing=[one for one in undamaged.values() if one["next_game"]],
        finished=finished,
        shared_titles={title for title, count in titles.items() if count > 1},
        seasons={name: own for name, own in seasons.items() if len(own) > 1},
        can_go_on={one["name"] for one in finished if one["champion"] and not _is_last_real_season(one)},
        damaged=[one.name for one in listed if not one.summary],
        location=current.access().database.location,
        has_backups=not listed and bool(automatic_backups.list_backups(current.access())),
        backup_trouble=app_state().daily_backup.failure,
    )


def _is_last_real_season(summary: Summary) -> bool:
    titles = (league.title(max(real_seasons(key))) for key, league in leagues().items())
    return bool(summary["year"]) and summary["title"].startswith(tuple(titles))

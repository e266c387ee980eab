"""Serve what pages fetch in the background: assets, the shelf's marker, and the progress of jobs."""

import re

from flask import Blueprint, abort, request
from werkzeug import Response

from league import limits
from league.colors import Colors
from league.reports.site.rendering import colors_bytes
from league.web import current
from league.web.app_state import app_state
from league.web.assets import asset_content, asset_type

blueprint = Blueprint("background", __name__)


@blueprint.get("/assets/<path:name>")
def asset(name: str) -> Response:
    media_type, templates = asset_type(name) or abort(404), app_state().templates
    cache_control = "no-cache" if templates else "max-age=86400"
    content = colors_bytes(_listed_colors(), templates) if name == "colors.css" else asset_content(name, templates)
    return Response(content, mimetype=media_type, headers={"Cache-Control": cache_control})


def _listed_colors() -> list[Colors]:
    """Return the pairs that `Urls.colors` put in the address, and ignore anything else there."""
    found = re.findall("([0-9a-f]{6})-([0-9a-f]{6})", request.args.get("pairs", ""))
    return [Colors(f"#{first}", f"#{second}") for first, second in found[: limits.TOURNAMENT_TEAMS]]


@blueprint.get("/marker")
def shelf_marker() -> dict[str, str]:
    return {"marker": current.page_marker(current.database_state().revision)}


@blueprint.get("/jobs/<key>")
def job(key: str) -> dict[str, int]:
    found = app_state().jobs.find(key)
    return {"percent": found.percent if found else 0, "finished": found is None or found.finished}

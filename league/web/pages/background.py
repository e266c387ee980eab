"""Serve what pages fetch in the background: assets, the shelf's marker, and the progress of jobs."""

from flask import Blueprint, abort
from werkzeug import Response

from league.web import current
from league.web.app_state import app_state
from league.web.assets import asset_content, asset_type

blueprint = Blueprint("background", __name__)


@blueprint.get("/assets/<path:name>")
def asset(name: str) -> Response:
    media_type, templates = asset_type(name) or abort(404), app_state().templates
    cache_control = "no-cache" if templates else "max-age=86400"
    return Response(asset_content(name, templates), mimetype=media_type, headers={"Cache-Control": cache_control})


@blueprint.get("/marker")
def shelf_marker() -> dict[str, str]:
    return {"marker": current.page_marker(current.database_state().revision)}


@blueprint.get("/jobs/<key>")
def job(key: str) -> dict[str, int]:
    found = app_state().jobs.find(key)
    return {"percent": found.percent if found else 0, "finished": found is None or found.finished}

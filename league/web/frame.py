"""What pages of every area fetch: their assets, and news of changes and of long work."""

from flask import Blueprint, abort
from werkzeug import Response

from league.web import current
from league.web.assets import asset_content, asset_type
from league.web.shared import shared

blueprint = Blueprint("frame", __name__)


@blueprint.get("/assets/<path:name>")
def asset(name: str) -> Response:
    media_type, templates = asset_type(name) or abort(404), shared().templates
    keeping = "no-cache" if templates else "max-age=86400"
    return Response(asset_content(name, templates), mimetype=media_type, headers={"Cache-Control": keeping})


@blueprint.get("/stamp")
def shelf_stamp() -> dict[str, str]:
    return {"stamp": current.stamp(current.reading().revision)}


@blueprint.get("/jobs/<key>")
def job(key: str) -> dict[str, int]:
    found = shared().jobs.find(key)
    return {"percent": found.percent if found else 0, "finished": found is None or found.finished}

"""What pages of every area fetch: their assets, and news of changes and of long work."""

from flask import Blueprint, abort, request
from werkzeug import Response

from league.actions import summaries
from league.web import current
from league.web.assets import assets
from league.web.shared import shared

blueprint = Blueprint("frame", __name__)


@blueprint.get("/assets/<path:name>")
def asset(name: str) -> Response:
    found = assets().get(name) or abort(404)
    # A style sheet names its fonts without a version.
    seconds = 365 * 86_400 if request.args.get("v") == found.version else 86_400
    return Response(found.content, mimetype=found.type, headers={"Cache-Control": f"max-age={seconds}"})


@blueprint.get("/stamp")
def shelf_stamp() -> dict[str, str]:
    return {"stamp": current.stamp(summaries.revision(current.access()))}


@blueprint.get("/jobs/<key>")
def job(key: str) -> dict[str, int]:
    found = shared().jobs.find(key)
    return {"percent": found.percent if found else 0, "finished": found is None or found.finished}

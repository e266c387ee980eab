"""Every competition, and where it stands."""

from flask import Blueprint

from league.actions import summaries
from league.web import current
from league.web.responses import page
from league.web.shared import shared

blueprint = Blueprint("shelf", __name__)


@blueprint.get("/")
def shelf() -> str:
    listed = summaries.listing(current.access()).competitions
    latest_first = sorted(listed, key=lambda one: one.revision if one.summary else 0, reverse=True)
    sound = [one.summary for one in latest_first if one.summary]
    return page(
        "web/shelf.html",
        playing=[summary for summary in sound if summary["next_game"]],
        finished=[summary for summary in sound if not summary["next_game"]],
        damaged=[one.name for one in listed if not one.summary],
        backup_trouble=shared().daily_backup.trouble,
    )

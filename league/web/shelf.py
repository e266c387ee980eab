"""Every competition."""

from flask import Blueprint

from league.actions import competitions
from league.web import current
from league.web.responses import page

blueprint = Blueprint("shelf", __name__)


@blueprint.get("/")
def shelf() -> str:
    return page("web/shelf.html", names=competitions.names(current.access()))

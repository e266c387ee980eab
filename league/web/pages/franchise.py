"""Show a real team's franchise through the years, and the competitions on the shelf that it is in."""

from flask import abort

from league.actions.queries.franchises import franchise_history
from league.reports.views.history.real_franchise import franchise_view
from league.web import current
from league.web.responses import page

blueprint = current.competition_blueprint("franchise", __name__)


@blueprint.get("/teams/<int:number>/franchise")
def franchise(number: int) -> str:
    entrant = current.entrant(number)
    history = franchise_history(current.access(), current.name(), entrant.code) or abort(404)
    return page("web/franchise.html", "teams", entrant=entrant, blocks=franchise_view(history).blocks)

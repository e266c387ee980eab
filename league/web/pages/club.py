"""Show every member of a league who it is waiting for, and who did what."""

from flask import request

from league.actions.competitions import log as changes
from league.actions.friends.owners import awaited_owners
from league.reports.views.season.waiting import TITLE, waiting_view
from league.web import current, polling
from league.web.access import permissions
from league.web.responses import page

blueprint = current.competition_blueprint("club", __name__)

_FIRST_ENTRIES, _GROWTH_FACTOR = 50, 4  # "Show earlier ones too" multiplies the number of entries


@blueprint.get("/waiting")
def waiting() -> str:
    situation = current.situation()
    view = waiting_view(situation, awaited_owners(current.access(), situation))
    return page("web/club/waiting.html", "club", title=TITLE, view=view, poll=polling.poll_for_results())


@blueprint.get("/log")
def log() -> str:
    # Load the competition before the log, so that the buttons' revision is never newer than the change that they name.
    current.cached()
    # Undo needs the very latest revision, so a page with that button uses the default poll, which every roll changes.
    poll = {} if permissions.may("desk.log.log") else {"poll": polling.poll_for_results()}
    limit = min(max(_FIRST_ENTRIES, request.args.get("most", 0, type=int)), 10**6)
    found = changes.read_log(current.access(), current.name(), limit + 1, by=request.args.get("by") or None)
    more = _GROWTH_FACTOR * limit if len(found.entries) > limit else None
    return page("web/club/log.html", "club", log=found, entries=found.entries[:limit], more=more, **poll)

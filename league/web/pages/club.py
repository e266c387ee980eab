"""What everyone in a league may read about the others: who is holding it up, and who did what."""

from flask import request

from league.actions.competitions import log as changes
from league.actions.friends.owners import awaited_owners
from league.reports.views.season.waiting import TITLE, waiting_view
from league.web import current, polling
from league.web.access import permissions
from league.web.responses import page

blueprint = current.competition_blueprint("club", __name__)

_LATEST, _MORE = 50, 4  # entries at first, and how many times as many at each asking


@blueprint.get("/waiting")
def waiting() -> str:
    situation = current.situation()
    view = waiting_view(situation, awaited_owners(current.access(), situation))
    return page("web/club/waiting.html", "club", title=TITLE, view=view, poll=polling.poll_for_results())


@blueprint.get("/log")
def log() -> str:
    # First, so that the revision which the buttons carry is never newer than their words. Undo needs the very last.
    poll = {} if current.cached() and permissions.may("desk.log.log") else {"poll": polling.poll_for_results()}
    most = min(max(_LATEST, request.args.get("most", 0, type=int)), 10**6)
    found = changes.read_log(current.access(), current.name(), most + 1, by=request.args.get("by") or None)
    more = _MORE * most if len(found.entries) > most else None
    return page("web/club/log.html", "club", log=found, entries=found.entries[:most], more=more, **poll)

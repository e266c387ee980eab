"""The pages of a dynasty's history, live."""

from flask import abort, redirect
from werkzeug import Response

from league.actions.queries import history
from league.reports.site.history import HistoryPages
from league.web import current
from league.web.app_state import app_state
from league.web.memory.jobs import Job
from league.web.responses import page
from league.web.urls import url

blueprint = current.competition_blueprint("history", __name__)

_WORTH_WAITING = 2.0  # seconds


@blueprint.get("/history")
@blueprint.get("/history/<path:address>")
def pages(address: str = "index") -> str:
    poll = (url().to(".stamp"), stamp()["stamp"])  # first, so that a change meanwhile is not taken as shown
    job = history_job()
    if not job.wait(_WORTH_WAITING):
        return page("web/dynasty/adding_up.html", "history", job=job, poll=poll)
    made = job.result()
    found = made.page(address) or abort(404)
    return page(found.template, found.section, history_pages=made, poll=poll, **found.facts)


@blueprint.get("/teams/<int:number>/history")
def franchise(number: int) -> str | Response:
    """So that a team's page need not wait for the history in order to link to it."""
    job, name = history_job(), current.situation().competition.name
    if not job.wait(_WORTH_WAITING):
        return page("web/dynasty/adding_up.html", "history", job=job)
    made = job.result()
    teams = next((one.digest.teams for one in made.seasons.values() if one.digest.name == name), [])
    return redirect(made.franchise(url(), teams[number - 1].franchise)) if 0 < number <= len(teams) else abort(404)


@blueprint.get("/history-stamp")
def stamp() -> dict[str, str]:
    """Any of its seasons may change, or another may join them."""
    return {"stamp": current.stamp(sum(one.revision for one in current.seasons()))}


def history_job() -> Job[HistoryPages]:
    access, name, seasons = current.access(), current.name(), current.seasons()
    return app_state().jobs.start(
        ("history", seasons[0].name), seasons, lambda progress: HistoryPages(history.history(access, name, progress))
    )

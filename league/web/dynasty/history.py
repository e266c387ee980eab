"""Serve the pages of a dynasty's history."""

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

_WAIT_SECONDS = 2.0


@blueprint.get("/history")
@blueprint.get("/history/<path:address>")
def pages(address: str = "index") -> str:
    # Read the marker first, so that a change made during the job still refreshes the page.
    poll = (url().to(".marker"), marker()["marker"])
    job = history_job()
    if not job.wait(_WAIT_SECONDS):
        return page("web/dynasty/adding_up.html", "history", job=job, poll=poll)
    history_pages = job.result()
    found = history_pages.page(address) or abort(404)
    return page(found.template, found.section, history_pages=history_pages, poll=poll, **found.facts)


@blueprint.get("/teams/<int:number>/history")
def franchise(number: int) -> str | Response:
    """Redirect to a team's page in the history. Its own page links here, so that it need not wait for the history."""
    job, name = history_job(), current.situation().competition.name
    if not job.wait(_WAIT_SECONDS):
        return page("web/dynasty/adding_up.html", "history", job=job)
    history_pages = job.result()
    teams = next((one.digest.teams for one in history_pages.seasons.values() if one.digest.name == name), [])
    return (
        redirect(history_pages.franchise(url(), teams[number - 1].franchise))
        if 0 < number <= len(teams)
        else abort(404)
    )


@blueprint.get("/history-marker")
def marker() -> dict[str, str]:
    """Return a marker that changes when any season changes, or when a season is added."""
    return {"marker": current.page_marker(sum(one.revision for one in current.seasons()))}


def history_job() -> Job[HistoryPages]:
    """Start or join the job that adds up the dynasty's history."""
    access, name, seasons = current.access(), current.name(), current.seasons()
    return app_state().jobs.start(
        ("history", seasons[0].name), seasons, lambda progress: HistoryPages(history.history(access, name, progress))
    )

"""Serve the same pages as the static site, from the current state of a competition."""

from contextlib import suppress
from typing import Any

from flask import abort, request
from werkzeug.exceptions import TooManyRequests

from league.competition.facts import Game
from league.errors import UnknownCompetitionError
from league.forecast.result import Forecast
from league.forecast.run import forecast as run_forecast
from league.reports.site.front import featured_game
from league.reports.site.history import HistoryPages
from league.reports.site.pages import FAMILIES, MAIN_PAGES, page_at
from league.reports.site.snapshot import Page
from league.web import current, polling
from league.web.access import rate_limits
from league.web.app_state import app_state
from league.web.dynasty.history import history_job
from league.web.memory.caches import checksum
from league.web.memory.jobs import Job
from league.web.responses import page

blueprint = current.competition_blueprint("reading", __name__)

_MAIN_PAGES = ", ".join(name for name in MAIN_PAGES if name not in ("index", "forecast"))
_WAIT_SECONDS, _CAREER_WAIT_SECONDS = 0.3, 0.1


@blueprint.get("/")
def front() -> str:
    return _render("index")


@blueprint.get(f"/<any({_MAIN_PAGES}):address>")
def main_page(address: str) -> str:
    return _render(address, job=_add_earlier_records() if address == "recap" else None)


@blueprint.get(f"/<any({', '.join(FAMILIES)}):family>/<key>")
def detail_page(family: str, key: str) -> str:
    job: Job[Any] | None = None
    if family == "players" and len(current.seasons()) > 1:
        job = history_job()  # the page does without the career until this is ready
        if job.wait(_CAREER_WAIT_SECONDS):
            return _render(f"{family}/{key}", job=None, history_pages=job.result())
    if family == "teams":
        with suppress(TooManyRequests):  # the page is still useful without its odds
            job = _add_forecast(0)
    return _render(f"{family}/{key}", job=job)


@blueprint.get("/forecast")
def forecast() -> str:
    if job := _add_forecast(_WAIT_SECONDS):
        return page("web/forecasting.html", "forecast", job=job)
    return _render("forecast")


@blueprint.get("/marker")
def marker() -> dict[str, object]:
    try:
        cached, of = current.cached(), request.args.get("of")
    except UnknownCompetitionError:
        return {"gone": True}
    if of is None:
        return {"marker": current.page_marker(cached.revision)}
    game = cached.situation.by_number.get(request.args.get("game", 0, type=int))
    if of == "scores":
        return {"marker": polling.front_marker(game), "texts": polling.live_scores()}
    return {"marker": polling.results_marker(game), "texts": {}}


def _render(address: str, **more: Any) -> str:
    game = _game_under_way_on(address)
    found = _page_at(address, game) or abort(404)
    poll = polling.poll_for_results(game, with_scores=address == "index")
    return page(found.template, found.section, poll=poll, **found.facts, **more)


def _page_at(address: str, game: Game | None) -> Page | None:
    """Return what a page shows, which is cached until its marker changes.

    The front page takes 25 ms to work out and the records 70, and a league night asks for seven such pages a second.
    """
    snapshot = current.snapshot()
    key = address, game, current.person().role == "host", snapshot.followed, checksum(snapshot.earlier_records)
    return current.cached().pages.get(key, lambda: page_at(snapshot, address))


def _game_under_way_on(address: str) -> Game | None:
    """Return the game whose score so far a page shows, if it shows one."""
    if address == "index":
        game = featured_game(current.situation())
        return game if game and game.begun else None
    return next((game for game in current.cached().under_way if address == f"games/{game.number}"), None)


def _add_earlier_records() -> Job[HistoryPages] | None:
    """Add the records of earlier seasons to the snapshot. If they are not ready, return the job that makes them."""
    snapshot = current.snapshot()
    if snapshot.competition.off_season is None:
        return None
    job = history_job()
    if not job.wait(_WAIT_SECONDS):
        return job
    snapshot.earlier_records = job.result().history.records_before(snapshot.competition.name)
    return None


def _add_forecast(wait_seconds: float) -> Job[Forecast] | None:
    """Add the forecast to the snapshot. If it is not ready in time, return the job that makes it."""
    situation = current.situation()
    if not situation.unplayed or situation.competition.is_drafting:
        return None
    topic = ("forecast", situation.competition.name)
    job = app_state().jobs.start(
        topic,
        current.cached().results_revision,
        lambda progress: run_forecast(situation, workers=1, progress=progress),
        lambda: rate_limits.count_costly("forecasts"),
    )
    if not job.wait(wait_seconds):
        return job
    current.snapshot().forecast = job.result()
    return None

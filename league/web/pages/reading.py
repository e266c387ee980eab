"""The pages of the static site, live."""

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
_WORTH_WAITING = 0.3  # seconds


@blueprint.get("/")
def front() -> str:
    return _show("index")


@blueprint.get(f"/<any({_MAIN_PAGES}):address>")
def main_page(address: str) -> str:
    return _show(address, job=_looking_back() if address == "recap" else None)


@blueprint.get(f"/<any({', '.join(FAMILIES)}):family>/<key>")
def one_of_many(family: str, key: str) -> str:
    job = None
    if family == "teams":
        with suppress(TooManyRequests):  # the page is worth having without its odds
            job = _forecasting(0)
    return _show(f"{family}/{key}", job=job)


@blueprint.get("/forecast")
def forecast() -> str:
    if job := _forecasting(_WORTH_WAITING):
        return page("web/forecasting.html", "forecast", job=job)
    return _show("forecast")


@blueprint.get("/stamp")
def stamp() -> dict[str, object]:
    try:
        cached, of = current.cached(), request.args.get("of")
    except UnknownCompetitionError:
        return {"gone": True}
    if of is None:
        return {"stamp": current.stamp(cached.revision)}
    game = cached.situation.by_number.get(request.args.get("game", 0, type=int))
    return {"stamp": polling.results_stamp(game), "texts": polling.live_scores() if of == "scores" else {}}


def _show(address: str, **more: Any) -> str:
    game = _game_under_way_on(address)
    found = _page_at(address, game) or abort(404)
    poll = polling.poll_for_results(game, with_scores=address == "index")
    return page(found.template, found.section, poll=poll, **found.facts, **more)


def _page_at(address: str, game: Game | None) -> Page | None:
    """Return what a page shows, which is cached until its stamp changes.

    The front page takes 25 ms to work out and the records 70, and a league night asks for seven such pages a second.
    """
    edition = current.edition()
    key = address, game, current.person().role == "host", edition.followed, checksum(edition.earlier_records)
    return current.cached().pages.get(key, lambda: page_at(edition, address))


def _game_under_way_on(address: str) -> Game | None:
    """Return the game whose score so far a page shows, if it shows one."""
    if address == "index":
        game = featured_game(current.situation())
        return game if game and game.begun else None
    return next((game for game in current.cached().under_way if address == f"games/{game.number}"), None)


def _looking_back() -> Job[HistoryPages] | None:
    """Give the edition the records of its dynasty's earlier seasons, or else the job that is adding them up."""
    edition = current.edition()
    if edition.competition.off_season is None:
        return None
    job = history_job()
    if not job.wait(_WORTH_WAITING):
        return job
    edition.earlier_records = job.result().history.records_before(edition.competition.name)
    return None


def _forecasting(patience: float) -> Job[Forecast] | None:
    """Give the edition its forecast, or else the job that is working it out."""
    situation = current.situation()
    if not situation.unplayed:
        return None
    topic = ("forecast", situation.competition.name)
    job = app_state().jobs.start(
        topic,
        current.cached().results_revision,
        lambda progress: run_forecast(situation, workers=1, progress=progress),
        lambda: rate_limits.count_costly("forecasts"),
    )
    if not job.wait(patience):
        return job
    current.edition().forecast = job.result()
    return None

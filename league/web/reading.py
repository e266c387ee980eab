"""The pages of the static site, live."""

from contextlib import suppress
from typing import Any

from flask import abort, request
from werkzeug.exceptions import TooManyRequests

from league.errors import UnknownCompetitionError
from league.forecast.result import Forecast
from league.forecast.run import forecast as run_forecast
from league.reports.site.history import HistoryPages
from league.reports.site.pages import FAMILIES, MAIN_PAGES
from league.web import current, rates, stamps
from league.web.app_state import app_state
from league.web.dynasty.history import history_job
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
        kept, of = current.kept(), request.args.get("of")
    except UnknownCompetitionError:
        return {"gone": True}
    if of is None:
        return {"stamp": current.stamp(kept.revision)}
    game = kept.edition.situation.by_number.get(request.args.get("game", 0, type=int))
    return {"stamp": stamps.results_stamp(game), "texts": stamps.live_scores() if of == "scores" else {}}


def _show(address: str, **more: Any) -> str:
    found = current.kept().page(address) or abort(404)
    poll = stamps.poll_for_results(current.kept().game_followed_on(address), with_scores=address == "index")
    return page(found.template, found.section, poll=poll, **found.facts, **more)


def _looking_back() -> Job[HistoryPages] | None:
    """Give the edition the records of its dynasty's earlier seasons, or else the job that is adding them up."""
    kept = current.kept()
    if kept.edition.competition.off_season is None:
        return None
    job = history_job()
    if not job.wait(_WORTH_WAITING):
        return job
    kept.know_records(job.result().history.records_before(kept.edition.competition.name))
    return None


def _forecasting(patience: float) -> Job[Forecast] | None:
    """Give the edition its forecast, or else the job that is working it out."""
    kept = current.kept()
    situation = kept.edition.situation
    if kept.edition.forecast or not situation.unplayed:
        return None
    topic = ("forecast", situation.competition.name)
    job = app_state().jobs.start(
        topic,
        kept.settled,
        lambda progress: run_forecast(situation, workers=1, progress=progress),
        lambda: rates.count_costly("forecasts"),
    )
    if not job.wait(patience):
        return job
    kept.edition.forecast = job.result()
    return None

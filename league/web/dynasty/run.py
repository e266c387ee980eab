"""Play a run of real seasons as one dynasty."""

from itertools import count
from typing import ClassVar

from flask import Blueprint, redirect
from werkzeug import Response
from wtforms import BooleanField, SelectField, StringField

from league.actions.competitions import dynasties
from league.actions.competitions.dynasties import Run, RunRequest
from league.actions.queries import loading
from league.competition.naming import name_key
from league.errors import OptionError
from league.text import count_of
from league.web import current
from league.web.app_state import app_state
from league.web.forms.fields import WholeNumberField
from league.web.forms.rule_fields import CompetitionRuleFields, history_first_style
from league.web.memory.flash import Message
from league.web.responses import page, redirect_after, redirect_to
from league.web.starting.season_forms import outlooks_of, season_choices
from league.web.urls import url
from league.web.welcome import with_notice

blueprint = Blueprint("run", __name__, url_prefix="/new/run")

_WAIT_SECONDS = 1.5


class RunForm(CompetitionRuleFields):
    field_aliases: ClassVar = {"years": "last"}

    first = SelectField("From", choices=season_choices, default="nba 1980")
    last = SelectField("To", choices=season_choices, default="nba 1989")
    style = history_first_style()
    real_opponents = BooleanField(
        "Real opponents",
        default=True,
        description="Every pair of teams meets as often as it really did. It takes a little longer.",
    )
    title = StringField("Title", description="It goes before each season's year. It may be left empty.")
    name = StringField("Short name", description="It goes before each year in file names. It may be left empty.")
    seed = WholeNumberField(
        "Dice seed", description="The same number gives the same dice again. Leave it empty for fresh ones."
    )

    def request(self) -> RunRequest:
        (league, first), (other, last) = self.first.data.split(), self.last.data.split()
        if league != other or int(last) < int(first):
            raise OptionError("Choose a later season of the same league.", field="years")
        years = range(int(first), int(last) + 1)
        return RunRequest(
            years=years,
            name=(self.name.data or "").strip() or _free_prefix(years),
            title=self.title.data or "",
            league=league,
            real_opponents=self.real_opponents.data,
            rules=self.chosen_rules(),
            absences=self.chosen_absences(),
            seed=self.seed.number,
        )


@blueprint.route("", methods=["GET", "POST"])
def start() -> str | Response:
    access, form = current.access(), RunForm()
    if form.validate_on_submit():
        with form.catch_refusals():
            asked = form.request()
            job = app_state().jobs.start_storing(lambda progress: dynasties.replay_run(access, asked, progress))
            return (
                _redirect_to_history(job.result())
                if job.wait(_WAIT_SECONDS)
                else redirect_to(url().to(".playing", key=job.id))
            )
    return page("web/dynasty/run.html", "new", form=form, kind="run", outlooks=outlooks_of(form.first.data))


@blueprint.get("/<key>")
def playing(key: str) -> str | Response:
    job = app_state().jobs.find(key)
    if job is None:
        return redirect_to(
            url().shelf(), Message("That run is no longer being played. Any seasons that it saved are here.")
        )
    if not job.finished:
        return page("web/dynasty/playing.html", "new", job=job)
    return _redirect_to_history(run) if isinstance(run := job.result(), Run) else redirect(url().shelf())


def _redirect_to_history(run: Run) -> Response:
    outcome = with_notice(run, f"Played {count_of(len(run.champions), 'season')}, each to its champion.")
    return redirect_after(outcome, url().of(run.situation.competition.name).history())


def _free_prefix(years: range) -> str | None:
    """Return a prefix that gives every year an unused name, or None if the years alone are unused."""
    taken = set(map(name_key, loading.names(current.access())))
    prefixes = (f"run {number}-" if number > 1 else "" for number in count(1))
    return next(one for one in prefixes if taken.isdisjoint(f"{one}{year}" for year in years))[:-1] or None

"""Serve the pages that start a competition."""

from flask import Blueprint, request
from werkzeug import Response

from league.real_leagues.leagues import league_of
from league.web import current
from league.web.responses import page, redirect_after
from league.web.starting.base_form import StartForm
from league.web.starting.preview import Preview, preview_of
from league.web.starting.season_forms import LeagueForm, RealSeasonForm, SeasonForm, outlooks_of
from league.web.starting.team_rows import search_teams
from league.web.starting.tournament_form import TournamentForm
from league.web.urls import url
from league.web.welcome import with_welcome_notice

blueprint = Blueprint("starting", __name__, url_prefix="/new")


@blueprint.route("/season", methods=["GET", "POST"])
def season() -> str | Response:
    return _handle_step(RealSeasonForm(), "season")


@blueprint.route("/league", methods=["GET", "POST"])
def league() -> str | Response:
    return _handle_step(LeagueForm(), "league")


@blueprint.route("/tournament", methods=["GET", "POST"])
def tournament() -> str | Response:
    form = TournamentForm()
    if (title := request.values.get("field")) in form.ready_made:
        form.use_ready_made(title)
        return _render(form, "tournament")
    return _handle_step(form, "tournament")


@blueprint.get("/teams")
def teams() -> list[dict[str, str]]:
    return [
        {
            "name": team.as_entrant_with_year().name,
            "record": f"{team.wins}-{team.losses}",
            "league": league_of(team.league).name,
        }
        for team in search_teams(request.args.get("like", ""))
    ]


@blueprint.get("/outlooks")
def outlooks() -> dict[str, str]:
    return outlooks_of(request.args.get("season"))


def _handle_step(form: StartForm, kind: str) -> str | Response:
    """Show the questions or the preview, or start the competition, depending on the button that was pressed.

    Both steps are one form, so the hidden step still carries what was typed in it.
    """
    step, preview = request.form.get("do"), None
    if step == "more rows" and "rows" in form:
        form["rows"].add_rows()
    elif step != "change" and form.validate_on_submit():
        if step in ("start", "play"):
            with form.catch_refusals():
                plays = step == "play" and isinstance(form, SeasonForm)
                outcome = (form.play_through if plays else form.start)(current.access())
                return redirect_after(
                    with_welcome_notice(outcome), url().of(outcome.situation.competition.name).front()
                )
        if form.errors.keys() <= {*form.LAST_FIELDS, None}:
            with form.catch_refusals():
                preview = preview_of(form.plan())
    if preview and step == "spell out" and isinstance(form, TournamentForm):
        form.list_picked_teams(preview.competition.entrants)
        preview = None
    if preview:
        form.drawn_seed.data = str(preview.competition.seed) if form.seed.number is None else ""
    return _render(form, kind, preview)


def _render(form: StartForm, kind: str, preview: Preview | None = None) -> str:
    return page(f"web/starting/{kind}.html", "new", form=form, kind=kind, preview=preview)

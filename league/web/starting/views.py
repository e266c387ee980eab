"""The pages on which a competition is started."""

from flask import Blueprint, request
from werkzeug import Response

from league.real_leagues.leagues import league_of
from league.web import current
from league.web.responses import done, page
from league.web.starting.base_form import StartForm
from league.web.starting.preview import Preview, preview_of
from league.web.starting.season_forms import LeagueForm, RealSeasonForm, SeasonForm
from league.web.starting.team_rows import teams_like
from league.web.starting.tournament_form import TournamentForm
from league.web.urls import url
from league.web.welcome import welcomed

blueprint = Blueprint("starting", __name__, url_prefix="/new")


@blueprint.route("/season", methods=["GET", "POST"])
def season() -> str | Response:
    return _next_step(RealSeasonForm(), "season")


@blueprint.route("/league", methods=["GET", "POST"])
def league() -> str | Response:
    return _next_step(LeagueForm(), "league")


@blueprint.route("/tournament", methods=["GET", "POST"])
def tournament() -> str | Response:
    form = TournamentForm()
    if (title := request.values.get("field")) in form.ready_made:
        form.begin_from(title)
        return _page(form, "tournament")
    return _next_step(form, "tournament")


@blueprint.get("/teams")
def teams() -> list[dict[str, str]]:
    return [
        {"name": team.abroad().name, "record": f"{team.wins}-{team.losses}", "league": league_of(team.league).name}
        for team in teams_like(request.args.get("like", ""))
    ]


def _next_step(form: StartForm, kind: str) -> str | Response:
    """Both steps are one form, so whichever is not showing still carries what was typed in it."""
    step, preview = request.form.get("do"), None
    if step == "more rows" and "rows" in form:
        form["rows"].add_rows()
    elif step != "change" and form.validate_on_submit():
        if step in ("start", "play"):
            with form.refusals():
                plays = step == "play" and isinstance(form, SeasonForm)
                outcome = (form.play_through if plays else form.start)(current.access())
                return done(welcomed(outcome), url().of(outcome.situation.competition.name).front())
        if form.errors.keys() <= {*form.LAST_FIELDS, None}:
            with form.refusals():
                preview = preview_of(form.draft())
    if preview and step == "spell out" and isinstance(form, TournamentForm):
        form.spell_out(preview.competition.entrants)
        preview = None
    if preview:
        form.drawn_seed.data = str(preview.competition.seed) if form.seed.number is None else ""
    return _page(form, kind, preview)


def _page(form: StartForm, kind: str, preview: Preview | None = None) -> str:
    return page(f"web/starting/{kind}.html", "new", form=form, kind=kind, preview=preview)

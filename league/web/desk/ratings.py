"""These pages set every team's rating and owner."""

from flask import Blueprint
from werkzeug import Response

from engine.errors import InputError
from engine.rules.matchup import SEASON_GAMES
from league.actions.support.access import Outcome
from league.actions.teams import ratings as actions
from league.web import current
from league.web.desk.attempts import attempt, form_for
from league.web.forms.base import Form, change, typed
from league.web.forms.fields import whole_number
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("ratings", __name__)


@blueprint.route("/ratings", methods=["GET", "POST"])
def ratings() -> str | Response:
    situation, form = current.situation(), form_for("rate", Form)
    entrants = situation.competition.entrants
    texts = {team: typed().get(f"team-{team.id}", str(team.rating)) for team in entrants}
    wanted = {team: whole_number(text) for team, text in texts.items()}
    faulty = [team for team, rating in wanted.items() if rating is None or rating > SEASON_GAMES]

    def rate() -> Outcome:
        if faulty:
            raise InputError(f"Give {faulty[0].name} a whole number of wins, from 0 to {SEASON_GAMES}.")
        by_code = {team.code: rating or 0 for team, rating in wanted.items()}
        return actions.set_ratings(current.access(), actions.RatingsRequest(**change(), ratings=by_code))

    return attempt("rate", form, rate, url().front()) or page(
        "web/desk/ratings.html",
        "desk",
        form=form,
        typed=texts,
        faulty=faulty,
        has_begun=any(game.has_started for game in situation.games),
    )


@blueprint.route("/owners", methods=["GET", "POST"])
def owners() -> str | Response:
    form, entrants = form_for("own", Form), current.edition().entrants
    texts = {team: typed().get(f"team-{team.id}", team.owner or "") for team in entrants}

    def give() -> Outcome:
        by_code = {team.code: text for team, text in texts.items()}
        return actions.set_owners(current.access(), actions.OwnersRequest(**change(), owners=by_code))

    return attempt("own", form, give, url().page("teams")) or page(
        "web/desk/owners.html", "desk", form=form, typed=texts
    )

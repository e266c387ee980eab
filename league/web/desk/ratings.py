"""Set every team's rating or owner on one page."""

from flask import Blueprint
from werkzeug import Response

from engine.errors import InputError
from engine.rules.matchup import SEASON_GAMES
from league.actions.support.access import Outcome
from league.actions.teams import ratings as actions
from league.web import current
from league.web.desk.attempts import form_for, submit_form
from league.web.forms.base import Form, change_fields, typed_values
from league.web.forms.fields import whole_number
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("ratings", __name__)


@blueprint.route("/ratings", methods=["GET", "POST"])
def ratings() -> str | Response:
    situation, form = current.situation(), form_for("rate", Form)
    entrants = situation.competition.entrants
    texts = {team: typed_values().get(f"team-{team.id}", str(team.rating)) for team in entrants}
    new_ratings = {team: whole_number(text) for team, text in texts.items()}
    faulty = [team for team, rating in new_ratings.items() if rating is None or rating > SEASON_GAMES]

    def save() -> Outcome:
        if faulty:
            raise InputError(f"Give {faulty[0].name} a whole number of wins, from 0 to {SEASON_GAMES}.")
        by_code = {team.code: rating or 0 for team, rating in new_ratings.items()}
        return actions.set_ratings(current.access(), actions.RatingsRequest(**change_fields(), ratings=by_code))

    return submit_form("rate", form, save, url().front()) or page(
        "web/desk/ratings.html",
        "desk",
        form=form,
        typed=texts,
        faulty=faulty,
        has_begun=any(game.has_started for game in situation.games),
    )


@blueprint.route("/owners", methods=["GET", "POST"])
def owners() -> str | Response:
    form, entrants = form_for("own", Form), current.snapshot().entrants
    texts = {team: typed_values().get(f"team-{team.id}", team.owner or "") for team in entrants}

    def save() -> Outcome:
        by_code = {team.code: text for team, text in texts.items()}
        return actions.set_owners(current.access(), actions.OwnersRequest(**change_fields(), owners=by_code))

    return submit_form("own", form, save, url().page("teams")) or page(
        "web/desk/owners.html", "desk", form=form, typed=texts
    )

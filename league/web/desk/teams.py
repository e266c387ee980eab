"""One team: a new name, a replacement, a withdrawal."""

from flask import Blueprint
from werkzeug import Response
from wtforms import StringField

from league.actions.support.access import Outcome
from league.actions.teams import team_changes as actions
from league.competition.progress.placings import still_in
from league.web import current
from league.web.desk.attempts import attempt, form_for
from league.web.forms.base import Form, change
from league.web.responses import page
from league.web.starting.team_rows import in_full
from league.web.urls import url

blueprint = Blueprint("teams", __name__)


class RenameForm(Form):
    new_name = StringField("Name", description="Its games and its players stay as they are.")


class ReplaceForm(Form):
    newcomer = StringField(
        "The team to take its place",
        description="Type to find a real team, as “1996 Bulls”. Or make one up with its wins, as “Otters:45”.",
        filters=[in_full],
    )


@blueprint.get("/teams")
def teams() -> str:
    return page("web/desk/teams.html", "desk")


@blueprint.route("/teams/<int:number>", methods=["GET", "POST"])
def team(number: int) -> str | Response:
    access, entrant, edition = current.access(), current.entrant(number), current.edition()
    code, there, games = entrant.code, url().team(entrant.id), edition.games_of[entrant.id]
    rename = form_for("rename", RenameForm, new_name=entrant.name)
    replace, withdraw = form_for("replace", ReplaceForm), form_for("withdraw", Form)

    def renamed() -> Outcome:
        request = actions.RenameTeamRequest(**change(), team=code, new_name=rename.new_name.data or "")
        return actions.rename_team(access, request)

    def replaced() -> Outcome:
        request = actions.ReplaceTeamRequest(**change(), team=code, newcomer=replace.newcomer.data or "")
        return actions.replace_team(access, request)

    def withdrawn() -> Outcome:
        return actions.withdraw_team(access, actions.TeamChange(**change(), team=code))

    return (
        attempt("rename", rename, renamed, there)
        or attempt("replace", replace, replaced, there)
        or attempt("withdraw", withdraw, withdrawn, there)
        or page(
            "web/desk/team.html",
            "desk",
            entrant=entrant,
            rename=rename,
            replace=replace,
            withdraw=withdraw,
            has_played=any(game.has_started for game in games),
            games_left=sum(not game.result for game in games),
            is_in=not entrant.withdrawn and entrant.id in still_in(edition.situation),
        )
    )

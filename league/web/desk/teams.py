"""Rename, replace or withdraw one team."""

from flask import Blueprint
from werkzeug import Response
from wtforms import StringField

from league.actions.support.access import Outcome
from league.actions.teams import team_changes as actions
from league.actions.teams.rosters import teams_without_players
from league.competition.progress.placings import still_in
from league.web import current
from league.web.desk.attempts import form_for, submit_form
from league.web.forms.base import Form, change_fields
from league.web.responses import page
from league.web.starting.team_rows import expand_team_name
from league.web.urls import url

blueprint = Blueprint("teams", __name__)


class RenameForm(Form):
    new_name = StringField("Name", description="Its games and its players stay as they are.")


class ReplaceForm(Form):
    newcomer = StringField(
        "The team to take its place",
        description="Type to find a real team, like “1996 Bulls”. Or make one up with its wins, like “Otters:45”.",
        filters=[expand_team_name],
    )


@blueprint.get("/teams")
def teams() -> str:
    return page("web/desk/teams.html", "desk", without_players=teams_without_players(current.situation().competition))


@blueprint.route("/teams/<int:number>", methods=["GET", "POST"])
def team(number: int) -> str | Response:
    access, entrant, snapshot = current.access(), current.entrant(number), current.snapshot()
    code, team_page, games = entrant.code, url().team(entrant.id), snapshot.games_of[entrant.id]
    rename = form_for("rename", RenameForm, new_name=entrant.name)
    replace, withdraw = form_for("replace", ReplaceForm), form_for("withdraw", Form)

    def rename_team() -> Outcome:
        request = actions.RenameTeamRequest(**change_fields(), team=code, new_name=rename.new_name.data or "")
        return actions.rename_team(access, request)

    def replace_team() -> Outcome:
        request = actions.ReplaceTeamRequest(**change_fields(), team=code, newcomer=replace.newcomer.data or "")
        return actions.replace_team(access, request)

    def withdraw_team() -> Outcome:
        return actions.withdraw_team(access, actions.TeamChange(**change_fields(), team=code))

    return (
        submit_form("rename", rename, rename_team, team_page)
        or submit_form("replace", replace, replace_team, team_page)
        or submit_form("withdraw", withdraw, withdraw_team, team_page)
        or page(
            "web/desk/team.html",
            "desk",
            entrant=entrant,
            rename=rename,
            replace=replace,
            withdraw=withdraw,
            has_played=any(game.has_started for game in games),
            games_left=sum(not game.result for game in games),
            is_in=not entrant.withdrawn and entrant.id in still_in(snapshot.situation),
        )
    )

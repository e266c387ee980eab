"""Rename, replace or withdraw one team, or choose its colors."""

from flask import Blueprint
from werkzeug import Response
from werkzeug.exceptions import Forbidden
from wtforms import ColorField, StringField

from league.actions.support.access import Outcome
from league.actions.teams import team_changes as actions
from league.actions.teams.rosters import teams_without_players
from league.competition.progress.placings import still_in
from league.real_leagues.team_colors import colors_of
from league.web import current
from league.web.access.permissions import may_choose_colors
from league.web.desk.attempts import form_for, submit_form
from league.web.forms.base import Form, change_fields
from league.web.responses import page
from league.web.starting.team_rows import expand_team_name
from league.web.urls import url

blueprint = Blueprint("teams", __name__)


class RenameForm(Form):
    new_name = StringField("Name", description="Its games and its players stay as they are.")


class ColorsForm(Form):
    first = ColorField("Main color")
    second = ColorField("Second color")
    colors = StringField("Or type them", description="Names or codes, like “navy / gold” or “#007A33 / white”.")

    def chosen(self) -> str:
        """Return the colors that were typed, or else those that were picked."""
        return (self.colors.data or "").strip() or f"{self.first.data or ''} / {self.second.data or ''}"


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


@blueprint.route("/teams/<int:number>/colors", methods=["GET", "POST"])
def colors(number: int) -> str | Response:
    entrant = current.entrant(number)
    if not may_choose_colors(entrant.id):
        raise Forbidden("That is for this team's owner and the commissioner.")
    pair, team_page = colors_of(entrant), url().team(entrant.id)
    form, usual = form_for("colors", ColorsForm, first=pair.first, second=pair.second), form_for("usual", Form)

    def save(text: str) -> Outcome:
        request = actions.ColorsRequest(**change_fields(), team=entrant.code, colors=text)
        return actions.set_colors(current.access(), request)

    return (
        submit_form("colors", form, lambda: save(form.chosen()), team_page)
        or submit_form("usual", usual, lambda: save(""), team_page)
        or page("web/desk/colors.html", "teams", entrant=entrant, form=form)
    )

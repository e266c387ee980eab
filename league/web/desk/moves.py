"""Let the commissioner trade, sign, release and injure players.

A form here only puts its values in the address. With `preview` there too, the address shows what the move would do,
and a POST to it makes the move.
"""

from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import Any, ClassVar
from urllib.parse import urlencode

from flask import Blueprint, request
from werkzeug import Response
from wtforms import RadioField, StringField, ValidationError

from league.actions.teams import moves as actions
from league.actions.teams.moves import MoveOutcome
from league.competition.facts import Entrant
from league.competition.typed_cards import TypedCard
from league.errors import OptionError
from league.market.transfers import free_agents
from league.reports.views.moves.move_preview import PREVIEW_NOTE, preview_table
from league.reports.views.moves.move_wording import move_label, move_text
from league.reports.views.moves.roster_choices import roster_choices
from league.web import current
from league.web.forms.base import Form, change_fields
from league.web.forms.fields import WholeNumberField, choices
from league.web.responses import page, redirect_after
from league.web.urls import SENT_KEY, own_path, url

blueprint = Blueprint("moves", __name__)

_FREE_AGENTS_SHOWN = 24


class FigureField(StringField):
    """Holds a number that may have decimals, or nothing."""

    def __init__(self, label: str, **more: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal", "autocomplete": "off"}, **more)

    @property
    def figure(self) -> float | None:
        try:
            figure = float((self.data or "").replace(",", "."))
        except ValueError:
            return None
        return figure if isfinite(figure) else None

    def pre_validate(self, form: object) -> None:
        if self.figure is None and (self.data or "").strip():
            raise ValidationError("Give a number, such as 12 or 4.5.")


class TradeForm(Form):
    newcomer = StringField("Player", description="Any real player's season, as in 1996 Michael Jordan.")


class SigningForm(Form):
    field_aliases: ClassVar[dict[str, str]] = {"moves": "player"}
    player = StringField("Player", description="Any real player's season, as in 1996 Michael Jordan.")


class OwnPlayerForm(Form):
    field_aliases: ClassVar[dict[str, str]] = {"name": "player", "average": "points"}
    player = StringField("Name", render_kw={"autocomplete": "off"})
    position = RadioField("Position", choices=choices({"G": "Guard", "F": "Forward", "C": "Center"}), default="G")
    points = FigureField("Points")
    rebounds = FigureField("Rebounds")
    assists = FigureField("Assists")
    minutes = FigureField("Minutes")
    worth = FigureField(
        "Worth", description="About 10 for a starter, and 20 for a star. If it is empty, it follows from the points."
    )


class InjuryForm(Form):
    games = WholeNumberField("Games to miss", needed=True, description="0 brings an injured player back.")


@blueprint.route("/trade", methods=["GET", "POST"])
def trade() -> str | Response:
    situation, by_code = current.situation(), {team.code: team for team in _teams()}
    teams = [by_code[code] for code in dict.fromkeys(request.args.getlist("team")) if code in by_code]
    rosters = {team: roster_choices(situation, team) for team in teams}
    chosen, form = request.args.getlist("players"), TradeForm(formdata=request.args)

    def destination(team: Entrant, player: str) -> str:
        others = [other.code for other in teams if other != team]
        if not others:
            raise OptionError("A trade needs two teams; choose another one.")
        return others[0] if len(others) == 1 else request.args.get(f"to-{player}", others[0])

    def act(**fields: Any) -> MoveOutcome:
        legs = {one.id: destination(team, one.id) for team in teams for one in rosters[team] if one.id in chosen}
        if set(chosen) - legs.keys():
            raise OptionError("A player whom you chose is no longer on these teams; choose the players again.")
        moves = list(legs.items())
        if newcomer := (form.newcomer.data or "").strip():
            moves.append((newcomer, _chosen("signed-by", "the team that signs the player")))
        return actions.trade(current.access(), actions.TradeRequest(**fields, moves=moves))

    return _move_page("trade", form, act, rosters=rosters, chosen=chosen)


@blueprint.route("/sign", methods=["GET", "POST"])
def sign() -> str | Response:
    form = SigningForm(formdata=request.args)

    def act(**fields: Any) -> MoveOutcome:
        team = _chosen("team", "the team that signs the player")
        # A free agent's button overrides whatever is in the box.
        player = request.args.get("agent") or _chosen("player", "the player to sign")
        return actions.trade(current.access(), actions.TradeRequest(**fields, moves=[(player, team)]))

    return _move_page("sign", form, act, agents=free_agents(current.situation())[:_FREE_AGENTS_SHOWN])


@blueprint.route("/own-player", methods=["GET", "POST"])
def own_player() -> str | Response:
    form = OwnPlayerForm(formdata=request.args)

    def act(**fields: Any) -> MoveOutcome:
        figures = {name: form[name].figure for name in ("rebounds", "assists", "minutes", "worth")}
        card = TypedCard(form.player.data or "", form.position.data, average=form.points.figure, **figures)
        team = _chosen("team", "the team that signs the player")
        return actions.sign(current.access(), actions.SigningRequest(**fields, card=card, team=team))

    return _move_page("own_player", form, act)


@blueprint.route("/release", methods=["GET", "POST"])
def release() -> str | Response:
    def act(**fields: Any) -> MoveOutcome:
        player = _chosen("player", "the player to release")
        return actions.release(current.access(), actions.ReleaseRequest(**fields, player=player))

    return _move_page("release", Form(formdata=request.args), act)


@blueprint.route("/injure", methods=["GET", "POST"])
def injure() -> str | Response:
    form = InjuryForm(formdata=request.args)

    def act(**fields: Any) -> MoveOutcome:
        player, games = _chosen("player", "the player who is injured"), form.games.number or 0
        return actions.injure(current.access(), actions.InjuryRequest(**fields, player=player, games=games))

    return _move_page("injure", form, act)


def _move_page(kind: str, form: Form, act: Callable[..., MoveOutcome], **facts: Any) -> str | Response:
    """Make the move, or show its preview, or else show its form with any errors. `act` takes a request's fields."""
    is_asked = "preview" in request.args or "agent" in request.args
    if is_asked and form.validate():
        with form.catch_refusals():
            if request.method == "POST":
                return redirect_after(act(**change_fields()), url().page("moves"))
            return _preview_page(act(competition=current.name(), dry_run=True))
    roster_of = partial(roster_choices, current.situation())
    return page(f"web/moves/{kind}.html", "desk", kind=kind, form=form, teams=_teams(), roster_of=roster_of, **facts)


def _preview_page(outcome: MoveOutcome) -> str:
    move = outcome.after.moves[len(outcome.before.competition.moves)]
    values = {name: values for name, values in request.args.lists() if name not in ("preview", "agent", SENT_KEY)}
    return page(
        "web/moves/preview.html",
        "desk",
        label=move_label(move),
        text=move_text(outcome.after, move),
        table=preview_table(outcome.before, outcome.after),
        note=PREVIEW_NOTE,
        form_address=f"{own_path()}?{urlencode(values, doseq=True)}",
    )


def _teams() -> list[Entrant]:
    """Return the teams that can make a move, by name."""
    teams = (team for team in current.snapshot().entrants if team.packed_cards and not team.withdrawn)
    return sorted(teams, key=lambda team: team.name)


def _chosen(name: str, what: str) -> str:
    """Return a value from the address, or refuse because it is missing."""
    if value := request.args.get(name, "").strip():
        return value
    raise OptionError(f"Choose {what}.", field=name)

"""Play a competition's game roll by roll. The page is built only from stored data, so several devices can share it."""

from flask import redirect, request
from werkzeug import Response

from league.actions.games import rolling
from league.actions.support.access import Outcome
from league.competition.facts import Game
from league.competition.games.lookup import find_game, why_not_enter
from league.competition.games.under_way import game_marker
from league.errors import UnknownCompetitionError
from league.reports.views.bracket.series_standing import series_status_text
from league.reports.views.stories.game_story import story_opening
from league.web import current
from league.web.access import permissions
from league.web.app_state import app_state
from league.web.forms.base import ChangeFields, change_fields
from league.web.live_game.dice_form import DiceForm
from league.web.live_game.stored_game import scene_after
from league.web.live_game.turn import TurnStatus, leave_seat, turn_status
from league.web.memory.caches import checksum
from league.web.polling import Poll
from league.web.responses import messages_of, page, redirect_after, redirect_to
from league.web.urls import url

blueprint = current.competition_blueprint("live_game", __name__)


class _GameFields(ChangeFields):
    game: int
    saw: str | None


@blueprint.get("/games/<int:number>/table")
def show(number: int) -> str | Response:
    return _render(number, DiceForm())


@blueprint.get("/games/<int:number>/marker")
def marker(number: int) -> dict[str, str | bool]:
    try:
        game = current.cached().situation.by_number.get(number)
    except UnknownCompetitionError:
        return {"gone": True}
    if game is None:
        return {"marker": current.page_marker(current.cached().results_revision)}
    return {"marker": _live_game_marker(game, turn_status(game))}


@blueprint.post("/games/<int:number>/table")
def roll(number: int) -> str | Response:
    form = DiceForm()
    with form.catch_refusals():
        value = form.value()
        outcome = rolling.roll(current.access(), rolling.RollRequest(**_game_fields(number), roll=value))
        return _redirect_to_game(outcome, number, has_own_dice=value is not None)
    if form.refusal and form.refusal.field != "roll":
        raise form.refusal  # the game has changed, so the typed roll no longer applies
    return _render(number, form)


@blueprint.post("/games/<int:number>/back")
def back(number: int) -> Response:
    outcome = rolling.step_back(current.access(), rolling.LiveGameChange(**_game_fields(number)))
    return _redirect_to_game(outcome, number, has_own_dice="dice" in request.args)


@blueprint.post("/games/<int:number>/finish")
def finish(number: int) -> Response:
    outcome = rolling.finish(current.access(), rolling.LiveGameChange(**_game_fields(number)))
    match request.form.get("then"):
        case "watch":
            return redirect_to(url().to("watch.game", number=number) + "#playing")
        case "game":
            return redirect_after(outcome, url().game(number))
    return _redirect_to_game(outcome, number, has_own_dice=False)


@blueprint.post("/games/<int:number>/leave")
def leave(number: int) -> Response:
    leave_seat(find_game(current.situation(), number))
    return redirect_to(url().to("live_game.show", number=number, watch=1))


def _game_fields(number: int) -> _GameFields:
    """Return the fields of a request to change this game. The game's marker, if sent, replaces the revision."""
    fields, saw = change_fields(), request.form.get("saw")
    if saw is not None:
        fields["seen"] = None
    return {**fields, "game": number, "saw": saw}


def _redirect_to_game(outcome: Outcome, number: int, *, has_own_dice: bool) -> Response:
    """Redirect to the live game, without the usual notice of success.

    The page already shows what happened, and a notice would move the buttons from under the player's hand.
    """
    app_state().competitions.add(outcome)  # this makes a roll about 10 ms faster
    notices = [one for one in outcome.notices if one.kind != "done"]
    location = url().to("live_game.show", number=number, dice="own" if has_own_dice else None)
    return redirect_to(location, *messages_of(notices, changed=False))


def _render(number: int, form: DiceForm) -> str | Response:
    situation = current.situation()
    game = find_game(situation, number)
    if game.result and not game.rolls:
        return redirect(url().game(number), 303)  # any waiting notice is shown there
    turn = turn_status(game)
    marker_url = url().to("live_game.marker", number=number, watch=request.args.get("watch"))
    return page(
        "web/table/rolling.html",
        "table",
        game=game,
        scene=scene_after(game, game.rolls),
        turn=turn,
        saw=game_marker(situation.competition, game),
        poll=Poll(source=marker_url, marker=_live_game_marker(game, turn)),
        form=form,
        has_own_dice="dice" in request.args or request.method == "POST",
        obstacle=why_not_enter(situation, game),
        stakes=series_status_text(situation, game),
        story=story_opening(situation, game),
    )


def _live_game_marker(game: Game, turn: TurnStatus) -> str:
    """Return a live game's marker. Other games affect it only once this one is over and the page offers the next."""
    cached = current.cached()
    other_results = cached.results_revision if game.result and permissions.may("live_game.roll") else None
    game_checksum = f"{checksum((cached.setup_checksum, game, turn, other_results)):x}"
    # A shared server's forms survive a restart, so its live games need not all be fetched again at once.
    return game_checksum if app_state().share_config else current.page_marker(game_checksum)

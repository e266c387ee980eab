"""A competition's game at the table. The page comes from what is stored alone, so several devices can share it."""

from flask import redirect, request
from werkzeug import Response

from league.actions.games import rolling
from league.actions.support.access import Outcome
from league.competition.facts import Game
from league.competition.games.lookup import find_game, why_not_enter
from league.competition.games.under_way import game_stamp
from league.errors import UnknownCompetitionError
from league.reports.views.bracket.series_standing import series_news
from league.reports.views.stories.game_story import story_opening
from league.web import current
from league.web.access import permissions
from league.web.app_state import app_state
from league.web.forms.base import ChangeFields, change
from league.web.live_game.dice_form import DiceForm
from league.web.live_game.stored_game import scene_after
from league.web.live_game.turn import Turn, stand_up, turn_at
from league.web.memory.caches import checksum
from league.web.polling import Poll
from league.web.responses import done, go, messages_of, page
from league.web.urls import url

blueprint = current.competition_blueprint("table", __name__)


class _TableFields(ChangeFields):
    game: int
    saw: str | None


@blueprint.get("/games/<int:number>/table")
def table(number: int) -> str | Response:
    return _show(number, DiceForm())


@blueprint.get("/games/<int:number>/stamp")
def stamp(number: int) -> dict[str, str | bool]:
    try:
        game = current.cached().situation.by_number.get(number)
    except UnknownCompetitionError:
        return {"gone": True}
    return {"stamp": _stamp(game, turn_at(game)) if game else current.stamp(current.cached().results_revision)}


@blueprint.post("/games/<int:number>/table")
def roll(number: int) -> str | Response:
    form = DiceForm()
    with form.refusals():
        value = form.value()
        outcome = rolling.roll(current.access(), rolling.RollRequest(**_change(number), roll=value))
        return _return_to_table(outcome, number, has_own_dice=value is not None)
    if form.refusal and form.refusal.field != "roll":
        raise form.refusal  # the game has moved on, and what was typed with it
    return _show(number, form)


@blueprint.post("/games/<int:number>/back")
def back(number: int) -> Response:
    outcome = rolling.step_back(current.access(), rolling.TableChange(**_change(number)))
    return _return_to_table(outcome, number, has_own_dice="dice" in request.args)


@blueprint.post("/games/<int:number>/finish")
def finish(number: int) -> Response:
    outcome = rolling.finish(current.access(), rolling.TableChange(**_change(number)))
    match request.form.get("then"):
        case "watch":
            return go(url().to("watch.game", number=number) + "#playing")
        case "game":
            return done(outcome, url().game(number))
    return _return_to_table(outcome, number, has_own_dice=False)


@blueprint.post("/games/<int:number>/leave")
def leave(number: int) -> Response:
    stand_up(find_game(current.situation(), number))
    return go(url().to("table.table", number=number, watch=1))


def _change(number: int) -> _TableFields:
    fields, saw = change(), request.form.get("saw")
    if saw is not None:
        fields["seen"] = None
    return {**fields, "game": number, "saw": saw}


def _return_to_table(outcome: Outcome, number: int, *, has_own_dice: bool) -> Response:
    """The table itself shows what happened, and a notice would move the dice from under the player's hand."""
    app_state().competitions.add(outcome)  # which saves a roll about 10 ms
    notices = [one for one in outcome.notices if one.kind != "done"]
    location = url().to("table.table", number=number, dice="own" if has_own_dice else None)
    return go(location, *messages_of(notices, changed=False))


def _show(number: int, form: DiceForm) -> str | Response:
    situation = current.situation()
    game = find_game(situation, number)
    if game.result and not game.rolls:
        return redirect(url().game(number), 303)  # with any notice that is waiting
    turn = turn_at(game)
    return page(
        "web/table/rolling.html",
        "table",
        game=game,
        scene=scene_after(game, game.rolls),
        turn=turn,
        saw=game_stamp(situation.competition, game),
        poll=Poll(
            source=url().to("table.stamp", number=number, watch=request.args.get("watch")), stamp=_stamp(game, turn)
        ),
        form=form,
        has_own_dice="dice" in request.args or request.method == "POST",
        obstacle=why_not_enter(situation, game),
        stakes=series_news(situation, game),
        story=story_opening(situation, game),
    )


def _stamp(game: Game, turn: Turn) -> str:
    """Return a table's stamp. Other games change it only once this one is over, and the next is on offer."""
    cached = current.cached()
    other_results = cached.results_revision if game.result and permissions.may("table.roll") else None
    stamp = f"{checksum((cached.setup_checksum, game, turn, other_results)):x}"
    # A shared server's forms outlive a restart, so its tables need not all be fetched again at once.
    return stamp if app_state().door else current.stamp(stamp)

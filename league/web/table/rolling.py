"""A competition's game at the table. The page comes from what is stored alone, so several devices can share it."""

from flask import request
from werkzeug import Response

from league.actions import rolling
from league.actions.frame import Outcome
from league.actions.scoring import GameChange
from league.competition.lookup import find_game, why_not_enter
from league.reports.site.stakes import series_news
from league.reports.views.game_story import story_opening
from league.web import current
from league.web.forms import change
from league.web.responses import done, go, messages_of, page
from league.web.shared import shared
from league.web.table.dice_form import DiceForm
from league.web.table.stored_game import scene_after
from league.web.urls import url

blueprint = current.competition_blueprint("table", __name__)


@blueprint.get("/games/<int:number>/table")
def table(number: int) -> str | Response:
    return _show(number, DiceForm())


@blueprint.post("/games/<int:number>/table")
def roll(number: int) -> str | Response:
    form = DiceForm()
    with form.refusals():
        value = form.value()
        outcome = rolling.roll(current.access(), rolling.RollRequest(**change(), game=number, roll=value))
        return _return_to_table(outcome, number, has_own_dice=value is not None)
    if form.refusal and form.refusal.field != "roll":
        raise form.refusal  # the game has moved on, and what was typed with it
    return _show(number, form)


@blueprint.post("/games/<int:number>/back")
def back(number: int) -> Response:
    outcome = rolling.step_back(current.access(), GameChange(**change(), game=number))
    return _return_to_table(outcome, number, has_own_dice="dice" in request.args)


@blueprint.post("/games/<int:number>/finish")
def finish(number: int) -> Response:
    outcome = rolling.finish(current.access(), GameChange(**change(), game=number))
    match request.form.get("then"):
        case "watch":
            shared().editions.keep(outcome)
            return go(url().to("watch.game", number=number) + "#playing")
        case "game":
            return done(outcome, url().game(number))
    return _return_to_table(outcome, number, has_own_dice=False)


def _return_to_table(outcome: Outcome, number: int, *, has_own_dice: bool) -> Response:
    """The table itself shows what happened, and a notice would move the dice from under the player's hand."""
    shared().editions.keep(outcome)
    notices = [one for one in outcome.notices if one.kind != "done"]
    location = url().to("table.table", number=number, dice="own" if has_own_dice else None)
    return go(location, *messages_of(notices, changed=False))


def _show(number: int, form: DiceForm) -> str | Response:
    situation = current.situation()
    game = find_game(situation, number)
    if game.result and not game.rolls:
        return go(url().game(number))
    return page(
        "web/table/rolling.html",
        "table",
        game=game,
        scene=scene_after(situation, game, game.rolls),
        form=form,
        has_own_dice="dice" in request.args or request.method == "POST",
        obstacle=why_not_enter(situation, game),
        stakes=series_news(situation, game),
        story=story_opening(situation, game),
    )

"""One game between any two teams: choosing it, its odds, its table and its report."""

from flask import Blueprint, abort, redirect, request, session
from werkzeug import Response

from engine.odds.pregame import game_odds, series_odds
from league.actions.games import single_game
from league.actions.games.single_game import Exhibition
from league.actions.queries import reporting
from league.real_leagues.teams import parse_team
from league.reports.views.games.odds import margin_bands
from league.reports.views.wording import matchup_text
from league.stats.box_scores import player_of_the_game, result_lines
from league.web.app_state import app_state
from league.web.downloads.printable import printed_or_printable
from league.web.live_game.dice_form import DiceForm
from league.web.live_game.scene import scene_of
from league.web.live_game.single_forms import MatchupForm
from league.web.responses import go, page
from league.web.urls import url

blueprint = Blueprint("single", __name__, url_prefix="/game")

_LONGEST_PRINTING = 120  # seconds


@blueprint.get("")
def choose() -> str | Response:
    form, odds = MatchupForm(), None
    if "do" in request.args and form.validate():
        with form.refusals():
            if request.args["do"] == "play":
                return redirect(url().to("single.table", **form.address(form.dealt().seed)))
            setup, best_of = form.odds()
            game = game_odds(setup)
            odds = {
                "teams": [setup.visitor, setup.home],
                "matchup": matchup_text(setup),
                "game": game,
                "best_of": best_of,
                "series": best_of and series_odds(setup, best_of),
                "bands": margin_bands(game),
            }
    return page("web/table/matchup.html", "single", form=form, odds=odds)


@blueprint.get("/table")
def table() -> str:
    return _show(*_game(), DiceForm())


@blueprint.post("/table")
def roll() -> str | Response:
    (form, dealt), dice = _game(), DiceForm()
    with dice.refusals():
        value = dice.value()
        return _on_to(form, dealt, single_game.with_roll(dealt, form.rolled(), value), value is not None)
    return _show(form, dealt, dice)


@blueprint.post("/back")
def back() -> Response:
    form, dealt = _game()
    kept = request.args.get("finished_after", -1, type=int)
    return _on_to(form, dealt, form.rolled()[:kept], "dice" in request.args)


@blueprint.post("/finish")
def finish() -> Response:
    form, dealt = _game()
    rolls = single_game.finished(dealt, form.rolled()).result.rolls or ()
    # The address says where the computer took over, so that one step back returns there.
    return go(url().to("single.table", **form.address(dealt.seed, rolls), finished_after=len(form.rolled())))


@blueprint.get("/report")
def report() -> Response:
    form, dealt = _game()
    game = single_game.finished(dealt, form.rolled())
    asked = reporting.ReportRequest(format="pdf", paper=session.get("paper", "letter"))
    job = app_state().jobs.start(
        "a single game's report",
        (request.query_string, asked),
        lambda _: printed_or_printable(lambda how: reporting.exhibition_file(game, how), asked),
    )
    job.wait(_LONGEST_PRINTING)
    return redirect(url().to("printing.file", key=job.id))


def _game() -> tuple[MatchupForm, Exhibition]:
    form = MatchupForm()
    if not form.validate() or form.seed.number is None:
        abort(404)
    return form, form.dealt()


def _on_to(form: MatchupForm, dealt: Exhibition, rolls: tuple[int, ...], has_own_dice: bool) -> Response:
    return go(url().to("single.table", **form.address(dealt.seed, rolls), dice="own" if has_own_dice else None))


def _show(form: MatchupForm, dealt: Exhibition, dice: DiceForm) -> str:
    rolls = form.rolled()
    codes = tuple(parse_team(field.data or "").code for field in (form.visitor, form.home))
    scene, standout = scene_of(dealt.setup, dealt.rosters, rolls, codes), None
    if scene.state.finished:
        result = single_game.finished(dealt, rolls).result
        standout = player_of_the_game(result_lines(dealt.setup, dealt.rosters, result), result)
    return page(
        "web/table/single.html",
        "single",
        scene=scene,
        form=dice,
        has_own_dice="dice" in request.args or request.method == "POST",
        teams=form.address(),
        here=form.address(dealt.seed, rolls),
        finished_after=request.args.get("finished_after", type=int),
        standout=standout,
    )

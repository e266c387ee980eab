"""Serve one game between any two teams: the choice of teams, the odds, the live game and its report."""

from flask import Blueprint, abort, redirect, request, session
from werkzeug import Response

from engine.odds.pregame import game_odds, series_odds
from league.actions.games import single_game
from league.actions.games.single_game import Exhibition
from league.actions.queries import reporting
from league.competition.facts import Entrant
from league.real_leagues.teams import parse_team
from league.reports.views.games.figures import standout_figures
from league.reports.views.games.odds import margin_bands
from league.reports.views.wording import matchup_text
from league.stats.box_scores import player_of_the_game, result_lines
from league.web.app_state import app_state
from league.web.downloads.printable import make_file_or_printable_page, offered_format
from league.web.live_game.dice_form import DiceForm
from league.web.live_game.scene import scene_of
from league.web.live_game.single_forms import MatchupForm
from league.web.responses import page, redirect_to
from league.web.urls import url

blueprint = Blueprint("single", __name__, url_prefix="/game")

_WAIT_SECONDS = 1.5


@blueprint.get("")
def choose() -> str | Response:
    form, odds = MatchupForm(), None
    if "do" in request.args and form.validate():
        with form.catch_refusals():
            if request.args["do"] == "play":
                return redirect(url().to("single.show", **form.address(form.exhibition().seed)))
            setup, best_of = form.odds()
            game = game_odds(setup)
            odds = {
                "teams": [setup.visitor, setup.home],
                "entrants": _entrants(form),
                "matchup": matchup_text(setup),
                "game": game,
                "best_of": best_of,
                "series": best_of and series_odds(setup, best_of),
                "bands": margin_bands(game),
            }
    return page("web/table/matchup.html", "single", form=form, odds=odds)


@blueprint.get("/table")
def show() -> str:
    return _render(*_game_in_address(), DiceForm())


@blueprint.post("/table")
def roll() -> str | Response:
    (form, exhibition), dice = _game_in_address(), DiceForm()
    with dice.catch_refusals():
        value = dice.value()
        return _redirect_to_game(
            form, exhibition, single_game.with_roll(exhibition, form.rolled(), value), value is not None
        )
    return _render(form, exhibition, dice)


@blueprint.post("/back")
def back() -> Response:
    form, exhibition = _game_in_address()
    rolls_to_keep = request.args.get("finished_after", -1, type=int)
    return _redirect_to_game(form, exhibition, form.rolled()[:rolls_to_keep], "dice" in request.args)


@blueprint.post("/finish")
def finish() -> Response:
    form, exhibition = _game_in_address()
    rolls = single_game.finish(exhibition, form.rolled()).result.rolls or ()
    # The address records where the computer took over, so that one step back returns there.
    return redirect_to(
        url().to("single.show", **form.address(exhibition.seed, rolls), finished_after=len(form.rolled()))
    )


@blueprint.get("/report")
def report() -> str:
    form, exhibition = _game_in_address()
    game = single_game.finish(exhibition, form.rolled())
    asked = reporting.ReportRequest(format=offered_format("pdf"), paper=session.get("paper", "letter"))
    job = app_state().jobs.start(
        "a single game's report",
        (request.query_string, asked),
        lambda _: make_file_or_printable_page(lambda how: reporting.exhibition_file(game, how), asked),
    )
    return page(
        "web/table/single_report.html",
        "single",
        job=job,
        made=job.result() if job.wait(_WAIT_SECONDS) else None,
        wanted=asked.format,
        here=form.address(exhibition.seed, form.rolled()),
    )


def _game_in_address() -> tuple[MatchupForm, Exhibition]:
    """Return the form and the game that the address describes, or answer 404."""
    form = MatchupForm()
    if not form.validate() or form.seed.number is None:
        abort(404)
    return form, form.exhibition()


def _redirect_to_game(
    form: MatchupForm, exhibition: Exhibition, rolls: tuple[int, ...], has_own_dice: bool
) -> Response:
    return redirect_to(
        url().to("single.show", **form.address(exhibition.seed, rolls), dice="own" if has_own_dice else None)
    )


def _entrants(form: MatchupForm) -> tuple[Entrant, ...]:
    return tuple(parse_team(field.data or "") for field in (form.visitor, form.home))


def _render(form: MatchupForm, exhibition: Exhibition, dice: DiceForm) -> str:
    rolls = form.rolled()
    scene, standout = scene_of(exhibition.setup, exhibition.rosters, rolls, _entrants(form)), None
    if scene.state.finished:
        result = single_game.finish(exhibition, rolls).result
        standout = player_of_the_game(result_lines(exhibition.setup, exhibition.rosters, result), result)
    return page(
        "web/table/single.html",
        "single",
        scene=scene,
        form=dice,
        has_own_dice="dice" in request.args or request.method == "POST",
        teams=form.address(),
        here=form.address(exhibition.seed, rolls),
        finished_after=request.args.get("finished_after", type=int),
        standout=standout,
        standout_figures=standout and standout_figures(standout.line),
    )

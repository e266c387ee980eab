"""What an open page polls for. In a busy league most changes are rolls, which few pages show and need fetch again."""

from typing import NamedTuple

from flask import request

from engine.game import State, walk
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.under_way import game_stamp
from league.web import current
from league.web.app_state import app_state
from league.web.urls import url


class Poll(NamedTuple):
    source: str
    stamp: str


def poll_for_results(game: Game | None = None, *, with_scores: bool = False) -> Poll:
    """For a page that shows no rolls but those of this game. `with_scores` brings the score of each game under way."""
    source = url().to("reading.stamp", of="scores" if with_scores else "results", game=game and game.number)
    return Poll(source=source, stamp=results_stamp(game))


def results_stamp(game: Game | None) -> str:
    kept = current.kept()
    return current.stamp(f"{kept.settled}-{game_stamp(kept.edition.competition, game)}" if game else kept.settled)


def state_of(game: Game) -> State:
    kept = current.kept()
    setup = setup_of(kept.edition.competition, game)
    return kept.remember(("state", game.number, game.rolls), lambda: walk(setup, game.rolls)[0])


def live_scores() -> dict[str, str]:
    """By the ids of the elements that show them."""
    kept = current.kept()

    def texts() -> dict[str, str]:
        found: dict[str, str] = {}
        for game in kept.under_way:
            state, key = state_of(game), f"live-{game.number}"
            found |= {f"{key}-0": str(state.visitor_points), f"{key}-1": str(state.home_points), key: state.period}
        return found

    return kept.remember(("scores", kept.revision), texts)


def after_a_post(_error: BaseException | None) -> None:
    if request.method == "POST":
        app_state().pulse.forget()

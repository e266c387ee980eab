"""What an open page polls for: a stamp, which changes when the page must be fetched again.

In a busy league most changes are rolls, so a roll changes the stamps of only those pages that show its game. Stamps
are made from revisions and from whole records, so that a new field of a team or a game needs nothing here.
"""

from typing import NamedTuple

from engine.rules.game import State, walk
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.web import current
from league.web.memory.caches import checksum
from league.web.urls import url


class Poll(NamedTuple):
    source: str  # the address that answers with the current stamp
    stamp: str


def poll_for_results(game: Game | None = None, *, with_scores: bool = False) -> Poll:
    """Return the poll of a page that shows no game's rolls but this one's.

    With `with_scores`, each answer also brings the score of every game under way.
    """
    source = url().to("reading.stamp", of="scores" if with_scores else "results", game=game and game.number)
    return Poll(source=source, stamp=results_stamp(game))


def results_stamp(game: Game | None) -> str:
    """Return a stamp that changes with everything but the rolls of other games."""
    revision = current.cached().results_revision
    return current.stamp(f"{revision}-{checksum(game):x}" if game else revision)


def state_of(game: Game) -> State:
    """Return the state of a game after all its rolls."""
    return walk(setup_of(current.cached().competition, game), game.rolls)[0]


def live_scores() -> dict[str, str]:
    """Return the points and the period of each game under way, by the ids of the elements that show them."""
    texts: dict[str, str] = {}
    for game in current.cached().under_way:
        state, key = state_of(game), f"live-{game.number}"
        texts |= {f"{key}-0": str(state.visitor_points), f"{key}-1": str(state.home_points), key: state.period}
    return texts

"""Make the markers that open pages poll for. A marker is a short text that changes when a page must be fetched again.

In a busy league most changes are rolls, so a roll changes the markers of only those pages that show its game. Markers
are made from revisions and from whole records, so a new field of a team or a game needs no change here.

"""

from typing import NamedTuple

from engine.rules.game import State, replay_so_far
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.web import current
from league.web.memory.caches import checksum
from league.web.urls import url


class Poll(NamedTuple):
    """Holds what a page needs in order to poll."""

    source: str  # the URL that returns the current marker
    marker: str  # its value when the page was rendered


def poll_for_results(game: Game | None = None, *, with_scores: bool = False) -> Poll:
    """Return the poll for a page that shows the rolls of no game except this one.

    With `with_scores`, for the front page, each response also has the score of every game under way.
    """
    source = url().to("reading.marker", of="scores" if with_scores else "results", game=game and game.number)
    return Poll(source=source, marker=front_marker(game) if with_scores else results_marker(game))


def results_marker(game: Game | None) -> str:
    """Return a marker that changes with everything except the rolls of other games."""
    revision = current.cached().results_revision
    return current.page_marker(f"{revision}-{checksum(game):x}" if game else revision)


def front_marker(game: Game | None) -> str:
    """Return the front page's marker, which also changes with the offers that its reader may see."""
    return f"{results_marker(game)}-{offers_marker()}" if current.offers() else results_marker(game)


def offers_marker(*also: object) -> str:
    """Return a text that changes with the offers that the reader may see, and with the values in `also`."""
    return f"{checksum((current.offers(), also)):x}"


def state_of(game: Game) -> State:
    """Return the state of a game after all its rolls."""
    return replay_so_far(setup_of(current.cached().competition, game), game.rolls)[0]


def live_scores() -> dict[str, str]:
    """Return the points and the period of each game under way, by the ids of the elements that show them."""
    texts: dict[str, str] = {}
    for game in current.cached().under_way:
        state, key = state_of(game), f"live-{game.number}"
        texts |= {f"{key}-0": str(state.visitor_points), f"{key}-1": str(state.home_points), key: state.period}
    return texts

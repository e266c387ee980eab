"""Choosing the teams to follow."""

from collections.abc import Sequence

from league.competition.naming import find_entrant
from league.competition.placings import still_in
from league.competition.situation import Situation
from league.errors import GameError


def teams_to_follow(situation: Situation, spellings: Sequence[str]) -> tuple[int, ...]:
    """A team that is followed already may stay so, whatever has become of it."""
    competition = situation.competition
    entrants = dict.fromkeys(find_entrant(competition.entrants, text) for text in spellings)
    alive = still_in(situation)
    for entrant in entrants:
        if entrant.id in competition.followed:
            continue
        if situation.champion is not None and not situation.unplayed:
            raise GameError(f"{competition.name} is over; to play {entrant.name} yourself, undo it or start another.")
        if entrant.withdrawn:
            raise GameError(f"{entrant.name} has withdrawn; follow another team, or undo the withdrawal.")
        if entrant.id not in alive:
            raise GameError(f"{entrant.name} is out and has no games left; follow a team that is still in.")
    return tuple(entrant.id for entrant in entrants)

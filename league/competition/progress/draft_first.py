"""Refuse what has to wait for the end of a draft, when the teams get their players and their strength."""

from engine.errors import WayOut
from league.competition.facts import Competition
from league.errors import MoveError


def check_draft_is_over(competition: Competition, refused: str = "No game can be played") -> None:
    """Raise `MoveError` if a draft is under way. `refused` begins the sentence."""
    if competition.is_drafting:
        raise MoveError(f"{refused} until the draft is over; ", WayOut("draft", "finish the draft"), " first.")

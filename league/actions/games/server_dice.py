"""Require the server's dice, for a league whose members do not want to rely on one another's rolls."""

from dataclasses import dataclass

from league.actions.editing import editing
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition
from league.competition.resolver import resolve
from league.errors import GameError
from league.store.log import Action


@dataclass(frozen=True, kw_only=True)
class DiceRequest(Change):
    server_dice: bool


def choose_dice(access: Access, request: DiceRequest) -> Outcome:
    with editing(access, request) as edit:
        new = edit.competition._replace(server_dice=request.server_dice)
        description = "requiring the server's dice" if new.server_dice else "allowing any dice"
        return edit.save(resolve(new), Action("dice", description), dice_text(new))


def dice_text(competition: Competition) -> str:
    if competition.server_dice:
        return (
            f"{competition.name} requires the server's dice: hmb makes every roll, nobody can predict one or take it "
            "back, and only the commissioner can type a score."
        )
    return f"{competition.name} allows any dice: real ones, or the computer's, which follow from its dice seed."


def refuse_under_server_dice(competition: Competition, consequence: str, field: str | None = None) -> None:
    """Refuse if the competition requires the server's dice. `consequence` ends the message."""
    if competition.server_dice:
        raise GameError(f"{competition.name} requires the server's dice, so {consequence}.", field=field)

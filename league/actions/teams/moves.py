"""Trade, sign, release and injure players. Each move applies to the games that have not begun."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.actions.editing import Edit, editing
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition
from league.competition.naming import find_entrant
from league.errors import OptionError, errors_for_field
from league.market import transfers
from league.market.transfers import Leg
from league.reports.views.moves.move_wording import move_text, totals_text
from league.store.log import Action, ActionName


@dataclass(frozen=True, kw_only=True)
class TradeRequest(Change):
    moves: Sequence[tuple[str, str]]  # each is a player and the team that gets the player


@dataclass(frozen=True, kw_only=True)
class ReleaseRequest(Change):
    player: str


@dataclass(frozen=True, kw_only=True)
class InjuryRequest(Change):
    player: str
    games: int  # 0 brings the player back


def trade(access: Access, request: TradeRequest) -> Outcome:
    """Move each player to a team, as one change. A player whose name has a year comes from outside."""
    with editing(access, request) as edit, errors_for_field("moves"):
        if not request.moves:
            raise OptionError("A trade needs at least one player; choose who goes where.")
        legs = [Leg(player, find_entrant(edit.competition.entrants, team).id) for player, team in request.moves]
        return save_move(edit, transfers.trade(edit.situation, legs), "trade")


def release(access: Access, request: ReleaseRequest) -> Outcome:
    with editing(access, request) as edit, errors_for_field("player"):
        return save_move(edit, transfers.trade(edit.situation, [Leg(request.player, None)]), "release")


def injure(access: Access, request: InjuryRequest) -> Outcome:
    with editing(access, request) as edit, errors_for_field("player"):
        return save_move(edit, transfers.injure(edit.situation, request.player, request.games), "injure")


def save_move(edit: Edit, after: Competition, name: ActionName) -> Outcome:
    """Store a competition that has one more move, and say what that did to the teams."""
    move = after.moves[len(edit.competition.moves)]
    players = ", ".join(one.player for one in move.transfers)
    action = Action(name, f"the {move.kind} of {players}")
    return edit.save(edit.resolve_or_refuse(after), action, f"{move_text(after, move)} {totals_text(after, move)}")

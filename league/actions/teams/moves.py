"""Trade, sign, release and injure players. Each move applies to the games that have not begun."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.players.cards import Card
from engine.rules.house_rules import ERA_PACE
from engine.rules.matchup import PRINTED_PACE
from league.actions.editing import Edit, editing
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition, Entrant
from league.competition.naming import find_entrant
from league.competition.situation import Situation
from league.competition.typed_cards import TypedCard, as_typed, card_problems
from league.errors import NameTakenError, OptionError, errors_for_field
from league.market import transfers
from league.market.transfers import Leg
from league.notices import notice
from league.reports.views.moves.move_wording import move_label, move_text, totals_text
from league.setup.cards import complete_cards, spelling_key
from league.store.log import Action, ActionName
from league.text import join_few


@dataclass(frozen=True, kw_only=True)
class MoveRequest(Change):
    dry_run: bool = False  # check the move and work it out, but store nothing


@dataclass(frozen=True, kw_only=True)
class TradeRequest(MoveRequest):
    moves: Sequence[tuple[str, str]]  # each is a player and the team that gets the player


@dataclass(frozen=True, kw_only=True)
class SigningRequest(MoveRequest):
    card: TypedCard  # a player of the user's own
    team: str


@dataclass(frozen=True, kw_only=True)
class ReleaseRequest(MoveRequest):
    player: str


@dataclass(frozen=True, kw_only=True)
class InjuryRequest(MoveRequest):
    player: str
    games: int  # 0 brings the player back


@dataclass(frozen=True, kw_only=True)
class MoveOutcome(Outcome):
    """Adds both sides of the move, so that its odds can be forecast once the transaction is over."""

    before: Situation
    after: Competition  # with the move, even in a dry run


def trade(access: Access, request: TradeRequest) -> MoveOutcome:
    """Move each player to a team, as one change. A player whose name has a year comes from outside."""
    with editing(access, request, reading_only=request.dry_run) as edit, errors_for_field("moves"):
        if not request.moves:
            raise OptionError("A trade needs at least one player; choose who goes where.")
        legs = [Leg(player, find_entrant(edit.competition.entrants, team).id) for player, team in request.moves]
        return _finish(edit, request, transfers.trade(edit.situation, legs), "trade")


def sign(access: Access, request: SigningRequest) -> MoveOutcome:
    """Sign a player of the user's own. The figures that were left out get their defaults."""
    with editing(access, request, reading_only=request.dry_run) as edit, errors_for_field("team"):
        team = find_entrant(edit.competition.entrants, request.team)
        leg = Leg(_own_card(edit.competition, team, request.card), team.id)
        return _finish(edit, request, transfers.trade(edit.situation, [leg]), "trade")


def release(access: Access, request: ReleaseRequest) -> MoveOutcome:
    with editing(access, request, reading_only=request.dry_run) as edit, errors_for_field("player"):
        return _finish(edit, request, transfers.trade(edit.situation, [Leg(request.player, None)]), "release")


def injure(access: Access, request: InjuryRequest) -> MoveOutcome:
    with editing(access, request, reading_only=request.dry_run) as edit, errors_for_field("player"):
        return _finish(edit, request, transfers.injure(edit.situation, request.player, request.games), "injure")


def save_move(edit: Edit, after: Competition, name: ActionName) -> Outcome:
    """Store a competition that has one more move, and say what that did to the teams."""
    move = after.moves[len(edit.competition.moves)]
    action = Action(name, f"the {move_label(move)} of {join_few([one.player for one in move.transfers], 4)}")
    return edit.save(edit.resolve_or_refuse(after), action, f"{move_text(after, move)} {totals_text(after, move)}")


def _finish(edit: Edit, request: MoveRequest, after: Competition, name: ActionName) -> MoveOutcome:
    before = edit.situation
    if request.dry_run:
        notices = (notice("unchanged", "This is a preview, so nothing changed."),)
        outcome = Outcome(situation=before, revision=edit.revision, notices=notices)
    else:
        outcome = save_move(edit, after, name)
    return MoveOutcome(**vars(outcome), before=before, after=after)


def _own_card(competition: Competition, team: Entrant, typed: TypedCard) -> Card:
    """Check a typed card, and complete it as the card of a player who joins this team."""
    for problem in card_problems([typed]):
        if not problem.is_about_size:
            figure = "points" if problem.field == "average" else problem.field.replace("_", " ")
            raise OptionError(f"Check the player's {figure}: {problem.words.rstrip('.')}.", field=problem.field)
    for card in team.players.values():
        if spelling_key(card.name) == spelling_key(typed.name):
            raise NameTakenError(f"{team.name} has had a {card.name} already; choose another name.", field="name")
    scored = team.pace if ERA_PACE in competition.rules else PRINTED_PACE
    roster = [*map(as_typed, team.cards), typed]
    return complete_cards(roster, team.pace, team.cards, game_minutes=team.game_minutes, scored=scored)[-1]

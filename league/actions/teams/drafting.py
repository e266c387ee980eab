"""Make the picks of a draft. A person's pick and the computer's picks that follow it are one change, and one undo."""

from dataclasses import dataclass
from typing import NamedTuple

from league.actions.editing import Edit, editing
from league.actions.friends.invites import linked_owners
from league.actions.friends.owners import acting_player, team_owners
from league.actions.support.access import Access, Change, Outcome
from league.actions.support.pick_limits import pick_to_take_back, queues_in_use
from league.competition.facts import Competition, Entrant
from league.competition.moves import Pick
from league.competition.naming import find_entrant
from league.errors import ChangedMeanwhileError, MoveError, errors_for_field
from league.market.drafting import find_available, with_pick
from league.market.queues import with_following_picks, with_unasked_pick
from league.store import competitions
from league.store.log import Action
from league.text import count_of, join_few

_NAMED_PICKS = 5


@dataclass(frozen=True, kw_only=True)
class PickRequest(Change):
    """Asks for the pick that is due. With no `player`, `best` or `auto`, it only lets the computer catch up."""

    player: str | None = None  # a name, a label or an id
    best: bool = False  # the team's queue or else the computer makes this one pick, in place of `player`
    team: str | None = None  # the team that the user means to pick for; the pick is refused if it is not on the clock
    number: int | None = None  # of the pick that was due when the user looked; refused if another is due now
    auto: bool = False  # the computer makes all the picks that are left


def pick(access: Access, request: PickRequest) -> Outcome:
    """Make the pick that is due. Queues and the computer then pick, until a person has to choose."""
    with editing(access, request) as edit, errors_for_field("player"):
        competition, draft = edit.competition, edit.competition.draft
        if draft is None:
            raise MoveError(f"{competition.name} has no draft, so there is no pick to make.")
        if (turn := draft.next_turn) is None:
            raise MoveError(f"The draft of {competition.name} is over, so there is no pick to make.")
        _check_turn(edit, request, len(draft.picks) + 1, competition.entrants[turn.team])
        queues = queues_in_use(edit.connection, edit.stored, _teams_that_pick(edit, competition))
        if request.player is not None:
            competition = with_pick(competition, find_available(competition, draft, request.player))
        elif request.best:
            competition = with_unasked_pick(competition, queues)
        if request.auto:
            return save_picks(edit, with_following_picks(competition, (), queues))
        return save_picks(edit, caught_up(edit, competition))


def _check_turn(edit: Edit, request: PickRequest, number: int, due: Entrant) -> None:
    """Refuse a pick that is out of date or out of turn. Pick `number` is due, for the team `due`."""
    if request.number not in (None, number):
        raise ChangedMeanwhileError(
            f"Your page showed pick {request.number}, but pick {number} is due now, so nothing was saved; "
            "look at the board again."
        )
    if request.team is not None and (meant := find_entrant(edit.competition.entrants, request.team)).id != due.id:
        raise MoveError(f"It is the turn of {due.name}, not of {meant.name}; wait for your turn.")
    if edit.access.is_owner and due.id not in acting_player(edit.connection, edit.access, edit.stored).teams:
        raise MoveError(f"It is the turn of {due.name}; wait for your turn, or put the player in your queue.")


def take_back(access: Access, request: Change) -> Outcome:
    """Undo the last pick that a person made, with the queued and the computer's picks that followed it."""
    with editing(access, request) as edit:
        if request.seen not in (None, edit.revision):
            raise ChangedMeanwhileError("The draft has moved on, so nothing was taken back; look at the board again.")
        step = pick_to_take_back(edit.connection, edit.stored, access.invite)
        if step is None:
            raise MoveError("The last pick is not one that you can take back, so nothing was saved.")
        done = f"Took back {step.action.description}."
        if step.action.name == "pick":
            return edit.apply_undo(step, "undo", done)
        # Other changes came after the pick and must stay, so this is a change of its own.
        action = Action("take-back", f"taking back {step.action.description}")
        return edit.save(edit.resolve_or_refuse(step.competition), action, done)


class PlaceInDraft(NamedTuple):
    """Holds what one user needs to know about a draft, beyond its board."""

    pickers: dict[int, list[str]]  # the teams that people pick for, with those people's names where they are known
    to_take_back: str | None  # the pick that this user may take back, as the log describes it


def place_in_draft(access: Access, name: str) -> PlaceInDraft:
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
        competition, step = stored.competition, pick_to_take_back(connection, stored, access.invite)
        named = {team.id: [team.owner] for team in competition.entrants if team.owner}
        names = named | {team: list(people) for team, people in team_owners(connection, stored).items()}
        pickers = {team: names.get(team, []) for team in competition.teams_with_people(names)}
        return PlaceInDraft(pickers, step.action.description if step else None)


def caught_up(edit: Edit, competition: Competition) -> Competition:
    """Let queues and the computer pick until a person has to choose.

    If no team is a person's yet, it makes no pick: the user may want to choose a team, or to pick for them all.
    """
    people = _teams_that_pick(edit, competition) if competition.is_drafting else set()
    queues = queues_in_use(edit.connection, edit.stored, people)
    return with_following_picks(competition, people, queues) if people else competition


def _teams_that_pick(edit: Edit, competition: Competition) -> set[int]:
    """Return the teams whose picks people make: those that are followed, or that have an owner."""
    return competition.teams_with_people(linked_owners(edit.connection, edit.stored))


def save_picks(edit: Edit, competition: Competition) -> Outcome:
    """Store the picks that `competition` has beyond the stored ones, and say what they were."""
    picks = _new_picks(edit.competition, competition)
    if not picks:
        return edit.unchanged("It is not the computer's turn")
    is_all_computer = picks[0].by_computer and len(picks) > 1
    what = f"the computer's {count_of(len(picks), 'pick')}" if is_all_computer else f"the pick of {picks[0].name}"
    done = picks_text(edit.competition, competition)
    return edit.save(edit.resolve_or_refuse(competition), Action("pick", what), done)


def picks_text(before: Competition, after: Competition) -> str:
    """Say which picks were made between two states of a draft, and whether they ended it."""
    picks = _new_picks(before, after)
    sentences = [f"{one.name} goes to {after.entrants[one.team].name}." for one in picks if not one.by_computer]
    if names := [one.name for one in picks if one.by_computer]:
        sentences.append(f"The computer picked {join_few(names, _NAMED_PICKS)}.")
    if picks and not after.is_drafting:
        sentences.append("The draft is over, and the games can begin.")
    return " ".join(sentences)


def _new_picks(before: Competition, after: Competition) -> tuple[Pick, ...]:
    return after.draft.picks[len(before.draft.picks) :] if before.draft and after.draft else ()

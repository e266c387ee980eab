"""Make the picks of a draft. A person's pick and the computer's picks that follow it are one change, and one undo."""

from dataclasses import dataclass

from league.actions.editing import Edit, editing
from league.actions.friends.invites import linked_owners
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition
from league.competition.moves import Pick
from league.competition.naming import find_entrant
from league.errors import MoveError, errors_for_field
from league.market.drafting import computer_choice, find_available, with_computer_picks, with_pick
from league.store.log import Action
from league.text import count_of, join_few

_NAMED_PICKS = 5


@dataclass(frozen=True, kw_only=True)
class PickRequest(Change):
    """Asks for the pick that is due. With no `player`, `best` or `auto`, it only lets the computer catch up."""

    player: str | None = None  # a name, a label or an id
    best: bool = False  # the computer chooses this one pick, in place of `player`
    team: str | None = None  # the team that the user means to pick for; the pick is refused if it is not on the clock
    auto: bool = False  # the computer makes all the picks that are left


def pick(access: Access, request: PickRequest) -> Outcome:
    """Make the pick that is due. The computer then picks until it is the turn of a followed or owned team."""
    with editing(access, request) as edit, errors_for_field("player"):
        competition, draft = edit.competition, edit.competition.draft
        if draft is None:
            raise MoveError(f"{competition.name} has no draft, so there is no pick to make.")
        if (turn := draft.next_turn) is None:
            raise MoveError(f"The draft of {competition.name} is over, so there is no pick to make.")
        if request.team is not None and (meant := find_entrant(competition.entrants, request.team)).id != turn.team:
            due = competition.entrants[turn.team].name
            raise MoveError(f"It is the turn of {due}, not of {meant.name}; wait for your turn.")
        if request.player is not None:
            competition = with_pick(competition, find_available(competition, draft, request.player))
        elif request.best:
            competition = with_pick(competition, computer_choice(competition, draft, turn.team), by_computer=True)
        if request.auto:
            return save_picks(edit, with_computer_picks(competition, lambda team: True))
        return save_picks(edit, caught_up(edit, competition))


def caught_up(edit: Edit, competition: Competition) -> Competition:
    """Let the computer pick until it is a person's turn.

    If no team is a person's yet, it makes no pick: the user may want to choose a team, or to pick for them all.
    """
    people = teams_that_pick(edit, competition) if competition.is_drafting else set()
    return with_computer_picks(competition, lambda team: team not in people) if people else competition


def teams_that_pick(edit: Edit, competition: Competition) -> set[int]:
    """Return the teams whose picks people make: those that are followed, or that have an owner."""
    named = (team.id for team in competition.entrants if team.owner)
    return {*competition.followed, *named, *linked_owners(edit.connection, edit.stored)}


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

"""Make the picks of a draft. A person's pick and the computer's picks that follow it are one change."""

from dataclasses import dataclass

from league.actions.editing import Edit, editing
from league.actions.friends.owners import team_owners
from league.actions.support.access import Access, Change, Outcome
from league.errors import MoveError, errors_for_field
from league.market.drafting import find_available, with_computer_picks, with_pick
from league.store.log import Action
from league.text import count_of


@dataclass(frozen=True, kw_only=True)
class PickRequest(Change):
    player: str | None = None  # for the team whose turn it is; None only lets the computer catch up
    auto: bool = False  # the computer makes all the picks that are left


def pick(access: Access, request: PickRequest) -> Outcome:
    """Make the pick that is due. The computer then picks until it is the turn of a followed or owned team."""
    with editing(access, request) as edit, errors_for_field("player"):
        competition, people = edit.competition, teams_that_pick(edit)
        if competition.draft is None or not competition.is_drafting:
            raise MoveError(f"{competition.name} has no draft under way, so there is no pick to make.")
        made = len(competition.draft.picks)
        if request.player is not None:
            competition = with_pick(competition, find_available(competition, competition.draft, request.player))
        competition = with_computer_picks(competition, lambda team: request.auto or team not in people)
        assert competition.draft
        picks = competition.draft.picks[made:]
        if not picks:
            return edit.unchanged("It is not the computer's turn")
        done = f"Made {count_of(len(picks), 'pick')}."
        return edit.save(edit.resolve_or_refuse(competition), Action("pick", f"the pick of {picks[0].name}"), done)


def teams_that_pick(edit: Edit) -> set[int]:
    """Return the teams whose picks people make: those that are followed, or that have an owner."""
    competition = edit.competition
    named = (team.id for team in competition.entrants if team.owner)
    return {*competition.followed, *named, *team_owners(edit.connection, edit.stored)}

"""Changing a team's players and coach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.house_rules import REAL_EXPERIENCE
from league.actions.editing import Edit, editing
from league.actions.frame import Access, Outcome
from league.actions.teams import TeamChange, entrant_of
from league.competition.card_drafts import CardDraft, problems
from league.competition.facts import Entrant
from league.errors import Fault, FaultyFileError, about
from league.notices import Notice, warning
from league.setup.players import RosterDraft, rated, with_roster
from league.setup.players_file import rosters_from_file
from league.text import checked_name, counted
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class RosterRequest(TeamChange):
    cards: Sequence[CardDraft]  # none leaves the team without players
    coach: str | None = None  # None keeps the coach, and "" leaves the team without one


@dataclass(frozen=True, kw_only=True)
class RosterFileRequest(TeamChange):
    players: Upload
    coach: str | None = None  # None takes the file's coach, or keeps the team's if the file names none


def set_roster(access: Access, request: RosterRequest) -> Outcome:
    """Faults come all at once, each with its card's place from 1 as the row and its field as the column."""
    with editing(access, request) as edit:
        entrant = entrant_of(edit, request)
        coach = _checked_coach(request.coach)
        with about("cards"):
            if found := list(problems(request.cards)):
                raise FaultyFileError(
                    [Fault(row=one.place + 1, column=one.field, problem=one.words, file="The roster") for one in found]
                )
        return _save(edit, entrant, RosterDraft(cards=request.cards, coach=coach), [])


def roster_from_file(access: Access, request: RosterFileRequest) -> Outcome:
    with editing(access, request) as edit:
        entrant = entrant_of(edit, request)
        with about("players"):
            rosters, told = rosters_from_file(request.players, edit.competition.entrants, only=entrant.id)
        roster = rosters[entrant.id]
        if request.coach is not None:
            roster = roster._replace(coach=_checked_coach(request.coach))
        return _save(edit, entrant, roster, [*told.notices])


def _checked_coach(name: str | None) -> str | None:
    with about("coach"):
        return name and checked_name(name, "coach")


def _save(edit: Edit, old: Entrant, roster: RosterDraft, notices: list[Notice]) -> Outcome:
    competition, new = edit.competition, with_roster(old, roster)
    played = [game for game in edit.situation.games if game.involves(old.id) and game.has_started]
    if played and old.cards and _unnamed(old) != _unnamed(new):
        words = f"Who scored in the {counted(len(played), 'game')} played is worked out anew; every score stands."
        notices.append(warning("scorers", words))
    if REAL_EXPERIENCE in competition.rules and new.cards != old.cards:
        anew = rated(new._replace(roles=None), competition.rules)
        if not any(game.rolls for game in played):
            new = anew
        elif anew.roles != old.roles:
            words = "Its experience checks keep the earlier ratings, because games have been rolled with them."
            notices.append(warning("ratings", words))
    done = f"{new.name}: {counted(len(new.cards), 'player')}{f', coached by {new.coach}' if new.coach else ''}."
    outcome = edit.save(edit.guarded(competition.with_entrant(new)), f"the roster of {new.name}", done)
    return replace(outcome, notices=(*outcome.notices, *notices))


def _unnamed(entrant: Entrant) -> list[object]:
    """All of a team's cards that decides who scores."""
    return [card._replace(name="", rating="", passes=0, average=None, person=None) for card in entrant.cards]

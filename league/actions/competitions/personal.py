"""Set a competition's personal details: the followed teams, its name, its title and the notes on its games."""

from collections.abc import Sequence
from dataclasses import dataclass

from league import limits
from league.actions.editing import editing
from league.actions.games.scoring import GameChange
from league.actions.support import guest_limits
from league.actions.support.access import Access, Change, Outcome
from league.actions.teams.drafting import caught_up, picks_text
from league.competition.games.lookup import find_game
from league.competition.naming import find_entrant
from league.competition.progress.placings import still_in
from league.competition.situation import Situation
from league.errors import GameError, errors_for_field
from league.reports.views.prose import teams_in_words
from league.store.log import Action
from league.text import validate_name, validate_text


@dataclass(frozen=True, kw_only=True)
class FollowRequest(Change):
    teams: Sequence[str]  # these replace the teams that were followed before


@dataclass(frozen=True, kw_only=True)
class RenameRequest(Change):
    new_name: str


@dataclass(frozen=True, kw_only=True)
class TitleRequest(Change):
    title: str  # empty for the default


@dataclass(frozen=True, kw_only=True)
class NoteRequest(GameChange):
    text: str  # empty to remove it


def follow(access: Access, request: FollowRequest) -> Outcome:
    with editing(access, request) as edit, errors_for_field("teams"):
        old, link = edit.competition, access.invite
        own_team = guest_limits.team_of(edit.connection, link, edit.stored.key) if link else None
        if link and link.role == "commissioner" and own_team is not None:
            raise GameError("Your link gives you your team, and the followed teams are the host's; ask the host.")
        followed = _teams_to_follow(edit.situation, request.teams)
        names = teams_in_words(old, followed)
        if followed == old.followed:
            return edit.unchanged(f"You follow {names} already")
        done = f"You follow {names}; the computer leaves {'their' if followed else 'no'} games to you."
        if followed and (dropped := [team for team in old.followed if team not in followed]):
            done += f" You no longer follow {teams_in_words(old, dropped)}."
        after = edit.situation.relabeled(followed=followed)
        if (picked := caught_up(edit, after.competition)) != after.competition:
            after, done = edit.resolve_or_refuse(picked), f"{done} {picks_text(old, picked)}"
        return edit.save(after, Action("follow", f"following {names}"), done)


def rename(access: Access, request: RenameRequest) -> Outcome:
    # Refusing a name that is taken would tell a guest that another competition exists.
    guest_limits.check_host(access.invite, "change a short name")
    with editing(access, request) as edit, errors_for_field("new_name"):
        old, new = edit.competition.name, validate_name(request.new_name, "competition")
        action = Action("rename", f"renaming {old} to {new}")
        return edit.save(edit.situation.relabeled(name=new), action, f"{old} is now called {new}.")


def set_title(access: Access, request: TitleRequest) -> Outcome:
    with errors_for_field("title"):
        title = validate_text(request.title, "title", limits.TITLE_LENGTH)
    with editing(access, request) as edit:
        after = edit.situation.relabeled(title=title)
        new = after.competition
        return edit.save(
            after, Action("title", "changing the title"), f"The title of {new.name} is now {new.shown_title}."
        )


def set_note(access: Access, request: NoteRequest) -> Outcome:
    with errors_for_field("text"):
        text = validate_text(request.text, "note", limits.NOTE_LENGTH)
    with editing(access, request) as edit, errors_for_field("game"):
        number, old = find_game(edit.situation, request.game).number, edit.competition
        if text == old.notes.get(number):
            return edit.unchanged(f"Game {number} has {'that' if text else 'no'} note")
        notes = {game: note for game, note in (old.notes | {number: text}).items() if note}
        done = f"{'Noted' if text else 'Removed the note'} on game {number}."
        return edit.save(
            edit.situation.relabeled(notes=notes), Action("note", f"the note on game {number}", number), done
        )


def _teams_to_follow(situation: Situation, spellings: Sequence[str]) -> tuple[int, ...]:
    """Return the ids of the named teams, refusing any that has no games left unless it is followed already."""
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

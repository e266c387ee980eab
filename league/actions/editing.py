"""Run the steps that every change shares: load, check, log and save.

The checks protect later results, and whatever other people have changed in the meantime.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from league.actions.friends.presence import LiveGames
from league.actions.support.access import Access, Change, Outcome
from league.actions.support.guest_limits import enforce_role
from league.actions.support.later_seasons import change_notices
from league.actions.support.result_notices import (
    games_text,
    lost_notes_warning,
    result_notices,
    would_clear_error,
    would_remove_notes_error,
)
from league.competition.facts import Competition
from league.competition.playing import setup_of
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.progress.idle_games import idle_games
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, errors_for_field
from league.notices import Notice, notice
from league.reports.views.management.summary import status_json
from league.store import competitions, differences, log
from league.store.competitions import Stored


class Edit:
    """Holds one competition while an action changes it, inside that action's transaction."""

    def __init__(self, connection: Connection, stored: Stored, access: Access, request: Change) -> None:
        self.connection = connection
        self.stored = stored
        self.competition = stored.competition
        self.revision = stored.revision
        self.access = access
        self._request = request
        self.cleared: list[int] = []  # the later games whose results this change removes

    @property
    def situation(self) -> Situation:
        """Return the situation before this change."""
        return self.stored.situation

    @cached_property
    def as_seen(self) -> Situation | None:
        """Return the situation that the user was looking at, or None if it is the current one or is not given."""
        if self._request.seen in (None, self.revision):
            return None
        earlier = log.at_revision(self.connection, self.stored, self._request.seen)
        if earlier is None:
            raise _changed_meanwhile_error(self.competition.name)
        return resolve(earlier)

    @cached_property
    def live_games(self) -> LiveGames:
        return LiveGames(self.connection, self.access, self.stored)

    def check_unchanged(self, numbers: Iterable[int]) -> None:
        """Refuse if the teams, rolls or result of any of these games have changed since the user saw them."""
        if seen := self.as_seen:
            changed = [number for number in numbers if _game_state(seen, number) != _game_state(self.situation, number)]
            if changed:
                raise _changed_meanwhile_error(games_text(changed))

    def resolve_or_refuse(self, new: Competition, force: bool = False) -> Situation:
        """Resolve the changed competition, and refuse if that would void later results.

        With `force`, here or in the request, remove those results instead and list their games in `cleared`.
        """
        after = resolve(_restore_needed_games(new))
        if not after.stale:
            return after
        self.cleared += [number for number in after.stale if number in self.situation.by_number]
        if self.cleared and not (force or self._request.force):
            raise would_clear_error(self.situation, self.cleared)
        return resolve(after.competition.without_results(after.stale))

    def save(self, after: Situation, action: log.Action, done: str = "", *, rolled: int | None = None) -> Outcome:
        """Store a change, with `action` for the log and `done` as the message for the user.

        `rolled` is the number of the live game in which a roll was made or taken back. That is the only way to change a
        game while a rival is present at it.
        """
        old, new = self.competition, after.competition
        if new == old:
            return self.unchanged("It is already that way")
        if new.results:
            check_draft_is_over(new)
        lost_notes = self._orphaned_notes(after)
        if lost_notes and not self._request.force:
            raise would_remove_notes_error(lost_notes)
        if lost_notes:
            after = after.relabeled(notes={game: note for game, note in new.notes.items() if game not in lost_notes})
            new = after.competition
        difference = differences.between(old, new)
        self._check_seen(difference)
        self._check_rivals(after, rolled)
        saved = log.save(
            self.connection,
            self.stored,
            new,
            action,
            actor=self.access.actor,
            by_host=self.access.invite is None,
            summary=status_json(after),
        )
        notices = [notice("done", done)] if done else []
        notices += result_notices(old, new, difference.results, self.cleared)
        if lost_notes:
            notices.append(lost_notes_warning(lost_notes))
        return self._outcome(after, saved, notices)

    def apply_undo(self, move: log.UndoStep, kind: log.Kind, done: str) -> Outcome:
        """Store an undo or a redo. Its facts come from the log, so if they cannot be resolved the log is damaged."""
        with log.as_log_damage(self.stored):
            after = resolve(move.competition)
        self._check_rivals(after)
        saved = log.append(
            self.connection,
            self.stored,
            move.competition,
            kind,
            move.action,
            actor=self.access.actor,
            by_host=self.access.invite is None,
            summary=status_json(after),
        )
        return self._outcome(after, saved, [notice("done", done)])

    def unchanged(self, why: str) -> Outcome:
        """Return the outcome of a request that changed nothing, with the reason."""
        notices = (notice("unchanged", f"{why}, so nothing changed."),)
        return Outcome(situation=self.situation, revision=self.revision, notices=notices)

    def _outcome(self, after: Situation, saved: Stored, notices: list[Notice]) -> Outcome:
        if not after.new_results:  # then it equals the stored facts resolved, and can be cached
            saved.situation = after
        later = change_notices(self.connection, self.stored.key, self.situation, after)
        return Outcome(situation=after, revision=saved.revision, changed=True, notices=(*notices, *later))

    def _orphaned_notes(self, after: Situation) -> list[int]:
        """Return the games that have a note and whose teams change, since a note is about those two teams."""

        def teams(situation: Situation, number: int) -> set[int] | None:
            game = situation.by_number.get(number)
            return {game.visitor, game.home} if game else None

        return [number for number in after.competition.notes if teams(after, number) != teams(self.situation, number)]

    def _check_rivals(self, after: Situation, rolled: int | None = None) -> None:
        """Refuse to end or clear a live game while a rival is present at it. Every change is checked here."""
        for number in sorted(self.live_games.occupied):
            was, now = self.situation.by_number.get(number), after.by_number.get(number)
            if was and number != rolled and (not now or now.result or now.begun != was.begun):
                self.live_games.check_may_end(was)

    def _check_seen(self, difference: differences.Difference) -> None:
        """Refuse to overwrite anything that has changed since the user last saw the competition."""
        if seen := self.as_seen:
            self.check_unchanged(sorted({*difference.results, *difference.fixtures}))
            meanwhile = differences.between(seen.competition, self.competition)
            if teams := set(difference.entrants) & set(meanwhile.entrants):
                raise _changed_meanwhile_error(seen.competition.entrants[min(teams)].name)
            if set(difference.facts) & set(meanwhile.facts):
                raise _changed_meanwhile_error(seen.competition.name)


@contextmanager
def editing(access: Access, request: Change, *, reading_only: bool = False) -> Iterator[Edit]:
    """Open a transaction and yield an Edit of the requested competition, with a guest's role enforced."""
    with access.database.reading() if reading_only else access.database.writing() as connection:
        with errors_for_field("competition"):
            stored = competitions.read_named(connection, request.competition)
        with enforce_role(connection, access.invite, stored, request):
            yield Edit(connection, stored, access, request)


@contextmanager
def adding(access: Access, competition: Competition) -> Iterator[Edit]:
    """Store a new competition, which may be changed in the same transaction."""
    with access.database.writing(create=True) as connection:
        yield add_and_edit(connection, access, competition)


def add_and_edit(connection: Connection, access: Access, competition: Competition) -> Edit:
    """Store a new competition in an open transaction, and return an Edit of it."""
    situation = resolve(competition)
    with errors_for_field("name"):
        stored = competitions.add(connection, competition, status_json(situation))
    stored.situation = situation
    return Edit(connection, stored, access, Change(competition=competition.name))


def _game_state(situation: Situation, number: int) -> object:
    """Return a value that differs whenever a game's teams, their strengths, its rules, rolls or its result differ."""
    game = situation.by_number.get(number)
    if game is None:
        return None
    setup = setup_of(situation.competition, game)
    strengths = [team._replace(name="") for team in (setup.visitor, setup.home)]  # a rename does not count
    return game.visitor, game.home, game.result, game.begun, strengths, setup.rules


def _changed_meanwhile_error(what: str) -> ChangedMeanwhileError:
    return ChangedMeanwhileError(f"Someone changed {what} meanwhile, so nothing was saved; look at it again first.")


def _restore_needed_games(competition: Competition) -> Competition:
    """Bring back each dropped game whose result could matter again after a change."""
    dropped = [number for number, result in competition.results.items() if result.status == "dropped"]
    if not dropped:
        return competition
    idle = {game.number for games in idle_games(resolve(competition.without_results(dropped))) for game in games}
    return competition.without_results([number for number in dropped if number not in idle])

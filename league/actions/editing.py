"""The frame of every change: load, work out the new facts, guard later results and others' work, log and save."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from league.actions.friends.presence import Tables
from league.actions.support.access import Access, Change, Outcome
from league.actions.support.guest_limits import confined
from league.actions.support.later_seasons import after_a_change
from league.actions.support.result_notices import (
    games_text,
    notes_lost,
    result_notices,
    would_clear,
    would_remove_notes,
)
from league.competition.facts import Competition
from league.competition.playing import setup_of
from league.competition.progress.idle_games import idle_games
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, about
from league.notices import Notice, notice
from league.reports.views.management.summary import status_json
from league.store import competitions, differences, log
from league.store.competitions import Stored


class Edit:
    def __init__(self, connection: Connection, stored: Stored, access: Access, request: Change) -> None:
        self.connection = connection
        self.stored = stored
        self.competition = stored.competition
        self.revision = stored.revision
        self.access = access
        self._request = request
        self.cleared: list[int] = []

    @property
    def situation(self) -> Situation:
        """Return the situation before this change."""
        return self.stored.situation

    @cached_property
    def as_seen(self) -> Situation | None:
        """What its user was looking at, if that was an earlier revision."""
        if self._request.seen in (None, self.revision):
            return None
        earlier = log.at_revision(self.connection, self.stored, self._request.seen)
        if earlier is None:
            raise _changed_meanwhile(self.competition.name)
        return resolve(earlier)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.connection, self.access, self.stored)

    def check_unchanged(self, numbers: Iterable[int]) -> None:
        """Refuse if any of these games has other teams, rolls or a result than its user saw."""
        if seen := self.as_seen:
            changed = [number for number in numbers if _state(seen, number) != _state(self.situation, number)]
            if changed:
                raise _changed_meanwhile(games_text(changed))

    def guarded(self, new: Competition, force: bool = False) -> Situation:
        """The new facts without the results that they void. Unless forced, there must be none."""
        after = resolve(_without_drops_that_matter(new))
        if not after.stale:
            return after
        self.cleared += [number for number in after.stale if number in self.situation.by_number]
        if self.cleared and not (force or self._request.force):
            raise would_clear(self.situation, self.cleared)
        return resolve(after.competition.without_results(after.stale))

    def save(self, after: Situation, action: log.Action, done: str = "", *, rolled: int | None = None) -> Outcome:
        """Store a change, with `action` for the log and `done` for the user.

        `rolled` is the game in which a roll was made or taken back at the table, which is the only way to change a
        game while a rival is there.
        """
        old, new = self.competition, after.competition
        if new == old:
            return self.unchanged("It was so already")
        lost_notes = self._notes_left_behind(after)
        if lost_notes and not self._request.force:
            raise would_remove_notes(lost_notes)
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
            notices.append(notes_lost(lost_notes))
        return self._outcome(after, saved, notices)

    def retrace(self, move: log.Move, kind: log.Kind, done: str) -> Outcome:
        """Store an undo or a redo. Its facts come from the log, so if they make no sense the log is damaged."""
        with log.reading(self.stored):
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
        notices = (notice("unchanged", f"{why}, so nothing changed."),)
        return Outcome(situation=self.situation, revision=self.revision, notices=notices)

    def _outcome(self, after: Situation, saved: Stored, notices: list[Notice]) -> Outcome:
        if not after.new_results:  # so it is what resolving the stored facts would give
            saved.situation = after
        later = after_a_change(self.connection, self.stored.key, self.situation, after)
        return Outcome(situation=after, revision=saved.revision, changed=True, notices=(*notices, *later))

    def _notes_left_behind(self, after: Situation) -> list[int]:
        """A note is about a meeting of two teams, and must not pass to others with the game's number."""

        def teams(situation: Situation, number: int) -> set[int] | None:
            game = situation.by_number.get(number)
            return {game.visitor, game.home} if game else None

        return [number for number in after.competition.notes if teams(after, number) != teams(self.situation, number)]

    def _check_rivals(self, after: Situation, rolled: int | None = None) -> None:
        """Refuse to end or wipe a game under a rival who is at its table. Every change comes through here."""
        for number in sorted(self.tables.occupied):
            was, now = self.situation.by_number.get(number), after.by_number.get(number)
            if was and number != rolled and (not now or now.result or now.begun != was.begun):
                self.tables.check_may_end(was)

    def _check_seen(self, difference: differences.Difference) -> None:
        """Nothing may be overwritten that its user has not seen."""
        if seen := self.as_seen:
            self.check_unchanged(sorted({*difference.results, *difference.fixtures}))
            meanwhile = differences.between(seen.competition, self.competition)
            if teams := set(difference.entrants) & set(meanwhile.entrants):
                raise _changed_meanwhile(seen.competition.entrants[min(teams)].name)
            if set(difference.facts) & set(meanwhile.facts):
                raise _changed_meanwhile(seen.competition.name)


@contextmanager
def editing(access: Access, request: Change, *, reading_only: bool = False) -> Iterator[Edit]:
    with access.database.reading() if reading_only else access.database.writing() as connection:
        with about("competition"):
            stored = competitions.read_named(connection, request.competition)
        with confined(connection, access.invite, stored, request):
            yield Edit(connection, stored, access, request)


@contextmanager
def adding(access: Access, competition: Competition) -> Iterator[Edit]:
    """Store a new competition, which may be changed in the same transaction."""
    with access.database.writing(create=True) as connection:
        yield added(connection, access, competition)


def added(connection: Connection, access: Access, competition: Competition) -> Edit:
    situation = resolve(competition)
    with about("name"):
        stored = competitions.add(connection, competition, status_json(situation))
    stored.situation = situation
    return Edit(connection, stored, access, Change(competition=competition.name))


def _state(situation: Situation, number: int) -> object:
    game = situation.by_number.get(number)
    if game is None:
        return None
    setup = setup_of(situation.competition, game)
    strengths = [team._replace(name="") for team in (setup.visitor, setup.home)]  # a new name changes no game
    return game.visitor, game.home, game.result, game.begun, strengths


def _changed_meanwhile(what: str) -> ChangedMeanwhileError:
    return ChangedMeanwhileError(f"Someone changed {what} meanwhile, so nothing was stored; look at it again first.")


def _without_drops_that_matter(competition: Competition) -> Competition:
    """A dropped game comes back when a change gives it a say again."""
    dropped = [number for number, result in competition.results.items() if result.status == "dropped"]
    if not dropped:
        return competition
    idle = {game.number for games in idle_games(resolve(competition.without_results(dropped))) for game in games}
    return competition.without_results([number for number in dropped if number not in idle])

"""The frame of every change: load, work out the new facts, guard later results, log for undo, save."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from league.competition.facts import Competition, Game
from league.competition.idle_games import idle_games
from league.competition.lookup import fixture_text
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import WouldClearError
from league.store import changes, competitions
from league.store.database import Database
from league.text import counted

_GAMES_NAMED = 8


class Outcome(NamedTuple):
    situation: Situation
    changed: bool
    cleared: list[Game]  # later games that lost their results, as they were


class Edit:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.key = competitions.find(connection, name)
        self.competition = competitions.load(connection, self.key)
        self._cleared: list[Game] = []

    @cached_property
    def situation(self) -> Situation:
        """As things stood before this change."""
        return resolve(self.competition)

    def guarded(self, new: Competition, force: bool = False) -> Situation:
        """The new facts without the results that they void. Unless forced, there must be none."""
        after = resolve(_without_drops_that_matter(new))
        if not after.stale:
            return after
        self._cleared += [
            self.situation.by_number[number] for number in after.stale if number in self.situation.by_number
        ]
        if self._cleared and not force:
            raise WouldClearError(self._refusal())
        return resolve(after.competition.without_results(after.stale))

    def save(self, after: Situation, description: str, *, may_continue: bool = False) -> Outcome:
        """With `may_continue`, a run of changes under one description is a single step of undo."""
        old, new = self.competition, after.competition
        if new != old:
            if not (may_continue and changes.latest(self.connection, self.key)[1] == description):
                changes.record(self.connection, self.key, description, old, new)
            competitions.save(self.connection, self.key, old, new)
        return Outcome(after, new != old, self._cleared)

    def _refusal(self) -> str:
        named = []
        for game in self._cleared[:_GAMES_NAMED]:
            title = self.situation.series[game.series].round.title if game.series else f"round {game.round}"
            named.append(f"game {game.number} ({title}, {fixture_text(self.situation, game)})")
        if more := [str(game.number) for game in self._cleared[_GAMES_NAMED:]]:
            named.append(f"and also {', '.join(more)}")
        return (
            f"That would change the teams, the host or the need for {counted(len(self._cleared), 'game')} "
            f"already played or begun: {', '.join(named)}; nothing was changed, so add --force to clear "
            f"{'it' if len(self._cleared) == 1 else 'them'}."
        )


@contextmanager
def editing(database: Database, name: str) -> Iterator[Edit]:
    with database.writing() as connection:
        yield Edit(connection, name)


def _without_drops_that_matter(competition: Competition) -> Competition:
    """A dropped game comes back when a change gives it a say again."""
    dropped = [number for number, result in competition.results.items() if result.status == "dropped"]
    if not dropped:
        return competition
    idle = {game.number for games in idle_games(resolve(competition.without_results(dropped))) for game in games}
    return competition.without_results([number for number in dropped if number not in idle])

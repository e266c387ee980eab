"""Which game each row of a results file belongs to: by number, by date and teams, or as those teams' next game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from league.competition.facts import Competition, Game, Result
from league.competition.idle_games import idle_games
from league.competition.lookup import fixture_text, why_no_game, why_not_enter
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import Fault

_OPENING_STAGES = ("regular", "group", "swiss")


class Entry(NamedTuple):
    """A row that has a score."""

    row: int
    number: int | None
    stage: str | None
    result: Result


Pair = frozenset[int]


class Matcher:
    """Use `against_known_games` first. What it leaves belongs to games to come, and `play_on` finds those."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        if all(entry.result.date for entry in entries):
            entries = sorted(entries, key=lambda entry: entry.result.date.toordinal() if entry.result.date else 0)
        self.numbered = {entry.number: entry for entry in entries if entry.number}
        self.queues: dict[Pair, list[Entry]] = defaultdict(list)
        for entry in entries:
            if not entry.number:
                self.queues[_pair(entry.result)].append(entry)
        self.counts: Counter[str] = Counter()  # entered, unchanged, turned, off_date, dropped
        self.corrected: list[Game] = []  # as they were

    def against_known_games(self, situation: Situation) -> Competition:
        """Take the rows that name a scheduled or played game, or repeat its result."""
        found: dict[int, Result] = {}
        known = [game for game in situation.games if game.score or (game.series is None and not game.result)]
        for game in known:
            if entry := self._take_numbered(game):
                found[game.number] = self._fitted(entry, game)
        for is_same in (_same_day_and_score, _same_day_and_host, _same_score, _same_day_and_unplayed):
            for game in known:
                queue = self.queues.get(_pair(game), ()) if game.number not in found else ()
                if entry := next((entry for entry in queue if is_same(entry, game)), None):
                    self.queues[_pair(game)].remove(entry)
                    found[game.number] = self._fitted(entry, game)
        return situation.competition.with_results(found)

    def play_on(self, competition: Competition) -> Situation:
        """Give the other rows to unplayed games, round after round, until none fits."""
        situation = self._advance(competition)
        while self._waiting():
            waiting = self._waiting()
            situation = self._fill_round_robins(situation, either_floor=False)
            if self._waiting() == waiting:
                situation = self._drop_idle_games(situation)
            if self._waiting() == waiting:
                situation = self._fill_round_robins(situation, either_floor=True)
            if self._waiting() == waiting:
                break
        return situation

    def faults(self, situation: Situation) -> list[Fault]:
        """For the rows that found no game."""
        faults = []
        for number, entry in self.numbered.items():
            game = situation.by_number.get(number)
            if game is None:
                problem = why_no_game(situation, number)
            else:
                problem = (
                    why_not_enter(situation, game)
                    or f"Game {number} is {fixture_text(situation, game)}; correct the row."
                )
            faults.append(Fault(entry.row, "game", problem))
        for entry in (entry for queue in self.queues.values() for entry in queue):
            visitor, home = (situation.competition.entrants[team].name for team in entry.result[:2])
            advice = "any tie to 'settle'" if situation.opening_over else "that a real season began with --schedule"
            faults.append(
                Fault(
                    entry.row, "home", f"{visitor} and {home} have no game left to play; check the teams, and {advice}."
                )
            )
        return faults

    def _waiting(self) -> int:
        return len(self.numbered) + sum(map(len, self.queues.values()))

    def _advance(self, competition: Competition) -> Situation:
        """One walk, in which each game of a series or a Swiss round takes its teams' next row."""
        pool_games = competition.format.pool_games

        def player(game: Game) -> Result | None:
            entry = self._take_numbered(game)
            if entry is None and (game.stage == "swiss" or (game.series and game.series not in pool_games)):
                entry = next(iter(self._rows_for(game)), None)
                if entry:
                    self.queues[_pair(game)].remove(entry)
            return entry and self._fitted(entry, game)

        return resolve(competition, player)

    def _fill_round_robins(self, situation: Situation, either_floor: bool) -> Situation:
        """A pair with so many games left has only that many rows looked at: later ones belong to later rounds."""
        pool_games = situation.competition.format.pool_games
        left: dict[Pair, list[Game]] = defaultdict(list)
        for game in situation.unplayed:
            if game.series is None or game.series in pool_games:
                left[_pair(game)].append(game)
        found = {}
        for pair, games in left.items():
            for entry in self._rows_for(games[0])[: len(games)]:
                if fit := next((game for game in games if either_floor or game.home == entry.result.home), None):
                    games.remove(fit)
                    self.queues[pair].remove(entry)
                    found[fit.number] = self._fitted(entry, fit)
        return self._advance(situation.competition.with_results(found)) if found else situation

    def _drop_idle_games(self, situation: Situation) -> Situation:
        """Only if the file does go on to the round that they hold up."""
        waiting = self._waiting()
        for games in idle_games(situation):
            dropped = {game.number: Result(game.visitor, game.home, "dropped") for game in games}
            later = self._advance(situation.competition.with_results(dropped))
            if self._waiting() < waiting:
                self.counts["dropped"] += len(games)
                return later
        return situation

    def _rows_for(self, game: Game) -> list[Entry]:
        return [entry for entry in self.queues.get(_pair(game), ()) if _stage_fits(entry, game)]

    def _take_numbered(self, game: Game) -> Entry | None:
        entry = self.numbered.get(game.number)
        return self.numbered.pop(game.number) if entry and _pair(entry.result) == _pair(game) else None

    def _fitted(self, entry: Entry, game: Game) -> Result:
        """The row as this game's result. A series keeps the file's host; a schedule keeps its own."""
        result = entry.result
        as_scheduled = _turned(result) if result.home != game.home else result
        if (
            game.score
            and _points(as_scheduled) == _points(game.score)
            and as_scheduled.lines in (None, game.score.lines)
        ):
            self.counts["unchanged"] += 1
            return game.score
        if game.score:
            self.corrected.append(game)
        else:
            self.counts["entered"] += 1
        if game.series:
            return result._replace(own_host=result.home != game.home or bool(game.score and game.score.own_host))
        self.counts["turned"] += result.home != game.home
        self.counts["off_date"] += bool(game.date and result.date and game.date != result.date)
        return as_scheduled


def _pair(game: Game | Result) -> Pair:
    return frozenset((game.visitor, game.home))


def _points(result: Result) -> set[tuple[int, int]]:
    return {(result.visitor, result.visitor_points), (result.home, result.home_points)}


def _turned(result: Result) -> Result:
    lines = result.lines and tuple((home, visitor) for visitor, home in result.lines)
    return Result(
        result.home, result.visitor, "final", result.home_points, result.visitor_points, lines, None, result.date
    )


def _stage_fits(entry: Entry, game: Game) -> bool:
    return entry.stage is None or (entry.stage in _OPENING_STAGES) == (game.series is None)


def _same_day(entry: Entry, game: Game) -> bool:
    return game.date is not None and entry.result.date == game.date and _stage_fits(entry, game)


def _same_day_and_host(entry: Entry, game: Game) -> bool:
    return _same_day(entry, game) and entry.result.home == game.home


def _same_day_and_unplayed(entry: Entry, game: Game) -> bool:
    return _same_day(entry, game) and game.score is None


def _same_score(entry: Entry, game: Game) -> bool:
    if game.score is None or _points(entry.result) != _points(game.score) or not _stage_fits(entry, game):
        return False
    return None in (entry.result.date, game.score.date) or entry.result.date == game.score.date


def _same_day_and_score(entry: Entry, game: Game) -> bool:
    return game.score is not None and _same_day(entry, game) and _same_score(entry, game)

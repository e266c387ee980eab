"""Which game each row of a results file belongs to: by number, by date and teams, or as those teams' next game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from league.competition.facts import Competition, Game, Result
from league.competition.games.lookup import fixture_text, why_no_game, why_not_enter
from league.competition.games.waiting_rows import Entry, Pair, Waiting, pair_of
from league.competition.progress.idle_games import idle_games
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import Fault

# How far a row's date may be from its game's and still mean that game, nearest first.
_SLIPS = [timedelta(days) for days in (0, -1, 1, -2, 2, -3, 3)]
_FEWEST_STRAYS = 3  # fewer rows off their days say nothing of the schedule
_FAR = 14  # days between a row's date and its game's


class Placed(NamedTuple):
    """A row, and what it does to its game."""

    entry: Entry
    game: Game  # as it was
    # "redated" is unchanged though the dates differ, and "kept" is unchanged though the scores differ.
    effect: Literal["entered", "corrected", "unchanged", "redated", "kept"]

    @property
    def is_news(self) -> bool:
        return self.effect in ("entered", "corrected")

    @property
    def days_off(self) -> int:
        """Count the days between the row's date and its game's."""
        given, due = self.entry.result.date, self.game.date
        return abs((given - due).days) if given and due else 0

    @property
    def is_far(self) -> bool:
        """Tell whether the row goes to a game weeks from its date, without naming that game."""
        return self.is_news and self.days_off >= _FAR and not self.entry.number

    @property
    def overwrites(self) -> bool:
        """Tell whether the row takes the place of a stored score, its lines or an unfinished game's rolls."""
        return self.is_news and bool(self.game.begun or _contradicts(self.entry.result, self.game))


def belongs_to_another_schedule(situation: Situation, entries: Sequence[Entry]) -> bool:
    """Tell whether most of the rows dated within the schedule have no game of their teams within a day."""
    games = situation.opening_games
    days = {(pair_of(game), game.date) for game in games}
    days |= {(pair_of(game), game.score.date) for game in games if game.score}
    within = [entry.result for entry in entries if goes_by_its_date(situation, entry)]
    strays = sum(days.isdisjoint((pair_of(one), day) for day in _days_around(one.date, 1)) for one in within)
    return strays >= _FEWEST_STRAYS and 2 * strays > len(within)


def goes_by_its_date(situation: Situation, entry: Entry) -> bool:
    """Tell whether a row's date is meant as a day of the schedule. One outside it is the day that someone rolled."""
    games, day = situation.opening_games, entry.result.date
    if entry.number or entry.stage not in (None, "regular") or not (games and day):
        return False
    return games[0].day <= day.toordinal() <= games[-1].day


class Matcher:
    """Use `against_known_games` first. What it leaves belongs to games to come, and `play_on` finds those."""

    def __init__(self, entries: Sequence[Entry], keep_stored: bool = False) -> None:
        self.keep_stored = keep_stored
        self.waiting = Waiting(entries)
        self.placed: list[Placed] = []
        self.dropped: list[Game] = []

    def against_known_games(self, situation: Situation) -> Competition:
        """Take the rows that name a scheduled or played game, or repeat its result."""
        known = [game for game in situation.games if game.score or (game.series is None and not game.result)]
        known.sort(key=lambda game: (game.series is not None, 0 if game.series else game.day))
        found = {game.number: self._place(row, game) for game in known if (row := self.waiting.take_numbered(game))}
        for keys_of_game, keys_of_row in _SIGNS_OF_ONE_GAME:
            left = [game for game in known if game.number not in found]
            for game, entry in self.waiting.take_matches(left, keys_of_game, keys_of_row):
                found[game.number] = self._place(entry, game)
        self._take_repeats(situation, found)
        return situation.competition.with_results(found)

    def play_on(self, competition: Competition) -> Situation:
        """Give the other rows to unplayed games, round after round, until none fits."""
        situation = self._advance(competition)
        while waiting := len(self.waiting):
            situation = self._fill_round_robins(situation, either_floor=False)
            if len(self.waiting) == waiting:
                situation = self._drop_idle_games(situation)
            if len(self.waiting) == waiting:
                situation = self._fill_round_robins(situation, either_floor=True)
            if len(self.waiting) == waiting:
                break
        return situation

    def faults(self, situation: Situation) -> list[Fault]:
        """For the rows that found no game."""
        faults = []
        for number, entry in self.waiting.numbered.items():
            game = situation.by_number.get(number)
            problem = why_not_enter(situation, game) if game else why_no_game(situation, number)
            if game and not problem:
                problem = f"Game {number} is {fixture_text(situation, game)}; correct the row."
            faults.append(Fault(row=entry.row, column="game", problem=problem or "", file=entry.file))
        teams = situation.competition.entrants
        advice = "settle any tie" if situation.opening_over else "that a real season was made from its real schedule"
        for entry in self.waiting.unnumbered:
            pair = f"{teams[entry.result.visitor].name} and {teams[entry.result.home].name}"
            problem = f"{pair} have no game left to play; check the teams, and {advice}."
            faults.append(Fault(row=entry.row, column="home", problem=problem, file=entry.file))
        return faults

    def _take_repeats(self, situation: Situation, found: dict[int, Result]) -> None:
        """A game's score again, a day or three off, is that game, unless another of the pair's is due nearer."""
        due = {(pair_of(game), game.date) for game in situation.unplayed if game.number not in found}
        scored = {}
        for game in situation.games:
            # Where no schedule fixes the days, two rows of one file are two games.
            if (score := found.get(game.number, game.score)) and (game.number not in found or _is_fixture(game)):
                for day in filter(None, (game.date, score.date)):
                    scored[_points(score), day, game.series is not None] = game
        for entry in list(self.waiting.unnumbered):
            result = entry.result
            for day in _days_around(result.date):
                games = (scored.get((_points(result), day, in_series)) for in_series in entry.in_series)
                if repeated := next(filter(None, games), None):
                    if repeated.number not in found or _is_fixture(repeated):
                        self.placed.append(Placed(self.waiting.take(entry), repeated, "redated"))
                        if repeated.score:
                            found.setdefault(repeated.number, repeated.score)
                    break
                if (pair_of(result), day) in due:
                    break

    def _advance(self, competition: Competition) -> Situation:
        """One walk, in which each game of a series or a Swiss round takes its teams' next row."""
        pool_games = competition.format.pool_games

        def player(game: Game) -> Result | None:
            entry = self.waiting.take_numbered(game)
            if entry is None and (game.stage == "swiss" or (game.series and game.series not in pool_games)):
                entry = next(map(self.waiting.take, self.waiting.next_for(game, 1)), None)
            return entry and self._place(entry, game)

        return resolve(competition, player)

    def _fill_round_robins(self, situation: Situation, either_floor: bool) -> Situation:
        """A pair with so many games left has only that many rows looked at: later ones belong to later rounds."""
        pool_games = situation.competition.format.pool_games
        games = [game for game in situation.unplayed if game.series is None or game.series in pool_games]
        by_pair: dict[Pair, list[Game]] = defaultdict(list)
        for game in games:
            by_pair[pair_of(game)].append(game)
        rows = [entry for left in by_pair.values() for entry in self.waiting.next_for(left[0], len(left))]
        found: dict[int, Result] = {}
        for keys_of_game, keys_of_row in (_ANY_FLOOR,) if either_floor else (_NEAR_DAY_AND_HOST, _SAME_HOST):
            games = [game for game in games if game.number not in found]
            for game, entry in self.waiting.take_matches(games, keys_of_game, keys_of_row, among=rows):
                found[game.number] = self._place(entry, game)
        return self._advance(situation.competition.with_results(found)) if found else situation

    def _drop_idle_games(self, situation: Situation) -> Situation:
        """Only if the file does go on to the round that they hold up."""
        waiting = len(self.waiting)
        for games in idle_games(situation):
            dropped = {game.number: Result(game.visitor, game.home, "dropped") for game in games}
            later = self._advance(situation.competition.with_results(dropped))
            if len(self.waiting) < waiting:
                self.dropped += games
                return later
        return situation

    def _place(self, entry: Entry, game: Game) -> Result:
        """The row as this game's result. A series keeps the file's host; a schedule keeps its own."""
        result, stored = entry.result, game.score
        as_scheduled = _turned(result) if result.home != game.home else result
        if stored and _points(result) == _points(stored) and as_scheduled.lines in (None, stored.lines):
            self.placed.append(Placed(entry, game, "unchanged"))
            return stored
        if stored and self.keep_stored and _contradicts(result, game):
            self.placed.append(Placed(entry, game, "kept"))
            return stored
        self.placed.append(Placed(entry, game, "corrected" if stored else "entered"))
        if game.series:
            return result._replace(own_host=result.home != game.home or bool(stored and stored.own_host))
        return as_scheduled


def _contradicts(result: Result, game: Game) -> bool:
    """Tell whether a row that differs from a game's stored score does more than add the lines that it lacks."""
    return game.score is not None and (_points(result) != _points(game.score) or game.score.lines is not None)


def _points(result: Result) -> frozenset[tuple[int, int]]:
    return frozenset({(result.visitor, result.visitor_points), (result.home, result.home_points)})


def _turned(result: Result) -> Result:
    return result._replace(
        visitor=result.home,
        home=result.visitor,
        visitor_points=result.home_points,
        home_points=result.visitor_points,
        lines=result.lines and tuple((home, visitor) for visitor, home in result.lines),
    )


def _is_fixture(game: Game) -> bool:
    return game.series is None and game.date is not None


def _days_around(day: date | None, furthest: int = 3) -> list[date]:
    return [day + slip for slip in _SLIPS if abs(slip.days) <= furthest] if day else []


def _stored_score(game: Game) -> list[Hashable]:
    """A result with a date is repeated by a row of that date or of none; one without, by a row of any."""
    if game.score is None:
        return []
    return [(_points(game.score), day) for day in ((game.score.date, None) if game.score.date else ("any",))]


# A game's keys and a row's: they belong together if they share one.
_Sign = tuple[Callable[[Game], Iterable[Hashable]], Callable[[Result], Iterable[Hashable]]]
_SIGNS_OF_ONE_GAME: list[_Sign] = [  # the surest first
    (
        lambda game: [(game.date, _points(game.score))] if game.date and game.score else [],
        lambda row: [(row.date, _points(row))],
    ),
    (lambda game: [(game.date, game.home)] if game.date else [], lambda row: [(row.date, row.home)]),
    (_stored_score, lambda row: [(_points(row), row.date), (_points(row), "any")]),
    (lambda game: [game.date] if game.date and not game.score else [], lambda row: [row.date]),
]
_NEAR_DAY_AND_HOST: _Sign = (
    lambda game: [(day, game.home) for day in _days_around(game.date)],
    lambda row: [(row.date, row.home)],
)
_SAME_HOST: _Sign = (lambda game: [game.home], lambda row: [row.home])
_ANY_FLOOR: _Sign = (lambda game: [None], lambda row: [None])

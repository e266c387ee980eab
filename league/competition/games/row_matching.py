"""Match each row of a results file to its game: by number, by date and teams, or as those teams' next game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from league.competition.facts import Competition, Game, Result
from league.competition.games.lookup import explain_missing_game, fixture_text, why_not_enter
from league.competition.games.waiting_rows import Pair, ScoreRow, WaitingRows, pair_of
from league.competition.progress.idle_games import idle_games
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import Fault

# How far a row's date may be from a game's date and still match that game, nearest first.
_DATE_OFFSETS = [timedelta(days) for days in (0, -1, 1, -2, 2, -3, 3)]
_MIN_STRAY_ROWS = 3  # fewer rows than this on wrong days say nothing about the schedule
_FAR_DAYS = 14  # a row this many days from its game's date counts as far from it


class MatchedRow(NamedTuple):
    """Holds a row, the game that it was matched to, and its effect on that game."""

    score_row: ScoreRow
    game: Game  # as it was before the import
    # Two more effects leave the game unchanged: "redated" (the row repeats its score under another date) and "kept"
    # (the row differs, but the user chose to keep the stored score).
    effect: Literal["entered", "corrected", "unchanged", "redated", "kept"]

    @property
    def changes_result(self) -> bool:
        """Check whether the row enters or corrects a result."""
        return self.effect in ("entered", "corrected")

    @property
    def days_off(self) -> int:
        """Count the days between the row's date and its game's."""
        given, due = self.score_row.result.date, self.game.date
        return abs((given - due).days) if given and due else 0

    @property
    def is_far(self) -> bool:
        """Check whether the row was matched to a game weeks from its date, without giving that game's number."""
        return self.changes_result and self.days_off >= _FAR_DAYS and not self.score_row.number

    @property
    def overwrites(self) -> bool:
        """Check whether the row replaces a stored score, a stored line score or an unfinished game's rolls."""
        return self.changes_result and bool(self.game.begun or _contradicts(self.score_row.result, self.game))


def belongs_to_another_schedule(situation: Situation, rows: Sequence[ScoreRow]) -> bool:
    """Check whether most rows dated within the schedule have no game between their teams within a day of that date."""
    games = situation.opening_games
    days = {(pair_of(game), game.date) for game in games}
    days |= {(pair_of(game), game.score.date) for game in games if game.score}
    within = [row.result for row in rows if has_schedule_date(situation, row)]
    strays = sum(days.isdisjoint((pair_of(one), day) for day in _days_around(one.date, 1)) for one in within)
    return strays >= _MIN_STRAY_ROWS and 2 * strays > len(within)


def has_schedule_date(situation: Situation, row: ScoreRow) -> bool:
    """Check whether a row's date means a day of the schedule.

    A date outside the schedule is taken to be the day on which the user rolled the game.
    """
    games, day = situation.opening_games, row.result.date
    if row.number or row.stage not in (None, "regular") or not (games and day):
        return False
    return games[0].day <= day.toordinal() <= games[-1].day


class RowMatcher:
    """Matches the rows of one import to games.

    Call `match_known_games` first. The rows that are left belong to later games, and `match_later_games` matches those.
    """

    def __init__(self, rows: Sequence[ScoreRow], keep_stored: bool = False) -> None:
        self.keep_stored = keep_stored
        self.waiting = WaitingRows(rows)
        self.placed: list[MatchedRow] = []
        self.dropped: list[Game] = []

    def match_known_games(self, situation: Situation) -> Competition:
        """Match the rows that name a scheduled or played game, or that repeat a stored result."""
        known = [game for game in situation.games if game.score or (game.series is None and not game.result)]
        known.sort(key=lambda game: (game.series is not None, 0 if game.series else game.day))
        found = {game.number: self._place(row, game) for game in known if (row := self.waiting.take_numbered(game))}
        for keys_of_game, keys_of_row in _KNOWN_GAME_RULES:
            left = [game for game in known if game.number not in found]
            for game, row in self.waiting.take_matches(left, keys_of_game, keys_of_row):
                found[game.number] = self._place(row, game)
        self._take_repeats(situation, found)
        return situation.competition.with_results(found)

    def match_later_games(self, competition: Competition) -> Situation:
        """Match the remaining rows to unplayed games, round after round, until no more of them fit."""
        situation = self._advance(competition)
        while waiting := len(self.waiting):
            situation = self._fill_round_robins(situation, either_host=False)
            if len(self.waiting) == waiting:
                situation = self._drop_idle_games(situation)
            if len(self.waiting) == waiting:
                situation = self._fill_round_robins(situation, either_host=True)
            if len(self.waiting) == waiting:
                break
        return situation

    def faults(self, situation: Situation) -> list[Fault]:
        """Return a fault for each row that matched no game."""
        faults = []
        for number, row in self.waiting.numbered.items():
            game = situation.by_number.get(number)
            problem = why_not_enter(situation, game) if game else explain_missing_game(situation, number)
            if game and not problem:
                problem = f"Game {number} is {fixture_text(situation, game)}; correct the row."
            faults.append(Fault(row=row.row, column="game", problem=problem or "", file=row.file))
        teams = situation.competition.entrants
        check_schedule = "for a real season, check that it was started with its real schedule"
        advice = "settle any tie" if situation.opening_over else check_schedule
        for row in self.waiting.unnumbered:
            pair = f"{teams[row.result.visitor].name} and {teams[row.result.home].name}"
            problem = f"{pair} have no game left to play; check the teams, and {advice}."
            faults.append(Fault(row=row.row, column="home", problem=problem, file=row.file))
        return faults

    def _take_repeats(self, situation: Situation, found: dict[int, Result]) -> None:
        """Match rows that repeat a game's score under a date up to three days off.

        A row is not a repeat if an unplayed game between the same teams is nearer to its date.
        """
        due = {(pair_of(game), game.date) for game in situation.unplayed if game.number not in found}
        scored = {}
        for game in situation.games:
            # If no schedule fixes the dates, two rows of one file are always two different games.
            can_be_repeated = game.number not in found or _has_scheduled_date(game)
            if can_be_repeated and (score := found.get(game.number, game.score)):
                for day in filter(None, (game.date, score.date)):
                    scored[_points(score), day, game.series is not None] = game
        for row in list(self.waiting.unnumbered):
            result = row.result
            for day in _days_around(result.date):
                games = (scored.get((_points(result), day, in_series)) for in_series in row.in_series)
                if repeated := next(filter(None, games), None):
                    if repeated.number not in found or _has_scheduled_date(repeated):
                        self.placed.append(MatchedRow(self.waiting.take(row), repeated, "redated"))
                        if repeated.score:
                            found.setdefault(repeated.number, repeated.score)
                    break
                if (pair_of(result), day) in due:
                    break

    def _advance(self, competition: Competition) -> Situation:
        """Resolve the competition once, giving each series game or Swiss game the next row of its two teams."""
        pool_games = competition.format.pool_games

        def player(game: Game) -> Result | None:
            row = self.waiting.take_numbered(game)
            if row is None and (game.stage == "swiss" or (game.series and game.series not in pool_games)):
                row = next(map(self.waiting.take, self.waiting.next_for(game, 1)), None)
            return row and self._place(row, game)

        return resolve(competition, player)

    def _fill_round_robins(self, situation: Situation, either_host: bool) -> Situation:
        """Match rows to unplayed games of the opening stage and of pools.

        For two teams with n games left, only their next n rows are considered. Later rows belong to later rounds.
        """
        pool_games = situation.competition.format.pool_games
        games = [game for game in situation.unplayed if game.series is None or game.series in pool_games]
        by_pair: dict[Pair, list[Game]] = defaultdict(list)
        for game in games:
            by_pair[pair_of(game)].append(game)
        rows = [row for left in by_pair.values() for row in self.waiting.next_for(left[0], len(left))]
        found: dict[int, Result] = {}
        for keys_of_game, keys_of_row in (_EITHER_HOST,) if either_host else (_NEAR_DAY_AND_HOST, _SAME_HOST):
            games = [game for game in games if game.number not in found]
            for game, row in self.waiting.take_matches(games, keys_of_game, keys_of_row, among=rows):
                found[game.number] = self._place(row, game)
        return self._advance(situation.competition.with_results(found)) if found else situation

    def _drop_idle_games(self, situation: Situation) -> Situation:
        """Drop games that cannot change who advances, but only if the file has rows for the round that they block."""
        waiting = len(self.waiting)
        for games in idle_games(situation):
            dropped = {game.number: Result(game.visitor, game.home, "dropped") for game in games}
            later = self._advance(situation.competition.with_results(dropped))
            if len(self.waiting) < waiting:
                self.dropped += games
                return later
        return situation

    def _place(self, row: ScoreRow, game: Game) -> Result:
        """Record a row's effect on its game, and return the result to store.

        A series game takes its home team from the file. Any other game keeps its scheduled home team.
        """
        result, stored = row.result, game.score
        as_scheduled = _with_sides_swapped(result) if result.home != game.home else result
        if stored and _points(result) == _points(stored) and as_scheduled.lines in (None, stored.lines):
            self.placed.append(MatchedRow(row, game, "unchanged"))
            return stored
        if stored and self.keep_stored and _contradicts(result, game):
            self.placed.append(MatchedRow(row, game, "kept"))
            return stored
        self.placed.append(MatchedRow(row, game, "corrected" if stored else "entered"))
        if game.series:
            return result._replace(own_host=result.home != game.home or bool(stored and stored.own_host))
        return as_scheduled


def _contradicts(result: Result, game: Game) -> bool:
    """Check whether a row that differs from a game's stored result does more than add a missing line score."""
    return game.score is not None and (_points(result) != _points(game.score) or game.score.lines is not None)


def _points(result: Result) -> frozenset[tuple[int, int]]:
    return frozenset({(result.visitor, result.visitor_points), (result.home, result.home_points)})


def _with_sides_swapped(result: Result) -> Result:
    return result._replace(
        visitor=result.home,
        home=result.visitor,
        visitor_points=result.home_points,
        home_points=result.visitor_points,
        lines=result.lines and tuple((home, visitor) for visitor, home in result.lines),
    )


def _has_scheduled_date(game: Game) -> bool:
    return game.series is None and game.date is not None


def _days_around(day: date | None, furthest: int = 3) -> list[date]:
    return [day + offset for offset in _DATE_OFFSETS if abs(offset.days) <= furthest] if day else []


def _stored_score_keys(game: Game) -> list[Hashable]:
    """Return the keys by which a row can repeat a game's stored score.

    A result with a date matches a row with that date or with none. A result without a date matches a row of any date.
    """
    if game.score is None:
        return []
    return [(_points(game.score), day) for day in ((game.score.date, None) if game.score.date else ("any",))]


# A rule is two functions, which list the keys of a game and the keys of a row. They match if they share a key.
_MatchRule = tuple[Callable[[Game], Iterable[Hashable]], Callable[[Result], Iterable[Hashable]]]
_KNOWN_GAME_RULES: list[_MatchRule] = [  # the most reliable first
    (
        lambda game: [(game.date, _points(game.score))] if game.date and game.score else [],
        lambda row: [(row.date, _points(row))],
    ),
    (lambda game: [(game.date, game.home)] if game.date else [], lambda row: [(row.date, row.home)]),
    (_stored_score_keys, lambda row: [(_points(row), row.date), (_points(row), "any")]),
    (lambda game: [game.date] if game.date and not game.score else [], lambda row: [row.date]),
]
_NEAR_DAY_AND_HOST: _MatchRule = (
    lambda game: [(day, game.home) for day in _days_around(game.date)],
    lambda row: [(row.date, row.home)],
)
_SAME_HOST: _MatchRule = (lambda game: [game.home], lambda row: [row.home])
_EITHER_HOST: _MatchRule = (lambda game: [None], lambda row: [None])

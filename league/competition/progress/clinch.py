"""Work out which teams have clinched a place and which are eliminated.

A team's mark in the standings may appear late, but it is never wrong, because no mark relies on a tiebreak.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.competition.facts import Game
from league.competition.formats.format import Seed
from league.competition.ranking.standings import UNPLACED, Standings
from league.competition.situation import Situation

PLAYOFFS, PLAY_IN, ELIMINATED = "playoffs", "play-in", "eliminated"
_MAX_COMBINATIONS = 35  # ways to choose among equally near rivals; 35 covers them all in a table of eight


class Prospect(NamedTuple):
    """Holds what a team has clinched, and how close it is to the playoffs."""

    clinched: str | None = None
    magic_number: int | None = None  # the team's wins plus its nearest rival's losses that clinch the playoffs
    won_division: bool = False


_CACHE: WeakKeyDictionary[Situation, dict[int, Prospect]] = WeakKeyDictionary()  # every team's page needs them


def prospects(situation: Situation) -> Mapping[int, Prospect]:
    """Return the prospect of every entrant. If there is no postseason to qualify for, all of them are empty."""
    if situation not in _CACHE:
        _CACHE[situation] = _prospects(situation, None)
    return _CACHE[situation]


def marks_of(situation: Situation, team: int) -> Prospect:
    """Return one team's prospect without its magic number, which is the slow part to calculate."""
    return _prospects(situation, team)[team]


def _prospects(situation: Situation, only: int | None) -> dict[int, Prospect]:
    competition = situation.competition
    if not competition.format.seeding.places or competition.format.opening is None:
        return dict.fromkeys(range(len(competition.entrants)), Prospect())
    if situation.opening_over:
        return _from_the_bracket(situation)
    tables = situation.standings.seeded_tables
    if only is not None:
        table = next(table for table in tables if only in situation.standings.members(table))
        return {only: _Race(situation, table).marks(only)}
    races = [_Race(situation, table) for table in tables]
    return {team: race.prospect(team) for race in races for team in race.teams}


def _from_the_bracket(situation: Situation) -> dict[int, Prospect]:
    """Return the prospects once the opening stage is over, when the bracket shows who qualified."""
    marks: dict[int | None, str] = {}
    for state in situation.series.values():
        if state.round.stage != PLAY_IN:
            marks |= dict.fromkeys(state.teams, PLAYOFFS)
        elif not state.finished:
            marks |= dict.fromkeys(state.teams, PLAY_IN)
    for pool in situation.competition.format.pools.values():
        for slot in pool.slots:
            if isinstance(slot, Seed):
                marks[situation.standings.seeds(slot.table)[slot.place - 1]] = PLAYOFFS
    return {
        team: Prospect(marks.get(team, ELIMINATED), None, team in situation.standings.division_winners)
        for team in range(len(situation.competition.entrants))
    }


class _Race:
    """Compares the teams of one table by their worst and best possible final records."""

    def __init__(self, situation: Situation, table: str) -> None:
        layout = situation.competition.format
        self.situation = situation
        self.seeding = layout.seeding
        self.teams = situation.standings.members(table)
        self.groups = situation.standings.assured_groups(table)
        self.group = {team: number for number, teams in enumerate(self.groups) for team in teams}
        self.division = {team: teams for teams in situation.standings.divisions.values() for team in teams}
        self.ranges = {team: RecordRange.of(situation.standings, team) for team in self.teams}
        self.worst = {team: records.worst for team, records in self.ranges.items()}
        self.best = {team: records.best for team, records in self.ranges.items()}
        # Nobody can clinch a play-in that is held only if the race is close.
        self.play_in_is_sure = all(series.within_games is None for series in layout.all_series)

    def prospect(self, team: int) -> Prospect:
        marks = self.marks(team)
        is_settled = marks.clinched in (PLAYOFFS, ELIMINATED)
        return marks if is_settled else marks._replace(magic_number=self._magic_number(team))

    def marks(self, team: int) -> Prospect:
        rivals = (other for other in self.division.get(team, ()) if other != team)
        won = team in self.division and all(self.best[other] < self.worst[team] for other in rivals)
        if self._sure_of(team, self.seeding.direct):
            return Prospect(PLAYOFFS, None, won)
        if self._out_of(team, self.seeding.places):
            return Prospect(ELIMINATED, None, won)
        in_play_in = self.play_in_is_sure and self._sure_of(team, self.seeding.places)
        return Prospect(PLAY_IN if in_play_in else None, None, won)

    def _magic_number(self, team: int) -> int | None:
        """Return a team's magic number, or None if no results could bring it down to zero."""
        own = self.ranges[team]
        steps = {other: steps_to_pass(own, self.ranges[other]) for other in self.teams if other != team}
        enough = sorted({count for count in steps.values() if count is not None})
        at = bisect_left(enough, True, key=lambda count: self._gets_in_by(team, steps, count))
        if at == len(enough):
            return None
        number = enough[at]
        rivals = [other for other, count in steps.items() if count and count <= number]

        def gets_in_without_passing(spared: Iterable[int]) -> bool:
            return self._gets_in_by(team, steps | dict.fromkeys(spared), number)

        # If several rivals are equally near, passing some of them may be enough. Try each choice of them, because two
        # rivals that still have to play each other cannot both lose that game.
        nearest = sorted((other for other in rivals if steps[other] == number), key=self.best.__getitem__)[::-1]
        to_spare = 0
        while to_spare < len(nearest) and gets_in_without_passing(nearest[: to_spare + 1]):
            to_spare += 1
        for spared in filter(gets_in_without_passing, islice(combinations(nearest, to_spare), _MAX_COMBINATIONS)):
            to_pass = {other: self.ranges[other] for other in rivals if other not in spared}
            if can_all_stay_behind(own, to_pass, self.situation.opening_games):
                return number
        return None

    def _gets_in_by(self, team: int, steps: dict[int, int | None], taken: int) -> bool:
        """Check whether a team qualifies directly once it has passed every rival that is at most `taken` steps away."""
        return self._gets_in(team, self.seeding.direct, lambda other: (count := steps[other]) is None or count > taken)

    def _sure_of(self, team: int, places: int) -> bool:
        return self._gets_in(team, places, lambda other: self.best[other] >= self.worst[team])

    def _out_of(self, team: int, places: int) -> bool:
        return not self._gets_in(team, places, lambda other: self.worst[other] > self.best[team])

    def _gets_in(self, team: int, places: int, finishes_ahead: Callable[[int], bool]) -> bool:
        """Check whether a team gets a place if the teams that `finishes_ahead` accepts finish above it."""
        ahead = Counter(self.group.get(other) for other in self.teams if other != team and finishes_ahead(other))
        assured = self.seeding.per_division
        if team in self.group and ahead[self.group[team]] < assured:
            return True
        for group in range(len(self.groups)):
            ahead[group] = max(ahead[group], assured)
        return ahead.total() < places


class RecordRange(NamedTuple):
    """Holds the range of records that a team can finish with: from `wins` to `wins + left` wins, out of `games`."""

    wins: int
    left: int
    games: int

    @classmethod
    def of(cls, standings: Standings, team: int) -> "RecordRange":
        tally = standings.tally
        games = tally.played(team) + tally.remaining[team]
        wins, games = (tally.wins[team], games) if games else (1, 2)  # a team without games counts as .500
        return cls(wins - UNPLACED * games * (team in standings.unplaced), tally.remaining[team], games)

    @property
    def worst(self) -> float:
        return self.wins / self.games

    @property
    def best(self) -> float:
        return (self.wins + self.left) / self.games


def steps_to_pass(team: RecordRange, rival: RecordRange) -> int | None:
    """Return the fewest steps that are sure to put a team ahead of a rival, or None if no number is enough.

    A step is a win by the team or a loss by the rival, in any mix.
    """
    if team.best <= rival.worst:
        return None
    if team.worst > rival.best:
        return 0

    def most_wins_behind(rivals_wins: int) -> int:
        return min(team.left, rivals_wins * team.games // rival.games - team.wins)

    def most_steps_behind(wins: int) -> int:
        rivals_wins = max(rival.wins, -(-(team.wins + wins) * rival.games // team.games))
        return wins + rival.wins + rival.left - rivals_wins

    # After `turn` wins, each further win lowers the losses that the rival can afford. The change is always at
    # most one loss or always at least one, so the maximum is at one of these three points.
    turn, last = max(0, most_wins_behind(rival.wins)), most_wins_behind(rival.wins + rival.left)
    return 1 + max(most_steps_behind(wins) for wins in (turn, min(turn + 1, last), last))


def can_all_stay_behind(team: RecordRange, rivals: Mapping[int, RecordRange], games: Iterable[Game]) -> bool:
    """Check whether a team that wins all its games can pass all these rivals.

    The difficulty is that each game between two rivals must give one of them a win.
    """
    room = {
        other: ((team.wins + team.left) * rival.games - 1) // team.games - rival.wins for other, rival in rivals.items()
    }
    if all(2 * room[other] >= rival.left for other, rival in rivals.items()):
        return True  # wins can always be shared so that nobody wins more than half of its games, rounded up
    beaten: dict[int, list[int]] = {other: [] for other in rivals}
    among = (game for game in games if not game.result and game.visitor in room and game.home in room)
    return all(_give_a_win(game.visitor, game.home, room, beaten) for game in among)


def _give_a_win(one: int, other: int, room: dict[int, int], beaten: dict[int, list[int]]) -> bool:
    """Give a game's win to either team, and return False if neither can take it.

    `room` is how many more wins each team may have. If both teams are full, a chain of earlier wins is reversed to make
    room.
    """
    came_from: dict[int, int | None] = {one: None, other: None}
    queue = [one, other]
    for team in queue:
        if room[team]:
            room[team] -= 1
            while (winner := came_from[team]) is not None:
                beaten[winner].remove(team)
                beaten[team].append(winner)
                team = winner
            beaten[team].append(other if team == one else one)
            return True
        fresh = dict.fromkeys((loser for loser in beaten[team] if loser not in came_from), team)
        came_from |= fresh
        queue += fresh
    return False

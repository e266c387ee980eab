"""Who is sure of a place and who is out. A mark may come late, but is never wrong: every tie counts against it."""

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
_MOST_CHOICES = 35  # of which equally near rivals to pass: all there are in a table of eight


class Prospect(NamedTuple):
    clinched: str | None = None
    magic_number: int | None = None  # own wins plus the nearest rival's losses that make the playoffs sure
    won_division: bool = False


_KNOWN: WeakKeyDictionary[Situation, dict[int, Prospect]] = WeakKeyDictionary()  # every team's page asks


def prospects(situation: Situation) -> Mapping[int, Prospect]:
    """For every entrant. Without a postseason to reach, nobody has a mark."""
    if situation not in _KNOWN:
        _KNOWN[situation] = _prospects(situation, None)
    return _KNOWN[situation]


def marks_of(situation: Situation, team: int) -> Prospect:
    """One team's, without the magic number, which is most of the work."""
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
    """One table's teams, each between the record it has if it loses out and if it wins out."""

    def __init__(self, situation: Situation, table: str) -> None:
        layout = situation.competition.format
        self.situation = situation
        self.seeding = layout.seeding
        self.teams = situation.standings.members(table)
        self.groups = situation.standings.assured_groups(table)
        self.group = {team: number for number, teams in enumerate(self.groups) for team in teams}
        self.division = {team: teams for teams in situation.standings.divisions.values() for team in teams}
        self.reach = {team: Reach.of(situation.standings, team) for team in self.teams}
        self.worst = {team: reach.worst for team, reach in self.reach.items()}
        self.best = {team: reach.best for team, reach in self.reach.items()}
        # A play-in that is held only when the race is close is promised to nobody.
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
        """None where no results could bring it down to nothing."""
        own = self.reach[team]
        steps = {other: steps_to_pass(own, self.reach[other]) for other in self.teams if other != team}
        enough = sorted({count for count in steps.values() if count is not None})
        at = bisect_left(enough, True, key=lambda count: self._gets_in_by(team, steps, count))
        if at == len(enough):
            return None
        number = enough[at]
        rivals = [other for other, count in steps.items() if count and count <= number]

        def does_without(spared: Iterable[int]) -> bool:
            return self._gets_in_by(team, steps | dict.fromkeys(spared), number)

        # Where several are equally near, it may be enough to pass some of them: best not two that have yet to meet.
        nearest = sorted((other for other in rivals if steps[other] == number), key=self.best.__getitem__)[::-1]
        to_spare = 0
        while to_spare < len(nearest) and does_without(nearest[: to_spare + 1]):
            to_spare += 1
        for spared in filter(does_without, islice(combinations(nearest, to_spare), _MOST_CHOICES)):
            to_pass = {other: self.reach[other] for other in rivals if other not in spared}
            if can_all_stay_behind(own, to_pass, self.situation.opening_games):
                return number
        return None

    def _gets_in_by(self, team: int, steps: dict[int, int | None], taken: int) -> bool:
        return self._gets_in(team, self.seeding.direct, lambda other: (count := steps[other]) is None or count > taken)

    def _sure_of(self, team: int, places: int) -> bool:
        return self._gets_in(team, places, lambda other: self.best[other] >= self.worst[team])

    def _out_of(self, team: int, places: int) -> bool:
        return not self._gets_in(team, places, lambda other: self.worst[other] > self.best[team])

    def _gets_in(self, team: int, places: int, finishes_ahead: Callable[[int], bool]) -> bool:
        ahead = Counter(self.group.get(other) for other in self.teams if other != team and finishes_ahead(other))
        assured = self.seeding.per_division
        if team in self.group and ahead[self.group[team]] < assured:
            return True
        for group in range(len(self.groups)):
            ahead[group] = max(ahead[group], assured)
        return ahead.total() < places


class Reach(NamedTuple):
    """The records that a team can end with: from `wins` to `wins + left`, out of `games`."""

    wins: int
    left: int
    games: int

    @classmethod
    def of(cls, standings: Standings, team: int) -> "Reach":
        tally = standings.tally
        games = tally.played(team) + tally.remaining[team]
        wins, games = (tally.wins[team], games) if games else (1, 2)  # no games count as .500
        return cls(wins - UNPLACED * games * (team in standings.unplaced), tally.remaining[team], games)

    @property
    def worst(self) -> float:
        return self.wins / self.games

    @property
    def best(self) -> float:
        return (self.wins + self.left) / self.games


def steps_to_pass(team: Reach, rival: Reach) -> int | None:
    """The fewest of a team's wins plus a rival's losses that put it ahead, however they divide. None if none do."""
    if team.best <= rival.worst:
        return None
    if team.worst > rival.best:
        return 0

    def most_wins_behind(rivals_wins: int) -> int:
        return min(team.left, rivals_wins * team.games // rival.games - team.wins)

    def most_steps_behind(wins: int) -> int:
        rivals_wins = max(rival.wins, -(-(team.wins + wins) * rival.games // team.games))
        return wins + rival.wins + rival.left - rivals_wins

    # Beyond the turn each win spares the rival some losses: at most one every time, or else at least one.
    turn, last = max(0, most_wins_behind(rival.wins)), most_wins_behind(rival.wins + rival.left)
    return 1 + max(most_steps_behind(wins) for wins in (turn, min(turn + 1, last), last))


def can_all_stay_behind(team: Reach, rivals: Mapping[int, Reach], games: Iterable[Game]) -> bool:
    """Whether a team that wins out can pass them all, though one must win each game that they play each other."""
    room = {
        other: ((team.wins + team.left) * rival.games - 1) // team.games - rival.wins for other, rival in rivals.items()
    }
    if all(2 * room[other] >= rival.left for other, rival in rivals.items()):
        return True  # any games can be shared out so that nobody wins more than half, rounded up
    beaten: dict[int, list[int]] = {other: [] for other in rivals}
    among = (game for game in games if not game.result and game.visitor in room and game.home in room)
    return all(_give_a_win(game.visitor, game.home, room, beaten) for game in among)


def _give_a_win(one: int, other: int, room: dict[int, int], beaten: dict[int, list[int]]) -> bool:
    """To either team, if need be by turning a chain of earlier wins into losses."""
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

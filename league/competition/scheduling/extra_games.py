"""Add games for teams that a schedule leaves out, without moving any of its existing games."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, cycle
from statistics import mode

from league.competition.facts import Entrant, Fixture
from league.competition.scheduling.meetings import Pair
from league.competition.scheduling.schedule import dated_fixtures, undated_fixtures

TeamDays = Collection[tuple[int, int]]

_LOOK_AHEAD = 30  # how many waiting games are searched for one that suits a day


def with_games_for(
    newcomers: Sequence[Entrant], fixtures: Sequence[Fixture], entrants: Sequence[Entrant], folding: Collection[int]
) -> tuple[Fixture, ...]:
    """Return the schedule with the usual number of games added for each newcomer, spread evenly over the season.

    A team that folds during the season is never used as an extra opponent.
    """
    rivals = [team for team in entrants if team.id not in folding]
    extra = list(_extra_games(newcomers, rivals, games_per_team(fixtures)))
    dated = [(one.date, one.visitor, one.home) for one in fixtures if one.date]
    if not dated:
        games = [(at / len(fixtures), (one.visitor, one.home)) for at, one in enumerate(fixtures)]
        return undated_fixtures(pair for _, pair in sorted(games + extra))
    days = range(dated[0][0].toordinal(), dated[-1][0].toordinal() + 1)
    busy = {(team, date.toordinal()) for date, *teams in dated for team in teams}
    waiting = [pair for _, pair in extra]
    for share, _ in extra:
        due = days[int(share * len(days))]
        pair = next((pair for pair in waiting[:_LOOK_AHEAD] if _is_rested(pair, due, busy)), waiting[0])
        waiting.remove(pair)
        day = _nearest_day(pair, due, days, busy)
        busy.update((team, day) for team in pair)
        dated.append((datetime.date.fromordinal(day), *pair))
    return dated_fixtures(dated)


def games_per_team(fixtures: Sequence[Fixture]) -> Counter[int]:
    """Count each team's games."""
    return Counter(team for one in fixtures for team in (one.visitor, one.home))


def _extra_games(
    newcomers: Sequence[Entrant], rivals: Sequence[Entrant], scheduled: Counter[int]
) -> Iterator[tuple[float, Pair]]:
    """Yield each new game as (the fraction of the season at which it is due, its teams).

    A newcomer meets every rival in turn: first those with the fewest games, then those nearest to it.
    """
    wanted = mode(scheduled.values())
    games, hosted, home_surplus = scheduled.copy(), Counter[Pair](), Counter[int]()
    new_ids = {team.id for team in newcomers}
    for team in newcomers:
        others = sorted(
            (rival for rival in rivals if rival != team),
            key=lambda rival: (games[rival.id], rival.table != team.table, rival.division != team.division),
        )
        turns = (rival.id for rival in cycle(others) if rival.id not in new_ids or games[rival.id] < wanted)
        missing = wanted - games[team.id]
        for number, rival in zip(range(missing), turns, strict=False):
            at_home, away = (rival, team.id), (team.id, rival)
            pair = away if (home_surplus[team.id], hosted[at_home]) > (0, hosted[away]) else at_home
            visitor, home = pair
            hosted[pair] += 1
            home_surplus.update({home: 1, visitor: -1})
            games.update(pair)
            yield (number + 0.5) / missing, pair


def _nearest_day(pair: Pair, due: int, days: range, busy: TeamDays) -> int:
    """Return the nearest day on which both teams are rested, or else free. It may be after the schedule ends."""
    nearest = sorted(days, key=lambda day: abs(day - due))
    rested = (day for day in nearest if _is_rested(pair, day, busy))
    free = (day for day in chain(nearest, count(days.stop)) if _is_free(pair, day, busy))
    return next(chain(rested, free))


def _is_free(pair: Pair, day: int, busy: TeamDays) -> bool:
    return all((team, day) not in busy for team in pair)


def _is_rested(pair: Pair, day: int, busy: TeamDays) -> bool:
    """Check whether both teams are free on a day, and neither would then play three days in a row."""
    neighbors = ((day - 2, day - 1), (day - 1, day + 1), (day + 1, day + 2))
    is_third = any((team, one) in busy and (team, other) in busy for team in pair for one, other in neighbors)
    return _is_free(pair, day, busy) and not is_third

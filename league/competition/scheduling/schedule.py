"""Make a season's schedule: sort its meetings into rounds, and spread the rounds over the calendar."""

import datetime
from collections.abc import Iterable, Mapping, Sequence

from engine.rules.dice import Dice
from league.competition.facts import Entrant, Fixture
from league.competition.scheduling.meetings import Pair, choose_hosts, count_meetings
from league.competition.scheduling.round_robin import round_robin

Span = tuple[datetime.date, datetime.date]  # the first and the last day


def make_schedule(
    entrants: Sequence[Entrant],
    games: Sequence[int],
    seed: int,
    span: Span | None,
    folding: Mapping[int, datetime.date] | None = None,
) -> tuple[Fixture, ...]:
    """Return a schedule that gives each team its number of `games`.

    With dates, nobody plays twice in a day or three days in a row. A team in `folding` finishes its games by about the
    date given there.
    """
    rivals = len(entrants) - 1
    alignments = {(entrant.conference, entrant.division) for entrant in entrants}
    if span is None and len(alignments) == len(set(games)) == 1 and games[0] % rivals == 0:
        return round_robin([range(len(entrants))], games[0] // rivals)
    dice = Dice(seed, "schedule")
    season_shares = [1.0] * len(entrants)
    if span and folding:
        for team, day in folding.items():
            season_shares[team] = (day - span[0]) / (span[1] - span[0])
    rounds = _into_rounds(choose_hosts(count_meetings(entrants, games, dice)), season_shares, dice)
    if span is None:
        return tuple(Fixture(number, None, *pair) for number, pairs in enumerate(rounds, 1) for pair in pairs)
    return dated_fixtures(_onto_calendar(_move_thin_rounds(rounds, len(rounds) // 2 if folding else 0), span))


def dated_fixtures(games: Iterable[tuple[datetime.date, int, int]]) -> tuple[Fixture, ...]:
    """Return games as fixtures in order of date. Each day with games is one round."""
    in_order = sorted(games, key=lambda game: game[0])
    rounds = {date: number for number, date in enumerate(dict.fromkeys(game[0] for game in in_order), 1)}
    return tuple(Fixture(rounds[date], date, visitor, home) for date, visitor, home in in_order)


def undated_fixtures(games: Iterable[Pair]) -> tuple[Fixture, ...]:
    """Return games as fixtures in the order given. A new round starts whenever a team would play twice."""
    fixtures = []
    number, busy = 1, set[int]()
    for pair in games:
        if not busy.isdisjoint(pair):
            number, busy = number + 1, set()
        busy.update(pair)
        fixtures.append(Fixture(number, None, *pair))
    return tuple(fixtures)


def _into_rounds(series: Sequence[Sequence[Pair]], season_shares: Sequence[float], dice: Dice) -> list[list[Pair]]:
    """Sort games into rounds.

    Each pair's games are due at even intervals over the part of the season that both teams play. In each round, the
    team with the most games left goes first, and takes its earliest game against a free rival.
    """
    due, size = [], len(season_shares)
    for games in series:
        phase, share = dice.below(1000), min(season_shares[team] for team in games[0])
        due += [((1000 * index + phase) / len(games) * share, pair) for index, pair in enumerate(games)]
    queues: list[dict[int, Pair]] = [{} for _ in range(size)]
    for game, (_, pair) in enumerate(sorted(due)):
        queues[pair[0]][game] = queues[pair[1]][game] = pair
    rounds = []
    while free := {team for team in range(size) if queues[team]}:
        pairs = []
        for team in sorted(dice.shuffled(sorted(free)), key=lambda team: -len(queues[team])):
            if team not in free or len(free) < 2:
                continue
            found = next((item for item in queues[team].items() if free.issuperset(item[1])), None)
            if found:
                game, pair = found
                del queues[pair[0]][game], queues[pair[1]][game]
                free.difference_update(pair)
                pairs.append(pair)
        rounds.append(pairs)
    return rounds


def _move_thin_rounds(rounds: list[list[Pair]], full_round: int) -> list[list[Pair]]:
    """Move the last rounds, which have few games, to the All-Star break, so that everyone plays until the end.

    `full_round` is the index of a round that has the normal number of games.
    """
    last_full = max(number for number, pairs in enumerate(rounds, 1) if len(pairs) >= len(rounds[full_round]))
    lull = 2 * last_full // 3
    return rounds[:lull] + rounds[last_full:] + rounds[lull:last_full]


def _onto_calendar(rounds: Sequence[Sequence[Pair]], span: Span) -> list[tuple[datetime.date, int, int]]:
    """Give each round a window of days, and each game a day in it.

    No two one-day windows are next to each other, so a team that has played two days in a row can always wait a day.
    """
    first, last = span
    days = max((last - first).days + 1, (3 * len(rounds) + 1) // 2)
    playing: set[tuple[int, int]] = set()  # team and day
    games = []
    for number, pairs in enumerate(rounds):
        window = range(number * days // len(rounds), (number + 1) * days // len(rounds))
        for index, pair in enumerate(pairs):
            day = window[-1] if number == len(rounds) - 1 else window[index * len(window) // len(pairs)]
            if any((team, day - 1) in playing and (team, day - 2) in playing for team in pair):
                day += 1
            playing.update((team, day) for team in pair)
            games.append((first + datetime.timedelta(day), *pair))
    return games

"""Decide how often each pair of teams meets in a season, and which team hosts each game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, cycle

from engine.rules.dice import Dice
from league.competition.facts import Entrant
from league.competition.ranking.tiebreaks import same_division

Pair = tuple[int, int]  # the lower id first

DIVISION, CONFERENCE, FAR = range(3)
# Games are assigned in layers, each of which is one game against every rival at one distance. First comes a home and an
# away game against everyone, and then near rivals get games twice as often. For today's league that ends at 4 games in
# the division, 3 or 4 in the conference and 2 outside it.
_FIRST_LAYERS = (DIVISION, CONFERENCE, FAR) * 2
_LATER_LAYERS = (DIVISION, CONFERENCE, DIVISION, CONFERENCE, FAR)


def count_meetings(entrants: Sequence[Entrant], games: Sequence[int], dice: Dice) -> Counter[Pair]:
    """Return how often each pair meets, so that each team has exactly its number of `games`. Their sum must be even."""
    layers: dict[int, list[Pair]] = {DIVISION: [], CONFERENCE: [], FAR: []}
    for one, other in combinations(entrants, 2):
        distance = DIVISION if same_division(one, other) else CONFERENCE if one.conference == other.conference else FAR
        layers[distance].append((one.id, other.id))
    wanted = list(games)
    meetings: Counter[Pair] = Counter()
    for distance in chain(_FIRST_LAYERS, cycle(_LATER_LAYERS)):
        if sum(map(bool, wanted)) < 2:
            break
        meetings.update(_take_layer(layers[distance], wanted, dice))
    for team, missing in enumerate(wanted):
        # Only one team still needs games. Replace a game of the pair that meets most often with two games against it.
        for _ in range(missing // 2):
            pair = max((pair for pair in meetings if team not in pair), key=meetings.__getitem__)
            meetings[pair] -= 1
            meetings.update(_pair(team, other) for other in pair)
    return +meetings


def _pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def _take_layer(layer: Sequence[Pair], wanted: list[int], dice: Dice) -> list[Pair]:
    """Pick at most one more game for each pair in a layer, and subtract the games from those still `wanted`."""
    pairs = [(one, other) for one, other in layer if wanted[one] and wanted[other]]
    rivals = Counter(chain.from_iterable(pairs))
    if any(count > wanted[team] for team, count in rivals.items()):
        pairs = dice.shuffled(pairs)
    taken: dict[Pair, None] = {}
    spare: set[Pair] = set()
    for one, other in pairs:
        if wanted[one] and wanted[other]:
            taken[one, other] = None
            wanted[one] -= 1
            wanted[other] -= 1
        else:
            spare.add((one, other))
    while spare and (exchange := next(_exchanges(taken, spare, wanted), None)):
        one, left, right, other = exchange
        del taken[_pair(left, right)]
        spare.add(_pair(left, right))
        for team, rival in ((one, left), (other, right)):
            spare.remove(_pair(team, rival))
            taken[_pair(team, rival)] = None
            wanted[team] -= 1
    return list(taken)


def _exchanges(taken: dict[Pair, None], spare: set[Pair], wanted: Sequence[int]) -> Iterator[tuple[int, int, int, int]]:
    """Yield the ways to replace one picked game with two games against teams that still need one.

    In each (one, left, right, other), the game of left and right gives way to one against left and other against right.
    """
    open_to: dict[int, list[int]] = defaultdict(list)
    for pair in sorted(spare):
        for team, rival in (pair, pair[::-1]):
            if wanted[team]:
                open_to[rival].append(team)
    for left, right in taken:
        for one in open_to[left]:
            for other in open_to[right]:
                if one != other or wanted[one] > 1:
                    yield one, left, right, other


def choose_hosts(meetings: Counter[Pair]) -> list[list[Pair]]:
    """Return each pair's games as (visitor, home), with the hosts alternating.

    Every team's home and road games end up differing by at most one.
    """
    odd: dict[int, list[int]] = defaultdict(list)
    for (one, other), count in meetings.items():
        if count % 2:
            odd[one].append(other)
            odd[other].append(one)
    # A pair that meets an odd number of times has one extra game. Follow those games as trails from visitor to host, so
    # that each team that a trail passes through hosts once and visits once.
    first_game: dict[Pair, Pair] = {}
    while start := [team for team in odd if len(odd[team]) % 2] or [team for team in odd if odd[team]]:
        visitor = start[0]
        while odd[visitor]:
            home = odd[visitor].pop()
            odd[home].remove(visitor)
            first_game[_pair(visitor, home)] = (visitor, home)
            visitor = home
    series = []
    for pair, count in meetings.items():
        visitor, home = first_game.get(pair) or (pair if sum(pair) % 2 else pair[::-1])
        series.append([(home, visitor) if game % 2 else (visitor, home) for game in range(count)])
    return series

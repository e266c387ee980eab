"""Schedule a round robin, in which everyone plays everyone, by the circle method."""

from collections.abc import Iterable, Sequence

from league.competition.facts import Fixture


def one_leg(teams: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Return rounds of (visitor, home) in which each pair meets once. Home and road games differ by at most one."""
    circle = len(teams) - 1 + len(teams) % 2
    rounds = []
    for turn in range(circle):
        pairs = []
        if circle < len(teams):
            pairs.append((teams[turn], teams[-1]) if turn % 2 else (teams[-1], teams[turn]))
        for step in range(1, circle // 2 + 1):
            ahead, behind = teams[(turn + step) % circle], teams[(turn - step) % circle]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(pairs)
    return rounds


def round_robin(groups: Iterable[Sequence[int]], legs: int) -> tuple[Fixture, ...]:
    """Return the fixtures of groups that play their rounds at the same time. Every second leg swaps the hosts."""
    fixtures = []
    for teams in groups:
        rounds = one_leg(teams)
        for leg in range(legs):
            for number, pairs in enumerate(rounds, leg * len(rounds) + 1):
                fixtures += [Fixture(number, None, *(pair[::-1] if leg % 2 else pair)) for pair in pairs]
    return tuple(sorted(fixtures, key=lambda fixture: fixture.round))

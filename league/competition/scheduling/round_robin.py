"""Everyone plays everyone, by the circle method."""

from collections.abc import Iterable, Sequence

from league.competition.facts import Fixture


def one_leg(teams: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Rounds of (visitor, home). Nobody's home and road games differ by more than one."""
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
    """Groups play their rounds side by side. Every other leg swaps the hosts."""
    fixtures = []
    for teams in groups:
        rounds = one_leg(teams)
        for leg in range(legs):
            for number, pairs in enumerate(rounds, leg * len(rounds) + 1):
                fixtures += [Fixture(number, None, *(pair[::-1] if leg % 2 else pair)) for pair in pairs]
    return tuple(sorted(fixtures, key=lambda fixture: fixture.round))

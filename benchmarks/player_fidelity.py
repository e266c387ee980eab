"""Compare players' shares and `era-pace` with the real seasons, replaying each season once on its real schedule."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from engine.players.scorers import Rosters, player_lines
from engine.rules.dice import Dice
from engine.rules.game import play
from engine.rules.house_rules import ERA_PACE
from engine.rules.matchup import Setup
from league.competition.facts import Entrant
from league.competition.playing import team_of
from league.real_leagues.players import with_real_players
from league.real_leagues.teams import teams_of
from league.workers import parallel_map, usable_cores
from tests.shared import shared_rows

SEED = 1
HALF_A_SEASON = 50  # a card's `plays`


class Replay(NamedTuple):
    share_misses: list[float]  # in percentage points, for each player with half a season or more
    right_top_scorers: list[bool]  # for each team, among those players
    points_miss: float  # a team's points a game, against the real season's
    games: list[tuple[int, tuple[int, ...]]]  # each one's margin and rolls


def replay(year: int, rules: frozenset[str]) -> Replay:
    entrants = {team.code: with_real_players(team.as_season_entrant()) for team in teams_of(year)}
    scored: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    totals: dict[str, list[int]] = defaultdict(list)
    real_points, games = [], []
    for number, row in enumerate(shared_rows(f"data/games/{year}.csv"), 1):  # type: ignore[no-untyped-call]
        if row["stage"] == "regular":
            visitor, home = entrants[row["visitor"]], entrants[row["home"]]
            setup = Setup(team_of(visitor), team_of(home), rules)
            box = play(setup, Dice(SEED + year, "game", number))
            games.append((box.home_points - box.visitor_points, box.rolls))
            real_points += [int(row["visitor_points"]), int(row["home_points"])]
            lines = player_lines(setup, Rosters(visitor.cards, home.cards, SEED + year, number), box.rolls)
            for team, points, own in zip((visitor, home), (box.visitor_points, box.home_points), lines, strict=True):
                totals[team.code].append(points)
                for line in own:
                    scored[team.code, line.player].append(line.points)
    misses, right = [], []
    for code, entrant in entrants.items():
        shares = {one: 100 * fmean(scored[code, one]) / fmean(totals[code]) for one in _regulars(entrant)}
        misses += [share - entrant.cards[one].share for one, share in shares.items()]
        right.append(entrant.cards[max(shares, key=shares.__getitem__)].share == _best_share(entrant))
    points_miss = fmean(points for own in totals.values() for points in own) - fmean(real_points)
    return Replay(share_misses=misses, right_top_scorers=right, points_miss=points_miss, games=games)


def _regulars(entrant: Entrant) -> list[int]:
    return [player for player, card in enumerate(entrant.cards) if card.plays >= HALF_A_SEASON]


def _best_share(entrant: Entrant) -> float:
    return max(entrant.cards[player].share for player in _regulars(entrant))


def root_mean_square(misses: Iterable[float]) -> float:
    return sqrt(fmean(miss**2 for miss in misses))


def _replay_with_and_without_pace(year: int) -> tuple[Replay, Replay]:
    return replay(year, frozenset()), replay(year, frozenset({ERA_PACE}))


def report(years: Sequence[int]) -> bool:
    """Print the figures, and return whether every target was met."""
    plain, paced, changed, games = [], [], 0, 0
    with parallel_map(_replay_with_and_without_pace, years, usable_cores()) as seasons:
        for one, other in seasons:
            changed += sum(first != second for first, second in zip(one.games, other.games, strict=True))
            games += len(one.games)
            plain.append(one._replace(games=[]))
            paced.append(other._replace(games=[]))
    print(f"One replay of each of {len(plain)} seasons. Misses are root mean squares; the target for each is 1.0.")
    print(" " * 24, *(f"{heading:>14}" for heading in ("share miss", "top scorers", "points miss")))
    met = changed == 0
    for name, replays in (("the printed game", plain), (ERA_PACE, paced)):
        share = root_mean_square(miss for one in replays for miss in one.share_misses)
        right = fmean(right for one in replays for right in one.right_top_scorers)
        points = root_mean_square(one.points_miss for one in replays)
        print(f"{name:24} {share:14.2f} {right:14.1%} {points:14.2f}")
        met &= share <= 1 and (points <= 1 or replays is plain)
    print(f"{ERA_PACE} changed the margin or the rolls of {changed:,} of {games:,} games.")
    return met

"""Compare players' replayed seasons with their real ones, playing every season of every league on its real schedule."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from engine.players.scorers import PlayerLine, Rosters, player_lines
from engine.rules.dice import Dice
from engine.rules.game import play
from engine.rules.house_rules import ERA_HOME, ERA_PACE, TRUE_TO_RECORD
from engine.rules.matchup import Setup
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.playing import auto_play, team_of
from league.competition.resolver import resolve
from league.real_leagues.leagues import leagues
from league.real_leagues.seasons import real_seasons
from league.setup.season import SeasonRequest, plan_season
from league.stats.box_scores import game_lines
from league.workers import parallel_map, usable_cores
from tests.shared import shared_rows

TRUE_TO_HISTORY = frozenset({TRUE_TO_RECORD, ERA_PACE, ERA_HOME})
AVERAGES = ("rebounds", "assists", "steals", "blocks", "minutes")
# These are the largest root mean square misses allowed. Shares and field goals are in percentage points.
TARGETS = dict(zip(AVERAGES, (0.5, 0.4, 0.2, 0.2, 1.5), strict=True)) | {"field goals": 2.5, "share": 1.0, "pace": 1.0}
FEWEST_BASKETS = {"nba": 200, "aba": 200, "wnba": 100}
NIGHTS_SHOWN = (1962, 1987, 2017)
# Each team of every tenth season plays this many games at full strength, which leaves 0.3 points of chance in a share.
FULL_STRENGTH_GAMES, FULL_STRENGTH_TARGET = 400, 2.0

Row = dict[str, str]


class Replay(NamedTuple):
    league: str
    misses: dict[str, list[float]]  # by the keys of TARGETS
    best_nights: str


def real_rows(league: str, name: str) -> list[Row]:
    rows: list[Row] = shared_rows(f"data/{'' if league == 'nba' else league}/{name}")  # type: ignore[no-untyped-call]
    return rows


def real_competition(league: str, year: int, games: Sequence[Row] = ()) -> Competition:
    """Return a season under True to history, with these real games as its schedule."""
    request = SeasonRequest(name="real", league=league, year=year, seed=year, rules=TRUE_TO_HISTORY)
    competition = plan_season(request).competition
    ids = {entrant.code: entrant.id for entrant in competition.entrants}
    fixtures = (
        Fixture(1, datetime.date.fromisoformat(row["date"]), ids[row["visitor"]], ids[row["home"]]) for row in games
    )
    return competition._replace(fixtures=tuple(fixtures))


def replay(season: tuple[str, int]) -> Replay:
    league, year = season
    real_games = [row for row in real_rows(league, f"games/{year}.csv") if row["stage"] == "regular"]
    competition = real_competition(league, year, real_games)
    situation = resolve(competition, lambda game: None if game.series else auto_play(competition, game))
    logs: dict[tuple[str, str], list[PlayerLine]] = defaultdict(list)
    scores: dict[str, list[int]] = defaultdict(list)
    for game in situation.opening_games:
        for team, lines in zip((game.visitor, game.home), game_lines(competition, game), strict=True):
            code = competition.entrants[team].code
            scores[code].append(sum(line.points for line in lines))
            for line in lines:
                logs[code, line.name].append(line)
    misses: dict[str, list[float]] = defaultdict(list)
    real_points = {code: fmean(_points_of(code, real_games)) for code in scores}
    misses["pace"].append(fmean(map(fmean, scores.values())) - fmean(real_points.values()))
    for real in real_rows(league, "players.csv"):
        code, log = real["code"], logs.get((real["code"], real["name"]))
        if int(real["season"]) == year and log and 2 * int(real["games"]) >= len(scores[code]):
            for key, miss in _misses(log, real, FEWEST_BASKETS[league]):
                misses[key].append(miss)
            share = fmean(line.points for line in log) / fmean(scores[code])
            misses["share"].append(100 * (share - int(real["points"]) / int(real["games"]) / real_points[code]))
    return Replay(league, misses, _best_nights([line for line in chain(*logs.values()) if line.player is not None]))


def _points_of(code: str, games: Iterable[Row]) -> Iterator[int]:
    return (int(row[f"{side}_points"]) for row in games for side in ("visitor", "home") if row[side] == code)


def _misses(log: Sequence[PlayerLine], real: Row, fewest_baskets: int) -> Iterator[tuple[str, float]]:
    for figure in AVERAGES:
        if real[figure] and getattr(log[0], figure) is not None:
            yield figure, fmean(getattr(line, figure) for line in log) - int(real[figure]) / int(real["games"])
    if int(real["field_goals"]) >= fewest_baskets:
        made = sum(line.field_goals for line in log) / sum(line.field_goal_attempts for line in log)
        yield "field goals", 100 * (made - int(real["field_goals"]) / int(real["field_goal_attempts"]))


def _best_nights(lines: Sequence[PlayerLine]) -> str:
    bests = []
    for figure in ("points", "rebounds", "assists", "steals", "blocks"):
        best = max(lines, key=lambda line: getattr(line, figure) or 0)
        if getattr(best, figure):
            bests.append(f"{getattr(best, figure)} {figure} ({best.name})")
    triple_doubles = Counter(
        line.name
        for line in lines
        if sum((figure or 0) >= 10 for figure in (line.points, line.rebounds, line.assists, line.steals, line.blocks))
        >= 3
    )
    most = "".join(f", {count} by {name}" for name, count in triple_doubles.most_common(1))
    return f"{', '.join(bests)}; {triple_doubles.total()} triple-doubles{most}"


def full_strength_misses(season: tuple[str, int]) -> list[float]:
    """Return how far each team's top scorer is from the card's share, at home and away against one other team."""
    teams = real_competition(*season).entrants
    return [miss for pair in zip(teams[::2], teams[1::2], strict=False) for miss in _top_scorers_misses(*pair)]


def _top_scorers_misses(*teams: Entrant) -> Iterator[float]:
    points: dict[Entrant, Counter[int | None]] = {team: Counter() for team in teams}
    for number in range(FULL_STRENGTH_GAMES):
        visitor, home = teams[number % 2], teams[1 - number % 2]
        setup = Setup(team_of(visitor), team_of(home), TRUE_TO_HISTORY)
        rolls = play(setup, Dice(teams[0].origin or "", number)).rolls
        both_lines = player_lines(setup, Rosters(visitor.cards, home.cards, 1, number), rolls)
        for team, lines in zip((visitor, home), both_lines, strict=True):
            points[team].update({line.player: line.points for line in lines})
    for team, own in points.items():
        share, player = max((card.share, player) for player, card in enumerate(team.cards) if not card.leaves)
        yield 100 * own[player] / own.total() - share


def root_mean_square(misses: Iterable[float]) -> float:
    return sqrt(fmean(miss**2 for miss in misses))


def report(every: int = 1) -> bool:
    """Print the figures for one season in `every`, and return whether every target was met."""
    seasons = [(league, year) for league in leagues() for year in real_seasons(league)][::every]
    with parallel_map(replay, seasons, usable_cores()) as results:
        replays = dict(zip(seasons, results, strict=True))
    print(f"One replay of each of {len(seasons)} seasons under True to history. Misses are root mean squares.")
    print(" " * 8, *(f"{key:>12}" for key in TARGETS))
    for name in (*leagues(), "all"):
        own = [one for one in replays.values() if name in (one.league, "all")]
        found = {key: root_mean_square([miss for one in own for miss in one.misses[key]] or [0]) for key in TARGETS}
        print(f"{name:8}", *(f"{miss:12.2f}" for miss in found.values()))
    print(f"{'target':8}", *(f"{target:12.2f}" for target in TARGETS.values()))
    for (league, year), one in replays.items():
        if league == "nba" and year in NIGHTS_SHOWN:
            print(f"{year}: {one.best_nights}")
    with parallel_map(full_strength_misses, seasons[::10], usable_cores()) as results_by_season:
        top = list(chain.from_iterable(results_by_season))
    over = sum(abs(miss) > FULL_STRENGTH_TARGET for miss in top)
    print(
        f"At full strength, {len(top)} teams' top scorers miss their shares by {root_mean_square(top):.2f} points, "
        f"from {min(top):+.1f} to {max(top):+.1f}; {over} miss by more than {FULL_STRENGTH_TARGET}."
    )
    return not over and all(found[key] <= target for key, target in TARGETS.items())

"""From counts of runs to a forecast."""

from math import sqrt

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Ints
from league.forecast.certainty import Certainty
from league.forecast.key_games import key_games
from league.forecast.milestones import playoffs_index
from league.forecast.result import IMPOSSIBLE, LIKELY, Chance, Forecast, Outlook
from league.forecast.simulator import Counts, Simulator


def summarise(situation: Situation, simulator: Simulator, counts: Counts, runs: int) -> Forecast:
    standings, certainty = situation.standings, Certainty(situation)
    has_opening = situation.competition.format.opening is not None
    proofs, title = [certainty.milestone(one) for one in simulator.milestones], certainty.title()
    first_round = playoffs_index(simulator.milestones) or 0

    def outlook(team: int, table: str, table_size: int) -> Outlook:
        reached = [
            Chance(count / runs, proof.settles(team))
            for count, proof in zip(counts.reached[:, team].tolist(), proofs, strict=True)
        ]
        rounds, open_places = reached[first_round:], certainty.places[team]
        seeds = [
            Chance(count / runs, len(open_places) == 1 or place not in open_places)
            for place, count in enumerate(counts.places[team, : table_size * has_opening].tolist(), 1)
        ]
        return Outlook(
            team,
            table,
            *_wins(standings.tally.wins[team] * has_opening, counts.more_wins[team], runs),
            games=int(simulator.field.played[team]) * has_opening,
            seeds=seeds,
            play_in=reached[0] if first_round else IMPOSSIBLE,
            playoffs=rounds[0] if rounds else IMPOSSIBLE,
            rounds=rounds,
            title=Chance(int(counts.titles[team]) / runs, title.settles(team)),
        )

    tables = {table: standings.members(table) for table in standings.seeded_tables}
    teams = sorted(outlook(team, table, len(members)) for table, members in tables.items() for team in members)
    games, chosen = [], simulator.team
    if chosen is not None:
        successes = int(counts.reached[first_round, chosen]) if proofs else 0, int(counts.titles[chosen])
        home_wins = dict(zip(simulator.coming.tolist(), counts.home_wins.tolist(), strict=True))
        games = key_games(situation, chosen, runs, successes, home_wins)
    rounds = simulator.milestones[first_round:]
    return Forecast(runs, simulator.seed, rounds, teams, chosen, games, simulator.chances.roles_from_records)


def _wins(so_far: int, more: Ints, runs: int) -> tuple[float, float, tuple[int, int]]:
    """The mean, its standard error and the likely range."""
    values = np.arange(len(more))
    mean = int((values * more).sum()) / runs
    variance = float(((values - mean) ** 2 * more).sum()) / runs
    tail = (1 - LIKELY) / 2
    low, high = np.searchsorted(more.cumsum(), [tail * runs, (1 - tail) * runs]).tolist()
    return so_far + mean, sqrt(variance / runs), (so_far + low, so_far + high)

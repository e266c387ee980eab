"""Turn the counts from all the runs into a forecast, with each team's chances and the chosen team's key games."""

from math import log, sqrt

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Ints
from league.forecast.certainty import Certainty
from league.forecast.milestones import playoffs_index
from league.forecast.result import IMPOSSIBLE, LIKELY, Chance, Forecast, KeyGame, Outlook, Swing
from league.forecast.simulator import Counts, Simulator

MOST_KEY_GAMES = 10
FALSE_ALARMS = 20  # about one list of key games in this many may include a game that does not matter


def summarize(situation: Situation, simulator: Simulator, counts: Counts, runs: int) -> Forecast:
    """Build a forecast from the counts, and mark the chances that are proven to be 0 or 1."""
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
            *_summarize_wins(standings.tally.wins[team] * has_opening, counts.more_wins[team], runs),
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
        games = _key_games(situation, chosen, runs, successes, home_wins)
    rounds = simulator.milestones[first_round:]
    return Forecast(runs, simulator.seed, rounds, teams, chosen, games, simulator.chances.roles_from_records)


def _summarize_wins(so_far: int, more: Ints, runs: int) -> tuple[float, float, tuple[int, int]]:
    """Return a team's mean wins, the standard error of that mean, and its likely range of wins."""
    values = np.arange(len(more))
    mean = int((values * more).sum()) / runs
    variance = float(((values - mean) ** 2 * more).sum()) / runs
    tail = (1 - LIKELY) / 2
    low, high = np.searchsorted(more.cumsum(), [tail * runs, (1 - tail) * runs]).tolist()
    return so_far + mean, sqrt(variance / runs), (so_far + low, so_far + high)


def _key_games(
    situation: Situation, team: int, runs: int, successes: tuple[int, int], home_wins: dict[int, list[int]]
) -> list[KeyGame]:
    """Return the games whose results change the team's chances most, leaving out changes that may be sampling noise.

    `successes` counts the runs in which the team made the playoffs, and those in which it won the title. `home_wins`
    maps each game's number to its home wins in all the runs, and then in each of those two sets of runs.
    """
    own_games = {number for number in home_wins if situation.by_number[number].involves(team)}
    ranked = []
    for number, (wins, *with_wins) in home_wins.items():
        if not 0 < wins < runs:
            continue
        swings = [_swing(runs, wins, total, part) for total, part in zip(successes, with_wins, strict=True)]
        # Among a thousand games, a few would seem to matter by luck alone. So more games mean a higher threshold.
        candidates = len(own_games) if number in own_games else len(home_wins)
        threshold = sqrt(2 * log(FALSE_ALARMS * candidates))
        if clear := [swing for swing in swings if swing.size > threshold * swing.error]:
            main = max(clear, key=lambda swing: swing.size)
            ranked.append((-main.size, number, KeyGame(number, main.if_home_wins > main.if_visitor_wins, *swings)))
    return [game for _, _, game in sorted(ranked)[:MOST_KEY_GAMES]]


def _swing(runs: int, home_wins: int, successes: int, with_home_win: int) -> Swing:
    share, visitor_wins = successes / runs, runs - home_wins
    error = sqrt(share * (1 - share) * (1 / home_wins + 1 / visitor_wins))
    return Swing((successes - with_home_win) / visitor_wins, with_home_win / home_wins, error)

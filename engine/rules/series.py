"""Work out who hosts each game of a series, and the chance of winning the series."""

from engine.errors import SeriesLengthError


def home_pattern(best_of: int) -> str:
    """Return a letter for each game's host: H for the team with home-court advantage, and A for the other team."""
    if best_of < 1 or best_of % 2 == 0:
        raise SeriesLengthError(f"A series cannot be best of {best_of}: give an odd number of games, such as 5 or 7.")
    if best_of < 5:
        return "HAH"[:best_of]
    return "HHAA" + "HA" * ((best_of - 5) // 2) + "H"


def series_chance(chance_at_home: float, chance_away: float, hosts: str) -> float:
    """Return the chance that the team with home court wins the series, from its chances at home and away.

    Playing on after a series is decided cannot change its winner, so every game is counted.
    """
    chance_of_game = {"H": chance_at_home, "A": chance_away}
    by_wins = [1.0]  # the chance of each number of wins so far
    for host in hosts:
        win = chance_of_game[host]
        by_wins = [same * (1 - win) + fewer * win for same, fewer in zip([*by_wins, 0.0], [0.0, *by_wins], strict=True)]
    return min(1.0, sum(by_wins[len(hosts) // 2 + 1 :]))

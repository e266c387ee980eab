"""A best-of series: who hosts each game, and the chance of winning it."""

from engine.errors import SeriesLengthError


def home_pattern(best_of: int) -> str:
    """Each game's host: H for the team that holds home court, A for the other."""
    if best_of < 1 or best_of % 2 == 0:
        raise SeriesLengthError(f"A series cannot be best of {best_of}: give an odd number of games, such as 5 or 7.")
    if best_of < 5:
        return "HAH"[:best_of]
    return "HHAA" + "HA" * ((best_of - 5) // 2) + "H"


def series_chance(chance_at_home: float, chance_away: float, hosts: str) -> float:
    """The chance that a team wins most of the games, from its chance in one H game and in one A game.

    Playing on after a series is decided cannot change its winner, so every game is counted.
    """
    chance_of_game = {"H": chance_at_home, "A": chance_away}
    by_wins = [1.0]
    for host in hosts:
        win = chance_of_game[host]
        by_wins = [same * (1 - win) + fewer * win for same, fewer in zip([*by_wins, 0.0], [0.0, *by_wins], strict=True)]
    return min(1.0, sum(by_wins[len(hosts) // 2 + 1 :]))

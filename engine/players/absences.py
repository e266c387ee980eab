"""Decide which games each player misses. Stored box scores depend on every figure here.

Games are counted from 0 in the order of the team's schedule. A player's luck goes by the card's serial, so that a
change to the roster leaves the other regulars' absences where they were.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

from engine.players.cards import Card, Cards, is_regular, usual_minutes
from engine.players.lineup import FEWEST_DRESSED
from engine.players.luck import BITS, SPAN, Luck, luck

# A regular's missed games come in at most this many runs, and in at most one run for every three games.
_MOST_RUNS, _GAMES_PER_RUN = 4, 3
# A bench player plays on the nights when the team is shortest of minutes, give or take this many tenths of a minute.
_WHIM = 500
_PLAYOFF_RUN = 3


def unavailable(cards: Cards, gone: Collection[int], absent: Collection[int] = ()) -> frozenset[int]:
    """Return the players who are `gone` from the team or `absent`, less any who are needed to make up five."""
    out = frozenset((*gone, *absent))
    needed = FEWEST_DRESSED - (len(cards) - len(out))
    if needed <= 0:
        return out
    return frozenset(sorted(out, key=lambda player: (player in gone, -cards[player].plays, player))[needed:])


def not_on_closing_roster(cards: Cards) -> frozenset[int]:
    """Return the players who are out at full strength, because they had left the team by its last game."""
    return unavailable(cards, [player for player, card in enumerate(cards) if card.leaves])


def season_games(
    cards: Cards, game_minutes: int, stays: Sequence[Sequence[int]], games: int, seed: int, team: int
) -> list[set[int]]:
    """Return the games in which each player is fit to play.

    `stays` has the games during which each player is on the team. Each plays the card's percentage of all the `games`,
    as far as the stay allows.
    """
    fit: list[set[int]] = [set() for _ in cards]
    minutes_filled = [0] * games
    times = [round(10 * usual_minutes(card, game_minutes)) for card in cards]
    for player in sorted(range(len(cards)), key=lambda player: -times[player]):
        card, stay = cards[player], stays[player]
        draws = luck(b"absences", seed, team, card.serial)
        count = min(len(stay), max(1, (card.plays * games + 50) // 100))
        if is_regular(card, game_minutes):
            fit[player] = _without_runs(stay, len(stay) - count, draws)
        else:
            need = {game: minutes_filled[game] + (next(draws) * _WHIM >> BITS) for game in stay}
            fit[player] = set(sorted(stay, key=need.__getitem__)[:count])
        for game in fit[player]:
            minutes_filled[game] += times[player]
    return fit


def is_fit_in_knockout(card: Card, game_minutes: int, number: int, seed: int, team: int) -> bool:
    """Check whether a player is fit for a game that is on no schedule.

    The games of a series have numbers in a row, so a regular misses several of them together.
    """
    run = (number + card.serial) // _PLAYOFF_RUN if is_regular(card, game_minutes) else number
    return 100 * next(luck(b"absent%x" % run, seed, team, card.serial)) < card.attendance * SPAN


def _without_runs(stay: Sequence[int], missed: int, draws: Luck) -> set[int]:
    """Return the games of a stay, less `missed` of them that lie in a few runs."""
    runs = 1 + (next(draws) * min(_MOST_RUNS, missed // _GAMES_PER_RUN + 1) >> BITS)
    # For each run, this is the number of games that the player has played before it, and has missed before it.
    played_before = sorted(next(draws) * (len(stay) - missed + 1) >> BITS for _ in range(runs))
    missed_before = [0, *sorted(next(draws) * (missed + 1) >> BITS for _ in range(runs - 1)), missed]
    games = set(stay)
    for played, (start, end) in zip(played_before, pairwise(missed_before), strict=True):
        games.difference_update(stay[played + start : played + end])
    return games

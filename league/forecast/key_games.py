"""The games that matter: how a team fared in the runs that each side of a coming game won."""

from math import log, sqrt

from league.competition.situation import Situation
from league.forecast.result import KeyGame, Swing

MOST_GAMES = 10
FALSE_ALARMS = 20  # about one list in this many may hold a game that does not matter


def key_games(
    situation: Situation, team: int, runs: int, successes: tuple[int, int], home_wins: dict[int, list[int]]
) -> list[KeyGame]:
    """`successes` counts the team's playoffs and titles. Each game has its home wins, then those counts among them."""
    own = {number for number in home_wins if situation.by_number[number].involves(team)}
    weighed = []
    for number, (wins, *with_wins) in home_wins.items():
        if not 0 < wins < runs:
            continue
        swings = [_swing(runs, wins, total, part) for total, part in zip(successes, with_wins, strict=True)]
        # Among a thousand games, luck alone would throw up a few that seem to matter.
        bar = sqrt(2 * log(FALSE_ALARMS * (len(own) if number in own else len(home_wins))))
        if clear := [swing for swing in swings if swing.size > bar * swing.error]:
            main = max(clear, key=lambda swing: swing.size)
            weighed.append((-main.size, number, KeyGame(number, main.if_home_wins > main.if_visitor_wins, *swings)))
    return [game for _, _, game in sorted(weighed)[:MOST_GAMES]]


def _swing(runs: int, home_wins: int, successes: int, with_home_win: int) -> Swing:
    share, visitor_wins = successes / runs, runs - home_wins
    error = sqrt(share * (1 - share) * (1 / home_wins + 1 / visitor_wins))
    return Swing((successes - with_home_win) / visitor_wins, with_home_win / home_wins, error)

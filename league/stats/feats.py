"""Collect a season's best marks for a dynasty's record book.

Each mark is saved as a `Feat`, which can be shown without loading the season's games.
"""

import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.situation import Situation
from league.stats import marks
from league.stats.game_facts import game_facts
from league.stats.games import games_by_team, teams_with_enough_games
from league.stats.player_statistics import Figures, Statistic, long_run_statistics, points_first
from league.stats.players import PlayerSeason, counted_games, counted_games_over, highs
from league.stats.rankings import best_few
from league.stats.standings import all_standings
from league.stats.streaks import all_streaks
from league.stats.totals import totals

GAME_KINDS = ("most-points", "fewest-points", "quarter", "margin", "comeback", "overtimes", "upset")
STREAK_KINDS = ("winning-streak", "losing-streak")
# These kinds cover the games that count for the standings, and exist only once all of those are played.
SEASON_KINDS = ("best-record", "worst-record", "offense", "defense")
# A player's best game in a statistic is a kind named by its key, and the kinds of a player's season begin with this.
PLAYER_SEASON = "season-"

_DECIMALS = 6
_MIN_GAMES = 3  # an average or a percentage needs this many games to be a record


class Feat(NamedTuple):
    """Holds one of a season's best marks, with the facts needed to describe it."""

    figure: float
    team: int
    player: str | None
    card: int | None  # the player's serial
    games: int  # the number of games in which it was set
    game: int  # the number of the last of those games, which the fields below describe
    day: int
    is_dated: bool
    rival: int
    at_home: bool
    points: int | None
    conceded: int | None
    more: int = 0  # how many tied marks the list has no room for

    @property
    def date(self) -> datetime.date | None:
        return datetime.date.fromordinal(self.day) if self.is_dated else None


def season_total_kind(statistic: Statistic) -> str:
    return PLAYER_SEASON + statistic.key


def season_feats(situation: Situation, players: Sequence[Sequence[PlayerSeason]]) -> dict[str, list[Feat]]:
    """Return the season's best few marks of each kind.

    `players` has two lists: the players' seasons for the games that count, and those for the later games.
    """
    competition, played = situation.competition, situation.played
    facts = game_facts(competition, played)
    marks_by_kind = marks.game_marks(competition, facts) | marks.streak_marks(all_streaks(situation))
    found: dict[str, list[Feat]] = {
        kind: [_feat(mark.figure, mark.team, mark.games)._replace(more=mark.more) for mark in own]
        for kind, own in marks_by_kind.items()
    }
    for statistic in points_first():
        best = highs((one for part in players for one in part), statistic, marks.PLACES)
        found[statistic.key] = [
            _feat(high.figure, high.holder.team, [high.game], high.holder)._replace(more=high.more) for high in best
        ]
    if counted_games_over(situation):
        found |= _whole_season_feats(situation, players[0])
    return {kind: own for kind, own in found.items() if own}


def _whole_season_feats(situation: Situation, players: Sequence[PlayerSeason]) -> dict[str, list[Feat]]:
    games = games_by_team(counted_games(situation))
    sums = {
        team: totals(team, games[team]) for team in teams_with_enough_games(games) if len(games[team]) >= _MIN_GAMES
    }
    records = _standings_records(situation)

    def player_feats(figure: Callable[[PlayerSeason], float], among: Iterable[PlayerSeason]) -> Iterable[Feat]:
        return (_feat(figure(one), one.team, [one.log[-1].game], one)._replace(games=one.games) for one in among)

    candidates: dict[str, Iterable[Feat]] = {
        "best-record": records,
        "worst-record": records,
        "offense": (_feat(one.mean_for, team, games[team]) for team, one in sums.items()),
        "defense": (_feat(one.mean_against, team, games[team]) for team, one in sums.items()),
        "season-average": player_feats(
            lambda one: one.average, (one for one in players if one.qualifies and one.games >= _MIN_GAMES)
        ),
    }
    for statistic in long_run_statistics():
        total = partial(Figures.total, key=statistic.key)
        candidates[season_total_kind(statistic)] = player_feats(total, filter(total, players))
    return {kind: _best(kind, own) for kind, own in candidates.items()}


def _best(kind: str, feats: Iterable[Feat]) -> list[Feat]:
    """Return the best few. In a tie, the mark that was set over more games comes first."""
    longest_first = sorted(feats, key=lambda feat: -feat.games)
    best = best_few(longest_first, marks.PLACES, lambda feat: marks.merit(kind, feat.figure))
    return [feat._replace(more=more) for feat, more in best]


def _standings_records(situation: Situation) -> list[Feat]:
    """Return the teams' records as the standings have them, with forfeits and byes."""
    standings = {one.entrant.id: one for one in all_standings(situation) if one.games}
    records = []
    for team in teams_with_enough_games({team: one.games for team, one in standings.items()}):
        standing = standings[team]
        if (games := standing.wins + standing.losses) >= _MIN_GAMES:
            records.append(_feat(standing.wins / games, team, standing.games)._replace(games=games))
    return records


def _feat(figure: float, team: int, games: Sequence[Game], player: PlayerSeason | None = None) -> Feat:
    last = games[-1]
    rival = last.opponent(team)
    return Feat(
        figure=round(figure, _DECIMALS),
        team=team,
        player=player.name if player else None,
        card=player.player if player else None,
        games=len(games),
        game=last.number,
        day=last.date.toordinal() if last.date else last.day,
        is_dated=last.date is not None,
        rival=rival,
        at_home=team == last.home,
        points=last.score.points_of(team) if last.score else None,
        conceded=last.score.points_of(rival) if last.score else None,
    )

"""Describe a stat line or a player's averages in words, by the figures that stand out."""

from collections.abc import Collection, Mapping

from engine.players.scorers import PlayerLine
from league.reports.views.wording import rounded
from league.stats.big_nights import is_triple_double
from league.stats.player_statistics import Figures, statistic
from league.text import count_of, join_all

# Points are always told. Another figure is told from this many.
_WORTH_TELLING = {"rebounds": 8, "assists": 6, "steals": 4, "blocks": 4}
# The player of the game need not be the top scorer, so more of the figures are told, to show why.
_WORTH_TELLING_OF_STANDOUT = {"rebounds": 5, "assists": 5, "steals": 3, "blocks": 3}


def figures_text(line: PlayerLine, season_highs: Collection[str] = ()) -> str:
    """Return a phrase such as `31 points and a season-high 17 rebounds`. `season_highs` has keys of statistics."""
    return _figures_text(line, season_highs, _WORTH_TELLING)


def standout_figures(line: PlayerLine) -> str:
    """Return a phrase with the figures of the player of the game."""
    return _figures_text(line, (), _WORTH_TELLING_OF_STANDOUT)


def _figures_text(line: PlayerLine, season_highs: Collection[str], worth_telling: Mapping[str, int]) -> str:
    told = {"points": count_of(line.points, "point")}
    for key, fewest in worth_telling.items():
        if (figure := statistic(key).value(line) or 0) >= fewest:
            told[key] = f"{figure} {statistic(key).noun}"
    figures = join_all([f"a season-high {text}" if key in season_highs else text for key, text in told.items()])
    return f"a triple-double ({figures})" if is_triple_double(line) else figures


def averages_text(figures: Figures) -> str:
    """Return a phrase such as `24.5 points and 9.8 assists a game`."""
    told = [f"{rounded(figures.average)} points"]
    for key, fewest in _WORTH_TELLING.items():
        if (average := figures.per_game(key) or 0) >= fewest:
            told.append(f"{rounded(average)} {statistic(key).noun}")
    return f"{join_all(told)} a game"

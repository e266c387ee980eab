"""Show the exact odds of one matchup."""

from typing import Any, NamedTuple

from engine.odds.pregame import Odds, game_odds, series_odds
from engine.rules.matchup import HOME, VISITOR, Setup
from league.reports.views.columns import Column, make_table
from league.reports.views.document import Block, Document, Notes, Table
from league.reports.views.games.line_scores import exhibition_side_columns, win_chance_column
from league.reports.views.wording import matchup_text, odds_text

_BAND_WIDTH = 3  # each bar covers this many points of margin
_BAND_COUNT = 10  # for each side
_LONGEST_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Band(NamedTuple):
    """Holds the chance that one side wins by a range of margins."""

    side: int  # the winner
    points: str  # the range of margins, such as "4–6"
    chance: float


def odds_json(setup: Setup, best_of: int | None) -> dict[str, Any]:
    odds = game_odds(setup)
    return {
        "home_win": odds.home_win,
        "overtime": odds.overtime,
        "mean_margin": odds.mean_margin,
        "series_win": None if best_of is None else series_odds(setup, best_of),
    }


def odds_view(setup: Setup, best_of: int | None) -> Document:
    odds = game_odds(setup)
    columns = [*exhibition_side_columns(setup), _chance_column("game_win", "the game", odds.home_win)]
    if best_of is not None:
        columns.append(_chance_column("series_win", f"a best of {best_of}", series_odds(setup, best_of)))
    ahead = setup.team(odds.mean_margin > 0).name
    notes = [f"Overtime: {odds.overtime:.1%} · Average margin: {ahead} by {abs(odds.mean_margin):.1f}"]
    notes += [f"In the series {setup.home.name} hold home court."] if best_of else []
    blocks: list[Block] = [make_table("", columns, (VISITOR, HOME)), Notes("", notes), _margins_table(setup, odds)]
    return Document(f"{setup.visitor.name} at {setup.home.name}", matchup_text(setup), blocks)


def margin_bands(odds: Odds) -> list[Band]:
    """Return the bands in order, from the visitor's largest wins to the home team's."""
    chances = dict.fromkeys([*range(-_BAND_COUNT, 0), *range(1, _BAND_COUNT + 1)], 0.0)
    for margin, chance in odds.margins.items():
        band = min(_BAND_COUNT, (abs(margin) + _BAND_WIDTH - 1) // _BAND_WIDTH)
        chances[band if margin > 0 else -band] += chance
    bands = []
    for band, chance in chances.items():
        most = abs(band) * _BAND_WIDTH
        points = f"{most - _BAND_WIDTH + 1}+" if abs(band) == _BAND_COUNT else f"{most - _BAND_WIDTH + 1}–{most}"
        bands.append(Band(side=int(band > 0), points=points, chance=chance))
    return bands


def _chance_column(key: str, prize: str, home_chance: float) -> Column[int]:
    return win_chance_column(key, f"Wins {prize}", f"The exact chance of winning {prize}", home_chance)


def _margins_table(setup: Setup, odds: Odds) -> Table:
    bands = margin_bands(odds)
    likeliest = max(band.chance for band in bands)

    def winner(band: Band) -> str:
        return setup.team(band.side).name if band in (bands[0], bands[_BAND_COUNT]) else ""

    def bar(band: Band) -> str:
        whole, part = divmod(round(8 * _LONGEST_BAR * band.chance / likeliest), 8)
        return "█" * whole + _EIGHTHS[part]

    columns: list[Column[Band]] = [
        Column("winner", "Winner", "The team that wins", winner, numeric=False),
        Column("margin", "By", "The margin in points", lambda band: band.points),
        Column("chance", "Chance", "The exact chance of such a margin", lambda band: band.chance, odds_text),
        Column("bar", "", "The same chance as a bar", bar, numeric=False),
    ]
    table = make_table("Final margin", columns, bands)
    table.rows[_BAND_COUNT - 1] = table.rows[_BAND_COUNT - 1]._replace(rule_below=True)
    return table

"""One matchup's exact odds."""

from typing import Any, NamedTuple

from engine.matchup import HOME, Setup
from engine.odds import Odds, game_odds, series_odds
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.wording import matchup_text, odds_text, record_text

_BAND = 3  # points of margin to a bar
_BANDS = 10
_LONGEST_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Band(NamedTuple):
    side: int  # the winner
    points: str  # its margins, as 4–6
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
    columns = [Column("", False), Column("Record"), Column("Wins the game")]
    chances = [odds.home_win]
    if best_of is not None:
        columns.append(Column(f"Wins a best of {best_of}"))
        chances.append(series_odds(setup, best_of))
    rows = []
    for side, team in enumerate((setup.visitor, setup.home)):
        own = [chance if side == HOME else 1 - chance for chance in chances]
        cells = (Cell(odds_text(chance), chance > 0.5) for chance in own)
        rows.append(plain_row(team.name, record_text(team.wins, team.losses), *cells))
    ahead = setup.team(odds.mean_margin > 0).name
    notes = [f"Overtime: {odds.overtime:.1%} · Average margin: {ahead} by {abs(odds.mean_margin):.1f}"]
    notes += [f"In the series {setup.home.name} hold home court."] if best_of else []
    blocks: list[Block] = [Table("", columns, rows), Notes("", notes), _margins(setup, odds)]
    return Document(f"{setup.visitor.name} at {setup.home.name}", matchup_text(setup), blocks)


def margin_bands(odds: Odds) -> list[Band]:
    """From the visitor's largest wins to the home team's."""
    chances = dict.fromkeys([*range(-_BANDS, 0), *range(1, _BANDS + 1)], 0.0)
    for margin, chance in odds.margins.items():
        band = min(_BANDS, (abs(margin) + _BAND - 1) // _BAND)
        chances[band if margin > 0 else -band] += chance
    bands = []
    for band, chance in chances.items():
        most = abs(band) * _BAND
        points = f"{most - _BAND + 1}+" if abs(band) == _BANDS else f"{most - _BAND + 1}–{most}"
        bands.append(Band(side=int(band > 0), points=points, chance=chance))
    return bands


def _margins(setup: Setup, odds: Odds) -> Table:
    bands, rows = margin_bands(odds), []
    likeliest = max(band.chance for band in bands)
    for place, band in enumerate(bands):
        whole, part = divmod(round(8 * _LONGEST_BAR * band.chance / likeliest), 8)
        name = "" if place % _BANDS else setup.team(band.side).name
        row = plain_row(name, band.points, odds_text(band.chance), "█" * whole + _EIGHTHS[part])
        rows.append(row._replace(rule_below=place == _BANDS - 1))
    return Table("Final margin", [Column("Winner", False), Column("By"), Column("Chance"), Column("", False)], rows)

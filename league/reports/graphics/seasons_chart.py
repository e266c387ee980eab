"""Draw a franchise's seasons as bars above and below an even record."""

from math import ceil

from league.competition.ranking.tally import percentage
from league.reports.graphics.charts import team_color
from league.reports.graphics.drawing import GRAY, HAIRLINE, INK, Drawing
from league.reports.graphics.team_looks import look_of
from league.stats.all_time import AllTimeTotals

KEY = "Winning percentage, season by season, above and below .500. A square marks a title."
_LEFT, _TOP, _FOOT = 26, 12, 16
_WIDEST_BAR, _LABEL_ROOM = 30, 48


def seasons_drawing(franchise: AllTimeTotals, width: float, height: float, size: float = 8) -> Drawing | None:
    """Draw a bar for each season, or return None if there are fewer than two seasons to compare."""
    entries = [entry for entry in franchise.entries if entry.year.wins + entry.year.losses]
    if len(entries) < 2:
        return None
    drawing, first = Drawing(width, height), entries[0].season.number
    pitch = (width - _LEFT) / (entries[-1].season.number - first + 1)
    bar, seasons_per_label = min(0.76 * pitch, _WIDEST_BAR), ceil(_LABEL_ROOM / pitch)

    reach = max(0.27, *(abs(percentage(one.year.wins, one.year.losses) - 0.5) for one in entries))

    def level(share: float) -> float:
        return _TOP + (0.5 + reach - share) / (2 * reach) * (height - _TOP - _FOOT)

    for share in (0.25, 0.5, 0.75):
        drawing.rule(_LEFT, width, level(share), 0.8 if share == 0.5 else 0.4, INK if share == 0.5 else HAIRLINE)
        drawing.label(_LEFT - 4, level(share), f"{share:.3f}"[1:], size, _LEFT, align="right", color=GRAY)
    for entry in entries:
        offset = entry.season.number - first
        middle, end = _LEFT + (offset + 0.5) * pitch, level(percentage(entry.year.wins, entry.year.losses))
        top = min(end, level(0.5))
        color = team_color(look_of(entry.year)) if entry.year.wins >= entry.year.losses else HAIRLINE
        drawing.box(middle - bar / 2, top, bar, max(0.8, abs(end - level(0.5))), color)
        if entry.is_champion:
            mark = min(bar, 5)
            drawing.box(middle - mark / 2, top - mark - 3, mark, mark, INK)
        if offset % seasons_per_label == 0 and middle + _LABEL_ROOM / 3 <= width:
            label = entry.season.label.removeprefix("Season ")
            drawing.label(middle, height - _FOOT / 2, label, size, _LABEL_ROOM - 4, align="center", color=GRAY)
    return drawing

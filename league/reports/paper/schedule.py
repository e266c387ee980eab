"""Turn a schedule into the cards of a form. A page has two columns of rows, and each row is a title or a game."""

from collections.abc import Iterator, Sequence

from league.reports.graphics.metrics import shorten
from league.reports.paper.assembly.forms import FormCard, Value
from league.reports.views.document import StyledText
from league.reports.views.games.schedule import ScheduleBlock, ScheduledGame

_LEAGUE_ROW, _TEAM_ROW, _TALLEST_ROW = 12.8, 15.0, 20.0  # points; a short schedule has the taller rows
_NAME_EMS = 24  # a longer name would shrink too much to be read


def rows_per_column(blocks: Sequence[ScheduleBlock], for_team: bool, height: float) -> int:
    """Return the number of rows in each column, chosen to fit the schedule on one page if possible."""
    # Allow three spare rows: for a repeated title, a title that moves to stay with its first game, and an odd total.
    on_one_page = (sum(len(block.entries) + 1 for block in blocks) + 3) // 2 + 1
    if height / on_one_page >= _LEAGUE_ROW:
        return max(on_one_page, int(height / _TALLEST_ROW))
    return int(height / (_TEAM_ROW if for_team else _LEAGUE_ROW))


def schedule_cards(blocks: Sequence[ScheduleBlock], rows: int) -> Iterator[FormCard | None]:
    """Yield a card for each row, or None for an empty row. Each column begins with a title, and none ends with one."""
    used = 0
    for block in blocks:
        for index, entry in enumerate(block.entries):
            if index == 0 and used % rows == rows - 1:
                used += 1
                yield None
            if index == 0 or used % rows == 0:
                aside, used = "continued" if index else block.aside, used + 1
                yield FormCard("title with aside" if aside else "title", {"title": block.title, "aside": aside})
            used += 1
            yield _game_card(entry)


def _game_card(entry: ScheduledGame) -> FormCard:
    values: dict[str, Value] = {
        "number": str(entry.number),
        "date": entry.date,
        "venue": entry.venue,
        "record": entry.record,
    }
    for side, name, points, won in zip(("first", "second"), entry.names, entry.points, entry.won, strict=True):
        mark = "won" if won else ""
        values[f"{side}.name"] = StyledText(shorten(name, _NAME_EMS, 1), "" if entry.venue else mark)
        values[f"{side}.points"] = StyledText(points, mark) if points else ""
    return FormCard("followed game" if entry.followed and not entry.venue else "game", values)

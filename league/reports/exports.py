"""Every report in every format that can be pasted or opened in a spreadsheet."""

from collections.abc import Callable
from pathlib import Path

from league.competition.forecast.result import Forecast
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views import sheets
from league.reports.views.bracket import bracket_view
from league.reports.views.document import Document
from league.reports.views.forecast import forecast_view
from league.reports.views.games import games_view
from league.reports.views.reality import reality_view
from league.reports.views.recap import Since, recap_view
from league.reports.views.standings import standings_view
from league.reports.writers.forum import bbcode, markdown
from league.reports.writers.spreadsheet import csv_text, write_xlsx
from league.reports.writers.text import document_text

WHATS = ("standings", "games", "bracket", "recap", "forecast", "reality")

_WORKBOOK = ("standings", "games", "bracket")
_WRITERS: dict[str, Callable[[Document], str]] = {"markdown": markdown, "bbcode": bbcode, "text": document_text}


def export_text(now: Situation, format: str, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> str:
    """`since` narrows a recap. `forecast_of` is called only for a forecast."""
    if format == "csv":
        return csv_text(_sheet(now, what, since, forecast_of))
    if format not in _WRITERS:
        raise OptionError(f"There is no text format called '{format}'; choose from csv, {', '.join(_WRITERS)}.")
    return _WRITERS[format](_document(now, what, since, forecast_of))


def export_xlsx(now: Situation, what: str | None, out: Path, since: Since, forecast_of: Callable[[], Forecast]) -> None:
    """With no `what`, a workbook of the standings, the games and the bracket."""
    write_xlsx([_sheet(now, one, since, forecast_of) for one in ((what,) if what else _WORKBOOK)], out)


def _document(now: Situation, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> Document:
    match what:
        case "standings":
            return standings_view(now)
        case "games":
            return games_view(now, now.games)
        case "bracket":
            return bracket_view(now)
        case "recap":
            return recap_view(now, since)
        case "reality":
            return reality_view(now)
        case "forecast":
            return forecast_view(now, forecast_of())
    raise _unknown(what)


def _sheet(now: Situation, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> sheets.Sheet:
    match what:
        case "standings":
            return sheets.standings_sheet(now)
        case "games":
            return sheets.games_sheet(now)
        case "bracket":
            return sheets.bracket_sheet(now)
        case "recap":
            return sheets.recap_sheet(now, since)
        case "reality":
            return sheets.reality_sheet(now)
        case "forecast":
            return sheets.forecast_sheet(now, forecast_of())
    raise _unknown(what)


def _unknown(what: str) -> OptionError:
    return OptionError(f"There is no report called '{what}'; choose from {', '.join(WHATS)}.")

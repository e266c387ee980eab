"""Every report in every format that can be pasted or opened in a spreadsheet."""

from collections.abc import Callable
from pathlib import Path

from league.competition.situation import Situation
from league.errors import OptionError
from league.forecast.result import Forecast
from league.reports.views import worksheets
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


def export_text(situation: Situation, format: str, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> str:
    """`since` narrows a recap. `forecast_of` is called only for a forecast."""
    if format == "csv":
        return csv_text(_sheet(situation, what, since, forecast_of))
    if format not in _WRITERS:
        raise OptionError(f"There is no text format called '{format}'; choose from csv, {', '.join(_WRITERS)}.")
    return _WRITERS[format](_document(situation, what, since, forecast_of))


def export_xlsx(
    situation: Situation, what: str | None, out: Path, since: Since, forecast_of: Callable[[], Forecast]
) -> None:
    """With no `what`, a workbook of the standings, the games and the bracket."""
    write_xlsx([_sheet(situation, one, since, forecast_of) for one in ((what,) if what else _WORKBOOK)], out)


def _document(situation: Situation, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> Document:
    match what:
        case "standings":
            return standings_view(situation)
        case "games":
            return games_view(situation, situation.games)
        case "bracket":
            return bracket_view(situation)
        case "recap":
            return recap_view(situation, since)
        case "reality":
            return reality_view(situation)
        case "forecast":
            return forecast_view(situation, forecast_of())
    raise _unknown(what)


def _sheet(situation: Situation, what: str, since: Since, forecast_of: Callable[[], Forecast]) -> worksheets.Worksheet:
    match what:
        case "standings":
            return worksheets.standings_sheet(situation)
        case "games":
            return worksheets.games_sheet(situation)
        case "bracket":
            return worksheets.bracket_sheet(situation)
        case "recap":
            return worksheets.recap_sheet(situation, since)
        case "reality":
            return worksheets.reality_sheet(situation)
        case "forecast":
            return worksheets.forecast_sheet(situation, forecast_of())
    raise _unknown(what)


def _unknown(what: str) -> OptionError:
    return OptionError(f"There is no report called '{what}'; choose from {', '.join(WHATS)}.")

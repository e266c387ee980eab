"""A dynasty's history as rows for a spreadsheet."""

from collections.abc import Iterable

from league.reports.views.history_wording import finish_text
from league.reports.views.worksheets import Value, Worksheet
from league.stats.all_time import AllTime, History
from league.stats.careers import careers

_SUMS = (
    "seasons",
    "wins",
    "losses",
    "titles",
    "playoffs",
    "playoff_wins",
    "playoff_losses",
    "series_won",
    "series_lost",
)
_YEAR = ("name", "owner", "rating", "wins", "losses", "points_for", "points_against", "playoff_wins", "playoff_losses")


def history_sheets(history: History) -> list[Worksheet]:
    sheets = [sums_sheet("all-time", history.franchises.values()), seasons_sheet(history, history.franchises.values())]
    sheets += [sums_sheet("owners", history.owners.values()), _rivalries(history), _careers(history)]
    return [sheet for sheet in sheets if sheet.rows]


def sums_sheet(title: str, teams: Iterable[AllTime]) -> Worksheet:
    return Worksheet(title, ["name", *_SUMS], [[one.name, *(getattr(one, name) for name in _SUMS)] for one in teams])


def seasons_sheet(history: History, franchises: Iterable[AllTime]) -> Worksheet:
    entries = sorted((entry for one in franchises for entry in one.entries), key=lambda entry: entry.season.number)
    rows: list[list[Value]] = [
        [
            entry.season.label,
            history.franchises[entry.year.franchise].name,
            *(getattr(entry.year, name) for name in _YEAR),
            finish_text(entry),
        ]
        for entry in entries
    ]
    return Worksheet("seasons", ["season", "franchise", *_YEAR, "finish"], rows)


def _rivalries(history: History) -> Worksheet:
    rows: list[list[Value]] = []
    for one in history.franchises.values():
        for other in history.franchises.values():
            ours, theirs = history.rivalry(one.key, other.key), history.rivalry(other.key, one.key)
            if any(ours) or any(theirs):
                rows.append([one.name, other.name, ours.wins, theirs.wins, ours.playoff_wins, theirs.playoff_wins])
    return Worksheet(
        "head-to-head", ["franchise", "opponent", "wins", "losses", "playoff_wins", "playoff_losses"], rows
    )


def _careers(history: History) -> Worksheet:
    headers = ["name", "first", "last", "games", "points", "threes", "playoff_games", "playoff_points"]
    rows: list[list[Value]] = [
        [
            one.name,
            one.first.label,
            one.last.label,
            one.games,
            one.points,
            one.threes,
            one.later_games,
            one.later_points,
        ]
        for one in careers(history)
    ]
    return Worksheet("careers", headers, rows)

"""Show what a move does to each team's win total and title odds."""

from league.competition.facts import Competition
from league.competition.moves import NewTotal
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.forecast.effort import DEFAULT_RUNS, default_runs
from league.forecast.result import Forecast
from league.forecast.run import forecast
from league.reports.views.columns import Column, always, make_table
from league.reports.views.document import Document, Notes, Table
from league.reports.views.forecast.forecast_wording import forecast_chance_text
from league.reports.views.moves.move_wording import move_label, move_text
from league.reports.views.wording import team_cell

PREVIEW_NOTE = (
    "Wins are the record that a team plays as, out of 82. Title odds come from a short forecast, so they are rough."
)
_MOST_RUNS = 5000


def preview_view(before: Situation, after: Competition, is_made: bool) -> Document:
    """Return a move in words, with its table."""
    move = after.moves[len(before.competition.moves)]
    title = f"{after.shown_title}: {move_label(move)}{'' if is_made else ', if it is made'}"
    return Document(
        title, "", [Notes("", [move_text(after, move)]), preview_table(before, after), Notes("", [PREVIEW_NOTE])]
    )


def preview_table(before: Situation, after: Competition) -> Table:
    """Return a row for each team in a move, given the situation before it and the competition after it.

    The two forecasts have the same seed, and together take less than half as long as an ordinary one.
    """
    runs = min(_MOST_RUNS, max(DEFAULT_RUNS[0], default_runs(before) // 5))
    was, now = (forecast(situation, runs, workers=1) for situation in (before, resolve(after)))

    def title_odds(odds: Forecast, total: NewTotal) -> str:
        return forecast_chance_text(odds.teams[total.team].title, runs)

    columns: list[Column[NewTotal]] = [
        Column("name", "Team", "The team's name", lambda row: team_cell(after.entrants[row.team]), numeric=False),
        Column(
            "wins_before", "Wins before", "The wins of 82 that it plays as without the move", lambda row: row.before
        ),
        Column("wins_after", "After", "The wins of 82 that it plays as with it", lambda row: row.after, strong=always),
        Column(
            "title_before", "Title before", "Its chance of the title without the move", lambda row: title_odds(was, row)
        ),
        Column(
            "title_after", "After", "Its chance of the title with it", lambda row: title_odds(now, row), strong=always
        ),
    ]
    return make_table("", columns, after.moves[len(before.competition.moves)].totals)

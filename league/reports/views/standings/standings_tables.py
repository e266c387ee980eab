"""Show the standings as tables, as JSON and as a spreadsheet. Their columns are in `standings_columns`."""

from typing import Any

from league.competition.formats.format import WHOLE_FIELD
from league.competition.progress.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.situation import Situation
from league.reports.views.columns import Column, make_json, make_sheet, make_table
from league.reports.views.document import Block, Document, Notes, Row, Table, Worksheet
from league.reports.views.games.plays_as import standings_notes
from league.reports.views.selection import EVERYTHING, Selection, first_day, period_text, selected_standings
from league.reports.views.standings.standings_columns import (
    MAGIC_NUMBER_MEANING,
    SHEET_ORDER,
    clinch_mark,
    placings_columns,
    standings_columns,
)
from league.reports.views.standings.tiebreak_notes import tiebreak_notes
from league.reports.views.wording import division_title, make_document, reached_text, table_title
from league.stats.standings import Grouping, Standing, default_grouping, standings_by_finish, standings_tables
from league.stats.team_status import team_status
from league.text import join_all

_MARKS = {
    "y": "won its division",
    "x": "clinched the playoffs",
    "p": "clinched a play-in place",
    "e": "eliminated",
    "w": "withdrawn",
    "f": "folded during the season",
}
_PROSPECTS = {PLAYOFFS: "Qualified", PLAY_IN: "Sure of the play-in", ELIMINATED: "Eliminated", None: ""}


def standings_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    """Return the standings with their notes.

    If teams are selected, only their tables are shown. If a first day is selected, only the games from that day on
    count.
    """
    competition = situation.competition
    blocks = [*standings_blocks(situation, selection), *standings_notes(situation, selection.teams)]
    if competition.format.opening is not None and selection.since is None:
        if byes := [f"{competition.entrants[team].name} (round {day})" for day, team in situation.byes.items()]:
            blocks.append(
                Notes("", [f"Byes (each counts as a win with no points once its round begins): {join_all(byes)}."])
            )
        if notes := tiebreak_notes(situation, selection):
            blocks.append(Notes("Tiebreaks", notes))
        if competition.kind == "tournament" and competition.format.rounds and situation.champion is not None:
            blocks.append(placings_table(situation))
    what = f"standings {period_text(selection)}" if selection.since is not None else "standings"
    return make_document(situation, what, blocks, selection.teams)


def standings_blocks(situation: Situation, selection: Selection) -> list[Block]:
    """Return the tables of the standings, and the notes that explain their marks."""
    by = selection.by or default_grouping(situation)
    first = first_day(situation, selection)
    if situation.competition.format.opening is None:
        return [placings_table(situation, first)]
    tables = [
        teams
        for teams in standings_tables(situation, by, first).values()
        if selection.includes(standing.entrant.id for standing in teams)
    ]
    shown = [standing for teams in tables for standing in teams]
    columns = standings_columns(situation, shown, by)
    marks = "".join(map(clinch_mark, shown))
    key = [f"{letter}: {meaning}" for letter, meaning in _MARKS.items() if letter in marks]
    blocks: list[Block] = [_table(situation, teams, by, columns) for teams in tables]
    if key:
        blocks.append(Notes("", [" · ".join(key)]))
    if any(len(one.games) > len(one.games_so_far) and not one.games[-1].score for one in shown):
        blocks.append(Notes("", ["Wins and losses include the forfeits of days still to come."]))
    if any(standing.prospect.magic_number for standing in shown):
        blocks.append(Notes("", [f"Magic: {MAGIC_NUMBER_MEANING}"], explains="magic_number"))
    return blocks


def placings_table(situation: Situation, first: int = 0) -> Table:
    """Return every team in order of finish, counting the games of every stage from day `first` on."""
    teams = standings_by_finish(situation, first)
    return make_table("Placings" if situation.unplayed else "Final placings", placings_columns(situation, teams), teams)


def standings_json(situation: Situation, selection: Selection = EVERYTHING) -> list[dict[str, Any]]:
    teams = selected_standings(situation, selection)
    return make_json(standings_columns(situation, teams), teams)


def standings_sheet(situation: Situation, selection: Selection) -> Worksheet:
    teams = selected_standings(situation, selection)
    return make_sheet("standings", standings_columns(situation, teams), teams, SHEET_ORDER)


def fate_text(situation: Situation, standing: Standing) -> str:
    """Say what has become of a team, for the top of its page. The text is empty while nothing is decided."""
    fate = team_status(situation, standing.entrant.id).fate
    if fate in ("champion", "withdrawn"):
        return fate.capitalize()
    if not situation.opening_over:
        return _PROSPECTS[standing.prospect.clinched]
    if fate == "still in":
        return "Still in"
    if standing.placing.exit:
        return f"Reached: {reached_text(standing.placing)}"
    return "Did not qualify" if situation.series else ""


def _table(situation: Situation, teams: list[Standing], by: Grouping, columns: list[Column[Standing]]) -> Table:
    competition, seeding = situation.competition, situation.competition.format.seeding
    first = teams[0].entrant
    name = WHOLE_FIELD if by == "league" else first.table
    is_seeded = name in situation.standings.seeded_tables and not (by == "division" and first.division)
    # Draw a rule under a row only if the teams above it are exactly the ones that qualify.
    cuts = [cut for cut in (seeding.direct, seeding.places) if cut < len(teams) and is_seeded]
    cuts = [cut for cut in cuts if all(standing.seed and standing.seed <= cut for standing in teams[:cut])]
    title = division_title(competition, first) if by == "division" else table_title(competition, name)
    table = make_table(title, columns, teams)
    return table._replace(rows=[Row(row.cells, rule_below=rank in cuts) for rank, row in enumerate(table.rows, 1)])

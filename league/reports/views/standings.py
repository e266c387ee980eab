"""Standings as tables."""

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.format import WHOLE_FIELD
from league.competition.placings import Placing, placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, plain_row
from league.reports.views.selection import EVERYTHING, Selection, first_day, period_text
from league.reports.views.standings_columns import Columns, clinch_mark, standings_columns
from league.reports.views.tiebreak_notes import tiebreak_notes
from league.reports.views.wording import division_title, record_columns, table_title, team_cell, titled
from league.stats.standings import Grouping, Standing, default_grouping, standings_tables
from league.stats.team_status import team_status
from league.text import listed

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
    """For some teams, the tables that they are in. Since a day, the tables of the games from then on."""
    competition = situation.competition
    blocks = standings_blocks(situation, selection)
    if competition.format.opening is not None and selection.since is None:
        if byes := [f"{competition.entrants[team].name} (round {day})" for day, team in situation.byes.items()]:
            blocks.append(Notes("", [f"Byes, each a win with no points once its round begins: {listed(byes)}."]))
        if notes := tiebreak_notes(situation, selection):
            blocks.append(Notes("Tiebreaks", notes))
        if competition.kind == "tournament" and competition.format.rounds and situation.champion is not None:
            blocks.append(placings_table(situation))
    what = f"standings {period_text(selection)}" if selection.since is not None else "standings"
    return titled(situation, what, blocks, selection.teams)


def standings_blocks(situation: Situation, selection: Selection) -> list[Block]:
    """The tables, and the key to their marks."""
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
        magic = "Magic: wins, plus the nearest rival's losses, that make the playoffs sure"
        blocks.append(Notes("", [magic], explains="Magic"))
    return blocks


def placings_table(situation: Situation, first: int = 0) -> Table:
    """Everyone in order of finish, with the games of every stage from a first day on."""
    entrants = situation.competition.entrants
    tally = Tally(len(entrants), (game for game in situation.games if game.day >= first))
    records = record_columns(entrants)
    columns = [Column("Place"), Column("Team", False), Column("Seed", optional=True, worth=3), Column("W"), Column("L")]
    columns += [
        Column("PF", optional=True, worth=1),
        Column("PA", optional=True, worth=1),
        *(Column(heading, optional=True, worth=2) for heading in records),
    ]
    rows = []
    for placing in placings(situation):
        team, entrant = placing.team, entrants[placing.team]
        is_champion = team == situation.champion
        rows.append(
            plain_row(
                place_text(placing),
                team_cell(entrant, is_champion),
                entrant.seed or "",
                *(figures[team] for figures in (tally.wins, tally.losses, tally.points_for, tally.points_against)),
                *(record_of(entrant) for record_of in records.values()),
                Cell(finish_text(situation, placing) or "Groups", is_champion),
            )
        )
    return Table("Placings" if situation.unplayed else "Final placings", [*columns, Column("Reached", False)], rows)


def finish_text(situation: Situation, placing: Placing) -> str:
    """Return how far a team has gone. It is empty for one that went out before the bracket."""
    fate = team_status(situation, placing.team).fate
    return _reached_text(placing) if fate == "out" else fate.capitalize()


def fate_text(situation: Situation, standing: Standing) -> str:
    """Return what has become of a team, for the head of its page. It is empty while nothing is settled."""
    fate = team_status(situation, standing.entrant.id).fate
    if fate in ("champion", "withdrawn"):
        return fate.capitalize()
    if not situation.opening_over:
        return _PROSPECTS[standing.prospect.clinched]
    if fate == "still in":
        return "Still in"
    if standing.placing.exit:
        return f"Reached: {_reached_text(standing.placing)}"
    return "Did not qualify" if situation.series else ""


def _reached_text(placing: Placing) -> str:
    """Its last round. The losers of the game for third place did not reach that."""
    return "Fourth place" if (placing.exit, placing.place) == ("Third place", 4) else placing.exit or ""


def place_text(placing: Placing) -> str:
    if placing.place is None:
        return "–"
    return f"{placing.place}–{placing.place + placing.shared_with}" if placing.shared_with else str(placing.place)


def _table(situation: Situation, teams: list[Standing], by: Grouping, columns: Columns) -> Table:
    competition, seeding = situation.competition, situation.competition.format.seeding
    first = teams[0].entrant
    name = WHOLE_FIELD if by == "league" else first.table
    is_seeded = name in situation.standings.seeded_tables and not (by == "division" and first.division)
    # A rule is drawn only where the teams above it are just those that make the cut.
    cuts = [cut for cut in (seeding.direct, seeding.places) if cut < len(teams) and is_seeded]
    cuts = [cut for cut in cuts if all(standing.seed and standing.seed <= cut for standing in teams[:cut])]
    rows = []
    for standing in teams:
        values = [value_of(standing) for value_of in columns.values()]
        cells = [value if isinstance(value, Cell) else Cell(str(value)) for value in values]
        rows.append(Row(cells, standing.rank in cuts))
    title = division_title(competition, first) if by == "division" else table_title(competition, name)
    return Table(title, list(columns), rows)

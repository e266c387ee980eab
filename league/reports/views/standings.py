"""Standings as tables, and why each tie fell as it did."""

from league.competition.format import WHOLE_FIELD
from league.competition.placings import Placing, placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.competition.tiebreaks import TIEBREAKER_GAME, Decision
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, plain_row
from league.reports.views.selection import EVERYTHING, Selection, first_day, period_text
from league.reports.views.standings_columns import Columns, clinch_mark, standings_columns
from league.reports.views.wording import division_title, entered_heading, record_text, table_title, team_cell, titled
from league.stats.standings import Grouping, Standing, default_grouping, standings_tables
from league.text import listed, ordinal

REASONS = {
    "head-to-head": "head-to-head",
    "division-winner": "as a division winner",
    "division-record": "division record",
    "conference-record": "conference record",
    "other-conference-record": "record against the other conference",
    "playoff-teams-own": "record against playoff teams of their conference",
    "playoff-teams-other": "record against playoff teams of the other conference",
    "winning-teams": "record against teams at .500 or better",
    "head-to-head-points": "point difference in their own games",
    "point-difference": "point difference",
    "points-for": "points for",
    "buchholz": "Buchholz, the wins of their opponents",
    "by-hand": "settled by hand",
    "draw": "by a draw",
}
_MARKS = {
    "y": "won its division",
    "x": "clinched the playoffs",
    "p": "clinched a play-in place",
    "e": "eliminated",
    "w": "withdrawn",
    "f": "folded during the season",
}


def standings_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    """For some teams, the tables that they are in. Since a day, the tables of the games from then on."""
    competition = situation.competition
    blocks = standings_blocks(situation, selection)
    if competition.format.opening is not None and selection.since is None:
        if byes := [f"{competition.entrants[team].name} (round {day})" for day, team in situation.byes.items()]:
            blocks.append(Notes("", [f"Byes, each a win with no points: {listed(byes)}."]))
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
    if any(standing.prospect.magic_number for standing in shown):
        magic = "Magic: wins, plus the nearest rival's losses, that make the playoffs sure"
        blocks.append(Notes("", [magic], explains="Magic"))
    return blocks


def placings_table(situation: Situation, first: int = 0) -> Table:
    """Everyone in order of finish, with the games of every stage from a first day on."""
    entrants = situation.competition.entrants
    tally = Tally(len(entrants), (game for game in situation.games if game.day >= first))
    columns = [Column("Place"), Column("Team", False), Column("Seed", optional=True, worth=3), Column("W"), Column("L")]
    columns += [
        Column("PF", optional=True, worth=1),
        Column("PA", optional=True, worth=1),
        Column(entered_heading(entrants), optional=True, worth=2),
    ]
    rows = []
    for placing in placings(situation):
        team, entrant = placing.team, entrants[placing.team]
        is_champion = team == situation.champion
        reached = reached_text(placing) or "Groups"
        finish = "Champion" if is_champion else "Still in" if placing.place is None else reached
        rows.append(
            plain_row(
                place_text(placing),
                team_cell(entrant, is_champion),
                entrant.seed or "",
                *(figures[team] for figures in (tally.wins, tally.losses, tally.points_for, tally.points_against)),
                record_text(entrant.wins, entrant.losses),
                Cell("Withdrawn" if entrant.withdrawn and not is_champion else finish, is_champion),
            )
        )
    return Table("Placings" if situation.unplayed else "Final placings", [*columns, Column("Reached", False)], rows)


def reached_text(placing: Placing) -> str:
    """Its last round. The losers of the game for third place did not reach that."""
    return "Fourth place" if (placing.exit, placing.place) == ("Third place", 4) else placing.exit or ""


def place_text(placing: Placing) -> str:
    if placing.place is None:
        return "–"
    return f"{placing.place}–{placing.place + placing.shared_with}" if placing.shared_with else str(placing.place)


def tiebreak_notes(situation: Situation, selection: Selection = EVERYTHING) -> list[str]:
    """Why each tie in the tables shown fell as it did, and each that decides a title or a seed."""
    competition, standings = situation.competition, situation.standings
    by = selection.by or default_grouping(situation)
    notes = []
    for key, race in standings.division_races.items() if situation.opening_over or by == "division" else ():
        if selection.includes(standings.divisions[key]):
            prize = "title" if situation.opening_over else "lead"
            notes += [f"{key[1]} {prize}: {_decision_text(situation, decision)}" for decision in race.decisions]
    for table in [WHOLE_FIELD] if by == "league" else standings.tables:
        ranking, title = standings.ranking(table), table_title(competition, table)
        near = {competition.entrants[team].division for team in selection.teams} if by == "division" else set()
        for decision in ranking.decisions if selection.includes(ranking.order) else ():
            if not near or any(competition.entrants[team].division in near for team in decision.teams):
                place = ordinal(1 + min(map(ranking.order.index, decision.teams)))
                notes.append(f"{title + ', ' if title else 'For '}{place}: {_decision_text(situation, decision)}")
    # Across tables a tie matters only where it decides a seed, or with no postseason the title.
    layout = competition.format
    if (
        by != "league"
        and len(standings.tables) > 1
        and situation.opening_over
        and (layout.seeding.whole_field or not layout.rounds)
    ):
        ranking = standings.ranking(WHOLE_FIELD)
        decisive = set(ranking.order[: layout.seeding.places or 1])
        notes += [
            f"Overall: {_decision_text(situation, one)}" for one in ranking.decisions if decisive & set(one.teams)
        ]
    return notes


def _decision_text(situation: Situation, decision: Decision) -> str:
    names = [situation.competition.entrants[team].name for team in decision.teams]
    if decision.rule == TIEBREAKER_GAME:
        games = _tiebreaker_scores(situation, decision)
        how = "in a tiebreaker game" if len(games) == 1 else "in tiebreaker games"
        return f"{' over '.join(names)} {how} ({'; '.join(games)})."
    reason = REASONS[decision.rule]
    if situation.competition.table_word == "Division":
        reason = reason.replace("conference", "division")
    reason = f"on {reason}" if decision.figures[0] else reason
    if len(names) == 2:
        figures = f" ({' to '.join(decision.figures)})" if decision.figures[0] else ""
        return f"{names[0]} over {names[1]} {reason}{figures}."
    if decision.rule == "division-winner":
        winners = sum(team in situation.standings.division_winners for team in decision.teams)
        return f"{listed(names[:winners])} over {listed(names[winners:])} {reason}."
    teams = [f"{name} ({figure})" if figure else name for name, figure in zip(names, decision.figures, strict=True)]
    return f"{', '.join(teams)}, {reason}."


def _tiebreaker_scores(situation: Situation, decision: Decision) -> list[str]:
    entrants = situation.competition.entrants
    return [
        ", ".join(
            f"{entrants[team].code} {game.points_of(team)}"
            for team in sorted((game.visitor, game.home), key=game.points_of, reverse=True)
        )
        for game in situation.competition.tiebreakers
        if game.visitor in decision.teams or game.home in decision.teams
    ]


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

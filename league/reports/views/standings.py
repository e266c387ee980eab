"""Standings: each team's line, the tables that they stand in, and why each tie fell as it did."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS, Prospect, prospects
from league.competition.facts import Entrant, Game
from league.competition.format import WHOLE_FIELD
from league.competition.placings import Placing, placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.competition.tiebreaks import Decision, opponents_wins, same_division
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, plain_row
from league.reports.views.wording import percentage_text, record_text, table_title, team_cell, titled
from league.text import listed, ordinal

REASONS = {
    "head-to-head": "head-to-head",
    "division-winner": "as a division winner",
    "division-record": "division record",
    "conference-record": "conference record",
    "other-conference-record": "record against the other conference",
    "playoff-teams-own": "record against playoff teams of their conference",
    "playoff-teams-other": "record against playoff teams of the other conference",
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
}


class Line(NamedTuple):
    """One team in the standings. Where there is no opening stage, its games are those of the knockout."""

    entrant: Entrant
    rank: int  # within its table
    seed: int | None  # as things stand, before any play-in
    wins: int
    losses: int
    points_for: int
    points_against: int
    games_behind: float
    tiebreak: str | None
    prospect: Prospect
    placing: Placing
    games: list[Game]  # played, in order


def standings_lines(situation: Situation) -> dict[str, list[Line]]:
    """The lines of each table, in order."""
    competition, standings = situation.competition, situation.standings
    has_opening = competition.format.opening is not None
    tally = standings.tally if has_opening else Tally(len(competition.entrants), situation.games)
    games: dict[int, list[Game]] = defaultdict(list)
    for game in situation.played:
        if game.series is None or not has_opening:
            games[game.visitor].append(game)
            games[game.home].append(game)
    places = {placing.team: placing for placing in placings(situation)}
    seeds = {entrant.id: entrant.seed for entrant in competition.entrants if not has_opening}
    for table in standings.seeded_tables if has_opening else ():
        qualified = standings.seeds(table)[: competition.format.seeding.places]
        seeds |= {team: seed for seed, team in enumerate(qualified, 1)}
    marks = prospects(situation)

    def line(team: int, rank: int, leader: int, tiebreak: str | None) -> Line:
        totals = (tally.wins[team], tally.losses[team], tally.points_for[team], tally.points_against[team])
        place = (tally.games_behind(team, leader), tiebreak, marks[team], places[team])
        return Line(competition.entrants[team], rank, seeds.get(team), *totals, *place, games[team])

    if not has_opening:
        return {WHOLE_FIELD: [line(team, rank, team, None) for rank, team in enumerate(places, 1)]}
    tables = {}
    for table in standings.tables:
        ranking = standings.ranking(table)
        leader = max(ranking.order, key=lambda team: tally.wins[team] - tally.losses[team])
        tables[table] = [line(team, rank, leader, ranking.tiebreak(team)) for rank, team in enumerate(ranking.order, 1)]
    return tables


def standings_view(situation: Situation) -> Document:
    competition = situation.competition
    tables = standings_lines(situation)
    every_line = [line for lines in tables.values() for line in lines]
    if competition.format.opening is None:
        return titled(situation, "standings", [placings_table(situation, every_line)])
    columns = _columns(situation, every_line)
    blocks: list[Block] = [_table(situation, table, lines, columns) for table, lines in tables.items()]
    marks = {_mark(line) for line in every_line}
    key = [f"{letter}: {meaning}" for letter, meaning in _MARKS.items() if any(letter in mark for mark in marks)]
    if any(line.prospect.magic_number for line in every_line):
        key.append("Magic: wins, plus the nearest rival's losses, that make the playoffs sure")
    byes = [f"{competition.entrants[team].name} (round {number})" for number, team in situation.byes.items()]
    notes = [
        Notes("", [" · ".join(key)] if key else []),
        Notes("", [f"Byes, each a win with no points: {listed(byes)}."] if byes else []),
        Notes("Tiebreaks", tiebreak_notes(situation)),
    ]
    blocks += [one for one in notes if one.lines]
    if competition.kind == "tournament" and competition.format.rounds and situation.champion is not None:
        blocks.append(placings_table(situation, every_line))
    return titled(situation, "standings", blocks)


def placings_table(situation: Situation, lines: Sequence[Line]) -> Table:
    """Everyone in order of finish, with the games of every stage."""
    tally = Tally(len(lines), situation.games)
    by_team = {line.entrant.id: line for line in lines}
    columns = [Column("Place"), Column("Team", False), Column("Seed"), Column("W"), Column("L")]
    columns += [Column("PF", optional=True), Column("PA", optional=True), Column("Record", optional=True)]
    rows = []
    for placing in placings(situation):
        team, entrant = placing.team, by_team[placing.team].entrant
        is_champion = team == situation.champion
        finish = "Champion" if is_champion else "Still in" if placing.place is None else placing.exit or "Groups"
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


def place_text(placing: Placing) -> str:
    if placing.place is None:
        return "–"
    return f"{placing.place}–{placing.place + placing.shared_with}" if placing.shared_with else str(placing.place)


def tiebreak_notes(situation: Situation) -> list[str]:
    standings = situation.standings
    notes = []
    for (_, division), race in standings.division_races.items() if situation.opening_over else ():
        notes += [f"{division} title: {_decision_text(situation, decision)}" for decision in race.decisions]
    for table in standings.tables:
        ranking, title = standings.ranking(table), table_title(situation.competition, table)
        for decision in ranking.decisions:
            place = ordinal(1 + min(map(ranking.order.index, decision.teams)))
            notes.append(f"{title + ', ' if title else 'For '}{place}: {_decision_text(situation, decision)}")
    # Across tables a tie matters only where it decides a seed, or with no postseason the title.
    layout = situation.competition.format
    if len(standings.tables) > 1 and situation.opening_over and (layout.seeding.whole_field or not layout.rounds):
        ranking = standings.ranking(WHOLE_FIELD)
        decisive = set(ranking.order[: layout.seeding.places or 1])
        notes += [
            f"Overall: {_decision_text(situation, one)}" for one in ranking.decisions if decisive & set(one.teams)
        ]
    return notes


def _decision_text(situation: Situation, decision: Decision) -> str:
    names = [situation.competition.entrants[team].name for team in decision.teams]
    reason = REASONS[decision.rule]
    reason = f"on {reason}" if decision.figures[0] else reason
    if len(names) == 2:
        figures = f" ({' to '.join(decision.figures)})" if decision.figures[0] else ""
        return f"{names[0]} over {names[1]} {reason}{figures}."
    if decision.rule == "division-winner":
        winners = sum(team in situation.standings.division_winners for team in decision.teams)
        return f"{listed(names[:winners])} over {listed(names[winners:])} {reason}."
    teams = [f"{name} ({figure})" if figure else name for name, figure in zip(names, decision.figures, strict=True)]
    return f"{', '.join(teams)}, {reason}."


def _table(
    situation: Situation, table: str, lines: list[Line], columns: dict[Column, Callable[[Line], object]]
) -> Table:
    seeding = situation.competition.format.seeding
    # A rule is drawn only where the teams above it are just those that make the cut.
    cuts = [cut for cut in (seeding.direct, seeding.places) if cut < len(lines) and not seeding.whole_field]
    cuts = [cut for cut in cuts if all(line.seed and line.seed <= cut for line in lines[:cut])]
    rows = []
    for line in lines:
        values = [value_of(line) for value_of in columns.values()]
        cells = [value if isinstance(value, Cell) else Cell(str(value)) for value in values]
        rows.append(Row(cells, line.rank in cuts))
    return Table(table_title(situation.competition, table), list(columns), rows)


def _columns(situation: Situation, lines: Sequence[Line]) -> dict[Column, Callable[[Line], object]]:
    """Those that mean something in this competition, each with how to fill it."""
    competition, tally = situation.competition, situation.standings.tally
    entrants = competition.entrants
    is_season = competition.kind == "season"
    has_divisions = any(entrant.division for entrant in entrants)
    has_conferences = len({entrant.conference for entrant in entrants}) > 1

    def split(counts: Callable[[Line, Game], bool]) -> Callable[[Line], str]:
        return lambda line: _record(line, [game for game in line.games if counts(line, game)])

    def rival(line: Line, game: Game) -> Entrant:
        return entrants[game.opponent(line.entrant.id)]

    def extra(heading: str, numeric: bool = True) -> Column:
        return Column(heading, numeric, optional=True)

    in_conference = split(lambda line, game: rival(line, game).conference == line.entrant.conference)
    candidates: list[tuple[bool, Column, Callable[[Line], object]]] = [
        (True, Column("#"), lambda line: line.rank),
        (True, Column("Team", False), lambda line: team_cell(line.entrant, line.entrant.id == situation.champion)),
        (any(map(_mark, lines)), Column("", False), _mark),
        (True, Column("W"), lambda line: Cell(str(line.wins), True)),
        (True, Column("L"), lambda line: Cell(str(line.losses), True)),
        (True, Column("PCT"), lambda line: percentage_text(line.wins, line.losses)),
        (is_season, Column("GB"), lambda line: f"{line.games_behind:.1f}" if line.games_behind else "–"),
        (any(line.seed not in (line.rank, None) for line in lines), Column("Seed"), lambda line: line.seed or ""),
        (bool(competition.format.swiss_rounds), Column("Buchholz"), lambda ln: opponents_wins(tally, ln.entrant.id)),
        (any(ln.prospect.magic_number for ln in lines), extra("Magic"), lambda ln: ln.prospect.magic_number or ""),
        (True, extra("Home"), split(lambda line, game: game.home == line.entrant.id)),
        (True, extra("Road"), split(lambda line, game: game.visitor == line.entrant.id)),
        (has_conferences, extra("Conf" if has_divisions or not competition.year else "Div"), in_conference),
        (has_divisions, extra("Div"), split(lambda line, game: same_division(line.entrant, rival(line, game)))),
        (is_season, extra("L10"), lambda line: _record(line, line.games[-10:])),
        (True, extra("Strk"), _streak),
        (True, extra("PF"), lambda line: line.points_for),
        (True, extra("PA"), lambda line: line.points_against),
        (not is_season, extra("Diff"), lambda line: f"{line.points_for - line.points_against:+d}"),
        (True, Column("Real" if all(one.origin for one in entrants) else "Record"), _real_record),
        (has_divisions, extra("Division", False), lambda line: line.entrant.division or ""),
    ]
    return {column: value_of for shown, column, value_of in candidates if shown}


def _real_record(line: Line) -> str:
    return record_text(line.entrant.wins, line.entrant.losses)


def _record(line: Line, games: Sequence[Game]) -> str:
    wins = sum(game.winner == line.entrant.id for game in games)
    return record_text(wins, len(games) - wins)


def _streak(line: Line) -> str:
    won = [game.winner == line.entrant.id for game in reversed(line.games)]
    return f"{'W' if won[0] else 'L'}{len(list(takewhile(won[0].__eq__, won)))}" if won else "–"


def _mark(line: Line) -> str:
    mark = {PLAYOFFS: "x", PLAY_IN: "p", ELIMINATED: "e", None: ""}[line.prospect.clinched]
    return ("y" if line.prospect.won_division else "") + mark + ("w" if line.entrant.withdrawn else "")

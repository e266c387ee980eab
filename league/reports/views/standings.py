"""Standings as tables, and why each tie fell as it did."""

from collections.abc import Callable, Sequence

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.facts import Entrant, Game
from league.competition.format import WHOLE_FIELD
from league.competition.placings import Placing, placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.competition.tiebreaks import Decision, opponents_wins, same_division
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, plain_row
from league.reports.views.wording import percentage_text, record_text, table_title, team_cell, titled
from league.stats.standings import Standing, standings_tables
from league.stats.streaks import current_streak
from league.stats.totals import totals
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


def standings_view(situation: Situation) -> Document:
    competition = situation.competition
    tables = standings_tables(situation)
    everyone = [standing for teams in tables.values() for standing in teams]
    if competition.format.opening is None:
        return titled(situation, "standings", [placings_table(situation, everyone)])
    columns = _columns(situation, everyone)
    blocks: list[Block] = [_table(situation, table, teams, columns) for table, teams in tables.items()]
    marks = {_mark(standing) for standing in everyone}
    key = [f"{letter}: {meaning}" for letter, meaning in _MARKS.items() if any(letter in mark for mark in marks)]
    if any(standing.prospect.magic_number for standing in everyone):
        key.append("Magic: wins, plus the nearest rival's losses, that make the playoffs sure")
    byes = [f"{competition.entrants[team].name} (round {number})" for number, team in situation.byes.items()]
    notes = [
        Notes("", [" · ".join(key)] if key else []),
        Notes("", [f"Byes, each a win with no points: {listed(byes)}."] if byes else []),
        Notes("Tiebreaks", tiebreak_notes(situation)),
    ]
    blocks += [one for one in notes if one.lines]
    if competition.kind == "tournament" and competition.format.rounds and situation.champion is not None:
        blocks.append(placings_table(situation, everyone))
    return titled(situation, "standings", blocks)


def placings_table(situation: Situation, teams: Sequence[Standing]) -> Table:
    """Everyone in order of finish, with the games of every stage."""
    tally = Tally(len(teams), situation.games)
    by_team = {standing.entrant.id: standing for standing in teams}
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
    situation: Situation, table: str, teams: list[Standing], columns: dict[Column, Callable[[Standing], object]]
) -> Table:
    seeding = situation.competition.format.seeding
    # A rule is drawn only where the teams above it are just those that make the cut.
    cuts = [cut for cut in (seeding.direct, seeding.places) if cut < len(teams) and not seeding.whole_field]
    cuts = [cut for cut in cuts if all(standing.seed and standing.seed <= cut for standing in teams[:cut])]
    rows = []
    for standing in teams:
        values = [value_of(standing) for value_of in columns.values()]
        cells = [value if isinstance(value, Cell) else Cell(str(value)) for value in values]
        rows.append(Row(cells, standing.rank in cuts))
    return Table(table_title(situation.competition, table), list(columns), rows)


def _columns(situation: Situation, teams: Sequence[Standing]) -> dict[Column, Callable[[Standing], object]]:
    """Those that mean something in this competition, each with how to fill it."""
    competition, tally = situation.competition, situation.standings.tally
    entrants = competition.entrants
    is_season = competition.kind == "season"
    has_divisions = any(entrant.division for entrant in entrants)
    has_conferences = len({entrant.conference for entrant in entrants}) > 1

    def split(counts: Callable[[Standing, Game], bool]) -> Callable[[Standing], str]:
        return lambda standing: _record(standing, [game for game in standing.games if counts(standing, game)])

    def rival(standing: Standing, game: Game) -> Entrant:
        return entrants[game.opponent(standing.entrant.id)]

    def extra(heading: str, numeric: bool = True) -> Column:
        return Column(heading, numeric, optional=True)

    in_conference = split(lambda standing, game: rival(standing, game).conference == standing.entrant.conference)
    candidates: list[tuple[bool, Column, Callable[[Standing], object]]] = [
        (True, Column("#"), lambda standing: standing.rank),
        (
            True,
            Column("Team", False),
            lambda standing: team_cell(standing.entrant, standing.entrant.id == situation.champion),
        ),
        (any(map(_mark, teams)), Column("", False), _mark),
        (True, Column("W"), lambda standing: Cell(str(standing.wins), True)),
        (True, Column("L"), lambda standing: Cell(str(standing.losses), True)),
        (True, Column("PCT"), lambda standing: percentage_text(standing.wins, standing.losses)),
        (is_season, Column("GB"), lambda standing: f"{standing.games_behind:.1f}" if standing.games_behind else "–"),
        (
            any(standing.seed not in (standing.rank, None) for standing in teams),
            Column("Seed"),
            lambda standing: standing.seed or "",
        ),
        (bool(competition.format.swiss_rounds), Column("Buchholz"), lambda one: opponents_wins(tally, one.entrant.id)),
        (any(one.prospect.magic_number for one in teams), extra("Magic"), lambda one: one.prospect.magic_number or ""),
        (True, extra("Home"), split(lambda standing, game: game.home == standing.entrant.id)),
        (True, extra("Road"), split(lambda standing, game: game.visitor == standing.entrant.id)),
        (has_conferences, extra("Conf" if has_divisions or not competition.year else "Div"), in_conference),
        (
            has_divisions,
            extra("Div"),
            split(lambda standing, game: same_division(standing.entrant, rival(standing, game))),
        ),
        (is_season, extra("L10"), lambda standing: _record(standing, standing.games[-10:])),
        (True, extra("Strk"), _streak),
        (True, extra("PF"), lambda standing: standing.points_for),
        (True, extra("PA"), lambda standing: standing.points_against),
        (not is_season, extra("Diff"), lambda standing: f"{standing.points_for - standing.points_against:+d}"),
        (True, Column("Real" if all(one.origin for one in entrants) else "Record"), _real_record),
        (has_divisions, extra("Division", False), lambda standing: standing.entrant.division or ""),
    ]
    return {column: value_of for shown, column, value_of in candidates if shown}


def _real_record(standing: Standing) -> str:
    return record_text(standing.entrant.wins, standing.entrant.losses)


def _record(standing: Standing, games: Sequence[Game]) -> str:
    record = totals(standing.entrant.id, games)
    return record_text(record.wins, record.losses)


def _streak(standing: Standing) -> str:
    length = current_streak(standing.entrant.id, standing.games)
    return f"{'W' if length > 0 else 'L'}{abs(length)}" if length else "–"


def _mark(standing: Standing) -> str:
    mark = {PLAYOFFS: "x", PLAY_IN: "p", ELIMINATED: "e", None: ""}[standing.prospect.clinched]
    return ("y" if standing.prospect.won_division else "") + mark + ("w" if standing.entrant.withdrawn else "")

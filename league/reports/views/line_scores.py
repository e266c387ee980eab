"""A game's points, period by period."""

from collections.abc import Sequence

from engine.lines import Line, line_labels
from engine.matchup import Setup
from league.competition.facts import Game, Result
from league.competition.situation import Situation
from league.reports.views.document import Cell, Column, Table, marked, plain_row
from league.reports.views.wording import game_records, record_text, team_cell
from league.stats.team_status import counts_series, record_at


def line_score(situation: Situation, game: Game, score: Result) -> Table:
    """With each team's record here after the game, and under its own heading the record that it plays as."""
    competition = situation.competition
    teams = [competition.entrants[team] for team in (game.visitor, game.home)]
    columns = [Column("Series" if counts_series(situation, game) else "Record", optional=True, worth=2)]
    heading, records = game_records(competition, game)
    columns.append(Column(heading, optional=True, worth=1))
    fronts = [
        [
            team_cell(team, team.id == game.winner),
            Cell(record_text(*record_at(situation, game, team.id))),
            Cell(plays_as),
        ]
        for team, plays_as in zip(teams, records, strict=True)
    ]
    return marked(_table(columns, fronts, score), competition.followed)


def exhibition_line_score(setup: Setup, score: Result) -> Table:
    """Outside a competition a team has only the record that it plays as."""
    won = (score.visitor_points > score.home_points, score.home_points > score.visitor_points)
    fronts = [
        [Cell(team.name, won[side]), Cell(record_text(team.wins, team.losses))]
        for side, team in enumerate((setup.visitor, setup.home))
    ]
    return _table([Column("Record", optional=True)], fronts, score)


def _table(records: list[Column], fronts: list[list[Cell]], score: Result) -> Table:
    lines: Sequence[Line] = score.lines or ()
    points = (score.visitor_points, score.home_points)
    rows = [
        plain_row(*front, *(line[side] for line in lines), Cell(str(points[side]), front[0].strong))
        for side, front in enumerate(fronts)
    ]
    return Table("", [Column("", False), *records, *map(Column, line_labels(len(lines))), Column("Final")], rows)

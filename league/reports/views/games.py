"""Lists of games, and one game's box score."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.commentary import commentary
from engine.game import walk
from engine.lines import Line, line_labels
from engine.matchup import Setup
from engine.prompts import chart_result
from league.competition.facts import Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.wording import day_text, matchup_text, record_text, round_text, rules_text, team_cell, titled
from league.stats.games import overtimes
from league.text import counted


def game_note(game: Game) -> str:
    """`OT`, `2OT`, `forfeit` or `begun`, where one applies."""
    if game.score is None:
        return "forfeit" if game.result else "begun" if game.begun else ""
    extra = overtimes(game.score)
    return f"{extra if extra > 1 else ''}OT" if extra else ""


def game_text(situation: Situation, game: Game) -> str:
    """`Bulls 101 at Jazz 99 (OT)`, or without points if it has none."""
    visitor, home = (situation.competition.entrants[team].name for team in (game.visitor, game.home))
    if game.score:
        visitor, home = f"{visitor} {game.score.visitor_points}", f"{home} {game.score.home_points}"
    return f"{visitor} at {home}" + (f" ({note})" if (note := game_note(game)) else "")


def games_table(situation: Situation, games: Iterable[Game], title: str = "") -> Table:
    entrants = situation.competition.entrants
    columns = [Column("Game"), Column("Date" if situation.competition.dated else "Day", False, optional=True)]
    columns += [Column("Visitor", False), Column("Pts"), Column("Home", False), Column("Pts"), Column("", False)]
    rows, rounds = [], set()
    for game in games:
        cells = [Cell(str(game.number), game=game.number), Cell(day_text(game))]
        forfeit = ("W", "L") if game.winner == game.visitor else ("L", "W") if game.result else ("", "")
        points = (game.score.visitor_points, game.score.home_points) if game.score else forfeit
        for team, scored in zip((game.visitor, game.home), points, strict=True):
            cells += [team_cell(entrants[team], team == game.winner), Cell(str(scored), team == game.winner)]
        rounds.add(where := round_text(situation, game))
        rows.append(plain_row(*cells, game_note(game), where))
    table = Table(title, [*columns, Column("Round", False, optional=True)], rows)
    return table.without({len(columns)}) if rounds <= {"Regular season"} else table


def games_view(situation: Situation, games: Sequence[Game]) -> Document:
    return titled(situation, "games", [games_table(situation, games) if games else Notes("", ["No games to list."])])


def line_score(setup: Setup, points: tuple[int, int], lines: Sequence[Line] | None) -> Table:
    columns = [Column("", False), Column("Record"), *map(Column, line_labels(len(lines or ()))), Column("Final")]
    rows = []
    for side, team in enumerate((setup.visitor, setup.home)):
        won = points[side] > points[1 - side]
        by_line = (line[side] for line in lines or ())
        record = record_text(team.wins, team.losses)
        rows.append(plain_row(Cell(team.name, won), record, *by_line, Cell(str(points[side]), won)))
    return Table("", columns, rows)


def commentary_blocks(setup: Setup, rolls: Sequence[int]) -> list[Notes]:
    """The call of a game, a period at a time, each line after the score that it leaves."""
    return [
        Notes(period, [f"{call.visitor_points:>3}-{call.home_points:<3}  {call.text}" for call in calls])
        for period, calls in groupby(commentary(setup, rolls), key=lambda call: call.period)
    ]


def report_view(setup: Setup, subtitle: str, result: Result | None, begun: Sequence[int] = ()) -> Document:
    """One game: its call if its rolls are known, then its line score."""
    rolls = result.rolls or () if result else begun
    blocks: list[Block] = [*commentary_blocks(setup, rolls)]
    if result:
        blocks.append(line_score(setup, (result.visitor_points, result.home_points), result.lines))
    if rolls:
        blocks.append(Notes("", [f"Rolls: {' '.join(map(str, rolls))}"]))
    subtitle = " · ".join(filter(None, [subtitle, rules_text(setup)]))
    return Document(f"{setup.visitor.name} at {setup.home.name}", subtitle, blocks)


def where_text(situation: Situation, game: Game) -> str:
    return f"{situation.competition.name}, game {game.number} · {round_text(situation, game)} · {day_text(game)}"


def opening_lines(situation: Situation, game: Game) -> list[str]:
    """What someone about to roll a game needs to know."""
    setup = setup_of(situation.competition, game)
    teams = " at ".join(f"{team.name} ({record_text(team.wins, team.losses)})" for team in (setup.visitor, setup.home))
    resumed = f"Going on after {counted(len(game.begun), 'roll')}." if game.begun else ""
    return [line for line in (where_text(situation, game), teams, matchup_text(setup), resumed) if line]


def turn_lines(setup: Setup, rolls: Sequence[int]) -> list[str]:
    """The last roll: what the chart made of it, then its call."""
    before, _ = walk(setup, rolls[:-1])
    calls = [call.text for call in commentary(setup, rolls) if call.position == len(rolls)]
    return [f"{rolls[-1]}: {chart_result(before, rolls[-1])}", *calls]


def box_view(situation: Situation, game: Game) -> Document:
    document = report_view(setup_of(situation.competition, game), where_text(situation, game), game.score, game.begun)
    if game.score is None:
        document.blocks.append(Notes("", [why_no_score(situation, game)]))
    return document


def why_no_score(situation: Situation, game: Game) -> str:
    if game.forfeited_by is not None:
        return f"Forfeited by {situation.competition.entrants[game.forfeited_by].name}."
    return "Not finished yet." if game.begun else "Not played yet."

"""Lists of games: the league's, and one team's from its own side."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, marked, plain_row
from league.reports.views.selection import Selection, select_games, titled_for
from league.reports.views.wording import day_cell, game_note, own_score, record_text, round_text, team_cell, venue_word
from league.stats.team_status import running_records


def games_view(situation: Situation, selection: Selection) -> Document:
    games = select_games(situation, selection)
    blocks: list[Block] = listed_games(situation, games, selection) if games else [Notes("", ["No games to list."])]
    return titled_for(situation, "games", blocks, selection)


def listed_games(situation: Situation, games: Sequence[Game], selection: Selection, title: str = "") -> list[Block]:
    """From one team's side if one is selected, and with the user's notes."""
    if len(selection.teams) == 1:
        games = sorted(games, key=lambda game: (game.day, game.number))
        return [team_games_table(situation, selection.teams[0], games, title), *own_notes(situation, games)]
    return [games_table(situation, games, title), *own_notes(situation, games)]


def own_notes(situation: Situation, games: Iterable[Game]) -> list[Block]:
    notes = situation.competition.notes
    lines = [f"Game {game.number}: {notes[game.number]}" for game in games if game.number in notes]
    return [Notes("Notes", lines)] if lines else []


def games_table(situation: Situation, games: Iterable[Game], title: str = "", days: bool = True) -> Table:
    entrants, games = situation.competition.entrants, list(games)
    columns = [Column("Game"), _day_column(situation)]
    columns += [Column("Visitor", False), Column("Pts"), Column("Home", False), Column("Pts"), Column("", False)]
    rows = []
    for game in games:
        cells = [Cell(str(game.number), game=game.number), day_cell(game)]
        forfeit = ("W", "L") if game.winner == game.visitor else ("L", "W") if game.result else ("", "")
        points = (game.score.visitor_points, game.score.home_points) if game.score else forfeit
        for team, scored in zip((game.visitor, game.home), points, strict=True):
            cells += [team_cell(entrants[team], team == game.winner), Cell(str(scored), team == game.winner)]
        rows.append(plain_row(*cells, game_note(game)))
    table = _with_rounds(situation, games, Table(title, columns, rows))
    return marked(table if days else table.without({1}), situation.competition.followed)


def team_games_table(situation: Situation, team: int, games: Sequence[Game], title: str = "") -> Table:
    """With W or L and the running record, which in a series is that of the series."""
    columns = [Column("Game"), _day_column(situation), Column("Opponent", False), Column("Result", False)]
    rows, records = [], running_records(situation, team)
    for game, following in zip_longest(games, games[1:]):
        rival, won = situation.competition.entrants[game.opponent(team)], game.winner == team
        venue = venue_word(game, team)
        outcome = "" if game.result is None else "W" if won else "L"
        cells = [
            Cell(str(game.number), game=game.number),
            day_cell(game),
            Cell(f"{venue} {rival.name}", team=rival.id, short=f"{venue} {rival.code}"),
            Cell(" ".join(filter(None, [outcome, own_score(game, team), game_note(game)])), won, game=game.number),
            Cell(record_text(*records[game.number]) if game.result else ""),
        ]
        bracket_is_next = game.series is None and following is not None and following.series is not None
        rows.append(Row(cells, rule_below=bracket_is_next))
    table = _with_rounds(situation, games, Table(title, [*columns, Column("Record")], rows))
    return marked(table, situation.competition.followed)


def _day_column(situation: Situation) -> Column:
    return Column("Date" if situation.competition.dated else "Day", False, optional=True)


def _with_rounds(situation: Situation, games: Sequence[Game], table: Table) -> Table:
    """A regular season's games need none."""
    if situation.competition.kind == "season" and not any(game.series for game in games):
        return table
    for row, game in zip(table.rows, games, strict=True):
        row.cells.append(Cell(round_text(situation, game), short=round_text(situation, game, brief=True)))
    return table._replace(columns=[*table.columns, Column("Round", False, optional=True)])

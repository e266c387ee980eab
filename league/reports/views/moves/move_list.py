"""List the trades, releases and injuries so far, with who is injured now and what the teams play as."""

import datetime
from itertools import groupby
from typing import Any, NamedTuple

from league.competition.facts import Competition, Entrant
from league.competition.moves import RosterMove, Transfer
from league.competition.situation import Situation
from league.reports.views.columns import Column, always, make_json, make_sheet, make_table
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.moves.move_wording import move_text, totals_text
from league.reports.views.selection import EVERYTHING, Selection, make_selection_document
from league.reports.views.wording import date_text, team_cell

NO_MOVES = "There have been no trades, signings, releases or injuries."


class _Row(NamedTuple):
    """Holds one player's part in a move."""

    number: int
    move: RosterMove
    transfer: Transfer


def moves_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    competition = situation.competition
    blocks: list[Block] = [
        Notes(day, [f"{move_text(competition, move)} {totals_text(competition, move)}" for move in moves], prose=True)
        for day, moves in moves_by_day(competition, selection)
    ]
    blocks = [*blocks, *state_tables(situation, selection)] or [Notes("", [NO_MOVES])]
    return make_selection_document(situation, "moves", blocks, selection)


def moves_json(situation: Situation, selection: Selection = EVERYTHING) -> list[dict[str, Any]]:
    return make_json(_columns(situation.competition), _rows(situation.competition, selection))


def moves_sheet(situation: Situation, selection: Selection = EVERYTHING) -> Worksheet:
    competition = situation.competition
    return make_sheet("Moves", _columns(competition), _rows(competition, selection), "kind player from to day")


def moves_by_day(competition: Competition, selection: Selection = EVERYTHING) -> list[tuple[str, list[RosterMove]]]:
    """Return each day's heading and its moves, oldest first."""
    moves = (move for move in competition.moves if _is_selected(move, selection))
    days = ((_day(competition, day), list(group)) for day, group in groupby(moves, lambda move: move.day))
    return [(f"Day {day}" if isinstance(day, int) else date_text(day), group) for day, group in days]


def state_tables(situation: Situation, selection: Selection = EVERYTHING) -> list[Table]:
    """Return the injured list and the teams' win totals, leaving out a table that has no rows."""
    return [
        table for table in (_injured_table(situation, selection), _totals_table(situation, selection)) if table.rows
    ]


def _injured_table(situation: Situation, selection: Selection) -> Table:
    competition = situation.competition
    rows = [
        (team, card, games)
        for place, games in situation.injuries_left.items()
        for team in competition.entrants
        if team.id == competition.moves[place].injured_team and selection.includes([team.id])
        for card in team.cards
        if card.serial == competition.moves[place].serial
    ]

    def player_cell(row: Any) -> Cell:
        return Cell(row[1].name, player=(row[0].id, row[1].serial))

    columns: list[Column[Any]] = [
        Column("player", "Player", "The player's name", player_cell, numeric=False),
        Column("name", "Team", "The player's team", lambda row: team_cell(row[0]), numeric=False),
        Column("games_left", "Games left", "The games that the player will still miss", lambda row: row[2]),
    ]
    return make_table("Injured list", columns, rows)


def _totals_table(situation: Situation, selection: Selection) -> Table:
    competition, changes = situation.competition, dict[int, int]()
    for move in competition.moves:
        for team, before, after in move.totals if move.kind != "injury" else ():
            changes[team] = changes.get(team, 0) + after - before

    def change_text(wins: int) -> str:
        return f"{wins:+}" if wins else "0"

    columns: list[Column[Entrant]] = [
        Column("name", "Team", "The team's name", team_cell, numeric=False),
        Column(
            "change", "Change", "The wins that its moves gained or lost", lambda team: changes[team.id], change_text
        ),
        Column(
            "rating",
            "When fit",
            "The wins of 82 that it plays as, when all are fit",
            lambda team: team.rating,
            strong=always,
        ),
    ]
    teams = [competition.entrants[team] for team in changes if selection.includes([team])]
    return make_table("Wins gained and lost", columns, sorted(teams, key=lambda team: -changes[team.id]))


def _columns(competition: Competition) -> list[Column[_Row]]:
    def code(team: int | None) -> str | None:
        return None if team is None else competition.entrants[team].code

    def games(row: _Row) -> int | None:
        return row.move.games if row.move.kind == "injury" else None

    return [
        Column("kind", "Kind", "A trade, a release or an injury", lambda row: row.move.kind),
        Column("player", "Player", "The player's name", lambda row: row.transfer.player),
        Column("from", "From", "The team that had the player", lambda row: code(row.transfer.from_team)),
        Column("to", "To", "The team that got the player", lambda row: code(row.transfer.to_team)),
        Column("day", "Day", "The day of the move", lambda row: _day(competition, row.move.day)),
        Column("games", "Games", "How many games an injury lasts", games),
        Column("move", "Move", "The move's number, which the players of one trade share", lambda row: row.number),
        Column("id", "Id", "The player's id", lambda row: row.transfer.player_id),
    ]


def _rows(competition: Competition, selection: Selection) -> list[_Row]:
    return [
        _Row(number, move, transfer)
        for number, move in enumerate(competition.moves, 1)
        if _is_selected(move, selection)
        for transfer in move.transfers
    ]


def _is_selected(move: RosterMove, selection: Selection) -> bool:
    return selection.includes(total.team for total in move.totals)


def _day(competition: Competition, day: int) -> datetime.date | int:
    return datetime.date.fromordinal(day) if competition.dated else day

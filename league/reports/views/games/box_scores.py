"""Show the players' stat lines in one game: as tables, as JSON, and as agate (a newspaper's small print)."""

from collections.abc import Sequence
from typing import Any

from engine.players.cards import player_id
from engine.players.scorers import PlayerLine, Rosters
from engine.rules.matchup import SIDE_NAMES, Setup
from league.competition.facts import Competition, Game, Result
from league.reports.views.columns import Column, make_json, make_table
from league.reports.views.document import Block, Cell, Notes, Table
from league.reports.views.players.player_columns import stat_line_columns
from league.stats.box_scores import BothLines, best_first, player_of_the_game
from league.stats.player_statistics import add_up
from league.text import count_of

# Both are indexed by side, and then by `PlayerLine.player`, the card's position in that game's roster.
PlayerLinks = Sequence[Sequence[tuple[int, int]]]
PlayerIds = Sequence[Sequence[str]]


def player_links(competition: Competition, game: Game) -> PlayerLinks:
    """Return the team and the serial of each player in a game."""
    teams = game.visitor, game.home
    return [[(team, card.serial) for card in competition.team_in(game, team).cards] for team in teams]


def player_ids(competition: Competition, game: Game) -> PlayerIds:
    teams = competition.entrants[game.visitor], competition.entrants[game.home]
    return [[team.player_id(card) for card in competition.team_in(game, team.id).cards] for team in teams]


def exhibition_player_ids(setup: Setup, rosters: Rosters) -> PlayerIds:
    """Return the players' ids in a game outside any competition. A team's side is used as its code."""
    return [
        [player_id(card, code, setup.team(side).season) for card in rosters.cards(side)]
        for side, code in enumerate(SIDE_NAMES)
    ]


def player_tables(setup: Setup, lines: BothLines, links: PlayerLinks | None = None) -> list[Table]:
    """Return a table for each team that has cards. With `links`, names lead to their players."""
    tables = []
    for side, own in enumerate(lines):
        if own:
            columns = _box_columns(own, links[side] if links else ())
            table = make_table(setup.team(side).name, columns, best_first(own))
            totals = {key: str(total) for key, total in add_up(own).totals.items()}
            totals_cells = {key: Cell(text, strong=True) for key, text in {"name": "Totals", **totals}.items()}
            table.rows[-1:] = [table.rows[-1]._replace(rule_below=True), table.sparse_row(totals_cells)]
            tables.append(table)
    return tables


def _box_columns(lines: Sequence[PlayerLine] = (), links: Sequence[tuple[int, int]] = ()) -> list[Column[PlayerLine]]:
    def name(line: PlayerLine) -> Cell:
        return Cell(line.name, player=links[line.player] if links and line.player is not None else None)

    description = "The player's name. Others means the players who have no card."
    return [Column("name", "Player", description, name, numeric=False), *stat_line_columns(lines)]


def player_blocks(
    setup: Setup, lines: BothLines, result: Result | None, links: PlayerLinks | None = None
) -> list[Block]:
    """Return the box score tables, followed by the player of the game if the game is over."""
    blocks: list[Block] = [*player_tables(setup, lines, links)]
    if standout := standout_text(setup, lines, result):
        blocks.append(Notes("", [standout]))
    return blocks


def standout_text(setup: Setup, lines: BothLines, result: Result | None) -> str:
    """Name the player of the game. The text is empty until the game is over, or if there is no such player."""
    if not (standout := result and player_of_the_game(lines, result)):
        return ""
    line = standout.line
    return f"Player of the game: {line.name}, {setup.team(standout.side).name}, {count_of(line.points, 'point')}."


def agate_notes(setup: Setup, lines: BothLines, result: Result) -> list[Block]:
    """Return the agate and the player of the game as notes for a post."""
    standout = standout_text(setup, lines, result)
    paragraphs = agate(setup, lines) + ([standout] if standout else [])
    return [Notes("Field goals, free throws and points", paragraphs, prose=True)] if paragraphs else []


def agate(setup: Setup, lines: BothLines) -> list[str]:
    """Return the box score as short paragraphs, for places where a table takes too much room.

    Each player has field goals, free throws and points. A last paragraph lists the threes.
    """
    paragraphs, threes = [], []
    for side, own in enumerate(lines):
        if own:
            name, ordered = setup.team(side).name, best_first(own)
            players = ", ".join(f"{one.name} {one.field_goals} {one.free_throws} {one.points}" for one in ordered)
            points, threes_made = sum(one.points for one in own), sum(one.threes for one in own)
            field_goals, free_throws = sum(one.field_goals for one in own), sum(one.free_throws for one in own)
            paragraphs.append(f"{name} ({points}): {players}. Totals {field_goals} {free_throws} {points}.")
            makers = ", ".join(one.name + f" {one.threes}" * (one.threes > 1) for one in ordered if one.threes)
            threes += [f"{name} {threes_made} ({makers})"] if threes_made else []
    if threes:
        paragraphs.append(f"Threes: {'; '.join(threes)}.")
    return paragraphs


def lines_json(lines: BothLines, result: Result | None, ids: PlayerIds) -> dict[str, Any]:
    """Return the keys that players add to a game's JSON."""

    def line_json(side: int, line: PlayerLine) -> dict[str, Any]:
        (figures,) = make_json(_box_columns(), [line])
        return figures | {"id": None if line.player is None else ids[side][line.player]}

    standout = result and player_of_the_game(lines, result)
    teams = {
        name: [line_json(side, line) for line in best_first(lines[side])] or None
        for side, name in enumerate(SIDE_NAMES)
    }
    return {
        "players": teams if any(lines) else None,
        "player_of_the_game": standout and {"side": SIDE_NAMES[standout.side], **line_json(*standout)},
    }

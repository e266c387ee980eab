"""Show one game's box score as tables, as JSON and as a spreadsheet, and say who is out."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD, Card, Cards, player_id
from engine.players.scorers import PlayerLine, Rosters, TeamLines
from engine.rules.matchup import SIDE_NAMES, Setup
from league.competition.attendance import absent_regulars, rosters_of
from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.reports.views.columns import Column, adjust, make_json, make_sheet, make_table, omit, read_from
from league.reports.views.document import Block, Cell, Notes, Row, Table, Worksheet
from league.reports.views.games.figures import standout_figures
from league.reports.views.players.player_columns import stat_line_columns
from league.reports.views.players.player_wording import agate_names
from league.reports.views.wording import rounded
from league.stats.box_scores import BothLines, best_first, game_lines, player_of_the_game
from league.stats.player_statistics import PERCENTAGES, Percentage, add_up
from league.text import join_all

# This is indexed by side, and then by `PlayerLine.player`, the card's position in that game's roster.
PlayerIds = Sequence[Sequence[str]]
# These are the visitor's and the home team's regulars who miss a game.
Absentees = tuple[list[Card], list[Card]]

_STARTERS_ORDER = FORWARD, CENTER, GUARD
# Where room is short, these columns are dropped, in this order. Rebounds, assists and points always stay.
_DROP_ORDER = (
    "offensive_rebounds",
    "turnovers",
    "fouls",
    "blocks",
    "steals",
    "threes",
    "minutes",
    "free_throws",
    "field_goals",
)
_NAME: Column[PlayerLine] = Column(
    "name",
    "Starters",
    "The player's name. Others means the players who have no card.",
    lambda line: line.name,
    numeric=False,
    squeezes=True,
)
_STARTER: Column[PlayerLine] = Column(
    "starter", "Starter", "Whether the player started", lambda line: line.starter, sheet_format=int
)


class BoxScore(NamedTuple):
    """Holds the players' part of a game's report. Whatever is not known is empty."""

    tables: list[Table]  # one for each team that has cards
    standout: str  # names the player of the game
    out: str = ""  # names the regulars who are out

    @property
    def blocks(self) -> list[Block]:
        notes = [text for text in (self.out, self.standout) if text]
        return [*self.tables, *([Notes("", notes)] if notes else [])]


def box_score(competition: Competition, game: Game) -> BoxScore:
    """Return a game's box score so far, in which each name links to its player."""
    setup, lines = setup_of(competition, game), game_lines(competition, game)
    tables = player_tables(setup, rosters_of(competition, game), lines, bool(game.score), (game.visitor, game.home))
    out = out_text(competition, game, is_tonight=not game.score)
    return BoxScore(tables, standout_text(setup, lines, game.score), out)


def exhibition_box_score(setup: Setup, rosters: Rosters, lines: BothLines, result: Result) -> BoxScore:
    """Return the box score of a game outside any competition, where nobody is out."""
    return BoxScore(player_tables(setup, rosters, lines, is_over=True), standout_text(setup, lines, result))


def player_tables(
    setup: Setup, rosters: Rosters, lines: BothLines, is_over: bool, teams: Sequence[int | None] = (None, None)
) -> list[Table]:
    """Return a table for each team that has cards. With the entrants' ids as `teams`, names link to their players."""
    return [
        _team_table(setup.team(side).name, rosters.cards(side), own, is_over, teams[side])
        for side, own in enumerate(lines)
        if own
    ]


def starters_first(cards: Cards, lines: TeamLines, is_over: bool = True) -> list[PlayerLine]:
    """Sort stat lines as a box score does: the starters by position, the bench by minutes, and then Others.

    Until the game is over, the bench keeps the order of its cards, so that no row moves between two rolls.
    """

    def place(line: PlayerLine) -> tuple[int, ...]:
        if line.player is None:
            return (2,)
        if line.starter:
            return 0, _STARTERS_ORDER.index(cards[line.player].position)
        return (1, -(line.minutes or 0), -line.points) if is_over else (1,)

    return sorted(lines, key=place)


def _team_table(title: str, cards: Cards, lines: TeamLines, is_over: bool, team: int | None) -> Table:
    """Return one team's starters, bench, totals and shooting percentages."""
    short_names, totals, ordered = agate_names(cards), add_up(lines), starters_first(cards, lines, is_over)

    def name(line: PlayerLine) -> Cell:
        if line.player is None:
            return Cell(line.name)
        link = None if team is None else (team, cards[line.player].serial)
        return Cell(line.name, short=short_names[line.player], player=link)

    table = make_table(title, [_NAME._replace(cell=name), *_figure_columns(lines)], ordered)
    starters = sum(line.starter for line in lines)
    rows = _with_rule(table.rows[:starters])
    if bench := table.rows[starters:]:
        rows += [table.sparse_row({"name": Cell("Bench", strong=True)}), *_with_rule(bench)]
    sums = {"name": "Totals"} | {key: str(total) for key, total in totals.totals.items()}
    shooting = {"name": "Shooting"}
    for shots in PERCENTAGES:
        sums[shots.made.key] += f"-{sums[shots.tried.key]}"
        shooting[shots.made.key] = _percent_text(totals.percent(shots))
    rows += [table.footer_row({key: Cell(text, strong=True) for key, text in sums.items()}), table.footer_row(shooting)]
    return table._replace(rows=rows)


def _figure_columns(lines: TeamLines) -> list[Column[PlayerLine]]:
    """Return a table's columns for the figures. Shots made and tried share a column, as in 9-17."""
    columns = omit(stat_line_columns(lines), *(shots.tried.key for shots in PERCENTAGES))
    for shots in PERCENTAGES:
        description = f"{shots.made.noun.capitalize()} made and tried"
        columns = adjust(
            columns, shots.made.key, description=description, cell=partial(_shots_cell, shots), order="made"
        )
    priorities = {key: priority for priority, key in enumerate(_DROP_ORDER, 1)}
    return [column._replace(priority=priorities.get(column.key, 0)) for column in columns]


def _shots_cell(shots: Percentage, line: PlayerLine) -> Cell:
    return Cell(f"{shots.made.value(line)}-{shots.tried.value(line)}")


def _percent_text(percent: float | None) -> str:
    return "–" if percent is None else "100%" if percent == 100 else f"{rounded(percent)}%"


def _with_rule(rows: list[Row]) -> list[Row]:
    return [*rows[:-1], *(row._replace(rule_below=True) for row in rows[-1:])]


def standout_text(setup: Setup, lines: BothLines, result: Result | None) -> str:
    """Name the player of the game. The text is empty until the game is over, or if there is no such player."""
    if not (standout := result and player_of_the_game(lines, result)):
        return ""
    line = standout.line
    return f"Player of the game: {line.name}, {setup.team(standout.side).name}, with {standout_figures(line)}."


def absentees(competition: Competition, game: Game) -> Absentees:
    """Return each team's regulars who are out. A forfeit has no players, and so nobody is."""
    return ([], []) if game.result and not game.score else absent_regulars(competition, game)


def _absent_names(competition: Competition, game: Game, team: int, cards: Sequence[Card]) -> str:
    """Name a team's absent players, as in `Sam Jones and the injured Bill Russell`."""
    injured = competition.team_in(game, team).injured
    return join_all([f"the injured {card.name}" if card.serial in injured else card.name for card in cards])


def out_text(competition: Competition, game: Game, is_tonight: bool) -> str:
    """Say which regulars are out, before a game or after it. The text is empty if none is."""
    teams = [
        f"{_absent_names(competition, game, team, cards)} ({competition.entrants[team].name})"
        for team, cards in zip((game.visitor, game.home), absentees(competition, game), strict=True)
        if cards
    ]
    return f"{'Out tonight' if is_tonight else 'Out'}: {'; '.join(teams)}." if teams else ""


def brief_out_text(competition: Competition, game: Game) -> str:
    """List the regulars who are out by surname and team code, as in `Bird, injured McHale (BOS); Ewing (NYK)`."""
    teams = []
    for team, out in zip((game.visitor, game.home), absentees(competition, game), strict=True):
        if out:
            version = competition.team_in(game, team)
            short = dict(zip(version.cards, agate_names(version.cards), strict=True))
            names = ", ".join(
                f"injured {short[card]}" if card.serial in version.injured else short[card] for card in out
            )
            teams.append(f"{names} ({competition.entrants[team].code})")
    return "; ".join(teams)


def player_ids(competition: Competition, game: Game) -> PlayerIds:
    teams = competition.entrants[game.visitor], competition.entrants[game.home]
    return [[team.player_id(card) for card in competition.team_in(game, team.id).cards] for team in teams]


def exhibition_player_ids(setup: Setup, rosters: Rosters) -> PlayerIds:
    """Return the players' ids in a game outside any competition. A team's side is used as its code."""
    return [
        [player_id(card, code, setup.team(side).season) for card in rosters.cards(side)]
        for side, code in enumerate(SIDE_NAMES)
    ]


def lines_json(lines: BothLines, result: Result | None, ids: PlayerIds, out: Absentees) -> dict[str, Any]:
    """Return the keys that players add to a game's JSON."""
    columns = _data_columns()

    def line_json(side: int, line: PlayerLine) -> dict[str, Any]:
        (figures,) = make_json(columns, [line])
        return figures | {"id": None if line.player is None else ids[side][line.player]}

    standout = result and player_of_the_game(lines, result)
    teams = {
        name: [line_json(side, line) for line in best_first(lines[side])] or None
        for side, name in enumerate(SIDE_NAMES)
    }
    return {
        "players": teams if any(lines) else None,
        "player_of_the_game": standout and {"side": SIDE_NAMES[standout.side], **line_json(*standout)},
        "out": {name: [card.name for card in cards] for name, cards in zip(SIDE_NAMES, out, strict=True)},
    }


def box_sheet(competition: Competition, game: Game) -> Worksheet:
    """Return a row for each stat line of a game, the visitor's first."""
    rows = [
        (team, line)
        for team, own in zip((game.visitor, game.home), game_lines(competition, game), strict=True)
        for line in starters_first(competition.team_in(game, team).cards, own, bool(game.score))
    ]
    columns: list[Column[tuple[int, PlayerLine]]] = [
        Column("game", "Game", "The game's number", lambda _: game.number),
        Column("team", "Team", "The team's code", lambda row: competition.entrants[row[0]].code),
        *read_from(_data_columns(), lambda row: row[1]),
    ]
    return make_sheet("box", columns, rows, "game team name starter")


def _data_columns() -> list[Column[PlayerLine]]:
    """Return the columns of a stat line in JSON and spreadsheets, where each figure stands alone."""
    return [_NAME, _STARTER, *stat_line_columns(())]

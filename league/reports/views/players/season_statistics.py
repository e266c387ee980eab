"""Show a season of statistics: a table of all the players, or the teams' figures for and against."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.errors import quote_input
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views.columns import (
    JSON,
    SHEET,
    TABLE,
    Column,
    adjust,
    always,
    make_json,
    make_sheet,
    make_table,
    omit,
    pick,
    read_from,
    sorted_by,
)
from league.reports.views.document import Block, Document, Notes, Table, Worksheet
from league.reports.views.players.leaders import find_category, minimum_text, selected_players
from league.reports.views.players.player_columns import (
    average_columns,
    average_key,
    figure_columns,
    real_columns,
    real_key,
    season_columns,
    total_columns,
)
from league.reports.views.players.player_wording import stage_names, why_no_players
from league.reports.views.selection import EVERYTHING, Selection, make_selection_document, period_text, selected_days
from league.reports.views.wording import team_cell
from league.stats.leaderboards import Category, categories, leaderboard
from league.stats.player_statistics import GAME_COUNTS, PERCENTAGES
from league.stats.players import PlayerSeason, counted_games
from league.stats.team_figures import TeamSeason, team_seasons

T = TypeVar("T")

SUBJECTS = ("players", "teams")
_OPPONENT, _PER_GAME = "opponent_", "_per_game"
_ALWAYS_SHOWN = 99  # a priority above all the others
_PERCENTAGE_KEYS = {one.key for one in PERCENTAGES}
_BELOW_ANY_PERCENTAGE = -101
_REAL_TEAMS_NOTE = "A team's real figures are estimated from its players' cards."


class StatsChoice(NamedTuple):
    """Holds which statistics a user asked for."""

    of: str = "players"
    sort: str = ""  # the key of a column; by default the points
    playoffs: bool = False
    totals: bool = False  # a table has totals in place of averages; JSON and spreadsheets always have both


class _Order(NamedTuple):
    """Says how to sort the rows."""

    key: str  # "name", "team", "games", or the key of a category
    category: Category | None = None
    per_game: bool = False
    against: bool = False

    @property
    def column(self) -> str:
        return average_key(self.key) if self.per_game else self.key


def sort_keys(of: str) -> dict[str, str]:
    """Return what the players or the teams can be sorted by, with a title for each key."""
    for_players_only = ("minutes", *(one.key for one in GAME_COUNTS))
    figures = {
        key: one.title.removesuffix(" a game")
        for key, one in categories().items()
        if of == "players" or key not in for_players_only
    }
    return figures | {"games": "Games", "name": "Name", "team": "Team"}


def stats_view(situation: Situation, choice: StatsChoice, selection: Selection = EVERYTHING) -> Document:
    stage = f"{stage_names(situation)[1].lower()} " if choice.playoffs else ""
    what = f"{stage}{choice.of.removesuffix('s')} {'totals' if choice.totals else 'averages'}"
    return make_selection_document(situation, what, stats_blocks(situation, choice, selection), selection)


def stats_blocks(
    situation: Situation, choice: StatsChoice, selection: Selection = EVERYTHING, most_players: int | None = None
) -> list[Block]:
    """Return the tables and their notes. A shortened table of players has the same columns as the whole one."""
    order = _order(choice, in_table=True)
    if choice.of == "teams":
        teams = _teams(situation, choice, selection, order._replace(against=False))
        blocks = _team_blocks(teams, choice, order) if teams else []
    else:
        players = _players(situation, choice, selection, order)
        blocks = _player_blocks(situation.competition, players, choice, order, most_players) if players else []
    return blocks or [Notes("", [_why_none(situation, choice, selection)])]


def sorted_column(choice: StatsChoice) -> str:
    """Return the key of the column by which a table is sorted."""
    return _order(choice, in_table=True).column


def stats_json(situation: Situation, choice: StatsChoice, selection: Selection) -> list[dict[str, Any]]:
    return make_json(*_data(situation, choice, selection))


def stats_sheet(situation: Situation, choice: StatsChoice, selection: Selection) -> Worksheet:
    return make_sheet(f"{choice.of}-stats", *_data(situation, choice, selection), order="name team")


def _data(situation: Situation, choice: StatsChoice, selection: Selection) -> tuple[list[Column[Any]], Sequence[Any]]:
    """Return the columns and the rows of the JSON and the spreadsheet."""
    order = _order(choice, in_table=False)
    if choice.of == "players":
        return season_columns(situation.competition), _players(situation, choice, selection, order)
    figures = figure_columns([], counts=())
    against = [column._replace(key=_OPPONENT + column.key) for column in omit(figures, "games")]
    columns = [
        *_team_names(),
        *read_from(figures, lambda row: row.own),
        *read_from(against, lambda row: row.against),
        *read_from(real_columns([]), lambda row: row.real),
    ]
    return columns, _teams(situation, choice, selection, order)


def _order(choice: StatsChoice, in_table: bool) -> _Order:
    """Parse the choice of a sort. A statistic's plain key means its average only in a table of averages."""
    if choice.of not in SUBJECTS:
        raise OptionError(f"There are no statistics of {quote_input(choice.of)}; choose players or teams.", field="of")
    typed = choice.sort.strip().lower().replace("-", "_") or ("points" if choice.totals else "average")
    against = choice.of == "teams" and typed.startswith(_OPPONENT)
    typed = typed.removeprefix(_OPPONENT) if against else typed
    if typed in ("name", "team", "games"):
        return _Order(typed)
    category = find_category(typed, "sort", list(sort_keys(choice.of)))
    asks_for_average = typed == "average" or typed.endswith(_PER_GAME) or (in_table and not choice.totals)
    return _Order(category.key, category, category.kind == "average" and asks_for_average, against)


def _games(situation: Situation, choice: StatsChoice) -> list[Game]:
    return [game for game in situation.played if game.series] if choice.playoffs else counted_games(situation)


def _players(situation: Situation, choice: StatsChoice, selection: Selection, order: _Order) -> list[PlayerSeason]:
    players = selected_players(situation, selection, _games(situation, choice))
    if order.category and order.category.kind == "percentage":
        board = leaderboard(order.category, players)
        return board.qualified + board.others
    (column,) = pick(season_columns(situation.competition), order.column)
    return sorted_by(players, column, ascending=not column.numeric)


def _teams(situation: Situation, choice: StatsChoice, selection: Selection, order: _Order) -> list[TeamSeason]:
    days = selected_days(situation, selection)
    games = [game for game in _games(situation, choice) if game.day in days]
    teams = [one for one in team_seasons(situation.competition, games) if selection.includes([one.entrant.id])]
    return _sorted_teams(teams, order)


def _sorted_teams(teams: Sequence[TeamSeason], order: _Order) -> list[TeamSeason]:
    """Sort teams by their own figure, the highest first, or by their opponents', the lowest first."""
    figures = read_from(figure_columns([]), _side(order.against))
    (column,) = pick([*_team_names(), *figures], order.column)
    return sorted_by(teams, column, ascending=order.against or not column.numeric)


def _side(against: bool) -> Callable[[TeamSeason], Any]:
    return lambda row: row.against if against else row.own


def _team_names() -> list[Column[TeamSeason]]:
    return [
        Column("name", "Team", "The team's name", lambda row: team_cell(row.entrant), numeric=False),
        Column("team", "Code", "The team's code", lambda row: row.entrant.code, outputs=JSON | SHEET, numeric=False),
    ]


def _player_blocks(
    competition: Competition, players: Sequence[PlayerSeason], choice: StatsChoice, order: _Order, most: int | None
) -> list[Block]:
    columns = adjust(season_columns(competition, players), "average", heading="Pts")
    names = adjust(pick(columns, "name", "team", "age"), "age", priority=1)
    names = adjust(names, "team", shown=len({one.team for one in players}) > 1)
    columns = [_with_minimum(one, players) if one.key in _PERCENTAGE_KEYS else one for one in columns]
    table = _table("", names, columns, players[:most], choice, order)
    notes = ["A player who changed teams has one row, with the latest team."] * any(
        len(one.teams) > 1 for one in players
    )
    if order.category and order.category.kind == "percentage":
        notes.append(f"{minimum_text(leaderboard(order.category, players))} Those who fall short come last.")
    return [table, Notes("", notes)] if notes else [table]


def _with_minimum(column: Column[PlayerSeason], players: Sequence[PlayerSeason]) -> Column[PlayerSeason]:
    """Make a column of percentages sort as the leaders do, so that one lucky shot does not come first."""
    board = leaderboard(categories()[column.key], players)
    too_few = {one.id for one in board.others}

    def sort_value(player: PlayerSeason) -> float | None:
        percent = column.value(player) if player.id in too_few else None
        return None if percent is None else round(_BELOW_ANY_PERCENTAGE + percent, 1)

    description = f"{column.description}. {minimum_text(board)} Those who fall short rank below the others."
    return column._replace(description=description, sort_value=sort_value)


def _best_for_opponents(column: Column[T]) -> Column[T]:
    """Make a column sort the other way, since a team's best figures are its opponents' worst."""
    return column if column.key == "games" else column._replace(order="highest" if column.order else "lowest")


def _team_blocks(teams: Sequence[TeamSeason], choice: StatsChoice, order: _Order) -> list[Block]:
    blocks: list[Block] = []
    for title, against in (("For", False), ("Against", True)):
        rows, side = _sorted_teams(teams, order._replace(against=against)), _side(against)
        columns = read_from(figure_columns([side(one) for one in teams], counts=()), side)
        columns += read_from(real_columns([] if against else [one.real for one in teams]), lambda row: row.real)
        columns = omit(columns, "minutes", average_key("minutes"), real_key("minutes"))
        columns = list(map(_best_for_opponents, columns)) if against else columns
        table = _table(title, _team_names(), columns, rows, choice, order)
        if against:  # the same keys as in the JSON
            headers = [one._replace(key=_OPPONENT + one.key) if at > 2 else one for at, one in enumerate(table.columns)]
            table = table._replace(columns=headers)
        blocks.append(table)
    if not choice.totals and any(one.real for one in teams):
        blocks.append(Notes("", [_REAL_TEAMS_NOTE], explains=real_key("points")))
    return blocks


def _table(
    title: str,
    names: Sequence[Column[T]],
    columns: Sequence[Column[T]],
    rows: Sequence[T],
    choice: StatsChoice,
    order: _Order,
) -> Table:
    """Make a numbered table of totals or averages, which always has the column that it is sorted by."""
    figures = total_columns(columns) if choice.totals else average_columns(columns)
    if order.category and order.column not in (one.key for one in figures):
        figures.insert(1, *pick(columns, order.column))
    figures = adjust(figures, order.column, priority=0, strong=always)
    figures = adjust(figures, real_key(order.key), priority=_ALWAYS_SHOWN)
    places = {id(row): place for place, row in enumerate(rows, 1)}
    number: Column[T] = Column("rank", "", "The row's number", lambda row: places[id(row)], outputs=TABLE)
    return make_table(title, [number, *names, *figures], rows)


def _why_none(situation: Situation, choice: StatsChoice, selection: Selection) -> str:
    if choice.playoffs and not _games(situation, choice):
        return f"No {stage_names(situation)[1].lower()} game has been played."
    if choice.of == "teams" or choice.playoffs:
        return f"No such game has been played {period_text(selection) or 'yet'}."
    return why_no_players(situation.competition, period_text(selection))

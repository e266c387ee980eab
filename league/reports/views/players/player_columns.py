"""Define the columns about players: for a stat line in one game, for figures over many, for a season, and for a card.

A statistic's own key is its total. Its average is `KEY_per_game` and the real one `real_KEY`, except that the points'
are `average` and `real_average`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from league.competition.facts import Competition, Entrant
from league.reports.views.columns import JSON, SHEET, TABLE, Column, adjust, read_from
from league.reports.views.common_columns import four_decimals, one_decimal
from league.reports.views.document import Cell
from league.reports.views.players.player_wording import (
    average_text,
    code_cell,
    player_cell,
    role_text,
    total_text,
)
from league.reports.views.wording import rounded, signed_text
from league.stats.player_statistics import GAME_COUNTS, PERCENTAGES, STATISTICS, Figures, Percentage, Statistic, add_up
from league.stats.players import PlayerSeason
from league.stats.real_figures import RealFigures

T = TypeVar("T")

# Where a table has no room for every figure, the lowest of these go first, after any that are not listed.
_PRIORITIES = {"games": 9, "rebounds": 8, "assists": 8, "field_goal_percent": 6, "minutes": 5, "steals": 4, "blocks": 4}
_PRIORITIES |= {"three_percent": 3, "free_throw_percent": 3}
_MAIN_AVERAGES = ("minutes", "points", "rebounds", "assists", "steals", "blocks")
_BEST_WHEN_LOW = ("turnovers", "fouls")
_REST_OF_A_CARD = Card._fields[Card._fields.index("age") :]


def average_key(key: str) -> str:
    """Return the key of the column that has a statistic's average."""
    return "average" if key == "points" else f"{key}_per_game"


def real_key(key: str) -> str:
    """Return the key of the column that has a real average or percentage."""
    return "real_average" if key == "points" else f"real_{key}"


def stat_line_columns(lines: Sequence[PlayerLine]) -> list[Column[PlayerLine]]:
    """Return a column for each statistic of one game. A table hides those that none of these stat lines kept."""
    kept = add_up(lines).games_kept
    columns: list[Column[PlayerLine]] = [
        Column(one.key, one.heading, one.description, one.value, total_text, shown=kept[one.key] > 0)
        for one in STATISTICS
    ]
    return adjust(columns, *_BEST_WHEN_LOW, order="lowest")


def figure_columns(rows: Sequence[Figures], counts: Iterable[Statistic] = GAME_COUNTS) -> list[Column[Any]]:
    """Return the columns for `Figures`: the games, totals, averages and percentages.

    A table hides the figures that none of these rows kept. With no rows, it hides nothing.
    """

    def is_kept(statistic: Statistic) -> bool:
        return not rows or any(row.games_kept[statistic.key] for row in rows)

    def total(statistic: Statistic) -> Column[Figures]:
        key, heading, description = statistic.key, statistic.heading, statistic.description
        return Column(key, heading, description, lambda row: row.totals[key], total_text, shown=is_kept(statistic))

    def average(statistic: Statistic) -> Column[Figures]:
        key, description = statistic.key, f"{statistic.noun.capitalize()} a game"
        column = _decimal_column(average_key(key), statistic.heading, description, lambda row: row.per_game(key))
        return column._replace(shown=is_kept(statistic))

    def percent(one: Percentage) -> Column[Figures]:
        column = _decimal_column(one.key, one.heading, one.noun.capitalize(), lambda row: row.percent(one))
        return column._replace(shown=is_kept(one.tried))

    columns: list[Column[Any]] = [
        Column("games", "G", "Games played", lambda row: row.games, total_text),
        *map(total, [*STATISTICS, *counts]),
        *map(average, STATISTICS),
        *map(percent, PERCENTAGES),
    ]
    return adjust(columns, *_BEST_WHEN_LOW, *map(average_key, _BEST_WHEN_LOW), order="lowest")


def real_columns(rows: Sequence[RealFigures]) -> list[Column[RealFigures]]:
    """Return the columns for real averages and percentages. A table hides those that none of these rows has."""

    def column(key: str, name: str) -> Column[RealFigures]:
        description = f"{name.capitalize()} in the real season"
        real = _decimal_column(real_key(key), "Real", description, lambda row: _tenths(row.get(key)))
        return real._replace(shown=any(key in row for row in rows))

    averages = [column(one.key, f"{one.noun} a game") for one in STATISTICS]
    return averages + [column(one.key, one.noun) for one in PERCENTAGES]


def season_columns(competition: Competition, seasons: Sequence[PlayerSeason] = ()) -> list[Column[PlayerSeason]]:
    """Return the columns for a player over many games. Each table of players picks its own from these.

    Given its rows as `seasons`, a table hides the figures that none of them kept.
    """
    entrants = competition.entrants

    def above_real(one: PlayerSeason) -> str:
        real = one.real.get("points")
        return "" if real is None else signed_text(float(rounded(one.average) - rounded(real)))

    figures = adjust(
        figure_columns(seasons),
        "average",
        heading="PPG",
        sheet_format=_tenths,
        value=lambda row: row.average,
        cell=lambda row: Cell(average_text(row.per_game("points"))),
    )
    real = read_from(real_columns([one.real for one in seasons]), lambda row: row.real)
    return [
        Column("name", "Player", "The player's name", lambda row: row.card.name, cell=player_cell, numeric=False),
        Column("team", "Team", "The player's latest team", lambda row: code_cell(competition, row.team), numeric=False),
        Column("team_name", "Team", "The team's name", lambda row: entrants[row.team].name, outputs=SHEET),
        Column(
            "teams",
            "Teams",
            "The teams for which the player played, the latest last",
            lambda row: [entrants[team].code for team in row.teams],
            outputs=JSON,
        ),
        Column("age", "Age", "The player's age", lambda row: row.card.age, shown=any(one.card.age for one in seasons)),
        *figures,
        *(real if seasons else adjust(real, "real_average", shown=True)),
        Column(
            "above_real",
            "vs. real",
            "Points a game here, minus the real figure",
            above_real,
            outputs=TABLE,
            optional=True,
        ),
        Column(
            "high",
            "High",
            "The most points in one game",
            lambda row: row.high,
            cell=lambda row: Cell(total_text(row.bests["points"])),
            optional=True,
        ),
        Column("id", "Id", "The player's permanent id", lambda row: row.id, outputs=JSON),
    ]


def average_columns(columns: Iterable[Column[T]]) -> list[Column[T]]:
    """Choose the main averages and the percentages, each followed by the real figure."""
    keys = {"games": "games", "starts": "starts"}
    for key in (*_MAIN_AVERAGES, *(one.key for one in PERCENTAGES)):
        keys |= {average_key(key) if key in _MAIN_AVERAGES else key: key, real_key(key): key}
    chosen = _chosen(columns, keys | {average_key(key): key for key in ("turnovers", "fouls")})
    # A narrow table loses these real figures before it loses the figures themselves.
    return adjust(chosen, real_key("rebounds"), real_key("assists"), priority=_PRIORITIES["rebounds"] - 1)


def line_columns(columns: Iterable[Column[T]]) -> list[Column[T]]:
    """Choose every average and percentage, as a player's line of a season shows them."""
    averages = {average_key(key): key for key in _MAIN_AVERAGES}
    shooting = {
        key: one.key if key == one.key else ""
        for one in PERCENTAGES
        for key in (average_key(one.made.key), average_key(one.tried.key), one.key)
    }
    keys = {"games": "games", "starts": "starts", **averages, **shooting}
    keys |= {average_key(one.key): "" for one in STATISTICS if average_key(one.key) not in keys}
    return adjust(_chosen(columns, keys), "average", heading="Pts")


def total_columns(columns: Iterable[Column[T]]) -> list[Column[T]]:
    """Choose every total and percentage."""
    shooting = [key for one in PERCENTAGES for key in (one.made.key, one.tried.key, one.key)]
    keys = ["games", "starts", *_MAIN_AVERAGES, *shooting, *(one.key for one in STATISTICS + GAME_COUNTS)]
    return _chosen(columns, {key: key for key in keys})


def _chosen(columns: Iterable[Column[T]], keys: Mapping[str, str]) -> list[Column[T]]:
    """Return those of the columns that are in `keys`, in its order. It gives the statistic that sets each priority."""
    by_key = {column.key: column for column in columns}
    return [
        by_key[key]._replace(priority=0 if statistic == "points" else _PRIORITIES.get(statistic, 1))
        for key, statistic in keys.items()
        if key in by_key
    ]


def card_columns(entrant: Entrant) -> list[Column[Card]]:
    """Return the columns for a team's cards. Their keys are the headings of a players file."""
    former = entrant.former_players

    def name(card: Card) -> Cell:
        return Cell(f"{card.name} (left)" if card in former else card.name, player=(entrant.id, card.serial))

    return [
        Column("team", "Team", "The team's code", lambda _: entrant.code, outputs=SHEET),
        Column("name", "Player", "The player's name", lambda card: card.name, cell=name, numeric=False),
        Column("position", "Pos", "Guard, forward or center", lambda card: card.position, numeric=False),
        Column(
            "role",
            "Role",
            "The player's role on the charts",
            lambda card: card.role,
            cell=lambda card: Cell("" if card in former else role_text(card.role)),
            numeric=False,
        ),
        Column("rating", "Rating", "Icon or prospect", lambda card: card.rating, numeric=False, optional=True),
        Column("plays", "Plays", "Games played, as a percentage of the team's", lambda card: card.plays),
        Column("share", "Share", "Points, as a percentage of the team's", lambda card: card.share, one_decimal),
        Column(
            "average",
            "Real" if entrant.origin else "Card",
            "Points a game in the real season" if entrant.origin else "Points a game on the card",
            lambda card: card.average,
            average_text,
            shown=False,
        ),
        Column("threes", "3P", "The percentage of the player's points from threes", lambda card: card.threes),
        Column(
            "free_throws", "FT", "The percentage of the player's points from free throws", lambda card: card.free_throws
        ),
        Column("boards", "Boards", "Rebounds, as a percentage of the team's", lambda card: card.boards),
        Column("passes", "Passes", "Assists, as a percentage of the team's", lambda card: card.passes),
        # The spreadsheet has the rest of the card too, so that it can be read back whole.
        *(Column(field, field, field, attrgetter(field), outputs=SHEET) for field in _REST_OF_A_CARD),
    ]


def _decimal_column(key: str, heading: str, description: str, value: Callable[[Any], float | None]) -> Column[Any]:
    return Column(key, heading, description, value, average_text, sheet_format=four_decimals)


def _tenths(figure: float | None) -> float | None:
    return None if figure is None else float(average_text(figure))

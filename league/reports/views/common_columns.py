"""Define the columns and formats that several reports share."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from league.competition.facts import Competition, Entrant, Game
from league.competition.playing_as import next_version
from league.competition.situation import Situation
from league.reports.views.columns import JSON, SHEET, TABLE, Column
from league.reports.views.document import Cell
from league.reports.views.wording import day_cell, record_text, rounded, share_text, signed_text, team_cell
from league.stats.rankings import shared_ranks
from league.stats.totals import Totals

T = TypeVar("T")


def blank_if_zero(number: int | None) -> str:
    return str(number or "")


def with_commas(number: int) -> str:
    return f"{number:,}"


def one_decimal(figure: float) -> str:
    return f"{figure:.1f}"


def four_decimals(figure: float) -> float:
    return round(figure, 4)


def result_sort_value(game: Game, team: int) -> float | None:
    """Return a team's margin in a game, which is negative for a loss. A forfeit is the narrowest win or loss."""
    if game.score:
        return game.score.points_of(team) - game.score.points_of(game.opponent(team))
    return None if game.result is None else 0.5 if game.winner == team else -0.5


def rank_column(rows: Sequence[T], figure_of: Callable[[T], Hashable], heading: str = "#") -> Column[T]:
    """Return a column of ranks for rows that are already sorted. Rows with equal figures share a rank."""
    figures = list(map(figure_of, rows))
    ranks = dict(zip(figures, shared_ranks(figures), strict=True))
    description = "Rank. Those who are tied have the same rank."
    return Column("rank", heading, description, lambda row: ranks[figure_of(row)], outputs=TABLE, order="lowest")


def team_columns(is_strong: Callable[[Entrant], bool] | None = None) -> list[Column[Entrant]]:
    return [
        Column("code", "Code", "The team's code", lambda team: team.code, outputs=JSON | SHEET),
        Column("name", "Team", "The team's name", team_cell, numeric=False, strong=is_strong),
    ]


def won_lost_columns(record_of: Callable[[Any], tuple[int, int]], **fields: Any) -> list[Column[Any]]:
    """Return the columns for wins and losses, and for tables the winning percentage.

    `fields` are passed to the wins and losses columns.
    """

    def percentage(row: object) -> float | None:
        wins, losses = record_of(row)
        return wins / (wins + losses) if wins + losses else None

    return [
        Column("wins", "W", "Wins", lambda row: record_of(row)[0], **fields),
        Column("losses", "L", "Losses", lambda row: record_of(row)[1], order="lowest", **fields),
        Column(
            "percentage", "PCT", "The share of games won", percentage, share_text, TABLE, sheet_format=four_decimals
        ),
    ]


def points_columns(points_of: Callable[[Any], tuple[int, int]]) -> list[Column[Any]]:
    """Return the columns for all the points scored and allowed, which only JSON and spreadsheets have."""
    return [
        Column("points_for", "PF", "Points scored", lambda row: points_of(row)[0], outputs=JSON | SHEET),
        Column("points_against", "PA", "Points allowed", lambda row: points_of(row)[1], outputs=JSON | SHEET),
    ]


def scoring_columns(totals_of: Callable[[Any], Totals], **fields: Any) -> list[Column[Any]]:
    """Return a table's columns for the points scored and allowed a game, and for their difference.

    A forfeit has no score, so it does not count as a game here. `fields` are passed to all three columns.
    """

    def column(
        key: str, heading: str, description: str, points: Callable[[Totals], int], write: Callable[[float], object]
    ) -> Column[Any]:
        def average(row: object) -> float | None:
            own = totals_of(row)
            return points(own) / own.scored_games if own.scored_games else None

        def text(figure: float | None) -> str:
            return "–" if figure is None else str(write(figure))

        return Column(key, heading, description, average, text, TABLE, **fields)

    return [
        column("scored_per_game", "PPG", "Points scored a game", lambda own: own.points_for, rounded),
        column("allowed_per_game", "Opp", "Points allowed a game", lambda own: own.points_against, rounded)._replace(
            order="lowest"
        ),
        column(
            "margin_per_game",
            "Diff",
            "Points scored minus points allowed, a game",
            lambda own: own.points_for - own.points_against,
            signed_text,
        ),
    ]


def strength_columns(situation: Situation, priority: int = 0) -> list[Column[Entrant]]:
    """Return the columns for teams' real records, and for the records that they would play their next games as.

    If all the teams are real, a table shows the real records, and adds "Plays as" only if that differs for a team.
    """
    entrants = situation.competition.entrants
    are_real = all(team.origin for team in entrants)
    versions = [next_version(situation, team.id) for team in entrants]

    def plays_as(team: Entrant) -> str:
        record = versions[team.id].wins, versions[team.id].losses
        if situation.competition.is_drafting:
            return "–"
        is_own = record == team.real_record and not situation.competition.draft
        return "" if are_real and is_own else record_text(*record)

    def real(team: Entrant) -> str:
        return record_text(team.wins, team.losses)

    def table_column(
        key: str, heading: str, description: str, text: Callable[[Entrant], str], shown: bool
    ) -> Column[Entrant]:
        return Column(key, heading, description, text, outputs=TABLE, shown=shown, optional=True, priority=priority)

    data_only = JSON | SHEET
    return [
        table_column("real_record", "Real", "The team's record in its real season", real, are_real),
        table_column(
            "plays_as_record", "Plays as", "The record that sets its strength", plays_as, any(map(plays_as, entrants))
        ),
        Column("real_wins", "Real W", "Wins in its real season", lambda team: team.real_record[0], outputs=data_only),
        Column(
            "real_losses", "Real L", "Losses in its real season", lambda team: team.real_record[1], outputs=data_only
        ),
        Column(
            "plays_as_wins", "As W", "The wins that it plays as", lambda team: versions[team.id].wins, outputs=data_only
        ),
        Column(
            "plays_as_losses",
            "As L",
            "The losses that it plays as",
            lambda team: versions[team.id].losses,
            outputs=data_only,
        ),
    ]


def number_and_day_columns(competition: Competition) -> list[Column[Game]]:
    """Return the first two columns of every list of games: the game's number and its day."""
    return [
        Column(
            "game",
            "Game",
            "The game's number",
            lambda game: game.number,
            cell=lambda game: Cell(str(game.number), game=game.number),
            order="lowest",
        ),
        Column(
            "date",
            "Date" if competition.dated else "Day",
            "The day of the game",
            lambda game: game.date,
            cell=day_cell,
            numeric=False,
            optional=True,
            order="lowest",
            sort_value=lambda game: game.day,
        ),
    ]

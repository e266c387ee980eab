"""Define the columns about players: for a stat line in one game, for a season, and for a card."""

from typing import Any

from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from league.competition.facts import Competition, Entrant
from league.reports.views.columns import JSON, SHEET, TABLE, Column
from league.reports.views.common_columns import one_decimal, with_commas
from league.reports.views.document import Cell
from league.reports.views.players.player_wording import average_text, code_cell, player_cell, role_text
from league.reports.views.wording import rounded, signed_text
from league.stats.player_statistics import STATISTICS, Statistic
from league.stats.players import PlayerSeason


def any_three_point_line(competition: Competition) -> bool:
    return any(entrant.three_point_line for entrant in competition.entrants)


def stat_line_columns(has_three_point_line: bool) -> list[Column[PlayerLine]]:
    """Return a column for each statistic of one game."""
    return [_line_column(statistic, has_three_point_line) for statistic in STATISTICS]


def season_columns(competition: Competition) -> list[Column[PlayerSeason]]:
    """Return the columns for a player over many games. Each table of players picks its own from these."""
    entrants, has_three_point_line = competition.entrants, any_three_point_line(competition)

    def total_column(statistic: Statistic) -> Column[PlayerSeason]:
        column: Column[Any] = _line_column(statistic, has_three_point_line)
        return column._replace(value=lambda row: row.totals[statistic.key], format=with_commas)

    def above_real(one: PlayerSeason) -> str:
        return "" if one.card.average is None else signed_text(float(rounded(one.average)) - one.card.average)

    return [
        Column("name", "Player", "The player's name", player_cell, numeric=False),
        Column("team", "Team", "The player's team", lambda row: code_cell(competition, row.team), numeric=False),
        Column("team_name", "Team", "The team's name", lambda row: entrants[row.team].name, outputs=SHEET),
        Column("games", "G", "Games played", lambda row: row.games),
        *map(total_column, STATISTICS),
        Column(
            "average",
            "PPG",
            "Points a game",
            lambda row: row.average,
            cell=lambda row: Cell(average_text(row.average if row.log else None)),
            sheet_format=lambda average: float(rounded(average)),
        ),
        Column("real_average", "Real", "Points a game in the real season", lambda row: row.card.average, average_text),
        Column(
            "above_real", "+/-", "Points a game here, minus the real figure", above_real, outputs=TABLE, optional=True
        ),
        Column(
            "high",
            "High",
            "The most points in one game",
            lambda row: row.high,
            cell=lambda row: Cell(str(row.high) if row.log else "–"),
            optional=True,
        ),
        Column(
            "id", "Id", "The player's permanent id", lambda row: entrants[row.team].player_id(row.card), outputs=JSON
        ),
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
            "average", "Real", "Points a game in the real season", lambda card: card.average, average_text, shown=False
        ),
        Column("threes", "3P", "The percentage of the player's points from threes", lambda card: card.threes),
        Column(
            "free_throws", "FT", "The percentage of the player's points from free throws", lambda card: card.free_throws
        ),
        Column("boards", "Reb", "Rebounds, as a percentage of the team's", lambda card: card.boards),
        Column("passes", "Ast", "Assists, as a percentage of the team's", lambda card: card.passes),
    ]


def _line_column(statistic: Statistic, has_three_point_line: bool) -> Column[PlayerLine]:
    shown = has_three_point_line or not statistic.needs_three_point_line
    return Column(statistic.key, statistic.heading, statistic.description, statistic.value, shown=shown)

"""The scoring leaders beside their real averages, and players' best games."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.house_rules import ERA_PACE
from engine.matchup import PRINTED_PACE
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.awards import awards_blocks
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.player_wording import average_text, code_cell, occasion_cell, player_cell, why_no_players
from league.reports.views.wording import signed, titled
from league.stats.awards import awards
from league.stats.marks import PLACES
from league.stats.players import (
    Figure,
    PlayerSeason,
    counted_games,
    highs,
    later_games,
    leaders,
    player_seasons,
)
from league.text import counted

LEADERS, OTHER_LEADERS = 20, 5
HIGH_TITLES: dict[Figure, str] = {
    "points": "Most points",
    "field_goals": "Most field goals",
    "threes": "Most threes",
    "free_throws": "Most free throws",
}
_NOTICEABLE = 3  # points a game
_REAL_COLUMNS = {6, 7}


def leaders_view(situation: Situation, team: int | None = None) -> Document:
    """With a team, all of its players and no awards."""
    competition = situation.competition
    seasons = player_seasons(competition, counted_games(situation), team)
    if not (everyone := leaders(seasons)):
        return titled(situation, "leaders", [Notes("", [why_no_players(competition)])])
    later = leaders(player_seasons(competition, later_games(situation), team))
    if team is None:
        everyone, later = [one for one in everyone if one.qualifies][:LEADERS], [one for one in later if one.qualifies]
    blocks: list[Block] = [leaders_table(competition, everyone, "Scoring")]
    if team is None:
        blocks.append(Notes("", ["A player needs half of the team's games to be listed.", *_pace_note(competition)]))
    blocks.append(highs_table(competition, seasons))
    if later:
        title = "Postseason scoring" if competition.kind == "season" else "Knockout scoring"
        blocks.append(leaders_table(competition, later if team is not None else later[:OTHER_LEADERS], title))
    if team is None:
        blocks += awards_blocks(competition, awards(situation, seasons))
    return titled(situation, "leaders", blocks)


def _pace_note(competition: Competition) -> list[str]:
    """Why everyone may be above or below the real average alike."""
    pace = round(sum(entrant.pace for entrant in competition.entrants) / len(competition.entrants))
    if ERA_PACE in competition.rules or abs(pace - PRINTED_PACE) < _NOTICEABLE or competition.year is None:
        return []
    return [f"Without {ERA_PACE} a team scores about {PRINTED_PACE} a game; these really scored {pace}."]


def leaders_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str) -> Table:
    columns = [Column(""), Column("Player", False), Column("Team", False), Column("G"), Column("Pts", optional=True)]
    columns += [Column("PPG"), Column("Real"), Column("+/-", optional=True), Column("High", optional=True)]
    rows = []
    for place, one in enumerate(seasons, 1):
        real = one.card.average
        who = player_cell(one, place == 1), code_cell(competition, one.team)
        beside = average_text(real), "" if real is None else signed(round(one.average, 1) - real)
        average = Cell(average_text(one.average), place == 1)
        rows.append(plain_row(place, *who, one.games, f"{one.points:,}", average, *beside, one.high))
    table = Table(title, columns, rows)
    return table if any(one.card.average is not None for one in seasons) else table.without(_REAL_COLUMNS)


def highs_table(competition: Competition, seasons: Sequence[PlayerSeason], places: int = OTHER_LEADERS) -> Table:
    columns = [Column("Pts"), Column("Player", False), Column("Team", False), Column("Game", False)]
    rows = [
        plain_row(
            points, player_cell(one), code_cell(competition, one.team), occasion_cell(competition, game, one.team)
        )
        for points, one, game in highs(seasons, "points", places)
    ]
    return Table("Season highs" if competition.kind == "season" else "Best games", columns, rows)


def player_records(competition: Competition, games: Sequence[Game], teams: Collection[int] = ()) -> list[Table]:
    """The record book's part for players. Empty where nobody has played."""
    rows = []
    seasons = [one for one in player_seasons(competition, games) if one.log and (not teams or one.team in teams)]

    def add(title: str, place: int, figure: int, holder: PlayerSeason, occasion: Cell) -> None:
        first = place == 0
        who = player_cell(holder, first), code_cell(competition, holder.team)
        rows.append(plain_row(Cell(title if first else "", first), Cell(f"{figure:,}", first), *who, occasion))

    for figure, title in HIGH_TITLES.items():
        for place, high in enumerate(highs(seasons, figure, PLACES)):
            add(title, place, high.figure, high.holder, occasion_cell(competition, high.game, high.holder.team))
    for place, one in enumerate(sorted(seasons, key=lambda one: -one.points)[:PLACES]):
        add("Most points in all", place, one.points, one, Cell(f"In {counted(one.games, 'game')}"))
    columns = [Column("Record", False), Column("Mark"), Column("Player", False), Column("Team", False)]
    return [Table("By a player", [*columns, Column("When", False)], rows)] if rows else []


def leaders_json(situation: Situation, team: int | None = None) -> list[dict[str, Any]]:
    competition = situation.competition
    return [
        totals_json(competition, one) for one in leaders(player_seasons(competition, counted_games(situation), team))
    ]


def totals_json(competition: Competition, season: PlayerSeason) -> dict[str, Any]:
    return {
        "name": season.card.name,
        "team": competition.entrants[season.team].code,
        "games": season.games,
        "points": season.points,
        "average": season.average,
        "real_average": season.card.average,
        "high": season.high,
    }

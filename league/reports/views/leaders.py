"""The scoring leaders beside their real averages, and players' best games."""

from collections.abc import Sequence
from typing import Any

from engine.house_rules import ERA_PACE
from engine.matchup import PRINTED_PACE
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.awards import awards_blocks
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.player_wording import average_text, code_cell, occasion_cell, player_cell, why_no_players
from league.reports.views.selection import EVERYTHING, Selection, period_text, selected_days, titled_for
from league.reports.views.wording import rounded, signed
from league.stats.awards import awards
from league.stats.players import (
    PlayerSeason,
    counted_games,
    highs,
    later_games,
    leaders,
    player_seasons,
)

LEADERS, OTHER_LEADERS = 20, 5
_QUALIFYING = "A player needs half of the team's games to be listed."
_NOTICEABLE = 3  # points a game
_REAL_COLUMNS = {6, 7}


def leaders_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    """For a team, all of its players. The awards go only with the whole competition so far."""
    competition = situation.competition
    seasons = selected_leaders(situation, selection)
    later = selected_leaders(situation, selection, later_games(situation))
    blocks: list[Block] = []
    if seasons:
        blocks.append(leaders_table(competition, seasons if selection.teams else _best(seasons, LEADERS), "Scoring"))
        if notes := [_QUALIFYING] * (not selection.teams) + _pace_note(competition):
            blocks.append(Notes("", notes))
        blocks.append(highs_table(competition, seasons))
    if later:
        title = "Postseason scoring" if competition.kind == "season" else "Knockout scoring"
        blocks.append(leaders_table(competition, later if selection.teams else _best(later, OTHER_LEADERS), title))
    if not selection.teams and selection.since is None:
        blocks += awards_blocks(competition, awards(situation, seasons))
    why_none = why_no_players(competition, period_text(selection))
    return titled_for(situation, "leaders", blocks or [Notes("", [why_none])], selection)


def selected_leaders(
    situation: Situation, selection: Selection, games: Sequence[Game] | None = None
) -> list[PlayerSeason]:
    """Over the selected days of these games, by default those that count."""
    days = selected_days(situation, selection)
    games = [game for game in (counted_games(situation) if games is None else games) if game.day in days]
    teams: Sequence[int | None] = selection.teams or [None]
    return leaders(one for team in teams for one in player_seasons(situation.competition, games, team))


def _best(seasons: Sequence[PlayerSeason], places: int) -> list[PlayerSeason]:
    return [one for one in seasons if one.qualifies][:places]


def _pace_note(competition: Competition) -> list[str]:
    """Why everyone may be above or below the real average alike."""
    pace = round(sum(entrant.pace for entrant in competition.entrants) / len(competition.entrants))
    if ERA_PACE in competition.rules or abs(pace - PRINTED_PACE) < _NOTICEABLE or competition.year is None:
        return []
    return [f"The charts give a team about {PRINTED_PACE} points a game in any era; these teams really scored {pace}."]


def leaders_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str) -> Table:
    columns = [Column(""), Column("Player", False), Column("Team", False), Column("G"), Column("Pts", optional=True)]
    columns += [Column("PPG"), Column("Real"), Column("+/-", optional=True), Column("High", optional=True)]
    rows = []
    for place, one in enumerate(seasons, 1):
        real = one.card.average
        who = player_cell(one, place == 1), code_cell(competition, one.team)
        beside = average_text(real), "" if real is None else signed(float(rounded(one.average)) - real)
        average = Cell(average_text(one.average), place == 1)
        rows.append(plain_row(place, *who, one.games, f"{one.points:,}", average, *beside, one.high))
    table = Table(title, columns, rows)
    return table if any(one.card.average is not None for one in seasons) else table.without(_REAL_COLUMNS)


def highs_table(competition: Competition, seasons: Sequence[PlayerSeason]) -> Table:
    columns = [Column("Pts"), Column("Player", False), Column("Team", False), Column("Game", False)]
    rows = [
        plain_row(
            points, player_cell(one), code_cell(competition, one.team), occasion_cell(competition, game, one.team)
        )
        for points, one, game in highs(seasons, "points", OTHER_LEADERS)
    ]
    return Table("Season highs" if competition.kind == "season" else "Best games", columns, rows)


def leaders_json(situation: Situation, selection: Selection = EVERYTHING) -> list[dict[str, Any]]:
    return [totals_json(situation.competition, one) for one in selected_leaders(situation, selection)]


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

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
from league.reports.views.wording import more_text, rounded, signed
from league.stats.awards import awards
from league.stats.players import (
    PlayerSeason,
    counted_games,
    highs,
    later_games,
    leaders,
    player_seasons,
)
from league.stats.rankings import best_few, shared_ranks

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
        blocks.append(_scoring_table(competition, seasons, "Scoring", None if selection.teams else LEADERS))
        if notes := [_QUALIFYING] * (not selection.teams) + _pace_note(competition):
            blocks.append(Notes("", notes))
        blocks.append(highs_table(competition, seasons))
    if later:
        title = "Postseason scoring" if competition.kind == "season" else "Knockout scoring"
        blocks.append(_scoring_table(competition, later, title, None if selection.teams else OTHER_LEADERS))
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


def _scoring_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str, places: int | None) -> Table:
    """List the best of those who qualify or, with no number of places, everyone."""
    listed = [one for one in seasons if one.qualifies or not places]
    return leaders_table(competition, listed, title, places or len(listed))


def _pace_note(competition: Competition) -> list[str]:
    """Why everyone may be above or below the real average alike."""
    pace = round(sum(entrant.pace for entrant in competition.entrants) / len(competition.entrants))
    if ERA_PACE in competition.rules or abs(pace - PRINTED_PACE) < _NOTICEABLE or competition.year is None:
        return []
    return [f"The charts give a team about {PRINTED_PACE} points a game in any era; these teams really scored {pace}."]


def leaders_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str, places: int) -> Table:
    columns = [Column(""), Column("Player", False), Column("Team", False), Column("G"), Column("Pts", optional=True)]
    columns += [Column("PPG"), Column("Real"), Column("+/-", optional=True), Column("High", optional=True)]
    rows = []
    best = best_few(seasons, places, lambda one: one.average)
    for place, (one, more) in zip(shared_ranks(one.average for one, _ in best), best, strict=True):
        real = one.card.average
        who = player_cell(one, place == 1), code_cell(competition, one.team)
        beside = average_text(real), "" if real is None else signed(float(rounded(one.average)) - real)
        average = Cell(average_text(one.average), place == 1)
        rows.append(plain_row(place, *who, one.games, f"{one.points:,}", average, *beside, one.high))
        if more:
            rows.append(plain_row("", more_text(more), "", "", "", average.text, "", "", ""))
    table = Table(title, columns, rows)
    return table if any(one.card.average is not None for one, _ in best) else table.without(_REAL_COLUMNS)


def highs_table(competition: Competition, seasons: Sequence[PlayerSeason]) -> Table:
    columns = [Column("Pts"), Column("Player", False), Column("Team", False), Column("Game", False)]
    rows = []
    for points, one, game, more in highs(seasons, "points", OTHER_LEADERS):
        occasion = occasion_cell(competition, game, one.team)
        rows.append(plain_row(points, player_cell(one), code_cell(competition, one.team), occasion))
        if more:
            rows.append(plain_row(points, more_text(more), "", ""))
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
        "id": competition.entrants[season.team].player_id(season.card),
    }

"""Show the scoring leaders beside their real averages, and the players' best games."""

from collections.abc import Sequence
from typing import Any

from engine.rules.house_rules import ERA_PACE
from engine.rules.matchup import PRINTED_PACE
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.columns import Column, adjust, make_json, make_sheet, make_table, pick, read_from
from league.reports.views.common_columns import rank_column
from league.reports.views.document import Block, Document, Notes, Table, Worksheet
from league.reports.views.players.awards import awards_blocks
from league.reports.views.players.player_columns import season_columns
from league.reports.views.players.player_wording import average_text, occasion_cell, why_no_players
from league.reports.views.selection import EVERYTHING, Selection, make_selection_document, period_text, selected_days
from league.reports.views.wording import more_text
from league.stats.awards import awards
from league.stats.player_statistics import POINTS
from league.stats.players import High, PlayerSeason, counted_games, highs, later_games, leaders, player_seasons
from league.stats.rankings import best_few

LEADERS, OTHER_LEADERS = 20, 5
_QUALIFYING_NOTE = "A player must play half of the team's games to be listed."
_NOTICEABLE_PACE_GAP = 3  # a smaller difference in points a game gets no note
_SHEET_ORDER = "name team team_name games field_goals threes free_throws points average real_average high"


def leaders_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    """Return the leaders, or all the players of the selected teams.

    The awards are included only if no team and no first day is selected.
    """
    competition = situation.competition
    seasons = selected_leaders(situation, selection)
    later = selected_leaders(situation, selection, later_games(situation))
    blocks: list[Block] = []
    if seasons:
        blocks.append(_scoring_table(competition, seasons, "Scoring", None if selection.teams else LEADERS))
        qualifying = [] if selection.teams else [_QUALIFYING_NOTE]
        if notes := qualifying + _pace_note(competition):
            blocks.append(Notes("", notes))
        blocks.append(highs_table(competition, seasons))
    if later:
        title = "Postseason scoring" if competition.kind == "season" else "Knockout scoring"
        blocks.append(_scoring_table(competition, later, title, None if selection.teams else OTHER_LEADERS))
    if not selection.teams and selection.since is None:
        blocks += awards_blocks(competition, awards(situation, seasons))
    why_none = why_no_players(competition, period_text(selection))
    return make_selection_document(situation, "leaders", blocks or [Notes("", [why_none])], selection)


def selected_leaders(
    situation: Situation, selection: Selection, games: Sequence[Game] | None = None
) -> list[PlayerSeason]:
    """Return the leaders over the selected teams and days. `games` defaults to the games that count."""
    days = selected_days(situation, selection)
    games = [game for game in (counted_games(situation) if games is None else games) if game.day in days]
    teams: Sequence[int | None] = selection.teams or [None]
    return leaders(one for team in teams for one in player_seasons(situation.competition, games, team))


def _scoring_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str, places: int | None) -> Table:
    """List the best players who qualify or, if `places` is None, every player."""
    listed = [one for one in seasons if one.qualifies or not places]
    return leaders_table(competition, listed, title, places or len(listed))


def _pace_note(competition: Competition) -> list[str]:
    """Explain why all the players may be above or below their real averages, if the era's pace causes that."""
    pace = round(sum(entrant.pace for entrant in competition.entrants) / len(competition.entrants))
    if ERA_PACE in competition.rules or abs(pace - PRINTED_PACE) < _NOTICEABLE_PACE_GAP or competition.year is None:
        return []
    return [f"The charts give a team about {PRINTED_PACE} points a game in any era; these teams really scored {pace}."]


def leaders_table(competition: Competition, seasons: Sequence[PlayerSeason], title: str, places: int) -> Table:
    best = best_few(seasons, places, lambda one: one.average)
    listed = [one for one, _ in best]
    keys = ("name", "team", "games", "points", "average", "real_average", "above_real", "high")
    columns = adjust(pick(season_columns(competition), *keys), "points", optional=True)
    columns = adjust(columns, "name", "average", strong=lambda row: row.average == listed[0].average)
    columns = adjust(columns, "real_average", "above_real", shown=any(one.card.average is not None for one in listed))
    table = make_table(title, [rank_column(listed, lambda row: row.average, heading=""), *columns], listed)
    table.rows.extend(
        table.sparse_row({"name": more_text(more), "average": average_text(one.average)}) for one, more in best if more
    )
    return table


def highs_table(competition: Competition, seasons: Sequence[PlayerSeason]) -> Table:
    best = highs(seasons, POINTS, OTHER_LEADERS)
    columns: list[Column[High]] = [
        Column(POINTS.key, POINTS.heading, POINTS.description, lambda high: high.figure),
        *read_from(pick(season_columns(competition), "name", "team"), lambda high: high.holder),
        Column(
            "occasion",
            "Game",
            "The opponent and the day",
            lambda high: occasion_cell(competition, high.game, high.holder.team),
            numeric=False,
        ),
    ]
    table = make_table("Season highs" if competition.kind == "season" else "Best games", columns, best)
    table.rows.extend(
        table.sparse_row({POINTS.key: str(high.figure), "name": more_text(high.more)}) for high in best if high.more
    )
    return table


def leaders_json(situation: Situation, selection: Selection = EVERYTHING) -> list[dict[str, Any]]:
    return make_json(season_columns(situation.competition), selected_leaders(situation, selection))


def leaders_sheet(situation: Situation, selection: Selection) -> Worksheet:
    seasons = selected_leaders(situation, selection)
    return make_sheet("leaders", season_columns(situation.competition), seasons, _SHEET_ORDER)

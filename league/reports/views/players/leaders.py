"""Show the leaders in each category beside their real figures, and the players' best games."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.errors import quote_input
from engine.rules.house_rules import ERA_PACE
from engine.rules.matchup import PRINTED_PACE
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views.columns import JSON, SHEET, Column, adjust, make_json, make_sheet, make_table, pick, read_from
from league.reports.views.common_columns import rank_column
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.players.awards import awards_summary
from league.reports.views.players.player_columns import average_key, real_key, season_columns
from league.reports.views.players.player_wording import (
    average_text,
    code_cell,
    occasion_cell,
    player_cell,
    stage_names,
    total_text,
    why_no_players,
)
from league.reports.views.selection import EVERYTHING, Selection, make_selection_document, period_text, selected_days
from league.reports.views.wording import more_text
from league.stats.awards import Awards
from league.stats.leaderboards import MAIN_CATEGORIES, Category, Leaderboard, categories, leaderboard
from league.stats.player_statistics import PERCENTAGES, POINTS, Statistic
from league.stats.players import High, PlayerSeason, counted_games, highs, later_games, leaders, player_seasons
from league.stats.rankings import best_few
from league.text import count_of, join_all

LEADERS, OTHER_LEADERS, _IN_EACH_CATEGORY = 20, 5, 3
_NOTICEABLE_PACE_GAP = 3  # a smaller difference in points a game gets no note
_SHEET_ORDER = "name team team_name games field_goals threes free_throws points average real_average high"


class Leader(NamedTuple):
    """Holds one row of a short list of leaders."""

    category: Category
    season: PlayerSeason
    is_first: bool
    more: int  # how many tied players the list has no room for

    @property
    def figure(self) -> str:
        return figure_text(self.category, self.season)

    @property
    def real(self) -> str:
        real = self.season.real.get(self.category.key)
        return "" if real is None else average_text(real)


def find_category(text: str, field: str, known: Sequence[str] = ()) -> Category:
    """Return the category with this key or heading, or refuse with the list of the known keys."""
    known = known or list(categories())
    typed = text.strip().lower().replace("-", "_").replace(" ", "_").removesuffix("_per_game")
    for key, category in categories().items():
        if key in known and typed in (key, average_key(key), category.heading.lower()):
            return category
    raise OptionError(f"There is no statistic called {quote_input(text)}; choose from {', '.join(known)}.", field=field)


def leaders_view(situation: Situation, selection: Selection = EVERYTHING, stat: str | None = None) -> Document:
    """Return the leaders in one category or, by default, the top scorers and the best few in the main categories.

    The awards are included only if no category, no team and no first day is selected.
    """
    blocks = leaders_blocks(situation, selection, stat)
    if stat is None and not selection.teams and selection.since is None:
        blocks += awards_summary(Awards(situation))
    why_none = why_no_players(situation.competition, period_text(selection))
    return make_selection_document(situation, "leaders", blocks or [Notes("", [why_none])], selection)


def leaders_blocks(
    situation: Situation, selection: Selection = EVERYTHING, stat: str | None = None, with_highs: bool = True
) -> list[Block]:
    competition, category = situation.competition, find_category(stat or POINTS.key, "stat")
    seasons = selected_players(situation, selection, counted_games(situation))
    later = selected_players(situation, selection, later_games(situation))
    title = "Scoring" if category.key == POINTS.key else category.title
    blocks: list[Block] = []
    if seasons:
        blocks += _category_blocks(competition, category, seasons, title, None if selection.teams else LEADERS)
        if category.key == POINTS.key and (note := _pace_note(competition)):
            blocks.append(Notes("", note))
        if stat is None:
            blocks += _other_leaders(competition, main_leaderboards(seasons)[1:])
        lists_highs = with_highs and category.kind == "average"
        if lists_highs and (best := highs_table(competition, seasons, category.statistic)).rows:
            blocks.append(best)
    if later and leaderboard(category, later).qualified:
        later_title = f"{stage_names(situation)[1]} {title.lower()}"
        blocks += _category_blocks(
            competition, category, later, later_title, None if selection.teams else OTHER_LEADERS
        )
    return blocks


def selected_players(situation: Situation, selection: Selection, games: Sequence[Game]) -> list[PlayerSeason]:
    """Return those who played in these games on the selected days, for the selected teams, the top scorer first."""
    days = selected_days(situation, selection)
    games = [game for game in games if game.day in days]
    teams: Sequence[int | None] = selection.teams or [None]
    return leaders(one for team in teams for one in player_seasons(situation.competition, games, team))


def main_leaderboards(seasons: Sequence[PlayerSeason]) -> list[Leaderboard]:
    """Return the leaderboards of the main categories in which anyone qualifies, the scorers' first."""
    every = categories()
    boards = (leaderboard(every[key], seasons) for key in MAIN_CATEGORIES)
    return [board for board in boards if board.qualified]


def top_few(board: Leaderboard, places: int) -> list[Leader]:
    best = best_few(board.qualified, places, lambda one: board.category.figure(one) or 0)
    return [Leader(board.category, one, place == 0, more) for place, (one, more) in enumerate(best)]


def figure_text(category: Category, season: PlayerSeason) -> str:
    return total_text(season.total(category.key)) if category.kind == "count" else average_text(category.figure(season))


def minimum_text(board: Leaderboard) -> str:
    """State a leaderboard's minimum in a sentence, or return an empty text if it has none."""
    if board.category.kind == "percentage":
        return f"A player must make {_least_shots(board)}."
    if board.category.kind == "average":
        at_least = "" if board.half_is_enough else f", and at least {board.minimum},"
        return f"A player must play half of the team's games{at_least} to be listed."
    return ""


def _least_shots(board: Leaderboard) -> str:
    made = count_of(board.minimum, board.category.statistic.noun.removesuffix("s"))
    return f"{made} (and try {board.least_tried})" if board.least_tried > board.minimum else made


def _category_blocks(
    competition: Competition, category: Category, seasons: Sequence[PlayerSeason], title: str, places: int | None
) -> list[Block]:
    """List the best players who qualify or, if `places` is None, every player."""
    board = leaderboard(category, seasons)
    if not board.qualified:
        is_kept = any(one.games_kept[category.statistic.key] for one in seasons)
        noun = category.statistic.noun
        return [Notes(title, [f"Nobody has any {noun} yet." if is_kept else f"These teams' era counted no {noun}."])]
    if places is None:
        everyone = sorted(seasons, key=lambda one: -(category.figure(one) or 0))
        return [leaders_table(competition, everyone, title, len(everyone), category)]
    table, minimum = leaders_table(competition, board.qualified, title, places, category), minimum_text(board)
    return [table, Notes("", [minimum])] if minimum else [table]


def _other_leaders(competition: Competition, boards: Sequence[Leaderboard]) -> list[Block]:
    """Return one table with the best few in each category, and a note of the percentages' minimums."""

    def title(row: Leader) -> str:
        return row.category.title if row.is_first else ""

    def name(row: Leader) -> Cell:
        return Cell(more_text(row.more)) if row.more else player_cell(row.season, row.is_first)

    def team(row: Leader) -> Cell:
        return Cell("") if row.more else code_cell(competition, row.season.team)

    rows = []
    for leader in (one for board in boards for one in top_few(board, _IN_EACH_CATEGORY)):
        rows += [leader._replace(more=0), leader] if leader.more else [leader]
    columns: list[Column[Leader]] = [
        Column("category", "Category", "What the players lead in", title, numeric=False),
        Column("name", "Player", "The player's name", name, numeric=False),
        Column("team", "Team", "The player's latest team", team, numeric=False, optional=True),
        Column("figure", "Here", "The figure here", lambda row: row.figure, strong=lambda row: row.is_first),
        Column(
            "real",
            "Real",
            "The figure in the real season",
            lambda row: "" if row.more else row.real,
            shown=any(row.real for row in rows),
            optional=True,
        ),
    ]
    shots = [_least_shots(one) for one in boards if one.category.kind == "percentage"]
    notes: list[Block] = (
        [Notes("", [f"To lead in a percentage, a player must make {join_all(shots, 'or')}."])] if shots else []
    )
    return [make_table("Other leaders", columns, rows), *notes] if rows else []


def _pace_note(competition: Competition) -> list[str]:
    """Explain why all the players may be above or below their real averages, if the era's pace causes that."""
    pace = round(sum(entrant.pace for entrant in competition.entrants) / len(competition.entrants))
    if ERA_PACE in competition.rules or abs(pace - PRINTED_PACE) < _NOTICEABLE_PACE_GAP or competition.year is None:
        return []
    return [f"The charts give a team about {PRINTED_PACE} points a game in any era; these teams really scored {pace}."]


def leaders_table(
    competition: Competition, seasons: Sequence[PlayerSeason], title: str, places: int, category: Category | None = None
) -> Table:
    """List the best of these players in a category, which is the points by default."""
    ranked_by = category or categories()[POINTS.key]

    def figure(season: PlayerSeason) -> float:
        return ranked_by.figure(season) or 0

    best = best_few(seasons, places, figure)
    listed = [one for one, _ in best]
    main_key, keys = _column_keys(ranked_by)
    columns = pick(season_columns(competition, listed), "name", "team", "games", *keys)
    columns = adjust(columns, *keys[: keys.index(main_key)], optional=True)
    columns = adjust(columns, "name", main_key, strong=lambda row: figure(row) == figure(listed[0]))
    columns = adjust(columns, "above_real", shown=any(one.real for one in listed))
    if ranked_by.kind == "average" and ranked_by.key != POINTS.key:
        columns = adjust(columns, main_key, heading="Avg")
    table = make_table(title, [rank_column(listed, figure, heading=""), *columns], listed)
    table.rows.extend(
        table.footer_row({"name": more_text(more), main_key: figure_text(ranked_by, one)}) for one, more in best if more
    )
    return table


def _column_keys(category: Category) -> tuple[str, list[str]]:
    """Return the key of the column that a category ranks by, and the keys of all the figures that its table shows."""
    key = category.key
    if category.kind == "count":
        return key, [key]
    if category.kind == "percentage":
        tried = next(one.tried for one in PERCENTAGES if one.key == key)
        return key, [category.statistic.key, tried.key, key, real_key(key)]
    only_for_points = ["above_real", "high"] if key == POINTS.key else []
    return average_key(key), [key, average_key(key), real_key(key), *only_for_points]


def highs_table(competition: Competition, seasons: Sequence[PlayerSeason], statistic: Statistic = POINTS) -> Table:
    best = highs(seasons, statistic, OTHER_LEADERS)
    columns: list[Column[High]] = [
        Column(statistic.key, statistic.heading, statistic.description, lambda high: high.figure),
        *read_from(pick(season_columns(competition), "name", "team"), lambda high: high.holder),
        Column(
            "occasion",
            "Game",
            "The opponent and the day",
            lambda high: occasion_cell(competition, high.game, high.holder.team),
            numeric=False,
            order="lowest",
            sort_value=lambda high: high.game.day,
        ),
    ]
    table = make_table("Season highs" if competition.kind == "season" else "Best games", columns, best)
    table.rows.extend(
        table.footer_row({statistic.key: str(high.figure), "name": more_text(high.more)}) for high in best if high.more
    )
    return table


def leaders_json(
    situation: Situation, selection: Selection = EVERYTHING, stat: str | None = None
) -> list[dict[str, Any]]:
    return make_json(*_data(situation, selection, stat))


def leaders_sheet(situation: Situation, selection: Selection, stat: str | None = None) -> Worksheet:
    return make_sheet("leaders", *_data(situation, selection, stat), _SHEET_ORDER)


def _data(
    situation: Situation, selection: Selection, stat: str | None
) -> tuple[list[Column[PlayerSeason]], list[PlayerSeason]]:
    """Return the columns and the rows of the JSON and the spreadsheet, which list everyone who has played.

    Those who qualify come first, except in the points, where scripts rely on the order of the averages alone.
    """
    category = find_category(stat or POINTS.key, "stat")
    seasons = selected_players(situation, selection, counted_games(situation))
    board = leaderboard(category, seasons)
    qualified = {one.id for one in board.qualified}
    qualifies: Column[PlayerSeason] = Column(
        "qualifies", "Qualifies", "Reaches the minimum", lambda row: row.id in qualified, outputs=JSON | SHEET
    )
    rows = seasons if category.key == POINTS.key else board.qualified + board.others
    return [*season_columns(situation.competition), qualifies], rows

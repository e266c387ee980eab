"""Show a dynasty's record book and its career leaders."""

from collections.abc import Iterator, Sequence

from league.reports.views.columns import (
    TABLE,
    Column,
    adjust,
    always,
    make_sheet,
    make_table,
    omit,
    pick,
    read_from,
)
from league.reports.views.common_columns import rank_column, with_commas
from league.reports.views.document import Cell, Table, Worksheet
from league.reports.views.history.history_wording import entry_cell, franchise_cell, player_cell, season_cell, span_text
from league.reports.views.players.player_columns import figure_columns, total_columns
from league.reports.views.records.record_book import MARK_TITLES
from league.reports.views.records.record_tables import RecordRow, high_title, records_table
from league.reports.views.wording import chance_text, date_text, more_text, record_text, rounded
from league.stats import feats
from league.stats.all_time import Career, History, Record, SeasonEntry
from league.stats.feats import Feat
from league.stats.marks import PLACES
from league.stats.player_statistics import Statistic, long_run_statistics, points_first
from league.stats.rankings import best_few
from league.text import count_of

_TITLES: dict[str, str] = {
    **{str(kind): title for kind, title in MARK_TITLES.items()},
    "best-record": "Best record",
    "worst-record": "Worst record",
    "season-average": "Best average",
}
CAREERS_SHOWN = 15
_BRIEF_KEYS = "rank name franchise years games points average rebounds assists playoff_points"
_ONLY_IN_SHEET = "starts field_goals field_goal_attempts three_attempts free_throws free_throw_attempts"
_SHEET_ORDER = "name first last games points threes playoff_games playoff_points field_goals free_throws"


def record_tables(history: History) -> list[Table]:
    player_highs = {statistic.key: high_title(statistic) for statistic in points_first()}
    season_totals = {
        feats.season_total_kind(one): f"{one.noun.capitalize()} in a season" for one in long_run_statistics()
    }
    kinds_by_title = {
        "Records of a season": (*feats.SEASON_KINDS, *feats.STREAK_KINDS),
        "Records of a game": feats.GAME_KINDS,
        "Players' records": tuple(player_highs),
        "Players' seasons": ("season-average", *season_totals),
    }
    titles = _TITLES | player_highs | season_totals
    tables = [
        records_table(title, [row for kind in kinds for row in _record_rows(history, kind, titles[kind])])
        for title, kinds in kinds_by_title.items()
    ]
    if len(history.seasons) > 1:
        rows = [row for one in long_run_statistics() for row in _career_rows(history, one)]
        tables.append(records_table("Players' careers", rows))
    return [table for table in tables if table.rows]


def _career_rows(history: History, statistic: Statistic) -> Iterator[RecordRow]:
    totals = [(total, career) for career in history.careers if (total := career.total(statistic.key))]
    for place, ((total, career), more) in enumerate(best_few(totals, PLACES, lambda one: one[0])):
        yield RecordRow(
            title="" if place else f"{statistic.noun.capitalize()} in a career",
            mark=with_commas(total),
            team=franchise_cell(history, history.franchises[career.franchise]),
            when=Cell(f"In {count_of(career.games, 'game')}"),
            player=player_cell(career.last, career.name, career.card[0], career.card[1]),
            more=more,
        )


def _record_rows(history: History, kind: str, title: str) -> Iterator[RecordRow]:
    for place, (season, feat) in enumerate(history.records.get(kind, ())):
        yield RecordRow(
            title="" if place else title,
            mark=mark_text(kind, feat),
            team=entry_cell(history, SeasonEntry(season, feat.team)),
            when=_when_cell(kind, Record(season, feat)),
            player=player_cell(season, feat.player, feat.team, feat.card),
            season=season_cell(season),
            more=feat.more,
        )


def careers_table(
    history: History, franchise: str | None = None, most: int = CAREERS_SHOWN, every_figure: bool = False
) -> list[Table]:
    """Return the table of career leaders, or no table if there are no players.

    With `franchise`, only the games played for that franchise count.
    """
    best = best_few(history.careers_with(franchise) if franchise else history.careers, most, lambda one: one.points)
    if not best:
        return []
    leaders = [one for one, _ in best]
    table = make_table(
        "Career leaders", adjust(_career_columns(history, leaders), "franchise", shown=not franchise), leaders
    )
    table.rows.extend(
        table.footer_row({"name": more_text(more), "points": with_commas(one.points)}) for one, more in best if more
    )
    return [table if every_figure else table.only(_BRIEF_KEYS.split())]


def careers_sheet(history: History) -> Worksheet:
    return make_sheet("careers", _career_columns(history, history.careers), history.careers, _SHEET_ORDER)


def _career_columns(history: History, careers: Sequence[Career]) -> list[Column[Career]]:
    every = figure_columns([one.figures for one in careers])
    totals = omit(total_columns(every), "games", "points", *_ONLY_IN_SHEET.split())
    figures = [*adjust(pick(every, "points"), "points", heading="Points", strong=always)]
    figures += [*adjust(pick(every, "average"), "average", heading="Avg"), *totals]
    figures += [one._replace(shown=False) for one in omit(every, "games", *(one.key for one in figures))]
    return [
        rank_column(careers, lambda row: row.points),
        Column(
            "name",
            "Player",
            "The player's name",
            lambda row: player_cell(row.last, row.name, row.card[0], row.card[1], row.points == careers[0].points),
            numeric=False,
        ),
        Column(
            "franchise",
            "Mostly for",
            "The franchise for which the player played most",
            lambda row: franchise_cell(history, history.franchises[row.franchise]),
            outputs=TABLE,
            numeric=False,
            priority=4,
        ),
        Column(
            "years",
            "Years",
            "The first and the last season",
            lambda row: span_text(row.first, row.last),
            outputs=TABLE,
            numeric=False,
            priority=3,
        ),
        Column("first", "First", "The first season", lambda row: row.first.label, shown=False),
        Column("last", "Last", "The last season", lambda row: row.last.label, shown=False),
        Column("games", "G", "Games played, before the playoffs", lambda row: row.games, with_commas),
        *read_from(figures, lambda row: row.figures),
        Column("playoff_games", "Playoff G", "Games in the playoffs", lambda row: row.later_figures.games, shown=False),
        Column(
            "playoff_points",
            "Playoff pts",
            "Points in the playoffs",
            lambda row: row.later_figures.points,
            with_commas,
            shown=any(one.later_figures.points for one in careers),
            priority=2,
        ),
    ]


def mark_text(kind: str, feat: Feat) -> str:
    """Format a record's figure in the way that suits its kind."""
    if kind in ("best-record", "worst-record"):
        wins = round(feat.figure * feat.games)
        return record_text(wins, feat.games - wins)
    if kind == "upset":
        return chance_text(feat.figure)
    decimals = 1 if kind in ("offense", "defense", "season-average") else 0
    return f"{rounded(feat.figure, decimals):,}"


def _when_cell(kind: str, record: Record) -> Cell:
    """Say when a record was set."""
    season, feat = record
    day = date_text(feat.date).partition(",")[0] if feat.date else f"day {feat.day}"
    if kind in feats.STREAK_KINDS:
        return Cell(f"To {day}")
    if kind in feats.SEASON_KINDS or kind.startswith(feats.PLAYER_SEASON):
        return Cell("" if kind.endswith("-record") else f"In {count_of(feat.games, 'game')}")
    rival, score = season.digest.teams[feat.rival], f"{feat.points}-{feat.conceded} {'vs' if feat.at_home else 'at'}"
    return Cell(f"{score} {rival.name}, {day}", short=f"{score} {rival.code}", season=season.number, game=feat.game)

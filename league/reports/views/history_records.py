"""A dynasty's record book and career leaders."""

from collections.abc import Iterator

from league.reports.views.document import Cell, Column, Row, Table, plain_row
from league.reports.views.history_wording import entry_cell, franchise_cell, player_cell, season_cell, span_text
from league.reports.views.player_records import HIGH_TITLES
from league.reports.views.record_book import MARK_TITLES
from league.reports.views.wording import chance_text, date_text, more_text, record_text, rounded
from league.stats import feats
from league.stats.all_time import Entry, History, Record
from league.stats.careers import careers
from league.stats.feats import Feat
from league.stats.rankings import best_few, shared_ranks
from league.text import counted

RECORD_TITLES: dict[str, str] = {
    **{str(kind): title for kind, title in (*MARK_TITLES.items(), *HIGH_TITLES.items())},
    "best-record": "Best record",
    "worst-record": "Worst record",
    "season-points": "Points in a season",
    "season-average": "Best average",
}
CAREERS_SHOWN = 15


def record_tables(history: History) -> list[Table]:
    parts = {
        "Records of a season": (*feats.SEASON_KINDS, *feats.STREAK_KINDS),
        "Records of a game": feats.GAME_KINDS,
        "Players' records": (*feats.PLAYER_GAME_KINDS, *feats.PLAYER_SEASON_KINDS),
    }
    tables = []
    for title, kinds in parts.items():
        columns = [Column("Record", False), Column("Mark"), Column("Player", False), Column("Team", False)]
        rows = [row for kind in kinds for row in _record_rows(history, kind)]
        if rows:
            table = Table(title, [*columns, Column("Season", False), Column("When", False, True)], rows)
            tables.append(table if rows[0].cells[2].text else table.without({2}))
    return tables


def _record_rows(history: History, kind: str) -> Iterator[Row]:
    for place, (season, feat) in enumerate(history.records.get(kind, ())):
        yield plain_row(
            Cell("" if place else RECORD_TITLES[kind], True),
            Cell(mark_text(kind, feat), not place),
            player_cell(season, feat.player, feat.team, feat.card, not place),
            entry_cell(history, Entry(season, feat.team), not place and not feat.player),
            season_cell(season),
            _occasion(kind, Record(season, feat)),
        )
        if feat.more:
            holders = (more_text(feat.more), "") if feat.player else ("", more_text(feat.more))
            yield plain_row("", mark_text(kind, feat), *holders, "", "")


def careers_table(history: History, franchise: str | None = None, most: int = CAREERS_SHOWN) -> list[Table]:
    """Empty where there are no players. For a franchise, only what they did for it."""
    columns = [
        Column("#"),
        Column("Player", False),
        Column("Mostly for", False, True, 4),
        Column("Years", False, True, 3),
    ]
    columns += [
        *map(Column, ("G", "Points", "Avg")),
        Column("Threes", True, True, 1),
        Column("Playoff pts", True, True, 2),
    ]
    best = best_few(careers(history, franchise), most, lambda one: one.points)
    leaders = [one for one, _ in best]
    rows = [
        plain_row(
            rank,
            player_cell(one.last, one.name, *one.card, rank == 1),
            franchise_cell(history, history.franchises[one.franchise]),
            span_text(one.first, one.last),
            f"{one.games:,}",
            Cell(f"{one.points:,}", True),
            str(rounded(one.average)),
            f"{one.threes:,}",
            f"{one.later_points:,}",
        )
        for rank, one in zip(shared_ranks(one.points for one in leaders), leaders, strict=True)
    ]
    rows += [plain_row("", more_text(more), "", "", "", f"{one.points:,}", "", "", "") for one, more in best if more]
    shown = {2: not franchise, 7: any(one.threes for one in leaders), 8: any(one.later_points for one in leaders)}
    return [Table("Career leaders", columns, rows).without({at for at in shown if not shown[at]})] if rows else []


def mark_text(kind: str, feat: Feat) -> str:
    if kind in ("best-record", "worst-record"):
        wins = round(feat.figure * feat.games)
        return record_text(wins, feat.games - wins)
    if kind == "upset":
        return chance_text(feat.figure)
    return f"{rounded(feat.figure, int(kind in ('offense', 'defense', 'season-average'))):,}"


def _occasion(kind: str, record: Record) -> Cell:
    season, feat = record
    day = date_text(feat.date).partition(",")[0] if feat.date else f"day {feat.day}"
    if kind in feats.STREAK_KINDS:
        return Cell(f"To {day}")
    if kind in (*feats.SEASON_KINDS, *feats.PLAYER_SEASON_KINDS):
        return Cell("" if kind.endswith("-record") else f"In {counted(feat.games, 'game')}")
    rival, score = season.digest.teams[feat.rival], f"{feat.points}-{feat.conceded} {'vs' if feat.at_home else 'at'}"
    return Cell(f"{score} {rival.name}, {day}", short=f"{score} {rival.code}", season=season.number, game=feat.game)

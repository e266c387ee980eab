"""Show one franchise of a dynasty: its seasons, and its record against each rival."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from engine.errors import WayOut
from league.competition.naming import closest_matches, no_such_team
from league.errors import UnknownTeamError
from league.reports.views.columns import JSON, SHEET, TABLE, Column, adjust, make_sheet, make_table
from league.reports.views.common_columns import points_columns, won_lost_columns
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.history.history_records import careers_table
from league.reports.views.history.history_wording import (
    dynasty_subtitle,
    dynasty_title,
    finish_text,
    franchise_cell,
    owner_cell,
    season_cell,
    span_text,
)
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTimeTotals, History, Rivalry, SeasonEntry
from league.text import count_of, join_all, join_choices, join_few

_CAREERS_SHOWN = 10
_SEASONS_SHEET_ORDER = (
    "season franchise name owner rating wins losses points_for points_against playoff_wins playoff_losses finish"
)
_RIVALS_SHEET_ORDER = "franchise opponent wins losses playoff_wins playoff_losses"


class _Rivals(NamedTuple):
    franchise: AllTimeTotals
    opponent: AllTimeTotals
    won: Rivalry
    lost: Rivalry


def find_franchise(history: History, text: str) -> AllTimeTotals:
    """Find a franchise by its current name or code, or else by any that it had earlier."""
    franchises = history.franchises.values()
    current_names = {(one.key, ""): (one.entries[-1].year.code, one.name) for one in franchises}
    all_names = {
        (one.key, year.name): (year.code, year.name) for one in franchises for year in (e.year for e in one.entries)
    }
    keys = dict.fromkeys(key for key, _ in closest_matches(text, current_names) or closest_matches(text, all_names))
    found = [history.franchises[key] for key in keys]
    if len(playing := [one for one in found if one.entries[-1].season is history.seasons[-1]]) == 1:
        return playing[0]
    if len(found) == 1:
        return found[0]
    if not found:
        to_the_list = WayOut("history", "write it as in the all-time standings")
        raise no_such_team(f"No franchise here is called '{text}'", text, (one.name for one in franchises), to_the_list)
    names = [one.name for one in found]
    raise UnknownTeamError(f"'{text}' could be {join_choices(names)}; use more of the name.", nearest=names)


def franchise_history_view(history: History, franchise: AllTimeTotals) -> Document:
    blocks: list[Block] = [Notes("", franchise_lines(franchise)), seasons_table(history, franchise)]
    blocks += [*rivals_tables(history, franchise), *careers_table(history, franchise.key, _CAREERS_SHOWN)]
    return Document(f"{dynasty_title(history)}: {franchise.name}", dynasty_subtitle(history), blocks)


def franchise_lines(franchise: AllTimeTotals) -> list[str]:
    """Return a sentence each on a franchise's record, its titles and its earlier names."""
    record = f"{franchise.wins:,}-{franchise.losses:,} ({percentage_text(franchise.wins, franchise.losses)})"
    playoffs = f", and {record_text(franchise.playoff_wins, franchise.playoff_losses)} in the playoffs"
    lines = [f"{record} in {count_of(franchise.seasons, 'season')}{playoffs if franchise.playoffs else ''}."]
    if titles := [entry.season.label for entry in franchise.entries if entry.is_champion]:
        lines.append(f"{count_of(len(titles), 'title')}: {join_few(titles, 20)}.")
    eras = [list(run) for _, run in groupby(franchise.entries, key=lambda entry: entry.year.name)]
    if len(eras) > 1:
        names = [f"{era[0].year.name} ({span_text(era[0].season, era[-1].season)})" for era in eras]
        lines.append(f"Known as {join_all(names)}.")
    return lines


def team_season_columns(history: History) -> list[Column[SeasonEntry]]:
    """Return the columns for one team in one season."""

    def playoff_record(entry: SeasonEntry) -> str:
        return record_text(entry.year.playoff_wins, entry.year.playoff_losses) if entry.year.in_playoffs else ""

    data_only = JSON | SHEET
    return [
        Column("season", "Season", "The season of these results", lambda row: season_cell(row.season), numeric=False),
        Column(
            "franchise",
            "Franchise",
            "The franchise's latest name",
            lambda row: history.franchises[row.year.franchise].name,
            outputs=data_only,
        ),
        Column(
            "name",
            "As",
            "The team's name in that season",
            lambda row: Cell(row.year.name, short=row.year.code),
            numeric=False,
            priority=2,
        ),
        Column("owner", "Owner", "The team's owner", lambda row: owner_cell(row.year.owner), numeric=False, priority=3),
        Column(
            "rating", "Rating", "The wins out of 82 that it last played as", lambda row: row.year.rating, priority=4
        ),
        *won_lost_columns(lambda row: (row.year.wins, row.year.losses)),
        *points_columns(lambda row: (row.year.points_for, row.year.points_against)),
        Column(
            "finish",
            "Finish",
            "How far it went",
            finish_text,
            numeric=False,
            strong=lambda row: row.is_champion,
            order="lowest",
            sort_value=lambda row: row.year.place,
        ),
        Column("playoff_record", "Playoffs", "Playoff games won and lost", playoff_record, outputs=TABLE, priority=1),
        Column("playoff_wins", "W", "Playoff games won", lambda row: row.year.playoff_wins, outputs=data_only),
        Column("playoff_losses", "L", "Playoff games lost", lambda row: row.year.playoff_losses, outputs=data_only),
    ]


def seasons_table(history: History, franchise: AllTimeTotals) -> Table:
    is_renamed = len({entry.year.name for entry in franchise.entries}) > 1
    columns = adjust(team_season_columns(history), "name", shown=is_renamed)
    return make_table("Season by season", columns, franchise.entries).without_blanks()


def seasons_sheet(history: History, franchises: Iterable[AllTimeTotals]) -> Worksheet:
    entries = sorted((entry for one in franchises for entry in one.entries), key=lambda entry: entry.season.number)
    return make_sheet("seasons", team_season_columns(history), entries, _SEASONS_SHEET_ORDER)


def rivals_tables(history: History, franchise: AllTimeTotals) -> list[Table]:
    """Return the table of a franchise's record against each other one, or no table until it has played."""
    rows = sorted(_rivals(history, franchise), key=lambda one: one.opponent.name)
    return [make_table("Head to head", _rivals_columns(history), rows).without_blanks()] if rows else []


def rivals_sheet(history: History) -> Worksheet:
    rows = [row for franchise in history.franchises.values() for row in _rivals(history, franchise)]
    return make_sheet("head-to-head", _rivals_columns(history), rows, _RIVALS_SHEET_ORDER)


def _rivals(history: History, franchise: AllTimeTotals) -> Iterator[_Rivals]:
    for other in history.franchises.values():
        won, lost = history.rivalry(franchise.key, other.key), history.rivalry(other.key, franchise.key)
        if any(won) or any(lost):
            yield _Rivals(franchise, other, won, lost)


def _rivals_columns(history: History) -> list[Column[_Rivals]]:
    def record(wins: int, losses: int) -> str:
        return record_text(wins, losses) if wins or losses else ""

    return [
        Column("franchise", "Franchise", "The franchise", lambda row: row.franchise.name, shown=False),
        Column(
            "opponent",
            "Opponent",
            "The franchise that it played against",
            lambda row: franchise_cell(history, row.opponent),
            numeric=False,
        ),
        *won_lost_columns(lambda row: (row.won.wins, row.lost.wins)),
        Column(
            "playoff_record",
            "Playoffs",
            "Playoff games won and lost",
            lambda row: record(row.won.playoff_wins, row.lost.playoff_wins),
            outputs=TABLE,
        ),
        Column("playoff_wins", "W", "Playoff games won", lambda row: row.won.playoff_wins, shown=False),
        Column(
            "playoff_losses", "L", "Playoff games lost", lambda row: row.lost.playoff_wins, shown=False, order="lowest"
        ),
        Column(
            "series",
            "Series",
            "Playoff series won and lost",
            lambda row: record(row.won.series, row.lost.series),
            outputs=TABLE,
        ),
    ]

"""Show a dynasty's history: the list of champions and the all-time tables."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from league.reports.views.columns import (
    SHEET,
    TABLE,
    Column,
    adjust,
    always,
    make_json,
    make_sheet,
    make_table,
    omit,
    pick,
)
from league.reports.views.common_columns import blank_if_zero, rank_column, with_commas, won_lost_columns
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.history.dynasty_franchise import rivals_sheet, seasons_sheet
from league.reports.views.history.history_records import careers_sheet, careers_table, record_tables
from league.reports.views.history.history_wording import (
    dynasty_subtitle,
    dynasty_title,
    entry_cell,
    franchise_cell,
    owner_cell,
    player_cell,
    season_cell,
)
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTimeTotals, History, Season, SeasonEntry
from league.text import join_few

_MAX_IN_GRID = 12
_SHEET_ORDER = "name seasons wins losses titles playoffs playoff_wins playoff_losses series_won series_lost"


def history_view(history: History) -> Document:
    blocks: list[Block] = [*champions_blocks(history), all_time_table(history)]
    blocks += [*owners_tables(history), *playoffs_tables(history)]
    blocks += grid_blocks(history, _MAX_IN_GRID)
    blocks += [*record_tables(history), *careers_table(history, every_figure=True)]
    return Document(f"{dynasty_title(history)}: history", dynasty_subtitle(history), blocks)


def history_json(history: History) -> dict[str, Any]:
    def champion(entry: SeasonEntry | None) -> str | None:
        return entry and history.franchises[entry.year.franchise].name

    columns = totals_columns(history)
    return {
        "seasons": [{"name": season.digest.name, "champion": champion(season.champion)} for season in history.seasons],
        "franchises": make_json(columns, history.franchises.values()),
        "owners": make_json(columns, history.owners.values()),
    }


def all_time_sheet(history: History) -> Worksheet:
    return make_sheet("all-time", totals_columns(history), history.franchises.values(), _SHEET_ORDER)


def history_sheets(history: History) -> list[Worksheet]:
    sheets = [
        all_time_sheet(history),
        seasons_sheet(history, history.franchises.values()),
        make_sheet("owners", totals_columns(history), history.owners.values(), _SHEET_ORDER),
        rivals_sheet(history),
        careers_sheet(history),
    ]
    return [sheet for sheet in sheets if sheet.rows]


def totals_columns(history: History) -> list[Column[AllTimeTotals]]:
    """Return the columns for the all-time totals of a franchise or an owner."""

    def last_title(one: AllTimeTotals) -> Cell | None:
        return next((season_cell(entry.season) for entry in reversed(one.entries) if entry.is_champion), None)

    return [
        Column("name", "Franchise", "Its latest name", lambda row: franchise_cell(history, row), numeric=False),
        Column("seasons", "Seasons", "Seasons played", lambda row: row.seasons),
        *won_lost_columns(lambda row: (row.wins, row.losses), format=with_commas),
        Column("titles", "Titles", "Titles won", lambda row: row.titles, blank_if_zero, strong=always),
        Column(
            "playoffs",
            "Playoffs",
            "Seasons in which it reached the playoffs",
            lambda row: row.playoffs,
            blank_if_zero,
            outputs=TABLE | SHEET,
            # In a knockout, every team is in the playoffs.
            shown=any(season.digest.has_opening_stage for season in history.seasons),
            priority=3,
        ),
        Column(
            "last_title",
            "Last title",
            "The season of its last title",
            last_title,
            outputs=TABLE,
            numeric=False,
            priority=1,
        ),
        *(column._replace(shown=False) for column in _playoff_columns()),
    ]


def _playoff_columns() -> list[Column[AllTimeTotals]]:
    return [
        Column(
            "seconds", "Runner-up", "Second-place finishes", lambda row: row.second_places, blank_if_zero, outputs=TABLE
        ),
        Column(
            "series",
            "Series",
            "Playoff series won and lost",
            lambda row: record_text(row.series_won, row.series_lost),
            outputs=TABLE,
        ),
        Column("series_won", "Won", "Playoff series won", lambda row: row.series_won, outputs=SHEET),
        Column("series_lost", "Lost", "Playoff series lost", lambda row: row.series_lost, outputs=SHEET),
        Column("playoff_wins", "W", "Playoff games won", lambda row: row.playoff_wins, outputs=TABLE | SHEET),
        Column(
            "playoff_losses",
            "L",
            "Playoff games lost",
            lambda row: row.playoff_losses,
            outputs=TABLE | SHEET,
            order="lowest",
        ),
        Column(
            "playoff_percentage",
            "PCT",
            "The share of playoff games won",
            lambda row: percentage_text(row.playoff_wins, row.playoff_losses),
            outputs=TABLE,
            optional=True,
        ),
    ]


def champions_blocks(history: History) -> list[Block]:
    """Return the list of champions. For real seasons, it shows the real champion beside the replay's."""
    champions = {
        season.number: season.champion
        for season in history.seasons
        if season.champion and season.digest.runner_up is not None
    }
    titles, title_number = Counter[str](), {}
    for number, champion in champions.items():
        titles[champion.year.franchise] += 1
        title_number[number] = titles[champion.year.franchise]

    def if_decided(read: Callable[[SeasonEntry], object], until_then: str = "") -> Callable[[Season], object]:
        return lambda season: read(champions[season.number]) if season.number in champions else until_then

    def runner_up(champion: SeasonEntry) -> Cell | None:
        team = champion.season.digest.runner_up
        return None if team is None else entry_cell(history, SeasonEntry(champion.season, team))

    def real_champion(season: Season) -> str | None:
        ours = champions.get(season.number)
        is_same = ours and ours.year.franchise == season.digest.real_champions_franchise
        return "The same" if is_same else season.digest.real_champion

    def mvp(champion: SeasonEntry) -> Cell:
        digest = champion.season.digest
        return player_cell(champion.season, digest.mvp, digest.mvps_team, digest.mvps_card)

    columns: list[Column[Season]] = [
        Column("season", "Season", "The season in which the title was played for", season_cell, numeric=False),
        Column(
            "champion",
            "Champion",
            "The team that won the title",
            if_decided(lambda row: entry_cell(history, row, True), "Not decided"),
            numeric=False,
        ),
        Column(
            "title",
            "Title",
            "Its number of titles, including this one",
            lambda row: title_number.get(row.number),
            priority=3,
        ),
        Column(
            "record",
            "Record",
            "Its wins and losses in the standings",
            if_decided(lambda row: record_text(row.year.wins, row.year.losses)),
            priority=4,
        ),
        Column(
            "owner",
            "Owner",
            "Who owned the champion",
            if_decided(lambda row: owner_cell(row.year.owner)),
            numeric=False,
            priority=6,
        ),
        Column("runner_up", "Runner-up", "The team that came second", if_decided(runner_up), numeric=False, priority=5),
        Column("final", "Final", "The score of the final", if_decided(lambda row: row.season.digest.final), priority=2),
        Column("real_champion", "In history", "The champion of the real season", real_champion, numeric=False),
        Column("mvp", "MVP", "The most valuable player", if_decided(mvp), numeric=False, priority=1),
    ]
    return [make_table("Champions", columns, history.seasons).without_blanks(), *_real_champions_note(history)]


def all_time_table(history: History) -> Table:
    return _ranked_table("All-time standings", totals_columns(history), list(history.franchises.values()))


def owners_tables(history: History) -> list[Table]:
    """Return the owners' table, or no table if no team has had an owner."""
    if not history.owners:
        return []

    def teams(owner: AllTimeTotals) -> str:
        keys = dict.fromkeys(entry.year.franchise for entry in owner.entries)
        return join_few([history.franchises[key].name for key in keys], 3)

    columns: list[Column[AllTimeTotals]] = [
        Column("name", "Owner", "The person who owned these teams", lambda row: owner_cell(row.name), numeric=False),
        *omit(totals_columns(history), "name"),
        Column("teams", "Teams", "The franchises that they have owned", teams, numeric=False, priority=2),
    ]
    return [_ranked_table("Owners", columns, list(history.owners.values()))]


def playoffs_tables(history: History) -> list[Table]:
    """Return the table of the franchises' playoff records, or no table if none has reached the playoffs."""
    teams = [one for one in history.franchises.values() if one.playoffs]
    teams.sort(key=lambda one: (-one.titles, -one.second_places, -one.playoff_wins, one.playoff_losses))
    columns = pick(totals_columns(history), "name", "playoffs", "titles")
    columns = adjust(columns, "playoffs", heading="Trips", shown=True, priority=0)
    return [make_table("In the playoffs", [*columns, *_playoff_columns()], teams)] if teams else []


def grid_blocks(history: History, most: int) -> list[Block]:
    """Return a grid of every franchise's record against every other, in the games that count for the standings.

    With more than `most` franchises, it has only those of the latest season. If those are still too many, there is no
    grid.
    """
    teams = list(history.franchises.values())
    if len(teams) > most:
        teams = [one for one in teams if one.entries[-1].season is history.seasons[-1]]
    if len(teams) > most or not any(one.wins for one in teams):
        return []

    def record_cell(one: AllTimeTotals, other: AllTimeTotals) -> Cell:
        wins, losses = history.rivalry(one.key, other.key).wins, history.rivalry(other.key, one.key).wins
        return Cell(record_text(wins, losses), wins > losses) if wins + losses else Cell("–")

    def against(other: AllTimeTotals) -> Column[AllTimeTotals]:
        code, description = other.entries[-1].year.code, f"Wins and losses against {other.name}"
        return Column(f"against_{other.number}", code, description, lambda row: record_cell(row, other))

    return [make_table("Head to head", [*pick(totals_columns(history), "name"), *map(against, teams)], teams)]


def _ranked_table(title: str, columns: list[Column[AllTimeTotals]], rows: list[AllTimeTotals]) -> Table:
    rank = rank_column(rows, lambda row: (row.wins, row.losses, row.titles))
    return make_table(title, [rank, *columns], rows).without_blanks()


def _real_champions_note(history: History) -> list[Notes]:
    """Return a note on how often the real champion also won the replay."""
    decided = [season.champion for season in history.seasons if season.champion and season.digest.real_champion]
    if len(decided) < 2:
        return []
    same = sum(one.year.franchise == one.season.digest.real_champions_franchise for one in decided)
    how_often = f"{same or 'none'} of the {len(decided):,} seasons"
    return [Notes("", [f"The real champion won here too in {how_often}."])]

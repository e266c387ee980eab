"""A dynasty's history: the roll of champions and the all-time tables."""

from collections import Counter
from typing import Any

from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.history_records import careers_table, record_tables
from league.reports.views.history_wording import (
    dynasty_subtitle,
    dynasty_title,
    entry_cell,
    franchise_cell,
    owner_cell,
    player_cell,
    season_cell,
)
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTime, Entry, History
from league.stats.rankings import shared_ranks
from league.text import a_few

_MOST_IN_GRID = 12


def history_view(history: History) -> Document:
    blocks: list[Block] = [*champions_blocks(history), all_time_table(history)]
    blocks += [*owners_tables(history), *playoffs_tables(history)]
    blocks += grid_blocks(history, _MOST_IN_GRID)
    blocks += [*record_tables(history), *careers_table(history)]
    return Document(f"{dynasty_title(history)}: history", dynasty_subtitle(history), blocks)


def history_json(history: History) -> dict[str, Any]:
    def champion(entry: Entry | None) -> str | None:
        return entry and history.franchises[entry.year.franchise].name

    def sums(one: AllTime) -> dict[str, Any]:
        return {"name": one.name, "seasons": one.seasons, "wins": one.wins, "losses": one.losses, "titles": one.titles}

    return {
        "seasons": [{"name": season.digest.name, "champion": champion(season.champion)} for season in history.seasons],
        "franchises": list(map(sums, history.franchises.values())),
        "owners": list(map(sums, history.owners.values())),
    }


def champions_blocks(history: History) -> list[Block]:
    """The roll, and for real seasons history's champions beside ours."""
    headings = ("Season", "Champion", "Title", "Record", "Owner", "Runner-up", "Final", "In history", "MVP")
    worth = {"Title": 3, "Record": 4, "Owner": 6, "Runner-up": 5, "Final": 2, "MVP": 1}
    columns = [
        Column(text, text in ("Title", "Record", "Final"), text in worth, worth.get(text, 0)) for text in headings
    ]
    rows, titles = [], Counter[str]()
    for season in history.seasons:
        digest, champion = season.digest, season.champion
        if champion is None or digest.runner_up is None:
            rows.append(plain_row(season_cell(season), "Not decided", *[""] * 5, digest.real_champion or "", ""))
            continue
        year = champion.year
        titles[year.franchise] += 1
        rows.append(
            plain_row(
                season_cell(season),
                entry_cell(history, champion, True),
                titles[year.franchise],
                record_text(year.wins, year.losses),
                owner_cell(year.owner),
                entry_cell(history, Entry(season, digest.runner_up)),
                digest.final,
                "The same" if year.franchise == digest.real_champions_franchise else digest.real_champion or "",
                player_cell(season, digest.mvp, digest.mvps_team, digest.mvps_card),
            )
        )
    return [Table("Champions", columns, rows).without_blanks(), *_against_history(history)]


def all_time_table(history: History) -> Table:
    return _sums_table(history, "All-time table", "Franchise", list(history.franchises.values()))


def owners_tables(history: History) -> list[Table]:
    """Empty where no team has had an owner."""
    if not history.owners:
        return []
    owners = list(history.owners.values())
    table = _sums_table(history, "Owners", "Owner", owners)
    for row, owner in zip(table.rows, owners, strict=True):
        keys = dict.fromkeys(entry.year.franchise for entry in owner.entries)
        row.cells[1] = owner_cell(owner.name)
        row.cells.append(Cell(a_few([history.franchises[key].name for key in keys], 3)))
    return [table._replace(columns=[*table.columns, Column("Teams", False, True, 2)])]


def playoffs_tables(history: History) -> list[Table]:
    """Empty where nobody has reached any."""
    teams = [one for one in history.franchises.values() if one.playoffs]
    teams.sort(key=lambda one: (-one.titles, -one.seconds, -one.playoff_wins, one.playoff_losses))
    columns = [Column("Franchise", False), *map(Column, ("Trips", "Titles", "Runner-up", "Series", "W", "L"))]
    rows = [
        plain_row(
            franchise_cell(history, one),
            one.playoffs,
            _titles(one),
            one.seconds or "",
            record_text(one.series_won, one.series_lost),
            one.playoff_wins,
            one.playoff_losses,
            percentage_text(one.playoff_wins, one.playoff_losses),
        )
        for one in teams
    ]
    return [Table("In the playoffs", [*columns, Column("PCT", optional=True)], rows)] if rows else []


def grid_blocks(history: History, most: int) -> list[Block]:
    """Every franchise against every other, in the games that count for the standings; of too many, those still in."""
    teams = list(history.franchises.values())
    if len(teams) > most:
        teams = [one for one in teams if one.entries[-1].season is history.seasons[-1]]
    if len(teams) > most or not any(one.wins for one in teams):
        return []

    def met(one: AllTime, other: AllTime) -> Cell:
        wins, losses = history.rivalry(one.key, other.key).wins, history.rivalry(other.key, one.key).wins
        return Cell(record_text(wins, losses), wins > losses) if wins + losses else Cell("–")

    columns = [Column("Franchise", False), *(Column(one.entries[-1].year.code) for one in teams)]
    rows = [plain_row(franchise_cell(history, one), *(met(one, other) for other in teams)) for one in teams]
    return [Table("Head to head", columns, rows)]


def _titles(one: AllTime) -> Cell:
    return Cell(str(one.titles or ""), True)


def _sums_table(history: History, title: str, heading: str, teams: list[AllTime]) -> Table:
    has_tables = any(season.digest.has_table for season in history.seasons)  # in a knockout everyone is in them
    columns = [Column("#"), Column(heading, False), *map(Column, ("Seasons", "W", "L", "PCT", "Titles"))]
    columns += [Column("Playoffs", True, True, 3), Column("Last title", False, True, 1)]
    rows = [
        plain_row(
            rank,
            franchise_cell(history, one),
            one.seasons,
            f"{one.wins:,}",
            f"{one.losses:,}",
            percentage_text(one.wins, one.losses),
            _titles(one),
            one.playoffs if one.playoffs and has_tables else "",
            next((season_cell(entry.season) for entry in reversed(one.entries) if entry.is_champion), ""),
        )
        for rank, one in zip(shared_ranks((one.wins, one.losses, one.titles) for one in teams), teams, strict=True)
    ]
    return Table(title, columns, rows).without_blanks()


def _against_history(history: History) -> list[Notes]:
    decided = [season.champion for season in history.seasons if season.champion and season.digest.real_champion]
    if len(decided) < 2:
        return []
    same = sum(one.year.franchise == one.season.digest.real_champions_franchise for one in decided)
    how_often = f"{same or 'none'} of the {len(decided):,} seasons"
    return [Notes("", [f"History's champion won here too in {how_often}."])]

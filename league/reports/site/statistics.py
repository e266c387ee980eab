"""Build the pages of statistics and of leaders."""

from collections.abc import Iterator
from itertools import product
from sys import intern
from typing import NamedTuple

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.document import Cell, Header, Notes, Row, Table, mark_followed
from league.reports.views.players.leaders import leaders_blocks, main_leaderboards, minimum_text, top_few
from league.reports.views.players.player_columns import average_key, real_key
from league.reports.views.players.player_wording import stage_names, why_no_players
from league.reports.views.players.season_statistics import SUBJECTS, StatsChoice, sort_keys, sorted_column, stats_blocks
from league.stats.leaderboards import categories
from league.stats.players import has_players, later_games

_ON_THE_PODIUM, _ON_A_CARD = 3, 5
_SORTED_BY, _IN_FULL = "-by-", "-in-full"
_ON_A_PHONE = ("points", "rebounds", "assists")


class _Heading(NamedTuple):
    column: Header
    classes: str
    sort: str  # the key to sort by, or empty if the column cannot be sorted
    direction: str  # "ascending" or "descending" if the table is sorted by this column, and otherwise empty


class _Grid(NamedTuple):
    """Holds a table of statistics as plain texts, which take a tenth of the memory of cells and are quicker to draw."""

    title: str
    headings: list[_Heading]
    # Each row has whether its team is followed, the name, the text of every cell, and the sort values by column.
    rows: list[tuple[bool, Cell, list[str], dict[int, float | str]]]


def stats_address(choice: StatsChoice, in_full: bool = False) -> str:
    """Return the address of a page of statistics, such as stats/teams-playoffs-by-rebounds."""
    key = choice.of + "-playoffs" * choice.playoffs + "-totals" * choice.totals
    key += _SORTED_BY + choice.sort if choice.sort else ""
    key += _IN_FULL * in_full
    return "stats" if key == StatsChoice().of else f"stats/{key}"


def stats_keys(snapshot: Snapshot) -> list[str]:
    """Return the keys of the other tabs. Only the server has a page for each way to sort them."""
    return [stats_address(choice).removeprefix("stats/") for choice in choices(snapshot)][1:]


def stats_tab_page(snapshot: Snapshot, key: str) -> Page | None:
    sort, in_full = key.removesuffix(_IN_FULL).partition(_SORTED_BY)[2], key.endswith(_IN_FULL)
    for choice in choices(snapshot):
        if stats_address(choice._replace(sort=sort), in_full) == f"stats/{key}" and sort in ("", *sort_keys(choice.of)):
            return stats_page(snapshot, choice._replace(sort=sort), in_full)
    return None


def stats_page(snapshot: Snapshot, choice: StatsChoice | None = None, in_full: bool = False) -> Page:
    choice = choice or StatsChoice()
    most = None if in_full or choice.of == "teams" else snapshot.most_players
    # One more row than is shown tells whether any are left out.
    blocks = stats_blocks(snapshot.situation, choice, most_players=most and most + 1)
    tables = [mark_followed(block, snapshot.followed) for block in blocks if isinstance(block, Table)]
    sort = choice.sort if choice.sort in sort_keys("teams") else ""
    tabs = [
        [(of.capitalize(), choice._replace(of=of, sort=choice.sort if of == choice.of else sort)) for of in SUBJECTS],
        [("Averages", choice._replace(totals=False)), ("Totals", choice._replace(totals=True))],
    ]
    if later_games(snapshot.situation):
        first, later = stage_names(snapshot.situation)
        tabs.append([(first, choice._replace(playoffs=False)), (later, choice._replace(playoffs=True))])
    facts = {
        "choice": choice,
        "tabs": tabs,
        "stats_address": stats_address,
        "grids": [_grid(table._replace(rows=table.rows[:most]), choice) for table in tables],
        "is_shortened": most is not None and any(len(table.rows) > most for table in tables),
        "in_full": in_full,
        "notes": [line for block in blocks if isinstance(block, Notes) for line in block.lines],
    }
    return Page("site/stats.html", "stats", facts)


def choices(snapshot: Snapshot) -> Iterator[StatsChoice]:
    if has_players(snapshot.competition):
        stages = (False, True) if later_games(snapshot.situation) else (False,)
        yield from (StatsChoice(of, "", *options) for of, *options in product(SUBJECTS, stages, (False, True)))


def _grid(table: Table, choice: StatsChoice) -> _Grid:
    sort_of = {column: key for key in sort_keys(choice.of) for column in (key, average_key(key))}
    sorted_by = sorted_column(choice)
    if choice.sort in categories() and choice.sort not in _ON_A_PHONE:
        on_a_phone = ["team", "games", sorted_by, real_key(choice.sort)]
    else:
        on_a_phone = ["games", *(_ON_A_PHONE if choice.totals else map(average_key, _ON_A_PHONE))]
        on_a_phone.append(real_key(choice.sort or "points"))

    def heading(column: Header) -> _Heading:
        key = column.key.removeprefix("opponent_")
        classes = {
            "figure": column.numeric,
            "name": key == "name",
            "real": key.startswith("real_"),
            "sorted": key == sorted_by,
            "extra": key not in ("rank", "name", sorted_by, *on_a_phone),
        }
        is_ascending = not column.numeric or column.key.startswith("opponent_")
        direction = "" if key != sorted_by else "ascending" if is_ascending else "descending"
        class_names = " ".join(name for name, applies in classes.items() if applies)
        return _Heading(column, class_names, sort_of.get(key, ""), direction)

    def sort_values(row: Row) -> dict[int, float | str]:
        return {at: cell.sort_value for at, cell in enumerate(row.cells) if cell.sort_value is not None}

    name = table.keys.index("name")
    rows = [
        (row.followed, row.cells[name], [intern(cell.text) for cell in row.cells], sort_values(row))
        for row in table.rows
    ]
    return _Grid(table.title, list(map(heading, table.columns)), rows)


def leaders_page(snapshot: Snapshot) -> Page:
    boards = main_leaderboards(snapshot.player_seasons)
    facts = {
        "podium": top_few(boards[0], _ON_THE_PODIUM) if boards else [],
        "boards": [(board.category, top_few(board, _ON_A_CARD), minimum_text(board)) for board in boards],
        "categories": [categories()[key] for key in category_keys(snapshot)],
        "why_none": why_no_players(snapshot.competition),
    }
    return Page("site/leaders.html", "leaders", facts)


def category_keys(snapshot: Snapshot) -> list[str]:
    """Return the keys of the categories that have a page, which are those that some game has kept."""
    seasons = snapshot.player_seasons
    return [key for key, one in categories().items() if any(season.games_kept[one.statistic.key] for season in seasons)]


def category_page(snapshot: Snapshot, key: str) -> Page | None:
    if key not in (keys := category_keys(snapshot)):
        return None
    blocks = [mark_followed(block, snapshot.followed) for block in leaders_blocks(snapshot.situation, stat=key)]
    tables = [at for at, block in enumerate(blocks) if isinstance(block, Table)]
    second_table = tables[1] if len(tables) > 1 else len(blocks)
    facts = {
        "category": categories()[key],
        "categories": [categories()[other] for other in keys],
        "stage": stage_names(snapshot.situation)[0],
        "first": blocks[:second_table],
        "others": blocks[second_table:],
    }
    return Page("site/category.html", "leaders", facts)

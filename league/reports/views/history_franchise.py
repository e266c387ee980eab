"""One franchise of a dynasty: its seasons, and its record against each rival."""

from itertools import groupby

from engine.errors import Way
from league.competition.naming import closest_matches, no_such_team
from league.errors import UnknownTeamError
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.history_records import careers_table
from league.reports.views.history_wording import (
    dynasty_subtitle,
    dynasty_title,
    finish_text,
    franchise_cell,
    owner_cell,
    season_cell,
    span_text,
)
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTime, History
from league.text import a_few, choices, counted, listed

_CAREERS_SHOWN = 10


def find_franchise(history: History, text: str) -> AllTime:
    """By its present name or code, or else by any that it has had."""
    franchises = history.franchises.values()
    present = {(one.key, ""): (one.entries[-1].year.code, one.name) for one in franchises}
    ever = {
        (one.key, year.name): (year.code, year.name) for one in franchises for year in (e.year for e in one.entries)
    }
    keys = dict.fromkeys(key for key, _ in closest_matches(text, present) or closest_matches(text, ever))
    found = [history.franchises[key] for key in keys]
    if len(playing := [one for one in found if one.entries[-1].season is history.seasons[-1]]) == 1:
        return playing[0]
    if len(found) == 1:
        return found[0]
    if not found:
        to_the_list = Way("history", "write it as in the all-time table")
        raise no_such_team(f"No franchise here is called '{text}'", text, (one.name for one in franchises), to_the_list)
    names = [one.name for one in found]
    raise UnknownTeamError(f"'{text}' could be {choices(names)}; use more of the name.", nearest=names)


def franchise_history_view(history: History, franchise: AllTime) -> Document:
    blocks: list[Block] = [Notes("", franchise_lines(franchise)), seasons_table(franchise)]
    blocks += [*rivals_tables(history, franchise), *careers_table(history, franchise.key, _CAREERS_SHOWN)]
    return Document(f"{dynasty_title(history)}: {franchise.name}", dynasty_subtitle(history), blocks)


def franchise_lines(franchise: AllTime) -> list[str]:
    """Its record, titles and names, a sentence for each."""
    record = f"{franchise.wins:,}-{franchise.losses:,} ({percentage_text(franchise.wins, franchise.losses)})"
    playoffs = f", and {record_text(franchise.playoff_wins, franchise.playoff_losses)} in the playoffs"
    lines = [f"{record} in {counted(franchise.seasons, 'season')}{playoffs if franchise.playoffs else ''}."]
    if titles := [entry.season.label for entry in franchise.entries if entry.is_champion]:
        lines.append(f"{counted(len(titles), 'title')}: {a_few(titles, 20)}.")
    eras = [list(run) for _, run in groupby(franchise.entries, key=lambda entry: entry.year.name)]
    if len(eras) > 1:
        lines.append(
            f"Known as {listed([f'{era[0].year.name} ({span_text(era[0].season, era[-1].season)})' for era in eras])}."
        )
    return lines


def seasons_table(franchise: AllTime) -> Table:
    is_renamed = len({entry.year.name for entry in franchise.entries}) > 1
    columns = [Column("Season", False), Column("As", False, True, 2), Column("Owner", False, True, 3)]
    columns += [Column("Rating", True, True, 4), *map(Column, ("W", "L", "PCT")), Column("Finish", False)]
    rows = []
    for entry in franchise.entries:
        year = entry.year
        rows.append(
            plain_row(
                season_cell(entry.season),
                Cell(year.name, short=year.code) if is_renamed else "",
                owner_cell(year.owner),
                year.rating,
                year.wins,
                year.losses,
                percentage_text(year.wins, year.losses),
                Cell(finish_text(entry), entry.is_champion),
                record_text(year.playoff_wins, year.playoff_losses) if year.in_playoffs else "",
            )
        )
    return Table("Season by season", [*columns, Column("Playoffs", True, True, 1)], rows).without_blanks()


def rivals_tables(history: History, franchise: AllTime) -> list[Table]:
    """Empty until it has played."""
    rows = []
    for rival in sorted(history.franchises.values(), key=lambda one: one.name):
        ours, theirs = history.rivalry(franchise.key, rival.key), history.rivalry(rival.key, franchise.key)
        if any(ours) or any(theirs):
            later = [record_text(*pair) if any(pair) else "" for pair in zip(ours[1:], theirs[1:], strict=True)]
            figures = (ours.wins, theirs.wins, percentage_text(ours.wins, theirs.wins))
            rows.append(plain_row(franchise_cell(history, rival), *figures, *later))
    columns = [Column("Opponent", False), *map(Column, ("W", "L", "PCT", "Playoffs", "Series"))]
    return [Table("Head to head", columns, rows).without_blanks()] if rows else []

"""How a dynasty, its seasons and its franchises are named in tables."""

from league.competition.naming import name_key
from league.reports.views.document import Cell
from league.stats.all_time import AllTime, Entry, History, Season
from league.text import counted, ordinal

_COUNTED_TITLE = ", season "


def dynasty_title(history: History) -> str:
    first = history.seasons[0]
    if first.digest.league:
        own = first.digest.title.removesuffix(f", {first.label}")
        return own if own != first.digest.title and own else first.digest.league
    title = first.digest.title.partition(_COUNTED_TITLE)[0]
    return " ".join(title.replace(first.label, "").split()).strip(" ,:-–") or "The league"


def span_text(first: Season, last: Season) -> str:
    if first.number == last.number:
        return first.label
    return (
        f"Seasons {first.number}–{last.number}"
        if first.label.startswith("Season")
        else f"{first.label} to {last.label}"
    )


def dynasty_subtitle(history: History) -> str:
    first, last = history.seasons[0], history.seasons[-1]
    count = counted(len(history.seasons), "season")
    parts = [count] if first.label.startswith("Season") or first is last else [count, span_text(first, last)]
    return " · ".join(parts + [f"{last.label} is under way"] * (last.digest.champion is None))


def season_cell(season: Season) -> Cell:
    return Cell(season.label, season=season.number, short=season.label.removeprefix("Season "))


def franchise_cell(history: History, franchise: AllTime) -> Cell:
    code = franchise.entries[-1].year.code
    return Cell(franchise.name, short=code, franchise=franchise.key, followed=franchise.key in history.followed)


def entry_cell(history: History, entry: Entry, strong: bool = False) -> Cell:
    """Under the name that the team had then."""
    year = entry.year
    return Cell(
        year.name, strong, short=year.code, franchise=year.franchise, followed=year.franchise in history.followed
    )


def owner_cell(owner: str | None) -> Cell:
    return Cell(owner, owner=name_key(owner)) if owner else Cell("")


def player_cell(season: Season, name: str | None, team: int | None, card: int | None, strong: bool = False) -> Cell:
    if name is None or team is None or card is None:
        return Cell("")
    return Cell(name, strong, season=season.number, player=(team, card))


def finish_text(entry: Entry) -> str:
    year, digest = entry.year, entry.season.digest
    if entry.is_champion:
        return "Champion"
    if year.place is None:
        return "Playing"
    return "Runner-up" if entry.team == digest.runner_up else year.reached or ordinal(year.place)

"""Name a dynasty, its seasons and its franchises in tables."""

from league.competition.naming import name_key
from league.reports.views.document import Cell
from league.stats.all_time import AllTimeTotals, History, Season, SeasonEntry
from league.text import count_of, ordinal

_SEASON_NUMBER_PREFIX = ", season "


def dynasty_title(history: History) -> str:
    """Return the title of a dynasty, which is its first season's title without the year or the season's number."""
    first = history.seasons[0]
    if first.digest.league:
        own = first.digest.title.removesuffix(f", {first.label}")
        return own if own != first.digest.title and own else first.digest.league
    title = first.digest.title.partition(_SEASON_NUMBER_PREFIX)[0]
    return " ".join(title.replace(first.label, "").split()).strip(" ,:-–") or "The league"


def span_text(first: Season, last: Season) -> str:
    """Name a range of seasons, as in `Seasons 1–4` or `1985–86 to 1988–89`."""
    if first.number == last.number:
        return first.label
    return (
        f"Seasons {first.number}–{last.number}"
        if first.label.startswith("Season")
        else f"{first.label} to {last.label}"
    )


def dynasty_subtitle(history: History) -> str:
    first, last = history.seasons[0], history.seasons[-1]
    count = count_of(len(history.seasons), "season")
    parts = [count] if first.label.startswith("Season") or first is last else [count, span_text(first, last)]
    if last.digest.champion is None:
        parts.append(f"{last.label} is under way")
    return " · ".join(parts)


def season_cell(season: Season) -> Cell:
    return Cell(season.label, season=season.number, short=season.label.removeprefix("Season "))


def franchise_cell(history: History, franchise: AllTimeTotals) -> Cell:
    code = franchise.entries[-1].year.code
    return Cell(franchise.name, short=code, franchise=franchise.key, followed=franchise.key in history.followed)


def entry_cell(history: History, entry: SeasonEntry, strong: bool = False) -> Cell:
    """Return a cell for a team, with the name that it had in that season."""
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


def finish_text(entry: SeasonEntry) -> str:
    year, digest = entry.year, entry.season.digest
    if entry.is_champion:
        return "Champion"
    if year.place is None:
        return "Playing"
    return "Runner-up" if entry.team == digest.runner_up else year.reached or ordinal(year.place)

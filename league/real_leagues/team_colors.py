"""Give every team its colors: those that its owner chose, its real ones in that year, or a pair from its name."""

import re
from functools import cache, lru_cache
from operator import attrgetter
from zlib import crc32

from league.colors import UNIFORM_COLORS, Colors, stored_colors
from league.competition.facts import Entrant
from league.competition.naming import fold
from league.real_leagues.rosters import rows_of_every_league
from league.real_leagues.teams import RealTeam, all_teams, real_team_called

# Each main color of a made-up team, with the second colors that suit it.
_GOOD_PAIRS = {
    "red": ("white", "navy", "gold", "black"),
    "crimson": ("cream", "silver", "gold"),
    "maroon": ("gold", "sky blue", "cream"),
    "rust": ("cream", "navy"),
    "orange": ("navy", "black", "forest green"),
    "brown": ("gold", "orange", "sky blue"),
    "gold": ("navy", "black", "purple", "forest green"),
    "lime": ("navy", "charcoal"),
    "olive": ("cream", "gold"),
    "green": ("white", "gold", "navy"),
    "forest green": ("gold", "cream", "orange"),
    "emerald": ("cream", "black"),
    "teal": ("gold", "cream", "black"),
    "turquoise": ("navy", "purple"),
    "sky blue": ("navy", "maroon", "brown"),
    "blue": ("white", "orange", "yellow"),
    "royal blue": ("gold", "silver"),
    "navy": ("gold", "orange", "sky blue", "lime"),
    "purple": ("gold", "silver", "turquoise"),
    "violet": ("white", "mint"),
    "pink": ("navy", "black"),
    "black": ("gold", "red", "silver"),
}
_PAIRS = [(first, second) for first, seconds in _GOOD_PAIRS.items() for second in seconds]
_YEAR = re.compile("^['’]?[0-9]{2} |(19|20)[0-9]{2}")


def colors_of(team: Entrant | RealTeam | str) -> Colors:
    """Return the colors of an entrant, of a real team, or of a team that is known only by its name."""
    if isinstance(team, str):
        return _usual_colors(team, None)
    if isinstance(team, Entrant) and team.colors:
        return stored_colors(team.colors)
    return _usual_colors(team.name, team.origin)


@lru_cache(maxsize=4096)
def _usual_colors(name: str, origin: str | None) -> Colors:
    origin = origin or _real_namesake(name)
    return (real_colors(origin) if origin else None) or _colors_from_name(name)


def _real_namesake(name: str) -> str | None:
    """Return the origin of the real team that a made-up one is named for, as after a real team gets another record."""
    if _YEAR.search(name) and (real := real_team_called(name, None)):
        return real.origin
    return _latest_origins().get(name.casefold()) if " " in name else None


@cache
def _latest_origins() -> dict[str, str]:
    return {team.name.casefold(): team.origin for team in sorted(all_teams(), key=attrgetter("season"))}


def real_colors(origin: str) -> Colors | None:
    """Return the colors of a real team's season, such as CHI-1996, or None if the seeds have none."""
    code, _, year = origin.rpartition("-")
    return next((colors for since, colors in reversed(_eras().get(code, [])) if since <= year), None)


@cache
def _eras() -> dict[str, list[tuple[str, Colors]]]:
    """Return each team code's colors with the first season that they were worn, oldest first."""
    eras: dict[str, list[tuple[str, Colors]]] = {}
    for row in rows_of_every_league("colors.csv"):
        eras.setdefault(row["code"], []).append((row["since"], Colors(row["first"], row["second"])))
    return eras


def _colors_from_name(name: str) -> Colors:
    """Pick one of the good pairs by a name's checksum. A name such as Green Giants gets the color that it says."""
    words = fold(name)
    pairs = [pair for pair in _PAIRS if f" {pair[0]} " in f" {words} ".replace(" golden ", " gold ")] or _PAIRS
    first, second = pairs[crc32(words.encode(errors="replace")) % len(pairs)]
    return Colors(UNIFORM_COLORS[first], UNIFORM_COLORS[second])

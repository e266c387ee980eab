"""The stage of a game, by its row's own word or the heading above it."""

import re
from functools import lru_cache

from league.importing.cells import key
from league.importing.layout import VOCABULARY, keyword, keyword_cell
from league.importing.table import Row

EXHIBITIONS = ("preseason", "all-star", "cup final")  # which count for nothing
# In free text, "Final" is more likely a game's status, and "Group A" a cup played within the season.
_IN_NOTES = ("regular", "play-in", "playoffs", "tiebreaker", "preseason")


@lru_cache(maxsize=256)  # saves a fifth of the time for a file with a stage in every row
def named_stage(text: str) -> str | None:
    """Whatever years, numbers and ornaments go with its name."""
    return keyword("stage", re.sub(r"^\d*(the)?\d*(nba|baa)?|\d|(games?|schedule|results)\d*$", "", key(text[:80])))


def stage_under(heading: str, current: str | None) -> str | None:
    """One such as "November" changes nothing."""
    stage = named_stage(heading) or named_stage(re.split(r"[:,(]| [-–—] ", heading)[0])
    if stage == "final" and current not in ("winners", "losers"):
        return "playoffs"  # only double elimination has a stage called final
    return stage or current


def stage_of(row: Row) -> str | None:
    noted = (stage for stage in map(named_stage, row.texts("notes").values()) if stage in _IN_NOTES)
    if stage := row.value("stage", lambda text: named_stage(text) or keyword_cell("stage", text)) or next(noted, None):
        return stage
    if "playoff" in row.table.places:
        return keyword("mark", row.text("playoff")) or "playoffs"
    # NBA.com's ids are such as 0022200005 (the WNBA's start with 10) and 22022.
    # A spreadsheet drops the leading zeros, or adds .0.
    game, season = (row.text(field).partition(".")[0] for field in ("game_id", "season_id"))
    match = re.fullmatch(r"(?:[01]0)?([1-6])\d{7}", game) or re.fullmatch(r"([1-6])(?:19|20)\d\d", season)
    return VOCABULARY["ids"]["stages"][match[1]] if match else None

"""The ways in which a file says what stage a game belongs to."""

import re
from functools import lru_cache

from league.importing.cells import CellError, is_blank, key, quoted
from league.importing.table import Row, Table

# Games that count for nothing. Their rows are skipped under these names.
EXHIBITIONS = ("preseason", "all-star", "cup final")

_SPELLINGS = {
    "regular": r"reg(ular)?(season)?|rs|season|league|roundrobin",
    "play-in": r"playins?(tournament|round)?",
    "playoffs": r"playoffs?(round)?|postseason|post|po|knockouts?(stage|round)?|finals|roundof"
    r"|((east|west)(ern)?)?(conference|conf|division)?(semi|quarter)finals?|semis"
    r"|((east|west)(ern)?(conference|conf|division)?|conference|conf|division)(finals?|firstround)",
    "group": r"(groups?|pool)(stage|phase|play|[a-z])?",
    "swiss": r"swiss(stage|round)?",
    "winners": r"(winners?|upper)(bracket|side)?",
    "losers": r"(losers?|lower)(bracket|side)?",
    "final": r"(grand)?final|grandfinals",
    "third-place": r"(third|rd)place(playoff)?|bronze(medal)?",
    "tiebreaker": r"(division|conference)?tiebreak(ers?)?",
    "preseason": r"preseason|exhibition",
    "all-star": r"allstar",
}
_NBA_KINDS = {"1": "preseason", "2": "regular", "3": "all-star", "4": "playoffs", "5": "play-in", "6": "cup final"}
_PLAYOFF_MARKS = {"p": "play-in"} | dict.fromkeys(("", "0", "0.0", "no", "n", "false", "na", "nan", "-"), "regular")
# In free text, "Final" is more likely a game's status and "Group A" a cup played within the season.
_IN_NOTES = frozenset({"regular", "play-in", "playoffs", "tiebreaker", "preseason"})


@lru_cache(maxsize=256)
def named_stage(text: str) -> str | None:
    """The stage that a text names, whatever years, numbers and ornaments go with it."""
    word = re.sub(r"\d", "", key(text[:80]))
    for stage, spellings in _SPELLINGS.items():
        if re.fullmatch(f"(the)?(nba|baa)?({spellings})(games?|schedule|results)?", word):
            return stage
    return None


@lru_cache(maxsize=256)
def _parse_stage(text: str) -> str | None:
    """The stage in a stage column, where an unknown word is a fault."""
    stage = named_stage(text)
    if stage is None and not is_blank(text):
        names = ", ".join(name for name in _SPELLINGS if name not in EXHIBITIONS)
        raise CellError(f"{quoted(text)} is not a stage; leave it empty or use one of {names}")
    return stage


def stage_of(table: Table, row: Row) -> str | None:
    """What a row says of its own stage."""
    if stage := table.value(row, "stage", _parse_stage):
        return stage
    for index in table.places.get("notes", ()):
        if (stage := named_stage(row.cells[index])) in _IN_NOTES:
            return stage
    if "playoff" in table.places:
        return _PLAYOFF_MARKS.get(table.text(row, "playoff").lower(), "playoffs")
    # NBA.com's ids are such as 0022200005 and 22022. A spreadsheet drops the leading zeros.
    game, season = table.text(row, "game_id"), table.text(row, "season_id")
    match = re.fullmatch(r"(?:00)?([1-6])\d{7}", game) or re.fullmatch(r"([1-6])(?:19|20)\d\d", season)
    return _NBA_KINDS[match[1]] if match else None


def stage_after_divider(text: str, current: str | None) -> str | None:
    """The stage of the rows under a divider. One such as "November" changes nothing."""
    stage = named_stage(text) or named_stage(re.split(r"[:,(]| [-–—] ", text)[0])
    if stage == "final" and current not in ("winners", "losers"):
        return "playoffs"  # only double elimination has a stage called final
    return stage or current

"""The headers of a schedule or results file."""

from league.importing.headers import Layout

_VISITOR = ("visitor", "visitors", "visiting", "away", "road", "guest", "guests", "vis", "visitor/neutral")
_HOME = ("home", "host", "hosts", "home/neutral")
_TEAM = ("", "team", "name", "team name", "code", "team code", "abbr", "abbreviation", "team abbreviation", "nickname")
_POINTS = ("points", "pts", "score", "team points", "team pts", "team score", "final", "total")


def _either_way(sides: tuple[str, ...], things: tuple[str, ...]) -> list[str]:
    return [header for thing in things for side in sides for header in (f"{side} {thing}", f"{thing} {side}")]


_ALIASES = {
    "visitor": _either_way(_VISITOR, _TEAM),
    "home": _either_way(_HOME, _TEAM),
    "visitor_points": [*_either_way(_VISITOR, _POINTS), "v pts", "a pts", "v score"],
    "home_points": [*_either_way(_HOME, _POINTS), "h pts", "h score"],
    "points": ["pts", "points", "score", "final score", "result"],  # whose they are depends on where they stand
    "date": ["date", "game date", "match date", "date played", "game date est", "date time", "played on", "when"],
    "stage": ["stage", "phase", "season type"],
    "notes": ["notes", "note", "game type", "type", "remarks", "comment", "comments"],
    "game": ["game", "game number", "game no", "game num", "id", "number", "no", "#"],
    "lines": ["lines"],
    # NBA.com's game logs
    "matchup": ["matchup"],
    "team": ["team", "team name", "team abbreviation"],
    "margin": ["plus minus", "+/-"],
    "season_id": ["season id"],
    "game_id": ["game id"],
}


def games_layout(*, scores: bool) -> Layout:
    """The layout of a results file, or of a schedule, which has no use for scores."""
    unused = () if scores else ("visitor_points", "home_points", "points", "margin", "lines")
    return Layout(
        {field: headers for field, headers in _ALIASES.items() if field not in unused},
        needs=[("visitor", "home"), ("matchup",)],
        several=("visitor", "home", "team", "points", "notes"),
        tabs=("results", "scores", "games", "schedule") if scores else ("schedule", "fixtures", "games", "results"),
    )

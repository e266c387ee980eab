"""The columns of a schedule or results file, and the layouts of the sites that such files come from."""

import re
from functools import cache

from league.importing.cells import is_not_record
from league.importing.layout import Column, Layout, Site

_VISITOR = ("visitor", "visitors", "visiting", "away", "road", "guest", "guests", "vis", "visitor/neutral")
_HOME = ("home", "host", "hosts", "home/neutral")
_OPPONENT = ("opponent", "opp")
_TEAM = ("", "team", "name", "team name", "code", "team code", "abbr", "abbreviation", "team abbreviation", "nickname")
_POINTS = ("points", "pts", "score", "team points", "team pts", "team score", "final", "total")
_DATES = ("date", "game date", "match date", "date played", "game date est", "date time", "played on", "when")
_NUMBERS = ("game", "game number", "game no", "game num", "id", "number", "no", "#")
_LONG_ID = re.compile(r"\d{8}")
_WHOLE_DATE = re.compile(r"(?:\w+,? )?(?:\d{1,4}[-/. ]\w{1,9}|[a-z]{3,9}\.? \d\d?,?)[-/. ]\d{2,4}(?:[ t]\d+:.*)?", re.I)


def _either_way(sides: tuple[str, ...], things: tuple[str, ...]) -> list[str]:
    return [header for thing in things for side in sides for header in (f"{side} {thing}", f"{thing} {side}")]


_FIXTURE = {
    "visitor": Column("the visitor", _either_way(_VISITOR, _TEAM), is_not_record, several=True),
    "home": Column("the home team", _either_way(_HOME, _TEAM), is_not_record, several=True),
    "date": Column("the date", _DATES, unheaded=_WHOLE_DATE.fullmatch),
    "time": Column("the time of the tip-off", ("time", "start time", "start", "tip-off")),
    "stage": Column("the stage", ("stage", "phase", "season type")),
    "playoff": Column("a mark for playoff games", ("playoff", "playoffs", "is playoffs", "postseason")),
    "notes": Column("notes", ("notes", "note", "game type", "type", "remarks", "comment", "comments"), several=True),
    "league": Column("the league", ("league", "lg", "lg id")),
    "game": Column("the game's number", _NUMBERS, lambda text: not _LONG_ID.match(text)),
    "game_id": Column("the site's id for the game", ("game id", *_NUMBERS)),
    "season_id": Column("the site's id for the season", ("season id",)),
    # A log has a row for each team in a game.
    "matchup": Column("who played whom, and where", ("matchup",)),
    "team": Column("the row's team", ("team", "team name", "team abbreviation"), several=True),
    "opponent": Column("its opponent", _either_way(_OPPONENT, _TEAM), re.compile(r"\D").search, several=True),
    "floor": Column("home or away", ("h/a", "home/away", "game location"), lambda text: len(text) <= len("neutral")),
}
_SCORE = {
    "visitor_points": Column("the visitor's points", [*_either_way(_VISITOR, _POINTS), "v pts", "a pts", "v score"]),
    "home_points": Column("the home team's points", [*_either_way(_HOME, _POINTS), "h pts", "h score"]),
    # Whose these are depends on where they stand.
    "points": Column("points", ("pts", "points", "score", "final score", "result"), re.compile(r"\d").search, True),
    "score": Column("the score, in the order of the teams"),
    "opponent_points": Column("the opponent's points", [*_either_way(_OPPONENT, _POINTS), "opp"]),
    "margin": Column("the margin", ("plus minus", "+/-")),
    "lines": Column("the score line by line", ("lines",)),
}

_NUMBERED_SIDES = {"home": "team1", "visitor": "team2", "home_points": "score1", "visitor_points": "score2"}
_FIRST_AT_HOME = "team 1 is taken to be at home; if it is not, head the columns visitor and home"
SITES = (
    Site("Basketball-Reference", ("visitor/neutral",)),
    Site("Basketball-Reference", ("box score", "attendance")),
    Site("NBA.com", ("matchup", "game_id")),
    Site("fixturedownload", ("match number", "round number", "location")),
    Site("Kaggle", ("home_team_id", "visitor_team_id"), {"home": "home_team_id", "visitor": "visitor_team_id"}),
    Site("FiveThirtyEight", ("team_id", "opp_id"), {"date": "date_game", "team": "team_id", "opponent": "opp_id"}),
    Site("FiveThirtyEight", ("team1", "team2", "season", "playoff"), _NUMBERED_SIDES, _FIRST_AT_HOME),
    Site("", ("team1", "team2"), _NUMBERED_SIDES, _FIRST_AT_HOME),
)

# NBA.com's number for each franchise.
_FRANCHISES = "ATL BOS CLE NOP CHI DAL DEN GSW HOU LAC LAL MIA MIL MIN BRK NYK ORL IND PHI PHO POR SAC SAS OKC TOR UTA"
FRANCHISE_IDS = {str(id_): code for id_, code in enumerate(f"{_FRANCHISES} MEM WAS DET CHO".split(), 1610612737)}


@cache
def games_layout(*, scores: bool) -> Layout:
    """The layout of a results file, or of a schedule, which has no use for scores."""
    return Layout(
        _FIXTURE | _SCORE if scores else _FIXTURE,
        needs=[("visitor", "home"), ("matchup",), ("team", "opponent", "floor")],
        tabs=("results", "scores", "games", "schedule") if scores else ("schedule", "fixtures", "games", "results"),
        sites=SITES,
    )

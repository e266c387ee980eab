"""List every form with valid values for it, and build a shelf on which all the forms appear."""

import re
from typing import NamedTuple

from league.resources import TEMPLATES

FIVE = ["Al Ames", "Bo Best", "Cy Cole", "Di Dunn", "Ed Earl"]
TEN_TEAMS = {"rows-name": [f"Team {letter}" for letter in "ABCDEFGHIJ"], "rows-wins": [str(30 + n) for n in range(10)]}
RESULTS = "game,visitor,visitor points,home,home points\n3,Bees,110,Dogs,100"


class Case(NamedTuple):
    """Says how to fill in a form so that it is saved."""

    source: str  # its template, and which of that file's forms it is
    path: str
    button: str
    values: dict = {}  # noqa: RUF012
    previewed: dict | None = None  # typed first, before Preview
    conflicting_command: tuple = ()  # a command with which someone else changes the same thing


def make_shelf(hmb):
    teams = ("Ants:60", "Bees:50", "Cats:40", "Dogs:30")
    with open("teams.csv", "w") as file:
        file.write("\n".join(["name", *teams]))
    for name in ("club", "new"):
        hmb("new", "season", name, "--teams", "teams.csv", "--games", 6, "--seed", 1)
    hmb("roster", "new", "--generate")
    hmb("sim", "club", "--games", 2)
    hmb("follow", "club", "Ants")
    hmb("new", "tournament", "done", *teams, "--seed", 1)
    hmb("sim", "done")
    hmb("new", "tournament", "deals", "1957 Celtics", "1957 Hawks", "--follow", "Celtics", "--seed", 1)


_DESK = "/c/club/desk"
_SCORE = ("score", "club", 3, 70, 71)
POSTED = {
    "season": Case(
        "starting/start.html 1",
        "/new/season",
        "Start playing",
        {"title": "Lisa's year", "follow": "HOU"},
        previewed={"season": "wnba 1997", "calendar": "playoffs", "seed": "12"},
    ),
    "league": Case("starting/start.html 1", "/new/league", "Start playing", {"title": "Ten"}, previewed=TEN_TEAMS),
    "tournament": Case(
        "starting/start.html 1",
        "/new/tournament",
        "Start playing",
        {"title": "Ten"},
        previewed=TEN_TEAMS | {"format": "double", "rules": "coach"},
    ),
    "era": Case(
        "dynasty/run.html 1", "/new/run", "Play them all", {"first": "wnba 1997", "last": "wnba 1997", "title": "Once"}
    ),
    "next season": Case(
        "dynasty/next.html 1",
        "/c/done/next",
        "Start the season",
        {"title": "Again", "drop": "DOG", "rows-name": ["Elks"], "rows-wins": ["45"]},
    ),
    "auto-play": Case("play/control.html 2", "/c/club/play", "To that day", {"until": "4", "mine": "too"}),
    "a day's scores": Case(
        "play/scores.html 1",
        "/c/club/days/2/scores",
        "Save the scores",
        {"visitor_points-3": "88", "home_points-3": "77"},
    ),
    "a game's score": Case(
        "play/scores.html 1", "/c/club/games/3/scores", "Save the score", {"lines-3": "25-22 30-28 21-24 26-27"}
    ),
    "title": Case(
        "desk/desk.html 1", f"{_DESK}/", "Save the title", {"title": "Ours"}, conflicting_command=("title", "club", "X")
    ),
    "name": Case("desk/desk.html 2", f"{_DESK}/", "Rename", {"new_name": "ours"}),
    "rules": Case(
        "desk/rules.html 1",
        "/c/new/desk/rules",
        "Save the rules",
        {"style": "history", "absences": "never"},
        conflicting_command=("rules", "new", "coach"),
    ),
    "dice": Case("desk/dice.html 1", f"{_DESK}/dice", "Save", {"dice": "server"}),
    "deadline": Case("desk/deadline.html 1", f"{_DESK}/deadline", "Save", {"trades": "until", "day": "4"}),
    "follow": Case(
        "desk/follow.html 1",
        f"{_DESK}/follow",
        "Follow these",
        {"follow": "BEE"},
        conflicting_command=("follow", "club", "Cats"),
    ),
    "score": Case(
        "desk/game.html 1",
        f"{_DESK}/games/3",
        "Save the score",
        {"visitor_points": "88", "home_points": "77"},
        conflicting_command=_SCORE,
    ),
    "note": Case(
        "desk/game.html 2",
        f"{_DESK}/games/1",
        "Save the note",
        {"text": "Loud"},
        conflicting_command=("note", "club", 1, "Quiet"),
    ),
    "postpone": Case("desk/game.html 3", f"{_DESK}/games/3", "Move the game", {"day": "9"}, conflicting_command=_SCORE),
    "import": Case("desk/import.html 1", f"{_DESK}/import", "Import these", previewed={"files-pasted": RESULTS}),
    "invite": Case("desk/links.html 1", f"{_DESK}/links", "Make the link", {"who": "Ann", "team": "BEE"}),
    "host's name": Case("desk/links.html 2", f"{_DESK}/links", "Save your name", {"host_name": "Hal"}),
    "owners": Case("desk/owners.html 1", f"{_DESK}/owners", "Save the owners", {"team-1": "Ann"}),
    "ratings": Case("desk/ratings.html 1", "/c/new/desk/ratings", "Save the ratings", {"team-1": "13"}),
    "roster": Case(
        "desk/roster.html 1",
        f"{_DESK}/teams/1/roster",
        "Save the roster",
        {"rows-name": FIVE, "coach": "Flo Fay"},
        conflicting_command=("team", "club", "Ants", "--rename", "Aunts"),
    ),
    "team's name": Case(
        "desk/team.html 1",
        f"{_DESK}/teams/1",
        "Rename",
        {"new_name": "Emmets"},
        conflicting_command=("team", "club", "Ants", "--rename", "Aunts"),
    ),
    "colors": Case(
        "desk/colors.html 1",
        f"{_DESK}/teams/1/colors",
        "Save the colors",
        {"colors": "navy / gold"},
        conflicting_command=("team", "club", "Ants", "--colors", "red"),
    ),
    "replace": Case(
        "desk/team.html 2",
        "/c/new/desk/teams/1",
        "Replace",
        {"newcomer": "Elks:45"},
        conflicting_command=("sim", "new"),
    ),
    "tie": Case("desk/ties.html 1", f"{_DESK}/ties", "Settle in this order", {"place": ["9", "3"]}),
    "restore": Case("backups/restore.html 1", "/restore", "Restore", {"name": "copy"}),
}

# These change nothing, and put what was typed in the address.
QUERIES = {
    "find a game": Case("desk/games.html 1", f"{_DESK}/games", "Find the game"),
    "one game": Case("table/matchup.html 1", "/game", "Play it"),
    "offer": Case("offers/choose.html 1", "/c/deals/offers/from/1/to/2", "See what it would do"),
    "trade": Case("moves/trade.html 1", "/c/new/desk/trade", "Choose the players"),
    "sign": Case("moves/sign.html 1", "/c/new/desk/sign", "See what it would do"),
    "own player": Case("moves/own_player.html 1", "/c/new/desk/own-player", "See what it would do"),
    "release": Case("moves/release.html 1", "/c/new/desk/release", "See what it would do"),
    "injure": Case("moves/injure.html 1", "/c/new/desk/injure", "See what it would do"),
    "report": Case("sharing/report.html 1", "/c/club/share/games", "Plain text"),
    "watch a team": Case("table/choose.html 1", "/c/club/watch", "Show the team’s"),
    "watch a day": Case("table/choose.html 2", "/c/club/watch", "Show the day’s"),
    "watch a round": Case("table/choose.html 3", "/c/done/watch", "Show the round’s"),
}

NOT_TYPED_IN = {
    "forms.html 1": "the macro that draws a form",
    "forms.html 2": "the macro that draws a button",
    "backups/backups.html 1": "a button",
    "backups/delete.html 1": "a button",
    "backups/go_back.html 1": "a button",
    "club/log.html 1": "one list, to choose whose changes are shown",
    "desk/game.html 4": "a button",
    "desk/team.html 3": "a button",
    "desk/ties.html 2": "a button",
    "desk/would_clear.html 1": "a button",
    "draft/board.html 1": "a name to look for, which draft.js keeps in the address",
    "player_search.html 1": "a search, which player_search.js keeps in the address",
    "play/control.html 1": "a button",
    "play/friends.html 1": "buttons",
    "table/dice.html 1": "buttons",
    "table/dice.html 2": "the dice, which dice.js sends and preserves",
    "table/dice.html 3": "a button",
}


def forms_in_templates():
    """Return the source of every form in any template, except the single buttons of `forms.post`."""
    found = set()
    for path in TEMPLATES.rglob("*.html"):
        text = re.sub(r"\{#.*?#\}", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        name = path.relative_to(TEMPLATES).as_posix().removeprefix("web/")
        found |= {f"{name} {number}" for number, _ in enumerate(re.findall(r"<form\b|\bforms\.form\(", text), 1)}
    return found

"""Who may do what. A route that is not in the table is refused to everyone."""

from enum import IntEnum

from flask import g, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from league.competition.facts import Game
from league.web.access.auth import person


class Permission(IntEnum):
    """Whoever has one has those before it."""

    ANYONE = 0
    GUEST = 1  # what is about no competition, for whoever has a link to any
    READ = 2  # look at a competition
    PLAY = 3  # roll a game of one's own, or enter its result where there is none
    MANAGE = 4  # overwrite, undo, auto-play, invite, change the teams
    HOST = 5  # other competitions, backups and files


ANYONE, GUEST, READ, PLAY, MANAGE, HOST = Permission

_FOR_WHOM = {PLAY: "the teams' owners and the commissioner", MANAGE: "the commissioner", HOST: "the host, who runs hmb"}

NEEDS: dict[str, Permission] = {
    # The frame of every page
    "frame.asset": ANYONE,
    "frame.job": GUEST,
    "frame.shelf_stamp": HOST,
    # Private links
    "joining.join": ANYONE,
    "joining.leagues": GUEST,
    "desk.links.links": MANAGE,
    # Reading
    "reading.front": READ,
    "reading.main_page": READ,
    "reading.one_of_many": READ,
    "reading.forecast": READ,
    "reading.stamp": READ,
    # Playing
    "table.table": READ,
    "table.stamp": READ,
    "table.roll": PLAY,
    "table.back": PLAY,
    "table.finish": PLAY,
    "table.leave": PLAY,
    "watch.choose": READ,
    "watch.game": READ,
    "play.my_game": MANAGE,
    "play.auto": MANAGE,
    "paper.day": PLAY,
    "paper.team": PLAY,
    "paper.game": PLAY,
    "single.choose": HOST,
    "single.table": HOST,
    "single.roll": HOST,
    "single.back": HOST,
    "single.finish": HOST,
    "single.report": HOST,
    "club.waiting": READ,
    "club.log": READ,
    # Dynasties
    "history.pages": READ,
    "history.franchise": READ,
    "history.stamp": READ,
    "going_on.as_usual": MANAGE,
    "going_on.with_changes": MANAGE,
    "run.start": HOST,
    "run.playing": HOST,
    "desk.ratings.ratings": MANAGE,
    "desk.ratings.owners": MANAGE,
    # The shelf and the desk
    "shelf.shelf": HOST,
    "franchise.franchise": HOST,  # it names other competitions
    "starting.season": HOST,
    "starting.league": HOST,
    "starting.tournament": HOST,
    "backups.backups": HOST,
    "backups.download": HOST,
    "backups.go_back": HOST,
    "backups.bring_back": HOST,
    "backups.restore": HOST,
    "backups.check": HOST,
    "backups.mend": HOST,
    "backups.delete": HOST,
    "printing.reports": HOST,
    "printing.report": HOST,
    "printing.file": HOST,
    "desk.settings.desk": MANAGE,
    "desk.settings.follow": MANAGE,
    "desk.settings.which_dice": MANAGE,
    "desk.log.log": MANAGE,
    "desk.results.games": MANAGE,
    "desk.results.game": MANAGE,
    "desk.teams.teams": MANAGE,
    "desk.teams.team": MANAGE,
    "desk.rosters.roster": MANAGE,
    "desk.ties.ties": MANAGE,
    "desk.importing.results": MANAGE,
    "starting.teams": GUEST,
    "sharing.reports": READ,
    "sharing.report": READ,
    "sharing.file": READ,
}


COMMISSIONERS_REPORTS = ("export", "season")  # whole copies of the league

_GRANTED = {"stranger": ANYONE, "visitor": GUEST, "watcher": READ, "owner": PLAY, "commissioner": MANAGE, "host": HOST}


class NoLink(Forbidden):
    description = (
        "To get in, open the private link that your commissioner sent you; this browser then remembers it. "
        "If you were in before, your link has been revoked or replaced, or the league has been deleted or has gone "
        "back to a backup; ask your commissioner.\n"
        "If you run hmb yourself, your link is in its window, and is new each time it starts."
    )


class OtherLeague(Forbidden):
    """The same whether there is such a competition or not."""

    description = "Your link does not lead to this address. If your league has been renamed, it is still yours to open."


def may(endpoint: str) -> bool:
    return endpoint in NEEDS and (NEEDS[endpoint] == ANYONE or _GRANTED[person().role] >= NEEDS[endpoint])


def may_play(game: Game) -> bool:
    """For hiding controls. It is the actions that hold an owner to their own games."""
    one = person()
    return _GRANTED[one.role] >= MANAGE or (one.team is not None and game.involves(one.team))


def check_permission() -> Response | None:
    if request.endpoint and may(request.endpoint):
        return None
    role = person().role
    if role == "stranger":
        raise NoLink
    if request.endpoint is None:
        return None
    if request.endpoint == "shelf.shelf":
        return redirect(url_for("joining.leagues"), 303)
    if role == "visitor" and g.competition:
        raise OtherLeague
    raise Forbidden(f"That is for {_FOR_WHOM.get(NEEDS.get(request.endpoint, ANYONE), 'nobody')}.")

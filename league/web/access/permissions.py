"""Decide which roles may use each route. A route that is not listed here is refused to everyone."""

from enum import IntEnum

from flask import g, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden, NotFound

from league.competition.facts import Game
from league.web.access.auth import person
from league.web.app_state import app_state


class Permission(IntEnum):
    """Ranks what a person may do. Each level includes the lower ones."""

    ANYONE = 0
    GUEST = 1  # use pages that belong to no competition; any link is enough
    READ = 2  # read a competition's pages
    PLAY = 3  # roll one's own game, or enter its result if it has none
    MANAGE = 4  # overwrite, undo, auto-play, invite, change the teams
    HOST = 5  # manage other competitions, backups and files


ANYONE, GUEST, READ, PLAY, MANAGE, HOST = Permission

_WHO_HAS_PERMISSION = {
    PLAY: "the teams' owners and the commissioner",
    MANAGE: "the commissioner",
    HOST: "the host, who runs hmb",
}

REQUIRED_PERMISSIONS: dict[str, Permission] = {
    # What every page fetches in the background
    "background.asset": ANYONE,
    "background.job": GUEST,
    "background.shelf_marker": HOST,
    # Private links
    "joining.join": ANYONE,
    "joining.leagues": GUEST,
    "desk.links.links": MANAGE,
    # Reading
    "reading.front": READ,
    "reading.main_page": READ,
    "reading.detail_page": READ,
    "reading.forecast": READ,
    "reading.marker": READ,
    # The search box
    "search.leagues": GUEST,
    "search.competition": READ,
    "search.history": READ,
    # The real players
    "player_search.players": GUEST,
    "player_search.to_sign": MANAGE,
    "player_search.suggestions": GUEST,
    # Playing
    "live_game.show": READ,
    "live_game.marker": READ,
    "live_game.roll": PLAY,
    "live_game.back": PLAY,
    "live_game.finish": PLAY,
    "live_game.leave": PLAY,
    "watch.choose": READ,
    "watch.game": READ,
    "play.my_game": MANAGE,
    "play.auto": MANAGE,
    "score_entry.day": PLAY,
    "score_entry.team": PLAY,
    "score_entry.game": PLAY,
    "single.choose": HOST,
    "single.show": HOST,
    "single.roll": HOST,
    "single.back": HOST,
    "single.finish": HOST,
    "single.report": HOST,
    "club.waiting": READ,
    "club.log": READ,
    # The draft
    "draft_room.board": READ,
    "draft_room.pick": PLAY,
    "draft_room.back": PLAY,
    "draft_room.queue": PLAY,
    "draft_room.computer": MANAGE,
    # Trades between owners
    "offers.listing": PLAY,
    "offers.marker": PLAY,
    "offers.choose": PLAY,
    "offers.send": PLAY,
    "offers.answer": PLAY,
    "desk.settings.deadline": MANAGE,
    # Dynasties
    "history.pages": READ,
    "history.franchise": READ,
    "history.marker": READ,
    "next_season.as_usual": MANAGE,
    "next_season.with_changes": MANAGE,
    "run.start": HOST,
    "run.playing": HOST,
    "desk.ratings.ratings": MANAGE,
    "desk.ratings.owners": MANAGE,
    # The shelf and the desk
    "shelf.shelf": HOST,
    "franchise.franchise": HOST,  # it names other competitions
    "starting.season": HOST,
    "starting.outlooks": HOST,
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
    "desk.settings.change_rules": MANAGE,
    "desk.settings.which_dice": MANAGE,
    "desk.log.log": MANAGE,
    "desk.results.games": MANAGE,
    "desk.results.game": MANAGE,
    "desk.teams.teams": MANAGE,
    "desk.teams.team": MANAGE,
    "desk.teams.colors": PLAY,  # an owner may choose only their own team's
    "desk.rosters.roster": MANAGE,
    "desk.rosters.generate": MANAGE,
    "desk.moves.trade": MANAGE,
    "desk.moves.sign": MANAGE,
    "desk.moves.own_player": MANAGE,
    "desk.moves.release": MANAGE,
    "desk.moves.injure": MANAGE,
    "desk.ties.ties": MANAGE,
    "desk.importing.results": MANAGE,
    "starting.teams": GUEST,
    "downloads.reports": READ,
    "downloads.report": READ,
    "downloads.file": READ,
}

# Nobody else can reach the web edition, so it has no private links.
_NOT_IN_WEB_EDITION = ("joining.join", "joining.leagues", "desk.links.links")

COMMISSIONERS_REPORTS = ("export", "season")  # these are complete copies of the league

_PERMISSION_OF_ROLE = {
    "stranger": ANYONE,
    "outsider": GUEST,
    "watcher": READ,
    "owner": PLAY,
    "commissioner": MANAGE,
    "host": HOST,
}


class NoLink(Forbidden):
    """Refuses a browser that has no working link."""

    description = (
        "To get in, open the private link that your commissioner sent you; this browser then remembers it. "
        "If you were in before, your link has been revoked or replaced, or the league has been deleted or has gone "
        "back to a backup. Ask your commissioner.\n"
        "If you run hmb yourself, your link is in its window, and is new each time it starts."
    )


class OtherLeague(Forbidden):
    """Refuses a competition that the guest's link does not open. It does not reveal whether that competition exists."""

    description = "Your link does not open this address. If your league has been renamed, you can still open it."


def may(endpoint: str) -> bool:
    """Check whether the sender of this request may use a route."""
    if endpoint not in REQUIRED_PERMISSIONS or _edition_lacks(endpoint):
        return False
    required = REQUIRED_PERMISSIONS[endpoint]
    return required == ANYONE or _PERMISSION_OF_ROLE[person().role] >= required


def _edition_lacks(endpoint: str) -> bool:
    return app_state().is_web_edition and endpoint in _NOT_IN_WEB_EDITION


def may_play(game: Game) -> bool:
    """Check whether to show the controls for playing a game. The actions enforce the same rule themselves."""
    asker = person()
    return _PERMISSION_OF_ROLE[asker.role] >= MANAGE or (asker.team is not None and game.involves(asker.team))


def may_choose_colors(team: int) -> bool:
    asker = person()
    return _PERMISSION_OF_ROLE[asker.role] >= MANAGE or asker.team == team


def check_permission() -> Response | None:
    """Refuse a request that its sender may not make. A guest who asks for the shelf is sent to their leagues."""
    if request.endpoint and may(request.endpoint):
        return None
    role = person().role
    if role == "stranger":
        raise NoLink
    if request.endpoint is None:
        return None
    if _edition_lacks(request.endpoint):
        raise NotFound
    if request.endpoint == "shelf.shelf":
        return redirect(url_for("joining.leagues"), 303)
    if role == "outsider" and g.competition:
        raise OtherLeague
    allowed = _WHO_HAS_PERMISSION.get(REQUIRED_PERMISSIONS.get(request.endpoint, ANYONE), "nobody")
    raise Forbidden(f"That is for {allowed}.")

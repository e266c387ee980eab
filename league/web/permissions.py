"""Who may do what. A route that is not in the table is refused to everyone."""

from enum import IntEnum

from flask import request
from werkzeug.exceptions import Forbidden


class Permission(IntEnum):
    """Whoever has one has those before it."""

    ANYONE = 0
    READ = 1  # look at a competition
    PLAY = 2  # roll a game, or enter a result where there is none
    MANAGE = 3  # overwrite, undo, auto-play, change the teams
    HOST = 4  # other competitions, backups and files


ANYONE, READ, PLAY, MANAGE, HOST = Permission

NEEDS: dict[str, Permission] = {
    # The frame of every page
    "frame.asset": ANYONE,
    "frame.job": READ,
    "frame.shelf_stamp": HOST,
    # Reading
    "reading.front": READ,
    "reading.main_page": READ,
    "reading.one_of_many": READ,
    "reading.forecast": READ,
    "reading.stamp": READ,
    # Playing
    "table.table": READ,
    "table.roll": PLAY,
    "table.back": PLAY,
    "table.finish": PLAY,
    "watch.choose": READ,
    "watch.game": READ,
    "play.my_game": MANAGE,
    "play.auto": MANAGE,
    "paper.day": PLAY,
    "paper.team": PLAY,
    "paper.game": PLAY,
    "paper.rolls": PLAY,
    "single.choose": HOST,
    "single.table": HOST,
    "single.roll": HOST,
    "single.back": HOST,
    "single.finish": HOST,
    "single.report": HOST,
    # Dynasties
    "history.annals": READ,
    "history.franchise": READ,
    "history.stamp": READ,
    "going_on.as_usual": HOST,
    "going_on.with_changes": HOST,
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
    "backups.restore": HOST,
    "backups.check": HOST,
    "backups.mend": HOST,
    "backups.delete": HOST,
    "printing.reports": HOST,
    "printing.report": HOST,
    "printing.file": HOST,
    "desk.settings.desk": MANAGE,
    "desk.settings.follow": MANAGE,
    "desk.log.log": MANAGE,
    "desk.results.games": MANAGE,
    "desk.results.game": MANAGE,
    "desk.teams.teams": MANAGE,
    "desk.teams.team": MANAGE,
    "desk.rosters.roster": MANAGE,
    "desk.ties.ties": MANAGE,
    "desk.importing.results": MANAGE,
    "starting.teams": READ,
    "sharing.reports": READ,
    "sharing.report": READ,
    "sharing.file": READ,
}


def granted() -> Permission:
    """The server listens on this machine alone, so whoever reaches it is its host."""
    return HOST


def may(endpoint: str) -> bool:
    return endpoint in NEEDS and granted() >= NEEDS[endpoint]


def check_permission() -> None:
    if request.endpoint and not may(request.endpoint):
        raise Forbidden("That is not open to you.")

"""The log as the actions still call it."""

from sqlalchemy import Connection

from league.competition.facts import Competition
from league.store import competitions, log


def latest(connection: Connection, key: int) -> tuple[int, str]:
    way_back = log.to_undo(connection, competitions.read(connection, key))
    connection.info["pending"] = ("continuation", way_back and way_back.description)
    return (1, way_back.description) if way_back else (0, "")


def record(connection: Connection, key: int, description: str, old: Competition, new: Competition) -> None:
    connection.info["pending"] = ("change", description)


def take_back(connection: Connection, key: int, step: int, competition: Competition) -> Competition:
    way_back = log.to_undo(connection, competitions.read(connection, key))
    assert way_back
    connection.info["pending"] = ("undo", way_back.description)
    return way_back.competition

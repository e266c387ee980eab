"""A dynasty in an export: one season's own export, with the others under one more key."""

from collections.abc import Iterable

from league.archive.export import Json, export_json
from league.competition.situation import Situation


def dynasty_json(situation: Situation, seasons: Iterable[tuple[int, Situation]]) -> Json:
    """A competition that is in no dynasty has no such key. Its own place in the list holds only its number."""
    name = situation.competition.name
    listed = [
        {"number": number} | ({} if one.competition.name == name else export_json(one)) for number, one in seasons
    ]
    return export_json(situation) | ({} if listed == [{"number": 1}] else {"dynasty": listed})

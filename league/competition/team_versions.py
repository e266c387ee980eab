"""Record how a team's strength, coach and players change. Each state that a team has been in is one version of it."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import Cards, pack, unpack
from engine.rules.matchup import Team, scaled_wins


class TeamVersion(NamedTuple):
    """Holds everything about a team that can differ from one of its games to another."""

    wins: int  # `wins` and `losses` are the record that sets its strength
    losses: int
    roles: tuple[str, ...] | None
    coach: str | None
    packed_cards: str

    @property
    def cards(self) -> Cards:
        return unpack(self.packed_cards)

    @property
    def rating(self) -> int:
        """Return the strength in wins out of 82."""
        return scaled_wins(Team("", self.wins, self.losses))


def after_roster_change(version: TeamVersion, new_cards: Cards) -> TeamVersion:
    """Return an earlier version, updated for a new roster.

    Only two things change: renamed players get their new names, and a version that had no players gets the new roster.
    """
    if not version.packed_cards:
        return version._replace(packed_cards=pack(new_cards))
    names = {card.serial: card.name for card in new_cards}
    renamed = tuple(card._replace(name=names.get(card.serial, card.name)) for card in version.cards)
    return version._replace(packed_cards=pack(renamed))


def pack_versions(versions: Iterable[TeamVersion]) -> str:
    """Return versions as the text that is stored. Cards that are the same as in the previous version become null."""
    rows, previous_cards = [], None
    for wins, losses, roles, coach, cards in versions:
        rows.append([wins, losses, roles, coach, None if cards == previous_cards else cards])
        previous_cards = cards
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) if rows else ""


@lru_cache(maxsize=1024)
def unpack_versions(text: str) -> Sequence[TeamVersion]:
    versions: list[TeamVersion] = []
    for wins, losses, roles, coach, cards in json.loads(text) if text else ():
        packed_cards = versions[-1].packed_cards if cards is None else cards
        versions.append(TeamVersion(wins, losses, roles and tuple(roles), coach, packed_cards))
    return tuple(versions)

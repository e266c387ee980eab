"""Players' cards."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.rules.matchup import ROLES

POSITIONS = GUARD, FORWARD, CENTER = ("G", "F", "C")
POSITION_OF_ROLE = dict(zip(ROLES, (GUARD, FORWARD, CENTER, GUARD, CENTER), strict=True))

# The line that holds the points of players with no card.
OTHERS = "Others"

NO_SERIAL = -1


class Card(NamedTuple):
    """One player's season with one team. The figures are percentages.

    Cards are stored as lists in this order, so a new field goes last and has a default.
    """

    name: str
    position: str  # one of POSITIONS
    role: str  # one of ROLES, or ""
    rating: str  # "icon", "prospect" or ""
    plays: int  # of the team's games
    share: float  # of the team's points, in a game that the player plays
    threes: int  # of the player's own points
    free_throws: int  # likewise
    boards: int  # of the carded players' rebounds
    passes: int  # and of their assists
    average: float | None = None  # a real player's points a game; it plays no part in a game
    person: int | None = None  # a real player's number, the same in every season
    # A team numbers its players from 0 as they join. The number never changes, and never passes to anyone else.
    serial: int = NO_SERIAL


# A team's cards. Luck goes by a card's place here, never by its name.
Cards = tuple[Card, ...]

# Who plays for a team with no cards: the five roles, nameless.
ROLE_CARDS: Cards = (
    Card("", GUARD, "star_guard", "", 100, 24, 25, 20, 10, 45),
    Card("", FORWARD, "star_forward", "", 100, 22, 15, 20, 25, 20),
    Card("", CENTER, "center", "", 100, 16, 0, 20, 40, 8),
    Card("", GUARD, "reserve_guard", "", 100, 10, 35, 15, 5, 23),
    Card("", CENTER, "backup_center", "", 100, 6, 0, 20, 20, 4),
)


def card_ratings(cards: Cards) -> tuple[str, ...] | None:
    """A team's `roles` under real-experience. Without cards it has none, and its record decides."""
    rating_of = {card.role: card.rating for card in cards}
    return tuple(rating_of.get(role, "") for role in ROLES) if cards else None


def pack(cards: Cards) -> str:
    """Cards as one text, which costs nothing to carry until somebody asks for a player. It is how they are stored."""
    return json.dumps(_with_serials(cards), ensure_ascii=False, separators=(",", ":")) if cards else ""


@lru_cache(maxsize=1024)
def unpack(text: str) -> Cards:
    return _with_serials(Card(*figures) for figures in json.loads(text)) if text else ()


def _with_serials(cards: Iterable[Card]) -> Cards:
    """Number a team's first cards by their places."""
    return tuple(card._replace(serial=place) if card.serial == NO_SERIAL else card for place, card in enumerate(cards))


def player_id(card: Card, team: str, season: int | None) -> str:
    """Return the id of a player within a competition. `team` is a code, and `season` that of a real team.

    A real player has one id for all the teams of a season, and another in any other season.
    """
    return f"{card.person}@{season}" if season and card.person is not None else f"{team}-{card.serial + 1}"

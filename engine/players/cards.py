"""Define a player's card, and convert a team's cards to and from their stored form."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.rules.matchup import GAME_MINUTES, ROLES

POSITIONS = GUARD, FORWARD, CENTER = ("G", "F", "C")
STARTING_FIVE = {GUARD: 2, FORWARD: 2, CENTER: 1}  # how many of each position a usual lineup has
POSITION_OF_ROLE = dict(zip(ROLES, (GUARD, FORWARD, CENTER, GUARD, CENTER), strict=True))

# This names the stat line that collects the points of players who have no card.
OTHERS = "Others"

NO_SERIAL = -1
REGULAR_MINUTES = 20


class Card(NamedTuple):
    """Describes one player's season with one team. The figures from `plays` to `passes` are percentages.

    Cards are stored as lists in this order, so a new field must go last and have a default.
    """

    name: str
    position: str  # one of POSITIONS
    role: str  # one of ROLES, or ""
    rating: str  # "icon", "prospect" or ""
    plays: int  # the share of the team's games that the player plays in
    share: float  # the share of the team's points, in a game that the player plays in
    threes: int  # the share of the player's own points that come from threes
    free_throws: int  # the share of the player's own points that come from free throws
    boards: int  # the share of the rebounds of all the players with cards
    passes: int  # the share of the assists of all the players with cards
    average: float | None = None  # a real player's points per game, which have no effect on a game
    person: int | None = None  # a real player's number, the same in every season
    # A team numbers its players from 0 as they join. The number never changes, and never passes to anyone else.
    serial: int = NO_SERIAL
    age: int | None = None
    experience: int | None = None  # 1 in a rookie's season
    # These three are shots made of 100 tried. From here to `fouls`, a game fills a gap from the position and minutes.
    two_percent: float | None = None
    three_percent: float | None = None
    free_throw_percent: float | None = None
    # These are averages per game.
    minutes: float | None = None
    rebounds: float | None = None  # including offensive rebounds
    offensive_rebounds: float | None = None
    assists: float | None = None
    steals: float | None = None
    blocks: float | None = None
    turnovers: float | None = None
    fouls: float | None = None
    worth: float | None = None  # the rating points that the player adds to a team in a game
    # A real player who changed teams during the season has these dates, written as 2025-02-02.
    joins: str | None = None  # the first day with this team
    leaves: str | None = None  # the first day gone
    stay: int | None = None  # the percentage of the season that lies between those days
    lasting_id: str | None = None  # the player's id, on a card that came to its team by a trade or a draft

    @property
    def attendance(self) -> int:
        """Return the percentage of the team's games that the player plays while on the team."""
        return min(100, 100 * self.plays // (self.stay or 100))


# These are one team's cards. Random draws depend on a card's index here, and never on its name.
Cards = tuple[Card, ...]

# A team with no cards plays with these five nameless ones, one for each role.
ROLE_CARDS: Cards = (
    Card("", GUARD, "star_guard", "", 100, 24, 25, 20, 10, 45),
    Card("", FORWARD, "star_forward", "", 100, 22, 15, 20, 25, 20),
    Card("", CENTER, "center", "", 100, 16, 0, 20, 40, 8),
    Card("", GUARD, "reserve_guard", "", 100, 10, 35, 15, 5, 23),
    Card("", CENTER, "backup_center", "", 100, 6, 0, 20, 20, 4),
)


def usual_minutes(card: Card, game_minutes: int) -> float:
    """Return a player's minutes per game. Where they were not kept, estimate them from the share of the points."""
    if card.minutes is not None:
        return card.minutes
    return min(44, 10 + 1.3 * card.share) * game_minutes / GAME_MINUTES


def is_regular(card: Card, game_minutes: int) -> bool:
    """Check whether a player is a regular, who misses games in runs and whose absence is news."""
    return usual_minutes(card, game_minutes) >= REGULAR_MINUTES


def card_ratings(cards: Cards) -> tuple[str, ...] | None:
    """Return a team's role ratings under real-experience, or None if it has no cards, so that its record decides."""
    rating_of = {card.role: card.rating for card in cards}
    return tuple(rating_of.get(role, "") for role in ROLES) if cards else None


def pack(cards: Cards) -> str:
    """Encode cards as the JSON text that is stored. It is cheap to pass around, and is parsed only when needed."""
    rows = [list(card) for card in _with_serials(cards)]
    for row in rows:
        while row[-1] is None:  # so that cards stored before a field existed keep their text
            row.pop()
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) if rows else ""


class _HashedCards(tuple[Card, ...]):
    """Holds cards and remembers their hash. They are the key of several caches in every game, and are slow to hash."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> None:
        """Leave the hash out of a pickle, because it differs in another process."""


@lru_cache(maxsize=1024)
def unpack(text: str) -> Cards:
    """Decode the text that `pack` made."""
    return _HashedCards(_with_serials(Card(*figures) for figures in json.loads(text))) if text else ()


def _with_serials(cards: Iterable[Card]) -> Cards:
    """Give each card that has no serial number its index as one."""
    return tuple(card._replace(serial=index) if card.serial == NO_SERIAL else card for index, card in enumerate(cards))


def player_id(card: Card, team: str, season: int | None) -> str:
    """Return the id of a player within a competition. `team` is a code, and `season` that of a real team.

    A real player has one id for all the teams of a season, and another in any other season.
    """
    if card.lasting_id:
        return card.lasting_id
    return f"{card.person}@{season}" if season and card.person is not None else f"{team}-{card.serial + 1}"

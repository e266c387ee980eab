"""Hold player cards as a user types them in a file or a form, and find what is wrong with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.players.cards import OTHERS, POSITIONS, Card, Cards
from engine.rules.matchup import ROLE_RATINGS, ROLES
from league import limits
from league.competition.card_totals import MOST_SHARES
from league.competition.naming import name_key
from league.text import count_of, validate_name

MOST_REBOUNDS_OR_ASSISTS = 60
_RANGES: dict[str, tuple[int, int]] = {
    **dict.fromkeys(("plays", "stay"), (1, 100)),
    **dict.fromkeys(("share", "threes", "free_throws", "boards", "passes"), (0, 100)),
    **dict.fromkeys(("field_goal_percent", "two_percent", "three_percent", "free_throw_percent"), (0, 100)),
    **dict.fromkeys(("minutes", "rebounds", "offensive_rebounds", "assists"), (0, MOST_REBOUNDS_OR_ASSISTS)),
    **dict.fromkeys(("steals", "blocks", "turnovers"), (0, 20)),
    "fouls": (0, 6),
    "average": (0, 200),
    "age": (5, 99),
    "experience": (1, 60),
    "worth": (-100, 200),
}


class TypedCard(NamedTuple):
    """Holds one card as it was typed. The fields are those of `Card`, and any that is None gets a default."""

    name: str
    position: str | None = None
    role: str | None = None  # "" means no role
    rating: str | None = None  # "" means no rating
    plays: int | None = None
    share: float | None = None
    average: float | None = None  # points per game, used to calculate the share if none is given
    threes: int | None = None
    free_throws: int | None = None
    boards: int | None = None
    passes: int | None = None
    # These two fields identify an existing player whose name has changed.
    person: int | None = None
    formerly: str | None = None
    age: int | None = None
    experience: int | None = None
    field_goal_percent: float | None = None  # of twos and threes together, used to calculate `two_percent`
    two_percent: float | None = None
    three_percent: float | None = None
    free_throw_percent: float | None = None
    minutes: float | None = None
    rebounds: float | None = None
    offensive_rebounds: float | None = None
    assists: float | None = None
    steals: float | None = None
    blocks: float | None = None
    turnovers: float | None = None
    fouls: float | None = None
    worth: float | None = None
    joins: str | None = None
    leaves: str | None = None
    stay: int | None = None


def as_typed(card: Card) -> TypedCard:
    """Return a typed card with every figure of a card filled in, as the roster editor first shows it."""
    return TypedCard(**{field: getattr(card, field) for field in TypedCard._fields if field in Card._fields})


class Problem(NamedTuple):
    """Describes one thing that is wrong with a typed card."""

    place: int  # the typed card's index in the list
    field: str
    words: str
    is_about_size: bool = False  # the team has too few or too many players


def roster_problems(typed_cards: Sequence[TypedCard], old: Cards = ()) -> Iterator[Problem]:
    """Yield every problem that stops these typed cards from replacing a team's `old` cards."""
    yield from card_problems(typed_cards)
    # A share that is as it was can give way to the new ones, so it is never too much.
    unchanged = {(card.name, card.share) for card in old}
    yield from _share_problems([TypedCard("") if (one.name, one.share) in unchanged else one for one in typed_cards])


def card_problems(typed_cards: Sequence[TypedCard]) -> Iterator[Problem]:
    """Yield the problems that even stored cards must never have.

    The total of the shares is not checked here, because the minimum for a default share can push it slightly too high.
    """
    names: set[str] = set()
    holders: dict[str, str] = {}
    for place, typed_card in enumerate(typed_cards):
        yield from (Problem(place, *found) for found in _single_card_problems(typed_card))
        if typed_card.name and name_key(typed_card.name) in names:
            yield Problem(place, "name", f"{typed_card.name} is on this team twice; remove or rename one")
        names.add(name_key(typed_card.name))
        if typed_card.role in holders:
            role = (typed_card.role or "").replace("_", " ")
            yield Problem(
                place, "role", f"{holders[typed_card.role]} is the {role} already; give each role to one player"
            )
        elif typed_card.role:
            holders[typed_card.role] = typed_card.name
    if typed_cards and not len(ROLES) <= len(typed_cards) <= limits.PLAYERS:
        wanted = f"give it {len(ROLES)} to {limits.PLAYERS}"
        yield Problem(
            len(typed_cards) - 1, "name", f"the team has {count_of(len(typed_cards), 'player')}; {wanted}", True
        )


def _share_problems(typed_cards: Sequence[TypedCard]) -> Iterator[Problem]:
    with_share = [
        place for place, typed_card in enumerate(typed_cards) if typed_card.share and 0 < typed_card.share <= 100
    ]
    total = sum(
        (typed_cards[place].share or 0) * min(typed_cards[place].plays or 100, 100) / 100 for place in with_share
    )
    if len(with_share) >= len(ROLES) and all((typed_cards[place].share or 0) < 1 for place in with_share):
        yield Problem(with_share[0], "share", "the team's shares are all under 1%; write 22.5 for 22.5%, not 0.225")
    if total > MOST_SHARES:
        message = f"the team's shares, allowing for games missed, add up to {total:.0f}%; lower them to 100 or less"
        yield Problem(with_share[-1], "share", message)


def _single_card_problems(typed_card: TypedCard) -> Iterator[tuple[str, str]]:
    """Yield the field and the message of each problem that one typed card has by itself."""
    try:
        if name_key(validate_name(typed_card.name, "player")) == name_key(OTHERS):
            yield "name", f"{OTHERS} is the line for players with no card; leave it out"
    except InputError as error:
        yield "name", str(error)
    for field, known in (("position", POSITIONS), ("role", (*ROLES, "")), ("rating", ROLE_RATINGS)):
        if (value := getattr(typed_card, field)) not in (None, *known):
            yield field, f"{value!r} is not a {field}; choose from {', '.join(filter(None, known))}"
    all_in_range = True
    for field, (least, most) in _RANGES.items():
        if (figure := getattr(typed_card, field)) is not None and not least <= figure <= most:
            all_in_range = False
            yield field, f"{figure:g} is impossible; give {least} to {most}"
    if all_in_range and (both := (typed_card.threes or 0) + (typed_card.free_throws or 0)) > 100:
        yield "free_throws", f"threes and free throws make {both}% of the player's points; lower them to 100 or less"
    if all_in_range and typed_card.rebounds is not None and (typed_card.offensive_rebounds or 0) > typed_card.rebounds:
        message = (
            f"{typed_card.offensive_rebounds:g} offensive rebounds are more than all {typed_card.rebounds:g} rebounds"
        )
        yield "offensive_rebounds", f"{message}; correct one of them"
    if typed_card.joins and typed_card.leaves and typed_card.leaves <= typed_card.joins:
        yield (
            "leaves",
            f"the player leaves on {typed_card.leaves}, and joins only on {typed_card.joins}; correct one of them",
        )

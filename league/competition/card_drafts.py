"""Hold player cards as a user types them in a file or a form, and find what is wrong with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.players.cards import OTHERS, POSITIONS, Card, Cards
from engine.rules.matchup import ROLE_RATINGS, ROLES
from league import limits
from league.competition.giving_way import MOST_SHARES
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


class CardDraft(NamedTuple):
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


def draft_of(card: Card) -> CardDraft:
    """Return a draft with every figure of a card filled in, as the roster editor first shows it."""
    return CardDraft(**{field: getattr(card, field) for field in CardDraft._fields if field in Card._fields})


class Problem(NamedTuple):
    """Describes one thing that is wrong with a draft."""

    place: int  # the draft's index in the list
    field: str
    words: str
    is_about_size: bool = False  # the team has too few or too many players


def roster_problems(drafts: Sequence[CardDraft], old: Cards = ()) -> Iterator[Problem]:
    """Yield every problem that stops these drafts from replacing a team's `old` cards."""
    yield from card_problems(drafts)
    # A share that is as it was can give way to the new ones, so it is never too much.
    unchanged = {(card.name, card.share) for card in old}
    yield from _share_problems([CardDraft("") if (one.name, one.share) in unchanged else one for one in drafts])


def card_problems(drafts: Sequence[CardDraft]) -> Iterator[Problem]:
    """Yield the problems that even stored cards must never have.

    The total of the shares is not checked here, because the minimum for a default share can push it slightly too high.
    """
    names: set[str] = set()
    holders: dict[str, str] = {}
    for place, draft in enumerate(drafts):
        yield from (Problem(place, *found) for found in _single_card_problems(draft))
        if draft.name and name_key(draft.name) in names:
            yield Problem(place, "name", f"{draft.name} is on this team twice; remove or rename one")
        names.add(name_key(draft.name))
        if draft.role in holders:
            role = (draft.role or "").replace("_", " ")
            yield Problem(place, "role", f"{holders[draft.role]} is the {role} already; give each role to one player")
        elif draft.role:
            holders[draft.role] = draft.name
    if drafts and not len(ROLES) <= len(drafts) <= limits.PLAYERS:
        wanted = f"give it {len(ROLES)} to {limits.PLAYERS}"
        yield Problem(len(drafts) - 1, "name", f"the team has {count_of(len(drafts), 'player')}; {wanted}", True)


def _share_problems(drafts: Sequence[CardDraft]) -> Iterator[Problem]:
    with_share = [place for place, draft in enumerate(drafts) if draft.share and 0 < draft.share <= 100]
    total = sum((drafts[place].share or 0) * min(drafts[place].plays or 100, 100) / 100 for place in with_share)
    if len(with_share) >= len(ROLES) and all((drafts[place].share or 0) < 1 for place in with_share):
        yield Problem(with_share[0], "share", "the team's shares are all under 1%; write 22.5 for 22.5%, not 0.225")
    if total > MOST_SHARES:
        message = f"the team's shares, allowing for games missed, add up to {total:.0f}%; lower them to 100 or less"
        yield Problem(with_share[-1], "share", message)


def _single_card_problems(draft: CardDraft) -> Iterator[tuple[str, str]]:
    """Yield the field and the message of each problem that one draft has by itself."""
    try:
        if name_key(validate_name(draft.name, "player")) == name_key(OTHERS):
            yield "name", f"{OTHERS} is the line for players with no card; leave it out"
    except InputError as error:
        yield "name", str(error)
    for field, known in (("position", POSITIONS), ("role", (*ROLES, "")), ("rating", ROLE_RATINGS)):
        if (value := getattr(draft, field)) not in (None, *known):
            yield field, f"{value!r} is not a {field}; choose from {', '.join(filter(None, known))}"
    all_in_range = True
    for field, (least, most) in _RANGES.items():
        if (figure := getattr(draft, field)) is not None and not least <= figure <= most:
            all_in_range = False
            yield field, f"{figure:g} is impossible; give {least} to {most}"
    if all_in_range and (both := (draft.threes or 0) + (draft.free_throws or 0)) > 100:
        yield "free_throws", f"threes and free throws make {both}% of the player's points; lower them to 100 or less"
    if all_in_range and draft.rebounds is not None and (draft.offensive_rebounds or 0) > draft.rebounds:
        message = f"{draft.offensive_rebounds:g} offensive rebounds are more than all {draft.rebounds:g} rebounds"
        yield "offensive_rebounds", f"{message}; correct one of them"
    if draft.joins and draft.leaves and draft.leaves <= draft.joins:
        yield "leaves", f"the player leaves on {draft.leaves}, and joins only on {draft.joins}; correct one of them"

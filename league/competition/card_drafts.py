"""Cards as someone types them, in a file or a form, and what can be wrong with a team's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.players.cards import OTHERS, POSITIONS, Card
from engine.rules.matchup import ROLE_RATINGS, ROLES
from league import limits
from league.competition.naming import name_key
from league.text import checked_name, counted

# Real teams' shares, each rounded, come to as much as 100.2.
_ALL_POINTS = 101
_RANGES = {
    "plays": (1, 100),
    "share": (0.1, 100),
    "average": (0, 200),
    **dict.fromkeys(("threes", "free_throws", "boards", "passes"), (0, 100)),
}


class CardDraft(NamedTuple):
    """Whatever is None gets a default. The figures are those of `Card`."""

    name: str
    position: str | None = None
    role: str | None = None  # "" for none
    rating: str | None = None  # likewise
    plays: int | None = None
    share: float | None = None
    average: float | None = None  # it sets the share, where that is not given
    threes: int | None = None
    free_throws: int | None = None
    boards: int | None = None
    passes: int | None = None
    # These two say which of the team's players is meant, where the name is new.
    person: int | None = None
    formerly: str | None = None


def draft_of(card: Card) -> CardDraft:
    """With every figure given, as an editor starts."""
    return CardDraft(**{field: getattr(card, field) for field in CardDraft._fields if field in Card._fields})


class Problem(NamedTuple):
    place: int  # of the draft, from 0
    field: str
    words: str
    is_about_size: bool = False


def problems(drafts: Sequence[CardDraft]) -> Iterator[Problem]:
    """Everything that keeps these from being one team's cards."""
    yield from card_problems(drafts)
    yield from _share_problems(drafts)


def card_problems(drafts: Sequence[CardDraft]) -> Iterator[Problem]:
    """Those that stored cards never have. Their shares may add up to a little too much, by the defaults' least."""
    names: set[str] = set()
    holders: dict[str, str] = {}
    for place, draft in enumerate(drafts):
        yield from (Problem(place, *found) for found in _of_one(draft))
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
        yield Problem(len(drafts) - 1, "name", f"the team has {counted(len(drafts), 'player')}; {wanted}", True)


def _share_problems(drafts: Sequence[CardDraft]) -> Iterator[Problem]:
    shared = [place for place, draft in enumerate(drafts) if draft.share and 0 < draft.share <= 100]
    total = sum((drafts[place].share or 0) * min(drafts[place].plays or 100, 100) / 100 for place in shared)
    if len(shared) > 1 and all((drafts[place].share or 0) < 1 for place in shared):
        yield Problem(shared[0], "share", "the team's shares are all under 1%; write 22.5 for 22.5%, not 0.225")
    if total > _ALL_POINTS:
        words = f"the team's shares, allowing for games missed, add up to {total:.0f}%; lower them to 100 or less"
        yield Problem(shared[-1], "share", words)


def _of_one(draft: CardDraft) -> Iterator[tuple[str, str]]:
    try:
        if name_key(checked_name(draft.name, "player")) == name_key(OTHERS):
            yield "name", f"{OTHERS} is the line for players with no card; leave it out"
    except InputError as error:
        yield "name", str(error)
    for field, known in (("position", POSITIONS), ("role", (*ROLES, "")), ("rating", ROLE_RATINGS)):
        if (value := getattr(draft, field)) not in (None, *known):
            yield field, f"{value!r} is not a {field}; choose from {', '.join(filter(None, known))}"
    possible = True
    for field, (least, most) in _RANGES.items():
        if (figure := getattr(draft, field)) is not None and not least <= figure <= most:
            possible = False
            yield field, f"{figure:g} is impossible; give {least} to {most}"
    if possible and (both := (draft.threes or 0) + (draft.free_throws or 0)) > 100:
        yield "free_throws", f"threes and free throws make {both}% of the player's points; lower them to 100 or less"

"""Turn valid typed cards into complete cards, by giving a default to every figure that was left out."""

from collections.abc import Callable, Sequence
from itertools import count, cycle
from typing import Any

from engine.players.cards import CENTER, FORWARD, GUARD, POSITION_OF_ROLE, Card, Cards
from engine.rules.matchup import GAME_MINUTES, ROLES
from league.competition.naming import name_key
from league.competition.roles import assign_roles
from league.competition.typed_cards import TypedCard
from league.setup.card_figures import with_figures_in_step
from league.setup.shares_and_minutes import ShareSource, give_way, share_sources, with_minutes, with_shares

# Each position's default percentages of points from threes and from free throws.
USUAL_SCORING = {GUARD: (25, 18), FORWARD: (14, 20), CENTER: (0, 22)}
_NOT_COPIED = ("person", "formerly", "field_goal_percent")


def complete_cards(
    typed_cards: Sequence[TypedCard],
    pace: int,
    old: Cards = (),
    *,
    former: Cards = (),
    game_minutes: int = GAME_MINUTES,
    scored: int | None = None,
) -> Cards:
    """Return complete cards.

    A player found among the `old` or the `former` cards keeps the serial and every figure that was not typed, except
    for giving way to teammates. A whole team's averages are read at its `pace`. A player who joins a team, or changes,
    is to average what was typed, so that is read against the points `scored` in a game under the rules in use.
    """
    old_cards = _old_cards(typed_cards, (*old, *former))
    changes = [_changes(typed_card, card) for typed_card, card in zip(typed_cards, old_cards, strict=True)]
    sources = share_sources(typed_cards, changes, old_cards, former)
    points = scored if scored and ShareSource.SETTLED in sources else pace
    new_serials = count(1 + max((card.serial for card in (*old, *former)), default=-1))
    typed_roles = {typed_card.role for typed_card in typed_cards}
    figures: list[dict[str, Any]] = []
    for typed_card, change, old_card in zip(typed_cards, changes, old_cards, strict=True):
        typed = {field: value for field, value in typed_card._asdict().items() if value is not None}
        typed = {field: value for field, value in typed.items() if field not in _NOT_COPIED}
        typed["name"] = " ".join(typed_card.name.split())
        kept = old_card._asdict() if old_card else {"serial": next(new_serials)}
        if kept.get("role") in typed_roles or not kept.get("role"):
            kept.pop("role", None)
        if change.share is None and change.average is not None:
            typed["share"] = 100 * change.average / points
        figures.append(kept | typed)
    _fill_open_roles(figures)
    cards = with_shares(_with_defaults(figures, changes), sources, game_minutes)
    cards = with_minutes(cards, sources, [card is None for card in old_cards], game_minutes)
    newcomers = [place for place, source in enumerate(sources) if source is not ShareSource.SETTLED]
    # A whole team's cards that are read again agree with each other already, even in what they repeat.
    as_typed = [
        typed_card if source is ShareSource.SETTLED and change.share is not None else change
        for typed_card, change, source in zip(typed_cards, changes, sources, strict=True)
    ]
    return with_figures_in_step(give_way(cards, newcomers, game_minutes), as_typed, old_cards, game_minutes)


def _changes(typed_card: TypedCard, old: Card | None) -> TypedCard:
    """Return a typed card with only what differs from the old card. An editor or a file repeats the rest."""
    figures = typed_card._asdict().items()
    changed = {field: value for field, value in figures if field == "name" or value != getattr(old, field, None)}
    return TypedCard(**changed)


def _with_defaults(figures: Sequence[dict[str, Any]], changes: Sequence[TypedCard]) -> Cards:
    """Make cards from their known figures. A share, boards and passes that are not yet known are 0."""
    spare_positions, cards = cycle((FORWARD, GUARD, FORWARD, GUARD, CENTER)), []
    for known, change in zip(figures, changes, strict=True):
        position = known.get("position") or POSITION_OF_ROLE.get(known["role"]) or next(spare_positions)
        usual = Card("", position, "", "", 100, 0, *USUAL_SCORING[position], boards=0, passes=0)
        card = usual._replace(**known)
        if change.threes is None:
            cards.append(card._replace(threes=min(card.threes, 100 - card.free_throws)))
        else:
            cards.append(card._replace(free_throws=min(card.free_throws, 100 - card.threes)))
    return tuple(cards)


def spelling_key(name: str) -> str:
    """Return a key that is equal for player names that differ only in case, accents and spacing."""
    return name_key(" ".join(name.split()))


def _old_cards(typed_cards: Sequence[TypedCard], old: Cards) -> list[Card | None]:
    """Find each typed card's player among the old cards: by real person, then by former name, then by name."""
    tests: list[Callable[[TypedCard, Card], bool]] = [
        lambda typed_card, card: typed_card.person is not None and typed_card.person == card.person,
        lambda typed_card, card: spelling_key(typed_card.formerly or "") == spelling_key(card.name),
        lambda typed_card, card: spelling_key(typed_card.name) == spelling_key(card.name),
    ]
    found: list[Card | None] = [None] * len(typed_cards)
    for is_same in tests:
        for place, typed_card in enumerate(typed_cards):
            if found[place] is None:
                found[place] = next((card for card in old if is_same(typed_card, card) and card not in found), None)
    return found


def _fill_open_roles(cards: list[dict[str, Any]]) -> None:
    """Give each role that nobody holds to a player who has none. Those who score most in a season come first."""
    taken = {card.get("role") for card in cards}
    roles = assign_roles(
        (role for role in ROLES if role not in taken),
        {place: card.get("position") for place, card in enumerate(cards) if "role" not in card},
        lambda place, _: (cards[place].get("share", 0) * cards[place].get("plays", 100),),
    )
    for place, card in enumerate(cards):
        card.setdefault("role", roles.get(place, ""))

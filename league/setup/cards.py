"""Turn valid card drafts into complete cards, by giving a default to every figure that was left out."""

from collections.abc import Callable, Sequence
from itertools import count, cycle
from typing import Any

from engine.players.cards import CENTER, FORWARD, GUARD, POSITION_OF_ROLE, Card, Cards
from engine.rules.matchup import ROLES
from league.competition.card_drafts import CardDraft
from league.competition.naming import name_key

_SHARE_OF_ROLE = dict(zip(ROLES, (25.0, 23.0, 18.0, 14.0, 10.0), strict=True))
_FIRST_BENCH_SHARE, _BENCH_DECAY = 11.0, 0.8
_MAX_TOTAL_WITH_DEFAULTS = 98  # the percent of a team's points that its shares may reach when some are defaults
_LEAST_SHARE = 1.0
# Each position's default threes, free throws, boards and passes.
_STYLE = {GUARD: (25, 18, 6, 18), FORWARD: (14, 20, 11, 8), CENTER: (0, 22, 16, 4)}
_STYLE_FIELDS = ("threes", "free_throws", "boards", "passes")
_NEAREST_POSITION = {GUARD: FORWARD, FORWARD: GUARD, CENTER: FORWARD}


def complete_cards(drafts: Sequence[CardDraft], pace: int, old: Cards = ()) -> Cards:
    """Return complete cards.

    A player found among the `old` cards keeps the serial and every figure that was not typed.
    """
    new_serials = count(1 + max((card.serial for card in old), default=-1))
    typed_roles = {draft.role for draft in drafts}
    cards: list[dict[str, Any]] = []
    for draft, old_card in zip(drafts, _old_cards(drafts, old), strict=True):
        figures = draft._replace(person=None, formerly=None)._asdict()
        typed = {field: value for field, value in figures.items() if value is not None}
        typed["name"] = " ".join(draft.name.split())
        kept = old_card._asdict() if old_card else {"serial": next(new_serials)}
        if kept.get("role") in typed_roles or not kept.get("role"):
            kept.pop("role", None)
        if draft.share is None and draft.average is not None and (not old_card or draft.average != old_card.average):
            typed["share"] = 100 * draft.average / pace
        cards.append(kept | typed)
    _assign_roles(cards)
    _assign_shares(cards, [draft.share is not None for draft in drafts])
    spare_positions = cycle((FORWARD, GUARD, FORWARD, GUARD, CENTER))
    for card, draft in zip(cards, drafts, strict=True):
        card["position"] = card.get("position") or POSITION_OF_ROLE.get(card["role"]) or next(spare_positions)
        for field, usual in (
            ("rating", ""),
            ("plays", 100),
            *zip(_STYLE_FIELDS, _STYLE[card["position"]], strict=True),
        ):
            card.setdefault(field, usual)
        adjustable, fixed = ("threes", "free_throws") if draft.threes is None else ("free_throws", "threes")
        card[adjustable] = min(card[adjustable], 100 - card[fixed])
    return tuple(Card(**card) for card in cards)


def spelling_key(name: str) -> str:
    """Return a key that is equal for player names that differ only in case, accents and spacing."""
    return name_key(" ".join(name.split()))


def _old_cards(drafts: Sequence[CardDraft], old: Cards) -> list[Card | None]:
    """Find each draft's player among the old cards: by real person, then by former name, then by name."""
    tests: list[Callable[[CardDraft, Card], bool]] = [
        lambda draft, card: draft.person is not None and draft.person == card.person,
        lambda draft, card: spelling_key(draft.formerly or "") == spelling_key(card.name),
        lambda draft, card: spelling_key(draft.name) == spelling_key(card.name),
    ]
    found: list[Card | None] = [None] * len(drafts)
    for is_same in tests:
        for place, draft in enumerate(drafts):
            if found[place] is None:
                found[place] = next((card for card in old if is_same(draft, card) and card not in found), None)
    return found


def _assign_roles(cards: list[dict[str, Any]]) -> None:
    """Give each open role to a player who has none.

    It goes to the player nearest to the role's position, then to the one with the highest share, then to the first
    listed.
    """
    taken = {card.get("role") for card in cards}
    open_roles = [role for role in ROLES if role not in taken]
    for distance in range(3):
        for role in open_roles[:]:
            position = POSITION_OF_ROLE[role]
            fitting = [(position, None), (_NEAREST_POSITION[position],), POSITION_OF_ROLE.values()][distance]
            if free := [card for card in cards if "role" not in card and card.get("position") in fitting]:
                max(free, key=lambda card: card.get("share", 0))["role"] = role
                open_roles.remove(role)
    for card in cards:
        card.setdefault("role", "")


def _assign_shares(cards: list[dict[str, Any]], is_typed: Sequence[bool]) -> None:
    """Give every card a share of the team's points. Shares that were not typed are scaled down until the total fits."""
    most = 100.5 if all("share" in card for card in cards) else _MAX_TOTAL_WITH_DEFAULTS
    bench = _FIRST_BENCH_SHARE
    for card in cards:
        if "share" not in card:
            card["share"] = _SHARE_OF_ROLE.get(card["role"], bench)
            bench *= 1 if card["role"] else _BENCH_DECAY
    parts = [card["share"] * card.get("plays", 100) / 100 for card in cards]
    typed_total = sum(part for part, typed in zip(parts, is_typed, strict=True) if typed)
    untyped_total = sum(parts) - typed_total
    scale = max(0, most - typed_total) / untyped_total if untyped_total and sum(parts) > most else 1
    for card, typed in zip(cards, is_typed, strict=True):
        least = min(_LEAST_SHARE, max(0.1, card["share"]))
        card["share"] = float(round(card["share"] if typed else min(100, max(least, card["share"] * scale)), 1))

"""From sound drafts to whole cards: what was left out gets a default."""

from collections.abc import Callable, Sequence
from itertools import count, cycle
from typing import Any

from engine.players.cards import CENTER, FORWARD, GUARD, POSITION_OF_ROLE, Card, Cards
from engine.rules.matchup import ROLES
from league.competition.card_drafts import CardDraft
from league.competition.naming import name_key

_SHARE_OF_ROLE = dict(zip(ROLES, (25.0, 23.0, 18.0, 14.0, 10.0), strict=True))
_FIRST_BENCH_SHARE, _BENCH_FALL = 11.0, 0.8
_MOST_DEALT = 98  # of a team's points, by shares that nobody typed
_LEAST_SHARE = 1.0
# Threes, free throws, boards and passes.
_STYLE = {GUARD: (25, 18, 6, 18), FORWARD: (14, 20, 11, 8), CENTER: (0, 22, 16, 4)}
_STYLE_FIELDS = ("threes", "free_throws", "boards", "passes")
_NEAREST = {GUARD: FORWARD, FORWARD: GUARD, CENTER: FORWARD}


def completed(drafts: Sequence[CardDraft], pace: int, old: Cards = ()) -> Cards:
    """Return whole cards. A player who is among the `old` ones keeps the serial, and whatever is not typed."""
    new_serials = count(1 + max((card.serial for card in old), default=-1))
    typed_roles = {draft.role for draft in drafts}
    cards: list[dict[str, Any]] = []
    for draft, was in zip(drafts, _old_cards(drafts, old), strict=True):
        figures = draft._replace(person=None, formerly=None)._asdict()
        typed = {field: value for field, value in figures.items() if value is not None}
        typed["name"] = " ".join(draft.name.split())
        kept = was._asdict() if was else {"serial": next(new_serials)}
        if kept.get("role") in typed_roles or not kept.get("role"):
            kept.pop("role", None)
        if draft.share is None and draft.average is not None and (not was or draft.average != was.average):
            typed["share"] = 100 * draft.average / pace
        cards.append(kept | typed)
    _deal_roles(cards)
    _deal_shares(cards, [draft.share is not None for draft in drafts])
    spare_positions = cycle((FORWARD, GUARD, FORWARD, GUARD, CENTER))
    for card, draft in zip(cards, drafts, strict=True):
        card["position"] = card.get("position") or POSITION_OF_ROLE.get(card["role"]) or next(spare_positions)
        for field, usual in (
            ("rating", ""),
            ("plays", 100),
            *zip(_STYLE_FIELDS, _STYLE[card["position"]], strict=True),
        ):
            card.setdefault(field, usual)
        yielding, firm = ("threes", "free_throws") if draft.threes is None else ("free_throws", "threes")
        card[yielding] = min(card[yielding], 100 - card[firm])
    return tuple(Card(**card) for card in cards)


def spelling_key(name: str) -> str:
    """Return what two spellings of one player's name share: all but their case, accents and spacing."""
    return name_key(" ".join(name.split()))


def _old_cards(drafts: Sequence[CardDraft], old: Cards) -> list[Card | None]:
    """Find each draft's player among the old cards: by real person, then by former name, then by name."""
    signs: list[Callable[[CardDraft, Card], bool]] = [
        lambda draft, card: draft.person is not None and draft.person == card.person,
        lambda draft, card: spelling_key(draft.formerly or "") == spelling_key(card.name),
        lambda draft, card: spelling_key(draft.name) == spelling_key(card.name),
    ]
    found: list[Card | None] = [None] * len(drafts)
    for is_same in signs:
        for place, draft in enumerate(drafts):
            if found[place] is None:
                found[place] = next((card for card in old if is_same(draft, card) and card not in found), None)
    return found


def _deal_roles(cards: list[dict[str, Any]]) -> None:
    """Each open role goes to the best, or else the first listed, of those who have none and play nearest to it."""
    taken = {card.get("role") for card in cards}
    open_roles = [role for role in ROLES if role not in taken]
    for distance in range(3):
        for role in open_roles[:]:
            position = POSITION_OF_ROLE[role]
            fitting = [(position, None), (_NEAREST[position],), POSITION_OF_ROLE.values()][distance]
            if free := [card for card in cards if "role" not in card and card.get("position") in fitting]:
                max(free, key=lambda card: card.get("share", 0))["role"] = role
                open_roles.remove(role)
    for card in cards:
        card.setdefault("role", "")


def _deal_shares(cards: list[dict[str, Any]], is_typed: Sequence[bool]) -> None:
    """Shares that nobody typed shrink together until the team's fit."""
    most = 100.5 if all("share" in card for card in cards) else _MOST_DEALT
    bench = _FIRST_BENCH_SHARE
    for card in cards:
        if "share" not in card:
            card["share"] = _SHARE_OF_ROLE.get(card["role"], bench)
            bench *= 1 if card["role"] else _BENCH_FALL
    parts = [card["share"] * card.get("plays", 100) / 100 for card in cards]
    firm = sum(part for part, typed in zip(parts, is_typed, strict=True) if typed)
    loose = sum(parts) - firm
    scale = max(0, most - firm) / loose if loose and sum(parts) > most else 1
    for card, typed in zip(cards, is_typed, strict=True):
        least = min(_LEAST_SHARE, max(0.1, card["share"]))
        card["share"] = float(round(card["share"] if typed else min(100, max(least, card["share"] * scale)), 1))

"""Record how a team's strength, coach and players change. Each state that a team has been in is one version of it."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import Cards, pack, unpack
from engine.players.lineup import deal_roles, squad_of
from engine.rules.matchup import SEASON_GAMES, Team, scaled_wins
from league.competition.card_totals import in_proportion
from league.competition.worth import MoveEffect, contribution, strength, unpack_effect, win_total


class TeamVersion(NamedTuple):
    """Holds everything about a team that can differ from one of its games to another."""

    wins: int  # `wins` and `losses` are the record that sets its strength
    losses: int
    roles: tuple[str, ...] | None
    coach: str | None
    packed_cards: str
    packed_effect: str = ""  # what its moves have done, if it has made any
    own_wins: int | None = None  # for such a team, the wins of 82 that it would play as without them
    injured: frozenset[int] = frozenset()  # the serials of those who miss a game; set only by `version_for_game`

    @property
    def cards(self) -> Cards:
        return unpack(self.packed_cards)

    @property
    def rating(self) -> int:
        """Return the strength in wins out of 82."""
        return scaled_wins(Team("", self.wins, self.losses))


@lru_cache(maxsize=1024)
def version_for_game(
    version: TeamVersion, injured: frozenset[int], game_minutes: int, rates_roles: bool
) -> TeamVersion:
    """Return a team as it takes the floor: weakened by its injuries, and with its shots shared out after its trades.

    With `rates_roles`, a role has the rating of the player who holds it in that game.
    """
    cards = version.cards
    effect = unpack_effect(version.packed_effect) if version.packed_effect else MoveEffect(0, (), 0, 0)
    own_wins = version.rating if version.own_wins is None else version.own_wins
    if injured := injured & {card.serial for card in cards}:
        everyone = [contribution(card, game_minutes, own_wins) for card in cards]
        fit = [one for card, one in zip(cards, everyone, strict=True) if card.serial not in injured or one.worth < 0]
        stand_ins = dict(effect.stand_ins).values()
        if loss := strength([*everyone, *stand_ins]) - strength([*fit, *stand_ins]):
            wins = win_total(own_wins, effect.shift - loss)
            version = version._replace(wins=wins, losses=SEASON_GAMES - wins)
        if rates_roles:
            holders = deal_roles(squad_of(cards), [*(card.serial not in injured for card in cards), 0], one_each=True)
            version = version._replace(roles=tuple(cards[one].rating if one < len(cards) else "" for one in holders))
    if version.packed_effect and cards:
        cards = in_proportion(cards, effect.total_share, effect.total_minutes, game_minutes)
    return version._replace(packed_cards=pack(cards), injured=injured)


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
    for wins, losses, roles, coach, cards, effect, own_wins, _ in versions:
        moved = [effect, own_wins] if effect else []
        rows.append([wins, losses, roles, coach, None if cards == previous_cards else cards, *moved])
        previous_cards = cards
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) if rows else ""


@lru_cache(maxsize=1024)
def unpack_versions(text: str) -> Sequence[TeamVersion]:
    versions: list[TeamVersion] = []
    for wins, losses, roles, coach, cards, *moved in json.loads(text) if text else ():
        packed_cards = versions[-1].packed_cards if cards is None else cards
        versions.append(TeamVersion(wins, losses, roles and tuple(roles), coach, packed_cards, *moved))
    return tuple(versions)

"""Divide a team's points and minutes among cards whose user gave only some, and make room for typed newcomers."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from math import exp

from engine.players.cards import Card, Cards
from engine.players.minutes import ON_THE_FLOOR
from engine.rules.matchup import ROLES
from league.competition.card_totals import ALL_SHARES, MOST_SHARES, total_minutes, total_share, with_minutes_scaled
from league.competition.typed_cards import TypedCard

_SHARE_OF_ROLE = dict(zip(ROLES, (25.0, 23.0, 18.0, 14.0, 10.0), strict=True))
_FIRST_BENCH_SHARE, _BENCH_DECAY = 11.0, 0.8
_LEAST_SHARE = 1.0
# These are percentages of a team's points. The first two are what its shares may reach with defaults, and without.
_MOST_WITH_DEFAULTS, _MOST_WITH_AVERAGES = 98, 100.5
_WHOLE_TEAM = 75  # typed shares that reach this describe a whole team, and not a few of its players
_LEFT_FOR_SETTLED = 25
# On a full team, a newcomer with no figures still gets this part of the default share.
_LEAST_FOR_NEWCOMER = 1 / 3

# Minutes rise with a player's share, and level off at this part of the game. Real cards rise at the usual rate.
_MOST_OF_A_GAME = 44 / 48
_SLOWEST_RISE, _USUAL_RISE, _FASTEST_RISE = 0.04, 0.08, 0.3
_HALVINGS = 12

_MOST_MINUTES = 1.03  # rounding and overtime take real teams up to 3% over their minutes
_LEAST_KEPT = 0.1  # however much the newcomers take, a teammate keeps this part


class ShareSource(Enum):
    """Says where a card's share comes from, which decides who gives way when a team has too much."""

    SETTLED = auto()  # the team as it stands, which gives way to all the others
    TYPED = auto()
    AVERAGE = auto()  # or the old card of a player who returns, or who now plays more or less
    DEFAULT = auto()


def share_sources(
    typed_cards: Sequence[TypedCard], changes: Sequence[TypedCard], old_cards: Sequence[Card | None], former: Cards
) -> list[ShareSource]:
    """Return the source of each typed card's share. `changes` have only what differs from the old cards."""
    typed_total = sum(
        (change.share or 0) * (typed_card.plays or 100) / 100
        for typed_card, change in zip(typed_cards, changes, strict=True)
    )
    is_whole_team = typed_total >= _WHOLE_TEAM

    def source(typed_card: TypedCard, change: TypedCard, old: Card | None) -> ShareSource:
        # So an exported roster with a scorer added means the same, whichever team reads it and however often.
        if is_whole_team and typed_card.share is None and typed_card.average is not None:
            return ShareSource.AVERAGE
        if change.share is not None:
            return ShareSource.SETTLED if is_whole_team else ShareSource.TYPED
        takes_new_part = old and (old in former or change.plays is not None or change.minutes is not None)
        if change.average is not None or takes_new_part:
            return ShareSource.AVERAGE
        return ShareSource.SETTLED if old else ShareSource.DEFAULT

    return list(map(source, typed_cards, changes, old_cards))


def with_shares(cards: Cards, sources: Sequence[ShareSource], game_minutes: int) -> Cards:
    """Give default shares where there are none. Scale down the defaults, and then the averages, to fit the team."""
    defaults, averages, settled = (
        {place for place, own in enumerate(sources) if own is source}
        for source in (ShareSource.DEFAULT, ShareSource.AVERAGE, ShareSource.SETTLED)
    )
    cards = _with_default_shares(cards, defaults, game_minutes)
    cards = _scaled_to_fit(cards, defaults, _MOST_WITH_DEFAULTS, _LEAST_FOR_NEWCOMER if settled else 0)
    to_be_given_up = max(0, total_share(cards[place] for place in settled) - _LEFT_FOR_SETTLED)
    cards = _scaled_to_fit(cards, averages, _MOST_WITH_AVERAGES + to_be_given_up)
    return tuple(card._replace(share=float(round(min(ALL_SHARES, card.share), 1))) for card in cards)


def _with_default_shares(cards: Cards, places: Collection[int], game_minutes: int) -> Cards:
    """Give these cards a share by their minutes, or else by their roles or their places on the bench."""
    filled, bench = list(cards), _FIRST_BENCH_SHARE
    for place in sorted(places):
        card = cards[place]
        if card.minutes is not None:
            share = ALL_SHARES * card.minutes / (ON_THE_FLOOR * game_minutes)
        elif card.role:
            share = _SHARE_OF_ROLE[card.role]
        else:
            share, bench = bench, bench * _BENCH_DECAY
        filled[place] = card._replace(share=share)
    return tuple(filled)


def _scaled_to_fit(cards: Cards, places: Collection[int], most: float, least_scale: float = 0) -> Cards:
    """Scale down the shares of the cards at these places, until the team's total is `most`."""
    excess, own = total_share(cards) - most, total_share(cards[place] for place in places)
    if excess <= 0 or not own:
        return cards
    scale = max(least_scale, 1 - excess / own)
    return tuple(
        card._replace(share=max(card.share * scale, min(card.share, _LEAST_SHARE))) if place in places else card
        for place, card in enumerate(cards)
    )


def with_minutes(cards: Cards, sources: Sequence[ShareSource], is_new: Sequence[bool], game_minutes: int) -> Cards:
    """Give minutes to the new cards that have none, so that the team fills as much of the game as of the scoring."""
    needs_minutes = [new and card.minutes is None for card, new in zip(cards, is_new, strict=True)]

    def filled(rise: float) -> Cards:
        return tuple(
            card._replace(minutes=_minutes_for(card.share, rise, game_minutes)) if needs else card
            for card, needs in zip(cards, needs_minutes, strict=True)
        )

    others_give_way = any(
        source is ShareSource.SETTLED and not needs for source, needs in zip(sources, needs_minutes, strict=True)
    )
    if others_give_way or not any(needs_minutes):
        return filled(_USUAL_RISE)
    room = ON_THE_FLOOR * game_minutes * min(1, total_share(cards) / ALL_SHARES)
    # Beside typed minutes, one player whose cell is empty must not take all that is left.
    low, high = _SLOWEST_RISE, _FASTEST_RISE if all(needs_minutes) else _USUAL_RISE
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if total_minutes(filled(middle), game_minutes) > room else (middle, high)
    return filled(low)


def _minutes_for(share: float, rise: float, game_minutes: int) -> float:
    return max(1.0, round(game_minutes * _MOST_OF_A_GAME * (1 - exp(-rise * share)), 1))


def give_way(cards: Cards, newcomers: Collection[int], game_minutes: int) -> Cards:
    """Return a team's cards, with room for the `newcomers` (indexes of cards) to score and play as their cards say.

    The other players give up shots and minutes in proportion, until the team fits in a game. Their rebounds, assists
    and so on fall with their minutes, and all else stays. A team that already fits is returned as it is.
    """
    if not newcomers:
        return cards
    joining = [cards[place] for place in newcomers]
    shots_kept = _part_kept(total_share(cards), total_share(joining), ALL_SHARES, MOST_SHARES)
    all_minutes = ON_THE_FLOOR * game_minutes
    time_kept = _part_kept(
        total_minutes(cards, game_minutes),
        total_minutes(joining, game_minutes),
        all_minutes,
        all_minutes * _MOST_MINUTES,
    )
    return tuple(
        card if place in newcomers else _reduced(card, shots_kept, time_kept) for place, card in enumerate(cards)
    )


def _part_kept(total: float, of_newcomers: float, room: float, most: float) -> float:
    """Return the part of their shots or minutes that the teammates keep."""
    if total <= most or total <= of_newcomers:
        return 1
    return max(_LEAST_KEPT, (room - of_newcomers) / (total - of_newcomers))


def _reduced(card: Card, shots_kept: float, time_kept: float) -> Card:
    if shots_kept < 1:
        card = card._replace(share=round(card.share * shots_kept, 1))
    return with_minutes_scaled(card, time_kept)

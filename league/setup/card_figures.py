"""Keep a card's figures in step where two of them say the same thing, such as `rebounds` and `boards`."""

from collections.abc import Sequence
from typing import Any

from engine.players.cards import Card, Cards, usual_minutes
from engine.players.rates import PER_36_MINUTES, USUAL_PERCENT
from league.competition.typed_cards import MOST_REBOUNDS_OR_ASSISTS, TypedCard

# Each average, and the field that has it as a percentage of the team's.
_PART_OF_TEAM = {"rebounds": "boards", "assists": "passes"}


def with_figures_in_step(
    cards: Cards, changes: Sequence[TypedCard], old_cards: Sequence[Card | None], game_minutes: int
) -> Cards:
    """Return the cards, with each figure that was not typed following one that was."""
    of_team = {average: sum(_usual(card, average, game_minutes) for card in cards) for average in _PART_OF_TEAM}
    in_step = []
    for card, change, old in zip(cards, changes, old_cards, strict=True):
        following: dict[str, Any] = {}
        for average, part in _PART_OF_TEAM.items():
            own_part = round(100 * _usual(card, average, game_minutes) / (of_team[average] or 1))
            typed_average, typed_part = getattr(change, average), getattr(change, part)
            if typed_part is None and (typed_average is not None or old is None):
                following[part] = own_part
            # A part of 0 means that the figure was not kept, and one that is 1 away is only rounded differently.
            elif typed_average is None and typed_part and abs(typed_part - own_part) > 1:
                following[average] = round(min(MOST_REBOUNDS_OR_ASSISTS, of_team[average] * typed_part / 100), 1)
        if change.two_percent is None and change.field_goal_percent is not None:
            following["two_percent"] = _two_percent(card, change.field_goal_percent)
        in_step.append(_with_possible_rebounds(card._replace(**following), change))
    return tuple(in_step)


def _usual(card: Card, average: str, game_minutes: int) -> float:
    """Return one of a player's averages, or what a game would fill in for it."""
    own: float | None = getattr(card, average)
    return PER_36_MINUTES[card.position][average] * usual_minutes(card, game_minutes) / 36 if own is None else own


def _two_percent(card: Card, field_goal_percent: float) -> float:
    """Return the percentage of twos that gives this percentage of all field goals, with the card's threes."""
    twos, threes = (100 - card.threes - card.free_throws) / 2, card.threes / 3
    if not (twos and field_goal_percent):
        return field_goal_percent
    threes_tried = threes / (card.three_percent or USUAL_PERCENT["three_percent"])
    twos_tried = (twos + threes) / field_goal_percent - threes_tried
    return round(min(100.0, twos / twos_tried), 1) if twos_tried > 0 else field_goal_percent


def _with_possible_rebounds(card: Card, change: TypedCard) -> Card:
    """Keep the offensive rebounds within all the rebounds, by changing whichever was not typed."""
    if card.rebounds is None or card.offensive_rebounds is None or card.offensive_rebounds <= card.rebounds:
        return card
    if change.offensive_rebounds is None:
        return card._replace(offensive_rebounds=card.rebounds)
    return card._replace(rebounds=card.offensive_rebounds)

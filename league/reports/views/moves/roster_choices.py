"""List the players whom a team can trade today, for a form to offer."""

from typing import NamedTuple

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.competition.worth import worth_of
from league.market.transfers import injured_players, present_cards
from league.text import count_of


class PlayerChoice(NamedTuple):
    """Holds one player as a form offers the player."""

    id: str
    name: str
    worth: float
    about: str  # the position, the scoring average and any injury


def roster_choices(situation: Situation, team: Entrant) -> list[PlayerChoice]:
    """Return the players who are on a team today, those of most worth first."""
    injured, choices = injured_players(situation), []
    for card in present_cards(situation, team):
        player = team.player_id(card)
        about = [
            card.position,
            "" if card.average is None else f"{card.average:.1f} pts",
            f"out {count_of(injured[player], 'game')}" if injured.get(player) else "",
        ]
        choices.append(
            PlayerChoice(player, card.name, worth_of(card, team.own_rating), " · ".join(filter(None, about)))
        )
    return sorted(choices, key=lambda choice: -choice.worth)

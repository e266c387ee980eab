"""Say which real season a moved or drafted player's card is from, and name the player so that it shows."""

import re
from collections.abc import Sequence

from engine.players.cards import Card
from league.competition.facts import Competition, Entrant
from league.competition.naming import closest_names, find_player

_YEAR_FIRST = re.compile(r"\s*(?P<year>[0-9]{4})\s+(?P<name>\S.*)")
_YEAR_LAST = re.compile(r"(?P<name>.*\S)\s*\((?P<year>[0-9]{4})\)\s*")


def season_of(player_id: str) -> int | None:
    """Return the season in a real player's id, or None for any other player."""
    person, _, season = player_id.partition("@")
    return int(season) if person.isdecimal() and season.isdecimal() else None


def other_season(competition: Competition, team: int, player_id: str | None) -> int | None:
    """Return the season of a player who came to a team from another season than its own.

    A drafted league has each person only once, so there the season is not needed to tell two players apart.
    """
    season = season_of(player_id) if player_id and competition.draft is None else None
    return None if season == competition.entrants[team].real_season else season


def with_season(name: str, season: int | None) -> str:
    """Return a name such as `Michael Jordan (1996)`. A teammate's namesake already has the season in the name."""
    return name if season is None or name.endswith(f"({season})") else f"{name} ({season})"


def shown_name(competition: Competition, team: int, card: Card) -> str:
    """Return a player's name, with the card's season if the player came from another season than the team's."""
    return with_season(card.name, other_season(competition, team, card.lasting_id))


def find_cards(entrants: Sequence[Entrant], text: str) -> list[tuple[int, int]]:
    """Find a player's cards as `find_player` does, but also by `1996 Michael Jordan` or `Michael Jordan (1996)`."""
    if match := _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text):
        cards = [(one, card) for one in entrants for card in one.players.values()]
        cards = [(one, card) for one, card in cards if season_of(one.player_id(card)) == int(match["year"])]
        names = closest_names(match["name"], {card.name for _, card in cards})
        ids = {one.player_id(card) for one, card in cards if card.name in names}
        if len(ids) == 1:
            return find_player(entrants, ids.pop())
    return find_player(entrants, text)

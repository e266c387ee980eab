"""Finding a player by what someone typed."""

from collections.abc import Sequence

from league.competition.facts import Entrant
from league.competition.naming import fold, nearest
from league.errors import UnknownPlayerError
from league.text import choices


def find_player(entrants: Sequence[Entrant], text: str) -> list[tuple[int, int]]:
    """Return each card of the one player meant, as its team and serial. A trade or another season makes several."""
    cards = {(one.id, serial): card for one in entrants for serial, card in one.players.items()}
    if not cards:
        raise UnknownPlayerError("There are no players here; give a team its roster first.")
    typed, folded = fold(text), {place: fold(card.name) for place, card in cards.items()}
    found = (
        [place for place, card in cards.items() if card.name == text.strip()]
        or [place for place, name in folded.items() if name == typed]
        or [place for place, name in folded.items() if f" {name}".endswith(f" {typed}")]
        or [place for place, name in folded.items() if f" {typed} " in f" {name} "]
        or [place for place, name in folded.items() if typed and all(f" {one}" in f" {name}" for one in typed.split())]
    )
    names = list(dict.fromkeys(cards[place].name for place in found))
    if len(names) > 1:
        raise UnknownPlayerError(f"'{text}' could be {choices(names)}; use more of the name.", nearest=names)
    if found:
        return found
    if suggestion := nearest(text, {card.name: None for card in cards.values()}):
        raise UnknownPlayerError(f"No player here is called '{text}'; did you mean {suggestion}?", nearest=[suggestion])
    raise UnknownPlayerError(f"No player here is called '{text}'; check it against a team's roster.")

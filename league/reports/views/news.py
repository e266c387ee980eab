"""What a recap is made of: sentences, under topics."""

from typing import NamedTuple

from league.competition.facts import Game


class NewsItem(NamedTuple):
    """One sentence, with what it is about."""

    text: str
    team: int | None = None
    game: Game | None = None
    figure: float | None = None  # what earned it its place: a chance, a margin, a length


class Topic(NamedTuple):
    title: str
    items: list[NewsItem]

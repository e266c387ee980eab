"""What a recap is made of: paragraphs, whose sentences each know what they are about."""

from typing import NamedTuple

from engine.commentary.team_names import capitalized
from league.competition.facts import Game


class NewsItem(NamedTuple):
    text: str
    team: int | None = None
    game: Game | None = None
    figure: float | None = None  # what earned it its place: a chance, a margin, a length


class Topic(NamedTuple):
    title: str
    items: list[NewsItem]

    @property
    def text(self) -> str:
        return " ".join(item.text for item in self.items)


def news(clause: str, team: int | None = None, game: Game | None = None, figure: float | None = None) -> NewsItem:
    return NewsItem(f"{capitalized(clause)}.", team, game, figure)

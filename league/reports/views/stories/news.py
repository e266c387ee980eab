"""Define the parts of a recap: paragraphs, and sentences that record which team and game they are about."""

from typing import NamedTuple

from engine.commentary.team_names import capitalize_article
from league.competition.facts import Game


class NewsItem(NamedTuple):
    """Holds one sentence of a recap."""

    text: str
    team: int | None = None
    game: Game | None = None
    figure: float | None = None  # the number that made it news, such as a chance, a margin or a streak's length


class Topic(NamedTuple):
    """Holds one paragraph of a recap."""

    title: str
    items: list[NewsItem]

    @property
    def text(self) -> str:
        return " ".join(item.text for item in self.items)


def news_item(clause: str, team: int | None = None, game: Game | None = None, figure: float | None = None) -> NewsItem:
    """Turn a clause into a news item, with a capital letter and a period."""
    return NewsItem(f"{capitalize_article(clause)}.", team, game, figure)

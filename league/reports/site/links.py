"""Build the URL of each page. URLs are made from numbers, never from users' text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from league.competition.facts import Game
from league.reports.graphics.team_looks import Team

SEARCH_INDEX = "names.js"  # the file of a static site that lists what its search box can find


def day_key(game: Game) -> str:
    """Return the key of the game's day in a URL: its date, or else the day's number."""
    return game.date.isoformat() if game.date else str(game.day)


class Links(ABC):
    """Builds the URLs of a competition's pages. Templates receive it as `url`."""

    @abstractmethod
    def page(self, address: str) -> str: ...

    @abstractmethod
    def asset(self, name: str) -> str: ...

    def colors(self, teams: Iterable[Team]) -> str:
        """Return the URL of a style sheet with these teams' colors. A static site has one for all its teams."""
        return self.asset("colors.css")

    def search_indexes(self) -> list[str]:
        """Return the URLs of the lists in which the search box looks."""
        return [self.asset(SEARCH_INDEX)]

    def history(self, address: str = "index") -> str:
        """Return the URL of a page of the dynasty's history.

        A static site without a dynasty has no history pages, and never calls this.
        """
        raise NotImplementedError

    def season(self, number: int, name: str) -> "Links":
        """Return the links for another season of the dynasty."""
        raise NotImplementedError

    def franchise(self, team: int) -> str:
        raise NotImplementedError

    def front(self) -> str:
        return self.page("index")

    def live_draft(self) -> str:
        """Return the URL at which to follow a draft that is under way."""
        return self.page("draft")

    def team(self, team: int) -> str:
        return self.page(f"teams/{team + 1}")

    def player(self, team: int, player: int) -> str:
        return self.page(f"players/{team + 1}-{player + 1}")

    def game(self, number: int) -> str:
        return self.page(f"games/{number}")

    def series(self, first_game: int) -> str:
        """Return the URL of a series, given its first game's number. A one-game series uses the game's page instead."""
        return self.page(f"series/{first_game}")

    def day(self, game: Game) -> str:
        return self.page(f"days/{day_key(game)}")


class FileLinks(Links):
    """Builds relative URLs from one file of the static site to the others."""

    def __init__(self, address: str) -> None:
        self._root = "../" * address.count("/")

    def page(self, address: str) -> str:
        return f"{self._root}{address}.html"

    def asset(self, name: str) -> str:
        return self._root + name

"""Where each page is. Addresses come from numbers, never from users' text."""

from abc import ABC, abstractmethod

from league.competition.facts import Game


def day_key(game: Game) -> str:
    return game.date.isoformat() if game.date else str(game.day)


class Links(ABC):
    """Templates know one of these as `url`."""

    @abstractmethod
    def page(self, address: str) -> str: ...

    @abstractmethod
    def asset(self, name: str) -> str: ...

    def history(self, address: str = "index") -> str:
        """A page of its dynasty's history. Only the site of a lone competition has none, and no link to one."""
        raise NotImplementedError

    def season(self, number: int, name: str) -> "Links":
        """Those of another season of its dynasty."""
        raise NotImplementedError

    def franchise(self, team: int) -> str:
        raise NotImplementedError

    def front(self) -> str:
        return self.page("index")

    def team(self, team: int) -> str:
        return self.page(f"teams/{team + 1}")

    def player(self, team: int, player: int) -> str:
        return self.page(f"players/{team + 1}-{player + 1}")

    def game(self, number: int) -> str:
        return self.page(f"games/{number}")

    def series(self, first_game: int) -> str:
        """A series goes by the number of its first game. One of a single game has that game's page instead."""
        return self.page(f"series/{first_game}")

    def day(self, game: Game) -> str:
        return self.page(f"days/{day_key(game)}")


class FileLinks(Links):
    """From one file of the static site to the others."""

    def __init__(self, address: str) -> None:
        self._root = "../" * address.count("/")

    def page(self, address: str) -> str:
        return f"{self._root}{address}.html"

    def asset(self, name: str) -> str:
        return self._root + name

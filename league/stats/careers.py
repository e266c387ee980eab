"""Players' careers over a dynasty. A real player is known by a number, and any other by franchise and name."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from league.stats.all_time import History, Season


@dataclass(slots=True)
class Career:
    """Games, points and threes are those that count for a season's leaders."""

    name: str
    first: Season
    last: Season
    card: tuple[int, int] = (0, 0)  # the team and the serial of the last
    games: int = 0
    points: int = 0
    threes: int = 0
    later_games: int = 0
    later_points: int = 0
    games_with: dict[str, int] = field(default_factory=dict)  # by franchise

    @property
    def average(self) -> float:
        return self.points / self.games if self.games else 0.0

    @property
    def franchise(self) -> str:
        """The one that the player played most for."""
        return max(self.games_with, key=self.games_with.__getitem__)


_KNOWN: WeakKeyDictionary[History, dict[str | None, list[Career]]] = WeakKeyDictionary()


def careers(history: History, franchise: str | None = None) -> list[Career]:
    """The most points first: of whole careers, or of the part spent with one franchise."""
    known = _KNOWN.setdefault(history, {})
    if franchise not in known:
        known[franchise] = _added_up(history, franchise)
    return known[franchise]


def _added_up(history: History, franchise: str | None) -> list[Career]:
    found: dict[object, Career] = {}
    for season in history.seasons:
        keys = [team.franchise for team in season.digest.teams]
        for year in season.digest.players:
            if franchise in (None, key := keys[year.team]):
                who = (key, year.name) if year.person is None else year.person
                career = found.get(who) or found.setdefault(who, Career(name=year.name, first=season, last=season))
                career.name, career.last, career.card = year.name, season, (year.team, year.card)
                career.games += year.games
                career.points += year.points
                career.threes += year.threes
                career.later_games += year.later_games
                career.later_points += year.later_points
                career.games_with[key] = career.games_with.get(key, 0) + year.games + year.later_games
    return sorted(found.values(), key=lambda career: (-career.points, career.games))

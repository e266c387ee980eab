"""Search the real players by name, season, team, position and any figure of their cards."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from engine.errors import Field
from engine.players.cards import POSITIONS
from league.competition.naming import fold, folded_name, split_team_code
from league.errors import OptionError, errors_for_field
from league.market.real_players import RealPlayer, real_players, split_year
from league.real_leagues import teams
from league.real_leagues.leagues import EVERY_LEAGUE, leagues_named
from league.real_leagues.seasons import no_such_season, real_seasons

POSITION_NAMES = dict(zip(POSITIONS, ("guard", "forward", "center"), strict=True))
_MOST_SUGGESTED = 8


class Figure(NamedTuple):
    """Describes one figure that a search can sort by or set limits on. Its key is that of a players file."""

    key: str
    heading: str
    name: str

    @property
    def value(self) -> Callable[[RealPlayer], float | None]:
        """Return the function that reads this figure. It gives None if the figure was not kept."""
        return attrgetter(self.key if self.key == "season" else f"card.{self.key}")


FIGURES = {
    figure.key: figure
    for figure in (
        Figure("worth", "Worth", "Worth"),
        Figure("average", "PTS", "Points a game"),
        Figure("rebounds", "REB", "Rebounds a game"),
        Figure("assists", "AST", "Assists a game"),
        Figure("steals", "STL", "Steals a game"),
        Figure("blocks", "BLK", "Blocks a game"),
        Figure("minutes", "MIN", "Minutes a game"),
        Figure("offensive_rebounds", "OREB", "Offensive rebounds a game"),
        Figure("turnovers", "TO", "Turnovers a game"),
        Figure("fouls", "PF", "Fouls a game"),
        Figure("two_percent", "2P%", "Two-point percentage"),
        Figure("three_percent", "3P%", "Three-point percentage"),
        Figure("free_throw_percent", "FT%", "Free-throw percentage"),
        Figure("plays", "Plays", "Percentage of games played"),
        Figure("share", "Share", "Percentage of the team's points"),
        Figure("threes", "3P", "Percentage of points from threes"),
        Figure("free_throws", "FT", "Percentage of points from free throws"),
        Figure("boards", "Boards", "Percentage of the team's rebounds"),
        Figure("passes", "Passes", "Percentage of the team's assists"),
        Figure("age", "Age", "Age"),
        Figure("experience", "Exp", "Seasons played, 1 for a rookie"),
        Figure("season", "Season", "Season"),
    )
}
_OTHER_SPELLINGS = {fold(one.heading): key for key, one in FIGURES.items() if "%" not in one.heading} | {
    "points": "average",
    "year": "season",
}


@dataclass(frozen=True, kw_only=True)
class PlayerSearch:
    """Holds what to search for. A player must pass every test that is given."""

    text: str = ""  # the beginnings of the words of a name, perhaps with a year
    year: int | None = None
    league: str | None = None  # by default every league
    team: str | None = None
    position: str | None = None
    min: Mapping[str, float] = field(default_factory=dict)  # by figure
    max: Mapping[str, float] = field(default_factory=dict)
    sort: str | None = None
    lowest_first: bool = False

    @property
    def figures(self) -> list[Figure]:
        """Return the figures that the search sorts by or sets limits on."""
        return [_figure(key, "sort") for key in (self.sort, *self.min, *self.max) if key]


def search_players(search: PlayerSearch) -> list[RealPlayer]:
    """Return the cards that a search finds. Unless it sorts them, the best come first, or one person's in order."""
    typed_year, name, code = _split(search.text)
    year, league = typed_year if search.year is None else search.year, search.league or EVERY_LEAGUE
    if typed_year not in (None, year):
        raise OptionError(f"'{search.text}' names another season than ", Field("year"), "; give only one.")
    if year is not None and not any(year in real_seasons(one.key) for one in leagues_named(league)):
        with errors_for_field("year"):
            raise no_such_season(leagues_named(league)[0].key, year)
    order = _figure(search.sort, "sort") if search.sort else None
    tests = _tests(search, league, year)
    found = _named(real_players(league, year or 0, year or 9999), name, code)
    for test in tests:
        found = list(filter(test, found))
    if order:
        return _sorted_by(order, found, search.lowest_first)
    is_one_person = all(one.person == found[0].person for one in found)
    if is_one_person:
        return sorted(found, key=attrgetter("season"))
    return sorted(found, key=attrgetter("season_worth"), reverse=not search.lowest_first)


def suggest_players(text: str) -> list[RealPlayer]:
    """Return a few cards for a name that is being typed: each person's best season first, and then other seasons."""
    year, name, code = _split(text)
    if not name and year is None:
        return []
    players = _named(real_players(EVERY_LEAGUE, year or 0, year or 9999), name, code)
    players.sort(key=attrgetter("season_worth"), reverse=True)
    best: dict[int, RealPlayer] = {}
    for player in players:
        best.setdefault(player.person, player)
        if len(best) == _MOST_SUGGESTED:
            return list(best.values())
    return [*best.values(), *(one for one in players if best[one.person] is not one)][:_MOST_SUGGESTED]


def parse_limits(texts: Iterable[str], option: str) -> dict[str, float]:
    """Parse limits such as "rebounds=10" into numbers by figure."""
    limits = {}
    for text in texts:
        key, _, number = text.partition("=")
        try:
            limits[key] = float(number)
        except ValueError:
            raise OptionError(Field(option), f" '{text}' is not a limit; write it like rebounds=10.") from None
    return limits


def _split(text: str) -> tuple[int | None, str, str | None]:
    """Split a text into its season, its name and its team's code. The year may come first or last, or stand alone."""
    name, code = split_team_code(" ".join(text.split()))
    rest, _, last_word = name.rpartition(" ")
    for spelling in (name, f"{last_word} {rest}"):
        year, words = split_year(f"{spelling} .")  # the period stands in for a name that is not typed yet
        if year is not None:
            return year, words[:-1].strip(), code
    return None, name, code


def _named(players: list[RealPlayer], name: str, code: str | None) -> list[RealPlayer]:
    """Return the players who have a word that begins with each typed word. "oneal" finds O'Neal too."""
    if code:
        players = [one for one in players if code.upper() in one.teams]
    if not name:
        return players
    names = {one.card.name for one in players}
    for word in dict.fromkeys(fold(name).split()):
        names = {one for one in names if word in folded_name(one).replace(" ", "") and _has_word(one, word)}
    return [one for one in players if one.card.name in names]


def _has_word(name: str, start: str) -> bool:
    words = folded_name(name).split()
    return any("".join(words[at:]).startswith(start) for at in range(len(words)))


def _tests(search: PlayerSearch, league: str, year: int | None) -> list[Callable[[RealPlayer], bool]]:
    """Return a test for the search's team, its position and each of its limits."""
    tests: list[Callable[[RealPlayer], bool]] = []
    if search.team:
        with errors_for_field("team"):
            seasons = {(team.season, team.code) for team in teams.search(search.team, year, league)}
        codes = {code for _, code in seasons}
        tests.append(lambda one: not codes.isdisjoint(one.teams))
        tests.append(lambda one: any((one.season, code) in seasons for code in one.teams))
    if search.position:
        position = _position(search.position)
        tests.append(lambda one: one.card.position == position)
    tests += [_within(_figure(key, "min"), least, math.inf, "min") for key, least in search.min.items()]
    tests += [_within(_figure(key, "max"), -math.inf, most, "max") for key, most in search.max.items()]
    return tests


def _within(figure: Figure, least: float, most: float, option: str) -> Callable[[RealPlayer], bool]:
    if math.isnan(least) or math.isnan(most):
        raise OptionError(Field(option), " needs a number, such as 10.")
    read = figure.value
    return lambda player: (value := read(player)) is not None and least <= value <= most


def _sorted_by(figure: Figure, players: Sequence[RealPlayer], lowest_first: bool) -> list[RealPlayer]:
    """Sort players by a figure. Those for whom it was not kept come last."""
    read, sign = figure.value, 1 if lowest_first else -1
    return sorted(players, key=lambda one: math.inf if (value := read(one)) is None else sign * value)


def _figure(text: str, option: str) -> Figure:
    key = text.strip().lower().replace("-", "_").replace(" ", "_")
    if figure := FIGURES.get(_OTHER_SPELLINGS.get(key, key)):
        return figure
    raise OptionError(f"A card has no figure '{text}'; choose from {', '.join(FIGURES)}.", field=option)


def _position(text: str) -> str:
    for position, name in POSITION_NAMES.items():
        if fold(text) in (position.lower(), name, f"{name}s"):
            return position
    raise OptionError(f"There is no position '{text}'; choose guard, forward or center.", field="position")

"""Add up a dynasty's history from the digests of its seasons."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from engine.players.cards import Card
from league.competition.naming import name_key
from league.competition.ranking.tally import percentage
from league.stats.digest import Digest, PlayerYear, TeamYear
from league.stats.feats import Feat
from league.stats.marks import PLACES, merit
from league.stats.player_statistics import Figures, combine
from league.stats.rankings import best_few

YEAR_IN_NAME = re.compile(r"(?<![0-9])(?P<year>[12][0-9]{3})(?:(?P<dash>[-–/])(?P<end>[0-9]{4}|[0-9]{2}))?(?![0-9])")


class Season(NamedTuple):
    """Holds one season of a dynasty."""

    number: int  # its position in the dynasty, from 1; a deleted season leaves a gap
    label: str  # such as "1985–86" or "Season 3"
    digest: Digest

    @property
    def champion(self) -> "SeasonEntry | None":
        return None if self.digest.champion is None else SeasonEntry(self, self.digest.champion)


class SeasonEntry(NamedTuple):
    """Identifies one team in one season of a dynasty."""

    season: Season
    team: int

    @property
    def year(self) -> TeamYear:
        """Return the team's figures for that season."""
        return self.season.digest.teams[self.team]

    @property
    def is_champion(self) -> bool:
        return self.team == self.season.digest.champion


class AllTimeTotals(NamedTuple):
    """Holds all the seasons of one franchise or one owner, and their totals."""

    key: str
    number: int  # from 1, in order of first appearance
    name: str  # the most recent name
    entries: list[SeasonEntry]  # oldest first
    seasons: int
    wins: int
    losses: int
    titles: int
    second_places: int
    playoffs: int
    playoff_wins: int
    playoff_losses: int
    series_won: int
    series_lost: int


class Rivalry(NamedTuple):
    """Counts one franchise's wins over another."""

    wins: int = 0
    playoff_wins: int = 0
    series: int = 0


class Record(NamedTuple):
    """Holds one entry in a dynasty's record book, and the season in which it was set."""

    season: Season
    feat: Feat


class CareerYear(NamedTuple):
    """Holds one season of a career, with one team."""

    season: Season
    player: PlayerYear

    @property
    def franchise(self) -> str:
        return self.season.digest.teams[self.player.team].franchise

    def figures(self, later: bool = False) -> Figures:
        """Return the figures of the games that count for the leaders, or of those after the opening stage."""
        year, keys = self.player, self.season.digest.statistics
        games, partly_kept = (year.later_games, year.later_partly_kept) if later else (year.games, year.partly_kept)
        totals = dict(zip(keys, (year.later_totals if later else year.totals) or [0] * len(keys), strict=True))
        return Figures(games, totals, {key: 0 if totals[key] is None else games for key in keys} | partly_kept)


class Career:
    """Holds one player's seasons, oldest first, and adds them up on first use."""

    def __init__(self, years: Sequence[CareerYear]) -> None:
        self.years = years
        self.first, self.last, latest = years[0].season, years[-1].season, years[-1].player
        self.name = latest.name
        self.card = latest.team, latest.card  # the team's id and the card's serial in the last season
        self.games = sum(year.player.games for year in years)
        self.points = self.total("points")

    def total(self, key: str) -> int:
        """Return one total of `figures`, without the time that all of them take."""
        index = self.last.digest.statistics.index(key)
        return sum(year.player.totals[index] or 0 for year in self.years)

    @cached_property
    def figures(self) -> Figures:
        """Return the figures of the games that count for a season's leaders."""
        return combine([year.figures() for year in self.years])

    @cached_property
    def later_figures(self) -> Figures:
        """Return the figures of the games after the opening stage."""
        return combine([year.figures(later=True) for year in self.years])

    @property
    def franchise(self) -> str:
        """Return the franchise for which the player played most, in every stage."""
        games: Counter[str] = Counter()
        for year in self.years:
            games[year.franchise] += year.player.games + year.player.later_games
        return max(games, key=games.__getitem__)


class History:
    """Holds a dynasty's seasons, and calculates each part of its history on first use."""

    def __init__(self, digests: Sequence[tuple[int, Digest]]) -> None:
        """Take each season's number and digest, oldest first."""
        years = [(found := YEAR_IN_NAME.search(digest.title)) and found[0] for _, digest in digests]
        years_are_distinct = len(set(years) - {None}) == len(years)
        self.seasons = [
            Season(number, digest.label or (year if years_are_distinct and year else f"Season {number}"), digest)
            for (number, digest), year in zip(digests, years, strict=True)
        ]

    @cached_property
    def franchises(self) -> dict[str, AllTimeTotals]:
        """Return the franchises by key, in the order of the all-time table.

        If two have the same name, the one that stopped playing first gets its last season added to its name.
        """
        found = self._totals_by(lambda team: team.franchise, lambda team: team.name)
        used_names = set()
        for one in sorted(found.values(), key=lambda one: -one.entries[-1].season.number):
            if one.name in used_names:
                found[one.key] = one._replace(name=f"{one.name} ({one.entries[-1].season.label})")
            used_names.add(one.name)
        return found

    @cached_property
    def owners(self) -> dict[str, AllTimeTotals]:
        """Return the owners by key, in the order of the all-time table."""
        return self._totals_by(lambda team: team.owner and name_key(team.owner), lambda team: team.owner or "")

    @cached_property
    def followed(self) -> set[str]:
        """Return the keys of the franchises that the user follows in the latest season."""
        return {team.franchise for team in self.seasons[-1].digest.teams if team.followed}

    def rivalry(self, winner: str, loser: str) -> Rivalry:
        return Rivalry(*self._rivalries.get((winner, loser), ()))

    @cached_property
    def records(self) -> dict[str, list[Record]]:
        """Return the best few records of each kind. In a tie, the earlier one comes first."""
        return _best_records(self.seasons)

    def records_before(self, competition: str) -> dict[str, Record]:
        """Return the best record of each kind at the start of the season with this name."""
        earlier = list(takewhile(lambda season: season.digest.name != competition, self.seasons))
        return {kind: own[0] for kind, own in _best_records(earlier).items()}

    @cached_property
    def careers(self) -> list[Career]:
        """Return every player's career, the most points first."""
        return sorted(self._careers_by_player.values(), key=_most_points_first)

    def career_of(self, competition: str, team: int, card: Card) -> Career | None:
        """Return the career of a player of the season with this name, or None if the player has never played."""
        digest = next((one.digest for one in self.seasons if one.digest.name == competition), None)
        if digest is None:
            return None
        if year := next((one for one in digest.players if (one.team, one.card) == (team, card.serial)), None):
            return self._careers_by_player.get(_identity_in(digest, year))
        return self._careers_by_player.get(_identity(card.person, digest.teams[team].franchise, card.name))

    @cached_property
    def _careers_by_player(self) -> dict[object, Career]:
        return _careers(self.seasons, None)

    def careers_with(self, franchise: str) -> list[Career]:
        """Return the parts of careers that were spent with one franchise, the most points first."""
        return sorted(_careers(self.seasons, franchise).values(), key=_most_points_first)

    @cached_property
    def _rivalries(self) -> dict[tuple[str, str], list[int]]:
        sums: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
        for season in self.seasons:
            keys = [team.franchise for team in season.digest.teams]
            for winner, loser, wins, playoff_wins, series in season.digest.meetings:
                own = sums[keys[winner], keys[loser]]
                own[0] += wins
                own[1] += playoff_wins
                own[2] += series
        return dict(sums)

    def _totals_by(
        self, key_of: Callable[[TeamYear], str | None], name_of: Callable[[TeamYear], str]
    ) -> dict[str, AllTimeTotals]:
        """Group the teams' seasons by `key_of` and add up each group, the most wins first."""
        entries = defaultdict(list)
        for season in self.seasons:
            for team, year in enumerate(season.digest.teams):
                if key := key_of(year):
                    entries[key].append(SeasonEntry(season, team))
        found = [
            _add_up_entries(key, at, name_of(own[-1].year), own) for at, (key, own) in enumerate(entries.items(), 1)
        ]
        found.sort(key=lambda one: (-one.wins, -percentage(one.wins, one.losses), -one.titles))
        return {one.key: one for one in found}


def _add_up_entries(key: str, number: int, name: str, entries: list[SeasonEntry]) -> AllTimeTotals:
    years = [entry.year for entry in entries]
    return AllTimeTotals(
        key=key,
        number=number,
        name=name,
        entries=entries,
        seasons=len({entry.season.number for entry in entries}),
        wins=sum(year.wins for year in years),
        losses=sum(year.losses for year in years),
        titles=sum(entry.is_champion for entry in entries),
        second_places=sum(entry.team == entry.season.digest.runner_up for entry in entries),
        playoffs=sum(year.in_playoffs for year in years),
        playoff_wins=sum(year.playoff_wins for year in years),
        playoff_losses=sum(year.playoff_losses for year in years),
        series_won=sum(year.series_won for year in years),
        series_lost=sum(year.series_lost for year in years),
    )


def _identity(person: int | None, franchise: str, name: str) -> object:
    """Identify a player through a dynasty: a real one by a number, and any other by franchise and name."""
    return (franchise, name) if person is None else person


def _identity_in(digest: Digest, year: PlayerYear) -> object:
    """Identify the player of one season. A trade does not split a career, and a second card does not add to one."""
    if year.second_card:
        return year.person, year.second_card
    return _identity(year.person, digest.teams[year.first_team].franchise, year.name)


def _most_points_first(career: Career) -> tuple[int, int]:
    return -career.points, career.games


def _careers(seasons: Sequence[Season], franchise: str | None) -> dict[object, Career]:
    """Collect each player's seasons, with one franchise or with all."""
    by_player: dict[object, list[CareerYear]] = defaultdict(list)
    for season in seasons:
        keys = [team.franchise for team in season.digest.teams]
        for year in season.digest.players:
            if franchise in (None, keys[year.team]):
                by_player[_identity_in(season.digest, year)].append(CareerYear(season, year))
    return {identity: Career(years) for identity, years in by_player.items()}


def _best_records(seasons: Sequence[Season]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = defaultdict(list)
    for season in seasons:
        for kind, feats in season.digest.feats.items():
            found[kind] += [Record(season, feat) for feat in feats]
    return {kind: _best_of_kind(kind, own) for kind, own in found.items()}


def _best_of_kind(kind: str, records: Sequence[Record]) -> list[Record]:
    """Return the best few records of one kind.

    The last one counts the tied records that are left out, whether here or in their own seasons' digests.
    """
    best = best_few(records, PLACES, lambda one: merit(kind, one.feat.figure))
    last, more = best[-1]
    more += sum(one.feat.more for one in records if one.feat.figure == last.feat.figure)
    return [*(one for one, _ in best[:-1]), last._replace(feat=last.feat._replace(more=more))]

"""Define the facts that are stored about a competition, and the games that are derived from them."""

import datetime
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.players.cards import Card, Cards, player_id, unpack
from engine.rules.house_rules import REAL_EXPERIENCE
from engine.rules.matchup import GAME_MINUTES, HOME_EDGE, PRINTED_PACE, SEASON_GAMES, Team, scaled_wins
from league.competition.formats.format import WHOLE_FIELD, Format
from league.competition.moves import PlayerDraft, RosterMove
from league.competition.off_season import OffSeason
from league.competition.team_versions import (
    TeamVersion,
    after_roster_change,
    pack_versions,
    unpack_versions,
    version_for_game,
)
from league.competition.worth import MoveEffect, pack_effect, unpack_effect, win_total

# Players miss games in a regular season, in every game, or in none. A competition that was stored before there were
# absences keeps its nightly draw of who dresses, and so its scorers.
Absences = Literal["season", "always", "never", "nightly"]


class Entrant(NamedTuple):
    """Holds one team of a competition, as the team is today. Its id is its index among the entrants.

    Its wins and losses are the record that it was entered with, which for a real team is the real one. For its
    strength, coach or cards in a particular game, use `Competition.team_in`.
    """

    id: int
    code: str
    name: str
    wins: int
    losses: int
    conference: str | None = None
    division: str | None = None
    group: str | None = None
    seed: int | None = None  # set in advance, and only in tournaments and playoffs-only seasons
    roles: tuple[str, ...] | None = None
    origin: str | None = None  # a real team's code and season, as CHI-1996
    withdrawn: int = 0  # 1 for the first team to withdraw, and so on
    left_in: int = 0  # the first opening-stage round after it gave up its place by withdrawing; else 0
    pace: int = PRINTED_PACE
    three_point_line: bool = True
    coach: str | None = None
    packed_cards: str = ""  # this competition's own copy of the player cards
    franchise: str | None = None  # the key of the franchise that it continues; `franchise_key` gives the default
    owner: str | None = None
    given_rating: int | None = None  # a strength in wins out of 82, which overrides its record
    packed_versions: str = ""  # its earlier versions; `Competition.with_entrant` adds to them
    game_minutes: int = GAME_MINUTES  # the length of its league's games
    not_kept: tuple[str, ...] = ()  # the figures of a stat line that its era did not keep
    home_edge: int = HOME_EDGE  # what playing at home was worth in its season
    packed_effect: str = ""  # what its trades, releases and draft have done to it
    colors: str | None = None  # those that its owner chose, as `Colors` writes them; `colors_of` gives any team's

    @property
    def cards(self) -> Cards:
        return unpack(self.packed_cards)

    @property
    def table(self) -> str:
        """Return the name of the standings table that the team is in: its group, its conference or the whole field."""
        return self.group or self.conference or WHOLE_FIELD

    @property
    def real_record(self) -> tuple[int, int] | tuple[None, None]:
        """Return a real team's wins and losses. A made-up team has none."""
        return (self.wins, self.losses) if self.origin else (None, None)

    @property
    def real_season(self) -> int | None:
        return int(self.origin[-4:]) if self.origin else None

    @property
    def effect(self) -> MoveEffect | None:
        return unpack_effect(self.packed_effect) if self.packed_effect else None

    @property
    def effect_without_shift(self) -> str:
        """Return its packed effect for when it gets a new rating, which already counts the strength of its moves."""
        return pack_effect(self.effect._replace(shift=0)) if self.effect else ""

    @property
    def rating(self) -> int:
        """Return the team's strength today, in wins out of 82, with nobody injured."""
        return win_total(self.own_rating, self.effect.shift) if self.effect else self.own_rating

    @property
    def own_rating(self) -> int:
        """Return the wins out of 82 that the team would play as if it had made no move."""
        return self.entered_rating if self.given_rating is None else self.given_rating

    @property
    def entered_rating(self) -> int:
        """Return the record that the team was entered with, scaled to wins out of 82."""
        return scaled_wins(Team(self.name, self.wins, self.losses))

    @property
    def today(self) -> TeamVersion:
        """Return the current version of the team, which plays all the games that have not begun."""
        given = self.rating if self.effect and self.effect.shift else self.given_rating
        wins, losses = (self.wins, self.losses) if given is None else (given, SEASON_GAMES - given)
        own_wins = self.own_rating if self.packed_effect else None
        return TeamVersion(wins, losses, self.roles, self.coach, self.packed_cards, self.packed_effect, own_wins)

    @property
    def versions(self) -> tuple[TeamVersion, ...]:
        """Return every version, from the first to today's. A version's number is its index here."""
        return (*unpack_versions(self.packed_versions), self.today)

    @property
    def version_number(self) -> int:
        """Return the number of today's version."""
        return len(unpack_versions(self.packed_versions))

    @property
    def players(self) -> dict[int, Card]:
        """Return the latest card of everyone who has been on the team, keyed and sorted by serial."""
        latest = {card.serial: card for version in self.versions for card in version.cards}
        return dict(sorted(latest.items()))

    @property
    def former_players(self) -> Cards:
        present = {card.serial for card in self.cards}
        return tuple(card for serial, card in self.players.items() if serial not in present)

    def in_era_of(self, other: "Entrant") -> "Entrant":
        """Return this team with all that another team has from its league and season, such as its pace."""
        return self._replace(
            pace=other.pace,
            three_point_line=other.three_point_line,
            game_minutes=other.game_minutes,
            not_kept=other.not_kept,
            home_edge=other.home_edge,
        )

    def player_id(self, card: Card) -> str:
        return player_id(card, self.code, self.real_season)


def table_sizes(entrants: Iterable[Entrant]) -> Counter[tuple[str, str | None]]:
    """Count the teams in each table and each division. The keys are (table, division), as in a `Seed`."""
    return Counter(
        key for one in entrants for key in {(one.table, one.division), (one.table, None), (WHOLE_FIELD, None)}
    )


class Fixture(NamedTuple):
    """Holds one scheduled game of the opening stage. The game's number is its position in the schedule, from 1."""

    round: int
    date: datetime.date | None
    visitor: int
    home: int


class Result(NamedTuple):
    """Holds what is known about one game. Forfeits are derived from withdrawals, and are never stored."""

    visitor: int
    home: int
    status: Literal["final", "begun", "dropped", "forfeit"] = "final"
    visitor_points: int = 0
    home_points: int = 0
    lines: tuple[tuple[int, int], ...] | None = None
    rolls: tuple[int, ...] | None = None
    date: datetime.date | None = None  # only if an imported file gave one
    own_host: bool = False  # a file named the home team, which overrides the series' home pattern
    versions: tuple[int, int] = (0, 0)  # team versions at tip-off (visitor, home); `Competition` sets them
    # These are the injuries that kept players out, as places among the moves. None means not yet resolved.
    injuries: tuple[int, ...] | None = ()

    @property
    def has_started(self) -> bool:
        """Check whether the game has points or rolls."""
        return self.status in ("final", "begun")

    def points_of(self, team: int) -> int:
        return self.home_points if team == self.home else self.visitor_points


class Competition(NamedTuple):
    """Holds everything that is stored about a competition. `resolve` derives the standings, brackets and champion."""

    name: str
    kind: Literal["season", "tournament"]
    seed: int
    rules: frozenset[str]
    format: Format
    entrants: tuple[Entrant, ...]
    fixtures: tuple[Fixture, ...]
    results: dict[int, Result]  # by game number
    settlements: tuple[tuple[int, ...], ...] = ()  # the orders that the commissioner gave to tied teams, oldest first
    year: int | None = None
    regular_season_end: datetime.date | None = None  # set only for a playoffs-only season
    tiebreakers: tuple[Result, ...] = ()  # extra games that settled a tie, in order of play
    title: str | None = None  # set only if the user chose one
    followed: tuple[int, ...] = ()  # the entrants whose games its users play themselves
    notes: dict[int, str] = {}  # noqa: RUF012  # by game number; never changed in place
    off_season: OffSeason | None = None  # the off-season before this season, in a dynasty
    server_dice: bool = False  # hmb makes every roll, at random instead of from the seed
    absences: Absences = "season"
    first_dates: dict[int, datetime.date] = {}  # noqa: RUF012  # of the games that were moved, by game number
    moves: tuple[RosterMove, ...] = ()  # oldest first
    draft: PlayerDraft | None = None
    trade_deadline: int | None = None  # the last day on which owners may trade, as in `Game.day`; 0 turns trades off

    @property
    def is_drafting(self) -> bool:
        return self.draft is not None and self.draft.next_turn is not None

    @property
    def shown_title(self) -> str:
        """Return the heading for the competition's pages and posts."""
        return self.title or (self.format.title.removesuffix(" season") if self.year else self.name)

    @property
    def dated(self) -> bool:
        return self.regular_season_end is not None or bool(self.fixtures and self.fixtures[0].date)

    @property
    def unplaced(self) -> set[int]:
        """Return the teams that rank last whatever their record, because they withdrew or folded."""
        return {entrant.id for entrant in self.entrants if entrant.left_in or entrant.origin in self.format.folded}

    def teams_with_people(self, linked: Iterable[int]) -> set[int]:
        """Return the teams that are followed, have a named owner, or are `linked`. The computer runs the others."""
        return {*self.followed, *(team.id for team in self.entrants if team.owner), *linked}

    @property
    def table_word(self) -> str:
        """Return the word after a table's name, as in "Eastern Conference". A user's own league has no such word."""
        if self.format.tables_called is not None or self.year is None:
            return self.format.tables_called or ""
        return "Conference" if self.entrants[0].division else "Division"

    def team_in(self, game: "Game", team: int) -> TeamVersion:
        """Return a team as it was when a game began. For a game that has not begun, return it as it is today."""
        entrant = self.entrants[team]
        version = entrant.today
        if entrant.packed_versions:
            version = entrant.versions[self._version_number(game.score or self.results.get(game.number), team)]
        if not (game.injuries or version.packed_effect):
            return version
        injured = (self.moves[place].serial for place in game.injuries if self.moves[place].injured_team == team)
        return self.version_for_game(team, version, frozenset(injured))

    def version_for_game(self, team: int, version: TeamVersion, injured: frozenset[int]) -> TeamVersion:
        """Return a version of a team as it plays while the players with these serials are injured."""
        return version_for_game(version, injured, self.entrants[team].game_minutes, REAL_EXPERIENCE in self.rules)

    def _version_number(self, stored: Result | None, team: int) -> int:
        if stored and stored.has_started and team in (stored.visitor, stored.home):
            return stored.versions[team == stored.home]
        return self.entrants[team].version_number

    def with_entrant(self, new: Entrant) -> "Competition":
        """Change a team. If its strength, coach or players differ, its old state is saved as a version."""
        old = self.entrants[new.id]
        if new.today != old.today:
            earlier = (after_roster_change(version, new.cards) for version in old.versions)
            new = new._replace(packed_versions=pack_versions(earlier))
        return self.with_replacement(new)

    def with_replacement(self, new: Entrant) -> "Competition":
        """Put another team in the place of one that has not played."""
        return self._replace(entrants=tuple(new if one.id == new.id else one for one in self.entrants))

    def with_results(self, results: dict[int, Result]) -> "Competition":
        """Enter, continue or correct games."""
        return self._replace(results=self.results | {n: self.with_versions(n, one) for n, one in results.items()})

    def with_versions(self, number: int, result: Result) -> Result:
        """Return a game's new result with its team versions set: the stored ones if the game began, else today's."""
        stored = self.results.get(number)
        versions = self._version_number(stored, result.visitor), self._version_number(stored, result.home)
        if self.moves and result.has_started:
            has_begun = stored and stored.has_started and {stored.visitor, stored.home} == {result.visitor, result.home}
            result = result._replace(injuries=stored.injuries if stored and has_begun else result.injuries or None)
        return result._replace(versions=versions) if result.has_started and versions != result.versions else result

    def without_results(self, numbers: Iterable[int]) -> "Competition":
        gone = set(numbers)
        return self._replace(results={number: one for number, one in self.results.items() if number not in gone})


class Game(NamedTuple):
    """Holds a game whose teams are known and which is certain to be played."""

    number: int
    stage: str
    round: int
    day: int  # the date's ordinal, or a count from 1 in a competition without dates
    date: datetime.date | None
    visitor: int
    home: int
    result: Result | None = None  # final or forfeited
    winner: int | None = None
    begun: tuple[int, ...] = ()  # the rolls of a game left unfinished
    series: str | None = None
    index: int = 0  # type: ignore[assignment]  # its position in its series, from 1
    ready: bool = True  # every earlier game of its series has a result
    injuries: tuple[int, ...] = ()  # those that keep players of either team out, as places among the moves

    @property
    def playing_order(self) -> tuple[int, int]:
        """Return a key that is lower for a game that comes earlier."""
        return self.day, self.number

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.opponent(self.winner)

    @property
    def score(self) -> Result | None:
        """Return the result if the game was played, or None if it is unplayed or forfeited."""
        return self.result if self.result and self.result.status == "final" else None

    @property
    def rolls(self) -> tuple[int, ...]:
        """Return the rolls that are known, whether the game is finished or not."""
        return self.result.rolls or () if self.result else self.begun

    @property
    def has_started(self) -> bool:
        """Check whether the game has points or rolls. A forfeit has neither."""
        return bool(self.score or self.begun)

    @property
    def forfeited_by(self) -> int | None:
        return None if self.score else self.loser

    def opponent(self, team: int) -> int:
        return self.visitor if team == self.home else self.home

    def involves(self, team: int) -> bool:
        return team == self.home or team == self.visitor

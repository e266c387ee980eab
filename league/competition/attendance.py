"""Work out who is on each team on the day of a game, and who is absent. Stored box scores depend on this.

Absences are laid over a team's games as they were first scheduled, so that moving one game changes no other.
"""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.players.absences import is_fit_in_knockout, season_games, unavailable
from engine.players.cards import Card, Cards, is_regular, unpack
from engine.players.scorers import Rosters, rotation_of
from engine.rules.matchup import HOME, VISITOR
from league.competition.facts import Competition, Fixture, Game
from league.competition.playing import setup_of
from league.competition.team_versions import TeamVersion

# A day is written as a card's are. This one is after every real move, and so has the closing roster.
CLOSING_DAY = "9999"


def rosters_of(competition: Competition, game: Game) -> Rosters:
    """Return both teams' cards as of a game, and who cannot play in it."""
    visitor, home = competition.team_in(game, game.visitor), competition.team_in(game, game.home)
    out = _unavailable(competition, game, game.visitor, visitor), _unavailable(competition, game, game.home, home)
    is_nightly = competition.absences == "nightly"
    return Rosters(visitor.cards, home.cards, competition.seed, game.number, out, is_nightly)


def absent_regulars(competition: Competition, game: Game) -> tuple[list[Card], list[Card]]:
    """Return the visitor's and the home team's regulars and injured players who miss a game, best scorer first."""
    rosters, setup = rosters_of(competition, game), setup_of(competition, game)

    def absent(side: int, team: int) -> list[Card]:
        cards = rosters.cards(side)
        if rosters.out and not rosters.nightly_draw:
            out = rosters.out[side]
        else:
            out = frozenset(range(len(cards))).difference(rotation_of(setup, rosters, side).dressed)
        game_minutes, injured = setup.team(side).game_minutes, competition.team_in(game, team).injured
        missing = (cards[player] for player in sorted(out))
        regulars = (card for card in missing if is_regular(card, game_minutes) or card.serial in injured)
        return sorted(
            (card for card in regulars if is_on_team(competition, game, team, card)), key=lambda card: -card.share
        )

    return absent(VISITOR, game.visitor), absent(HOME, game.home)


def is_on_team(competition: Competition, game: Game, team: int, card: Card) -> bool:
    """Check whether one of a team's cards belongs to it on the day of a game, by the player's real moves."""
    return competition.absences == "nightly" or is_there(card, _day_of(competition, game, team))


def follows_real_moves(competition: Competition, team: int) -> bool:
    """Check whether a team's players come and go on their real dates, as they do only in its own season."""
    season = competition.entrants[team].real_season
    return season is not None and season == competition.year and competition.dated and competition.absences != "nightly"


def _day_of(competition: Competition, game: Game, team: int) -> str:
    if game.date and game.series is None and follows_real_moves(competition, team):
        return game.date.isoformat()
    return CLOSING_DAY


def real_day(day: int) -> str:
    """Convert a dated competition's day number to the text form of a card's `joins` and `leaves`."""
    return datetime.date.fromordinal(day).isoformat()


def is_there(card: Card, day: str) -> bool:
    """Check whether a player is on the card's team on a day, by the player's real moves."""
    return (card.joins is None or card.joins <= day) and not has_left(card, day)


def has_left(card: Card, day: str) -> bool:
    """Check whether a player has really left the card's team by a day."""
    return card.leaves is not None and card.leaves <= day


def _unavailable(competition: Competition, game: Game, team: int, version: TeamVersion) -> frozenset[int]:
    """Return the players who are injured, absent or not on the team. At least five are left."""
    cards = version.cards
    gone = [player for player, card in enumerate(cards) if card.serial in version.injured] if version.injured else []
    if not cards or competition.absences == "nightly":
        return frozenset(gone)
    day = _day_of(competition, game, team)
    gone += [player for player, card in enumerate(cards) if (card.joins or card.leaves) and not is_there(card, day)]
    return unavailable(cards, gone, _absent(competition, game, team, version.packed_cards))


def _absent(competition: Competition, game: Game, team: int, packed_cards: str) -> frozenset[int]:
    is_scheduled = game.number <= len(competition.fixtures)
    is_regular_season = is_scheduled and competition.kind == "season"
    if competition.absences == "never" or (competition.absences == "season" and not is_regular_season):
        return frozenset()
    game_minutes, seed = competition.entrants[team].game_minutes, competition.seed
    if not is_scheduled:
        cards = enumerate(unpack(packed_cards))
        return frozenset(
            player for player, card in cards if not is_fit_in_knockout(card, game_minutes, game.number, seed, team)
        )
    fixtures = competition.fixtures
    schedule = _team_schedules(_Schedule(id(fixtures), fixtures, competition.first_dates))[team]
    days = schedule.days if follows_real_moves(competition, team) else (CLOSING_DAY,) * len(schedule.days)
    return _season_absences(packed_cards, game_minutes, days, seed, team)[schedule.places[game.number]]


@lru_cache(maxsize=256)
def _season_absences(
    packed_cards: str, game_minutes: int, days: tuple[str, ...], seed: int, team: int
) -> list[frozenset[int]]:
    """Return the absent players of each of a team's games."""
    cards: Cards = unpack(packed_cards)
    if days[0] == CLOSING_DAY:  # a player who joined late in real life is here for the whole season
        cards = tuple(card._replace(plays=card.attendance) for card in cards)
    stays = [[place for place, day in enumerate(days) if is_there(card, day)] for card in cards]
    absent: list[set[int]] = [set() for _ in days]
    for player, fit in enumerate(season_games(cards, game_minutes, stays, len(days), seed, team)):
        for place in stays[player]:
            if place not in fit:
                absent[place].add(player)
    return [frozenset(players) for players in absent]


@dataclass(frozen=True)
class _Schedule:
    """Holds a competition's schedule as a cache key. Hashing or comparing its fixtures for every game is too slow."""

    identity: int  # the `id` of the fixtures, which nothing else can have while this holds them
    fixtures: tuple[Fixture, ...] = field(compare=False)
    first_dates: Mapping[int, datetime.date] = field(hash=False)


class _TeamSchedule(NamedTuple):
    places: Mapping[int, int]  # the place of each game among the team's, by game number
    days: tuple[str, ...]  # as first scheduled


@lru_cache(maxsize=8)
def _team_schedules(schedule: _Schedule) -> dict[int, _TeamSchedule]:
    games: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for number, fixture in enumerate(schedule.fixtures, 1):
        date = schedule.first_dates.get(number, fixture.date)
        for team in (fixture.visitor, fixture.home):
            games[team].append((date.isoformat() if date else CLOSING_DAY, number))
    schedules = {}
    for team, own in games.items():
        days, numbers = zip(*sorted(own), strict=True)
        schedules[team] = _TeamSchedule({number: place for place, number in enumerate(numbers)}, days)
    return schedules

"""One game between any two teams, with no database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import game as engine
from engine.dice import Dice
from engine.errors import Field
from engine.house_rules import REFEREES, deal_referees
from engine.matchup import Setup, matchup
from league.competition.facts import Result
from league.competition.playing import team_of
from league.errors import OptionError, about
from league.history.teams import parse_team
from league.setup.checks import checked_best_of, chosen_seed


@dataclass(frozen=True, kw_only=True)
class MatchupRequest:
    visitor: str
    home: str
    rules: frozenset[str] = frozenset()
    referees: tuple[str, ...] | None = None  # naming a crew turns its rule on


@dataclass(frozen=True, kw_only=True)
class PlayRequest(MatchupRequest):
    seed: int | None = None
    rolls: Sequence[int] | None = None


@dataclass(frozen=True, kw_only=True)
class OddsRequest(MatchupRequest):
    best_of: int | None = None


class Exhibition(NamedTuple):
    setup: Setup
    result: Result
    seed: int | None

    @property
    def caption(self) -> str:
        return "Your rolls" if self.seed is None else f"Seed {self.seed}"


class Pairing(NamedTuple):
    setup: Setup
    best_of: int | None


def play(request: PlayRequest) -> Exhibition:
    """Play a game from a seed, or replay one from its rolls."""
    seed = request.seed
    if request.rolls is None:
        seed = chosen_seed(seed)
        setup = _setup(request, seed)
        box = engine.play(setup, Dice(seed, "game"))
    elif seed is None:
        setup = _setup(request)
        with about("rolls"):
            box = engine.replay(setup, request.rolls)
    else:
        raise OptionError(Field("seed"), " and ", Field("rolls"), " each decide the dice; give one of them.")
    return Exhibition(setup, Result(visitor=0, home=1, **box._asdict()), seed)


def odds(request: OddsRequest) -> Pairing:
    """A game or a series, checked and ready for its odds to be shown."""
    return Pairing(_setup(request), None if request.best_of is None else checked_best_of(request.best_of))


def _setup(request: MatchupRequest, seed: int | None = None) -> Setup:
    """Where no crew is named, it is dealt from the seed if there is one."""
    with about("visitor"):
        visitor = team_of(parse_team(request.visitor))
    with about("home"):
        home = team_of(parse_team(request.home))
    if request.referees is not None:
        return Setup(visitor, home, request.rules | {REFEREES}, request.referees)
    setup = Setup(visitor, home, request.rules)
    if REFEREES in request.rules and seed is not None:
        return setup._replace(referees=deal_referees(Dice(seed, "referees")))
    return setup._replace(referees=matchup(setup).referees)

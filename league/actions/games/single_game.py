"""Play one game between any two teams, or give its odds, without a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import Field
from engine.players.scorers import Rosters
from engine.rules import game
from engine.rules.dice import Dice
from engine.rules.house_rules import REAL_EXPERIENCE, REFEREES, deal_referees
from engine.rules.matchup import Setup, matchup_of
from league import limits
from league.bounds import seed_or_random, validate_best_of
from league.competition.facts import Entrant, Result
from league.competition.playing import roll_after, team_of
from league.errors import OptionError, errors_for_field
from league.real_leagues.teams import parse_team
from league.setup.players import with_players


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
    """Holds a game that was played outside any competition."""

    setup: Setup
    result: Result
    seed: int | None
    rosters: Rosters

    @property
    def caption(self) -> str:
        return "Your rolls" if self.seed is None else f"Dice seed {self.seed}"


class Pairing(NamedTuple):
    """Holds the two teams of a game or a series whose odds are wanted."""

    setup: Setup
    best_of: int | None


def play(request: PlayRequest) -> Exhibition:
    """Play a game from a seed, or replay one from its rolls."""
    seed, teams = request.seed, _teams(request, with_cards=True)
    if request.rolls is None:
        seed = seed_or_random(seed)
        setup = _setup(request, teams, seed)
        box = game.play(setup, Dice(seed, "game"))
    elif seed is None:
        setup = _setup(request, teams)
        with errors_for_field("rolls"):
            box = game.replay(setup, request.rolls)
    else:
        raise OptionError(Field("seed"), " and ", Field("rolls"), " each decide the dice; give one of them.")
    # The players' luck comes from the rolls, so that a game typed in again has the same scorers.
    players_seed = Dice("players", *box.rolls).below(limits.SEED)
    rosters = Rosters(teams[0].cards, teams[1].cards, seed=players_seed, number=0)
    return Exhibition(setup=setup, result=Result(visitor=0, home=1, **box._asdict()), seed=seed, rosters=rosters)


def with_roll(exhibition: Exhibition, rolls: Sequence[int], roll: int | None = None) -> tuple[int, ...]:
    """Return the rolls with one more added: the given roll of real dice, or else the next roll from the seed."""
    state, _ = game.replay_so_far(exhibition.setup, rolls)
    if roll is None:
        roll = roll_after(Dice(exhibition.seed or 0, "game"), len(rolls), state)
    with errors_for_field("roll"):
        game.step(state, roll)
    return (*rolls, roll)


def finish(exhibition: Exhibition, rolls: Sequence[int]) -> Exhibition:
    """Replay an exhibition with these rolls, taking any that it still needs from the seed.

    Its referees and its players stay the same.
    """
    while not game.replay_so_far(exhibition.setup, rolls)[0].finished:
        rolls = with_roll(exhibition, rolls)
    result = Result(visitor=0, home=1, **game.replay(exhibition.setup, rolls)._asdict())
    return exhibition if result == exhibition.result else exhibition._replace(result=result, seed=None)


def odds(request: OddsRequest) -> Pairing:
    """Check a request for the odds of a game or a series, and return its pairing."""
    setup = _setup(request, _teams(request, with_cards=REAL_EXPERIENCE in request.rules))
    return Pairing(setup, None if request.best_of is None else validate_best_of(request.best_of))


def _teams(request: MatchupRequest, *, with_cards: bool) -> Sequence[Entrant]:
    with errors_for_field("visitor"):
        visitor = parse_team(request.visitor)
    with errors_for_field("home"):
        home = parse_team(request.home)
    return with_players([visitor, home], request.rules) if with_cards else (visitor, home)


def _setup(request: MatchupRequest, teams: Sequence[Entrant], seed: int | None = None) -> Setup:
    """Build the game's setup. If no referees are named, deal them from the seed when there is one."""
    visitor, home = map(team_of, teams)
    if request.referees is not None:
        return Setup(visitor, home, request.rules | {REFEREES}, request.referees)
    setup = Setup(visitor, home, request.rules)
    if REFEREES in request.rules and seed is not None:
        return setup._replace(referees=deal_referees(Dice(seed, "referees")))
    return setup._replace(referees=matchup_of(setup).referees)

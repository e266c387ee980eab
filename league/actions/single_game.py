"""One game between any two teams, with no database."""

from typing import NamedTuple

from engine import game as engine
from engine.dice import Dice, parse_rolls
from engine.house_rules import REFEREES, deal_referees, parse_referees, parse_rules
from engine.matchup import Setup, matchup
from league.competition.facts import Result
from league.competition.playing import team_of
from league.errors import OptionError
from league.history.teams import parse_team
from league.setup.options import chosen_seed


class Exhibition(NamedTuple):
    setup: Setup
    result: Result
    seed: int | None


def make_setup(visitor: str, home: str, rules: str = "", referees: str | None = None, seed: int | None = None) -> Setup:
    """Naming a crew turns its rule on. Otherwise the crew is dealt from the seed, if there is one."""
    in_force = parse_rules(rules) | ({REFEREES} if referees is not None else set())
    setup = Setup(team_of(parse_team(visitor)), team_of(parse_team(home)), in_force)
    if referees is not None:
        return setup._replace(referees=parse_referees(referees))
    if REFEREES in in_force and seed is not None:
        return setup._replace(referees=deal_referees(Dice(seed, "referees")))
    return setup._replace(referees=matchup(setup).referees)


def play(
    visitor: str, home: str, seed: int | None, rolls: str | None, rules: str = "", referees: str | None = None
) -> Exhibition:
    if rolls is None:
        seed = chosen_seed(seed)
        setup = make_setup(visitor, home, rules, referees, seed)
        box = engine.play(setup, Dice(seed, "game"))
    elif seed is None:
        setup = make_setup(visitor, home, rules, referees)
        box = engine.replay(setup, parse_rolls(rolls))
    else:
        raise OptionError("--seed and --rolls each decide the dice; give one of them.")
    return Exhibition(setup, Result(0, 1, "final", *box), seed)

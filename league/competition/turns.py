"""Two owners at one table. The rules give some rolls to one team; the rest are for both, and either may make them."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from league.competition.facts import Game

# A roll is kept for its owner only so long, or one who had wandered off would hold up the game.
PATIENCE = datetime.timedelta(seconds=60)

Owners = Mapping[int, Sequence[str]]  # their names, by entrant; a team without any is left out


class LastRoll(NamedTuple):
    who: str | None
    time: datetime.datetime | None  # of the game's last move, which may have been a step back


class Seat(NamedTuple):
    """How things stand for one owner."""

    rivals: Sequence[str]  # the other team's owners
    is_rivals_roll: bool
    is_rival_there: bool  # at the table, and not keeping everyone waiting

    @property
    def may_roll(self) -> bool:
        return not (self.is_rivals_roll and self.is_rival_there)

    @property
    def may_finish(self) -> bool:
        return not self.is_rival_there


def team_to_roll(game: Game, side: int | None) -> int | None:
    return None if side is None else (game.visitor, game.home)[side]


def seat_of(
    team: int, game: Game, side: int | None, owners: Owners, present: Collection[str], waited: datetime.timedelta
) -> Seat:
    """`side` is the one that the rules give the next roll to, and `waited` the time since the last."""
    other = game.opponent(team)
    rivals = owners.get(other, ())
    is_rivals_roll = bool(rivals) and team_to_roll(game, side) == other
    is_there = any(name in present for name in rivals) and not (is_rivals_roll and waited >= PATIENCE)
    return Seat(rivals=rivals, is_rivals_roll=is_rivals_roll, is_rival_there=is_there)

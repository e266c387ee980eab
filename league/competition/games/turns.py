"""Two people at one table. The rules give some rolls to one team; the rest are for both, and either may make them."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from league.competition.facts import Game

# Nobody is waited for without end, or a page that was left open would hold up the game.
PATIENCE = datetime.timedelta(seconds=60)  # when the next roll is theirs
LONG_PATIENCE = datetime.timedelta(minutes=15)  # when it is not

Owners = Mapping[int, Sequence[str]]  # their names, by entrant; a team without any is left out


class LastRoll(NamedTuple):
    """The move that brought a game to where it stands: one roll, or all the rolls that finished it."""

    who: str | None
    time: datetime.datetime | None  # of the game's last move, which may have been a step back
    rolls_before: int


class Seat(NamedTuple):
    """Someone who has a game's table open, and plays one of its teams."""

    game: int
    who: str
    team: int
    arrived: float  # in seconds since the epoch, as `expires` is
    expires: float


class Player(NamedTuple):
    """Someone who wants to change a game."""

    who: str
    teams: Collection[int]  # their own
    is_commissioner: bool  # the host is one too


class Table(NamedTuple):
    """A game at one moment, as one person finds it."""

    game: Game
    player: Player
    side: int | None  # that the rules give the next roll to
    owners: Owners
    seats: Sequence[Seat]  # at this game
    last_roll: LastRoll | None
    now: float

    @property
    def team(self) -> int | None:
        """Return the team that the person plays here, or None if they only look on or referee."""
        return team_played_by(self.player, self.game, self.owners)

    @property
    def team_to_roll(self) -> int | None:
        return None if self.side is None else (self.game.visitor, self.game.home)[self.side]

    def players_of(self, team: int) -> list[str]:
        """Return who is at the table for a team, or else its owners."""
        return sorted(seat.who for seat in self.seats if seat.team == team) or list(self.owners.get(team, ()))

    @property
    def rivals(self) -> list[str]:
        """Return who plays the other team, whether they are there or not."""
        others = [] if self.team is None else self.players_of(self.game.opponent(self.team))
        return [who for who in others if who != self.player.who]

    @property
    def is_rivals_roll(self) -> bool:
        return bool(self.rivals) and self.team_to_roll not in (None, self.team)

    @property
    def rival_seats(self) -> list[Seat]:
        """Return the seats of all who play against the person. For a referee, those are both teams' seats."""
        return [seat for seat in self.seats if seat.who != self.player.who and seat.team != self.team]

    @property
    def rivals_there(self) -> list[str]:
        """Return the rivals who are at the table and are not keeping it waiting."""
        return sorted(seat.who for seat in self.rival_seats if not self._has_wandered_off(seat))

    @property
    def may_roll(self) -> bool:
        return not (self.is_rivals_roll and self.rivals_there)

    @property
    def may_end(self) -> bool:
        """Check whether the person may end the game by any means but rolling it out."""
        return not self.rivals_there

    def _has_wandered_off(self, seat: Seat) -> bool:
        last_move = self.last_roll.time.timestamp() if self.last_roll and self.last_roll.time else 0
        patience = PATIENCE if seat.team == self.team_to_roll else LONG_PATIENCE
        return self.now - max(last_move, seat.arrived) >= patience.total_seconds()


def team_played_by(player: Player, game: Game, owners: Owners) -> int | None:
    """Return a person's own team in a game. Without one, a commissioner plays an owner's opponent that has no owner."""
    teams = (game.visitor, game.home)
    own = [team for team in player.teams if team in teams]
    if own:
        return own[0]
    unowned = [team for team in teams if team not in owners]
    return unowned[0] if player.is_commissioner and len(unowned) == 1 else None


def may_take_back(table: Table) -> bool:
    """Check whether the person may take back the game's last move.

    An owner may take back only their own, and so may a commissioner who is playing against someone who is there.
    """
    is_own = table.last_roll is not None and table.last_roll.who == table.player.who
    is_playing_a_rival = table.team is not None and bool(table.rivals_there)
    return is_own or (table.player.is_commissioner and not is_playing_a_rival)

"""Decide who may roll when two people play one live game.

The rules give some rolls to one team. The other rolls are for both teams, and either person may make them.
"""

import datetime
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from league.competition.facts import Game

# The wait for a person is limited, or a page that was left open would block the game forever.
PATIENCE = datetime.timedelta(seconds=60)  # when the next roll is theirs
LONG_PATIENCE = datetime.timedelta(minutes=15)  # when it is not

Owners = Mapping[int, Sequence[str]]  # the owners' names by entrant; teams without an owner are left out


class LastRoll(NamedTuple):
    """Describes a game's latest move: one roll, or all the rolls that finished the game."""

    who: str | None
    time: datetime.datetime | None  # when the game last changed, which may have been by taking a roll back
    rolls_before: int


class Seat(NamedTuple):
    """Records that someone has a live game open and plays one of its teams."""

    game: int
    who: str
    team: int
    arrived: float  # in seconds since the epoch, like `expires`
    expires: float


class Participant(NamedTuple):
    """Describes a person who wants to change a game."""

    who: str
    teams: Collection[int]  # the teams that they own
    is_commissioner: bool  # true for the host too


class LiveGameState(NamedTuple):
    """Holds a live game at one moment, from one person's point of view."""

    game: Game
    player: Participant
    side: int | None  # who makes the next roll: 0 for the visitor, 1 for the home team, None for either
    owners: Owners
    seats: Sequence[Seat]  # the seats at this game
    last_roll: LastRoll | None
    now: float

    @property
    def team(self) -> int | None:
        """Return the team that the person plays in this game, or None if they only watch or referee."""
        return team_played_by(self.player, self.game, self.owners)

    @property
    def team_to_roll(self) -> int | None:
        return None if self.side is None else (self.game.visitor, self.game.home)[self.side]

    def players_of(self, team: int) -> list[str]:
        """Return the people who are seated for a team, or its owners if nobody is."""
        return sorted(seat.who for seat in self.seats if seat.team == team) or list(self.owners.get(team, ()))

    @property
    def rivals(self) -> list[str]:
        """Return the people who play the other team, whether they are present or not."""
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
    def rivals_present(self) -> list[str]:
        """Return the rivals who are seated and have not been idle for too long."""
        return sorted(seat.who for seat in self.rival_seats if not self._is_idle(seat))

    @property
    def may_roll(self) -> bool:
        return not (self.is_rivals_roll and self.rivals_present)

    @property
    def may_end(self) -> bool:
        """Check whether the person may end the game in some other way than by rolling it to the end."""
        return not self.rivals_present

    def _is_idle(self, seat: Seat) -> bool:
        last_move = self.last_roll.time.timestamp() if self.last_roll and self.last_roll.time else 0
        patience = PATIENCE if seat.team == self.team_to_roll else LONG_PATIENCE
        return self.now - max(last_move, seat.arrived) >= patience.total_seconds()


def team_played_by(player: Participant, game: Game, owners: Owners) -> int | None:
    """Return the team that a person plays in a game, or None.

    That is their own team. If a commissioner owns neither team, and exactly one team has no owner, the commissioner
    plays that one.
    """
    teams = (game.visitor, game.home)
    own = [team for team in player.teams if team in teams]
    if own:
        return own[0]
    unowned = [team for team in teams if team not in owners]
    return unowned[0] if player.is_commissioner and len(unowned) == 1 else None


def may_take_back(live_game: LiveGameState) -> bool:
    """Check whether the person may take back the game's last move.

    An owner may take back only their own move. A commissioner may take back anyone's, except while playing against
    someone who is present.
    """
    is_own = live_game.last_roll is not None and live_game.last_roll.who == live_game.player.who
    is_playing_a_rival = live_game.team is not None and bool(live_game.rivals_present)
    return is_own or (live_game.player.is_commissioner and not is_playing_a_rival)

"""Track who is present at each live game, so that nobody can end a game while a rival is there."""

import time
from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from engine.rules.game import replay_so_far
from league.actions.friends import owners
from league.actions.support import guest_limits
from league.actions.support.access import Access
from league.competition.facts import Game
from league.competition.games.turns import LiveGameState, Seat, team_played_by
from league.competition.playing import setup_of
from league.errors import GameError, errors_for_field
from league.store import activity, competitions
from league.store.competitions import Stored
from league.store.friends import seats
from league.text import join_all


def sit_down(access: Access, competition: str, game: Game, seconds: float) -> None:
    """Mark the user as present at a game for `seconds`, if they play one of its teams in a league with links."""
    with access.database.writing() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, competition)
        guest_limits.check_link(connection, access.invite, stored.key)
        by_team, player = owners.team_owners(connection, stored), owners.acting_player(connection, access, stored)
        team = team_played_by(player, game, by_team)
        if by_team and team is not None:
            seats.take(connection, stored.key, game.number, player.who, team, seconds)


def leave(access: Access, competition: str, number: int) -> None:
    """Give up a seat at once, without waiting for it to expire."""
    with access.database.writing() as connection, errors_for_field("competition"):
        seats.give_up(
            connection, competitions.find(connection, competition), number, owners.acting_name(connection, access)
        )


class LiveGames:
    """Shows one competition's live games as the acting user sees them, inside the transaction of a change."""

    def __init__(self, connection: Connection, access: Access, stored: Stored) -> None:
        self._connection, self._access, self._stored = connection, access, stored
        self._seats: Sequence[Seat] = seats.taken(connection).get(stored.key, ())

    @property
    def occupied(self) -> Collection[int]:
        """Return the numbers of the games at which anyone is present."""
        return {seat.game for seat in self._seats}

    def at(self, game: Game) -> LiveGameState:
        """Return one live game as the acting user sees it now."""
        connection, stored = self._connection, self._stored
        return LiveGameState(
            game=game,
            player=owners.acting_player(connection, self._access, stored),
            side=replay_so_far(setup_of(stored.competition, game), game.rolls)[0].side,
            owners=owners.team_owners(connection, stored),
            seats=[seat for seat in self._seats if seat.game == game.number],
            last_roll=activity.last_roll(connection, stored, game),
            now=time.time(),
        )

    def others_at(self, game: Game) -> list[str]:
        """Return the names of the other people who are present at a game."""
        me = owners.acting_name(self._connection, self._access) if game.number in self.occupied else None
        return sorted(seat.who for seat in self._seats if seat.game == game.number and seat.who != me)

    def check_may_end(self, game: Game) -> None:
        """Refuse to end an unfinished game while a rival is present at it."""
        if game.result or game.number not in self.occupied:
            return
        live_game = self.at(game)
        if not live_game.may_end:
            raise GameError(
                f"Game {game.number} is being played live with {join_all(live_game.rivals_present)}, so "
                "nothing was saved; roll the rest on its game screen, or wait until they have left."
            )

"""Define the record of a competition's trades, releases, injuries and draft, as it is stored and exported."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple


class Transfer(NamedTuple):
    """Says where one player went in a move. A team is None for a player who comes from outside, or who leaves."""

    player: str  # the name at the time
    player_id: str
    from_team: int | None
    to_team: int | None


class NewTotal(NamedTuple):
    """Says what a team played as before a move and after it, in wins of 82."""

    team: int
    before: int
    after: int


class RosterMove(NamedTuple):
    """Holds one trade, release or injury. A signing is a trade of a player from outside.

    An injury has one transfer, from the player's team to None.
    """

    kind: Literal["trade", "release", "injury"]
    day: int  # as in `Game.day`; the day of the next game when the move was made
    transfers: tuple[Transfer, ...]
    totals: tuple[NewTotal, ...]
    games: int = 0  # for an injury, how many of the team's games it lasts; 0 ends an earlier one
    serial: int = 0  # for an injury, the card's serial on that team

    @property
    def injured_team(self) -> int | None:
        return self.transfers[0].from_team if self.kind == "injury" else None


class Pick(NamedTuple):
    """Holds one pick of a draft. Its card is the real player's of that season."""

    team: int
    person: int
    season: int
    name: str
    by_computer: bool = False


class Turn(NamedTuple):
    round: int
    team: int


class PlayerDraft(NamedTuple):
    """Holds a draft. The teams get their cards, and games can be played, only when every turn has its pick."""

    league: str  # the key of the league whose players are in the pool, or "all"
    first_season: int
    last_season: int
    roster_size: int
    turns: tuple[Turn, ...]
    picks: tuple[Pick, ...] = ()  # one for each turn so far
    kept: tuple[Pick, ...] = ()  # the players whom the teams of a keeper league already have

    @property
    def next_turn(self) -> Turn | None:
        return self.turns[len(self.picks)] if len(self.picks) < len(self.turns) else None

    @property
    def taken(self) -> tuple[Pick, ...]:
        """Return everyone whom a team has: the kept players, and then the picks so far."""
        return *self.kept, *self.picks

    def roster(self, team: int) -> list[Pick]:
        """Return a team's players so far: those that it kept, and then its picks."""
        return [pick for pick in self.taken if pick.team == team]


def open_injuries(moves: Sequence[RosterMove]) -> dict[int, RosterMove]:
    """Return the injuries that no later move of their player has ended, by their place among the moves.

    Some of them may have run their course. `Situation.injuries_left` has the games that remain.
    """
    latest: dict[str, int] = {}
    for place, move in enumerate(moves):
        latest |= {transfer.player_id: place for transfer in move.transfers}
    return {place: moves[place] for place in sorted(latest.values()) if moves[place].games}


def moves_to_data(moves: Sequence[RosterMove]) -> list[dict[str, Any]] | None:
    """Return moves as JSON values, or None if there are none."""
    return [
        move._asdict()
        | {"transfers": [one._asdict() for one in move.transfers], "totals": list(map(list, move.totals))}
        for move in moves
    ] or None


def moves_from_data(data: Sequence[Mapping[str, Any]] | None) -> tuple[RosterMove, ...]:
    return tuple(
        RosterMove(**move)._replace(
            transfers=tuple(Transfer(**one) for one in move["transfers"]),
            totals=tuple(NewTotal(*one) for one in move["totals"]),
        )
        for move in data or ()
    )


def draft_to_data(draft: PlayerDraft | None) -> dict[str, Any] | None:
    if draft is None:
        return None
    return draft._asdict() | {key: list(map(list, getattr(draft, key))) for key in ("turns", "picks", "kept")}


def draft_from_data(data: Mapping[str, Any] | None) -> PlayerDraft | None:
    if data is None:
        return None
    return PlayerDraft(**data)._replace(
        turns=tuple(Turn(*one) for one in data["turns"]),
        picks=tuple(Pick(*one) for one in data["picks"]),
        kept=tuple(Pick(*one) for one in data["kept"]),
    )

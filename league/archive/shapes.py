"""Define the structure of an export, for msgspec to validate. Keys added since the first release have defaults."""

import dataclasses
import datetime
from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Meta, Struct, defstruct

from engine.players.cards import NO_SERIAL
from engine.rules.matchup import GAME_MINUTES, HOME_EDGE, PRINTED_PACE, SEASON_GAMES
from league import limits
from league.colors import STORED_COLORS
from league.competition.facts import Absences
from league.competition.formats.format import KIND_NAMES, Format
from league.competition.off_season import Arrival, Move, PlayerNews

_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]*\Z"

Count = Annotated[int, Meta(ge=0, le=limits.SEED)]
Wins = Annotated[int, Meta(ge=0, le=SEASON_GAMES)]
Figure = Annotated[float, Meta(ge=0, le=100)]
Text = Annotated[str, Meta(max_length=4 * limits.NAME_LENGTH, pattern=_PRINTABLE)]


class PlayerCard(Struct):
    name: Text
    position: Text
    role: Text
    rating: Text
    plays: Count
    share: float
    threes: Count
    free_throws: Count
    boards: Count
    passes: Count
    average: float | None
    person: Count | None
    serial: Count = NO_SERIAL
    age: Count | None = None
    experience: Count | None = None
    two_percent: Figure | None = None
    three_percent: Figure | None = None
    free_throw_percent: Figure | None = None
    minutes: Figure | None = None
    rebounds: Figure | None = None
    offensive_rebounds: Figure | None = None
    assists: Figure | None = None
    steals: Figure | None = None
    blocks: Figure | None = None
    turnovers: Figure | None = None
    fouls: Figure | None = None
    worth: Annotated[float, Meta(ge=-100, le=200)] | None = None
    joins: datetime.date | None = None
    leaves: datetime.date | None = None
    stay: Annotated[int, Meta(ge=1, le=100)] | None = None
    lasting_id: Text | None = None


Shift = Annotated[int, Meta(ge=-(10**8), le=10**8)]
Total = Annotated[float, Meta(ge=0, le=10**4)]
StandIn = tuple[Text, tuple[Shift, Annotated[int, Meta(ge=1, le=10**4)], Annotated[int, Meta(ge=0, le=100)]]]
Effect = tuple[Shift, tuple[StandIn, ...], Total, Total]


class EarlierVersion(Struct):
    wins: Count
    losses: Count
    roles: tuple[Text, ...] | None
    coach: Text | None
    cards: tuple[PlayerCard, ...]
    move_effect: Effect | None = None
    own_wins: Wins | None = None


class Team(Struct):
    code: Text
    name: Text
    wins: Count
    losses: Count
    conference: Text | None
    division: Text | None
    group: Text | None
    seed: Count | None
    roles: tuple[Text, ...] | None
    origin: Text | None
    withdrawn: Count
    left_in: Count = 0
    pace: Annotated[int, Meta(ge=1, le=limits.POINTS)] = PRINTED_PACE
    three_point_line: bool = True
    coach: Text | None = None
    cards: tuple[PlayerCard, ...] | None = None  # None in format 1
    franchise: Text | None = None
    owner: Text | None = None
    given_rating: Wins | None = None
    move_effect: Effect | None = None
    earlier_versions: tuple[EarlierVersion, ...] = ()
    game_minutes: Count = GAME_MINUTES
    not_kept: tuple[Text, ...] = ()
    home_edge: Count = HOME_EDGE
    colors: Annotated[str, Meta(pattern=rf"\A{STORED_COLORS.pattern}\Z")] | None = None


class ListedGame(Struct):
    id: Count
    stage: Text
    round: Count
    date: datetime.date | None
    visitor: Text
    home: Text
    visitor_points: Count | None
    home_points: Count | None
    lines: tuple[tuple[Count, Count], ...] | None
    rolls: tuple[Count, ...] | None
    forfeit: Text | None
    begun: tuple[Count, ...] = ()
    own_date: datetime.date | None = None
    own_host: bool = False
    versions: tuple[Count, Count] = (0, 0)
    injuries: tuple[Count, ...] = ()
    note: Annotated[str, Meta(max_length=limits.NOTE_LENGTH, pattern=_PRINTABLE)] = ""


class DroppedGame(Struct):
    id: Count
    visitor: Text
    home: Text


class Tiebreaker(Struct):
    visitor: Text
    home: Text
    visitor_points: Count
    home_points: Count
    date: datetime.date | None


Step = Annotated[int, Meta(ge=-SEASON_GAMES, le=SEASON_GAMES)]
Die = Annotated[int, Meta(ge=1, le=6)]


class Drift(Struct, forbid_unknown_fields=True):
    pull: Step
    finish: Step
    dice: tuple[Die, Die]


class Rerating(Struct, forbid_unknown_fields=True):
    name: Text
    rating: Wins
    was: Wins | None
    place: Count | None
    drift: Drift | None
    formerly: Text | None
    came: Arrival | None


class Departure(Struct, forbid_unknown_fields=True):
    name: Text
    went: Move | None


class Link(Struct, forbid_unknown_fields=True):
    name: Text
    seed: Count


class PlayerChange(Struct, forbid_unknown_fields=True):
    name: Text
    team_name: Text
    kind: PlayerNews
    person: Count | None
    team: Count | None
    returns: Count | None


class OffSeason(Struct, forbid_unknown_fields=True):
    teams: list[Rerating]
    departures: list[Departure]
    exchanged: Count
    above: Link | None
    below: Link | None
    players: tuple[PlayerChange, ...] = ()


class Transfer(Struct):
    player: Text
    player_id: Text
    from_team: Count | None
    to_team: Count | None


class RosterMove(Struct):
    kind: Literal["trade", "release", "injury"]
    day: Count
    transfers: Annotated[tuple[Transfer, ...], Meta(min_length=1)]
    totals: tuple[tuple[Count, Wins, Wins], ...]
    games: Annotated[int, Meta(ge=0, le=limits.INJURY_GAMES)]
    serial: Count


Pick = tuple[Count, Count, Count, Text, bool]


class PlayerDraft(Struct):
    league: Text
    first_season: Count
    last_season: Count
    roster_size: Annotated[int, Meta(ge=5, le=limits.PLAYERS)]
    turns: tuple[tuple[Count, Count], ...]
    picks: tuple[Pick, ...]
    kept: tuple[Pick, ...]


class DynastySeason(Struct):
    number: Annotated[int, Meta(ge=1, le=limits.DYNASTY_SEASONS)]


class ScheduledGame(Struct, array_like=True, forbid_unknown_fields=True):
    round: Count
    date: datetime.date | None
    visitor: Text
    home: Text


def _shape_of(hint: Any) -> Any:
    """Build the msgspec type for one part of a format, as `format_to_data` writes it.

    The type is derived from the format's own classes, so a new field there needs no change here.
    """
    if hasattr(hint, "_fields"):
        fields = [
            (name, _shape_of(kind), hint._field_defaults.get(name, NODEFAULT))
            for name, kind in get_type_hints(hint).items()
        ]
        return defstruct(hint.__name__, fields, omit_defaults=True, forbid_unknown_fields=True)
    if hint in KIND_NAMES:
        values = [(field.name, _shape_of(field.type)) for field in dataclasses.fields(hint)]
        return defstruct(hint.__name__, values, tag=KIND_NAMES[hint], array_like=True, forbid_unknown_fields=True)
    if get_origin(hint) is UnionType:
        return reduce(or_, map(_shape_of, get_args(hint)))
    if get_origin(hint) in (tuple, dict):
        return get_origin(hint)[tuple(map(_shape_of, get_args(hint)))]
    return {int: Count, str: Text}.get(hint, hint)


Structure: Any = _shape_of(Format)


class Export(Struct):
    name: Text
    kind: Literal["season", "tournament"]
    year: Count | None
    eve: datetime.date | None
    seed: Count
    rules: frozenset[Text]
    champion: Text | None
    teams: list[Team]
    games: list[ListedGame]
    dropped: list[DroppedGame]
    settlements: list[list[Text]]
    schedule: list[ScheduledGame]
    structure: Structure
    tiebreakers: tuple[Tiebreaker, ...] = ()
    title: Annotated[str, Meta(min_length=1, max_length=limits.TITLE_LENGTH, pattern=_PRINTABLE)] | None = None
    followed: tuple[Text, ...] = ()
    server_dice: bool = False
    absences: Absences | None = None  # None in an export from before there were absences
    first_dates: tuple[tuple[Count, datetime.date], ...] = ()
    moves: tuple[RosterMove, ...] = ()
    draft: PlayerDraft | None = None
    trade_deadline: Annotated[int, Meta(ge=0, le=2**31 - 1)] | None = None
    off_season: OffSeason | None = None
    dynasty: tuple[DynastySeason, ...] = ()

"""Describe a competition's format as data.

A format is an optional opening stage followed by rounds of series. Each series has two slots, which say where its teams
come from. A table here is one table of the standings: a conference, a group or the whole field.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

WHOLE_FIELD = ""  # the table that holds every entrant

OpeningStage = Literal["regular", "group", "swiss"]
STAGES = ("regular", "play-in", "playoffs", "group", "swiss", "winners", "losers", "final", "third-place")

# Who has home court: the team in the first slot, the better seed, or the team with the better record. Equal records are
# decided by the tiebreak ladder, or by seed under "record-then-seed".
Court = Literal["first", "seed", "record", "record-then-seed"]


@dataclass(frozen=True)
class Seed:
    """Names a place in a table (a conference, a group or the whole field), or in one division of it."""

    table: str
    place: int
    division: str | None = None


@dataclass(frozen=True)
class WinnerOf:
    series: str


@dataclass(frozen=True)
class LoserOf:
    series: str


@dataclass(frozen=True)
class RankAmong:
    """Names a place among the teams of a pool."""

    pool: str
    place: int


Slot = Seed | WinnerOf | LoserOf | RankAmong


class Pool(NamedTuple):
    """Holds teams that are ranked among themselves. `by="wins"` ranks by wins in `series`, and then by seed."""

    slots: tuple[Slot, ...]
    by: Literal["seed", "record", "wins"]
    series: tuple[str, ...] = ()
    like: str = ""  # the key of another pool, whose order this one copies slot for slot


class Series(NamedTuple):
    key: str
    slots: tuple[Slot, Slot]
    hosts: str  # one letter per possible game: H if the team with home court hosts it, else A
    court: Court = "seed"
    section: str = ""  # the conference, if the series is played within one
    head_start: int = 0  # wins that the first slot begins with
    awards_seed: int | None = None  # the seed that the winner takes
    turn: int = 0  # the number of playing days between the start of its round and its first game
    within_games: int | None = None  # played only if the second team is at most this many games behind the first
    rematch_of: str | None = None  # played only if the second team of that series won it

    @property
    def is_single_game(self) -> bool:
        return len(self.hosts) == 1

    @property
    def best_of(self) -> int:
        """Return the length of the series, counting the wins of a head start as games."""
        return len(self.hosts) + self.head_start

    @property
    def wins_needed(self) -> int:
        return (self.best_of + 1) // 2


class Round(NamedTuple):
    stage: str
    number: int  # from 1 in its stage
    title: str
    series: tuple[Series, ...]


class Seeding(NamedTuple):
    """Describes how the order of a table is turned into seeds."""

    places: int = 0  # how many teams of each table reach the postseason
    direct: int = 0  # how many of those skip the play-in
    per_division: int = 0  # how many of each division's best teams qualify whatever their record
    protected: int = 0  # how many top seeds are reserved for division winners; the best other teams fill any left
    whole_field: bool = False  # seed the league as one table; `per_division` then applies to conferences


class Ladder(NamedTuple):
    """Lists the tiebreak steps by name, in order. A random draw always follows the last step."""

    two_teams: tuple[str, ...]
    more_teams: tuple[str, ...]
    across_conferences: tuple[str, ...]  # decides home court between teams of different conferences


class Format(NamedTuple):
    """Describes how a competition is played.

    The last series of the last round decides the title. If there are no rounds, the opening stage's standings do.
    """

    title: str
    opening: OpeningStage | None
    ladder: Ladder
    rounds: tuple[Round, ...]
    pools: dict[str, Pool]
    seeding: Seeding = Seeding()
    swiss_rounds: int = 0
    withdrawn_last: bool = False  # a team that withdraws before the postseason gives up its place and any bye
    league: str | None = None  # the key of a real season's league; None in a real season means the first league
    tables_called: str | None = None  # a real season's word, such as "Division"; see `Competition.table_word`
    folded: tuple[str, ...] = ()  # the origins of teams that folded during the season, and so rank last
    real_opponents: bool = False  # the user asked for the real opponents, so the next season has them too

    @property
    def all_series(self) -> list[Series]:
        return [series for one in self.rounds for series in one.series]

    @property
    def slots(self) -> list[Slot]:
        """Return the slots of every series and every pool."""
        holders: list[Series | Pool] = [*self.all_series, *self.pools.values()]
        return [slot for holder in holders for slot in holder.slots]

    @property
    def most_series_games(self) -> int:
        return sum(len(series.hosts) for series in self.all_series)

    @property
    def pool_games(self) -> set[str]:
        """Return the keys of the one-game series that only rank a pool, and eliminate nobody."""
        return {key for pool in self.pools.values() for key in pool.series}


_SLOT_KINDS: dict[str, type[Slot]] = {"seed": Seed, "winner": WinnerOf, "loser": LoserOf, "rank": RankAmong}
KIND_NAMES = {kind: name for name, kind in _SLOT_KINDS.items()}


def format_to_data(layout: Format) -> dict[str, Any]:
    return layout._asdict() | {
        "ladder": {size: list(steps) for size, steps in layout.ladder._asdict().items()},
        "seeding": layout.seeding._asdict(),
        "folded": list(layout.folded),
        "rounds": [one._asdict() | {"series": [_series_to_data(s) for s in one.series]} for one in layout.rounds],
        "pools": {
            key: pool._asdict() | {"slots": _slots_to_data(pool.slots), "series": list(pool.series)}
            for key, pool in layout.pools.items()
        },
    }


def format_from_data(data: dict[str, Any]) -> Format:
    parts: dict[str, Any] = {
        "ladder": Ladder(**{size: tuple(steps) for size, steps in data["ladder"].items()}),
        "seeding": Seeding(**data["seeding"]),
        "folded": tuple(data.get("folded", ())),
        "rounds": tuple(
            Round(**one | {"series": tuple(map(_series_from_data, one["series"]))}) for one in data["rounds"]
        ),
        "pools": {
            key: Pool(**pool | {"slots": _slots_from_data(pool["slots"]), "series": tuple(pool["series"])})
            for key, pool in data["pools"].items()
        },
    }
    return Format(**data | parts)


def _series_to_data(series: Series) -> dict[str, Any]:
    return series._asdict() | {"slots": _slots_to_data(series.slots)}


def _series_from_data(data: dict[str, Any]) -> Series:
    fields: dict[str, Any] = data | {"slots": _slots_from_data(data["slots"])}
    return Series(**fields)


def _slots_to_data(slots: tuple[Slot, ...]) -> list[list[Any]]:
    return [[KIND_NAMES[type(slot)], *vars(slot).values()] for slot in slots]


def _slots_from_data(data: list[list[Any]]) -> tuple[Slot, ...]:
    return tuple(_SLOT_KINDS[kind](*values) for kind, *values in data)

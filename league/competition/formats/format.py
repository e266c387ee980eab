"""A format as data: an optional opening stage, then rounds of series whose slots say who fills them."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

WHOLE_FIELD = ""  # the table that holds every entrant

OpeningStage = Literal["regular", "group", "swiss"]
STAGES = ("regular", "play-in", "playoffs", "group", "swiss", "winners", "losers", "final", "third-place")

# Who holds home court: the first slot, the better seed, or the better record. Level records go to the
# tiebreak ladder, or under "record-then-seed" to the better seed.
Court = Literal["first", "seed", "record", "record-then-seed"]


@dataclass(frozen=True)
class Seed:
    """A place in a table (a conference, a group or the whole field), or in one division of it."""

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
    """A place among the teams of a pool."""

    pool: str
    place: int


Slot = Seed | WinnerOf | LoserOf | RankAmong


class Pool(NamedTuple):
    """Teams that are ranked among themselves; `by="wins"` counts the games of `series`, then goes by seed."""

    slots: tuple[Slot, ...]
    by: Literal["seed", "record", "wins"]
    series: tuple[str, ...] = ()
    like: str = ""  # another pool, whose order this one takes slot for slot


class Series(NamedTuple):
    key: str
    slots: tuple[Slot, Slot]
    hosts: str  # one letter a possible game: H where the team with home court hosts, else A
    court: Court = "seed"
    section: str = ""  # the conference, where the series lies within one
    head_start: int = 0  # wins that the first slot begins with
    awards_seed: int | None = None  # the seed that the winner takes
    turn: int = 0  # playing days into its round that the series starts
    within_games: int | None = None  # played only if the second slot is at most this far behind the first
    rematch_of: str | None = None  # played only if the second slot of that series won it

    @property
    def wins_needed(self) -> int:
        return (len(self.hosts) + self.head_start + 1) // 2


class Round(NamedTuple):
    stage: str
    number: int  # from 1 in its stage
    title: str
    series: tuple[Series, ...]


class Seeding(NamedTuple):
    """How a table's order becomes its seeds."""

    places: int = 0  # that can reach the postseason
    direct: int = 0  # that need no play-in
    per_division: int = 0  # of each division's best, who qualify whatever their record
    protected: int = 0  # top seeds kept for the division winners, filled up with the best other teams
    whole_field: bool = False  # one table is seeded, in which the conferences count as divisions for `per_division`


class Ladder(NamedTuple):
    """Tiebreak steps by name. The draw always follows the last."""

    two_teams: tuple[str, ...]
    more_teams: tuple[str, ...]
    across_conferences: tuple[str, ...]  # for home court


class Format(NamedTuple):
    """The last series of the last round decides the title; with no rounds, the opening stage's table does."""

    title: str
    opening: OpeningStage | None
    ladder: Ladder
    rounds: tuple[Round, ...]
    pools: dict[str, Pool]
    seeding: Seeding = Seeding()
    swiss_rounds: int = 0
    withdrawn_last: bool = False  # a team that withdraws before the postseason gives up its place and any bye
    league: str | None = None  # the key of a real season's league; with a year and no key, the first league
    tables_called: str | None = None  # in a real season, as "Division"; `Competition.table_word` has the default
    folded: tuple[str, ...] = ()  # the origins of teams that did not last the season, and rank last
    real_opponents: bool = False  # its schedule was asked to have them, and so the next season's will

    @property
    def all_series(self) -> list[Series]:
        return [series for one in self.rounds for series in one.series]

    @property
    def slots(self) -> list[Slot]:
        """Every place that a team is taken to, in a series or a pool."""
        holders: list[Series | Pool] = [*self.all_series, *self.pools.values()]
        return [slot for holder in holders for slot in holder.slots]

    @property
    def most_series_games(self) -> int:
        return sum(len(series.hosts) for series in self.all_series)

    @property
    def pool_games(self) -> set[str]:
        """The keys of the single games that make a pool's table, and knock nobody out."""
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
            Round(**one | {"series": tuple(Series(**s | {"slots": _slots(s["slots"])}) for s in one["series"])})
            for one in data["rounds"]
        ),
        "pools": {
            key: Pool(**pool | {"slots": _slots(pool["slots"]), "series": tuple(pool["series"])})
            for key, pool in data["pools"].items()
        },
    }
    return Format(**data | parts)


def _series_to_data(series: Series) -> dict[str, Any]:
    return series._asdict() | {"slots": _slots_to_data(series.slots)}


def _slots_to_data(slots: tuple[Slot, ...]) -> list[list[Any]]:
    return [[KIND_NAMES[type(slot)], *vars(slot).values()] for slot in slots]


def _slots(data: list[list[Any]]) -> tuple[Slot, ...]:
    return tuple(_SLOT_KINDS[kind](*values) for kind, *values in data)

"""A format to and from plain JSON values, as the database and exports keep it.

What a stored format lacks takes its default, so a default must mean what was done before there was a choice.
"""

from typing import Any

from league.competition.format import (
    Format,
    Ladder,
    LoserOf,
    Pool,
    RankAmong,
    Round,
    Seed,
    Seeding,
    Series,
    Slot,
    WinnerOf,
)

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

"""What happened between a season and the one before it. It is a record of then, which no later correction alters."""

from typing import Any, Literal, NamedTuple

from engine.rules.dice import Dice
from engine.rules.matchup import SEASON_GAMES

AVERAGE = SEASON_GAMES // 2
PULL = 4  # a rating goes back one part in this many of the way to the average
BEST_FINISH = 3  # wins gained by the champion, and lost by the last team
DICE_WORTH = 2  # wins for each pip above or below seven
LOWEST, HIGHEST = 8, 74

Strength = Literal["keep", "drift"]
Move = Literal["promoted", "relegated"]
Arrival = Literal[Move, "back"]  # after seasons away


class Drift(NamedTuple):
    pull: int
    finish: int
    dice: tuple[int, int]

    @property
    def luck(self) -> int:
        return DICE_WORTH * (sum(self.dice) - 7)

    def applied_to(self, rating: int) -> int:
        return min(HIGHEST, max(LOWEST, rating + self.pull + self.finish + self.luck))


class Rerating(NamedTuple):
    """One entrant of the new season. Ratings are wins out of 82."""

    name: str
    rating: int
    was: int | None = None  # None for a newcomer
    place: int | None = None  # at which it finished, in the league that it played in
    drift: Drift | None = None
    formerly: str | None = None  # its name, if that was another
    came: Arrival | None = None


class Departure(NamedTuple):
    name: str
    went: Move | None = None


class Link(NamedTuple):
    """A linked league's new season. It is found again by its seed, which outlasts renaming, export and restore."""

    name: str  # as it was then
    seed: int


class OffSeason(NamedTuple):
    teams: tuple[Rerating, ...]  # in the order of the entrants
    departures: tuple[Departure, ...] = ()
    exchanged: int = 0  # teams, with each linked league
    above: Link | None = None
    below: Link | None = None


def drift(rating: int, place: int, teams: int, dice: Dice) -> Drift:
    """Halves round away from zero, so that the rule treats the strong and the weak alike."""
    return Drift(
        pull=_rounded(AVERAGE - rating, PULL),
        finish=_rounded(BEST_FINISH * (teams + 1 - 2 * place), teams - 1),
        dice=(dice.die(), dice.die()),
    )


def _rounded(numerator: int, denominator: int) -> int:
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator > 0 else -size


def off_season_to_data(record: OffSeason | None) -> dict[str, Any] | None:
    if record is None:
        return None
    teams = [
        one._asdict() | {"drift": one.drift and one.drift._asdict() | {"dice": list(one.drift.dice)}}
        for one in record.teams
    ]
    links = {way: link._asdict() for way, link in (("above", record.above), ("below", record.below)) if link}
    return record._asdict() | {"teams": teams, "departures": [one._asdict() for one in record.departures]} | links


def off_season_from_data(data: dict[str, Any] | None) -> OffSeason | None:
    if data is None:
        return None

    def team(values: dict[str, Any]) -> Rerating:
        rolled: Any = values["drift"] and Drift(**values["drift"] | {"dice": tuple(values["drift"]["dice"])})
        return Rerating(**values | {"drift": rolled})

    parts: dict[str, Any] = {
        "teams": tuple(map(team, data["teams"])),
        "departures": tuple(Departure(**values) for values in data["departures"]),
        **{way: Link(**data[way]) for way in ("above", "below") if data[way]},
    }
    return OffSeason(**data | parts)

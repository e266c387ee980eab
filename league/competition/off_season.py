"""Record what changed between two seasons of a dynasty. Later corrections to results do not alter this record."""

from typing import Any, Literal, NamedTuple

from engine.rules.dice import Dice
from engine.rules.matchup import SEASON_GAMES

AVERAGE = SEASON_GAMES // 2
PULL = 4  # a rating moves 1/PULL of the way back to the average
BEST_FINISH = 3  # wins gained by the champion, and lost by the last team
WINS_PER_PIP = 2  # wins for each pip above or below seven
LOWEST, HIGHEST = 8, 74

Strength = Literal["keep", "drift"]
Move = Literal["promoted", "relegated"]
Arrival = Literal[Move, "back"]  # "back" is a team that returns after seasons away
PlayerNews = Literal["retired", "away", "back", "released"]


class Drift(NamedTuple):
    """Holds the three things that change a team's rating between seasons."""

    pull: int  # wins gained or lost by moving toward the average
    finish: int  # wins gained or lost for its finishing place
    dice: tuple[int, int]

    @property
    def luck(self) -> int:
        return WINS_PER_PIP * (sum(self.dice) - 7)

    def applied_to(self, rating: int) -> int:
        return min(HIGHEST, max(LOWEST, rating + self.pull + self.finish + self.luck))


class Rerating(NamedTuple):
    """Records how one entrant of the new season changed. Ratings are in wins out of 82."""

    name: str
    rating: int
    was: int | None = None  # its rating last season; None for a newcomer
    place: int | None = None  # its finishing place, in the league that it played in
    drift: Drift | None = None
    formerly: str | None = None  # its old name, if the name has changed
    came: Arrival | None = None


class Departure(NamedTuple):
    name: str
    went: Move | None = None


class Link(NamedTuple):
    """Identifies a linked league's new season. It is looked up by seed, which survives renaming, export and restore."""

    name: str  # its name when the link was made
    seed: int


class PlayerChange(NamedTuple):
    """Records a player of a keeper league who left a team, or who came back to it after seasons away."""

    name: str
    team_name: str  # as it was last season
    kind: PlayerNews
    person: int | None
    team: int | None = None  # the entrant that has a player who is away or back
    returns: int | None = None  # the real season in which a player who is away has a card again


class OffSeason(NamedTuple):
    teams: tuple[Rerating, ...]  # in the order of the entrants
    departures: tuple[Departure, ...] = ()
    exchanged: int = 0  # how many teams were exchanged with each linked league
    above: Link | None = None
    below: Link | None = None
    players: tuple[PlayerChange, ...] = ()


def drift(rating: int, place: int, teams: int, dice: Dice) -> Drift:
    """Roll the change in a team's rating. Halves round away from zero, so strong and weak teams are treated alike."""
    return Drift(
        pull=_divide_and_round(AVERAGE - rating, PULL),
        finish=_divide_and_round(BEST_FINISH * (teams + 1 - 2 * place), teams - 1),
        dice=(dice.die(), dice.die()),
    )


def _divide_and_round(numerator: int, denominator: int) -> int:
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator > 0 else -size


def off_season_to_data(record: OffSeason | None) -> dict[str, Any] | None:
    if record is None:
        return None
    teams = [
        one._asdict() | {"drift": one.drift and one.drift._asdict() | {"dice": list(one.drift.dice)}}
        for one in record.teams
    ]
    links = {
        direction: link._asdict() for direction, link in (("above", record.above), ("below", record.below)) if link
    }
    data = record._asdict() | {"teams": teams, "departures": [one._asdict() for one in record.departures]} | links
    del data["players"]  # a record without any keeps the text and the checksum that it has always had
    return data | {"players": [one._asdict() for one in record.players]} if record.players else data


def off_season_from_data(data: dict[str, Any] | None) -> OffSeason | None:
    if data is None:
        return None

    def team(values: dict[str, Any]) -> Rerating:
        rolled: Any = values["drift"] and Drift(**values["drift"] | {"dice": tuple(values["drift"]["dice"])})
        return Rerating(**values | {"drift": rolled})

    parts: dict[str, Any] = {
        "teams": tuple(map(team, data["teams"])),
        "departures": tuple(Departure(**values) for values in data["departures"]),
        "players": tuple(PlayerChange(**values) for values in data.get("players", ())),
        **{direction: Link(**data[direction]) for direction in ("above", "below") if data[direction]},
    }
    return OffSeason(**data | parts)

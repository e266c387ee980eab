"""Mistakes in what a user gave us. Each message is one sentence: the cause, the place and the way out."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Field(NamedTuple):
    """A part of a request that a message names. Each front end has its own word for it: a flag, a label."""

    name: str


class Way(NamedTuple):
    """A way out that a message offers, which a front end may put in its own words."""

    name: str
    words: str


Part = str | Field | Way
Vocabulary = Callable[[Field | Way], str]


def plainly(term: Field | Way) -> str:
    return term.words if isinstance(term, Way) else f"`{term.name}`"


def worded(parts: Iterable[Part], vocabulary: Vocabulary = plainly) -> str:
    return "".join(part if isinstance(part, str) else vocabulary(part) for part in parts)


class HmbError(Exception):
    """A message in parts. `field` is the part of the request at fault: by default, the first that it names."""

    def __init__(self, *parts: Part, field: str | None = None) -> None:
        super().__init__(*parts)
        self.parts = parts
        self.field = field or next((part.name for part in parts if isinstance(part, Field)), None)

    def __str__(self) -> str:
        return worded(self.parts)


class InputError(HmbError):
    """The base of every refusal. Nothing has been changed when one is raised."""


class RollError(InputError):
    """Something is wrong with a list of rolls."""


class ImpossibleRollError(RollError):
    """A value that the dice cannot show, or a die where a roll is needed, or the reverse."""


class TooFewRollsError(RollError):
    """The rolls ran out before the game ended."""


class TooManyRollsError(RollError):
    """The game ended before the rolls ran out."""


class UnknownRuleError(InputError):
    """A rule option that does not exist."""


class RefereeCrewError(InputError):
    """A crew that is not three different known ratings."""


class ImpossibleRecordError(InputError):
    """A record with a negative figure or no games."""


class RoleRatingError(InputError):
    """Role ratings that are not five of icon, prospect or neither."""


class SeriesLengthError(InputError):
    """A series that is not a positive odd number of games."""


class ScoreError(InputError):
    """A result that no game could have."""


class TiedScoreError(ScoreError):
    """A final score with no winner."""


class NegativeScoreError(ScoreError):
    """Points below zero."""


class UnreadableLinesError(ScoreError):
    """Lines that are not pairs of points, or too few of them."""


class LinesMismatchError(ScoreError):
    """Lines that do not add up to the final score."""


class NeedlessOvertimeError(ScoreError):
    """An overtime line after a score that was not tied."""


def quoted(text: str, limit: int = 24) -> str:
    """A user's text made fit for a one-line message: short, and free of control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")

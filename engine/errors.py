"""Define the errors that bad input raises.

Each message is one sentence that gives the cause, the place and the way out.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Field(NamedTuple):
    """Names a field of a request inside a message. Each front end shows it as its own flag or label."""

    name: str


class WayOut(NamedTuple):
    """Suggests a way out inside a message. A front end may replace `words` with its own command or link."""

    name: str
    words: str


MessagePart = str | Field | WayOut
Vocabulary = Callable[[Field | WayOut], str]


def default_vocabulary(term: Field | WayOut) -> str:
    """Return the text for a field or a way out when no front end supplies its own."""
    return term.words if isinstance(term, WayOut) else f"`{term.name}`"


def render_message(parts: Iterable[MessagePart], vocabulary: Vocabulary = default_vocabulary) -> str:
    """Join a message's parts into one text, using `vocabulary` for its fields and ways out."""
    return "".join(part if isinstance(part, str) else vocabulary(part) for part in parts)


class HmbError(Exception):
    """Carries a message in parts, so that each front end can name fields and ways out in its own terms.

    `field` is the field of the request that is at fault. By default it is the first one that the message names.
    """

    def __init__(self, *parts: MessagePart, field: str | None = None) -> None:
        super().__init__(*parts)
        self.parts = parts
        self.field = field or next((part.name for part in parts if isinstance(part, Field)), None)

    def __str__(self) -> str:
        return render_message(self.parts)


class InputError(HmbError):
    """Refuses a request because of bad input. Nothing has been changed when one is raised."""


class RollError(InputError):
    """Raised when something is wrong with a list of rolls."""


class ImpossibleRollError(RollError):
    """Raised for a value that the dice cannot show, or for the wrong number of dice."""


class TooFewRollsError(RollError):
    """Raised when the rolls run out before the game ends."""


class TooManyRollsError(RollError):
    """Raised when the game ends before the rolls run out."""


class UnknownRuleError(InputError):
    """Raised for a rule option that does not exist."""


class RefereeCrewError(InputError):
    """Raised when a referee crew is not made of three different, known ratings."""


class ImpossibleRecordError(InputError):
    """Raised for a win-loss record that has a negative number or no games."""


class RoleRatingError(InputError):
    """Raised unless a team has five role ratings, each of them icon, prospect or blank."""


class SeriesLengthError(InputError):
    """Raised when the length of a series is not a positive odd number."""


class ScoreError(InputError):
    """Raised for a result that no game could have."""


class TiedScoreError(ScoreError):
    """Raised when a final score is tied."""


class NegativeScoreError(ScoreError):
    """Raised when a team's points are below zero."""


class UnreadableLineScoreError(ScoreError):
    """Raised when a line score is not written as pairs of points, or has too few periods."""


class LineScoreMismatchError(ScoreError):
    """Raised when a line score does not add up to the final score."""


class NeedlessOvertimeError(ScoreError):
    """Raised when a line score has an overtime after a score that was not tied."""


def quote_input(text: str, limit: int = 24) -> str:
    """Quote a user's text for a one-line message, shortening it and escaping any control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")

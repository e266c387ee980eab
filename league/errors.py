"""The kinds of mistake and failure that the league manager reports."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.errors import HmbError, InputError, Part, Way

_MOST_LISTED = 200  # faults of one file in a message: the wrong file altogether may have a fault in every row


@contextmanager
def about(field: str) -> Iterator[None]:
    """Lay any refusal that names no field of its own at this one's door."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


class NotFoundError(InputError):
    """`nearest` holds the names that may have been meant, for a front end to offer."""

    def __init__(self, *parts: Part, field: str | None = None, nearest: Sequence[str] = ()) -> None:
        super().__init__(*parts, field=field)
        self.nearest = tuple(nearest)


class UnknownTeamError(NotFoundError):
    """No team, or more than one, answers to a spelling."""


class UnknownPlayerError(NotFoundError):
    """No player, or more than one, answers to a spelling."""


class UnknownCompetitionError(NotFoundError):
    """The database has no competition of that name."""


class NoDatabaseError(UnknownCompetitionError):
    """There is no database, or it is empty."""


class NameTakenError(InputError):
    """Another competition or entrant has that name."""


class OptionError(InputError):
    """An option's value is impossible, or does not go with the others."""


class OtherScheduleError(OptionError):
    """A file's results belong to another schedule than the season's."""


class LimitError(InputError):
    """Something is past one of the stated limits."""


class GameError(InputError):
    """A game does not exist, or cannot take that result now."""


class WouldClearError(InputError):
    """A change would void the results of `games`, and was not forced."""

    def __init__(self, *parts: Part, games: Sequence[int] = ()) -> None:
        super().__init__(*parts, field="force")
        self.games = tuple(games)


class FaultyScoresError(InputError):
    """`faults` has the refusal of each game whose score cannot be stored."""

    def __init__(self, faults: Mapping[int, InputError]) -> None:
        super().__init__("Nothing was saved. See the marked games below; you can leave any of them blank.")
        self.faults = faults


class ChangedMeanwhileError(InputError):
    """What an action touches has changed since the revision that its user saw."""


class NotAllowedError(InputError):
    """A guest's link does not reach that far."""


class NotOurDatabaseError(InputError):
    """The database belongs to another program or to a newer version."""


class FileError(InputError):
    """A file cannot be read or written."""


class TemplateError(InputError):
    """A user's template cannot be used."""


class Fault(NamedTuple):
    """One thing wrong in a user's file. Rows count from 1, as a spreadsheet shows them."""

    row: int
    column: str
    problem: str
    file: str


class FaultyFileError(FileError):
    """Everything that is wrong in a user's files, listed at once."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file, fault))
        lines = []
        for file in dict.fromkeys(fault.file for fault in faults):
            own = [fault for fault in self.faults if fault.file == file]
            count = "1 fault" if len(own) == 1 else f"{len(own):,} faults"
            lines.append(f"{file} has {count}, so nothing was stored; mend it and try again:")
            lines += [f"  row {fault.row}, column {fault.column}: {fault.problem}" for fault in own[:_MOST_LISTED]]
            lines += [f"  and {len(own) - _MOST_LISTED:,} more"] if len(own) > _MOST_LISTED else []
        super().__init__("\n".join(lines))


class UnsoundError(ValueError):
    """Facts that cannot be so. Its message is a clause that says why, for a caller to put in a sentence."""


class MachineError(HmbError):
    """The input was fine but the machine failed us: a busy league, a full disk, a missing library."""


class ReadOnlyError(MachineError):
    """The database may be read but not changed."""


class Damage(NamedTuple):
    """This is one fault in what is stored. As text it is a sentence without its period."""

    cause: str  # a clause
    part: str | None = None  # such as "the log of 'cup'"; None if the fault is the whole file's
    file: str = "The file"

    def __str__(self) -> str:
        subject = self.part[0].upper() + self.part[1:] if self.part else self.file
        return f"{subject} is damaged ({self.cause})"


class DamageError(MachineError):
    """What is stored is not what was written. `damage` says where and how."""

    WAYS_OUT = (Way("recover", "go back to a backup"), ", or ", Way("mend", "save what is left"), ".")

    def __init__(self, *parts: Part, damage: Damage | None = None) -> None:
        super().__init__(*parts)
        self.damage = damage or Damage("it cannot be read")

    @classmethod
    def of(cls, cause: str, *, part: str | None = None, file: str = "The file") -> "DamageError":
        """Return the error for one fault, with the usual ways out."""
        damage = Damage(cause, part, file)
        return cls(f"{damage}; ", *cls.WAYS_OUT, damage=damage)


class FriendsGamesError(InputError):
    """Auto-play would play games of teams that other people own, and was told to ask first."""


class UnreadableFileError(NotOurDatabaseError, DamageError):
    """The file does not begin as a database does. It may be the wrong file, or ours with its start damaged."""

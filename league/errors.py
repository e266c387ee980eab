"""Define the errors that the league manager reports."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.errors import HmbError, InputError, MessagePart, WayOut

_MOST_LISTED = 200  # how many faults of one file a message lists; the wrong file may have one in every row


@contextmanager
def errors_for_field(field: str) -> Iterator[None]:
    """Attach `field` to any InputError from the block that does not name a field already."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


class NotFoundError(InputError):
    """Nothing has the given name. `nearest` holds similar names for a front end to suggest."""

    def __init__(self, *parts: MessagePart, field: str | None = None, nearest: Sequence[str] = ()) -> None:
        super().__init__(*parts, field=field)
        self.nearest = tuple(nearest)


class UnknownTeamError(NotFoundError):
    """A name matches no team, or more than one."""


class UnknownPlayerError(NotFoundError):
    """A name matches no player, or more than one."""


class UnknownCompetitionError(NotFoundError):
    """The database has no competition of that name."""


class NoDatabaseError(UnknownCompetitionError):
    """There is no database, or it is empty."""


class NameTakenError(InputError):
    """Another competition or entrant has that name."""


class OptionError(InputError):
    """An option has an impossible value, or conflicts with another option."""


class OtherScheduleError(OptionError):
    """A file's results come from a schedule that is not this season's."""


class LimitError(InputError):
    """The input exceeds one of the documented limits."""


class MoveError(InputError):
    """A trade, release, injury or draft pick cannot be made."""


class GameError(InputError):
    """A game does not exist, or cannot take that result now."""


class WouldClearError(InputError):
    """A change would void the results of `games`, and was not forced."""

    def __init__(self, *parts: MessagePart, games: Sequence[int] = ()) -> None:
        super().__init__(*parts, field="force")
        self.games = tuple(games)


class FaultyScoresError(InputError):
    """Some typed scores cannot be saved. `faults` holds the error for each of those games."""

    def __init__(self, faults: Mapping[int, InputError]) -> None:
        super().__init__("Nothing was saved. See the marked games below; you can leave any of them blank.")
        self.faults = faults


class ChangedMeanwhileError(InputError):
    """The data that an action needs has changed since the revision that the user saw."""


class NotAllowedError(InputError):
    """A guest's link does not give permission for this action."""


class NotOurDatabaseError(InputError):
    """The database belongs to another program or to a newer version."""


class FileError(InputError):
    """A file cannot be read or written."""


class TemplateError(InputError):
    """A user's template cannot be used."""


class Fault(NamedTuple):
    """Describes one mistake in a user's file. Rows count from 1, as in a spreadsheet."""

    row: int
    column: str
    problem: str
    file: str


class FaultyFileError(FileError):
    """A user's files have mistakes. The message lists them all at once."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file, fault))
        lines = []
        for file in dict.fromkeys(fault.file for fault in faults):
            own = [fault for fault in self.faults if fault.file == file]
            count = "1 fault" if len(own) == 1 else f"{len(own):,} faults"
            lines.append(f"{file} has {count}, so nothing was saved. Fix the file and try again:")
            lines += [f"  row {fault.row}, column {fault.column}: {fault.problem}" for fault in own[:_MOST_LISTED]]
            lines += [f"  and {len(own) - _MOST_LISTED:,} more"] if len(own) > _MOST_LISTED else []
        super().__init__("\n".join(lines))


class InvalidFactsError(ValueError):
    """The facts are impossible or inconsistent. The message is a clause that a caller can put in a sentence."""


class MachineError(HmbError):
    """The input was fine, but the machine failed: the database is busy, the disk is full or a library is missing."""


class ReadOnlyError(MachineError):
    """The database may be read but not changed."""


class Damage(NamedTuple):
    """Describes one piece of corruption in a database. As text it is a sentence without the final period."""

    cause: str  # a clause
    part: str | None = None  # such as "the log of 'cup'"; None if the whole file is affected
    file: str = "The file"

    def __str__(self) -> str:
        subject = self.part[0].upper() + self.part[1:] if self.part else self.file
        return f"{subject} is damaged ({self.cause})"


class DamageError(MachineError):
    """The stored data is corrupt. `damage` says where and how."""

    WAYS_OUT = (WayOut("recover", "go back to a backup"), ", or ", WayOut("mend", "save what is left"), ".")

    def __init__(self, *parts: MessagePart, damage: Damage | None = None) -> None:
        super().__init__(*parts)
        self.damage = damage or Damage("it cannot be read")

    @classmethod
    def of(cls, cause: str, *, part: str | None = None, file: str = "The file") -> "DamageError":
        """Build the error for one piece of damage, with the usual advice on how to recover."""
        damage = Damage(cause, part, file)
        return cls(f"{damage}; ", *cls.WAYS_OUT, damage=damage)


class FriendsGamesError(InputError):
    """Auto-play needs confirmation, because it would play games of teams that other people own."""


class UnreadableFileError(NotOurDatabaseError, DamageError):
    """The file has no valid database header. It may be the wrong file, or a damaged database of ours."""

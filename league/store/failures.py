"""Classify the errors of SQLite and PostgreSQL, and explain each in one sentence."""

import sqlite3

from sqlalchemy.exc import DBAPIError

from engine.errors import Field, HmbError, WayOut
from league import limits
from league.errors import Damage, DamageError, FileError, MachineError, OptionError, ReadOnlyError, UnreadableFileError
from league.store.location import Location

_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")
_READ_ONLY = ("SQLITE_READONLY", "SQLITE_PERM", "25006")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_ERROR", "SQLITE_TOOBIG", "XX001", "XX002")
_NO_PERMISSION = ("42501", "3F000")
_UNTRANSLATABLE = "22P05"

Failure = DBAPIError | sqlite3.Error


def code_of(error: Failure) -> str:
    """Return SQLite's name for the error or PostgreSQL's SQLSTATE, or "" if it has neither."""
    cause = _cause(error)
    return getattr(cause, "sqlite_errorname" if isinstance(cause, sqlite3.Error) else "sqlstate", None) or ""


def is_busy(error: Failure) -> bool:
    return code_of(error).startswith(_BUSY)


def is_full(error: Failure) -> bool:
    return code_of(error).startswith(_FULL)


def is_damage(error: Failure) -> bool:
    # Python's SQLite driver gives no code with text that is not UTF-8.
    is_bad_text = isinstance(_cause(error), sqlite3.OperationalError) and not code_of(error)
    return is_bad_text or code_of(error).startswith(_DAMAGE)


def busy_error(location: Location) -> MachineError:
    cause = f"another program has locked {location.label} for {limits.WAIT_SECONDS} seconds"
    return MachineError(f"The league is busy: {cause}; try again later.")


def read_only_error(label: str) -> ReadOnlyError:
    return ReadOnlyError(f"Cannot change {label}, which is read-only; allow writing to it, or work on a copy.")


def to_hmb_error(error: Failure, location: Location) -> HmbError:
    """Convert a driver's error into an hmb error that names the cause and what to do about it."""
    code, label = code_of(error), location.label
    cause = location.without_secrets(str(_cause(error)).strip().partition("\n")[0])
    if is_busy(error):
        return busy_error(location)
    if is_full(error):
        problem = f"There is no room on the disk for {label}, so nothing changed"
        return MachineError(f"{problem}; free some space and try again.")
    if code.startswith(_READ_ONLY):
        return read_only_error(label)
    if code.startswith(_NO_PERMISSION):
        return ReadOnlyError(
            f"Your database role is missing a permission in {label} ({cause}); ask the owner to grant it, "
            "including CREATE on the schema, which the first use and upgrades need."
        )
    if code == _UNTRANSLATABLE:
        return OptionError(
            f"A name has a letter that {label} cannot hold ({cause}); "
            "spell it another way, or move the league to a database whose encoding is UTF8."
        )
    if code.startswith("SQLITE_CANTOPEN"):
        return FileError(
            f"Cannot open {label}; check that you may use it and its folder, or choose another ", Field("database"), "."
        )
    if code.startswith("SQLITE_NOTADB"):
        return UnreadableFileError(
            f"{label} is not an hmb database, or its start is damaged",
            "; choose another file, or ",
            WayOut("recover", "go back to a backup"),
            ".",
            damage=Damage("it does not start like an hmb database", file=label),
        )
    if is_damage(error):
        return DamageError.of(cause if code and cause.isprintable() else "some of its text cannot be read", file=label)
    advice = "check the disk" if location.path else "check the URL and that the server is running"
    return MachineError(f"Cannot use {label} ({cause}); {advice}.")


def _cause(error: Failure) -> BaseException | None:
    return error.orig if isinstance(error, DBAPIError) else error

"""Calling it damage when what was read makes no sense."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from league.errors import DamageError
from league.store.connections import is_damage

NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class MismatchError(ValueError):
    """Stored values and their checksum disagree."""


@contextmanager
def as_damage(what: Callable[[], str]) -> Iterator[None]:
    """`what` names the thing that is being read, and is asked only if it is damaged."""
    try:
        yield
    except (*NONSENSE, DBAPIError) as error:
        if isinstance(error, DBAPIError) and not is_damage(error):
            raise
        cause = error if isinstance(error, MismatchError) else "part of it cannot be read"
        raise DamageError(f"{what()} is damaged ({cause}); go back to a backup.") from error

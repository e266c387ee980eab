"""Limit how often a shared server accepts wrong keys and costly requests. These limits do not apply to the host."""

import math
import time
from typing import TYPE_CHECKING

from werkzeug.exceptions import TooManyRequests

from league import limits
from league.text import count_of
from league.web.access import auth
from league.web.app_state import app_state

if TYPE_CHECKING:
    from limits.strategies import RateLimiter


def new_limiter() -> "RateLimiter":
    from limits.storage import MemoryStorage  # imported here because only a shared server needs it
    from limits.strategies import MovingWindowRateLimiter

    return MovingWindowRateLimiter(MemoryStorage())


def count_wrong_key(address: str) -> None:
    """Count a wrong key against its IP address, and refuse the request past the limit.

    A right key is never counted or refused, so nobody can lock out others who share their address.
    """
    _count(limits.WRONG_KEYS, "Too many wrong links have come from your address", "key", address)


def count_costly(what: str) -> None:
    """Count a costly request against its guest, and refuse it past the limit.

    `what` is a plural noun, such as "files". Each kind has its own limit.
    """
    if grant := auth.person().grant:
        why = f"Each guest may ask for {limits.COSTLY_PAGES} {what} a minute"
        _count(limits.COSTLY_PAGES, why, what, grant.invite.key_hash)


def _count(per_minute: int, why: str, *counter_key: str) -> None:
    from limits import RateLimitItemPerMinute

    limiter, limit = app_state().limiter, RateLimitItemPerMinute(per_minute)
    if limiter and not limiter.hit(limit, *counter_key):
        seconds = max(1, math.ceil(limiter.get_window_stats(limit, *counter_key).reset_time - time.time()))
        raise TooManyRequests(f"{why}; try again in {count_of(seconds, 'second')}.", retry_after=seconds)

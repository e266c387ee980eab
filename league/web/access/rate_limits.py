"""How often a shared server may be asked for what is wrong or costly. The host is never held back."""

import math
import time
from typing import TYPE_CHECKING

from werkzeug.exceptions import TooManyRequests

from league import limits
from league.text import counted
from league.web.access import auth
from league.web.app_state import app_state

if TYPE_CHECKING:
    from limits.strategies import RateLimiter


def new_limiter() -> "RateLimiter":
    from limits.storage import MemoryStorage  # which a server that is not shared need not load
    from limits.strategies import MovingWindowRateLimiter

    return MovingWindowRateLimiter(MemoryStorage())


def count_wrong_key(address: str) -> None:
    """A right key is never counted or refused, so nobody can lock out those who share their address."""
    _count(limits.WRONG_KEYS, "Too many wrong links have come from your address", "key", address)


def count_costly(what: str) -> None:
    """`what` is a plural. Each kind has its own allowance."""
    if grant := auth.person().grant:
        why = f"Each guest may have {limits.COSTLY_PAGES} {what} made in a minute"
        _count(limits.COSTLY_PAGES, why, what, grant.invite.key_hash)


def _count(most: int, why: str, *whose: str) -> None:
    from limits import RateLimitItemPerMinute

    limiter, limit = app_state().limiter, RateLimitItemPerMinute(most)
    if limiter and not limiter.hit(limit, *whose):
        seconds = max(1, math.ceil(limiter.get_window_stats(limit, *whose).reset_time - time.time()))
        raise TooManyRequests(f"{why}; try again in {counted(seconds, 'second')}.", retry_after=seconds)

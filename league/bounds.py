"""Check that the numbers in a request are within their limits."""

from engine.errors import Field
from league import limits
from league.errors import LimitError, OptionError


def seed_or_random(seed: int | None) -> int:
    """Return the seed after checking it, or a random six-digit seed if none was given."""
    if seed is None:
        import secrets

        return 100_000 + secrets.randbelow(900_000)
    return validate_seed(seed)


def validate_seed(seed: int) -> int:
    if not 0 <= seed <= limits.SEED:
        raise LimitError(Field("seed"), f" is out of range; give a whole number from 0 to {limits.SEED}.")
    return seed


def validate_best_of(length: int) -> int:
    if length % 2 == 0 or not 0 < length <= limits.BEST_OF:
        advice = f" an odd number up to {limits.BEST_OF}."
        raise OptionError(f"A series cannot be best of {length}; give ", Field("best_of"), advice)
    return length


def check_range(field: str, value: int, least: int, most: int, reason: str = "") -> None:
    """Refuse a value outside `least` to `most`, inclusive. `reason` follows "is not possible" in the message."""
    if not least <= value <= most:
        allowed = f"{least}" if least == most else f"{least} to {most:,}"
        raise OptionError(Field(field), f" {value} is not possible{' ' + reason if reason else ''}; give {allowed}.")

"""What drafting a season and a tournament have in common."""

import re
import secrets
from typing import NamedTuple

from league import limits
from league.competition.facts import Competition
from league.competition.format import Format
from league.errors import LimitError, OptionError


class Draft(NamedTuple):
    competition: Competition
    skipped: dict[str, int]  # rows of the user's files, by reason


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        return 100_000 + secrets.randbelow(900_000)
    if not 0 <= seed <= limits.SEED:
        raise LimitError(f"--seed is out of range; give a whole number from 0 to {limits.SEED}.")
    return seed


def parse_best_of(text: str) -> tuple[int, ...]:
    figures = text.replace(",", " ").split()
    if not figures or not all(re.fullmatch("[0-9]{1,9}", figure) for figure in figures):
        raise OptionError(f"--best-of '{text}' is not a list of numbers; write it like 7 or 3,5,7.")
    return tuple(checked_best_of(int(figure)) for figure in figures)


def checked_best_of(length: int) -> int:
    if length % 2 == 0 or not 0 < length <= limits.BEST_OF:
        raise OptionError(f"A series cannot be best of {length}; give --best-of an odd number up to {limits.BEST_OF}.")
    return length


def check_range(option: str, value: int, least: int, most: int, reason: str = "") -> None:
    if not least <= value <= most:
        allowed = f"{least}" if least == most else f"{least} to {most:,}"
        raise OptionError(f"{option} {value} is not possible{' ' + reason if reason else ''}; give {allowed}.")


def check_size(opening_games: int, layout: Format | None = None) -> None:
    rounds = layout.rounds if layout else ()
    games = opening_games + sum(len(series.hosts) for one in rounds for series in one.series)
    if games > limits.GAMES:
        raise LimitError(
            f"That could take {games:,} games and the limit is {limits.GAMES:,}; use fewer teams or games."
        )

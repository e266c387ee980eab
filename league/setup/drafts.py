"""What setting up a season and a tournament have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.errors import Field
from engine.house_rules import checked_rules
from league import limits
from league.competition.facts import Competition
from league.competition.format import Format
from league.competition.naming import find_entrant
from league.errors import LimitError, OptionError, about
from league.history.leagues import leagues_named
from league.importing.reading import Reading
from league.notices import Notice
from league.setup.checks import checked_best_of, chosen_seed
from league.text import checked_name, checked_text
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class NewCompetition:
    name: str
    title: str = ""
    follow: Sequence[str] = ()
    league: str | None = None  # of the real season, or where real teams are looked for first
    teams_file: Upload | None = None
    best_of: Sequence[int] = ()  # series lengths by round; the last repeats
    tiebreaks: Sequence[str] = ()  # steps by name, in place of the format's own
    rules: frozenset[str] = frozenset()
    seed: int | None = None  # drawn if there is none


class Draft(NamedTuple):
    competition: Competition
    notices: list[Notice]
    files: Sequence[Reading[Any]] = ()  # how its teams and schedule files were read, in that order


class Basics(NamedTuple):
    name: str
    title: str | None
    seed: int
    rules: frozenset[str]


def checked_basics(request: NewCompetition) -> Basics:
    with about("name"):
        name = checked_name(request.name, "competition")
    with about("title"):
        title = checked_text(request.title, "title", limits.TITLE_LENGTH)
    with about("rules"):
        rules = checked_rules(request.rules)
    leagues_named(request.league)
    for length in request.best_of:
        checked_best_of(length)
    return Basics(name=name, title=title, seed=chosen_seed(request.seed), rules=rules)


def with_followed(competition: Competition, request: NewCompetition) -> Competition:
    with about("follow"):
        followed = dict.fromkeys(find_entrant(competition.entrants, text).id for text in request.follow)
    return competition._replace(followed=tuple(followed))


def is_given(request: NewCompetition, field: str) -> bool:
    """A figure of 0 was given; an empty list or an unticked box was not."""
    value = getattr(request, field)
    return type(value) is int or bool(value)


def refuse_needless(request: NewCompetition, fields: Sequence[str], *reason: str | Field) -> None:
    for field in fields:
        if is_given(request, field):
            raise OptionError(Field(field), " does nothing ", *reason, "; leave it out.")


def check_size(opening_games: int, layout: Format | None = None) -> None:
    rounds = layout.rounds if layout else ()
    games = opening_games + sum(len(series.hosts) for one in rounds for series in one.series)
    if games > limits.GAMES:
        raise LimitError(
            f"That could take {games:,} games and the limit is {limits.GAMES:,}; use fewer teams or games."
        )

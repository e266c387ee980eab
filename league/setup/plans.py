"""Provide the steps that setting up a season and setting up a tournament share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.errors import Field
from engine.rules.house_rules import validate_rules
from league import limits
from league.bounds import seed_or_random, validate_best_of
from league.competition.facts import Absences, Competition
from league.competition.formats.format import Format
from league.competition.naming import find_entrant
from league.errors import LimitError, OptionError, errors_for_field
from league.importing.reading import ImportSummary, Reading
from league.market.drafting import with_new_draft
from league.notices import Notice
from league.real_leagues.leagues import leagues_named
from league.setup.absences import validate_absences
from league.setup.players import with_players, with_roster
from league.setup.players_file import rosters_from_file
from league.text import validate_name, validate_text
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class NewCompetition:
    """Holds the fields that a request for a season and a request for a tournament share."""

    name: str
    title: str = ""
    follow: Sequence[str] = ()
    league: str | None = None  # the real season's league, or the league that is searched first for real teams
    teams_file: Upload | None = None
    players: Upload | None = None  # a players file
    best_of: Sequence[int] = ()  # series lengths by round; the last repeats
    tiebreaks: Sequence[str] = ()  # step names, which replace the format's own
    rules: frozenset[str] = frozenset()
    absences: str = "season"
    seed: int | None = None  # chosen at random if None
    draft: str | None = None  # the pool from which the teams draft their players: a season, a span or "all"
    picks: int | None = None  # for each team
    draft_league: str | None = None  # the pool's league, or "all", if that differs from `league`


class Plan(NamedTuple):
    """Holds a new competition that is not stored yet, with the notices for its user."""

    competition: Competition
    notices: list[Notice]
    files: Sequence[Reading[Any]] = ()  # how its teams, schedule and players files were read, in that order


class Basics(NamedTuple):
    """Holds the validated name, title, seed, rules and absences of a new competition."""

    name: str
    title: str | None
    seed: int
    rules: frozenset[str]
    absences: Absences


def checked_basics(request: NewCompetition) -> Basics:
    with errors_for_field("name"):
        name = validate_name(request.name, "competition")
    with errors_for_field("title"):
        title = validate_text(request.title, "title", limits.TITLE_LENGTH)
    with errors_for_field("rules"):
        rules = validate_rules(request.rules)
    absences = validate_absences(request.absences)
    leagues_named(request.league)
    for length in request.best_of:
        validate_best_of(length)
    return Basics(name=name, title=title, seed=seed_or_random(request.seed), rules=rules, absences=absences)


def finish_plan(
    competition: Competition, request: NewCompetition, understood: ImportSummary, notices: Iterable[Notice] = ()
) -> Plan:
    """Return the plan with the parts that refer to teams by name added: the players, and the followed teams."""
    entrants = with_players(competition.entrants, competition.rules)
    if request.players is not None:
        with errors_for_field("players"):
            rosters, players_read = rosters_from_file(request.players, entrants)
        understood = understood.followed_by(players_read)
        entrants = tuple(
            with_roster(team, rosters[team.id], competition.rules) if team.id in rosters else team for team in entrants
        )
    with errors_for_field("follow"):
        followed = dict.fromkeys(find_entrant(competition.entrants, text).id for text in request.follow)
    competition = competition._replace(entrants=entrants, followed=tuple(followed))
    if request.draft is None:
        refuse_unused_fields(request, ["picks"], "without ", Field("draft"))
    else:
        refuse_unused_fields(request, ["players"], "with ", Field("draft"))
        competition = with_new_draft(competition, request.draft, request.draft_league or request.league, request.picks)
    return Plan(competition, [*understood.notices, *notices], understood.files)


def is_given(request: NewCompetition, field: str) -> bool:
    """Check whether the user filled in a field. The number 0 counts, but an empty list or an unchecked box does not."""
    value = getattr(request, field)
    return type(value) is int or bool(value)


def refuse_unused_fields(request: NewCompetition, fields: Sequence[str], *reason: str | Field) -> None:
    """Raise `OptionError` if the user gave any of these fields, which would have no effect for the given reason."""
    for field in fields:
        if is_given(request, field):
            raise OptionError(Field(field), " does nothing ", *reason, "; leave it out.")


def check_size(opening_games: int, layout: Format | None = None) -> None:
    """Raise `LimitError` if the competition could have more games than the limit."""
    games = opening_games + (layout.most_series_games if layout else 0)
    if games > limits.GAMES:
        raise LimitError(
            f"That could take {games:,} games and the limit is {limits.GAMES:,}; use fewer teams or games."
        )

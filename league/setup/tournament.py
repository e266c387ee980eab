"""Set up a new tournament."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import Field
from engine.rules.dice import Dice
from league import limits
from league.bounds import check_range
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.formats import knockouts
from league.competition.formats.format import Format, Seeding
from league.competition.formats.groups import group_knockout, snake_group
from league.competition.ranking.tally import percentage
from league.competition.ranking.tiebreaks import ROUND_ROBIN_LADDER, SWISS_LADDER, checked_ladder
from league.competition.scheduling.round_robin import round_robin
from league.competition.scheduling.swiss import most_swiss_rounds
from league.errors import OptionError, errors_for_field
from league.importing.reading import ImportSummary
from league.notices import notice
from league.real_leagues.teams import parse_team
from league.setup.entrants import assign_ids_and_codes, check_count
from league.setup.field import NO_CHOICE, FieldChoice, pick_teams
from league.setup.plans import Basics, NewCompetition, Plan, check_size, checked_basics, finish_plan, is_given
from league.setup.teams_file import teams_from_file

FORMAT_FIELDS = {
    "single": {"best_of", "third_place", "reseed"},
    "double": {"best_of"},
    "round-robin": {"legs", "tiebreaks"},
    "groups": {"groups", "advance", "legs", "tiebreaks", "best_of", "third_place"},
    "swiss": {"rounds", "tiebreaks"},
}
SEEDINGS = ("record", "listed", "draw")


@dataclass(frozen=True, kw_only=True)
class TournamentRequest(NewCompetition):
    teams: Sequence[str] = ()  # as typed, such as "1996 Bulls" or "Otters:45"
    from_history: FieldChoice = NO_CHOICE
    format: str = "single"
    seeding: str = "record"
    legs: int | None = None
    groups: int | None = None
    advance: int | None = None
    rounds: int | None = None
    third_place: bool = False
    reseed: bool = False


def plan_tournament(request: TournamentRequest) -> Plan:
    """Validate a request, and return the tournament that it describes."""
    basics = checked_basics(request)
    _check_fields(request)
    teams, understood = _collect_teams(request)
    notices = []
    if request.draft is not None and request.seeding == "record":
        request = replace(request, seeding="draw")
        notices.append(notice("seeding", "The teams are seeded by a draw, since records mean nothing in a draft."))
    return finish_plan(build_tournament(basics, teams, request), request, understood, notices)


def build_tournament(basics: Basics, teams: list[Entrant], request: TournamentRequest) -> Competition:
    """Seed these teams, and build their tournament in the request's format."""
    if request.seeding == "record":
        teams = sorted(teams, key=lambda team: -percentage(team.today.wins, team.today.losses))
    elif request.seeding == "draw":
        teams = Dice(basics.seed, "seeding").shuffled(teams)
    with errors_for_field("teams"):
        entrants = tuple(
            team._replace(seed=team.id + 1) for team in assign_ids_and_codes(teams, limits.TOURNAMENT_TEAMS)
        )
    fixtures: tuple[Fixture, ...] = ()
    if request.format == "swiss":
        layout = _swiss_format(len(entrants), request)
    elif request.format == "round-robin":
        layout = Format("Round robin", "regular", ROUND_ROBIN_LADDER, (), {})
        fixtures = _round_robin_fixtures(entrants, request)
    elif request.format == "groups":
        groups = max(1, len(entrants) // 4) if request.groups is None else request.groups
        layout = _groups_format(len(entrants), groups, request)
        entrants = tuple(team._replace(group=snake_group(team.id, groups)) for team in entrants)
        fixtures = _round_robin_fixtures(entrants, request)
    else:
        layout = _knockout_format(len(entrants), request)
    if request.tiebreaks:
        layout = layout._replace(ladder=checked_ladder(request.tiebreaks))
    layout = layout._replace(withdrawn_last=True)
    check_size(len(fixtures), layout)
    return Competition(
        **basics._asdict(), kind="tournament", format=layout, entrants=entrants, fixtures=fixtures, results={}
    )


def _check_fields(request: TournamentRequest) -> None:
    for field, value, known in (("format", request.format, FORMAT_FIELDS), ("seeding", request.seeding, SEEDINGS)):
        if value not in known:
            raise OptionError("There is no ", Field(field), f" '{value}'; choose from {', '.join(known)}.")
    for field in sorted(set().union(*FORMAT_FIELDS.values()) - FORMAT_FIELDS[request.format]):
        if is_given(request, field):
            formats = " or ".join(name for name, used in FORMAT_FIELDS.items() if field in used)
            cause = f" does nothing in the {request.format} format; leave it out or use "
            raise OptionError(Field(field), cause, Field("format"), f" {formats}.")


def _collect_teams(request: TournamentRequest) -> tuple[list[Entrant], ImportSummary]:
    """Collect the teams that were typed, read from a file and picked from history."""
    with errors_for_field("teams"):
        if len(request.teams) > limits.TOURNAMENT_TEAMS:
            check_count(len(request.teams), limits.TOURNAMENT_TEAMS)
        teams = [parse_team(text, request.league) for text in request.teams]
    understood = ImportSummary()
    if request.teams_file:
        with errors_for_field("teams_file"):
            from_file, understood = teams_from_file(
                request.teams_file, limits.TOURNAMENT_TEAMS, aligned=False, league=request.league
            )
        teams += from_file
    picked = pick_teams(request.from_history, {team.origin for team in teams}, request.league)
    return teams + [team.as_entrant_with_year() for team in picked], understood


def _best_of(request: TournamentRequest, teams: int) -> tuple[int, ...]:
    if request.third_place and teams < 4:
        raise OptionError(Field("third_place"), f" needs 4 teams in the knockout and this has {teams}; leave it out.")
    return tuple(request.best_of) or (1,)


def _knockout_format(size: int, request: TournamentRequest) -> Format:
    best_of = _best_of(request, size)
    if request.format == "double":
        return Format("Double elimination", None, ROUND_ROBIN_LADDER, *knockouts.double_elimination(size, best_of))
    seeds = knockouts.field_seeds(size)
    bracket = knockouts.single_elimination(seeds, best_of, third_place=request.third_place, reseed=request.reseed)
    return Format("Single elimination", None, ROUND_ROBIN_LADDER, *bracket)


def _groups_format(size: int, groups: int, request: TournamentRequest) -> Format:
    check_range("groups", groups, 1, size // 2, f"with {size} teams")
    advance = 2 if request.advance is None else request.advance
    check_range("advance", advance, 1 if groups > 1 else 2, size // groups, f"with {size} teams in these groups")
    bracket = group_knockout(groups, advance, _best_of(request, groups * advance), third_place=request.third_place)
    return Format("Groups and knockout", "group", ROUND_ROBIN_LADDER, *bracket, Seeding(advance, advance))


def _swiss_format(size: int, request: TournamentRequest) -> Format:
    rounds = knockouts.rounds_for(size) if request.rounds is None else request.rounds
    check_range("rounds", rounds, 1, most_swiss_rounds(size), f"with {size} teams")
    return Format("Swiss", "swiss", SWISS_LADDER, (), {}, swiss_rounds=rounds)


def _round_robin_fixtures(entrants: Sequence[Entrant], request: TournamentRequest) -> tuple[Fixture, ...]:
    legs = 1 if request.legs is None else request.legs
    check_range("legs", legs, 1, limits.GAMES)
    groups: dict[str, list[int]] = {}
    for team in entrants:
        groups.setdefault(team.table, []).append(team.id)
    check_size(legs * sum(len(teams) * (len(teams) - 1) // 2 for teams in groups.values()))
    return round_robin(groups.values(), legs)

"""A new tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dice import Dice
from engine.house_rules import parse_rules
from league import limits
from league.competition import knockouts
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.format import Format, Seeding
from league.competition.groups import knockout_seeds, snake_group
from league.competition.round_robin import round_robin
from league.competition.tally import percentage
from league.competition.tiebreaks import ROUND_ROBIN_LADDER, SWISS_LADDER, parse_ladder
from league.errors import OptionError
from league.history.teams import parse_team
from league.setup.entrants import check_count, numbered, teams_from_file
from league.setup.field import Picks, pick_teams
from league.setup.options import Draft, check_range, check_size, chosen_seed, parse_best_of
from league.text import checked_name
from league.uploads import Upload

FORMAT_OPTIONS = {
    "single": {"best_of", "third_place", "reseed"},
    "double": {"best_of"},
    "round-robin": {"legs", "tiebreaks"},
    "groups": {"groups", "advance", "legs", "tiebreaks", "best_of", "third_place"},
    "swiss": {"rounds", "tiebreaks"},
}
SEEDINGS = ("record", "listed", "draw")


class TournamentOptions(NamedTuple):
    teams: Sequence[str] = ()
    teams_file: Upload | None = None
    picks: Picks = Picks()
    format: str = "single"
    seeding: str = "record"
    best_of: str | None = None
    legs: int | None = None
    groups: int | None = None
    advance: int | None = None
    rounds: int | None = None
    third_place: bool = False
    reseed: bool = False
    tiebreaks: str | None = None
    rules: str = ""
    seed: int | None = None


def draft_tournament(name: str, options: TournamentOptions) -> Draft:
    name, seed, rules = checked_name(name, "competition"), chosen_seed(options.seed), parse_rules(options.rules)
    _check_options(options)
    teams, skipped = _field(options)
    if options.seeding == "record":
        teams.sort(key=lambda team: -percentage(team.wins, team.losses))
    elif options.seeding == "draw":
        teams = Dice(seed, "seeding").shuffled(teams)
    entrants = tuple(team._replace(seed=team.id + 1) for team in numbered(teams, limits.TOURNAMENT_TEAMS))
    fixtures: tuple[Fixture, ...] = ()
    if options.format == "swiss":
        layout = _swiss(len(entrants), options)
    elif options.format == "round-robin":
        layout = Format("Round robin", "regular", ROUND_ROBIN_LADDER, (), {})
        fixtures = _legs(entrants, options)
    elif options.format == "groups":
        groups = max(1, len(entrants) // 4) if options.groups is None else options.groups
        layout = _groups(len(entrants), groups, options)
        entrants = tuple(team._replace(group=snake_group(team.id, groups)) for team in entrants)
        fixtures = _legs(entrants, options)
    else:
        layout = _knockout(len(entrants), options)
    if options.tiebreaks is not None:
        layout = layout._replace(ladder=parse_ladder(options.tiebreaks))
    check_size(len(fixtures), layout)
    return Draft(Competition(name, "tournament", seed, rules, layout, entrants, fixtures, {}), skipped)


def _check_options(options: TournamentOptions) -> None:
    for option, value, known in (("format", options.format, FORMAT_OPTIONS), ("seeding", options.seeding, SEEDINGS)):
        if value not in known:
            raise OptionError(f"There is no --{option} '{value}'; choose from {', '.join(known)}.")
    for option in sorted(set().union(*FORMAT_OPTIONS.values()) - FORMAT_OPTIONS[options.format]):
        value = getattr(options, option)
        if value is not None and value is not False:
            users = " or ".join(name for name, used in FORMAT_OPTIONS.items() if option in used)
            raise OptionError(
                f"--{option.replace('_', '-')} does nothing in the {options.format} format; "
                f"leave it out or use --format {users}."
            )


def _field(options: TournamentOptions) -> tuple[list[Entrant], dict[str, int]]:
    if len(options.teams) > limits.TOURNAMENT_TEAMS:
        check_count(len(options.teams), limits.TOURNAMENT_TEAMS)
    teams = [parse_team(text) for text in options.teams]
    skipped: dict[str, int] = {}
    if options.teams_file:
        from_file, skipped = teams_from_file(options.teams_file, limits.TOURNAMENT_TEAMS, aligned=False)
        teams += from_file
    return teams + [team.abroad() for team in pick_teams(options.picks, {team.origin for team in teams})], skipped


def _best_of(options: TournamentOptions, teams: int) -> tuple[int, ...]:
    if options.third_place and teams < 4:
        raise OptionError(f"--third-place needs 4 teams in the knockout and this has {teams}; leave it out.")
    return (1,) if options.best_of is None else parse_best_of(options.best_of)


def _knockout(size: int, options: TournamentOptions) -> Format:
    best_of = _best_of(options, size)
    if options.format == "double":
        return Format("Double elimination", None, ROUND_ROBIN_LADDER, *knockouts.double_elimination(size, best_of))
    seeds = knockouts.field_seeds(size)
    bracket = knockouts.single_elimination(seeds, best_of, third_place=options.third_place, reseed=options.reseed)
    return Format("Single elimination", None, ROUND_ROBIN_LADDER, *bracket)


def _groups(size: int, groups: int, options: TournamentOptions) -> Format:
    check_range("--groups", groups, 1, size // 2, f"with {size} teams")
    advance = 2 if options.advance is None else options.advance
    check_range("--advance", advance, 1 if groups > 1 else 2, size // groups, f"with {size} teams in these groups")
    seeds = knockout_seeds(groups, advance)
    bracket = knockouts.single_elimination(seeds, _best_of(options, len(seeds)), third_place=options.third_place)
    return Format("Groups and knockout", "group", ROUND_ROBIN_LADDER, *bracket, Seeding(advance, advance))


def _swiss(size: int, options: TournamentOptions) -> Format:
    rounds = knockouts.rounds_for(size) if options.rounds is None else options.rounds
    check_range("--rounds", rounds, 1, min(size - 1 + size % 2, limits.SWISS_ROUNDS), f"with {size} teams")
    return Format("Swiss", "swiss", SWISS_LADDER, (), {}, swiss_rounds=rounds)


def _legs(entrants: Sequence[Entrant], options: TournamentOptions) -> tuple[Fixture, ...]:
    legs = 1 if options.legs is None else options.legs
    check_range("--legs", legs, 1, limits.GAMES)
    groups: dict[str, list[int]] = {}
    for team in entrants:
        groups.setdefault(team.table, []).append(team.id)
    check_size(legs * sum(len(teams) * (len(teams) - 1) // 2 for teams in groups.values()))
    return round_robin(groups.values(), legs)

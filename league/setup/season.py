"""A new season: a real one, its playoffs alone, or a league of the user's own."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.house_rules import parse_rules
from engine.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.format import WHOLE_FIELD, Format, Seeding
from league.competition.knockouts import league_playoffs
from league.competition.schedule import make_schedule
from league.competition.tiebreaks import NBA_LADDER, parse_ladder
from league.errors import OptionError
from league.history.playoff_formats import real_format
from league.history.seasons import real_seasons
from league.history.teams import teams_of
from league.setup.entrants import numbered, teams_from_file
from league.setup.options import Draft, check_range, check_size, chosen_seed, parse_best_of
from league.setup.schedule_file import fixtures_from_file
from league.text import checked_name
from league.uploads import Upload


class SeasonOptions(NamedTuple):
    year: int | None = None
    teams_file: Upload | None = None
    schedule: Upload | None = None
    games: int | None = None
    playoffs_only: bool = False
    playoff_teams: int | None = None
    best_of: str | None = None
    tiebreaks: str | None = None
    rules: str = ""
    seed: int | None = None


def draft_season(name: str, options: SeasonOptions) -> Draft:
    name, seed, rules = checked_name(name, "competition"), chosen_seed(options.seed), parse_rules(options.rules)
    _check_options(options)
    year = options.year
    best_of = () if options.best_of is None else parse_best_of(options.best_of)
    if year is not None and options.playoffs_only:
        return Draft(_real_playoffs(name, year, seed, rules, best_of), {})
    skipped: Counter[str] = Counter()
    if options.teams_file:
        teams, skipped_teams = teams_from_file(options.teams_file, limits.SEASON_TEAMS, aligned=True)
        skipped.update(skipped_teams)
    else:
        teams = [team.at_home() for team in teams_of(year or 0)]
    entrants = numbered(teams, limits.SEASON_TEAMS)
    if year is None:
        layout = _own_format("League season", entrants, options.playoff_teams, best_of)
    else:
        layout = real_format(year, best_of=best_of)
        if options.playoff_teams is not None:
            layout = _own_format(layout.title, entrants, options.playoff_teams, best_of)
    if options.tiebreaks is not None:
        layout = layout._replace(ladder=parse_ladder(options.tiebreaks))
    if options.schedule:
        fixtures, skipped_games = fixtures_from_file(options.schedule, entrants)
        skipped.update(skipped_games)
    else:
        fixtures = _generated(entrants, options, seed)
    check_size(len(fixtures), layout)
    return Draft(Competition(name, "season", seed, rules, layout, entrants, fixtures, {}, year=year), dict(skipped))


def _check_options(options: SeasonOptions) -> None:
    if (options.year is None) == (options.teams_file is None):
        raise OptionError("A season takes its teams from one place; give either --year 2024 or --teams FILE.")
    if options.schedule and options.games is not None:
        raise OptionError("--schedule already says how many games there are; leave --games out.")
    if options.playoff_teams == 0 and options.best_of is not None:
        raise OptionError("--best-of does nothing in a season with no playoffs; leave it out.")
    if options.playoffs_only:
        if options.year is None:
            raise OptionError("--playoffs-only needs a real --year; for your own teams use 'new tournament'.")
        for option in ("schedule", "games", "playoff_teams", "tiebreaks"):
            if getattr(options, option) is not None:
                raise OptionError(f"--{option.replace('_', '-')} does nothing with --playoffs-only; leave it out.")


def _real_playoffs(name: str, year: int, seed: int, rules: frozenset[str], best_of: Sequence[int]) -> Competition:
    field = [team.at_home()._replace(seed=team.playoff_seed) for team in teams_of(year) if team.playoff_seed]
    entrants = numbered(field, limits.SEASON_TEAMS)
    ids = {entrant.code: entrant.id for entrant in entrants}
    season = real_seasons()[year]
    # The season's games are not here to break a tie for home court, so their verdict comes ready made.
    ties = tuple(tuple(ids[code] for code in pair) for pair in season.home_court_ties)
    layout = real_format(year, best_of=best_of, playoffs_only=True)
    return Competition(name, "season", seed, rules, layout, entrants, (), {}, ties, year, season.last_day)


def _own_format(title: str, entrants: Sequence[Entrant], playoff_teams: int | None, best_of: Sequence[int]) -> Format:
    """Conferences send equal shares to their own brackets where they can; else the whole league is seeded as one."""
    if playoff_teams is None:
        playoff_teams = max(size for size in (2, 4, 8, 16) if size == 2 or 3 * size <= 2 * len(entrants))
    if playoff_teams == 0:
        return Format(title, "regular", NBA_LADDER, (), {})
    check_range("--playoff-teams", playoff_teams, 2, len(entrants), f"with {len(entrants)} teams (0 means none)")
    sizes = Counter(entrant.table for entrant in entrants)
    share, left_over = divmod(playoff_teams, len(sizes))
    whole_field = bool(left_over) or share > min(sizes.values())
    tables, share = ([WHOLE_FIELD], playoff_teams) if whole_field else (sorted(sizes), share)
    bracket = league_playoffs(tables, share, best_of or (7,))
    return Format(title, "regular", NBA_LADDER, *bracket, Seeding(share, share, whole_field=whole_field))


def _generated(entrants: Sequence[Entrant], options: SeasonOptions, seed: int) -> tuple[Fixture, ...]:
    season = real_seasons()[options.year] if options.year else None
    if season and options.games is None:
        games = [entrant.wins + entrant.losses for entrant in entrants]
    else:
        each = SEASON_GAMES if options.games is None else options.games
        check_range("--games", each, 1, limits.GAMES)
        if each * len(entrants) % 2:
            raise OptionError(f"{len(entrants)} teams cannot each play {each} games; give --games an even number.")
        games = [each] * len(entrants)
    check_size(sum(games) // 2)
    return make_schedule(entrants, games, seed, (season.first_day, season.last_day) if season else None)

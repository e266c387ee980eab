"""Set up a new season: a real one, its playoffs alone, or a league of the user's own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.errors import Field
from engine.rules.matchup import SEASON_GAMES
from league import limits
from league.bounds import check_range
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.formats.format import WHOLE_FIELD, Format, Seeding
from league.competition.formats.knockouts import league_playoffs
from league.competition.ranking.tiebreaks import TODAYS_LADDER, checked_ladder
from league.competition.scheduling.schedule import make_schedule
from league.errors import OptionError, errors_for_field
from league.importing.reading import ImportSummary
from league.notices import Notice, notice, warning
from league.real_leagues.leagues import leagues_named
from league.real_leagues.playoff_formats import real_format
from league.real_leagues.seasons import real_season
from league.real_leagues.teams import teams_of
from league.setup.absences import without_nightly_draw
from league.setup.entrants import assign_ids_and_codes, for_new_competition
from league.setup.plans import (
    Basics,
    NewCompetition,
    Plan,
    check_size,
    checked_basics,
    finish_plan,
    refuse_unused_fields,
)
from league.setup.real_schedule import RealSchedule
from league.setup.schedule_file import fixtures_from_files
from league.setup.teams_file import teams_from_file
from league.setup.what_ifs import Placement, WhatIf, check_format_fits, what_if
from league.text import join_few
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class SeasonRequest(NewCompetition):
    year: int | None = None  # the year of a real season; if None, the teams come from `teams_file`
    schedule: Sequence[Upload] = ()
    games: int | None = None  # games per team
    real_opponents: bool = False  # every pair meets as often as it really did
    playoffs_only: bool = False
    playoff_teams: int | None = None
    add: Sequence[Placement] = ()  # `add`, `drop` and `move` change the teams of a real season
    drop: Sequence[str] = ()
    move: Sequence[Placement] = ()


SEEDED_AS_ONE = notice(
    "seeding", "The conferences cannot share the playoff places equally, so the whole league is seeded as one."
)
_MIN_SCHEDULE_SHARE = 0.9  # a replacement schedule must have at least this share of the old one's games
_WHAT_IFS = ("drop", "move", "add")


def plan_season(request: SeasonRequest) -> Plan:
    """Validate a request, and return the season that it describes."""
    if request.year and request.draft and len(leagues_named(request.league)) > 1:
        request = replace(request, league=None, draft_league=request.league)  # a real season's teams have one league
    basics = checked_basics(request)
    _check_fields(request)
    year, understood = request.year, ImportSummary()
    if year is not None and request.playoffs_only:
        return finish_plan(_real_playoffs(basics, year, request), request, understood)

    real, notices = None, []
    if request.teams_file:
        with errors_for_field("teams_file"):
            teams, file_read = teams_from_file(
                request.teams_file, limits.SEASON_TEAMS, aligned=True, league=request.league
            )
            entrants = assign_ids_and_codes(teams, limits.SEASON_TEAMS)
        understood = understood.followed_by(file_read)
    else:
        with errors_for_field("year"):
            entrants = assign_ids_and_codes(
                [team.as_season_entrant() for team in teams_of(year or 0, request.league)], limits.SEASON_TEAMS
            )
        field = what_if(entrants, request.league, request.add, request.drop, request.move)
        entrants, notices, real = field.entrants, field.notices, RealSchedule(request.league, year or 0, field)
    layout = _season_format(entrants, request)
    check_format_fits(layout, entrants, "drop" if request.drop else "move")

    if request.schedule:
        with errors_for_field("schedule"):
            fixtures, file_read = (
                real.from_files(request.schedule) if real else fixtures_from_files(request.schedule, entrants, None)
            )
            if not fixtures:
                raise OptionError("The schedule has no game between two teams that are left; drop fewer.")
        understood = understood.followed_by(file_read)
    elif real and request.real_opponents:
        fixtures = real.with_real_opponents(basics.seed)
    elif real and request.games is None:
        fixtures = real.with_even_spread(basics.seed)
    else:
        fixtures = _generate_fixtures(entrants, request, basics.seed)
    check_size(len(fixtures), layout)
    competition = Competition(
        **basics._asdict(), kind="season", format=layout, entrants=entrants, fixtures=fixtures, results={}, year=year
    )
    notices += [*(real.notices if real else ()), *_setup_notices(competition, request)]
    return finish_plan(competition, request, understood, notices)


def replan_with_schedule(old: Competition, name: str, files: Sequence[Upload]) -> Plan:
    """Return an unplayed copy of a real season under a new name, with its schedule read from the files."""
    old = without_nightly_draw(old)
    year, league = old.year or 0, old.format.league
    real_teams = assign_ids_and_codes(
        [team.as_season_entrant() for team in teams_of(year, league)], limits.SEASON_TEAMS
    )
    entrants = tuple(map(for_new_competition, old.entrants))
    real = RealSchedule(league, year, WhatIf(real=real_teams, entrants=entrants, places={}, notices=[]))
    fixtures, file_read = real.from_files(files)
    check_size(len(fixtures), old.format)
    if len(fixtures) < _MIN_SCHEDULE_SHARE * len(old.fixtures):
        raise OptionError(
            f"The file has {len(fixtures):,} games, too few for the schedule of a season of {len(old.fixtures):,}; "
            "give the files of all its months, or enter these scores with ",
            Field("keep_schedule"),
            ".",
        )
    unplayed = old._replace(results={}, notes={}, settlements=(), tiebreakers=(), off_season=None, first_dates={})
    if old.results:  # its injuries belong to its own games, and would all begin again on the copy's first day
        unplayed = unplayed._replace(moves=tuple(move for move in old.moves if move.kind != "injury"))
    # The import that follows reports how the rows were read, so those notices are left out here.
    notices = [one for one in file_read.notices if one.kind == "schedule length"] + real.notices
    return Plan(unplayed._replace(name=name, entrants=entrants, fixtures=fixtures), notices)


def _check_fields(request: SeasonRequest) -> None:
    if (request.year is None) == (request.teams_file is None):
        raise OptionError(
            "A season takes its teams from one place; give either ",
            Field("year"),
            " 2024 or ",
            Field("teams_file"),
            ".",
        )
    if request.year is None:
        refuse_unused_fields(request, _WHAT_IFS, "without a real ", Field("year"))
    if request.schedule:
        refuse_unused_fields(
            request, ["games", "real_opponents"], "with ", Field("schedule"), ", which lists the games"
        )
    if request.real_opponents:
        if request.year is None:
            raise OptionError(Field("real_opponents"), " needs a real ", Field("year"), "; leave it out.")
        refuse_unused_fields(
            request, ["games"], "with ", Field("real_opponents"), ", which sets how many games there are"
        )
    if request.playoff_teams == 0:
        refuse_unused_fields(request, ["best_of"], "in a season with no playoffs")
    if request.playoffs_only:
        if request.year is None:
            advice = "; for your own teams start a tournament."
            raise OptionError(Field("playoffs_only"), " needs a real ", Field("year"), advice)
        needless = ["schedule", "games", "real_opponents", "playoff_teams", "tiebreaks", *_WHAT_IFS]
        refuse_unused_fields(request, needless, "with ", Field("playoffs_only"))


def _season_format(entrants: Sequence[Entrant], request: SeasonRequest) -> Format:
    if request.year is None:
        layout = own_format("League season", entrants, request.playoff_teams, request.best_of)
    else:
        layout = real_format(request.year, request.league, best_of=request.best_of)
        if request.playoff_teams is not None:
            own = own_format(layout.title, entrants, request.playoff_teams, request.best_of)
            layout = layout._replace(rounds=own.rounds, pools=own.pools, seeding=own.seeding)
    ladder = checked_ladder(request.tiebreaks) if request.tiebreaks else layout.ladder
    return layout._replace(ladder=ladder, withdrawn_last=True, real_opponents=request.real_opponents)


def _setup_notices(competition: Competition, request: SeasonRequest) -> Iterator[Notice]:
    """Yield notices about things in the new season that the user may not expect."""
    if competition.format.seeding.whole_field and (request.year is None or request.playoff_teams):
        yield SEEDED_AS_ONE
    playing = {team for fixture in competition.fixtures for team in (fixture.visitor, fixture.home)}
    if idle := [entrant.name for entrant in competition.entrants if entrant.id not in playing]:
        yield warning("idle teams", f"The schedule has no games for {join_few(idle)}.")
    year, start = competition.year, competition.fixtures[0].date
    if year and start and start.year not in (year - 1, year):
        yield warning("dates", f"The schedule starts in {start.year}, which is not part of the {year} season.")


def _real_playoffs(basics: Basics, year: int, request: SeasonRequest) -> Competition:
    with errors_for_field("year"):
        teams = teams_of(year, request.league)
    field = [team.as_season_entrant()._replace(seed=team.playoff_seed) for team in teams if team.playoff_seed]
    entrants = assign_ids_and_codes(field, limits.SEASON_TEAMS)
    ids = {entrant.code: entrant.id for entrant in entrants}
    season = real_season(request.league, year)
    # There are no regular-season games to break ties for home court, so the real outcomes are stored as settlements.
    ties = tuple(tuple(ids[code] for code in pair) for pair in season.home_court_ties)
    layout = real_format(year, request.league, best_of=request.best_of, playoffs_only=True)
    return Competition(
        **basics._asdict(),
        kind="season",
        format=layout,
        entrants=entrants,
        fixtures=(),
        results={},
        settlements=ties,
        year=year,
        regular_season_end=season.last_day,
    )


def own_format(title: str, entrants: Sequence[Entrant], playoff_teams: int | None, best_of: Sequence[int]) -> Format:
    """Return the format of a season whose playoffs are not the real ones.

    Each conference gets its own bracket if the places can be shared equally. Otherwise the league is seeded as one
    table.
    """
    if playoff_teams is None:
        playoff_teams = max(size for size in (2, 4, 8, 16) if size == 2 or 3 * size <= 2 * len(entrants))
    if playoff_teams == 0:
        return Format(title, "regular", TODAYS_LADDER, (), {})
    check_range("playoff_teams", playoff_teams, 2, len(entrants), f"with {len(entrants)} teams (0 means none)")
    sizes = Counter(entrant.table for entrant in entrants)
    share, left_over = divmod(playoff_teams, len(sizes))
    whole_field = bool(left_over) or share > min(sizes.values())
    tables, share = ([WHOLE_FIELD], playoff_teams) if whole_field else (sorted(sizes), share)
    bracket = league_playoffs(tables, share, best_of or (7,))
    return Format(title, "regular", TODAYS_LADDER, *bracket, Seeding(share, share, whole_field=whole_field))


def _generate_fixtures(entrants: Sequence[Entrant], request: SeasonRequest, seed: int) -> tuple[Fixture, ...]:
    season = real_season(request.league, request.year) if request.year else None
    each = SEASON_GAMES if request.games is None else request.games
    check_range("games", each, 1, limits.GAMES)
    if each * len(entrants) % 2:
        raise OptionError(
            f"{len(entrants)} teams cannot each play {each} games; give ", Field("games"), " an even number."
        )
    check_size(each * len(entrants) // 2)
    return make_schedule(
        entrants, [each] * len(entrants), seed, (season.first_day, season.last_day) if season else None
    )

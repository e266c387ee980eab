"""Turn a request for a run of real seasons into a request for each season."""

from collections.abc import Sequence
from dataclasses import dataclass

from league import limits
from league.errors import OptionError, errors_for_field
from league.real_leagues.leagues import league_of
from league.real_leagues.seasons import real_season
from league.setup.season import SeasonRequest
from league.text import validate_name


@dataclass(frozen=True, kw_only=True)
class RunRequest:
    years: range
    name: str | None = None  # a prefix for each season's name, which is its year
    title: str = ""  # a prefix for each season's title
    league: str | None = None
    real_opponents: bool = False
    follow: Sequence[str] = ()  # teams of the first season
    rules: frozenset[str] = frozenset()
    absences: str = "season"
    seed: int | None = None  # the first season's seed; the later seeds are derived from it


def season_requests(request: RunRequest) -> list[SeasonRequest]:
    league = league_of(request.league)
    with errors_for_field("years"):
        if not request.years or request.years.step != 1:
            raise OptionError("A run of seasons goes from an earlier year to a later one; write it like 1980-1989.")
        for year in (request.years[0], request.years[-1], *request.years):
            real_season(league.key, year)
    with errors_for_field("name"):
        prefix = (
            "" if request.name is None else f"{validate_name(request.name, 'competition', limits.NAME_LENGTH - 5)}-"
        )
    return [
        SeasonRequest(
            name=f"{prefix}{year}",
            title=f"{request.title}, {league.label(year)}" if request.title.strip() else "",
            year=year,
            league=request.league,
            real_opponents=request.real_opponents,
            rules=request.rules,
            absences=request.absences,
            seed=request.seed,
        )
        for year in request.years
    ]

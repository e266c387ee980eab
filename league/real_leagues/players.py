"""Give entrants their real players and coaches, and find a season's real most valuable player."""

from league.competition.facts import Competition, Entrant
from league.real_leagues.rosters import rows_of_every_league, with_roster_of
from league.real_leagues.teams import team_by_origin


def with_real_players(entrant: Entrant) -> Entrant:
    """Give a real team its own copy of its cards, and its coach. A made-up team is returned as it is."""
    if (real := team_by_origin(entrant.origin)) is None:
        return entrant
    return with_roster_of(entrant, real.season, real.code)


def upgrade_format_1_entrant(entrant: Entrant) -> Entrant:
    """Give a real team from an export of format 1 its pace, three-point line, coach and cards."""
    if (real := team_by_origin(entrant.origin)) is None:
        return entrant
    return with_real_players(entrant.in_era_of(real.as_entrant_with_year()))


def real_mvp(competition: Competition) -> tuple[str, Entrant] | None:
    """Return the name and the team of the real MVP, if the competition replays a season that had the award."""
    entrants = {entrant.origin: entrant for entrant in competition.entrants}
    for row in rows_of_every_league("mvps.csv") if competition.year else ():
        if int(row["season"]) == competition.year and _origin(row) in entrants:
            return row["name"], entrants[_origin(row)]
    return None


def _origin(row: dict[str, str]) -> str:
    return f"{row['code']}-{row['season']}"

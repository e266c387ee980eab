"""Real teams and their seasons."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select

from league.competition.facts import Entrant
from league.store.models import TeamRow, TeamSeasonRow


def add_real_teams(connection: Connection, entrants: Sequence[Entrant]) -> None:
    from league.history.teams import all_teams

    missing = {entrant.origin for entrant in entrants if entrant.origin}
    missing -= set(connection.execute(select(TeamSeasonRow.origin)).scalars())
    for team in (team for team in all_teams() if team.origin in missing) if missing else ():
        identity = {"code": team.code, "name": team.name}
        team_id = connection.execute(select(TeamRow.id).filter_by(**identity)).scalar()
        if team_id is None:
            added = insert(TeamRow).values(**identity, franchise=team.franchise)
            connection.execute(added)
            team_id = connection.execute(select(TeamRow.id).filter_by(**identity)).scalar_one()
        record = {"season": team.season, "wins": team.wins, "losses": team.losses}
        connection.execute(insert(TeamSeasonRow).values(origin=team.origin, team_id=team_id, **record))

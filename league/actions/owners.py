"""The teams' owners: who they are, and when each last played."""

import datetime

from league.actions import invites
from league.actions.frame import Access
from league.competition.situation import Situation
from league.competition.waiting import Owner, games_in_the_way
from league.errors import about
from league.store import activity, competitions


def awaited_owners(access: Access, situation: Situation) -> dict[int, Owner]:
    """Of the teams that have a game in the way. Those with a link come before the name that a team was given."""
    competition = situation.competition
    teams = {team for game in games_in_the_way(situation) for team in (game.visitor, game.home)}
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read_named(connection, competition.name)
        linked = {team: names for team, names in invites.owners(connection, stored).items() if team in teams}
        named = {team: name for team in teams - linked.keys() if (name := competition.entrants[team].owner)}
        by_person = activity.last_played_by(connection, stored) if linked else {}
        # An owner without a link sends in results, which are logged under another's name.
        touched = [game for game in situation.games if game.has_started]
        games = {team: {game.number for game in touched if game.involves(team)} for team in named}
        by_team = activity.last_changed(connection, stored, games)
    now = datetime.datetime.now(datetime.UTC)

    def owner(names: list[str], times: list[datetime.datetime | None]) -> Owner:
        last = max(filter(None, times), default=None)
        return Owner(names=names, last_played=last, idle=now - last if last else None)

    found = {team: owner([name], [by_team.get(team)]) for team, name in named.items()}
    return found | {team: owner(list(names), [*map(by_person.get, names)]) for team, names in linked.items()}

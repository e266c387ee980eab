"""Find who owns each team, and when each owner last played."""

import datetime

from sqlalchemy import Connection

from league.actions.friends import invites
from league.actions.support import guest_limits
from league.actions.support.access import Access
from league.competition.display_names import guest_name
from league.competition.games.turns import Owners, Participant
from league.competition.progress.waiting import Owner, blocking_games
from league.competition.situation import Situation
from league.errors import errors_for_field
from league.store import activity, competitions
from league.store.competitions import Stored
from league.store.friends import host
from league.store.friends.invites import Invite


def team_owners(connection: Connection, stored: Stored) -> Owners:
    """Return who plays each team: a link's holder, or else the host if the host follows it.

    A league without links has no owners.
    """
    if not guest_limits.links_to_season(connection, stored):
        return {}
    host_name = host.name(connection)
    return {team: [host_name] for team in stored.competition.followed} | invites.linked_owners(connection, stored)


def acting_name(connection: Connection, access: Access) -> str:
    """Return the name that other people see for the acting user."""
    host_name = host.name(connection)
    return guest_name(access.invite.who, host_name) if access.invite else host_name


def acting_player(connection: Connection, access: Access, stored: Stored) -> Participant:
    """Return the acting user, with the teams that they play."""

    def teams_of(*links: Invite) -> list[int]:
        return [team for link in links if (team := guest_limits.team_of(connection, link, stored.key)) is not None]

    if access.invite:
        teams = teams_of(access.invite)
    else:
        linked = invites.linked_owners(connection, stored)
        teams = [team for team in stored.competition.followed if team not in linked]
    is_commissioner = access.invite is None or access.invite.role == "commissioner"
    return Participant(acting_name(connection, access), (*teams, *teams_of(*access.owner_links)), is_commissioner)


def owners_by_team(access: Access, competition: str) -> Owners:
    with access.database.reading() as connection, errors_for_field("competition"):
        return team_owners(connection, competitions.read_named(connection, competition))


def player_in(access: Access, competition: str) -> Participant:
    with access.database.reading() as connection, errors_for_field("competition"):
        return acting_player(connection, access, competitions.read_named(connection, competition))


def awaited_owners(access: Access, situation: Situation) -> dict[int, Owner]:
    """Return the owners of the teams whose games are holding up the league.

    A team's owner is the holder of its link, or else the owner named on the team, or else the host.
    """
    competition = situation.competition
    teams = {team for game in blocking_games(situation) for team in (game.visitor, game.home)}
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, competition.name)
        unlinked = teams - invites.linked_owners(connection, stored).keys()
        named = {team: name for team in unlinked if (name := competition.entrants[team].owner)}
        linked = {
            team: names for team, names in team_owners(connection, stored).items() if team in teams - named.keys()
        }
        by_person = activity.last_played_by(connection, stored) if linked else {}
        # Someone else enters the results of an owner without a link, so use the times of that team's games.
        started = [game for game in situation.games if game.has_started]
        games = {team: {game.number for game in started if game.involves(team)} for team in named}
        by_team = activity.last_changed(connection, stored, games)
    now = datetime.datetime.now(datetime.UTC)

    def owner(names: list[str], times: list[datetime.datetime | None]) -> Owner:
        last = max(filter(None, times), default=None)
        return Owner(names=names, last_played=last, idle=now - last if last else None)

    found = {team: owner([name], [by_team.get(team)]) for team, name in named.items()}
    return found | {team: owner(list(names), [*map(by_person.get, names)]) for team, names in linked.items()}

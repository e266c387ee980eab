"""Read and set the host's name, and list the teams that the host plays."""

from league.actions.friends import invites
from league.actions.support import guest_limits
from league.actions.support.access import Access
from league.competition.display_names import HOST, passes_for_host
from league.errors import NameTakenError, errors_for_field
from league.notices import Notice, notice
from league.reports.views.management.link_holders import Host
from league.store import competitions, heads
from league.store.friends import host
from league.store.friends.invites import load_all
from league.text import validate_name


def host_name(access: Access) -> str:
    with access.database.reading() as connection:
        return host.name(connection)


def host_in(access: Access, competition: str) -> Host:
    """Return the host's name and teams. The teams are the followed ones that no friend has a link for."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, competition)
        linked, entrants = invites.linked_owners(connection, stored), stored.competition.entrants
        teams = [entrants[team].name for team in stored.competition.followed if team not in linked]
        return Host(host.name(connection), teams)


def choose_host_name(access: Access, typed: str) -> tuple[Notice, ...]:
    """Set the host's name for every competition, past changes included. An empty name resets it to "Host"."""
    guest_limits.check_host(access.invite, "choose the host's name")
    with errors_for_field("host_name"):
        name = validate_name(typed, "host") if typed.strip() else HOST
    with access.database.writing(create=True) as connection:
        for link in load_all(connection):
            if passes_for_host(link.who, name) and not passes_for_host(link.who, HOST):
                raise NameTakenError(f"{link.who} is the name on a friend's link; choose another.", field="host_name")
        host.set_name(connection, name)
        heads.next_revision(connection)  # so that the next backup is due
    return (notice("done", f"Your friends now see you as {name}, in every league."),)

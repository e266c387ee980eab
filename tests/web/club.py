"""A shared server on Flask's test client, and the people who come to it."""

from league.actions.friends import invites, link_auth
from league.actions.support import keys
from league.actions.support.access import Access, local_access
from league.web.app import create_app
from league.web.share_config import Door
from tests.web.visitor import Visitor

ADDRESS = "http://localhost"


class Club:
    def __init__(self, database):
        self.database = database
        self._start()

    def _start(self):
        self.access, self.host_key = local_access(self.database), keys.new_key()
        secret, host_hash = link_auth.start_sharing(self.access, ADDRESS), keys.hash_of(keys.pass_for(self.host_key))
        door = Door(address=ADDRESS, names=("localhost",), secret=secret, host_hash=host_hash)
        self.app = create_app(self.access, door=door)

    def stop(self):
        self.app.extensions["hmb"].jobs.stop()

    def restart(self, *visitors):
        """These keep their cookies."""
        self.stop()
        self._start()
        for one in visitors:
            one.app = one.client.application = self.app

    def key(self, competition, who, team=None, role=None):
        role = role or ("owner" if team else "watcher")
        return invites.invite(
            self.access, invites.InviteRequest(competition=competition, who=who, role=role, team=team)
        ).key

    def stranger(self):
        return Visitor(self.app)

    def holding(self, *held):
        visitor = self.stranger()
        for key in held:
            visitor.get(f"/join/{key}")
        return visitor

    def host(self):
        return self.holding(self.host_key)

    def guest(self, competition, who, team=None, role=None):
        return self.holding(self.key(competition, who, team, role))

    def as_guest(self, visitor):
        """Return the access that a visitor's link gives, for calling actions without a route."""
        (grant,) = link_auth.grants(self.access, visitor.client.get_cookie("hmb-links").value.split("."))
        return Access(self.access.database, grant.invite.who, grant.invite)

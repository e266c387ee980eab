"""Run a shared server on Flask's test client, and make clients for its host and guests."""

from league.actions.friends import invites, link_auth
from league.actions.support import keys
from league.actions.support.access import Access, local_access
from league.web.app import create_app
from league.web.share_config import ShareConfig
from tests.web.client import WebClient

ADDRESS = "http://localhost"


class Club:
    def __init__(self, database):
        self.database = database
        self._start()

    def _start(self):
        self.access, self.host_key = local_access(self.database), keys.new_key()
        secret, host_hash = link_auth.start_sharing(self.access, ADDRESS), keys.hash_of(keys.pass_for(self.host_key))
        share_config = ShareConfig(address=ADDRESS, names=("localhost",), secret=secret, host_hash=host_hash)
        self.app = create_app(self.access, share_config=share_config)

    def stop(self):
        self.app.extensions["hmb"].jobs.stop()

    def restart(self, *clients):
        """Restart the server. The given clients move to the new one, with their cookies."""
        self.stop()
        self._start()
        for one in clients:
            one.app = one.client.application = self.app

    def key(self, competition, who, team=None, role=None):
        role = role or ("owner" if team else "watcher")
        return invites.invite(
            self.access, invites.InviteRequest(competition=competition, who=who, role=role, team=team)
        ).key

    def stranger(self):
        return WebClient(self.app)

    def with_keys(self, *link_keys):
        """Return a client that has opened the links with these keys."""
        client = self.stranger()
        for key in link_keys:
            client.get(f"/join/{key}")
        return client

    def host(self):
        return self.with_keys(self.host_key)

    def guest(self, competition, who, team=None, role=None):
        return self.with_keys(self.key(competition, who, team, role))

    def as_guest(self, client):
        """Return the access that a client's link gives, for calling actions without a route."""
        (grant,) = link_auth.grants(self.access, client.client.get_cookie("hmb-links").value.split("."))
        return Access(self.access.database, grant.invite.who, grant.invite)

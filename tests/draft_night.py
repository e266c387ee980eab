"""Start a draft of 1962, in which Ann's team has the first pick and Bob's the second."""

from league.actions.friends import invites, link_auth
from league.actions.queries.loading import load
from league.actions.support import keys
from league.actions.support.access import Access, local_access

NAME = "night"
BOARD = f"/c/{NAME}/draft-room"


class Night:
    def __init__(self, hmb, database):
        hmb("new", "season", NAME, "--year", 1962, "--draft", 1962, "--picks", 5, "--seed", 1)
        self.hmb, self.host, self.keys = hmb, local_access(database), {}
        competition = load(self.host, NAME).situation.competition
        self.order = [turn.team for turn in competition.draft.turns[:9]]
        self.teams = [competition.entrants[team] for team in self.order]
        self.ann, self.bob = self.invite("Ann", self.teams[0]), self.invite("Bob", self.teams[1])

    def invite(self, who, team):
        request = invites.InviteRequest(competition=NAME, who=who, role="owner", team=team.code)
        self.keys[who] = invites.invite(self.host, request).key
        (grant,) = link_auth.grants(self.host, [keys.pass_for(self.keys[who])])
        return Access(self.host.database, who, grant.invite)

"""Define the reports about players, and about a team with its players."""

from typing import Any

from league.competition.naming import find_player
from league.errors import errors_for_field
from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.players.awards import awards_json, awards_sheet, awards_view
from league.reports.views.players.leaders import leaders_json, leaders_sheet, leaders_view
from league.reports.views.players.player_pages import player_json, player_view, roster_json, roster_sheet, roster_view
from league.reports.views.season.team import team_view


class TeamReport(AsDocument):
    name, title = "team", "One team"
    takes = ("team", "since", "until")
    needs = ("competition", "team")

    def document(self) -> Document:
        return team_view(self.situation, self.selection)


class LeadersReport(AsDocument, AsJson, AsWorksheet):
    name, title = "leaders", "Scoring leaders"
    takes = ("team", "since", "until")
    rewinds = True

    def document(self) -> Document:
        return leaders_view(self.situation, self.selection)

    def data(self) -> Any:
        return leaders_json(self.situation, self.selection)

    def worksheet(self) -> Worksheet:
        return leaders_sheet(self.situation, self.selection)


class AwardsReport(AsDocument, AsJson, AsWorksheet):
    name, title = "awards", "Awards"

    def document(self) -> Document:
        return awards_view(self.situation)

    def data(self) -> Any:
        return awards_json(self.situation)

    def worksheet(self) -> Worksheet:
        return awards_sheet(self.situation)


class PlayerReport(AsDocument, AsJson):
    name, title = "player", "A player's games"
    takes = ("player", "team")
    needs = ("competition", "player")

    def _find_player(self) -> tuple[int, int, list[int]]:
        """Return the player's team and serial, and the other teams that have a player of the same name.

        If several cards match, prefer one that is still on a roster, and then the one that plays most. A requested team
        limits the search to that team.
        """
        entrants, team = self.situation.competition.entrants, next(iter(self.selection.teams), None)
        with errors_for_field("player"):
            found = find_player(entrants if team is None else [entrants[team]], self.request.player or "")
        cards = {(team_id, player): entrants[team_id].players[player] for team_id, player in found}
        team_id, player = max(found, key=lambda key: (cards[key] in entrants[key[0]].cards, cards[key].plays))
        name = cards[team_id, player].name
        with_same_name = [one.id for one in entrants if any(card.name == name for card in one.cards)]
        return team_id, player, [other for other in with_same_name if other != team_id]

    def document(self) -> Document:
        return player_view(self.situation, *self._find_player())

    def data(self) -> Any:
        return player_json(self.situation, *self._find_player())


class RosterReport(AsDocument, AsJson, AsWorksheet):
    name, title = "roster", "A team's roster"
    takes = ("team",)
    needs = ("competition", "team")

    def document(self) -> Document:
        return roster_view(self.situation, self.selection.teams[0])

    def data(self) -> Any:
        return roster_json(self.situation, self.selection.teams[0])

    def worksheet(self) -> Worksheet:
        return roster_sheet(self.situation.competition.entrants[self.selection.teams[0]])

"""The reports of players."""

from typing import TYPE_CHECKING, Any

from league.errors import about
from league.reports.catalogue.report import AsJson, AsWorksheet, InWords
from league.reports.views.document import Document

if TYPE_CHECKING:
    from league.reports.views.worksheets import Worksheet


class LeadersReport(InWords, AsJson, AsWorksheet):
    name, title = "leaders", "Scoring leaders"
    takes = ("team", "since", "until")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.leaders import leaders_view

        return leaders_view(self.situation, self.selection)

    def data(self) -> Any:
        from league.reports.views.leaders import leaders_json

        return leaders_json(self.situation, self.selection)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.player_worksheets import leaders_sheet

        return leaders_sheet(self.situation, self.selection)


class AwardsReport(InWords, AsJson):
    name, title = "awards", "Awards"

    def document(self) -> Document:
        from league.reports.views.awards import awards_view

        return awards_view(self.situation)

    def data(self) -> Any:
        from league.reports.views.awards import awards_json

        return awards_json(self.situation)


class PlayerReport(InWords, AsJson):
    name, title = "player", "A player's games"
    takes = ("player", "team")
    needs = ("competition", "player")

    def _meant(self) -> tuple[int, int, list[int]]:
        """Choose among cards of one name: that of the team asked for, or the one on a roster that plays most."""
        from league.competition.player_lookup import find_player

        entrants, team = self.situation.competition.entrants, next(iter(self.selection.teams), None)
        with about("player"):
            found = find_player(entrants if team is None else [entrants[team]], self.request.player or "")
        cards = {(own, player): entrants[own].players[player] for own, player in found}
        own, player = max(found, key=lambda key: (cards[key] in entrants[key[0]].cards, cards[key].plays))
        name = cards[own, player].name
        return own, player, [one.id for one in entrants if one.id != own and any(c.name == name for c in one.cards)]

    def document(self) -> Document:
        from league.reports.views.players import player_view

        return player_view(self.situation, *self._meant())

    def data(self) -> Any:
        from league.reports.views.players import player_json

        return player_json(self.situation, *self._meant())


class RosterReport(InWords, AsJson, AsWorksheet):
    name, title = "roster", "A team's roster"
    takes = ("team",)
    needs = ("competition", "team")

    def document(self) -> Document:
        from league.reports.views.players import roster_view

        return roster_view(self.situation, self.selection.teams[0])

    def data(self) -> Any:
        from league.reports.views.players import roster_json

        return roster_json(self.situation, self.selection.teams[0])

    def worksheet(self) -> "Worksheet":
        from league.reports.views.player_worksheets import roster_sheet

        return roster_sheet(self.situation.competition.entrants[self.selection.teams[0]])

"""Define the reports about players, and about a team with its players."""

from typing import Any

from league.competition.card_seasons import find_cards, other_season
from league.errors import errors_for_field
from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.history.careers import career_tables
from league.reports.views.players.awards import awards_json, awards_sheet, awards_view
from league.reports.views.players.leaders import leaders_json, leaders_sheet, leaders_view
from league.reports.views.players.player_pages import player_json, player_view
from league.reports.views.players.rosters import roster_json, roster_sheet, roster_view
from league.reports.views.players.season_statistics import StatsChoice, stats_json, stats_sheet, stats_view
from league.reports.views.season.team import team_view


class TeamReport(AsDocument):
    name, title = "team", "One team"
    takes = ("team", "since", "until")
    needs = ("competition", "team")

    def document(self) -> Document:
        return team_view(self.situation, self.selection)


class StatsReport(AsDocument, AsJson, AsWorksheet):
    name, title = "stats", "Statistics"
    takes = ("of", "sort", "playoffs", "totals", "team", "since", "until")
    rewinds = True

    @property
    def _choice(self) -> StatsChoice:
        request = self.request
        return StatsChoice((request.of or "players").lower(), request.sort or "", request.playoffs, request.totals)

    def document(self) -> Document:
        return stats_view(self.situation, self._choice, self.selection)

    def data(self) -> Any:
        return stats_json(self.situation, self._choice, self.selection)

    def worksheet(self) -> Worksheet:
        return stats_sheet(self.situation, self._choice, self.selection)


class LeadersReport(AsDocument, AsJson, AsWorksheet):
    name, title = "leaders", "Leaders"
    takes = ("stat", "team", "since", "until")
    rewinds = True

    def document(self) -> Document:
        return leaders_view(self.situation, self.selection, self.request.stat)

    def data(self) -> Any:
        return leaders_json(self.situation, self.selection, self.request.stat)

    def worksheet(self) -> Worksheet:
        return leaders_sheet(self.situation, self.selection, self.request.stat)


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
        """Return the team and the serial of the player's card, and the other teams that have a card of that player.

        If several cards match, prefer one of its team's own season, then one that is still on a roster, then one that
        did not leave in real life, and then the one that plays most. A requested team limits the search to that team.
        """
        entrants, team = self.situation.competition.entrants, next(iter(self.selection.teams), None)
        with errors_for_field("player"):
            found = find_cards(entrants if team is None else [entrants[team]], self.request.player or "")

        def preference(place: tuple[int, int]) -> tuple[bool, bool, bool, int]:
            card = entrants[place[0]].players[place[1]]
            is_signed = other_season(self.situation.competition, place[0], card.lasting_id) is not None
            return not is_signed, card in entrants[place[0]].cards, not card.leaves, card.plays

        team_id, serial = max(found, key=preference)
        chosen = entrants[team_id].players[serial]
        with_a_card = [
            one.id
            for one in entrants
            if any((card.name, card.person) == (chosen.name, chosen.person) for card in one.cards)
        ]
        return team_id, serial, [other for other in with_a_card if other != team_id]

    def document(self) -> Document:
        competition, (team, serial, elsewhere) = self.situation.competition, self._find_player()
        card = competition.entrants[team].players[serial]
        career = self.history.career_of(competition.name, team, card) if self.dynasty.season_count() > 1 else None
        return player_view(self.situation, team, serial, elsewhere, career_tables(career))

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

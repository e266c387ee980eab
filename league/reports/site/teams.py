"""Build the page that lists all the teams, and the page of each team."""

from collections import defaultdict

from league.competition.facts import Entrant
from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.bracket.series_standing import open_series, waiting_text
from league.reports.views.document import Notes
from league.reports.views.moves.draft_board import Board
from league.reports.views.players.rosters import CARD_KEY, cards_table, roster_blocks
from league.reports.views.season import team_pages
from league.reports.views.standings.standings_tables import fate_text
from league.reports.views.wording import division_title, seed_text, table_title
from league.stats.team_status import current_record, games_so_far
from league.text import ordinal

_RECENT_GAMES = 10


def teams_page(snapshot: Snapshot) -> Page:
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in sorted(snapshot.entrants, key=lambda one: (one.table, one.division or "", one.seed or 0, one.name)):
        groups[division_title(snapshot.competition, entrant)].append(entrant)
    records = {entrant.id: current_record(snapshot.situation, entrant.id) for entrant in snapshot.entrants}
    places = {team: " · ".join(_places(snapshot, team)[:1] + _fate(snapshot, team)) for team in records}
    return Page("site/teams.html", "teams", {"groups": groups, "records": records, "places": places})


def team_page(snapshot: Snapshot, key: str) -> Page | None:
    team = int(key) - 1 if key.isdecimal() else -1
    if not 0 <= team < len(snapshot.entrants):
        return None
    situation = snapshot.situation
    page = team_pages.team_page(situation, team)
    series = open_series(situation, team)
    facts = {
        "team": page,
        "places": _places(snapshot, team) + _fate(snapshot, team),
        "waiting": waiting_text(situation, team),
        "series": series if series and series.games else None,
        "recent": games_so_far(situation, team)[-_RECENT_GAMES:],
        "roster": roster_blocks(situation, team) if page.entrant.cards else None,
        "picks": Board(situation).roster_table(team) if snapshot.competition.is_drafting else None,
        "cards": [cards_table(page.entrant)._replace(title=""), Notes("", [CARD_KEY])],
        "log": team_pages.game_log(situation, page),
    }
    return Page("site/team.html", "teams", facts)


def _places(snapshot: Snapshot, team: int) -> list[str]:
    """Describe a team's place in its division and then in its conference or group, or its seed in a knockout."""
    standing, competition = snapshot.standings[team], snapshot.competition
    entrant = standing.entrant
    if competition.format.opening is None:
        return [seed_text(entrant)]
    if not standing.games:
        return []
    table = table_title(competition, entrant.table)
    where = table if entrant.group else f"the {table or 'standings'}"
    places = [f"{ordinal(standing.rank)} in {where}"]
    if standing.division_rank:
        places.insert(0, f"{ordinal(standing.division_rank)} in the {division_title(competition, entrant)}")
    return places


def _fate(snapshot: Snapshot, team: int) -> list[str]:
    fate = fate_text(snapshot.situation, snapshot.standings[team])
    return [fate] if fate else []

"""All the teams, and each one."""

from collections import defaultdict

from league.competition.facts import Entrant
from league.reports.site.snapshot import Edition, Page
from league.reports.views.bracket.series_standing import open_series, waiting_news
from league.reports.views.document import Notes
from league.reports.views.players.player_pages import CARD_KEY, cards_table, roster_table
from league.reports.views.season import team_pages
from league.reports.views.standings.standings_tables import fate_text
from league.reports.views.wording import division_title, table_title
from league.stats.team_status import current_record
from league.text import ordinal


def teams_page(edition: Edition) -> Page:
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in sorted(edition.entrants, key=lambda one: (one.table, one.division or "", one.seed or 0, one.name)):
        groups[division_title(edition.competition, entrant)].append(entrant)
    records = {entrant.id: current_record(edition.situation, entrant.id) for entrant in edition.entrants}
    places = {team: " · ".join(_places(edition, team)[:1] + _fate(edition, team)) for team in records}
    return Page("site/teams.html", "teams", {"groups": groups, "records": records, "places": places})


def team_page(edition: Edition, key: str) -> Page | None:
    team = int(key) - 1 if key.isdecimal() else -1
    if not 0 <= team < len(edition.entrants):
        return None
    situation = edition.situation
    page = team_pages.team_page(situation, team)
    series = open_series(situation, team)
    facts = {
        "team": page,
        "places": _places(edition, team) + _fate(edition, team),
        "waiting": waiting_news(situation, team),
        "series": series if series and series.games else None,
        "roster": roster_table(situation, team) if page.entrant.cards else None,
        "cards": [cards_table(page.entrant)._replace(title=""), Notes("", [CARD_KEY])],
        "log": team_pages.game_log(situation, page),
    }
    return Page("site/team.html", "teams", facts)


def _places(edition: Edition, team: int) -> list[str]:
    """In its division, then in its conference or group."""
    standing, competition = edition.standings[team], edition.competition
    entrant = standing.entrant
    if competition.format.opening is None:
        return [f"{entrant.conference}, seed {entrant.seed}" if entrant.conference else f"Seed {entrant.seed}"]
    if not standing.games:
        return []
    table = table_title(competition, entrant.table)
    places = [f"{ordinal(standing.rank)} in {table if entrant.group else f'the {table}' if table else 'the standings'}"]
    if standing.division_rank:
        places.insert(0, f"{ordinal(standing.division_rank)} in the {division_title(competition, entrant)}")
    return places


def _fate(edition: Edition, team: int) -> list[str]:
    fate = fate_text(edition.situation, edition.standings[team])
    return [fate] if fate else []

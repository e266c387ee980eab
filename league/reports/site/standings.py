"""The standings in each of their groupings, and the races that led to them."""

from league.reports.site.snapshot import Edition, Page
from league.reports.views.season.races import race_charts, races_key
from league.reports.views.selection import Selection
from league.reports.views.standings.cross_table import KEY, cross_tables
from league.reports.views.standings.standings_tables import standings_view
from league.stats.standings import default_grouping, groupings

_RACES = "races"


def _tabs(edition: Edition) -> dict[str, str]:
    situation, competition = edition.situation, edition.competition
    in_groups = competition.format.opening == "group"
    labels = {
        "division": "Divisions",
        "conference": "Groups" if in_groups else f"{competition.table_word or 'Conference'}s",
        "league": "League" if competition.kind == "season" else "All teams",
    }
    tabs: dict[str, str] = {grouping: labels[grouping] for grouping in groupings(situation)}
    return tabs | ({_RACES: "The races"} if any(game.result for game in situation.opening_games) else {})


def other_keys(edition: Edition) -> list[str]:
    return [key for key in _tabs(edition) if key != default_grouping(edition.situation)]


def standings_page(edition: Edition) -> Page:
    return _page(edition, default_grouping(edition.situation))


def other_page(edition: Edition, key: str) -> Page | None:
    return _page(edition, key) if key in _tabs(edition) else None


def _page(edition: Edition, key: str) -> Page:
    situation = edition.situation
    frame = {"tabs": _tabs(edition), "tab": key, "first_tab": default_grouping(situation)}
    if key == _RACES:
        races = {"races": race_charts(situation), "key": races_key(situation)}
        return Page("site/races.html", "standings", {**frame, **races})
    by = next(grouping for grouping in groupings(situation) if grouping == key)
    blocks, crosses = standings_view(situation, Selection(by=by)).blocks, list(cross_tables(situation).values())
    return Page("site/standings.html", "standings", {**frame, "blocks": blocks, "crosses": crosses, "key": KEY})

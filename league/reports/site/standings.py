"""Build the standings page for each grouping, and the page of race charts."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.season.races import race_charts, races_key
from league.reports.views.selection import Selection
from league.reports.views.standings.cross_table import KEY, cross_tables
from league.reports.views.standings.standings_tables import standings_view
from league.stats.standings import default_grouping, groupings

_RACES = "races"


def tab_labels(snapshot: Snapshot) -> dict[str, str]:
    situation, competition = snapshot.situation, snapshot.competition
    in_groups = competition.format.opening == "group"
    labels = {
        "division": "Divisions",
        "conference": "Groups" if in_groups else f"{competition.table_word or 'Conference'}s",
        "league": "League" if competition.kind == "season" else "All teams",
    }
    tabs: dict[str, str] = {grouping: labels[grouping] for grouping in groupings(situation)}
    return tabs | ({_RACES: "The races"} if any(game.result for game in situation.opening_games) else {})


def other_tab_keys(snapshot: Snapshot) -> list[str]:
    """Return the keys of every tab but the default one."""
    return [key for key in tab_labels(snapshot) if key != default_grouping(snapshot.situation)]


def standings_page(snapshot: Snapshot) -> Page:
    return _page(snapshot, default_grouping(snapshot.situation))


def other_tab_page(snapshot: Snapshot, key: str) -> Page | None:
    return _page(snapshot, key) if key in tab_labels(snapshot) else None


def _page(snapshot: Snapshot, key: str) -> Page:
    situation = snapshot.situation
    tab_facts = {"tabs": tab_labels(snapshot), "tab": key, "first_tab": default_grouping(situation)}
    if key == _RACES:
        races = {"races": race_charts(situation), "key": races_key(situation)}
        return Page("site/races.html", "standings", {**tab_facts, **races})
    by = next(grouping for grouping in groupings(situation) if grouping == key)
    blocks, crosses = standings_view(situation, Selection(by=by)).blocks, list(cross_tables(situation).values())
    return Page("site/standings.html", "standings", {**tab_facts, "blocks": blocks, "crosses": crosses, "key": KEY})

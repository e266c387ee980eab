"""List what the search box can find: the teams, players and pages of a competition, and of a dynasty's history."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps

from league.reports.site import standings, statistics
from league.reports.site.history import HistoryPages
from league.reports.site.links import Links
from league.reports.site.snapshot import Snapshot
from league.reports.views.history.history_wording import span_text
from league.reports.views.players.player_wording import POSITION_WORDS
from league.stats.leaderboards import categories


class Findable(NamedTuple):
    """Describes one thing that a search can find. An index is a list of these."""

    name: str
    detail: str  # shown beside the name
    url: str
    other_words: str = ""  # these find it too, but are not shown


def competition_index(snapshot: Snapshot, url: Links) -> list[Findable]:
    """Return a competition's teams, pages and players. Of those that fit a search equally, the earlier comes first.

    No entry tells a result, because the pages for watching a game have the search box too.
    """
    teams = [Findable(team.name, "Team", url.team(team.id), team.code) for team in snapshot.entrants]
    return [*teams, *_pages(snapshot, url), *_players(snapshot, url)]


def history_index(pages: HistoryPages, url: Links) -> list[Findable]:
    """Return a dynasty's history pages, franchises, owners and seasons, and everyone who has played in it."""
    history = pages.history
    found = [Findable(label, "History", url.history(address)) for address, label in pages.menu.items()]
    for key, franchise in history.franchises.items():
        former_names = " ".join(dict.fromkeys(entry.year.name for entry in franchise.entries))
        found.append(Findable(franchise.name, "Franchise history", pages.franchise(url, key), former_names))
    found += [Findable(one.name, "Owner", url.history(f"owners/{one.number}")) for one in history.owners.values()]
    for season in reversed(history.seasons):
        front = pages.season(url, season.number).front()
        found.append(Findable(season.label, "Season", front, season.digest.title))
    for career in history.careers:
        last_page = pages.season(url, career.last.number).player(*career.card)
        found.append(Findable(career.name, f"Player, {span_text(career.first, career.last)}", last_page))
    return found


def index_script(index: Iterable[Findable]) -> bytes:
    """Return an index as a script, which a page can load even when it was opened from a folder."""
    entries = htmlsafe_json_dumps(list(index), separators=(",", ":"))
    return f'document.currentScript.dispatchEvent(new CustomEvent("hmb:index", {{ detail: {entries} }}));\n'.encode()


def _pages(snapshot: Snapshot, url: Links) -> Iterator[Findable]:
    for address, label in snapshot.menu.items():
        is_live_draft = address == "draft" and snapshot.competition.is_drafting
        yield Findable(label, "Page", url.live_draft() if is_live_draft else url.page(address), address)
    if snapshot.competition.off_season:
        yield Findable("The off-season", "Page", url.page("offseason"))
    tabs = standings.tab_labels(snapshot)
    for key in standings.other_tab_keys(snapshot):
        yield Findable(tabs[key], "Standings", url.page(f"standings/{key}"))
    for choice in statistics.choices(snapshot):
        what = f"{choice.of.removesuffix('s')} {'totals' if choice.totals else 'averages'}"
        name = f"Playoff {what}" if choice.playoffs else what.capitalize()
        yield Findable(name, "Statistics", url.page(statistics.stats_address(choice)), "stats")
    for key in statistics.category_keys(snapshot):
        yield Findable(categories()[key].title, "Leaders", url.page(f"leaders/{key}"))


def _players(snapshot: Snapshot, url: Links) -> Iterator[Findable]:
    """Yield each player once: with today's team, or with a former one if the player has none."""
    listed = set()
    for team in snapshot.entrants:
        for card in team.cards:
            listed.add(team.player_id(card))
            yield Findable(card.name, f"{POSITION_WORDS[card.position]}, {team.name}", url.player(team.id, card.serial))
    for team in snapshot.entrants:
        for card in team.former_players:
            if team.player_id(card) not in listed:
                listed.add(team.player_id(card))
                yield Findable(card.name, f"Formerly with {team.name}", url.player(team.id, card.serial))

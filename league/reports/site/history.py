"""Build the pages of a dynasty's history."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from engine.players.cards import Card
from league.reports.graphics import seasons_chart
from league.reports.site.links import Links
from league.reports.site.snapshot import Page
from league.reports.views.document import Cell, Table
from league.reports.views.history import all_time_tables as tables
from league.reports.views.history.careers import career_tables
from league.reports.views.history.dynasty_franchise import franchise_lines, rivals_tables, seasons_table
from league.reports.views.history.history_honors import franchise_figures, most_titles, owner_seasons_table
from league.reports.views.history.history_records import careers_table, record_tables
from league.reports.views.history.history_wording import dynasty_subtitle, dynasty_title, span_text
from league.reports.views.records.record_tables import split_by_record
from league.stats.all_time import AllTimeTotals, History
from league.stats.digest import TeamYear

_BANNERS, _MOST_TITLED, _MOST_IN_GRID = 6, 8, 32
_CAREERS, _FRANCHISE_CAREERS = 50, 10


class HistoryPages:
    """Builds each history page once, when it is first requested. Templates receive it as `history_pages`."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.title, self.subtitle = dynasty_title(history), dynasty_subtitle(history)
        self.seasons = {season.number: season for season in history.seasons}
        self._pages: dict[str, Page] = {}

    @cached_property
    def menu(self) -> dict[str, str]:
        """Return the menu's labels by address. A phone has room for the first four."""
        history, franchises = self.history, self.history.franchises.values()
        items = (
            ("index", "Champions", True),
            ("table", "All-time", True),
            ("records", "Records", any(season.digest.feats for season in history.seasons)),
            ("careers", "Careers", any(season.digest.players for season in history.seasons)),
            ("playoffs", "Playoffs", any(one.playoffs for one in franchises)),
            ("rivals", "Head to head", any(one.wins for one in franchises)),
            ("owners", "Owners", history.owners),
        )
        return {address: label for address, label, has_some in items if has_some}

    @cached_property
    def teams(self) -> list[TeamYear]:
        """Return one team for each pair of colors that the dynasty has had, which is all that its style sheet needs."""
        return list({team.colors: team for season in self.history.seasons for team in season.digest.teams}.values())

    @cached_property
    def _subjects(self) -> dict[str, AllTimeTotals]:
        """Return the franchises and owners by the addresses of their pages."""
        kinds = {"franchises": self.history.franchises, "owners": self.history.owners}
        return {f"{kind}/{one.number}": one for kind, found in kinds.items() for one in found.values()}

    def addresses(self) -> Iterator[str]:
        yield from self._subjects
        yield from self.menu

    def page(self, address: str) -> Page | None:
        if address not in self._pages and (address in self.menu or address in self._subjects):
            self._pages[address] = self._build_page(address)
        return self._pages.get(address)

    def season(self, url: Links, number: int) -> Links:
        """Return the links to the pages of one season."""
        return url.season(number, self.seasons[number].digest.name)

    def franchise(self, url: Links, key: str) -> str:
        """Return the URL of a franchise's page."""
        return url.history(f"franchises/{self.history.franchises[key].number}")

    def team_of(self, cell: Cell) -> TeamYear:
        """Return a cell's franchise in the last season that it had the cell's name or code, for its colors."""
        entries = self.history.franchises[cell.franchise or ""].entries
        named = (entry.year for entry in reversed(entries) if cell.text in (entry.year.name, entry.year.code))
        return next(named, entries[-1].year)

    def career(self, competition: str, team: int, card: Card) -> list[Table]:
        """Return the career tables for a player's page in the season with this name."""
        return career_tables(self.history.career_of(competition, team, card)) if len(self.seasons) > 1 else []

    def href(self, url: Links, cell: Cell) -> str:
        """Return the URL of the owner, franchise, season, player or game that a cell names."""
        if cell.owner is not None:
            return url.history(f"owners/{self.history.owners[cell.owner].number}")
        if cell.season is None:
            return self.franchise(url, cell.franchise or "")
        season_url = self.season(url, cell.season)
        if cell.player:
            return season_url.player(*cell.player)
        return season_url.game(cell.game) if cell.game else season_url.front()

    def _build_page(self, address: str) -> Page:
        history = self.history
        match address.partition("/"):
            case ("franchises", _, _):
                return Page("site/history/franchise.html", "table", self._franchise(self._subjects[address]))
            case ("owners", "/", _):
                owner = self._subjects[address]
                facts = {
                    "owner": owner,
                    "figures": franchise_figures(owner),
                    "seasons": owner_seasons_table(history, owner),
                }
                return Page("site/history/owner.html", "owners", facts)
            case ("index", _, _):
                return Page("site/history/champions.html", address, self._champions())
            case ("records", _, _):
                books = {table.title: split_by_record(table) for table in record_tables(history)}
                return Page("site/history/records.html", address, {"books": books})
            case ("rivals", _, _):
                grid = tables.grid_blocks(history, _MOST_IN_GRID)
                by_name = sorted(history.franchises.values(), key=lambda one: one.name)
                return Page("site/history/rivals.html", address, {"grid": grid, "franchises": by_name})
            case ("careers", _, _):
                (table,) = careers_table(history, most=_CAREERS, every_figure=True)
            case ("playoffs", _, _):
                (table,) = tables.playoffs_tables(history)
            case ("owners", _, _):
                (table,) = tables.owners_tables(history)
            case _:
                table = tables.all_time_table(history)
        return Page("site/history/table.html", address, {"table": table})

    def _champions(self) -> dict[str, Any]:
        roll, *notes = tables.champions_blocks(self.history)
        champions = [season.champion for season in reversed(self.history.seasons) if season.champion]
        return {
            "roll": roll,
            "notes": notes,
            "banners": champions[:_BANNERS],
            "titled": most_titles(self.history)[:_MOST_TITLED],
        }

    def _franchise(self, franchise: AllTimeTotals) -> dict[str, Any]:
        history, entries = self.history, franchise.entries
        return {
            "franchise": franchise,
            "span": span_text(entries[0].season, entries[-1].season),
            "names": [line for line in franchise_lines(franchise) if line.startswith("Known as")],
            "figures": franchise_figures(franchise),
            "banners": [entry for entry in entries if entry.is_champion],
            "chart": seasons_chart.seasons_drawing(franchise, 420, 150, 10),
            "chart_key": seasons_chart.KEY,
            "seasons": seasons_table(history, franchise),
            "rivals": rivals_tables(history, franchise),
            "careers": careers_table(history, franchise.key, _FRANCHISE_CAREERS),
        }

"""Describe the catalog's reports for the menu.

A report or format that is not listed here appears under its own name.
"""

from collections.abc import Container
from typing import NamedTuple

from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import POST_FORMATS, formats_of
from league.reports.catalog.report import Report
from league.web.app_state import app_state
from league.web.downloads.printable import offered_format

_OTHERS_HEADING = "Standings and statistics"
_SECTIONS = {
    "For playing on paper": {
        "scoresheets": "Filled in with the teams and their matchups, ready for dice and a pencil.",
        "charts": "Everything that you need to read a roll.",
        "rulebook": "How to play, and every house rule in full.",
        "schedule": "Every game, with room to write the scores.",
        "cards": "Each team's record, coach and players, to cut out.",
        "pool": "The players to draft, by position, with room to write who takes each.",
        "blank": "For any two teams.",
        "kit": "Your next games' scoresheets, their teams' cards, the charts and the standings.",
    },
    "Posts and stories": {
        "game": "A line score and its story, ready for a forum.",
        "day": "The day's scores and stories. On paper, a newspaper's sports page.",
        "round": "The latest round of a tournament or the playoffs, with the next pairings.",
        "recap": "What has happened, in a few paragraphs.",
        "draft": "Every pick, round by round, and what each team plays as.",
        "moves": "The trades, signings, releases and injuries, as a column of transactions.",
        "off-season": "Who came, who went, and how the ratings moved.",
        "waiting": "The games that the league is waiting for, by owner.",
        "box": "Every highlight of one game.",
    },
    _OTHERS_HEADING: {},
    "Copies to keep": {
        "history": "The record book of every season so far.",
        "site": "All these pages in one zip, to put on any web host.",
        "workbook": "One spreadsheet with a tab for each list.",
        "export": "Every roll in one file, to keep, to move to another computer or to give to a friend.",
        "season": "Every roll in one file, without the other seasons of its dynasty.",
        "yearbook": "The whole season or tournament as a book.",
    },
}
_MINOR_FORMATS = ("html", "csv", "json")
_FORMAT_LABELS = {
    "pdf": "PDF",
    "png": "Picture",
    "html": "Page to print",
    "xlsx": "Excel",
    "csv": "CSV",
    "json": "JSON",
    "zip": "Zip",
    "text": "Plain text",
    "bbcode": "Forum (BBCode)",
    "discord": "Discord",
    "markdown": "Reddit (Markdown)",
}


class Item(NamedTuple):
    """Describes one report on the menu."""

    name: str
    title: str
    about: str
    files: dict[str, str]  # the label of each file format, by the format's name
    posts: dict[str, str]

    @property
    def kinds(self) -> list[str]:
        """Return a short list of its formats, for the menu's card."""
        main = [
            label for name, label in self.files.items() if name not in _MINOR_FORMATS or name == offered_format("pdf")
        ]
        return ["Post"] * bool(self.posts) + main or ["File"]


def item_of(entry: type[Report]) -> Item:
    formats = [offered_format(name) for name in formats_of(entry)]
    labels = {name: _FORMAT_LABELS.get(name, name.upper()) for name in (*_FORMAT_LABELS, *formats) if name in formats}
    if app_state().is_web_edition and "html" in labels:
        labels["html"] = "Print"
    return Item(
        name=entry.name,
        title=entry.title,
        about=next((section[entry.name] for section in _SECTIONS.values() if entry.name in section), ""),
        files={name: label for name, label in labels.items() if name not in POST_FORMATS},
        posts={name: label for name, label in labels.items() if name in POST_FORMATS},
    )


def available_reports(has_competition: bool) -> dict[str, type[Report]]:
    """Return the reports that can be made, by name. Most of them need a competition."""
    return {name: entry for name, entry in all_reports().items() if has_competition or "competition" not in entry.needs}


def menu(has_competition: bool, left_out: Container[str]) -> dict[str, list[Item]]:
    """Return the menu's items under each heading."""
    offered = {name: entry for name, entry in available_reports(has_competition).items() if name not in left_out}
    others = [name for name in offered if not any(name in section for section in _SECTIONS.values())]
    sections = {
        heading: [item_of(offered[name]) for name in section or others if name in offered]
        for heading, section in _SECTIONS.items()
    }
    return {heading: items for heading, items in sections.items() if items}

"""The catalogue in a replayer's words. A report or a format that is not named here still appears, under its own."""

from collections.abc import Container
from typing import NamedTuple

from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import POSTED, formats_of
from league.reports.catalog.report import Report

_OTHERS = "Tables and figures"
_SHELVES = {
    "To play on paper": {
        "scoresheets": "Filled in with the teams and their matchups, ready for dice and a pencil.",
        "charts": "All that you need at the table to read a roll.",
        "schedule": "Every game, with room to write the scores.",
        "cards": "Each team's record, coach and players, to cut out.",
        "blank": "For any two teams.",
    },
    "To tell the story": {
        "game": "A line score and its story, ready for a forum.",
        "day": "The day's scores and stories. On paper, a newspaper's sports page.",
        "recap": "What has happened, in a few paragraphs.",
        "off-season": "Who came, who went, and how the ratings moved.",
        "waiting": "The open games that hold the league up, by owner.",
        "box": "Every highlight of one game.",
    },
    _OTHERS: {},
    "To keep": {
        "yearbook": "The whole competition as a book.",
        "history": "The record book of every season so far.",
        "site": "All these pages in one zip, to put on any web host.",
        "workbook": "One spreadsheet with a tab for each.",
        "export": "Every roll in one file, to keep, to move to another computer or to give to a friend.",
        "season": "The same, without the other seasons of its dynasty.",
    },
}
_MINOR = ("html", "csv", "json")
FORMAT_WORDS = {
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
    name: str
    title: str
    about: str
    files: dict[str, str]  # its formats, with the word for each
    posts: dict[str, str]

    @property
    def kinds(self) -> list[str]:
        """Its formats in brief."""
        kinds = ["Post"] * bool(self.posts) + [word for name, word in self.files.items() if name not in _MINOR]
        return kinds or ["File"]


def item_of(entry: type[Report]) -> Item:
    own = formats_of(entry)
    words = {name: FORMAT_WORDS.get(name, name.upper()) for name in (*FORMAT_WORDS, *own) if name in own}
    return Item(
        name=entry.name,
        title=entry.title,
        about=next((shelf[entry.name] for shelf in _SHELVES.values() if entry.name in shelf), ""),
        files={name: word for name, word in words.items() if name not in POSTED},
        posts={name: word for name, word in words.items() if name in POSTED},
    )


def on_offer(has_competition: bool) -> dict[str, type[Report]]:
    return {name: entry for name, entry in all_reports().items() if has_competition or "competition" not in entry.needs}


def menu(has_competition: bool, left_out: Container[str]) -> dict[str, list[Item]]:
    offered = {name: entry for name, entry in on_offer(has_competition).items() if name not in left_out}
    others = [name for name in offered if not any(name in shelf for shelf in _SHELVES.values())]
    shelves = {
        heading: [item_of(offered[name]) for name in shelf or others if name in offered]
        for heading, shelf in _SHELVES.items()
    }
    return {heading: items for heading, items in shelves.items() if items}

"""Build the page of a draft: its board while it is under way, and then its result."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.moves.draft_board import PLAYS_AS_NOTE, WORTH_NOTE, Board


def draft_page(snapshot: Snapshot) -> Page:
    facts = {"board": Board(snapshot.situation), "plays_as_note": PLAYS_AS_NOTE, "worth_note": WORTH_NOTE}
    return Page("site/draft.html", "draft", facts)

"""Build the page of awards."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.players.awards import awards_parts
from league.stats.awards import Awards


def awards_page(snapshot: Snapshot) -> Page:
    awards = Awards(snapshot.situation)
    return Page("site/awards.html", "awards", {"mvp": awards.mvp, "parts": awards_parts(awards)})

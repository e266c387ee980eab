"""Build the page of awards."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.players.award_wording import figures_text
from league.reports.views.players.awards import awards_parts
from league.stats.awards import Awards


def awards_page(snapshot: Snapshot) -> Page:
    awards = Awards(snapshot.situation)
    mvp = awards.mvp
    facts = {"mvp": mvp, "mvp_figures": mvp and figures_text(mvp), "parts": awards_parts(awards)}
    return Page("site/awards.html", "awards", facts)

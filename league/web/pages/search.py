"""Serve the lists in which the search box looks. Each has only what the person who asks may open."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from flask import Blueprint, g
from werkzeug import Response

from league.actions.queries import summaries
from league.errors import DamageError
from league.reports.site.search import Findable, competition_index, history_index
from league.web import current
from league.web.access import permissions
from league.web.app_state import app_state
from league.web.downloads.menu import available_reports
from league.web.downloads.views import hidden_reports
from league.web.dynasty.history import history_job
from league.web.navigation import OTHER_PAGES, competition_pages, header_tools
from league.web.urls import url

blueprint = Blueprint("search", __name__)

_WAIT_SECONDS = 0.3


@blueprint.get("/search")
def leagues() -> list[Findable]:
    return [*_leagues(), *_pages(OTHER_PAGES), *_pages({"printing.reports": "Print"}), *_reports("printing.report")]


@blueprint.get("/c/<name:competition>/search")
def competition() -> list[Findable]:
    tools = {tool.endpoint: tool.label for tool in header_tools(in_competition=True)}
    return [
        *competition_index(current.snapshot(), url()),
        *_pages(tools | competition_pages() | OTHER_PAGES),
        *_reports("downloads.report"),
    ]


@blueprint.get("/c/<name:competition>/history-search")
def history() -> list[Findable] | Response:
    """Return a dynasty's list. While its history is being added up, answer 202 with the address of that job."""
    if len(current.seasons()) < 2:
        return []
    job = history_job()
    if job.wait(_WAIT_SECONDS):
        return history_index(job.result(), url())
    return Response(status=202, headers={"Location": url().to("background.job", key=job.id)})


def _leagues() -> Iterator[Findable]:
    """Yield every competition for the host, and for a guest those that their links open. The newest come first."""
    person = current.person()
    granted = {name for grant in person.grants for name in grant.seasons}
    with suppress(DamageError):  # the pages that lead to a backup must still be found
        for one in reversed(summaries.listing(app_state().host).competitions):
            if one.summary and (person.role == "host" or one.name in granted):
                title = one.summary["shown_title"]
                yield Findable(title, "League" if title == one.name else one.name, url().of(one.name).front())


def _pages(names: Mapping[str, str]) -> list[Findable]:
    return [Findable(name, "Page", url().to(endpoint)) for endpoint, name in names.items() if permissions.may(endpoint)]


def _reports(endpoint: str) -> list[Findable]:
    if not permissions.may(endpoint):
        return []
    hidden = hidden_reports()
    reports = [entry for name, entry in available_reports(bool(g.competition)).items() if name not in hidden]
    return [
        Findable(entry.title, "Print & share", url().to(endpoint, what=entry.name), entry.name) for entry in reports
    ]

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
from league.web.urls import url

blueprint = Blueprint("search", __name__)

_WAIT_SECONDS = 0.3

# The names of the server's pages by endpoint, besides those in the header.
_PAGES_OF_A_COMPETITION = {
    "play.auto": "Auto-play",
    "offers.listing": "Trade offers",
    "club.waiting": "Who we are waiting for",
    "club.log": "Who did what",
    "desk.results.games": "Correct a result",
    "desk.importing.results": "Import results",
    "desk.ties.ties": "Settle a tie",
    "desk.settings.follow": "Follow a team",
    "desk.teams.teams": "Teams and players",
    "desk.moves.trade": "Trades and injuries",
    "desk.moves.sign": "Sign a player",
    "desk.moves.release": "Release a player",
    "desk.moves.injure": "Sit out an injured player",
    "desk.ratings.ratings": "Ratings",
    "desk.settings.change_rules": "The rules",
    "desk.links.links": "Invite friends",
    "desk.settings.deadline": "The trade deadline",
    "desk.ratings.owners": "Owners",
}
_OTHER_PAGES = {
    "shelf.shelf": "My leagues",
    "starting.season": "Replay a season",
    "starting.league": "Start a league",
    "starting.tournament": "Run a tournament",
    "single.choose": "Play one game",
    "player_search.players": "Real players",
    "backups.backups": "Backups",
    "backups.restore": "Restore a file",
}


@blueprint.get("/search")
def leagues() -> list[Findable]:
    return [*_leagues(), *_pages(_OTHER_PAGES), *_pages({"printing.reports": "Print"}), *_reports("printing.report")]


@blueprint.get("/c/<name:competition>/search")
def competition() -> list[Findable]:
    is_shared = app_state().share_config is not None
    tools = {tool.endpoint: tool.label for tool in app_state().competition_tools if is_shared or not tool.is_for_clubs}
    dice = {"desk.settings.which_dice": "The dice"} if current.has_choice_of_dice() else {}
    return [
        *competition_index(current.snapshot(), url()),
        *_pages(tools | _PAGES_OF_A_COMPETITION | dice | _OTHER_PAGES),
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

"""Name the pages that only the server has, for the header, the tiles of Manage and the search box."""

from typing import NamedTuple

from league.web import current
from league.web.access import permissions
from league.web.app_state import app_state


class Tool(NamedTuple):
    """Describes a link in the header, such as Manage."""

    label: str
    endpoint: str
    section: str  # the link is highlighted on this section's pages
    only_if_shared: bool = False


_COMPETITION_TOOLS = (
    Tool("Watch", "watch.choose", "watch"),
    Tool("Friends", "club.waiting", "club", only_if_shared=True),
    Tool("Print & share", "downloads.reports", "share"),
    Tool("Manage", "desk.settings.desk", "desk"),
)
_SHELF_TOOLS = (
    Tool("New", "starting.season", "new"),
    Tool("Players", "player_search.players", "players"),
    Tool("Print", "printing.reports", "share"),
    Tool("Backups", "backups.backups", "backups"),
)

# These two hold pages' names by endpoint.
_COMPETITION_PAGES = {
    "play.auto": "Auto-play",
    "offers.listing": "Offers",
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
    "desk.settings.which_dice": "The dice",
    "desk.settings.deadline": "The trade deadline",
    "desk.ratings.owners": "Owners",
}
OTHER_PAGES = {
    "shelf.shelf": "My leagues",
    "starting.season": "Replay a season",
    "starting.league": "Start a league",
    "starting.tournament": "Run a tournament",
    "single.choose": "Play one game",
    "player_search.players": "Real players",
    "backups.backups": "Backups",
    "backups.restore": "Restore a file",
}


def competition_pages() -> dict[str, str]:
    """Return the names of the pages that this competition has a use for and the sender may open, by endpoint."""
    competition = current.cached().competition
    has_use = {
        "desk.ties.ties": bool(competition.format.opening),
        # The web edition has no guests, so it offers this page only to a league that requires the server's dice.
        "desk.settings.which_dice": competition.server_dice or not app_state().is_web_edition,
    }
    pages = _COMPETITION_PAGES.items()
    return {endpoint: name for endpoint, name in pages if has_use.get(endpoint, True) and permissions.may(endpoint)}


def header_tools(in_competition: bool) -> list[Tool]:
    """Return the header's links that the sender of this request may open."""
    is_shared = app_state().share_config is not None
    tools = _COMPETITION_TOOLS if in_competition else _SHELF_TOOLS
    return [tool for tool in tools if permissions.may(tool.endpoint) and (is_shared or not tool.only_if_shared)]

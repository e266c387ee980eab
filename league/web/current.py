"""Give views the person and the competition of the current request."""

import secrets
from collections.abc import Callable, Hashable
from typing import TypeVar

from flask import Blueprint, abort, g, session

from league.actions.friends.owners import owners_by_team, player_in
from league.actions.queries.history import DynastySeason, seasons_of
from league.actions.teams.offers import list_offers
from league.competition.facts import Entrant
from league.competition.games.turns import Owners, Participant
from league.competition.situation import Situation
from league.reports.site.snapshot import Snapshot
from league.reports.views.moves.offers import ShownOffer
from league.web.access.auth import access as access
from league.web.access.auth import database_state as database_state
from league.web.access.auth import person as person
from league.web.app_state import app_state
from league.web.memory.caches import CachedCompetition

T = TypeVar("T")

_MOST_PLAYERS = 100  # on a page of statistics, until the reader asks for all


def competition_blueprint(name: str, module: str) -> Blueprint:
    """Make a blueprint for routes about one competition. Its views get the competition from this module."""
    return Blueprint(name, module, url_prefix="/c/<name:competition>")


def browser_id() -> str:
    """Return a random token that identifies this browser."""
    return str(session.setdefault("browser", secrets.token_urlsafe(12)))


def name() -> str:
    """Return the competition's name, as the URL spells it."""
    return str(g.competition)


def cached() -> CachedCompetition:
    """Return the competition as it is stored. It is the same throughout the request, and for whoever is asking."""
    if "cached" not in g:
        g.cached = app_state().competitions.get(access(), name(), database_state().revision)
    found: CachedCompetition = g.cached
    return found


def snapshot() -> Snapshot:
    """Return the competition as this request's sender sees it. Each request gets its own copy, and may add to it."""
    if "snapshot" not in g:
        stored, asker = cached(), person()
        teams: tuple[int, ...] = () if asker.team is None else (asker.team,)
        if asker.role == "commissioner" and not teams:
            teams = stored.competition.followed  # they share the host's Play control, which stops at these teams
        g.snapshot = Snapshot(stored.guest_situation(teams) if asker.grant else stored.situation)
        g.snapshot.most_players = _MOST_PLAYERS
    found: Snapshot = g.snapshot
    return found


def situation() -> Situation:
    return snapshot().situation


def entrant(number: int) -> Entrant:
    """Return the team with this number, or answer 404. URLs number the teams from 1."""
    entrants = snapshot().entrants
    return entrants[number - 1] if 1 <= number <= len(entrants) else abort(404)


def seasons() -> tuple[DynastySeason, ...]:
    """Return the seasons of the competition's dynasty, or just the competition if it has no dynasty.

    A guest sees no season before the one that their link was made for.
    """
    grant = person().grant
    return tuple(one for one in _all_seasons() if grant is None or one.name in grant.seasons)


def owners() -> Owners:
    """Return who plays each team, on a shared server: the holder of its link, or the host who follows it."""
    if app_state().share_config is None:
        return {}
    return _cached_until_setup_changes("owners", lambda: owners_by_team(app_state().host, name()))


def player() -> Participant:
    """Return the person who is asking, with the teams that are theirs to play."""
    asker = access()
    if app_state().share_config is None:
        return player_in(asker, name())
    return _cached_until_setup_changes(("player", asker.invite, asker.owner_links), lambda: player_in(asker, name()))


def offers() -> list[ShownOffer]:
    """Return the offers of trades that the person who is asking may see. They are read once per request."""
    if "offers" not in g:
        g.offers = [] if person().role == "watcher" else list_offers(access(), name())
    found: list[ShownOffer] = g.offers
    return found


def page_marker(revision: int | str) -> str:
    """Return a marker for a page to poll. It changes with the revision, and when the server restarts."""
    return f"{app_state().run_id}-{revision}"


def _all_seasons() -> list[DynastySeason]:
    # Every poll of a live game needs these, and they take 2 ms to read.
    key = "seasons", name(), database_state().revision
    return app_state().lookups.get(key, lambda: seasons_of(app_state().host, name()))


def _cached_until_setup_changes(key: Hashable, load: Callable[[], T]) -> T:
    """Cache a value until the links change, or anything in the dynasty except this season's results.

    Every poll of a live game needs to know who plays which team, and with 130 links that takes 6 ms to read.
    """
    stored = cached()
    other_seasons = tuple(one for one in _all_seasons() if one.name != stored.competition.name)
    return app_state().lookups.get((key, database_state().links, stored.setup_checksum, other_seasons), load)

"""Who is asking in this request, and about which competition."""

import secrets
from collections.abc import Callable, Hashable
from typing import TypeVar

from flask import Blueprint, abort, g, session

from league.actions.friends.owners import owners_by_team, player_in
from league.actions.queries.history import DynastySeason, seasons_of
from league.competition.facts import Entrant
from league.competition.games.turns import Owners, Player
from league.competition.situation import Situation
from league.reports.site.snapshot import Edition
from league.web.access.auth import access as access
from league.web.access.auth import person as person
from league.web.access.auth import reading as reading
from league.web.app_state import app_state
from league.web.memory.caches import CachedCompetition

T = TypeVar("T")


def competition_blueprint(name: str, module: str) -> Blueprint:
    """Make a blueprint for routes about one competition. Its views get the competition from this module."""
    return Blueprint(name, module, url_prefix="/c/<name:competition>")


def browser() -> str:
    """Return a token that tells this browser from any other."""
    return str(session.setdefault("browser", secrets.token_urlsafe(12)))


def name() -> str:
    """Return the competition's name, as the URL spells it."""
    return str(g.competition)


def cached() -> CachedCompetition:
    """Return the competition as it is stored. It is the same throughout the request, and for whoever is asking."""
    if "cached" not in g:
        g.cached = app_state().competitions.get(access(), name(), reading().revision)
    found: CachedCompetition = g.cached
    return found


def edition() -> Edition:
    """Return the competition as the person who is asking sees it. Each request has its own, and may add to it."""
    if "edition" not in g:
        stored, asker = cached(), person()
        teams: tuple[int, ...] = () if asker.team is None else (asker.team,)
        if asker.role == "commissioner" and not teams:
            teams = stored.competition.followed  # they share the host's Play control, which stops at these teams
        g.edition = Edition(stored.guest_situation(teams) if asker.grant else stored.situation)
    found: Edition = g.edition
    return found


def situation() -> Situation:
    return edition().situation


def entrant(number: int) -> Entrant:
    """Return the team with this number in an address, where teams are numbered from 1."""
    entrants = edition().entrants
    return entrants[number - 1] if 1 <= number <= len(entrants) else abort(404)


def seasons() -> tuple[DynastySeason, ...]:
    """Return the seasons of the competition's dynasty, or itself alone. A guest's begin with that of their link."""
    grant = person().grant
    return tuple(one for one in _all_seasons() if grant is None or one.name in grant.seasons)


def owners() -> Owners:
    """Return who plays each team, on a shared server: the holder of its link, or the host who follows it."""
    if app_state().door is None:
        return {}
    return _until_links_or_teams_change("owners", lambda: owners_by_team(app_state().host, name()))


def player() -> Player:
    """Return the person who is asking, with the teams that are theirs to play."""
    asker = access()
    if app_state().door is None:
        return player_in(asker, name())
    return _until_links_or_teams_change(("player", asker.invite, asker.owner_links), lambda: player_in(asker, name()))


def stamp(revision: int | str) -> str:
    """Return a stamp for a page to poll, which changes with the revision and when the server is started again."""
    return f"{app_state().run}-{revision}"


def _all_seasons() -> list[DynastySeason]:
    # Every poll of a table needs them, and they take 2 ms to read.
    key = "seasons", name(), reading().revision
    return app_state().lookups.get(key, lambda: seasons_of(app_state().host, name()))


def _until_links_or_teams_change(key: Hashable, load: Callable[[], T]) -> T:
    """Cache an answer that depends on anything in the dynasty but this season's results.

    Every poll of a table needs to know who plays which team, and with 130 links that takes 6 ms to read.
    """
    stored = cached()
    other_seasons = tuple(one for one in _all_seasons() if one.name != stored.competition.name)
    return app_state().lookups.get((key, reading().links, stored.setup_checksum, other_seasons), load)

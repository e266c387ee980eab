"""Who is asking in this request, and about which competition."""

import secrets

from flask import Blueprint, abort, g, session

from league.actions.history import DynastySeason
from league.actions.owners import owners_by_team
from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.competition.turns import Owners
from league.reports.site.edition import Edition
from league.web.app_state import app_state
from league.web.memory.editions import Kept, Viewpoint
from league.web.people import access as access
from league.web.people import person as person
from league.web.people import reading as reading


def competition_blueprint(name: str, module: str) -> Blueprint:
    """For routes about one competition. Its name is not passed to the views: they ask this module."""
    return Blueprint(name, module, url_prefix="/c/<name:competition>")


def browser() -> str:
    """Tells one browser from another."""
    return str(session.setdefault("browser", secrets.token_urlsafe(12)))


def name() -> str:
    """The competition's, as the URL spells it."""
    return str(g.competition)


def kept() -> Kept:
    if "kept" not in g:
        latest, one = app_state().editions.latest(access(), name(), reading().revision), person()
        own = () if one.team is None else (one.team,)
        # A commissioner without a team shares the host's Play control, and so the teams at which it stops.
        teams = latest.edition.followed if one.role == "commissioner" and not own else own
        g.kept = latest.seen_from(Viewpoint(teams, one.grant.seasons[0])) if one.grant else latest
    found: Kept = g.kept
    return found


def edition() -> Edition:
    return kept().edition


def situation() -> Situation:
    return edition().situation


def entrant(number: int) -> Entrant:
    """Teams are numbered from 1 in addresses."""
    entrants = edition().entrants
    return entrants[number - 1] if 1 <= number <= len(entrants) else abort(404)


def seasons() -> tuple[DynastySeason, ...]:
    """Those of the competition's dynasty, or itself alone. A guest's begin with the season of their link."""
    every, grant = app_state().lineages.seasons(app_state().host, name(), reading().revision), person().grant
    return tuple(one for one in every if one.name in grant.seasons) if grant else every


def owners() -> Owners:
    """Return who plays each team, on a shared server: the holder of its link, or the host who follows it."""
    if app_state().door is None:
        return {}
    return kept().remember(("owners", reading().links), lambda: owners_by_team(app_state().host, name()))


def stamp(revision: int | str) -> str:
    """What a page polls for. It changes with the facts, and when the server is started again."""
    return f"{app_state().run}-{revision}"

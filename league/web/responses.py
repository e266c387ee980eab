"""Build the two kinds of response that a view ends with: a page or a redirect."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from flask import g, redirect, request, session
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from engine.errors import HmbError
from league.actions.support.access import Outcome
from league.competition.facts import Game
from league.competition.progress import waiting
from league.competition.situation import Situation
from league.errors import OptionError
from league.market.offers import why_closed
from league.notices import Notice
from league.reports.site.dynasty_place import dynasty_place_of
from league.reports.site.rendering import render
from league.reports.views.moves.offers import ShownOffer
from league.setup.next_season.last_season import check_next_season_exists
from league.web import current, navigation, polling
from league.web.access import auth, permissions, security
from league.web.app_state import app_state
from league.web.forms import form_tokens
from league.web.forms.base import Form, is_from_own_page, typed_text
from league.web.memory.caches import CachedCompetition
from league.web.memory.flash import Message, Tone
from league.web.urls import own_address, url, with_sent_key
from league.web.vocabulary import browser_text


class NextStep(NamedTuple):
    """Says which game the Play control offers next."""

    # "own" is a followed team's game, "wait" one of theirs that is not set yet, and "any" the next on the schedule.
    kind: Literal["own", "wait", "any"]
    game: Game | None
    games_before: int = 0  # how many games the computer plays first


def next_step(situation: Situation, owned: Collection[int]) -> NextStep | None:
    """Return what the Play control offers, or None if every game is played.

    It never has the computer play for the `owned` teams, since friends play those.
    """

    def awaits_a_friend(games: list[Game]) -> bool:
        return any(game.visitor in owned or game.home in owned for game in games if not game.begun)

    if own := waiting.next_game(situation):
        earlier = situation.unplayed[: situation.unplayed.index(own)]
        games_before = 0 if own.begun or awaits_a_friend(earlier) else sum(not game.begun for game in earlier)
        return NextStep("own", own, games_before)
    if not situation.unplayed:
        return None
    can_auto_play = not all(game.begun for game in situation.unplayed) and not awaits_a_friend(situation.unplayed)
    if waiting.followed_teams_still_in(situation) and can_auto_play:
        return NextStep("wait", None)
    return NextStep("any", next((game for game in situation.unplayed if game.begun), situation.unplayed[0]))


class Live:
    """Gives templates what they need from the server, as `live`. On the static site, `live` is None."""

    may = staticmethod(permissions.may)
    may_play = staticmethod(permissions.may_play)
    owners = staticmethod(current.owners)
    competition_pages = staticmethod(navigation.competition_pages)
    csrf_token = staticmethod(generate_csrf)
    new_token = staticmethod(form_tokens.new_token)
    scores = staticmethod(polling.live_scores)

    def __init__(self, cached: CachedCompetition | None, marker: str | None, messages: Sequence[Message]) -> None:
        self.tools = navigation.header_tools(in_competition=cached is not None)
        self.is_web_edition = app_state().is_web_edition
        self.revision = cached.revision if cached else None
        self.person = current.person()
        self.marker = marker
        unsaved_form = g.get("unsaved")
        self.messages = [*unsaved_form.messages, *messages] if unsaved_form else messages
        self.posted = request.method == "POST" or bool(
            unsaved_form and unsaved_form.values
        )  # the page shows a submitted form
        self.query = request.args
        self._shows_sent_form = False

    @cached_property
    def next_step(self) -> NextStep | None:
        return next_step(current.situation(), current.owners())

    @property
    def search_indexes(self) -> list[str]:
        """Return the URLs of the lists in which the search box looks. Someone without a link has none."""
        endpoints = ("search.leagues",) if self.revision is None else ("search.competition", "search.history")
        return [url().to(endpoint) for endpoint in endpoints if permissions.may(endpoint)]

    @property
    def under_way(self) -> list[Game]:
        return current.cached().under_way

    @property
    def offers_to_answer(self) -> list[ShownOffer]:
        return [
            one for one in current.offers() if one.state == "waiting" and one.offer.receiver in current.player().teams
        ]

    @property
    def may_offer_trades(self) -> bool:
        """Check whether trades are open, and the person has a team with players to offer."""
        entrants = current.snapshot().entrants
        return not why_closed(current.situation()) and any(
            entrants[team].packed_cards for team in current.player().teams
        )

    @property
    def may_type_scores(self) -> bool:
        return permissions.may("desk.results.game") or not current.snapshot().competition.server_dice

    @property
    def has_next_season(self) -> bool:
        """Check whether a season can follow this one. Only a league's last real season has none."""
        with suppress(OptionError):
            check_next_season_exists(current.situation().competition)
            return True
        return False

    def may_play_any(self, games: Iterable[Game]) -> bool:
        return any(map(permissions.may_play, games))

    @property
    def address(self) -> str:
        """Return this page's own address, without any unsaved form."""
        return with_sent_key(own_address(), None)

    def sent_token(self, form: Form | None) -> str | None:
        """Return the token of a form that is being shown as it was sent, and record that this page shows it."""
        token = None if form is None else form.token
        self._shows_sent_form |= bool(token)
        return token

    def text_without_form(self) -> dict[str, list[str]]:
        """Return what was typed, if the rendered page has no form to show it in."""
        return {} if self._shows_sent_form or not (g.get("unsaved") or is_from_own_page()) else typed_text()

    @property
    def saved_token(self) -> str:
        """Return the token of the last form that this browser saved."""
        return str(session.get("saved", ""))

    def upload_limit(self) -> int:
        return security.max_file_bytes(request.endpoint)


def page(template: str, section: str = "", **facts: Any) -> str:
    """Render a page. `section` is the menu item or tool to highlight."""
    cached = current.cached() if g.competition else None
    marker = dynasty = None
    with suppress(HmbError):  # the pages that lead to a backup must still open
        if cached or permissions.may("background.shelf_marker"):
            marker = current.page_marker(cached.revision if cached else current.database_state().revision)
        if cached:
            dynasty = dynasty_place_of(cached.competition.name, [(one.number, one.name) for one in current.seasons()])
    browser = current.browser_id()
    messages = () if auth.is_refresh() else app_state().flash.pop_messages(browser)
    live = Live(cached, marker, messages)
    return render(
        template,
        app_state().templates,
        url=url(),
        snapshot=cached and current.snapshot(),
        live=live,
        section=section,
        dynasty=dynasty,
        **facts,
    )


def redirect_to(location: str, *messages: Message) -> Response:
    """Redirect to a page, which shows these messages."""
    g.messages = messages
    app_state().flash.set_messages(current.browser_id(), messages)
    return redirect(location, 303)


def redirect_after(outcome: Outcome, location: str) -> Response:
    """Redirect to a page, which shows an action's notices."""
    return redirect_to(location, *messages_of(outcome.notices, outcome.changed))


def messages_of(notices: Iterable[Notice], changed: bool = True) -> list[Message]:
    """Turn notices into messages. If something `changed`, the first one is shown as a success."""
    messages = []
    for index, notice in enumerate(notices):
        is_success = changed and index == 0
        tone: Tone = "warning" if notice.warning else "good" if is_success else ""
        messages.append(Message(browser_text(notice.parts), tone))
    return messages


def referring_page() -> str | None:
    """Return the address of the page that the request came from, if it is one of ours."""
    referrer = request.referrer or ""
    is_ours = referrer.startswith(tuple(f"{one}{request.script_root}/" for one in security.own_origins()))
    return with_sent_key(referrer, None) if is_ours else None


def redirect_back(why: Message) -> Response:
    """Redirect to the page that a form came from, with the reason why nothing was saved. It may be sent again."""
    g.refused = True
    return redirect_to(referring_page() or (url().front() if g.get("competition") else url().shelf()), why)


def replace_redirect_for_script(response: Response) -> Response:
    """Replace a redirect to another page by an `Hmb-Go` header, if a script posted the form.

    `fetch` would follow the redirect and use up the page's messages. With the header, the script opens the page itself.
    """
    script_path = request.headers.get("Hmb-Stay")
    if script_path and response.location and urlsplit(response.location).path != script_path:
        return Response(status=204, headers={"Hmb-Go": response.location})
    return response

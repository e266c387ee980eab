"""The two ways in which a view ends: with a page, or by sending the browser on to one."""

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
from league.notices import Notice
from league.reports.site.dynasty_place import lineage_of
from league.reports.site.rendering import render
from league.setup.next_season.next_real import check_there_is_one
from league.web import current, polling
from league.web.access import auth, permissions, security
from league.web.app_state import app_state
from league.web.forms import form_tokens
from league.web.forms.base import Form, is_from_own_page, typed_text
from league.web.memory.caches import CachedCompetition
from league.web.memory.flash import Message
from league.web.urls import url, with_sent_key
from league.web.vocabulary import in_our_words


class NextStep(NamedTuple):
    # "own" is a followed team's game, "wait" one of theirs that is not set yet, and "any" the next on the schedule.
    kind: Literal["own", "wait", "any"]
    game: Game | None
    games_before: int = 0  # which the computer plays first


def next_step(situation: Situation, owned: Collection[int]) -> NextStep | None:
    """None when all is played. It never has the computer play for the `owned` teams, which have friends to do that."""

    def awaits_a_friend(games: list[Game]) -> bool:
        return any(game.visitor in owned or game.home in owned for game in games if not game.begun)

    if own := waiting.next_game(situation):
        earlier = situation.unplayed[: situation.unplayed.index(own)]
        return NextStep(
            "own", own, 0 if own.begun or awaits_a_friend(earlier) else sum(not game.begun for game in earlier)
        )
    if not situation.unplayed:
        return None
    is_to_auto_play = not all(game.begun for game in situation.unplayed) and not awaits_a_friend(situation.unplayed)
    if waiting.playing_on(situation) and is_to_auto_play:
        return NextStep("wait", None)
    return NextStep("any", next((game for game in situation.unplayed if game.begun), situation.unplayed[0]))


class Live:
    """What templates know of the server, as `live`. On the static site that is None."""

    may = staticmethod(permissions.may)
    may_play = staticmethod(permissions.may_play)
    owners = staticmethod(current.owners)
    csrf_token = staticmethod(generate_csrf)
    once = staticmethod(form_tokens.new_token)
    scores = staticmethod(polling.live_scores)

    def __init__(self, cached: CachedCompetition | None, stamp: str | None, messages: Sequence[Message]) -> None:
        tools = app_state().competition_tools if cached else app_state().shelf_tools
        is_shared = app_state().door is not None
        self.tools = [tool for tool in tools if permissions.may(tool.endpoint) and (is_shared or not tool.is_for_clubs)]
        self.revision = cached.revision if cached else None
        self.person = current.person()
        self.stamp = stamp
        held = g.get("unsaved")
        self.messages = [*held.messages, *messages] if held else messages
        self.posted = request.method == "POST" or bool(held and held.values)  # it shows a form as that was sent
        self.query = request.args
        self._shows_sent_form = False

    @cached_property
    def next_step(self) -> NextStep | None:
        return next_step(current.situation(), current.owners())

    @property
    def under_way(self) -> list[Game]:
        return current.cached().under_way

    @property
    def may_type_scores(self) -> bool:
        return permissions.may("desk.results.game") or not current.edition().competition.server_dice

    @property
    def has_a_sequel(self) -> bool:
        """All but the last real season have."""
        with suppress(OptionError):
            check_there_is_one(current.situation().competition)
            return True
        return False

    def may_play_any(self, games: Iterable[Game]) -> bool:
        return any(map(permissions.may_play, games))

    @property
    def address(self) -> str:
        """Return this page's own address, without any unsaved form."""
        return with_sent_key(request.full_path, None)

    def sent_token(self, form: Form | None) -> str | None:
        """Return the token of a form that is being drawn as it was sent, and note that this page shows it."""
        token = None if form is None else form.once
        self._shows_sent_form |= bool(token)
        return token

    def text_without_form(self) -> dict[str, list[str]]:
        """Return what was typed, if the page that has been drawn turned out to have no form for it."""
        return {} if self._shows_sent_form or not (g.get("unsaved") or is_from_own_page()) else typed_text()

    @property
    def saved_token(self) -> str:
        """Return the token of the last form of this browser's that was acted on."""
        return str(session.get("saved", ""))

    def upload_limit(self) -> int:
        return security.most_file_bytes(request.endpoint)


def page(template: str, section: str = "", **facts: Any) -> str:
    """`section` is the item of the menu, or the tool, to light."""
    cached = current.cached() if g.competition else None
    stamp = dynasty = None
    with suppress(HmbError):  # the pages that lead to a backup must still open
        if cached or permissions.may("frame.shelf_stamp"):
            stamp = current.stamp(cached.revision if cached else current.reading().revision)
        if cached:
            dynasty = lineage_of(cached.competition.name, [(one.number, one.name) for one in current.seasons()])
    browser = current.browser()
    messages = () if auth.is_refresh() else app_state().flash.pop_messages(browser)
    live = Live(cached, stamp, messages)
    return render(
        template,
        app_state().templates,
        url=url(),
        edition=cached and current.edition(),
        live=live,
        section=section,
        dynasty=dynasty,
        **facts,
    )


def go(location: str, *messages: Message) -> Response:
    g.messages = messages
    app_state().flash.set_messages(current.browser(), messages)
    return redirect(location, 303)


def done(outcome: Outcome, location: str) -> Response:
    """Go on to a page that tells what an action did."""
    return go(location, *messages_of(outcome.notices, outcome.changed))


def messages_of(notices: Iterable[Notice], changed: bool = True) -> list[Message]:
    return [
        Message(in_our_words(one.parts), "warning" if one.warning else "good" if changed and not at else "")
        for at, one in enumerate(notices)
    ]


def back() -> str | None:
    """The page of ours that the request came from."""
    referrer = request.referrer or ""
    is_ours = referrer.startswith(tuple(f"{one}/" for one in security.own_origins()))
    return with_sent_key(referrer, None) if is_ours else None


def send_back(why: Message) -> Response:
    """For a form that stored nothing, and so may be sent again."""
    g.refused = True
    return go(back() or (url().front() if g.get("competition") else url().shelf()), why)


def send_script_on(response: Response) -> Response:
    """A script that posted in order to stay on its page is told of any other page, and does not fetch it."""
    staying = request.headers.get("Hmb-Stay")
    if staying and response.location and urlsplit(response.location).path != staying:
        return Response(status=204, headers={"Hmb-Go": response.location})
    return response

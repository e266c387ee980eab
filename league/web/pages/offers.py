"""Let owners build, send and answer offers of trades."""

from typing import cast, get_args

from flask import abort, request
from werkzeug import Response

from league.actions.teams import offers
from league.actions.teams.offers import Answer, AnswerRequest, OfferRequest
from league.competition.facts import Entrant
from league.competition.offers import Offer
from league.errors import LimitError, MoveError, NotFoundError
from league.market.offers import why_closed
from league.reports.views.document import Document
from league.reports.views.moves.offer_preview import offer_preview
from league.reports.views.moves.offers import deadline_text
from league.reports.views.moves.roster_choices import roster_choices
from league.web import current, polling
from league.web.access import rate_limits
from league.web.polling import Poll
from league.web.responses import page, redirect_after
from league.web.urls import url
from league.web.vocabulary import browser_text

blueprint = current.competition_blueprint("offers", __name__)


@blueprint.get("/offers")
def listing() -> str:
    situation = current.situation()
    teams = sorted(
        (one for one in situation.competition.entrants if one.cards and not one.withdrawn), key=lambda one: one.name
    )
    own = [one for one in teams if one.id in current.player().teams]
    return page(
        "web/offers/list.html",
        "club",
        offers=current.offers(),
        own=own,
        teams=teams,
        mine=current.player().teams,
        is_open=not why_closed(situation),
        deadline=deadline_text(situation),
        poll=_poll(),
    )


@blueprint.get("/offers/marker")
def marker() -> dict[str, str]:
    return {"marker": _poll().marker}


@blueprint.get("/offers/from/<int:sender>/to/<int:receiver>")
def choose(sender: int, receiver: int) -> str:
    return _chooser(current.entrant(sender), current.entrant(receiver), why_closed(current.situation()))


@blueprint.route("/offers/from/<int:sender>/to/<int:receiver>/send", methods=["GET", "POST"])
def send(sender: int, receiver: int) -> str | Response:
    """Show what an offer would do, and send it. The chosen players are in the address."""
    own, other, players = current.entrant(sender), current.entrant(receiver), request.args.getlist("players")
    roster = {one.id for one in roster_choices(current.situation(), own)}
    wanted = OfferRequest(
        competition=current.name(),
        give=[one for one in players if one in roster],
        get=[one for one in players if one not in roster],
        sender=own.code,
        to=other.code,
    )
    back = url().to(".choose", sender=sender, receiver=receiver, players=players)
    if request.method == "POST":
        outcome = offers.make_offer(current.access(), wanted)
        return redirect_after(outcome, url().to(".listing") if outcome.changed else back)
    try:
        offer = offers.plan_offer(current.access(), wanted)
    except (MoveError, LimitError, NotFoundError) as error:
        return _chooser(own, other, browser_text(error.parts))
    return page("web/offers/send.html", "club", offer=offer, preview=_preview(offer), back=back, poll=_poll())


@blueprint.route("/offers/<int:number>", methods=["GET", "POST"])
def answer(number: int) -> str | Response:
    if request.method == "POST":
        choice = request.form.get("answer")
        if choice not in get_args(Answer):
            abort(400)
        wanted = AnswerRequest(competition=current.name(), number=number, answer=cast(Answer, choice))
        return redirect_after(offers.answer_offer(current.access(), wanted), url().to(".listing"))
    shown, preview, obstacle = offers.find_offer(current.access(), current.name(), number), None, None
    if shown.state == "waiting":
        try:
            preview = _preview(shown.offer)
        except (MoveError, LimitError) as error:  # other moves have left a roster too short or too long for it
            obstacle = browser_text(error.parts)
    user = current.player()
    return page(
        "web/offers/offer.html", "club", shown=shown, preview=preview, obstacle=obstacle, user=user, poll=_poll()
    )


def _chooser(own: Entrant, other: Entrant, refusal: str | None) -> str:
    rosters = {team: roster_choices(current.situation(), team) for team in (own, other)}
    chosen = request.args.getlist("players")
    return page(
        "web/offers/choose.html",
        "club",
        own=own,
        other=other,
        rosters=rosters,
        chosen=chosen,
        refusal=refusal,
        poll=_poll(),
    )


def _preview(offer: Offer) -> Document:
    """Return an offer's preview. It takes two forecasts, so it is cached until a result or a team changes."""

    def make() -> Document:
        rate_limits.count_costly("previews of trades")
        return offer_preview(current.cached().situation, offer)

    return current.cached().pages.get(("offer", *offer.routes), make)


def _poll() -> Poll:
    """Return a poll that ignores results, so that a league night does not make every open preview run again."""
    setup = current.cached().setup_checksum, why_closed(current.situation())
    return Poll(url().to("offers.marker"), current.page_marker(polling.offers_marker(*setup)))

"""Show a draft's board live, and take its picks and the owners' queues."""

from flask import abort, request
from werkzeug import Response

from engine.players.cards import POSITIONS
from league.actions.support.access import Change
from league.actions.teams import draft_queues, drafting
from league.market.drafting import available_by_id, search_available
from league.market.player_search import POSITION_NAMES
from league.reports.views.columns import make_table, omit
from league.reports.views.moves.draft_board import PLAYS_AS_NOTE, WORTH_NOTE, Board
from league.web import current
from league.web.access import permissions
from league.web.forms.base import change_fields
from league.web.long_tables import changed_address, sorted_as_asked
from league.web.responses import page, redirect_after, referring_page
from league.web.urls import url

blueprint = current.competition_blueprint("draft_room", __name__)

_PLAYERS_SHOWN = 20
_QUEUE_STEPS: dict[str, draft_queues.QueueStep] = {"add": "add", "raise": "raise", "remove": "remove"}


@blueprint.get("/draft-room")
def board() -> str:
    board = Board(current.situation())
    draft, turn = board.draft, board.draft.next_turn
    place = drafting.place_in_draft(current.access(), current.name())
    queues = draft_queues.own_queues(current.access(), current.name())
    own_team = min(queues, key=lambda team: board.rosters[team].next_pick or len(draft.turns) + 1, default=None)
    position = request.args.get("position") if request.args.get("position") in POSITIONS else None
    text = request.args.get("q", "")
    found = [one for one in search_available(draft, text) if position in (None, one.card.position)] if turn else []
    players = sorted_as_asked(found, board.player_columns)[:_PLAYERS_SHOWN]
    may_pick = turn is not None and (turn.team in queues or permissions.may("draft_room.computer"))
    # The address names the pick, so that an open question never turns into one about the next team's pick.
    number = len(draft.picks) + 1
    is_asking = may_pick and request.args.get("pick", type=int) == number
    chosen = available_by_id(draft, request.args.get("player", "")) if is_asking else None
    columns = omit(board.player_columns, "season", "position", "real_team")
    return page(
        "web/draft/board.html",
        "draft",
        board=board,
        turn=turn,
        number=number,
        place=place,
        queues=queues,
        own_team=own_team,
        may_pick=may_pick,
        chosen=chosen,
        chosen_table=chosen and make_table("", columns, [chosen]),
        text=text,
        position=position,
        position_names=POSITION_NAMES,
        players=players,
        players_table=make_table("", columns, players),
        more_players=len(found) - len(players),
        changed_address=changed_address,
        worth_note=WORTH_NOTE,
        plays_as_note=PLAYS_AS_NOTE,
    )


@blueprint.post("/draft-room/pick")
def pick() -> Response:
    asked = drafting.PickRequest(competition=current.name(), number=_pick_seen(), player=request.form["player"])
    return redirect_after(drafting.pick(current.access(), asked), url().to(".board"))


@blueprint.post("/draft-room/computer")
def computer() -> Response:
    span = request.form.get("span")
    asked = drafting.PickRequest(
        competition=current.name(), number=_pick_seen(), best=span == "one", auto=span == "all"
    )
    return redirect_after(drafting.pick(current.access(), asked), url().to(".board"))


@blueprint.post("/draft-room/back")
def back() -> Response:
    return redirect_after(drafting.take_back(current.access(), Change(**change_fields())), url().to(".board"))


@blueprint.post("/draft-room/queue")
def queue() -> Response:
    asked = draft_queues.QueueRequest(
        competition=current.name(),
        team=current.entrant(request.form.get("team", 0, type=int)).id,
        player=request.form["player"],
        step=_QUEUE_STEPS.get(request.form["step"]) or abort(400),
    )
    return redirect_after(draft_queues.change_queue(current.access(), asked), referring_page() or url().to(".board"))


def _pick_seen() -> int:
    """Return the number of the pick that was due on the user's page."""
    return request.form.get("pick", type=int) or abort(400)

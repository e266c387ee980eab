"""List a draft's pool by position, with room to write which team takes each player."""

from league.market.drafting import available
from league.market.player_search import POSITION_NAMES
from league.market.real_players import RealPlayer
from league.reports.views.columns import Column, make_sheet, make_table
from league.reports.views.document import Block, Document, Notes, Worksheet
from league.reports.views.moves.draft_board import WORTH_NOTE, Board
from league.reports.views.wording import make_document

# All of history would fill a hundred pages, so the list has this many players for each pick.
_LISTED_PER_PICK = 1.5


def pool_view(board: Board) -> Document:
    players = _pool(board)
    listed = players[: round(_LISTED_PER_PICK * len(board.draft.turns))]
    extent = f"the best {len(listed):,} of {len(players):,}" if len(listed) < len(players) else f"all {len(players):,}"
    blocks: list[Block] = [Notes("", [f"{board.pool_text}: {extent}.", WORTH_NOTE])]
    columns = _columns(board, players)
    for position, name in POSITION_NAMES.items():
        if own := [one for one in listed if one.card.position == position]:
            blocks.append(make_table(f"{name.title()}s", columns, own).without(["position"]))
    return make_document(board.situation, "draft pool", blocks)


def pool_sheet(board: Board) -> Worksheet:
    players = _pool(board)
    return make_sheet("Pool", _columns(board, players), players, "rank player")


def _pool(board: Board) -> list[RealPlayer]:
    """Return the players who were available at the first pick, the best first, each in the season picked."""
    picked = {one.player.person: one.player for one in board.picks}
    return [picked.get(one.person, one) for one in available(board.draft._replace(picks=()))]


def _columns(board: Board, players: list[RealPlayer]) -> list[Column[RealPlayer]]:
    ranks = {one.person: rank for rank, one in enumerate(players, 1)}
    takers = {one.player.person: one.team.name for one in board.picks}
    return [
        Column("rank", "#", "The player's rank in the whole pool", lambda one: ranks[one.person], order="lowest"),
        *board.player_columns,
        Column("taken_by", "Taken by", "The team that picked", lambda one: takers.get(one.person), numeric=False),
    ]

"""Search the real players, on a page of its own and in the picker that other pages use."""

from flask import Blueprint, request

from league.competition.moves import PlayerDraft
from league.market.player_search import suggest_players
from league.web import current

blueprint = Blueprint("player_search", __name__)


@blueprint.get("/players/suggestions")
def suggestions() -> list[dict[str, str]]:
    return _suggestions(None)


@blueprint.get("/c/<name:competition>/pool-suggestions")
def pool_suggestions() -> list[dict[str, str]]:
    """Suggest only the players whom the competition's draft still has."""
    draft = current.cached().competition.draft
    return _suggestions(draft) if draft else []


def _suggestions(draft: PlayerDraft | None) -> list[dict[str, str]]:
    return [
        {"name": one.label, "id": one.id, "detail": f"{one.card.position} · worth {one.card.worth or 0:.1f}"}
        for one in suggest_players(request.args.get("like", ""), draft)
    ]

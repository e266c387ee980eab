"""Show what an offer would do to both teams. It is apart from the offers' wording, because it needs a forecast."""

from league.competition.offers import Offer
from league.competition.situation import Situation
from league.market.offers import legs_of
from league.market.transfers import injured_players, trade
from league.reports.views.document import Document, Notes
from league.reports.views.moves.move_preview import PREVIEW_NOTE, preview_table
from league.reports.views.moves.offers import terms_text
from league.text import count_of


def offer_preview(situation: Situation, offer: Offer) -> Document:
    """Return the teams' win totals and title odds before and after, with a note on each injured player."""
    injured = injured_players(situation)
    injuries = [
        f"{player.name} is out for {count_of(injured[player.id], 'game')}, which the wins do not count."
        for player, _, _ in offer.routes
        if injured.get(player.id)
    ]
    table = preview_table(situation, trade(situation, legs_of(offer)))
    return Document(
        "The offer", terms_text(situation.competition, offer), [table, Notes("", [*injuries, PREVIEW_NOTE])]
    )

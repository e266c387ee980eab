"""Make 25 trades and 25 injuries in the season `s` of a database, for the forecast's benchmark."""

import sys

from league.actions.editing import editing
from league.actions.support.access import Change, local_access
from league.actions.teams.moves import save_move
from league.market.transfers import Leg, injure, present_cards, trade

# Some of these injuries end in the regular season, some in the playoffs, and some never.
_LENGTHS = (5, 30, 84, 90, 120)


def make_moves(location: str) -> None:
    access = local_access(location)
    for move in range(50):
        with editing(access, Change(competition="s")) as edit:
            team = edit.competition.entrants[move % 25]
            star = team.player_id(max(present_cards(edit.situation, team), key=lambda card: card.share))
            if move < 25:
                save_move(edit, trade(edit.situation, [Leg(star, team.id + 5)]), "trade")
            else:
                save_move(edit, injure(edit.situation, star, _LENGTHS[move % len(_LENGTHS)]), "injure")


if __name__ == "__main__":
    make_moves(sys.argv[1])

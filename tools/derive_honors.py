"""Derive the rows of a league's honors.csv, for `tools.derive_seeds`."""

from collections.abc import Sequence

from league.real_leagues.honors import ALL_STAR, DEFENDER, FIRST_TEAM, MVP, ROOKIE, SECOND_TEAM, SIXTH_PLAYER
from league.real_leagues.rosters import real_cards

Row = dict[str, str]

_AWARDS = {"mvp": MVP, "rookie_of_the_year": ROOKIE, "defensive_player": DEFENDER, "sixth_man": SIXTH_PLAYER}
_TEAMS = {"1": FIRST_TEAM, "2": SECOND_TEAM}
_ORDER = (*_AWARDS.values(), *_TEAMS.values(), ALL_STAR)


def honor_rows(players: Sequence[Row], awards: Sequence[Row]) -> list[Row]:
    """Return a row for each winner of each honor. The number for the person comes from the player's card."""
    won = {(row["season"], _AWARDS[row["award"]], row["player_id"]) for row in awards if row["award"] in _AWARDS}
    won |= {
        (row["season"], _TEAMS[row["all_league"]], row["player_id"]) for row in players if row["all_league"] in _TEAMS
    }
    won |= {(row["season"], ALL_STAR, row["player_id"]) for row in players if row["all_star"] == "1"}
    by_id = {(row["season"], row["player_id"]): row for row in players}
    rows = []
    for season, honor, player_id in won:
        source = by_id[season, player_id]
        (card,) = (card for card in real_cards(int(season))[source["code"]] if card.name == source["name"])
        rows.append({"season": season, "honor": honor, "player": str(card.person), "name": card.name})
    return sorted(rows, key=lambda row: (row["season"], _ORDER.index(row["honor"]), int(row["player"])))

"""Apply the extra games that are played after the regular season to break a tie. They count in no team's record."""

from collections.abc import Sequence

from league.competition.facts import Competition, Result
from league.competition.ranking.tiebreaks import BY_HAND, TIEBREAKER_GAME, Ruling


def with_tiebreaker_games(competition: Competition, games: Sequence[Result]) -> Competition:
    """Add tiebreaker games, given in playing order. A game with the teams and date of an earlier one replaces it."""
    kept = {
        (frozenset((game.visitor, game.home)), game.date): Result(
            visitor=game.visitor,
            home=game.home,
            visitor_points=game.visitor_points,
            home_points=game.home_points,
            date=game.date,
        )
        for game in (*competition.tiebreakers, *games)
    }
    in_order = sorted(kept.values(), key=lambda game: game.date.toordinal() if game.date else 0)
    return competition._replace(tiebreakers=tuple(in_order))


def rulings(competition: Competition) -> list[Ruling]:
    """Return the rulings in the order in which they apply.

    The commissioner's come last, so they override the others.
    """
    played_off = [Ruling(TIEBREAKER_GAME, teams) for teams in _finishing_orders(competition.tiebreakers)]
    return played_off + [Ruling(BY_HAND, teams) for teams in competition.settlements]


def _finishing_orders(games: Sequence[Result]) -> list[list[int]]:
    """Return the finishing order of each playoff for a tie.

    Games that share a team form one playoff, and a team that lasts longer in it finishes higher.
    """
    orders: list[list[int]] = []
    for game in games:
        pair = sorted((game.visitor, game.home), key=game.points_of, reverse=True)
        earlier = [order for order in orders if set(order) & set(pair)]
        orders = [order for order in orders if order not in earlier]
        orders.append(pair + [team for order in earlier for team in order if team not in pair])
    return orders

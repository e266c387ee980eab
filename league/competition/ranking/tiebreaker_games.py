"""Extra games, played after the regular season to settle a tie. They count in no record."""

from collections.abc import Sequence

from league.competition.facts import Competition, Result
from league.competition.ranking.tiebreaks import BY_HAND, TIEBREAKER_GAME, Ruling


def with_tiebreaker_games(competition: Competition, games: Sequence[Result]) -> Competition:
    """The games come in order of play. One with the teams and the date of an earlier one corrects it."""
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
    """In the order in which they apply, so that the commissioner has the last word."""
    played_off = [Ruling(TIEBREAKER_GAME, teams) for teams in _finishing_orders(competition.tiebreakers)]
    return played_off + [Ruling(BY_HAND, teams) for teams in competition.settlements]


def _finishing_orders(games: Sequence[Result]) -> list[list[int]]:
    """Games that share a team are one play-off. Whoever lasts longer in it finishes higher."""
    orders: list[list[int]] = []
    for game in games:
        pair = sorted((game.visitor, game.home), key=game.points_of, reverse=True)
        earlier = [order for order in orders if set(order) & set(pair)]
        orders = [order for order in orders if order not in earlier]
        orders.append(pair + [team for order in earlier for team in order if team not in pair])
    return orders

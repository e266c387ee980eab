"""A competition as it stood on an earlier day."""

from league.competition.facts import Result
from league.competition.resolver import resolve
from league.competition.situation import Situation


def situation_through(situation: Situation, day: int) -> Situation:
    """At the end of that day. A withdrawal has no date, so its forfeits so far stand in for it."""
    if not situation.played or situation.played[-1].day <= day:
        return situation
    competition = situation.competition
    results = {number: result for number, result in competition.results.items() if result.status == "dropped"}
    for game in situation.played:
        if game.day <= day:
            # The resolver finds the winner by the points, which a forfeit never shows.
            forfeit = Result(game.visitor, game.home, "forfeit", home_points=int(game.winner == game.home))
            results[game.number] = game.score or forfeit
    entrants = tuple(entrant._replace(withdrawn=0) for entrant in competition.entrants)
    return resolve(competition._replace(results=results, entrants=entrants))

"""A competition as it stood on an earlier day."""

from league.competition.facts import Result
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.competition.standings import Standings
from league.competition.tally import Tally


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


def race_through(situation: Situation, day: int) -> Situation:
    """As `situation_through`, but sure to hold only the opening stage's games and tables, which is much quicker."""
    competition, games = situation.competition, situation.opening_games
    is_under_way = any(game.day > day for game in games[-1:])
    if not is_under_way or not competition.fixtures or any(entrant.withdrawn for entrant in competition.entrants):
        return situation_through(situation, day)
    then = Situation(competition)
    then.opening_games = [
        game._replace(result=None, winner=None) if game.result and game.day > day else game for game in games
    ]
    then.standings = Standings(competition, Tally(len(competition.entrants), then.opening_games))
    return then

"""Rebuild a competition as it stood on an earlier day."""

from league.competition.facts import Result
from league.competition.ranking.standings import Standings
from league.competition.ranking.tally import Tally
from league.competition.resolver import resolve
from league.competition.situation import Situation


def situation_through(situation: Situation, day: int) -> Situation:
    """Return the situation at the end of a day.

    A withdrawal has no date. It counts in full from the day that the league has reached. On earlier days, only the
    forfeits up to that day count.
    """
    competition, is_past = situation.competition, day < situation.day_reached
    played_later = [game for game in situation.played if game.score and game.day > day]
    if not is_past and not played_later:
        return situation
    results = {number: result for number, result in competition.results.items() if result.status == "dropped"}
    for game in situation.played:
        if game.day <= day:
            # The resolver picks the winner by points, so a forfeit gets a score of 1-0, which is never shown.
            forfeit = Result(game.visitor, game.home, "forfeit", home_points=int(game.winner == game.home))
            results[game.number] = game.score or forfeit
    still_there = {team for game in played_later for team in (game.visitor, game.home)}
    entrants_then = tuple(
        entrant._replace(withdrawn=0, left_in=0 if entrant.id in still_there else entrant.left_in)
        for entrant in competition.entrants
    )
    return resolve(competition._replace(results=results, entrants=entrants_then if is_past else competition.entrants))


def race_through(situation: Situation, day: int) -> Situation:
    """Return the opening stage's games and standings at the end of a day.

    This is much faster than `situation_through`, but the rest of the situation may be empty.
    """
    competition, games = situation.competition, situation.opening_games
    is_under_way = any(game.day > day for game in games[-1:])
    if not is_under_way or not competition.fixtures or any(entrant.withdrawn for entrant in competition.entrants):
        return situation_through(situation, day)
    then = Situation(competition)
    then.opening_games = [
        game._replace(result=None, winner=None) if game.result and game.day > day else game for game in games
    ]
    then.standings = Standings(competition, Tally(len(competition.entrants), then.opening_games), is_final=False)
    return then

"""Load the real winners of a season's honors."""

from collections import defaultdict
from typing import NamedTuple

from engine.players.cards import Card
from league.competition.facts import Competition
from league.real_leagues.leagues import league_of, seed_rows
from league.real_leagues.rosters import real_cards
from league.real_leagues.teams import teams_of

# These are the keys of the honors, in seeds/ and in the awards' JSON and spreadsheet.
MVP, ROOKIE, DEFENDER, SIXTH_PLAYER = "mvp", "rookie", "defender", "sixth_player"
FIRST_TEAM, SECOND_TEAM, ALL_STAR = "all_league", "second_team", "all_star"
FINALS_MVP, COACH = "finals_mvp", "coach"  # their real winners are not in seeds/


class RealWinner(NamedTuple):
    """Holds a real winner's card, and the team with which the player ended the season."""

    card: Card
    code: str
    team_name: str


def real_winners(competition: Competition) -> dict[str, list[RealWinner]]:
    """Return the known winners of each honor, if the competition replays a real season."""
    year, league = competition.year, league_of(competition.format.league).key
    if year is None or all(entrant.real_season != year for entrant in competition.entrants):
        return {}
    cards = real_cards(year)
    everyone = [RealWinner(card, team.code, team.name) for team in teams_of(year, league) for card in cards[team.code]]
    by_person = {one.card.person: one for one in sorted(everyone, key=lambda one: one.card.leaves is None)}
    winners = defaultdict(list)
    for row in seed_rows(league, "honors.csv", f"{year},"):
        winners[row["honor"]].append(by_person[int(row["player"])])
    return dict(winners)

"""The chance that each side had before the first roll, and the wins that were least likely."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.odds.pregame import home_win_chance, odds_key
from engine.rules.house_rules import REFEREES
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of
from league.stats.game_facts import GameFacts

UPSET_CHANCE = 0.45  # under this; a visitor's win between equals is no upset
# Dealt crews make up to a thousand kinds of game in a season, which take many seconds to work out one by one.
_MOST_KINDS = 100


class Chances(NamedTuple):
    home_win: dict[int, float]  # by game number
    standard_crew: bool  # it stood in for the dealt ones, which moves a season's total by hundredths of a win

    def of(self, game: Game, team: int | None) -> float:
        return self.home_win[game.number] if team == game.home else 1 - self.home_win[game.number]


class Upset(NamedTuple):
    chance: float  # the winner's
    facts: GameFacts


def chances(competition: Competition, games: Sequence[Game]) -> Chances:
    setups = {game.number: setup_of(competition, game) for game in games}
    standard_crew = REFEREES in competition.rules and len(set(map(odds_key, setups.values()))) > _MOST_KINDS
    if standard_crew:
        setups = {number: setup._replace(referees=()) for number, setup in setups.items()}
    return Chances({number: home_win_chance(setup) for number, setup in setups.items()}, standard_crew)


def upsets(competition: Competition, facts: Sequence[GameFacts], most: int) -> list[Upset]:
    """The least likely wins with their exact chances. Among equal chances, the wider gap in records comes first."""

    def strength(game: Game, team: int) -> float:
        version = competition.team_in(game, team)
        return version.wins / (version.wins + version.losses)

    def order(upset: Upset) -> tuple[float, float]:
        won = upset.facts
        return round(upset.chance, 2), strength(won.game, won.winner) - strength(won.game, won.loser)

    def ranked(among: Sequence[GameFacts]) -> list[Upset]:
        odds = chances(competition, [one.game for one in among])
        return sorted((Upset(odds.of(one.game, one.winner), one) for one in among), key=order)

    # The second pass is over so few games that each gets its own referees.
    shortlist = ranked([upset.facts for upset in ranked(facts)[:most]])
    return [upset for upset in shortlist if upset.chance < UPSET_CHANCE]

"""The chance that each game's winner had before the first roll."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.odds import home_win_chance, odds_key
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of

# Dealt crews make up to a thousand kinds of game in a season, which take many seconds to work out one by one.
_MOST_KINDS = 100


class Chances(NamedTuple):
    home_win: dict[int, float]  # by game number
    standard_crew: bool  # it stood in for the dealt ones, which moves a season's total by hundredths of a win

    def of(self, game: Game, team: int | None) -> float:
        return self.home_win[game.number] if team == game.home else 1 - self.home_win[game.number]


def chances(competition: Competition, games: Sequence[Game]) -> Chances:
    setups = {game.number: setup_of(competition, game) for game in games}
    standard_crew = "referees" in competition.rules and len(set(map(odds_key, setups.values()))) > _MOST_KINDS
    if standard_crew:
        setups = {number: setup._replace(referees=()) for number, setup in setups.items()}
    return Chances({number: home_win_chance(setup) for number, setup in setups.items()}, standard_crew)

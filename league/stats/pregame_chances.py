"""Calculate each side's chance of winning before the first roll, and find the least likely wins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.odds.pregame import home_win_chance, odds_key
from engine.rules.house_rules import REFEREES
from engine.rules.matchup import Setup
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of
from league.stats.game_facts import GameFacts

UPSET_CHANCE = 0.45  # a win with a lower chance is an upset; a visitor's win between equal teams is not one
# With a crew of referees dealt to each game, a season can have a thousand different setups. Calculating each one takes
# many seconds, so above this limit the standard crew is used for all of them.
_MAX_SETUPS = 100
_SHOWN_IN_TENTHS = 0.1  # a smaller chance is shown to a tenth of a percent


class Chances(NamedTuple):
    """Holds the home team's chance of winning each game."""

    home_win: dict[int, float]  # by game number
    standard_crew: bool  # true if it replaced the dealt crews, which changes a season's total by hundredths of a win

    def for_team(self, game: Game, team: int | None) -> float:
        return self.home_win[game.number] if team == game.home else 1 - self.home_win[game.number]


class Upset(NamedTuple):
    chance: float  # the winner's
    facts: GameFacts


def chances(
    competition: Competition, games: Sequence[Game], setup_for: Callable[[Competition, Game], Setup] = setup_of
) -> Chances:
    """Return the chances before each of these games."""
    setups = {game.number: setup_for(competition, game) for game in games}
    standard_crew = REFEREES in competition.rules and len(set(map(odds_key, setups.values()))) > _MAX_SETUPS
    if standard_crew:
        setups = {number: setup._replace(referees=()) for number, setup in setups.items()}
    return Chances({number: home_win_chance(setup) for number, setup in setups.items()}, standard_crew)


def upsets(competition: Competition, facts: Sequence[GameFacts], most: int) -> list[Upset]:
    """Return at most `most` of the least likely wins, with their exact chances.

    If two chances look equal, the game with the wider gap between the teams' records comes first.
    """

    def strength(game: Game, team: int) -> float:
        version = competition.team_in(game, team)
        return version.wins / (version.wins + version.losses)

    def order(upset: Upset) -> tuple[float, float]:
        won = upset.facts
        digits = 3 if upset.chance < _SHOWN_IN_TENTHS else 2
        return round(upset.chance, digits), strength(won.game, won.winner) - strength(won.game, won.loser)

    def ranked(among: Sequence[GameFacts]) -> list[Upset]:
        odds = chances(competition, [one.game for one in among])
        return sorted((Upset(odds.for_team(one.game, one.winner), one) for one in among), key=order)

    # Rank the shortlist again. It has so few games that each is calculated with its own referees.
    shortlist = ranked([upset.facts for upset in ranked(facts)[:most]])
    return [upset for upset in shortlist if upset.chance < UPSET_CHANCE]

"""Connect a competition's games to the engine: build their matchups, choose their dice and play them automatically."""

import os
from collections.abc import Sequence
from functools import lru_cache

from engine.rules import game as engine
from engine.rules.dice import Dice
from engine.rules.house_rules import deal_referees
from engine.rules.matchup import Setup, Team
from league.competition.facts import Competition, Entrant, Game, Result
from league.competition.team_versions import TeamVersion


def team_of(entrant: Entrant, version: TeamVersion | None = None) -> Team:
    """Return a team as it is today, or in another version. For a game of a competition, use `setup_of`."""
    return _engine_team(entrant, version or entrant.today)


@lru_cache(maxsize=1024)
def _engine_team(entrant: Entrant, version: TeamVersion) -> Team:
    return Team(
        name=entrant.name,
        wins=version.wins,
        losses=version.losses,
        roles=version.roles,
        pace=entrant.pace,
        three_point_line=entrant.three_point_line,
        season=entrant.real_season,
        coach=version.coach,
        game_minutes=entrant.game_minutes,
        not_kept=frozenset(entrant.not_kept),
        home_edge=entrant.home_edge,
    )


def referees_of(competition: Competition, number: int) -> tuple[str, ...]:
    return deal_referees(Dice(competition.seed, "referees", number)) if "referees" in competition.rules else ()


def setup_of(competition: Competition, game: Game) -> Setup:
    """Return what the engine needs to play a game: the two teams as of that game, the rules and the referees."""
    visitor = _engine_team(competition.entrants[game.visitor], competition.team_in(game, game.visitor))
    home = _engine_team(competition.entrants[game.home], competition.team_in(game, game.home))
    return Setup(visitor, home, competition.rules, referees_of(competition, game.number))


def dice_of(competition: Competition, game: Game) -> Dice:
    """Return a game's dice. They depend only on the seed and the game's number, not on when or by whom it is played.

    With `server_dice`, every call returns new random dice, so that no roll exists before the request that stores it.
    """
    if competition.server_dice:
        return Dice(os.urandom(32).hex())
    return Dice(competition.seed, "game", game.number)


def auto_play(competition: Competition, game: Game) -> Result:
    return _result(game, engine.play(setup_of(competition, game), dice_of(competition, game)))


def roll_for_player(competition: Competition, game: Game, state: engine.State) -> int:
    """Return the roll that auto-play would make next, so that taking a roll back never gives a second try."""
    return roll_after(dice_of(competition, game), len(game.begun), state)


def roll_after(dice: Dice, rolls_made: int, state: engine.State) -> int:
    """Return the next roll of fresh dice, after skipping the rolls that were already made."""
    for _ in range(rolls_made):
        dice.roll()
    return engine.next_roll(state, dice)


def play_rolls(competition: Competition, game: Game, rolls: Sequence[int]) -> Result:
    return _result(game, engine.replay(setup_of(competition, game), rolls))


def _result(game: Game, box: engine.FinishedGame) -> Result:
    return Result(game.visitor, game.home, "final", box.visitor_points, box.home_points, box.lines, box.rolls)

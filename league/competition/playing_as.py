"""Say what a team plays as outside the known games, and what it would have played as without any moves."""

from engine.rules.matchup import SEASON_GAMES, Setup
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of, team_of
from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion


def next_version(situation: Situation, team: int) -> TeamVersion:
    """Return a team as it would play its next game that has not begun, with its injuries."""
    moves = situation.competition.moves
    injuries = tuple(place for place in situation.injuries_left if moves[place].injured_team == team)
    return version_with(situation.competition, team, injuries)


def injuries_after(situation: Situation, team: int, more_games: int) -> tuple[int, ...]:
    """Return the injuries that a team still has after its known games and this many more, as in `Game.injuries`."""
    moves = situation.competition.moves
    lasting = (place for place, games in situation.injuries_beyond.items() if games > more_games)
    return tuple(place for place in lasting if moves[place].injured_team == team)


def version_with(competition: Competition, team: int, injuries: tuple[int, ...]) -> TeamVersion:
    """Return today's version of a team as it plays with these injuries of its own."""
    today, serials = competition.entrants[team].today, frozenset(competition.moves[one].serial for one in injuries)
    return competition.version_for_game(team, today, serials) if serials else today


def fit_version(competition: Competition, game: Game, team: int) -> TeamVersion:
    """Return a team as it would be in a game if nobody were injured."""
    return competition.team_in(game._replace(injuries=()), team)


def rating_given(competition: Competition, team: int, fit: TeamVersion) -> int | None:
    """Return the rating that the user had given to a version of a team, or None. The version has nobody injured."""
    own_wins = fit.rating if fit.own_wins is None else fit.own_wins
    # A draft sets every team to half of the wins before it adds the players, and that is no rating.
    unrated = SEASON_GAMES // 2 if competition.draft else competition.entrants[team].entered_rating
    return None if own_wins == unrated else own_wins


def unmoved_version(competition: Competition, game: Game, team: int) -> TeamVersion:
    """Return a team with the strength that it would have in a game if there had been no draft and no moves."""
    entrant, fit = competition.entrants[team], fit_version(competition, game, team)
    if not fit.packed_effect:
        return fit
    given = rating_given(competition, team, fit)
    wins, losses = (entrant.wins, entrant.losses) if given is None else (given, SEASON_GAMES - given)
    return fit._replace(wins=wins, losses=losses, roles=entrant.versions[0].roles)


def unmoved_setup(competition: Competition, game: Game) -> Setup:
    """Return a game's setup as it would be if there had been no draft and no moves."""
    visitor, home = (
        team_of(competition.entrants[team], unmoved_version(competition, game, team))
        for team in (game.visitor, game.home)
    )
    return setup_of(competition, game)._replace(visitor=visitor, home=home)

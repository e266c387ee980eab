"""Find what moves mean for a played game: debuts, first games against old teams, and returns from injury.

All of it follows from the teams as they were at each tip, so a later move changes nothing here.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.stats.box_scores import game_lines


class Arrival(NamedTuple):
    """Holds a player's game that is news because of a move."""

    kind: Literal["debut", "debut_against_old_team", "old_team", "return"]
    game: Game
    team: int
    card: Card
    line: PlayerLine
    missed: int = 0  # for a return, the games lost to the injury


def arrivals(situation: Situation, game: Game) -> list[Arrival]:
    """Return the players whose game is news because of a move, the highest scorer first."""
    if not (situation.competition.moves and game.score):
        return []
    found = [one for team in (game.visitor, game.home) for one in _team_arrivals(situation, game, team)]
    return sorted(found, key=lambda one: -one.line.points)


def returns(situation: Situation) -> dict[int, Arrival]:
    """Return the game in which each injured player came back, by the place among the moves of the last injury."""
    competition, found = situation.competition, {}
    for team in {move.injured_team for move in competition.moves} - {None}:
        assert team is not None
        waiting: dict[int, tuple[int, int]] = {}  # by serial: the injury, and the games missed
        for game in (game for game in situation.games_of[team] if game.score):
            for serial, (card, line) in _played(competition, game, team).items() if waiting else ():
                if serial in waiting:
                    place, missed = waiting.pop(serial)
                    found[place] = Arrival("return", game, team, card, line, missed)
            for serial, place in _injured(competition, game, team).items():
                waiting[serial] = place, 1 + waiting.get(serial, (place, 0))[1]
    return found


def _team_arrivals(situation: Situation, game: Game, team: int) -> Iterator[Arrival]:
    competition = situation.competition
    earlier = [
        one
        for one in reversed(situation.games_of[team])
        if one.score and (one.day, one.number) < (game.day, game.number)
    ]
    meetings = [one for one in earlier if one.involves(game.opponent(team))]
    from_the_start = {card.lasting_id for card in competition.entrants[team].versions[0].cards}
    injured = [_injured(competition, one, team) for one in earlier]
    ever_injured = {serial for out in injured for serial in out}

    def games_since(serial: int, games: list[Game]) -> int:
        """Count the latest of these games that the player did not play."""
        played = (at for at, one in enumerate(games) if serial in _played(competition, one, team))
        return next(played, len(games))

    def games_missed(serial: int) -> int:
        return sum(serial in out for out in injured[: games_since(serial, earlier)])

    for serial, (card, line) in _played(competition, game, team).items():
        is_moved = card.lasting_id is not None
        is_debut = is_moved and card.lasting_id not in from_the_start and games_since(serial, earlier) == len(earlier)
        is_reunion = _has_left(competition, game, game.opponent(team), card)
        if is_debut:
            yield Arrival("debut_against_old_team" if is_reunion else "debut", game, team, card, line)
        elif is_reunion and games_since(serial, meetings) == len(meetings):
            yield Arrival("old_team", game, team, card, line)
        elif serial in ever_injured and (missed := games_missed(serial)):
            yield Arrival("return", game, team, card, line, missed)


def _has_left(competition: Competition, game: Game, team: int, card: Card) -> bool:
    """Check whether a move had taken a player away from a team before this game."""
    transfers = (one for move in competition.moves if move.kind != "injury" for one in move.transfers)
    if not (card.lasting_id and any((one.player_id, one.from_team) == (card.lasting_id, team) for one in transfers)):
        return False
    assert game.score
    entrant = competition.entrants[team]
    before = entrant.versions[: game.score.versions[team == game.home]]
    return any(entrant.player_id(one) == card.lasting_id for version in before for one in version.cards)


def _played(competition: Competition, game: Game, team: int) -> dict[int, tuple[Card, PlayerLine]]:
    """Return the card and the stat line of each of a team's players in a game, by serial."""
    cards, lines = competition.team_in(game, team).cards, game_lines(competition, game)[team == game.home]
    return {cards[line.player].serial: (cards[line.player], line) for line in lines if line.player is not None}


def _injured(competition: Competition, game: Game, team: int) -> dict[int, int]:
    """Return the place among the moves of each injury that kept a team's player out of a game, by serial."""
    moves = competition.moves
    return {moves[place].serial: place for place in game.injuries if moves[place].injured_team == team}

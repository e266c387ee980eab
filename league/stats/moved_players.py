"""Find the players for whom a game is special: debuts, first games against old teams, and returns.

All of it follows from the teams as they were at each tip, so it is known before the game and no later move changes it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from engine.players.cards import Card, is_regular
from engine.players.scorers import PlayerLine, Rosters, rotation_of
from engine.rules.matchup import Setup
from league.competition.attendance import follows_real_moves, rosters_of
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.stats.box_scores import game_lines

# A player with this percentage of the team's points is news on coming back from this many games out, for any cause.
_STAR_SHARE, _LONG_ABSENCE = 16, 5


class Arrival(NamedTuple):
    """Holds a player's game that is news because of a move or an absence. Only a "return" follows an injury."""

    kind: Literal["debut", "debut_against_old_team", "old_team", "return", "back"]
    game: Game
    team: int
    card: Card
    player: int  # the card's index among the team's cards
    missed: int = 0  # the games that the player was out

    @property
    def news(self) -> str:
        """Return what a report should say first: "old team", "debut" or "return"."""
        return "old team" if self.kind.endswith("old_team") else "debut" if self.kind == "debut" else "return"


def arrivals(situation: Situation, game: Game) -> list[Arrival]:
    """Return the players for whom a game is special, the best scorer first."""
    found = [one for team in (game.visitor, game.home) for one in _team_arrivals(situation, game, team)]
    return sorted(found, key=lambda one: -one.card.share)


def line_of(competition: Competition, arrival: Arrival) -> PlayerLine:
    """Return the player's stat line in that game, which must have a score."""
    lines = game_lines(competition, arrival.game)[arrival.team == arrival.game.home]
    return next(line for line in lines if line.player == arrival.player)


def returns(situation: Situation) -> dict[int, Arrival]:
    """Return the game in which each injured player came back, by the place among the moves of the last injury."""
    competition, found = situation.competition, {}
    for team in {move.injured_team for move in competition.moves} - {None}:
        assert team is not None
        waiting: dict[int, tuple[int, int]] = {}  # by serial: the injury, and the games missed
        for game in (game for game in situation.games_of[team] if game.score):
            for serial, (card, player) in _dressed(competition, game, team).items() if waiting else ():
                if serial in waiting:
                    place, missed = waiting.pop(serial)
                    found[place] = Arrival("return", game, team, card, player, missed)
            for serial, place in _injured(competition, game, team).items():
                waiting[serial] = place, 1 + waiting.get(serial, (place, 0))[1]
    return found


def _team_arrivals(situation: Situation, game: Game, team: int) -> Iterator[Arrival]:
    competition, rival = situation.competition, game.opponent(team)
    entrant = competition.entrants[team]
    earlier = [
        one for one in reversed(situation.games_of[team]) if one.score and one.playing_order < game.playing_order
    ]
    injured = [_injured(competition, one, team) for one in earlier] if competition.moves else []
    ever_injured = {serial for out in injured for serial in out}

    @cache
    def dressed_in(number: int) -> dict[int, tuple[Card, int]]:
        return _dressed(competition, situation.by_number[number], team)

    def games_since(serial: int, games: list[Game]) -> int:
        """Count the latest of these games that the player did not play."""
        return next((at for at, one in enumerate(games) if serial in dressed_in(one.number)), len(games))

    def is_first(serial: int, games: list[Game]) -> bool:
        return games_since(serial, games) == len(games)

    for serial, (card, player) in _dressed(competition, game, team).items():
        if card.lasting_id is None:
            is_new = bool(
                card.joins and is_regular(card, entrant.game_minutes) and follows_real_moves(competition, team)
            )
            is_reunion = is_new and _really_left(competition, rival, card)
        else:
            is_new = all(one.lasting_id != card.lasting_id for one in entrant.versions[0].cards)
            is_reunion = _has_left(competition, game, rival, card)
        if is_new and is_first(serial, earlier):
            yield Arrival("debut_against_old_team" if is_reunion else "debut", game, team, card, player)
        elif is_reunion and is_first(serial, [one for one in earlier if one.involves(rival)]):
            yield Arrival("old_team", game, team, card, player)
        elif serial in ever_injured and (
            missed := sum(serial in out for out in injured[: games_since(serial, earlier)])
        ):
            yield Arrival("return", game, team, card, player, missed)
        elif card.share >= _STAR_SHARE and not (card.lasting_id or card.joins):
            missed = games_since(serial, earlier)
            if _LONG_ABSENCE <= missed < len(earlier):
                yield Arrival("back", game, team, card, player, missed)


def _has_left(competition: Competition, game: Game, team: int, card: Card) -> bool:
    """Check whether a move had taken a player away from a team before this game."""
    transfers = (one for move in competition.moves if move.kind != "injury" for one in move.transfers)
    if not any((one.player_id, one.from_team) == (card.lasting_id, team) for one in transfers):
        return False
    entrant, stored = competition.entrants[team], game.score or competition.results.get(game.number)
    version = stored.versions[team == game.home] if stored and stored.has_started else entrant.version_number
    return any(entrant.player_id(one) == card.lasting_id for old in entrant.versions[:version] for one in old.cards)


def _really_left(competition: Competition, team: int, card: Card) -> bool:
    """Check whether a player left a team in the real season, before joining the card's team."""
    cards = competition.entrants[team].versions[0].cards if follows_real_moves(competition, team) else ()
    return any(one.person == card.person and one.leaves and one.leaves <= (card.joins or "") for one in cards)


def _dressed(competition: Competition, game: Game, team: int) -> dict[int, tuple[Card, int]]:
    """Return the card of each of a team's players in a game, and its index, by serial."""
    return _dressed_on_side(setup_of(competition, game), rosters_of(competition, game), int(team == game.home))


@lru_cache(maxsize=128)  # a game is asked about by its story, by its commentary, and by those of the next game
def _dressed_on_side(setup: Setup, rosters: Rosters, side: int) -> dict[int, tuple[Card, int]]:
    cards = rosters.cards(side)
    players = rotation_of(setup, rosters, side).dressed if cards else ()
    return {cards[player].serial: (cards[player], player) for player in players}


def _injured(competition: Competition, game: Game, team: int) -> dict[int, int]:
    """Return the place among the moves of each injury that kept a team's player out of a game, by serial."""
    moves = competition.moves
    return {moves[place].serial: place for place in game.injuries if moves[place].injured_team == team}

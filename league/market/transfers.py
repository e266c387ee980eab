"""Work out trades, signings, releases and injuries. None of them changes a game that has begun."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import WayOut
from engine.players.cards import Card
from engine.players.lineup import FEWEST_DRESSED
from league import limits
from league.competition.attendance import CLOSING_DAY, follows_real_moves, has_left, is_there, real_day
from league.competition.card_totals import total_minutes, total_share
from league.competition.facts import Competition, Entrant
from league.competition.moves import NewTotal, RosterMove, Transfer
from league.competition.naming import find_person
from league.competition.situation import Situation
from league.competition.worth import MoveEffect, contribution, pack_effect, strength, worth_of
from league.errors import LimitError, MoveError
from league.market.drafting import available
from league.market.real_players import as_one_card, find_real_player, real_players, split_year
from league.market.rosters import joining, with_cards
from league.real_leagues.leagues import EVERY_LEAGUE
from league.text import count_of


class Leg(NamedTuple):
    """Says where one player is to go: to a team, or with None out of the league."""

    player: str | Card  # a name or an id, or a new card of the user's own
    team: int | None


class Whereabouts(NamedTuple):
    """Says who a player is, and which teams hold the player's cards."""

    id: str
    card: Card  # as a new team would get it
    game_minutes: int  # the length of the games that the card describes
    team: int | None = None  # the team that has the player today
    # These are the cards that a trade or a release takes away, by team: today's, and those of later real moves.
    held: tuple[tuple[int, Card], ...] = ()


class _Stay(NamedTuple):
    """Holds a player's time with one team."""

    team: Entrant
    card: Card


def move_day(situation: Situation) -> int:
    """Return the day on which a move would be made, which is that of the league's next game."""
    reached = situation.day_reached
    return next((game.day for game in situation.unplayed if game.day >= reached), reached)


def locate(situation: Situation, text: str) -> Whereabouts:
    """Find a player by name or id. A name with a year, or an id that is not here, may be a real player from outside."""
    entrants, (season, _) = situation.competition.entrants, split_year(text)
    known = {team.player_id(card) for team in entrants for card in team.players.values()}
    if text in known:
        return _whereabouts(situation, text)
    person, _, id_season = text.partition("@")
    season = int(id_season) if person.isdecimal() and id_season.isdecimal() and len(id_season) == 4 else season
    if season is None:
        return _whereabouts(situation, find_person(entrants, text))
    real = find_real_player(real_players(EVERY_LEAGUE, season, season), text, f"of {season}")
    return _whereabouts(situation, real.id) if real.id in known else Whereabouts(real.id, real.card, real.game_minutes)


def trade(situation: Situation, legs: Sequence[Leg]) -> Competition:
    """Move each player to a team, or release the players whose team is None, as one move."""
    _check_open(situation)
    competition, rosters = situation.competition, _Rosters(situation)
    transfers: list[Transfer] = []
    for text_or_card, team in legs:
        if isinstance(text_or_card, str):
            player = locate(situation, text_or_card)
        else:
            assert team is not None
            player = rosters.new_player(text_or_card, team)
        _check_leg(competition, player, team, transfers)
        for holder, card in player.held:
            rosters.remove(holder, card)
        if team is not None:
            rosters.add(team, player)
        # A player who has not really joined yet is released by the team that was to get the player.
        old_team = player.held[0][0] if team is None and player.team is None else player.team
        transfers.append(Transfer(player.card.name, player.id, old_team, team))
    after = rosters.finish()
    totals = (NewTotal(team, competition.entrants[team].rating, after.entrants[team].rating) for team in rosters.teams)
    is_release = all(one.to_team is None for one in transfers)
    move = RosterMove("release" if is_release else "trade", move_day(situation), tuple(transfers), tuple(totals))
    after = after._replace(moves=(*after.moves, move, *_injuries_carried(situation, after, transfers)))
    for team in rosters.teams:
        _check_enough_players(situation, after, team)
    return after


def injure(situation: Situation, text: str, games: int) -> Competition:
    """Keep a player out of the team's next games. With 0 games, bring the player back."""
    _check_open(situation)
    competition, player = situation.competition, locate(situation, text)
    if not 0 <= games <= limits.INJURY_GAMES:
        raise LimitError(f"An injury cannot last {games:,} games; give 0 to {limits.INJURY_GAMES}.", field="games")
    if player.team is None:
        raise MoveError(f"{player.card.name} is on no team here; choose a player from a roster.")
    if not games and player.id not in injured_players(situation):
        raise MoveError(f"{player.card.name} is not injured; give the number of games that the player will miss.")
    after = competition._replace(
        moves=(*competition.moves, _injury(situation, competition, player.id, player.team, games))
    )
    _check_enough_players(situation, after, player.team)
    return after


def injured_players(situation: Situation) -> dict[str, int]:
    """Return how many more games each injured player will miss, by id."""
    moves = situation.competition.moves
    return {moves[place].transfers[0].player_id: games for place, games in situation.injuries_left.items()}


def present_cards(situation: Situation, team: Entrant) -> list[Card]:
    """Return the cards of the players who are on a team today, by their real moves."""
    today = _today(situation, team.id)
    return [card for card in team.cards if is_there(card, today)]


def free_agents(situation: Situation) -> list[Whereabouts]:
    """Return the players who have left their last team here, and those whom a draft left over, best first."""
    entrants = situation.competition.entrants
    everyone = {team.player_id(card) for team in entrants for card in team.players.values()}
    signed = {
        team.player_id(card)
        for team in entrants
        for card in team.cards
        if not has_left(card, _today(situation, team.id))
    }
    agents = [_whereabouts(situation, player) for player in sorted(everyone - signed)]
    if draft := situation.competition.draft:
        persons = {card.person for team in entrants for card in team.players.values()}
        agents += [
            Whereabouts(one.id, one.card, one.game_minutes) for one in available(draft) if one.person not in persons
        ]
    return sorted(agents, key=lambda agent: -(agent.card.worth or 0))


def _today(situation: Situation, team: int) -> str:
    """Return the day whose roster a team has now. It is the closing day where real moves do not apply."""
    is_dated = follows_real_moves(situation.competition, team) and not situation.opening_over
    return real_day(move_day(situation)) if is_dated else CLOSING_DAY


def _whereabouts(situation: Situation, player_id: str) -> Whereabouts:
    """Locate a player who has had a card here. One who really changed teams in the season has a card with each."""
    every_stay = [
        _Stay(team, card)
        for team in situation.competition.entrants
        for card in team.players.values()
        if team.player_id(card) == player_id
    ]
    not_over = [
        stay
        for stay in every_stay
        if stay.card in stay.team.cards and not has_left(stay.card, _today(situation, stay.team.id))
    ]
    present = [stay for stay in not_over if is_there(stay.card, _today(situation, stay.team.id))]
    # A card that has been moved before already stands for the whole season.
    moved = [stay for stay in (*not_over, *every_stay) if stay.card.lasting_id]
    whole_season = moved[:1] or every_stay
    return Whereabouts(
        id=player_id,
        card=_season_card(situation.competition, player_id, whole_season),
        game_minutes=_longest(whole_season).team.game_minutes,
        team=_longest(present).team.id if present else None,
        held=tuple((team.id, card) for team, card in not_over),
    )


def _season_card(competition: Competition, player_id: str, stays: Sequence[_Stay]) -> Card:
    """Merge a player's cards into one for the whole season, with the worth of the longest stay."""
    team, main = _longest(stays)
    card = as_one_card([stay.card for stay in stays])._replace(worth=worth_of(main, team.own_rating))
    if main.stay and not follows_real_moves(competition, team.id):  # the player's other teams may not be here
        season = team.real_season or 0
        real_plays = [one.card.plays for one in real_players(EVERY_LEAGUE, season, season) if one.id == player_id]
        card = card._replace(plays=max([card.plays, *real_plays]))
    return card


def _longest(stays: Sequence[_Stay]) -> _Stay:
    return max(stays, key=lambda stay: stay.card.plays)


class _Rosters:
    """Holds the cards of the teams in one move while it is being made."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._entrants = situation, situation.competition.entrants
        self.teams: dict[int, list[Card]] = {}
        self._stand_ins: dict[int, dict[str, Card | None]] = {}  # new ones; None takes an old one away

    def new_player(self, card: Card, team: int) -> Whereabouts:
        """Give a player of the user's own an id and a worth."""
        entrant = self._entrants[team]
        serial = 1 + max((one.serial for one in self._everyone(team)), default=-1)
        card = card._replace(serial=serial, worth=worth_of(card, entrant.own_rating))
        return Whereabouts(entrant.player_id(card), card, entrant.game_minutes)

    def remove(self, team: int, card: Card) -> None:
        self._cards(team).remove(card)
        entrant = self._entrants[team]
        if worth_of(card, entrant.own_rating) < 0:
            self._stand_ins[team][entrant.player_id(card)] = card

    def add(self, team: int, player: Whereabouts) -> None:
        entrant, cards = self._entrants[team], self._cards(team)
        card = joining(player.card, player.id, player.game_minutes, entrant, self._everyone(team))
        # The team may still have the card of an earlier real stay. Its record holds that stay, so it goes on counting.
        earlier = next((one for one in cards if one.serial == card.serial), None)
        self._stand_ins[team][player.id] = earlier
        self.teams[team] = [*(one for one in cards if one is not earlier), card]

    def finish(self) -> Competition:
        competition = self._situation.competition
        for team, cards in self.teams.items():
            old, day = self._entrants[team], _today(self._situation, team)
            gone = [card.serial for card in cards if has_left(card, day)]
            new = with_cards(old, cards, competition.rules, gone)
            competition = competition.with_entrant(new._replace(packed_effect=pack_effect(self._effect(old, cards))))
        return competition

    def _effect(self, old: Entrant, cards: Sequence[Card]) -> MoveEffect:
        minutes, wins = old.game_minutes, old.own_rating
        was = old.effect or MoveEffect(0, (), total_share(old.cards), total_minutes(old.cards, minutes))
        stand_ins = {player: one for player, one in was.stand_ins if player not in self._stand_ins[old.id]}
        stand_ins |= {
            player: contribution(one, minutes, wins) for player, one in self._stand_ins[old.id].items() if one
        }
        before = strength([*(contribution(card, minutes, wins) for card in old.cards), *dict(was.stand_ins).values()])
        after = strength([*(contribution(card, minutes, wins) for card in cards), *stand_ins.values()])
        return was._replace(shift=was.shift + after - before, stand_ins=tuple(stand_ins.items()))

    def _cards(self, team: int) -> list[Card]:
        self._stand_ins.setdefault(team, {})
        return self.teams.setdefault(team, list(self._entrants[team].cards))

    def _everyone(self, team: int) -> list[Card]:
        return [*self._entrants[team].players.values(), *self._cards(team)]


def _injury(situation: Situation, competition: Competition, player_id: str, team: int, games: int) -> RosterMove:
    entrant = competition.entrants[team]
    card = next(card for card in entrant.cards if entrant.player_id(card) == player_id)
    injured = injured_players(situation)
    out_before = frozenset(one.serial for one in entrant.cards if entrant.player_id(one) in injured)
    out_after = out_before | {card.serial} if games else out_before - {card.serial}
    before, after = (competition.version_for_game(team, entrant.today, out).rating for out in (out_before, out_after))
    transfers = (Transfer(card.name, player_id, team, None),)
    return RosterMove("injury", move_day(situation), transfers, (NewTotal(team, before, after),), games, card.serial)


def _injuries_carried(situation: Situation, after: Competition, transfers: Sequence[Transfer]) -> list[RosterMove]:
    """Return the rest of each traded player's injury, which goes along to the new team."""
    injured = injured_players(situation)
    return [
        _injury(situation, after, one.player_id, one.to_team, injured[one.player_id])
        for one in transfers
        if one.player_id in injured and one.to_team is not None
    ]


def _check_open(situation: Situation) -> None:
    competition = situation.competition
    if competition.is_drafting:
        raise MoveError(
            "The draft is not over, so nobody can be moved; ", WayOut("draft", "finish the draft"), " first."
        )
    if situation.champion is not None:
        raise MoveError(f"{competition.name} is over, so a move would change no game; make it in the next season.")


def _check_leg(competition: Competition, player: Whereabouts, team: int | None, earlier: Sequence[Transfer]) -> None:
    name = player.card.name
    if any(one.player_id == player.id for one in earlier):
        raise MoveError(f"{name} is in this move twice; give each player one team.")
    if team is None:
        if not player.held:
            raise MoveError(f"{name} is on no team here; choose a player from a roster.")
        return
    entrant = competition.entrants[team]
    if player.team == team:
        raise MoveError(f"{name} is on {entrant.name} already; choose another team.")
    if entrant.withdrawn:
        raise MoveError(f"{entrant.name} has withdrawn; choose another team.")
    if not entrant.cards:
        raise MoveError(f"{entrant.name} has no players; ", WayOut("roster", "give it a roster"), " first.")
    if competition.draft and player.card.person is not None:
        for other in competition.entrants:
            if any(card.person == player.card.person and other.player_id(card) != player.id for card in other.cards):
                raise MoveError(
                    f"{name} is on {other.name}, and a drafted league has each person once; trade for that card."
                )


def _check_enough_players(situation: Situation, after: Competition, team: int) -> None:
    """Refuse a roster that is over the limit, or that has under five fit players today or on any later day."""
    entrant = after.entrants[team]
    if len(entrant.cards) > limits.PLAYERS:
        cards = count_of(len(entrant.cards), "player")
        raise LimitError(
            f"{entrant.name} would have {cards}, and the limit is {limits.PLAYERS}; release somebody first."
        )
    injured = set(injured_players(situation))
    for move in after.moves[len(situation.competition.moves) :]:
        if move.kind == "injury":
            (injured.add if move.games else injured.discard)(move.transfers[0].player_id)
    today = _today(situation, team)
    days = {today, *(card.leaves for card in entrant.cards if card.leaves and card.leaves > today)}
    fit = min(
        sum(is_there(card, day) and entrant.player_id(card) not in injured for card in entrant.cards) for day in days
    )
    if fit < FEWEST_DRESSED:
        left = count_of(fit, "fit player")
        raise MoveError(f"{entrant.name} would have only {left}, and needs {FEWEST_DRESSED}; sign another one first.")

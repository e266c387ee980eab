"""List who did what in each event of a game, for the commentary and the stories. It agrees with the box score.

A player is the index of a card among the team's cards, or None for one of the Others. A team with no cards plays with
`ROLE_CARDS`, whose names are empty.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.players.cards import Card, Cards
from engine.players.deeds import BLOCK, DEFENSIVE_REBOUND, FOUL, OFFENSIVE_REBOUND, STEAL
from engine.players.lineup import deal_roles
from engine.players.luck import BITS, luck
from engine.players.scorebook import SHOT_KINDS, Scorebook
from engine.players.scorers import Credit, Rosters, Scorer, rotation_of
from engine.players.statbook import NO_ASSIST
from engine.rules.events import Event
from engine.rules.game import Turn, turns
from engine.rules.matchup import HOME, VISITOR, Setup

Player = int | None


class Shot(NamedTuple):
    """Records one shot that was made."""

    player: Player
    points: int  # 1 for a free throw, 2 or 3
    is_assisted: bool
    passer: Player  # None for a shot without an assist, too


class Lineup(NamedTuple):
    """Holds one team's players and their figures at one moment of a game."""

    cards: Cards
    dressed: tuple[int, ...]
    available: tuple[int, ...]  # the players who dressed and have not left the game
    roles: tuple[Player, ...]  # the holder of each of ROLES; one player may hold two
    star: Player  # the best scorer available
    points: tuple[int, ...]  # this field and the rest have each card's figure so far, even if the era did not keep it
    rebounds: tuple[int, ...]
    assists: tuple[int, ...]
    steals: tuple[int, ...]
    blocks: tuple[int, ...]
    fouls: tuple[int, ...]


class TeamActions(NamedTuple):
    """Holds what one team's players did in one event."""

    player: Player  # the player on this team whom the play is about, if any
    shots: tuple[Shot, ...]  # all of the team's points in the event, the named shots first
    deeds: tuple[tuple[Player, ...], ...]  # for each of DEEDS, the player of each one in the event
    # These two are teammates of `player` whom the commentary may name for color. Nothing is counted for them.
    ball_handler: Player  # picked by the cards' passes
    big_player: Player  # picked by the cards' boards
    leaves: bool  # whether `player` is out of the game after the play


class Play(NamedTuple):
    """Holds one event, with the players on both teams who took part in it."""

    position: int  # the roll's position in the game, from 1
    turn: Turn
    event: Event
    side: int  # the team that it is about
    own: TeamActions  # what that team did; `own.player` made the named shots, or missed, lost the ball or left
    foe: TeamActions
    named: tuple[Shot, ...]  # the shots that the chart's play describes, all made by `own.player`
    before: tuple[Lineup, Lineup]  # the visitor's and the home team's
    after: tuple[Lineup, Lineup]


def lineups(setup: Setup, rosters: Rosters) -> tuple[Lineup, Lineup]:
    """Return both teams' lineups at the tip-off."""
    return _opening_lineups(Scorer(setup, rosters))


def role_holders(setup: Setup, rosters: Rosters, side: int) -> tuple[Player, ...]:
    """Return the holder of each of ROLES at the tip-off, as `lineups` does, but without opening any books."""
    rotation = rotation_of(setup, rosters, side)
    holders = deal_roles(rotation.squad, rotation.weights, one_each=not rotation.is_nightly_draw)
    return tuple(player if player < len(rotation.squad.cards) else None for player in holders)


def plays(setup: Setup, rosters: Rosters, rolls: Sequence[int]) -> Iterator[Play]:
    """Return a play for every event except referrals and the coach's two rolls. Later rolls never change a play."""
    return iter(_build_plays(setup, rosters, tuple(rolls)))


@lru_cache(maxsize=2)  # a game's page needs these twice, for its story and for its commentary
def _build_plays(setup: Setup, rosters: Rosters, rolls: tuple[int, ...]) -> tuple[Play, ...]:
    scorer = Scorer(setup, rosters)
    books, statbooks = scorer.scorebooks, scorer.statbooks
    passing = [[_passing_weight(card) for card in book.squad.cards] for book in books]
    boards = [book.squad.boards for book in books]
    players = [{player: player for player in book.rotation.dressed} for book in books]  # `get` gives None for Others
    teammate_luck = [luck(b"helps", rosters.seed, rosters.number, side) for side in (VISITOR, HOME)]
    before = _opening_lineups(scorer)

    def actions_of(side: int, named: int | None, credit: Credit) -> TeamActions:
        book, stats, first_shot = books[side], statbooks[side], earlier_shots[side]
        shots = zip(book.shots[first_shot:], stats.passers[first_shot:], strict=True)
        deeds = zip(stats.deeds, earlier_deeds[side], strict=True)
        player_of = players[side].get
        player = None if named is None else player_of(named)
        teammates = [one for one in before[side].available if one != player]
        return TeamActions(
            player=player,
            shots=tuple(
                [
                    Shot(player_of(shot // SHOT_KINDS), shot % SHOT_KINDS, passer != NO_ASSIST, player_of(passer))
                    for shot, passer in shots
                ]
            ),
            deeds=tuple([tuple(map(player_of, doers[first:])) if len(doers) > first else () for doers, first in deeds]),
            ball_handler=_pick_by_weight(teammates, passing[side], next(teammate_luck[side])),
            big_player=_pick_by_weight(teammates, boards[side], next(teammate_luck[side])),
            leaves=credit.attribution.leaves and named is not None,
        )

    found = []
    for position, turn in enumerate(turns(setup, rolls), 1):
        for event in turn.events:
            earlier_shots = [len(book.shots) for book in books]
            earlier_deeds = [stats.counts() for stats in statbooks]
            if credit := scorer.credit_event(event):
                own = actions_of(credit.side, credit.player, credit)
                foe = actions_of(1 - credit.side, credit.foe, credit)
                visitors, hosts = (foe, own) if credit.side == HOME else (own, foe)
                after = _with_actions(before[VISITOR], visitors), _with_actions(before[HOME], hosts)
                if credit.attribution.leaves:
                    after = _with_players(after[VISITOR], books[VISITOR]), _with_players(after[HOME], books[HOME])
                named = own.shots[: credit.named_count]
                found.append(Play(position, turn, event, credit.side, own, foe, named, before, after))
                before = after
    return tuple(found)


def _opening_lineups(scorer: Scorer) -> tuple[Lineup, Lineup]:
    def lineup(book: Scorebook) -> Lineup:
        cards, none = book.squad.cards, (0,) * len(book.squad.cards)
        empty = Lineup(cards, tuple(book.rotation.dressed), (), (), None, none, none, none, none, none, none)
        return _with_players(empty, book)

    return lineup(scorer.scorebooks[VISITOR]), lineup(scorer.scorebooks[HOME])


def _with_players(lineup: Lineup, book: Scorebook) -> Lineup:
    """Return a lineup with the players who are now in the game, and their roles."""
    return lineup._replace(
        available=tuple([player for player in lineup.dressed if book.weights[player]]),
        roles=tuple([_none_for_others(book, player) for player in book.roles]),
        star=_none_for_others(book, book.star),
    )


def _with_actions(lineup: Lineup, actions: TeamActions) -> Lineup:
    """Add what a team did in one event to its players' figures."""
    deeds = actions.deeds
    return Lineup(
        lineup.cards,
        lineup.dressed,
        lineup.available,
        lineup.roles,
        lineup.star,
        _one_more_each(lineup.points, [shot.player for shot in actions.shots for _ in range(shot.points)]),
        _one_more_each(lineup.rebounds, deeds[OFFENSIVE_REBOUND] + deeds[DEFENSIVE_REBOUND]),
        _one_more_each(lineup.assists, [shot.passer for shot in actions.shots]),
        _one_more_each(lineup.steals, deeds[STEAL]),
        _one_more_each(lineup.blocks, deeds[BLOCK]),
        _one_more_each(lineup.fouls, deeds[FOUL]),
    )


def _one_more_each(figures: tuple[int, ...], players: Sequence[Player]) -> tuple[int, ...]:
    """Raise a player's figure by one for each time that the player is listed."""
    if not players:
        return figures
    raised = list(figures)
    for player in players:
        if player is not None:
            raised[player] += 1
    return tuple(raised)


def _none_for_others(book: Scorebook, player: int) -> Player:
    """Return the player, or None for Others."""
    return player if player < len(book.squad.cards) else None


def _passing_weight(card: Card) -> int:
    return 1 + card.passes * card.passes


def _pick_by_weight(players: Sequence[int], weights: Sequence[int], draw: int) -> Player:
    """Pick one of the players by weight, using a random draw. Return None if there are no players."""
    totals = list(accumulate([weights[player] for player in players]))
    return players[bisect(totals, draw * totals[-1] >> BITS)] if players else None

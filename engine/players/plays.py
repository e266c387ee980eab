"""Who did what in each event of a game: the box score's own step, read for someone who is to tell it.

A player is the place of a card among the team's, or None for one of the Others. A team with no cards plays with
`ROLE_CARDS`, whose names are empty.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.players.cards import Card, Cards
from engine.players.luck import BITS, luck
from engine.players.scorebook import KINDS, Scorebook
from engine.players.scorers import Entry, Rosters, enter, scorebooks
from engine.rules.events import Event
from engine.rules.game import Turn, turns
from engine.rules.matchup import HOME, VISITOR, Setup

Player = int | None


class Shot(NamedTuple):
    """A shot made."""

    player: Player
    points: int  # 1 for a free throw, 2 or 3


class Lineup(NamedTuple):
    """One team at one moment."""

    cards: Cards
    dressed: tuple[int, ...]
    available: tuple[int, ...]  # dressed, and not gone from the game
    roles: tuple[Player, ...]  # the holder of each of ROLES; one player may hold two
    star: Player  # the best scorer available
    points: tuple[int, ...]  # each card's so far


class Hands(NamedTuple):
    """One team's part in an event."""

    player: Player  # whom the tag names on this team, if anyone
    shots: tuple[Shot, ...]  # all of the team's points in the event, the named shots first
    passer: Player  # a teammate of `player`, likely as the cards' passes say; for colour alone
    rebounder: Player  # likewise, by boards
    leaves: bool  # `player` is out of the game afterwards


class Play(NamedTuple):
    position: int  # of the roll, from 1
    turn: Turn
    event: Event
    side: int  # the team that it is about
    own: Hands  # that team's; `own.player` made the named shots, or missed, lost the ball or left as the tag says
    foe: Hands
    named: tuple[Shot, ...]  # the shots that the tag names, all by `own.player`
    before: tuple[Lineup, Lineup]  # the visitor's and the home team's
    after: tuple[Lineup, Lineup]


def lineups(setup: Setup, rosters: Rosters) -> tuple[Lineup, Lineup]:
    """Both teams at the tip."""
    return _lineups(scorebooks(setup, rosters))


def plays(setup: Setup, rosters: Rosters, rolls: Sequence[int]) -> Iterator[Play]:
    """Every event but referrals and the coach's two rolls. More rolls never change an earlier play."""
    return iter(_remembered(setup, rosters, tuple(rolls)))


@lru_cache(maxsize=2)  # a game's page asks for its story and again for its commentary
def _remembered(setup: Setup, rosters: Rosters, rolls: tuple[int, ...]) -> tuple[Play, ...]:
    books = scorebooks(setup, rosters)
    passing = [[_passing(card) for card in book.squad.cards] for book in books]
    boards = [book.squad.boards for book in books]
    helpers = [luck(b"helps", rosters.seed, rosters.number, side) for side in (VISITOR, HOME)]
    before = _lineups(books)

    def hands(side: int, named: int | None, entry: Entry) -> Hands:
        book = books[side]
        player = None if named is None else _carded(book, named)
        mates = [one for one in before[side].available if one != player]
        return Hands(
            player=player,
            shots=tuple([_shot(shot, len(book.squad.cards)) for shot in book.shots[written[side] :]]),
            passer=_one_of(mates, passing[side], next(helpers[side])),
            rebounder=_one_of(mates, boards[side], next(helpers[side])),
            leaves=entry.part.leaves and named is not None,
        )

    made = []
    for position, turn in enumerate(turns(setup, rolls), 1):
        for event in turn.events:
            written = [len(book.shots) for book in books]
            if entry := enter(books, event):
                own, foe = hands(entry.side, entry.player, entry), hands(1 - entry.side, entry.foe, entry)
                after = _lineups(books)
                made.append(Play(position, turn, event, entry.side, own, foe, own.shots[: entry.named], before, after))
                before = after
    return tuple(made)


def _lineups(books: Sequence[Scorebook]) -> tuple[Lineup, Lineup]:
    return _lineup(books[VISITOR]), _lineup(books[HOME])


def _lineup(book: Scorebook) -> Lineup:
    points = [0] * len(book.weights)
    for shot in book.shots:
        points[shot // KINDS] += shot % KINDS
    return Lineup(
        cards=book.squad.cards,
        dressed=tuple(book.dressed),
        available=tuple([player for player in book.dressed if book.weights[player]]),
        roles=tuple([_carded(book, player) for player in book.roles]),
        star=_carded(book, book.star),
        points=tuple(points[:-1]),
    )


@cache
def _shot(written: int, cards: int) -> Shot:
    player, points = divmod(written, KINDS)
    return Shot(player if player < cards else None, points)


def _carded(book: Scorebook, player: int) -> Player:
    return player if player < len(book.squad.cards) else None


def _passing(card: Card) -> int:
    return 1 + card.passes * card.passes


def _one_of(players: Sequence[int], weights: Sequence[int], chance: int) -> Player:
    totals = list(accumulate([weights[player] for player in players]))
    return players[bisect(totals, chance * totals[-1] >> BITS)] if players else None

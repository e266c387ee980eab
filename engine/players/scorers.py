"""Who scored: colour laid over a game, from its rolls, the two teams' cards and the seed.

It never changes a score or uses a roll, it reads no name, and more rolls never change who made an earlier shot.
`player_lines` and `plays.py` are two readings of the one step here, `enter`. Stored box scores depend on it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.players import play_attribution
from engine.players.cards import OTHERS, ROLE_CARDS, Cards
from engine.players.lineup import squad_of
from engine.players.play_attribution import AND_ONE, FREE_THROW, NO_PART, THREE, TWO, Part
from engine.players.scorebook import KINDS, Scorebook
from engine.rules import events
from engine.rules.events import Event
from engine.rules.game import course
from engine.rules.house_rules import CHECK_BASE_POINTS
from engine.rules.matchup import HOME, PRINTED_PACE, SIDE_NAMES, VISITOR, Setup, matchup
from engine.rules.periods import Line

_new = tuple.__new__  # a season has some 27,000 lines
_SETTLE_NOTHING = (events.REFERRAL, events.COACH_ROLL)


class Rosters(NamedTuple):
    """All that who scored needs, besides the game itself."""

    visitor: Cards = ()
    home: Cards = ()
    seed: int = 0
    number: int = 0  # the game's

    def cards(self, side: int) -> Cards:
        return self.home if side == HOME else self.visitor


class PlayerLine(NamedTuple):
    player: int | None  # the place of the card among the team's; None for Others
    name: str
    points: int
    field_goals: int  # with the threes
    threes: int
    free_throws: int


# A line for everyone dressed, in the cards' order, then Others if they scored. Empty for a team with no cards.
TeamLines = tuple[PlayerLine, ...]


class Entry(NamedTuple):
    """Whom an event was about."""

    side: int
    part: Part
    player: int | None
    named: int  # how many of the side's new shots, the first ones, are that player's part
    foe: int | None


def player_lines(setup: Setup, rosters: Rosters, rolls: Sequence[int]) -> tuple[TeamLines, TeamLines]:
    """The visitor's lines and the home team's. The rolls must be sound, and may stop short of the end."""
    if not rosters.visitor and not rosters.home:
        return (), ()
    books = scorebooks(setup, rosters)
    for event in course(setup, tuple(rolls))[1]:
        enter(books, event)
    return _lines(books[VISITOR]), _lines(books[HOME])


def typed_player_lines(setup: Setup, rosters: Rosters, lines: Sequence[Line]) -> tuple[TeamLines, TeamLines]:
    """The same for a score without rolls: its lines, or its total as the only one."""
    books = scorebooks(setup, rosters, named_plays=False)
    for line in lines:
        for book, points in zip(books, line, strict=True):
            book.share_out(points)
    return _lines(books[VISITOR]), _lines(books[HOME])


def scorebooks(setup: Setup, rosters: Rosters, named_plays: bool = True) -> list[Scorebook]:
    """Both teams' books at the tip."""
    usual_points = PRINTED_PACE + matchup(setup).tempo if named_plays else None
    has_line = setup.three_point_line
    return [
        Scorebook(squad_of(cards or ROLE_CARDS), (rosters.seed, rosters.number, side), has_line, usual_points)
        for side, cards in enumerate((rosters.visitor, rosters.home))
    ]


def enter(books: Sequence[Scorebook], event: Event) -> Entry | None:
    """Write an event's points in both books. An event that settles nothing gives None."""
    kind, _, _, _, side, play, points, foe_points, _, _, _, _, _ = event
    if kind == events.HIGHLIGHT:
        side, part = side or VISITOR, play_attribution.HIGHLIGHTS.get(play, NO_PART)
    elif kind in _SETTLE_NOTHING:
        return None
    else:
        side, part = _part_of(event)
    if side == HOME:
        points, foe_points = foe_points, points
    own, other = books[side], books[1 - side]
    player, named = own.play(part, points)
    foe = other.cast(part.foe) if part.foe else None
    if foe_points:
        other.share_out(foe_points, part.foe_lean)
    if part.leaves:
        for book, leaver in ((own, player), (other, foe)):
            if leaver is not None:
                book.leave(leaver)
    return _new(Entry, (side, part, player, named, foe))


def _part_of(event: Event) -> tuple[int, Part]:
    side, points = event.side or VISITOR, event.visitor_gain + event.home_gain
    match event.kind:
        case events.BIG_PLAY | events.BONUS_PLAY:
            return side, _big_play(event.play, event.role, points)
        case events.RARE_PLAY:
            return play_attribution.RARE_PLAYS[event.play]
        case events.EXPERIENCE_CHECK:
            return side, Part(event.role, (TWO,) * (award_of(event) // 2) if event.play == SIDE_NAMES[side] else ())
        case events.REFEREE_CHECK if event.play == "nobody":
            return HOME, NO_PART
        case events.REFEREE_CHECK:
            shots = AND_ONE if award_of(event) == THREE else (FREE_THROW, FREE_THROW)
            part = Part(
                play_attribution.FINISHER, shots, foe_lean=play_attribution.AT_THE_LINE if event.play == "both" else ""
            )
            return VISITOR if event.play == SIDE_NAMES[VISITOR] else HOME, part
    return side, play_attribution.LATE_SHOTS[event.play]


def award_of(check: Event) -> int:
    """The points that an experience or referee check gave."""
    return max(check.visitor_gain, check.home_gain) - CHECK_BASE_POINTS - check.shift


@cache
def _big_play(play: str, role: str, points: int) -> Part:
    shots = () if not points else (TWO,) if points == TWO else (THREE,) if play.startswith("three") else AND_ONE
    return Part(role or play_attribution.BIG_PLAY_SCORERS.get(play, play_attribution.FINISHER), shots)


def _lines(book: Scorebook) -> TeamLines:
    cards = book.squad.cards
    if cards is ROLE_CARDS:
        return ()
    made = [0] * (KINDS * len(book.weights))
    for shot in book.shots:
        made[shot] += 1
    lines = []
    for player in book.dressed:
        first = player * KINDS
        free_throws, twos, threes = made[first + FREE_THROW], made[first + TWO], made[first + THREE]
        points = free_throws + TWO * twos + THREE * threes
        lines.append(_new(PlayerLine, (player, cards[player].name, points, twos + threes, threes, free_throws)))
    _, free_throws, twos, threes = made[-KINDS:]
    if points := free_throws + TWO * twos + THREE * threes:
        lines.append(_new(PlayerLine, (None, OTHERS, points, twos + threes, threes, free_throws)))
    return tuple(lines)

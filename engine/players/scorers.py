"""Work out who scored in a game, from its rolls, the two teams' cards and the seed.

This never changes a score, uses up a roll or reads a name, and later rolls never change who made an earlier shot. Both
`player_lines` and `plays.py` are built on `credit_event`, so they always agree. Stored box scores depend on it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.players import play_attribution
from engine.players.cards import OTHERS, ROLE_CARDS, Cards
from engine.players.lineup import squad_of
from engine.players.play_attribution import AND_ONE, FREE_THROW, NO_ATTRIBUTION, THREE, TWO, Attribution
from engine.players.scorebook import SHOT_KINDS, Scorebook
from engine.rules import events
from engine.rules.events import Event
from engine.rules.game import states_and_events
from engine.rules.house_rules import CHECK_BASE_POINTS
from engine.rules.matchup import HOME, PRINTED_PACE, SIDE_NAMES, VISITOR, Setup, matchup_of
from engine.rules.periods import PeriodScore

_new = tuple.__new__  # faster than the constructor, and a season has about 27,000 stat lines
_NON_SCORING_KINDS = (events.REFERRAL, events.COACH_ROLL)


class Rosters(NamedTuple):
    """Holds all that is needed to work out who scored, apart from the game itself."""

    visitor: Cards = ()
    home: Cards = ()
    seed: int = 0
    number: int = 0  # the game's number

    def cards(self, side: int) -> Cards:
        return self.home if side == HOME else self.visitor


class PlayerLine(NamedTuple):
    """Holds one player's stat line in one game."""

    player: int | None  # the card's index among the team's cards, or None for Others
    name: str
    points: int
    field_goals: int  # including threes
    threes: int
    free_throws: int


# This has a stat line for each player who dressed, in card order, and then one for Others if they scored. It is empty
# for a team with no cards.
TeamLines = tuple[PlayerLine, ...]


class Credit(NamedTuple):
    """Says which team and which players an event was credited to."""

    side: int
    attribution: Attribution
    player: int | None
    named_count: int  # how many of the side's new shots, counting from the first, are that player's named shots
    foe: int | None


def player_lines(setup: Setup, rosters: Rosters, rolls: Sequence[int]) -> tuple[TeamLines, TeamLines]:
    """Return the visitor's stat lines and the home team's. The rolls must be valid, but the game may be unfinished."""
    if not rosters.visitor and not rosters.home:
        return (), ()
    books = scorebooks(setup, rosters)
    for event in states_and_events(setup, tuple(rolls))[1]:
        credit_event(books, event)
    return _stat_lines(books[VISITOR]), _stat_lines(books[HOME])


def typed_player_lines(setup: Setup, rosters: Rosters, periods: Sequence[PeriodScore]) -> tuple[TeamLines, TeamLines]:
    """Return both teams' stat lines for a typed score. Give its line score, or its final score as a single period."""
    books = scorebooks(setup, rosters, named_plays=False)
    for period in periods:
        for book, points in zip(books, period, strict=True):
            book.share_out(points)
    return _stat_lines(books[VISITOR]), _stat_lines(books[HOME])


def scorebooks(setup: Setup, rosters: Rosters, named_plays: bool = True) -> list[Scorebook]:
    """Return both teams' scorebooks at the tip-off."""
    usual_points = PRINTED_PACE + matchup_of(setup).tempo if named_plays else None
    books = []
    for side, cards in enumerate((rosters.visitor, rosters.home)):
        address = rosters.seed, rosters.number, side
        books.append(Scorebook(squad_of(cards or ROLE_CARDS), address, setup.three_point_line, usual_points))
    return books


def credit_event(books: Sequence[Scorebook], event: Event) -> Credit | None:
    """Credit an event's points in both scorebooks.

    Return None for a referral or a coach's roll, which has no points.
    """
    kind, _, _, _, side, play, points, foe_points, _, _, _, _, _ = event
    if kind == events.HIGHLIGHT:
        side, attribution = side or VISITOR, play_attribution.HIGHLIGHTS.get(play, NO_ATTRIBUTION)
    elif kind in _NON_SCORING_KINDS:
        return None
    else:
        side, attribution = _attribution_of(event)
    if side == HOME:
        points, foe_points = foe_points, points
    own, other = books[side], books[1 - side]
    player, named_count = own.credit_play(attribution, points)
    foe = other.pick_player(attribution.foe) if attribution.foe else None
    if foe_points:
        other.share_out(foe_points, attribution.foe_tendency)
    if attribution.leaves:
        for book, leaver in ((own, player), (other, foe)):
            if leaver is not None:
                book.remove_player(leaver)
    return _new(Credit, (side, attribution, player, named_count, foe))


def _attribution_of(event: Event) -> tuple[int, Attribution]:
    """Return the side that an event is about, and its attribution. Ordinary highlights are not handled here."""
    side, points = event.side or VISITOR, event.visitor_gain + event.home_gain
    match event.kind:
        case events.BIG_PLAY | events.BONUS_PLAY:
            return side, _big_play_attribution(event.play, event.role, points)
        case events.RARE_PLAY:
            return play_attribution.RARE_PLAYS[event.play]
        case events.EXPERIENCE_CHECK:
            baskets = award_of(event) // 2 if event.play == SIDE_NAMES[side] else 0
            return side, Attribution(event.role, (TWO,) * baskets)
        case events.REFEREE_CHECK if event.play == "nobody":
            return HOME, NO_ATTRIBUTION
        case events.REFEREE_CHECK:
            shots = AND_ONE if award_of(event) == THREE else (FREE_THROW, FREE_THROW)
            foe_tendency = play_attribution.MORE_FREE_THROWS if event.play == "both" else ""
            attribution = Attribution(play_attribution.FINISHER, shots, foe_tendency=foe_tendency)
            return VISITOR if event.play == SIDE_NAMES[VISITOR] else HOME, attribution
    return side, play_attribution.LATE_SHOTS[event.play]


def award_of(check: Event) -> int:
    """Return the points that an experience or referee check awarded."""
    return max(check.visitor_gain, check.home_gain) - CHECK_BASE_POINTS - check.shift


@cache
def _big_play_attribution(play: str, role: str, points: int) -> Attribution:
    shots = () if not points else (TWO,) if points == TWO else (THREE,) if play.startswith("three") else AND_ONE
    return Attribution(role or play_attribution.BIG_PLAY_SCORERS.get(play, play_attribution.FINISHER), shots)


def _stat_lines(book: Scorebook) -> TeamLines:
    cards = book.squad.cards
    if cards is ROLE_CARDS:
        return ()
    made = [0] * (SHOT_KINDS * len(book.weights))
    for shot in book.shots:
        made[shot] += 1
    lines = []
    for player in book.dressed:
        first = player * SHOT_KINDS
        free_throws, twos, threes = made[first + FREE_THROW], made[first + TWO], made[first + THREE]
        points = free_throws + TWO * twos + THREE * threes
        lines.append(_new(PlayerLine, (player, cards[player].name, points, twos + threes, threes, free_throws)))
    _, free_throws, twos, threes = made[-SHOT_KINDS:]
    if points := free_throws + TWO * twos + THREE * threes:
        lines.append(_new(PlayerLine, (None, OTHERS, points, twos + threes, threes, free_throws)))
    return tuple(lines)

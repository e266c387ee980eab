"""Work out a game's box score, from its rolls, the two teams' cards and the seed.

This never changes a score, uses up a roll or reads a name, and later rolls never change an earlier figure. Both
`player_lines` and `plays.py` are built on `Scorer.credit_event`, so they always agree. Stored box scores depend on it.
"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import add
from typing import NamedTuple

from engine.players import deeds, play_attribution
from engine.players.absences import not_on_closing_roster
from engine.players.cards import OTHERS, ROLE_CARDS, Cards
from engine.players.luck import luck
from engine.players.play_attribution import AND_ONE, FREE_THROW, NO_ATTRIBUTION, THREE, TWO, Attribution
from engine.players.rates import rates_of
from engine.players.rotation import Rotation, draw_rotation, plan_rotation
from engine.players.scorebook import SHOT_KINDS, Scorebook
from engine.players.statbook import NO_ASSIST, Statbook
from engine.rules import events
from engine.rules.events import Event
from engine.rules.game import states_and_events
from engine.rules.house_rules import CHECK_BASE_POINTS
from engine.rules.matchup import (
    EVEN,
    FAVORED,
    HEAVILY_FAVORED,
    HIGHLIGHTS,
    HOME,
    PRINTED_PACE,
    SIDE_NAMES,
    VISITOR,
    Matchup,
    Setup,
    matchup_of,
)
from engine.rules.periods import QUARTERS, REGULATION_PERIODS, PeriodScore

OVERTIME_MINUTES = 5

_new = tuple.__new__  # faster than the constructor, and a season has about 27,000 stat lines
_NON_SCORING_KINDS = (events.REFERRAL, events.COACH_ROLL)
# These are how many more points than usual the better team scores on average, and how many fewer the other does.
_POINTS_BY_LEVEL = {EVEN: (0, 0), FAVORED: (1, 1), HEAVILY_FAVORED: (2, 3)}
_TENTHS_BY_SWING_ROW = 6, 17


class Rosters(NamedTuple):
    """Holds all that is needed to work out a box score, apart from the game itself."""

    visitor: Cards = ()
    home: Cards = ()
    seed: int = 0
    number: int = 0  # the game's number
    # For each side, these are the players who are absent or not on the team that day. At least five must be left.
    # Without them, both teams are at full strength.
    out: tuple[frozenset[int], frozenset[int]] | None = None
    nightly_draw: bool = False  # whether luck decides who else is absent

    def cards(self, side: int) -> Cards:
        return self.home if side == HOME else self.visitor


class PlayerLine(NamedTuple):
    """Holds one player's stat line in one game. A figure that neither team's era kept is None."""

    player: int | None  # the card's index among the team's cards, or None for Others
    name: str
    points: int
    field_goals: int  # including threes
    threes: int
    free_throws: int
    starter: bool
    minutes: int | None
    field_goal_attempts: int
    three_attempts: int | None
    free_throw_attempts: int
    offensive_rebounds: int | None
    rebounds: int | None  # including offensive rebounds
    assists: int
    steals: int | None
    blocks: int | None
    turnovers: int | None
    fouls: int


# This has a stat line for each player who dressed, in card order, and then one for Others if they did anything. It is
# empty for a team with no cards.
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
    scorer = Scorer(setup, rosters)
    for event in states_and_events(setup, tuple(rolls))[1]:
        scorer.credit_event(event)
    return scorer.stat_lines(VISITOR), scorer.stat_lines(HOME)


def typed_player_lines(setup: Setup, rosters: Rosters, periods: Sequence[PeriodScore]) -> tuple[TeamLines, TeamLines]:
    """Return both teams' stat lines for a typed score. Give its line score, or its final score as a single period."""
    regulation = [setup.game_minutes // QUARTERS] * QUARTERS + [0]  # Final Ticks take no time
    lengths = [setup.game_minutes] if len(periods) == 1 else regulation + [OVERTIME_MINUTES] * len(periods)
    visitor, home = map(sum, zip(*periods[:REGULATION_PERIODS], strict=True))
    # A typed score may come from any era, so it says more than the rules do about how much these teams score.
    scorer = Scorer(setup, rosters, typed_points=((2 * visitor + home) // 3, (2 * home + visitor) // 3))
    for period, minutes in zip(periods, lengths, strict=False):
        scorer.credit_period(period, minutes)
    return scorer.stat_lines(VISITOR), scorer.stat_lines(HOME)


def leading_scorers(setup: Setup, rosters: Rosters, rolls: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Return each side's players with their points, best first by points and then by field goals.

    This agrees with `player_lines`, and is much faster because it keeps no statbooks.
    """
    usual_points = PRINTED_PACE + matchup_of(setup).tempo
    books = [
        Scorebook(
            rotation_of(setup, rosters, side),
            (rosters.seed, rosters.number, side),
            setup.three_point_line,
            usual_points,
        )
        for side in (VISITOR, HOME)
    ]
    for event in states_and_events(setup, tuple(rolls))[1]:
        if (credit := _credit_points(books, event)) is None:
            continue
        for who, _ in deeds.NAMED_DEEDS.get(event.play, ()):
            if who not in (deeds.RIVAL, deeds.OPPONENT, deeds.PLAYER, deeds.TEAMMATE):
                books[credit.side].pick_player(who)  # `Scorer._doer` uses up this draw, so later shots depend on it
        if credit.attribution.leaves:
            for side, player in (credit.side, credit.player), (1 - credit.side, credit.foe):
                if player is not None:
                    books[side].remove_player(player)
    return [_by_points(book) if rosters.cards(side) else [] for side, book in enumerate(books)]


def rotation_of(setup: Setup, rosters: Rosters, side: int) -> Rotation:
    """Return one team's plan for a game."""
    cards, game_minutes = rosters.cards(side) or ROLE_CARDS, setup.team(side).game_minutes
    address = rosters.seed, rosters.number, side
    if rosters.nightly_draw:
        return draw_rotation(cards, game_minutes, rosters.out[side] if rosters.out else (), address)
    out = rosters.out[side] if rosters.out else not_on_closing_roster(cards)
    return plan_rotation(cards, game_minutes, out, address)


class Scorer:
    """Keeps both teams' books through one game: the scorebooks for points, and the statbooks for all the rest."""

    def __init__(self, setup: Setup, rosters: Rosters, typed_points: tuple[int, int] | None = None) -> None:
        """Open the books at the tip-off. For a game without rolls, `typed_points` is what each team usually scores."""
        terms = matchup_of(setup)
        self._game_minutes, self._has_three_point_line = setup.game_minutes, setup.three_point_line
        self._not_kept = setup.not_kept if setup.three_point_line else setup.not_kept | {"three_attempts"}
        self._highlight = 0
        self.scorebooks: list[Scorebook] = []
        self.statbooks: list[Statbook] = []
        for side, points in enumerate(typed_points or _expected_points(terms)):
            rotation, address = rotation_of(setup, rosters, side), (rosters.seed, rosters.number, side)
            usual_points = None if typed_points else PRINTED_PACE + terms.tempo
            book = Scorebook(rotation, address, self._has_three_point_line, usual_points)
            rates = rates_of(rotation.squad.cards, setup.team(side).game_minutes, self._has_three_point_line)
            self.scorebooks.append(book)
            self.statbooks.append(Statbook(book, rates, self._game_minutes, points, luck(b"deeds", *address)))
        self.statbooks[VISITOR].meet(self.statbooks[HOME])
        self.statbooks[HOME].meet(self.statbooks[VISITOR])

    def credit_event(self, event: Event) -> Credit | None:
        """Credit all that happens in an event. Return None for a referral or a coach's roll, in which nothing does."""
        if (credit := _credit_points(self.scorebooks, event)) is None:
            return None
        side, attribution, player, _, foe = credit
        self._credit_rest(self._minutes_until(event.highlight), event.play, credit)
        if attribution.leaves:
            self._remove_player(side, player, event.play in deeds.FOUL_OUTS)
            self._remove_player(1 - side, foe, False)
        return credit

    def credit_period(self, points: PeriodScore, minutes: int) -> None:
        """Credit one period of a typed score."""
        for book, own_points in zip(self.scorebooks, points, strict=True):
            book.share_out(own_points)
        self._credit_rest(minutes, "", Credit(VISITOR, NO_ATTRIBUTION, None, 0, None))

    def stat_lines(self, side: int) -> TeamLines:
        """Return one team's stat lines so far."""
        book, stats = self.scorebooks[side], self.statbooks[side]
        cards = book.squad.cards
        if cards is ROLE_CARDS:
            return ()
        # Each column has a figure for every card, and one for Others.
        size = len(cards) + 1
        shots = _tally(book.shots, size * SHOT_KINDS)
        free_throws, twos, threes = shots[FREE_THROW::SHOT_KINDS], shots[TWO::SHOT_KINDS], shots[THREE::SHOT_KINDS]
        missed_twos, missed_threes, missed_free_throws, offensive, defensive, steals, blocks, turnovers, fouls = [
            _tally(doers, size) for doers in stats.deeds
        ]
        field_goals = list(map(add, twos, threes))
        columns = {
            "player": [*range(len(cards)), None],
            "name": [*[card.name for card in cards], OTHERS],
            "points": [
                one + TWO * two + THREE * three for one, two, three in zip(free_throws, twos, threes, strict=True)
            ],
            "field_goals": field_goals,
            "threes": threes,
            "free_throws": free_throws,
            "starter": map(book.rotation.starters.__contains__, range(size)),
            "minutes": stats.clock.minutes(),
            "field_goal_attempts": map(add, field_goals, map(add, missed_twos, missed_threes)),
            "three_attempts": map(add, threes, missed_threes),
            "free_throw_attempts": map(add, free_throws, missed_free_throws),
            "offensive_rebounds": offensive,
            "rebounds": map(add, offensive, defensive),
            "assists": _tally(stats.passers, NO_ASSIST + 1),
            "steals": steals,
            "blocks": blocks,
            "turnovers": turnovers,
            "fouls": fouls,
        } | dict.fromkeys(self._not_kept, repeat(None))
        rows = list(zip(*columns.values(), strict=False))
        *lines, others = [_new(PlayerLine, rows[player]) for player in (*book.rotation.dressed, len(cards))]
        return (*lines, others) if any(others[PlayerLine._fields.index("points") :]) else tuple(lines)

    def _minutes_until(self, highlight: int) -> int:
        """Return the minutes that an event takes. A highlight's first event takes them all, and a single play none."""
        if highlight == self._highlight:
            return 0
        self._highlight = highlight
        if highlight > HIGHLIGHTS:
            return OVERTIME_MINUTES
        return self._game_minutes * highlight // HIGHLIGHTS - self._game_minutes * (highlight - 1) // HIGHLIGHTS

    def _credit_rest(self, minutes: int, play: str, credit: Credit) -> None:
        """Credit everything but the points of a play, which the scorebooks already have."""
        own, other = self.statbooks[credit.side], self.statbooks[1 - credit.side]
        named = deeds.NAMED_DEEDS.get(play, ())
        # These free throws have no entry of their own: a referee's, and that of a three where there was no such shot.
        is_called = play in deeds.REFEREE_CALLS and FREE_THROW in credit.attribution.shots
        if not named and (is_called or credit.named_count > len(credit.attribution.shots)):
            named = ((deeds.OPPONENT, deeds.FOUL),)
        for who, deed in named:
            if deed == deeds.MISSED_THREE and not self._has_three_point_line:
                deed = deeds.MISSED_TWO
            book, player = self._doer(who, credit)
            book.credit(deed, player)
        own.attack(minutes, deeds.IS_ASSISTED.get(play) if credit.named_count else None)
        other.attack(minutes)
        own.defend(other, minutes)
        other.defend(own, minutes)

    def _doer(self, who: str, credit: Credit) -> tuple[Statbook, int | None]:
        """Return the book that a named deed goes in, and its player unless that is to be drawn."""
        if who in (deeds.RIVAL, deeds.OPPONENT):
            return self.statbooks[1 - credit.side], credit.foe if who == deeds.RIVAL else None
        if who in (deeds.PLAYER, deeds.TEAMMATE):
            return self.statbooks[credit.side], credit.player if who == deeds.PLAYER else None
        return self.statbooks[credit.side], self.scorebooks[credit.side].pick_player(who)

    def _remove_player(self, side: int, player: int | None, is_fouled_out: bool) -> None:
        if player is not None:
            if is_fouled_out:
                self.statbooks[side].foul_out(player)
            self.scorebooks[side].remove_player(player)
            self.statbooks[side].remove_player(player)


def _credit_points(books: Sequence[Scorebook], event: Event) -> Credit | None:
    """Credit an event's points in both teams' scorebooks. Return None for a referral or a coach's roll."""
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
    return _new(Credit, (side, attribution, player, named_count, foe))


def _tally(numbers: Sequence[int], size: int) -> list[int]:
    """Count how often each number below `size` occurs."""
    counts = [0] * size
    for number in numbers:
        counts[number] += 1
    return counts


def _by_points(book: Scorebook) -> list[tuple[int, int]]:
    points, field_goals = [0] * len(book.weights), [0] * len(book.weights)
    for shot in book.shots:
        player, value = divmod(shot, SHOT_KINDS)
        points[player] += value
        field_goals[player] += value != FREE_THROW
    best_first = sorted(book.rotation.dressed, key=lambda player: (-points[player], -field_goals[player]))
    return [(player, points[player]) for player in best_first]


def _expected_points(terms: Matchup) -> tuple[int, int]:
    """Return about what the visitor and the home team score on average in this matchup."""
    more, fewer = _POINTS_BY_LEVEL[terms.level]
    if terms.swing:
        more, fewer = ((tenths * abs(terms.swing) + 5) // 10 for tenths in _TENTHS_BY_SWING_ROW)
    usual = PRINTED_PACE + terms.tempo
    is_home_better = terms.swing > 0 if terms.swing else terms.favorite == HOME
    return (usual - fewer, usual + more) if is_home_better else (usual + more, usual - fewer)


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

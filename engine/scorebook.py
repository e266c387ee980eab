"""One team's side of the scorer's table in one game. Stored box scores depend on every figure here."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from engine import cards, casting
from engine.casting import FREE_THROW, THREE, TWO, Part
from engine.lineup import FEWEST_DRESSED, WHOLE, Squad, first_available, tonight
from engine.luck import BITS, SPAN, luck
from engine.matchup import ROLES

# A shot is written as player * KINDS + its points.
KINDS = 4

_ROLE_INDEX = {role: index for index, role in enumerate(ROLES)}
_NAMED = tuple(casting.NAMED_POINTS[role] for role in ROLES)
_CLOSER_IS_STAR = SPAN // 4
# On a given night a team makes from 60% to 140% of its usual threes, and likewise of its free throws.
_LEAST_MIX, _MIX_RANGE = 60, 81


class Scorebook:
    """Hands a team's points to its players as they come. It never looks ahead."""

    def __init__(self, squad: Squad, address: tuple[int, int, int], has_line: bool, usual_points: int | None) -> None:
        """`address` is the seed, the game's number and the side. `usual_points` is None where no play is named."""
        self.squad = squad
        self.shots: list[int] = []
        self.weights = tonight(squad, luck(b"dresses", *address))  # 0 for whoever is out of the game
        self.dressed = [player for player, weight in enumerate(self.weights[:-1]) if weight]
        self._luck = luck(b"scores", *address)
        self._has_line = has_line
        self._usual_points = usual_points
        self._mix = [_LEAST_MIX + (self._luck() * _MIX_RANGE >> BITS) for _ in range(2)]
        self._weigh()

    def leave(self, player: int) -> None:
        if player < len(self.squad.cards):
            self.weights[player] = 0
            self._weigh()

    def cast(self, who: str) -> int:
        """The player who takes a part."""
        if who in _ROLE_INDEX:
            return self.roles[_ROLE_INDEX[who]]
        if who == casting.STAR or (who == casting.CLOSER and self._luck() < _CLOSER_IS_STAR):
            return self.star
        leaning = list(accumulate(self._leaning(who)))
        if leaning and leaning[-1]:
            return bisect(leaning, self._luck() * leaning[-1] >> BITS)
        # A team of five cards has reserves all the same.
        return len(self.weights) - 1 if who == casting.RESERVE else self._any(self._twos)

    def play(self, part: Part, points: int) -> tuple[int | None, int]:
        """Give out a part's shots, then the rest of the points. Returns its player and how many shots were named."""
        player, first = None, len(self.shots)
        if part.who:
            player = self.cast(part.who)
            for shot in part.shots:
                if shot > points:
                    break
                points -= shot
                if shot == THREE and not self._has_line:
                    self.shots += (player * KINDS + TWO, player * KINDS + FREE_THROW)
                else:
                    self.shots.append(player * KINDS + shot)
        named = len(self.shots) - first
        if points:
            self.share_out(points, part.lean)
        return player, named

    def share_out(self, points: int, lean: str = "") -> None:
        """Split points into threes, free throws and twos, and find a maker for each."""
        luck, write = self._luck, self.shots.append
        by_three, by_free_throw, by_two = self._threes, self._free_throws, self._twos
        threes = (points * self._three_rate + luck()) >> BITS
        at_line = points * self._free_throw_rate
        if lean == casting.NO_THREES:
            threes = 0
        elif lean == casting.RAINS_THREES and self._has_line and points >= THREE:
            write(self.cast(casting.SHOOTER) * KINDS + THREE)
            points -= THREE
            threes = max(0, threes - 1)
        elif lean == casting.AT_THE_LINE:
            at_line = max(at_line, 4 * SPAN)
        elif lean == casting.WITHOUT_STAR:
            by_three, by_free_throw, by_two = (self._without_star(one) for one in (by_three, by_free_throw, by_two))
        if threes:
            threes = min(threes, points // THREE) if by_three[-1] else 0
            points -= THREE * threes
            for _ in range(threes):
                write(bisect(by_three, luck() * by_three[-1] >> BITS) * KINDS + THREE)
        if points & 1:
            write(bisect(by_free_throw, luck() * by_free_throw[-1] >> BITS) * KINDS + FREE_THROW)
            at_line -= SPAN
        twos, total = points >> 1, by_two[-1]
        trips = (at_line // 2 + luck()) >> BITS
        while trips > 0 and twos:
            shot = bisect(by_free_throw, luck() * by_free_throw[-1] >> BITS) * KINDS + FREE_THROW
            self.shots += (shot, shot)
            trips -= 1
            twos -= 1
        for _ in range(twos):
            write(bisect(by_two, luck() * total >> BITS) * KINDS + TWO)

    def _weigh(self) -> None:
        """Settle the roles, and each kind of shot's running totals of weight, for those now in the game."""
        squad, weights = self.squad, self.weights
        if not any(weights):
            weights[-1] = WHOLE
        self.roles = tuple([first_available(heirs, weights) for heirs in squad.heirs])
        self.star = first_available(squad.by_share, weights)
        if self._usual_points:
            weights, own, total = weights[:], weights[self.star], sum(weights)
            # The weight that raises the star's part of the whole by so much, short of a star who is nearly all of it.
            wanted = min(own * (100 + casting.STAR_IDLE) // 100, (own + total) // 2)
            weights[self.star] = wanted * (total - own) // (total - wanted) if own < total else own
        threes = [weight * part for weight, part in zip(weights, squad.threes, strict=True)]
        if not self._has_line:
            threes = [0] * len(weights)
        rest = [100 * weight - three for weight, three in zip(weights, threes, strict=True)]
        if self._usual_points:
            point = sum(weights) // self._usual_points  # a hundredth of one
            rest[self.star] -= casting.STAR_POINTS * point
            for player, (named_rest, named_threes) in zip(self.roles, _NAMED, strict=True):
                spared = min(threes[player], named_threes * point)
                threes[player] -= spared
                rest[player] -= (named_rest + named_threes) * point - spared
        # Everyone in the game keeps some chance of a two and of a free throw.
        rest = [one if one > 10 * weight else 10 * weight for one, weight in zip(rest, weights, strict=True)]
        free_throws = [
            weight and 1 + min(one - 2, one * part // (100 - three or 1))
            for weight, one, part, three in zip(weights, rest, squad.free_throws, squad.threes, strict=True)
        ]
        self._threes, self._free_throws = list(accumulate(threes)), list(accumulate(free_throws))
        self._twos = list(accumulate([one - free for one, free in zip(rest, free_throws, strict=True)]))
        total = 100 * (self._threes[-1] + self._free_throws[-1] + self._twos[-1])
        self._three_rate = SPAN * self._mix[0] * self._threes[-1] // (THREE * total)
        self._free_throw_rate = SPAN * self._mix[1] * self._free_throws[-1] // total

    def _leaning(self, who: str) -> list[int]:
        """Each card's weight for a part, or nothing for a part that goes as a two does."""
        pairs = zip(self.weights, self.squad.cards, strict=False)
        match who:
            case casting.SHOOTER:
                return [weight * (card.threes + (1 if card.position == cards.CENTER else 12)) for weight, card in pairs]
            case casting.REBOUNDER:
                return [weight and rebounding(card) for weight, card in pairs]
            case casting.GUARD:
                return [weight * (card.position == cards.GUARD) for weight, card in pairs]
            case casting.RESERVE:
                best = [player for player in self.squad.by_share if player in self.dressed][:FEWEST_DRESSED]
                return [0 if player in best else weight for player, (weight, _) in enumerate(pairs)]
        return []

    def _any(self, totals: Sequence[int]) -> int:
        return bisect(totals, self._luck() * totals[-1] >> BITS)

    def _without_star(self, totals: list[int]) -> list[int]:
        star = self.star
        own = totals[star] - (totals[star - 1] if star else 0)
        if own == totals[-1] and totals is not self._threes:  # nobody else is left
            return totals
        return totals[:star] + [total - own for total in totals[star:]]


def rebounding(card: cards.Card) -> int:
    """A weight that favors the best on the boards, and goes by position where rebounds were not counted."""
    return (card.boards or (2, 6, 9)[cards.POSITIONS.index(card.position)]) ** 2

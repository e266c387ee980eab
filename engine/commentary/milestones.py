"""Notice news in the box score as a game goes on: a triple-double, a big night and foul trouble."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.commentary.announcer import spoken_list, spoken_number
from engine.players.plays import Lineup, Play
from engine.players.statbook import FOUL_LIMIT
from engine.rules import events, rulebook
from engine.rules.matchup import Setup
from engine.rules.periods import QUARTERS

BIG_NIGHT = 30
TRIPLE_DOUBLE = "triple-double"
_BIG_HALF = 20
_DOUBLE_FIGURES = 10
_IN_REACH = 3  # the most that a player may lack, in all, for a triple-double to be within reach
# A player is mentioned on reaching each of these totals.
_MARKS = {"rebounds": (15, 20, 30, 40), "assists": (12, 16, 20), "steals": (6,), "blocks": (6, 10)}
# A stat line is read out with the points, and with each other figure that is at least this.
_WORTH_READING = {"points": 0, "rebounds": 7, "assists": 6, "steals": 4, "blocks": 4}
_STARRING_ROLES = 3  # the star guard, the star forward and the center


class Milestone(NamedTuple):
    """Describes something in a player's stat line that the announcer should mention."""

    key: str  # a heading in the `players` wordings
    side: int
    player: int
    total: int  # what the player has reached, or 0 for a triple-double


def is_in_foul_trouble(fouls: int, period_index: int) -> bool:
    """Check whether a player has two fouls in the first quarter, three in the second, and so on up to five."""
    return fouls >= 2 + min(period_index, QUARTERS - 1)


class BoxWatch:
    """Reads the players' figures, apart from those that the game's era did not keep."""

    def __init__(self, setup: Setup) -> None:
        self._kept = [figure for figure in _WORTH_READING if figure not in setup.not_kept]

    def milestones(self, play: Play) -> list[Milestone]:
        """Return every triple-double that a play completes, or else the milestone with the highest total, if any."""
        reached = [
            milestone
            for side, team in enumerate(play.after)
            for milestone in (*self._big_figures(play, side), *_foul_trouble(play, side))
            if milestone.player in team.available and team.cards[milestone.player].name
        ]
        triple_doubles = [one for one in reached if one.key == TRIPLE_DOUBLE]
        # In Final Ticks and on a last shot, talk about the score and not about a player's total.
        if triple_doubles or play.event.kind in (events.POSSESSION, events.LAST_SHOT):
            return triple_doubles
        return sorted(reached, key=lambda one: -one.total)[:1]

    def figures(self, team: Lineup, player: int) -> dict[str, int]:
        """Return a player's points, rebounds and the like, by name."""
        return {figure: getattr(team, figure)[player] for figure in self._kept}

    def _big_figures(self, play: Play, side: int) -> Iterator[Milestone]:
        before, after = play.before[side], play.after[side]
        fewest_points = _BIG_HALF if play.event.highlight <= rulebook.HALFTIME else BIG_NIGHT
        new_in_double_figures = set()
        for figure in self._kept:
            for player, earlier, count in _gains(getattr(before, figure), getattr(after, figure)):
                if earlier < _DOUBLE_FIGURES <= count:
                    new_in_double_figures.add(player)
                if figure == "points" and count >= fewest_points and count // 10 > earlier // 10:
                    key = "big half" if count < BIG_NIGHT else "big night" if count < BIG_NIGHT + 10 else "huge night"
                    yield Milestone(key, side, player, count)
                for mark in _MARKS.get(figure, ()):
                    if earlier < mark <= count:
                        yield Milestone(figure, side, player, count)
        for player in sorted(new_in_double_figures):
            if is_triple_double(self.figures(after, player)) and not is_triple_double(self.figures(before, player)):
                yield Milestone(TRIPLE_DOUBLE, side, player, 0)


def _foul_trouble(play: Play, side: int) -> Iterator[Milestone]:
    """Yield the starring players who have just got a fifth foul, or a third or fourth in the first half."""
    team = play.after[side]
    for player, _, fouls in _gains(play.before[side].fouls, team.fouls):
        if player in (team.star, *team.roles[:_STARRING_ROLES]) and not play.turn.after.finished:
            if fouls == FOUL_LIMIT - 1:
                yield Milestone("last foul", side, player, fouls)
            elif fouls >= FOUL_LIMIT // 2 and play.event.highlight <= rulebook.HALFTIME:
                yield Milestone("early fouls", side, player, fouls)


def _gains(before: Sequence[int], after: Sequence[int]) -> list[tuple[int, int, int]]:
    """Return each player whose figure has risen, with the old figure and the new."""
    if after == before:
        return []
    return [(player, before[player], count) for player, count in enumerate(after) if count > before[player]]


def is_triple_double(figures: dict[str, int]) -> bool:
    return sum(count >= _DOUBLE_FIGURES for count in figures.values()) >= 3


def still_needed(figures: dict[str, int]) -> str:
    """Return what a player lacks for a triple-double within reach, as in "two assists", or else ""."""
    if sum(figures.values()) < 3 * _DOUBLE_FIGURES - _IN_REACH:
        return ""
    best = sorted(figures.items(), key=lambda one: -one[1])[:3]
    short = {figure: _DOUBLE_FIGURES - count for figure, count in best if count < _DOUBLE_FIGURES}
    if len(best) < 3 or not 0 < sum(short.values()) <= _IN_REACH:
        return ""
    return spoken_list([_spoken_figure(figure, count) for figure, count in short.items()])


def is_big_line(figures: dict[str, int]) -> bool:
    """Check whether a player has a triple-double, or a big night at something other than scoring."""
    return is_triple_double(figures) or any(figures.get(figure, 0) >= marks[0] for figure, marks in _MARKS.items())


def stat_line(figures: dict[str, int]) -> str:
    """Return the figures that are worth reading out, as in "25 points, 12 rebounds and eight assists", or ""."""
    parts = [_spoken_figure(figure, count) for figure, count in figures.items() if count >= _WORTH_READING[figure]]
    return spoken_list(parts) if parts else ""


def _spoken_figure(figure: str, count: int) -> str:
    return f"{spoken_number(count)} {figure.removesuffix('s') if count == 1 else figure}"

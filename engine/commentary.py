"""A radio call of a game. It only reads the plays, and more rolls never change what was already said."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine import events, rules
from engine.announcer import Announcer
from engine.commentary_pauses import Pauses
from engine.commentary_plays import PlayByPlay
from engine.game import Turn, turns
from engine.matchup import Setup
from engine.occasion import NO_OCCASION, Occasion
from engine.plays import Play, lineups, plays, plays_by_turn
from engine.scorers import Rosters
from engine.storyline import Storyline
from engine.wordings import Deck

# The kinds of call that are not an event's.
OPENING, BREAK, FINAL = "opening", "break", "final"

_NO_ROSTERS = Rosters()


class Call(NamedTuple):
    period: str
    text: str
    visitor_points: int  # the score afterwards
    home_points: int
    kind: str  # the event's kind, or OPENING, BREAK or FINAL
    position: int  # of the roll that brought it, from 1


def commentary(
    setup: Setup, rolls: Sequence[int], rosters: Rosters = _NO_ROSTERS, occasion: Occasion = NO_OCCASION
) -> list[Call]:
    """The calls for these rolls, which may stop short of the end."""
    if not rolls:
        return []
    played = {at: list(group) for at, group in groupby(plays(setup, rosters, rolls), lambda play: play.position)}
    taken = ((turn, played.get(position, [])) for position, turn in enumerate(turns(setup, rolls), 1))
    return [call for calls in _calls_by_turn(setup, taken, rosters, occasion) for call in calls]


class RunningCommentary:
    """The same calls for a game that is still being rolled, where each roll costs only its own."""

    def __init__(self, setup: Setup, rosters: Rosters, occasion: Occasion) -> None:
        self._rolls: list[int] = []
        self._said: list[list[Call]] = []
        self._to_come = _calls_by_turn(setup, plays_by_turn(setup, rosters, self._rolls), rosters, occasion)

    def can_tell(self, rolls: Sequence[int]) -> bool:
        """Not once a roll that it has called has been taken back for another."""
        return len(self._said) == len(self._rolls) and all(map(int.__eq__, rolls, self._rolls))

    def through(self, rolls: Sequence[int]) -> list[list[Call]]:
        """The calls of each of these rolls."""
        for roll in rolls[len(self._rolls) :]:
            self._rolls.append(roll)
            self._said.append(next(self._to_come))
        return self._said[: len(rolls)]


def _calls_by_turn(
    setup: Setup, taken: Iterable[tuple[Turn, list[Play]]], rosters: Rosters, occasion: Occasion
) -> Iterator[list[Call]]:
    teams, story = lineups(setup, rosters), Storyline()
    announcer = Announcer(setup, teams, Deck(rosters.seed, occasion.turn))
    play_by_play, pauses = PlayByPlay(announcer, setup, story), Pauses(announcer, setup, occasion, story)
    for position, (turn, made) in enumerate(taken, 1):
        before, after, said = turn.before, turn.after, []
        opening = [Call(before.period, pauses.opening(teams), 0, 0, OPENING, position)] if position == 1 else []
        if before.side is not None and rules.coach_rolls(before) and not before.held:
            said.append((events.COACH_ROLL, announcer.say("shots", "coach", before.side)))
        for play in made:
            said.append((play.event.kind, play_by_play.call(play)))
            teams = play.after
        if after.finished:
            said.append((FINAL, pauses.final(after, teams)))
        elif text := pauses.after(turn, teams):
            said.append((BREAK, text))
        score = after.visitor_points, after.home_points
        yield opening + [Call(before.period, text, *score, kind, position) for kind, text in said]

"""Produce a game's radio commentary. It only reads the plays, and later rolls never change what was already said."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.commentary.announcer import Announcer
from engine.commentary.occasion import NO_OCCASION, Occasion
from engine.commentary.pauses import Pauses
from engine.commentary.play_calls import PlayByPlay
from engine.commentary.storyline import Storyline
from engine.commentary.wordings import Deck
from engine.players.plays import lineups, plays
from engine.players.scorers import Rosters
from engine.rules import events, rulebook
from engine.rules.game import turns
from engine.rules.matchup import Setup

# These are the kinds of call that do not come from an event.
OPENING, BREAK, FINAL = "opening", "break", "final"

_NO_ROSTERS = Rosters()


class Call(NamedTuple):
    """Holds one passage of commentary."""

    period: str
    text: str
    visitor_points: int  # the score after the roll
    home_points: int
    kind: str  # the event's kind, or OPENING, BREAK or FINAL
    position: int  # the position of the roll that led to the call, from 1


def commentary(
    setup: Setup, rolls: Sequence[int], rosters: Rosters = _NO_ROSTERS, occasion: Occasion = NO_OCCASION
) -> list[Call]:
    """Return the calls for these rolls. The game may be unfinished."""
    if not rolls:
        return []
    by_position = groupby(plays(setup, rosters, rolls), lambda play: play.position)
    plays_by_roll = {position: list(group) for position, group in by_position}
    first_play = next(plays(setup, rosters, rolls), None)
    teams, story = first_play.before if first_play else lineups(setup, rosters), Storyline()
    announcer = Announcer(setup, teams, Deck(rosters.seed, occasion.turn))
    play_by_play, pauses = PlayByPlay(announcer, setup, story), Pauses(announcer, setup, occasion, story)
    calls = []
    for position, turn in enumerate(turns(setup, rolls), 1):
        before, after, said = turn.before, turn.after, []
        if position == 1:
            calls.append(Call(before.period, pauses.opening(teams), 0, 0, OPENING, position))
        if before.side is not None and rulebook.coach_rolls(before) and not before.held:
            said.append((events.COACH_ROLL, announcer.say("shots", "coach", before.side)))
        for play in plays_by_roll.get(position, []):
            said.append((play.event.kind, play_by_play.call(play)))
            teams = play.after
        if after.finished:
            said.append((FINAL, pauses.final(after, teams)))
        elif text := pauses.after(turn, teams):
            said.append((BREAK, text))
        score = after.visitor_points, after.home_points
        calls += [Call(before.period, text, *score, kind, position) for kind, text in said]
    return calls

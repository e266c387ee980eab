"""Describe in sentences how a game went, from its rolls, its line score and the teams' figures."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from engine.commentary.milestones import BIG_NIGHT
from engine.commentary.storyline import COMEBACK, WITHIN_REACH
from engine.players.plays import Play
from engine.players.scorers import TeamLines
from engine.rules import events
from engine.rules.events import Event
from engine.rules.periods import (
    QUARTERS,
    QUARTERS_IN_HALF,
    REGULATION_PERIODS,
    quarters_and_overtimes,
    with_ticks_in_fourth,
)
from league.reports.views.prose import in_period, in_words, nth, period_words, with_a
from league.reports.views.stories.game_angles import Notebook, player_name
from league.reports.views.stories.game_wording import Fields, Phrase, PlayerName

_BIG_QUARTER = 7  # a quarter that is won by this many points is mentioned
_HOT_QUARTER = 11  # and so is a player who scored this many in it
_SHOTS = (events.BIG_PLAY, events.BONUS_PLAY, events.HALFTIME_SHOT, events.POSSESSION, events.LAST_SHOT)
# The winner's edge in one of these is worth a sentence from this size. The shooting edge is in baskets per 100 shots.
_EDGES = {"shooting": 8, "rebounds": 9, "threes": 5, "free throws": 9, "turnovers": 6, "assists": 9, "bench": 16}


class _Moment(NamedTuple):
    time: float  # in periods from the tip
    key: str
    fields: Fields


def course_sentences(notebook: Notebook, comeback_is_told: bool) -> Iterator[str]:
    """Yield the sentences in the order in which things happened, and then the winner's edge in the box score."""
    facts, moments = notebook.facts, []
    if facts.deficit >= COMEBACK and not comeback_is_told:
        moments.append(_Moment(facts.deficit_period, "comeback", notebook.comeback))
    last_lead = _last_lead(notebook)
    if notebook.periods:
        moments += [_first_half(notebook), *_best_quarter(notebook, last_lead), *_overtime(notebook)]
    if last_lead:
        moments += [*_ahead_for_good(notebook, last_lead, moments), *_last_chance(notebook)]
    for _, key, fields in sorted(moments, key=lambda moment: moment.time):
        yield notebook.narrator.say(key, fields)
    if edge := _biggest_edge(notebook):
        yield notebook.narrator.say(*edge)


def _score(first: int, second: int) -> Fields:
    return {"score": f"{first}-{second}", "a_score": with_a(f"{first}-{second}")}


def _first_half(notebook: Notebook) -> _Moment:
    own, other = (sum(points) for points in zip(*notebook.periods[:QUARTERS_IN_HALF], strict=True))
    key = "half ahead" if own > other else "half behind" if own < other else "half level"
    return _Moment(QUARTERS_IN_HALF - 0.1, key, _score(max(own, other), min(own, other)))


def _best_quarter(notebook: Notebook, last_lead: Event | None) -> Iterator[_Moment]:
    quarters = list(quarters_and_overtimes(notebook.periods).values())[:QUARTERS]
    gains = [own - other for own, other in quarters]
    period = max(reversed(range(QUARTERS)), key=gains.__getitem__)
    if gains[period] >= _BIG_QUARTER:
        stayed_ahead = min(list(accumulate(gains))[period:]) > 0
        if last_lead and min(last_lead.period_index, QUARTERS - 1) > period:
            stayed_ahead = False
        is_deciding = gains[period] >= notebook.facts.margin and stayed_ahead
        fields: Fields = {"quarter": period_words(period), "nth": nth(period + 1), "more": _hot_hand(notebook, period)}
        key = "deciding quarter" if is_deciding else "big quarter"
        yield _Moment(period + 0.2, key, fields | _score(*quarters[period]))
    elif not last_lead and min(accumulate(gains)) > 0:
        yield _Moment(QUARTERS, "always ahead", {})


def _hot_hand(notebook: Notebook, quarter: int) -> Phrase | str:
    """Name the winner who scored the most in a quarter, if that was a lot and the team had a big scorer."""
    if not any(line.points >= BIG_NIGHT for line in notebook.lines[notebook.side]):
        return ""
    plays = [play for play in notebook.plays if with_ticks_in_fourth(play.event.period_index) == quarter]
    if not plays:
        return ""
    before, after = plays[0].before[notebook.side], plays[-1].after[notebook.side]
    points, name = max(
        (end - start, card.name) for card, start, end in zip(after.cards, before.points, after.points, strict=True)
    )
    if points < _HOT_QUARTER or not name:
        return ""
    return Phrase(f", with {points} points from {{player}}", notebook.player(notebook.side, name))


def _shot_of(notebook: Notebook, event: Event) -> Play | None:
    """Return an event's play if it was one player's score, and not a stretch of the game."""
    if event.kind not in _SHOTS:
        return None
    return next((play for play in notebook.plays if play.event == event and play.own.shots), None)


def _last_lead(notebook: Notebook) -> Event | None:
    """Return the event that put the winner ahead for good, or None for a game without rolls."""
    sign = 1 if notebook.side else -1
    return next((event for event in reversed(notebook.events) if sign * event.margin_before <= 0), None)


def _ahead_for_good(notebook: Notebook, event: Event, others: list[_Moment]) -> Iterator[_Moment]:
    """Yield the moment when the winner went ahead for good, unless the story already shows it."""
    period = event.period_index
    if notebook.facts.at_buzzer:
        return
    if not notebook.facts.deficit and period < QUARTERS_IN_HALF:
        yield _Moment(-1, "never trailed", {})
    elif period >= QUARTERS - 1 and (play := _shot_of(notebook, event)) and play.side == notebook.side:
        score = _score(*sorted((event.visitor_points, event.home_points), reverse=True))
        yield _Moment(period + 0.1, "shot for good", score | {"shot": notebook.shot(play), "when": in_period(period)})
    elif period < REGULATION_PERIODS and not any(
        one.key.endswith("quarter") and int(one.time) == period for one in others
    ):
        yield _Moment(period + 0.1, "ahead for good", {"when": in_period(period)})


def _overtime(notebook: Notebook) -> Iterator[_Moment]:
    if not notebook.facts.overtimes:
        return
    level = sum(own for own, _ in notebook.periods[:REGULATION_PERIODS])
    time, score = REGULATION_PERIODS - 0.5, _score(level, level)
    scores = [
        one for one in notebook.events if one.period_index < REGULATION_PERIODS and one.margin != one.margin_before
    ]
    if scores and (play := _shot_of(notebook, scores[-1])):
        shot, own = notebook.shot(play), notebook.narrator.teams[notebook.team(play.side)]
        yield _Moment(
            time,
            "overtime forced",
            score | {"shot": Phrase(f"{shot.text} for {{own.place}}", shot.fields | {"own": own})},
        )
    else:
        yield _Moment(time, "regulation", score)


def _last_chance(notebook: Notebook) -> Iterator[_Moment]:
    """Yield the loser's miss at the end of a close game."""
    event = notebook.events[-1]
    is_miss = event.kind == events.LAST_SHOT and event.play == "M"
    if is_miss and event.side != notebook.side and notebook.facts.margin <= WITHIN_REACH:
        name = player_name(notebook.plays[-1])
        key = "last chance" if name else "nameless last chance"
        yield _Moment(len(notebook.periods), key, {"shooter": PlayerName(notebook.facts.loser, name)})


def _biggest_edge(notebook: Notebook) -> tuple[str, Fields] | None:
    """Return the team figure in which the winner was furthest ahead, if any stands out."""
    if not all(notebook.lines):
        return None
    ours, theirs = _team_figures(notebook.lines[notebook.side]), _team_figures(notebook.lines[1 - notebook.side])
    edges = {
        key: (ours[key] - theirs[key]) * (-1 if key == "turnovers" else 1) / least for key, least in _EDGES.items()
    }
    key = max(edges, key=edges.__getitem__)
    if edges[key] < 1:
        return None

    def text(figures: dict[str, float]) -> str:
        if key == "shooting":
            return f"{figures['made']} of {figures['tried']}"
        count = int(figures[key])
        if key in ("threes", "turnovers"):
            return in_words(count) if count else "none"
        return str(count)

    return key, {"ours": text(ours), "theirs": text(theirs)}


def _team_figures(lines: TeamLines) -> dict[str, float]:
    """Add up a team's stat lines. A figure that the era did not keep is 0 for both teams."""
    made, tried = sum(line.field_goals for line in lines), sum(line.field_goal_attempts for line in lines)
    return {
        "made": made,
        "tried": tried,
        "shooting": 100 * made / max(1, tried),
        "rebounds": sum(line.rebounds or 0 for line in lines),
        "threes": sum(line.threes for line in lines),
        "free throws": sum(line.free_throws for line in lines),
        "turnovers": sum(line.turnovers or 0 for line in lines),
        "assists": sum(line.assists for line in lines),
        "bench": sum(line.points for line in lines if not line.starter),
    }

"""What is news about the score as a game goes on: runs, comebacks, lead changes and buzzer-beaters."""

from typing import NamedTuple

from engine.rules import events
from engine.rules.events import Event
from engine.rules.matchup import HOME, VISITOR

RUN = 9  # points gained without losing any stretch
COMEBACK = 8  # the least deficit that is worth the word
ROUT = 18
STREAK = 3  # games
WITHIN_REACH = 3
BIG_LEAD = 10
SEESAW = 4  # lead changes


class News(NamedTuple):
    key: str  # in the wordings' `news` table
    side: int  # whom it is about
    figures: dict[str, int | str]


def ahead(margin: int) -> int | None:
    """The side that a home-minus-visitor figure favors."""
    return None if margin == 0 else HOME if margin > 0 else VISITOR


class Storyline:
    """Follows one game's scoring events in order. It never looks ahead, so news once told stays true."""

    def __init__(self) -> None:
        self.worst_deficit = [0, 0]
        self._hole = [0, 0]  # the worst deficit since the side was last level
        self._closing_in_told = [False, False]
        self._last_leader: int | None = None
        self.lead_changes = 0
        self._biggest_lead_told = 0
        self._runner: int | None = None
        self._run = [0, 0]  # each side's points during the runner's run
        self._run_told = 0

    def follow(self, event: Event, ends_period: bool) -> News | None:
        """Take in an event and return the best news in it. `ends_period` is true at the buzzer of Final Ticks."""
        gainer, leader = ahead(event.home_gain - event.visitor_gain), ahead(event.margin)
        self._extend_run(event, gainer)
        if gainer is None:
            return None
        changed_hands = leader is not None and self._last_leader == 1 - leader
        self.lead_changes += changed_hands
        news = _at_buzzer(event, gainer) if ends_period else self._in_play(event, gainer, changed_hands)
        if leader != 1 - gainer:
            self._hole[gainer], self._closing_in_told[gainer] = 0, False
        if leader is not None:
            self._last_leader, trailer = leader, 1 - leader
            self._hole[trailer] = max(self._hole[trailer], abs(event.margin))
            self.worst_deficit[trailer] = max(self.worst_deficit[trailer], abs(event.margin))
        return news

    def _extend_run(self, event: Event, gainer: int | None) -> None:
        if gainer is not None and gainer != self._runner:
            self._runner, self._run, self._run_told = gainer, [0, 0], 0
        self._run[VISITOR] += event.visitor_gain
        self._run[HOME] += event.home_gain

    def _in_play(self, event: Event, gainer: int, changed_hands: bool) -> News | None:
        leader, lead, hole = ahead(event.margin), abs(event.margin), self._hole[gainer]
        if leader != 1 - gainer and hole >= COMEBACK:
            return News("comeback_tie" if leader is None else "comeback_lead", gainer, {"deficit": hole})
        if leader is None:
            return News("tie", gainer, {})
        if changed_hands:
            key = "seesaw" if self.lead_changes >= SEESAW and self.lead_changes % 2 == 0 else "lead_change"
            return News(key, gainer, {"changes": self.lead_changes})
        if event.margin_before == 0 and self._last_leader is not None:
            return News("tie_broken", gainer, {})
        if leader != gainer and hole >= COMEBACK and lead <= WITHIN_REACH and not self._closing_in_told[gainer]:
            self._closing_in_told[gainer] = True
            return News("closing_in", gainer, {"deficit": hole})
        if event.kind == events.POSSESSION:
            return News("late_lead", leader, {})
        more, fewer = self._run[gainer], self._run[1 - gainer]
        # Points traded evenly for a quarter are no run, whatever the gap.
        if more - fewer >= self._run_told + RUN and 4 * more >= 7 * fewer:
            self._run_told = more - fewer
            return News("run", gainer, {"run": f"{more}-{fewer}"})
        is_biggest = lead > max(self.worst_deficit)
        if leader == gainer and is_biggest and lead >= max(BIG_LEAD, self._biggest_lead_told + 4):
            self._biggest_lead_told = lead
            return News("biggest_lead", gainer, {})
        return None


def _at_buzzer(event: Event, scorer: int) -> News | None:
    leader = ahead(event.margin)
    if leader is None:
        return News("saved", scorer, {})
    if leader != scorer:
        return News("not_enough", scorer, {})
    if ahead(event.margin_before) == scorer:
        return None
    if event.kind == events.POSSESSION:
        return News("last_word", scorer, {})
    return News("won_at_line" if event.play.startswith("FT") else "buzzer_beater", scorer, {})

"""Notice news about the score as a game goes on: runs, comebacks, lead changes and buzzer-beaters."""

from typing import NamedTuple

from engine.rules import events
from engine.rules.events import Event
from engine.rules.matchup import HOME, VISITOR

RUN = 9  # the net points that a team must gain, without being outscored in any play, to be on a run
COMEBACK = 8  # the smallest deficit that counts as a comeback
ROUT = 18
STREAK = 3  # games in a row
WITHIN_REACH = 3
BIG_LEAD = 10
SEESAW = 4  # lead changes


class News(NamedTuple):
    """Describes something about the score that the announcer should mention."""

    key: str  # a heading in the `news` wordings
    side: int  # the team that it is about
    figures: dict[str, int | str]


def ahead(margin: int) -> int | None:
    """Return the side that leads by this home-minus-visitor margin, or None for a tie."""
    return None if margin == 0 else HOME if margin > 0 else VISITOR


class Storyline:
    """Follows one game's scoring events in order. It never uses later events, so its news never has to change."""

    def __init__(self) -> None:
        self.worst_deficit = [0, 0]
        # Each side's worst deficit since it last tied or led.
        self._recent_deficit = [0, 0]
        self._closing_in_reported = [False, False]
        self._last_leader: int | None = None
        self.lead_changes = 0
        self._biggest_lead_reported = 0
        self._side_on_run: int | None = None
        self._run = [0, 0]  # each side's points during the current run
        self._run_reported = 0

    def follow(self, event: Event, ends_period: bool) -> News | None:
        """Record an event, and return its most important news, if any. `ends_period` is true at the closing buzzer."""
        gainer, leader = ahead(event.home_gain - event.visitor_gain), ahead(event.margin)
        self._extend_run(event, gainer)
        if gainer is None:
            return None
        changed_hands = leader is not None and self._last_leader == 1 - leader
        self.lead_changes += changed_hands
        news = _news_at_buzzer(event, gainer) if ends_period else self._news_during_play(event, gainer, changed_hands)
        if leader != 1 - gainer:
            self._recent_deficit[gainer], self._closing_in_reported[gainer] = 0, False
        if leader is not None:
            self._last_leader, trailer = leader, 1 - leader
            self._recent_deficit[trailer] = max(self._recent_deficit[trailer], abs(event.margin))
            self.worst_deficit[trailer] = max(self.worst_deficit[trailer], abs(event.margin))
        return news

    def _extend_run(self, event: Event, gainer: int | None) -> None:
        if gainer is not None and gainer != self._side_on_run:
            self._side_on_run, self._run, self._run_reported = gainer, [0, 0], 0
        self._run[VISITOR] += event.visitor_gain
        self._run[HOME] += event.home_gain

    def _news_during_play(self, event: Event, gainer: int, changed_hands: bool) -> News | None:
        leader, lead, deficit = ahead(event.margin), abs(event.margin), self._recent_deficit[gainer]
        if leader != 1 - gainer and deficit >= COMEBACK:
            return News("comeback_tie" if leader is None else "comeback_lead", gainer, {"deficit": deficit})
        if leader is None:
            return News("tie", gainer, {})
        if changed_hands:
            key = "seesaw" if self.lead_changes >= SEESAW and self.lead_changes % 2 == 0 else "lead_change"
            return News(key, gainer, {"changes": self.lead_changes})
        if event.margin_before == 0 and self._last_leader is not None:
            return News("tie_broken", gainer, {})
        if leader != gainer and deficit >= COMEBACK and lead <= WITHIN_REACH and not self._closing_in_reported[gainer]:
            self._closing_in_reported[gainer] = True
            return News("closing_in", gainer, {"deficit": deficit})
        if event.kind == events.POSSESSION:
            return News("late_lead", leader, {})
        more, fewer = self._run[gainer], self._run[1 - gainer]
        # A run needs a ratio of at least 7 to 4, so that a gap that grows slowly does not count.
        if more - fewer >= self._run_reported + RUN and 4 * more >= 7 * fewer:
            self._run_reported = more - fewer
            return News("run", gainer, {"run": f"{more}-{fewer}"})
        is_biggest = lead > max(self.worst_deficit)
        if leader == gainer and is_biggest and lead >= max(BIG_LEAD, self._biggest_lead_reported + 4):
            self._biggest_lead_reported = lead
            return News("biggest_lead", gainer, {})
        return None


def _news_at_buzzer(event: Event, scorer: int) -> News | None:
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

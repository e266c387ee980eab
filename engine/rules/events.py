"""Define the events that record what each roll did."""

from typing import NamedTuple

from engine.rules.periods import period_label

# These are the kinds of event. Those in the first three groups award points, although the award may be zero.
HIGHLIGHT = "highlight"
RARE_PLAY = "rare play"
BIG_PLAY = "big play"
BONUS_PLAY = "bonus play"

HALFTIME_SHOT = "halftime shot"
POSSESSION = "possession"
LAST_SHOT = "last shot"

EXPERIENCE_CHECK = "experience check"
REFEREE_CHECK = "referee check"

REFERRAL = "referral"  # the roll only sends us to another chart or die, which `play` names
COACH_ROLL = "coach's roll"  # one of the coach's two rolls; the better one follows as a POSSESSION

TURNOVER = "T"


class Event(NamedTuple):
    """Records one thing that a roll did, and the score after it."""

    kind: str
    highlight: int  # counted from 1; 13 or more in overtime; Final Ticks keep the number of the highlight before
    period_index: int  # the index in the line score of the period that gets the points
    roll: int
    side: int | None  # who had the advantage or the ball, or whose player was checked
    play: str  # the chart's theme or code, after any HF or HU mark; for a check, who got the points
    visitor_gain: int
    home_gain: int
    visitor_points: int  # the score after the event
    home_points: int
    role: str = ""  # the Big Play's scorer or the player checked
    note: str = ""  # "HF" or "HU" where the mark took effect; for a check, the player's or referee's rating
    shift: int = 0  # the points that the era-pace rule added to each gain

    @property
    def period(self) -> str:
        return period_label(self.period_index)

    @property
    def margin(self) -> int:
        """Return the home team's lead after the event."""
        return self.home_points - self.visitor_points

    @property
    def margin_before(self) -> int:
        return self.margin - self.home_gain + self.visitor_gain

    @property
    def wins_at_buzzer(self) -> bool:
        """Check whether this is a last shot that wins the game. The shooting team never leads before a last shot."""
        return self.kind == LAST_SHOT and (self.margin > 0 if self.side else self.margin < 0)

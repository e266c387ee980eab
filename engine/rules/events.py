"""The record of what a roll did."""

from typing import NamedTuple

from engine.rules.periods import period_label

# Kinds of event. Those of the first three groups settle points, if only none.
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
COACH_ROLL = "coach's roll"  # one of the coach's two rolls; the one kept follows as a POSSESSION

TURNOVER = "T"


class Event(NamedTuple):
    kind: str
    highlight: int  # from 1; an overtime's is 13 or more, and Final Ticks carry the one before them
    line: int  # the index of the box score's line that takes the points
    roll: int
    side: int | None  # who had the advantage or the ball, or whose player was checked
    play: str  # the chart's tag or code after HF and HU; for a check, who got the points
    visitor_gain: int
    home_gain: int
    visitor_points: int  # the score afterwards
    home_points: int
    role: str = ""  # the Big Play's scorer or the player checked
    note: str = ""  # "HF" or "HU" where the mark took effect; for a check, the player's or referee's rating
    shift: int = 0  # how much of each gain is era-pace's

    @property
    def period(self) -> str:
        return period_label(self.line)

    @property
    def margin(self) -> int:
        """The home team's lead afterwards."""
        return self.home_points - self.visitor_points

    @property
    def margin_before(self) -> int:
        return self.margin - self.home_gain + self.visitor_gain

    @property
    def wins_at_buzzer(self) -> bool:
        """Whether this is a last shot that wins the game. Its team is never ahead before one."""
        return self.kind == LAST_SHOT and (self.margin > 0 if self.side else self.margin < 0)

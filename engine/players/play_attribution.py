"""Whom each tag on the charts is about, and which shots it names. Stored box scores depend on every entry."""

from typing import NamedTuple

from engine.rules.matchup import HOME, ROLES, VISITOR

# A shot is named by its points.
FREE_THROW, TWO, THREE = 1, 2, 3

# Who takes a part: the holder of one of ROLES, or one of these.
STAR_GUARD, STAR_FORWARD, CENTER, RESERVE_GUARD, BACKUP_CENTER = ROLES
STAR = "star"  # the best scorer in the game
FINISHER = "finisher"  # anyone, as likely as to make a two
SHOOTER = "shooter"  # anyone, leaning to those who make threes
CLOSER = "closer"  # the star, or else a finisher
REBOUNDER = "rebounder"
GUARD = "guard"  # any guard
RESERVE = "reserve"  # anyone outside the five best scorers

# How a highlight's points lean.
RAINS_THREES, NO_THREES, AT_THE_LINE, WITHOUT_STAR = "rains threes", "no threes", "at the line", "without the star"


class Part(NamedTuple):
    """What a tag says of the team that it is about."""

    who: str = ""
    shots: tuple[int, ...] = ()  # that player's, as far as the team's points allow
    lean: str = ""
    foe: str = ""  # the opponent whom it names
    foe_lean: str = ""
    leaves: bool = False  # `who` is out of the game afterwards, and so is any `foe`


NO_PART = Part()
AND_ONE = (TWO, FREE_THROW)

# For the team with the advantage. A theme that is not here is about nobody in particular.
HIGHLIGHTS = {
    "hot shooting": Part(SHOOTER, (TWO,)),
    "run of threes": Part(SHOOTER, (THREE,), RAINS_THREES),
    "points off turnovers": Part(GUARD, (TWO,)),
    "star takes over": Part(STAR, (TWO, TWO, TWO)),
    "center inside": Part(CENTER, (TWO, TWO)),
    "fast breaks": Part(FINISHER, (TWO,), NO_THREES),
    "rebounding": Part(REBOUNDER, (TWO,)),
    "offensive rebounds": Part(REBOUNDER, (TWO,)),
    "center wins matchup": Part(CENTER, (TWO, TWO), foe=CENTER),
    "physical play": Part(REBOUNDER, (TWO,)),
    "attacking offense": Part(FINISHER, (TWO,), NO_THREES),
    "bench wins its minutes": Part(RESERVE, (TWO,), WITHOUT_STAR),
    "opponent cold from three": Part(foe=SHOOTER, foe_lean=NO_THREES),
    "opponent fouls carelessly": Part(lean=AT_THE_LINE),
    "opponent star in foul trouble": Part(foe=STAR, foe_lean=WITHOUT_STAR),
    "in the bonus": Part(lean=AT_THE_LINE),
    "opponent star cold": Part(foe=STAR, foe_lean=WITHOUT_STAR),
    "star scores freely": Part(STAR, (TWO, TWO)),
    "opponent star contained": Part(foe=STAR, foe_lean=WITHOUT_STAR),
}

_STAR_LEAVES = Part(STAR, leaves=True)
_TECHNICALS = Part(STAR, (FREE_THROW, FREE_THROW))
_BASKET = Part(FINISHER, (TWO,))
_STAR_BASKET = Part(STAR, (TWO,))

RARE_PLAYS = {
    "fight; two ejections": (HOME, Part(RESERVE, foe=RESERVE, leaves=True)),
    "home star ejected": (HOME, _STAR_LEAVES),
    "visiting star ejected": (VISITOR, _STAR_LEAVES),
    "home star injured": (HOME, _STAR_LEAVES),
    "visiting star injured": (VISITOR, _STAR_LEAVES),
    "home star fouls out": (HOME, _STAR_LEAVES),
    "visiting star fouls out": (VISITOR, _STAR_LEAVES),
    "home four-point play": (HOME, Part(SHOOTER, (THREE, FREE_THROW))),
    "two technicals on visitors": (HOME, _TECHNICALS),
    "two technicals on home": (VISITOR, _TECHNICALS),
    "home guard chase-down block": (HOME, Part(STAR_GUARD, foe=FINISHER)),
    "home run of baskets; timeout": (HOME, _BASKET),
    "visitor run of dunks; timeout": (VISITOR, Part(FINISHER, (TWO, TWO), NO_THREES)),
    "home misses open dunk": (HOME, Part(FINISHER)),
    "visitors miss several putbacks": (VISITOR, Part(REBOUNDER)),
    "both teams sloppy": (HOME, NO_PART),
    "home heave beats shot clock": (HOME, Part(SHOOTER, (THREE,))),
    "home wins long scramble": (HOME, _BASKET),
    "visitor air ball; home scores": (HOME, Part(FINISHER, (TWO,), foe=SHOOTER)),
    "bad goaltending call helps home": (HOME, Part(FINISHER, (TWO,), foe=CENTER)),
    "home scores on quick inbounds": (HOME, _BASKET),
    "bad foul call helps home": (HOME, Part(FINISHER, (FREE_THROW, FREE_THROW), foe=FINISHER)),
    "home star saves ball": (HOME, Part(STAR)),
    "visiting star three-point play": (VISITOR, Part(STAR, AND_ONE)),
    "home inbounds off a defender": (HOME, Part(GUARD, (TWO,), foe=FINISHER)),
    "home center big block": (HOME, Part(CENTER, foe=FINISHER)),
    "visiting forward loses ball on break": (VISITOR, Part(STAR_FORWARD)),
    "visiting star stripped; home dunk": (HOME, Part(FINISHER, (TWO,), foe=STAR)),
    "hard foul by visitors": (HOME, Part(FINISHER, (FREE_THROW,), foe=REBOUNDER)),
    "home fancy assist": (HOME, _BASKET),
    "flagrant foul by visitors": (HOME, Part(FINISHER, (FREE_THROW, FREE_THROW), foe=REBOUNDER)),
    "home full-court inbounds": (HOME, _BASKET),
    "visiting guard deep three": (VISITOR, Part(STAR_GUARD, (THREE,))),
    "visitor travel not called": (VISITOR, _BASKET),
    "home star scores while falling": (HOME, _STAR_BASKET),
    "home outlet pass; dunk": (HOME, _BASKET),
    "visitor press": (VISITOR, Part(GUARD, (TWO,))),
    "home star scores falling out of bounds": (HOME, _STAR_BASKET),
}

# Who makes a Big Play whose cell names no role.
BIG_PLAY_SCORERS = {"dunk; by a small guard": GUARD, "tip-in": REBOUNDER, "technical foul": CLOSER}

# By Final Ticks or Last Shot code. A made tap-in is the part of whoever taps.
LATE_SHOTS = {
    "3P": Part(SHOOTER, (THREE,)),
    "HC": Part(SHOOTER, (THREE,)),
    "J": Part(CLOSER, (TWO,)),
    "L": Part(CLOSER, (TWO,)),
    "D": Part(FINISHER, (TWO,)),
    "J+FT1": Part(CLOSER, AND_ONE),
    "L+FT1": Part(CLOSER, AND_ONE),
    "FT0": Part(CLOSER),
    "FT1": Part(CLOSER, (FREE_THROW,)),
    "FT2": Part(CLOSER, (FREE_THROW,) * 2),
    "FT3": Part(SHOOTER, (FREE_THROW,) * 3),
    "FT2+tapM": Part(SHOOTER, (FREE_THROW,) * 2),
    "M": Part(CLOSER),
    "T": Part(CLOSER),
    "M+tapG": Part(REBOUNDER, (TWO,)),
    "M+tapM": Part(CLOSER),
}

# The points that these parts bring in an average game, in hundredths: (twos and free throws, threes). The rest of the
# team's points lean away from their holders by as much, so that each player's season comes out at the card's share.
NAMED_POINTS = {
    STAR_GUARD: (65, 55),
    STAR_FORWARD: (205, 25),
    CENTER: (205, 0),
    RESERVE_GUARD: (0, 75),
    BACKUP_CENTER: (35, 0),
}
STAR_POINTS = 205
# The star also sits out some highlights and leaves some games, which costs this percentage of the star's points.
STAR_IDLE = 8

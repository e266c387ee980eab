"""Say which player each play on the charts is about, and which shots that player makes.

These are the "named" players and shots. The team's other points are shared out at random. Stored box scores depend on
every entry here.
"""

from typing import NamedTuple

from engine.rules.matchup import HOME, ROLES, VISITOR

# A kind of shot is identified by its points.
FREE_THROW, TWO, THREE = 1, 2, 3

# A play is about the holder of one of ROLES, or about one of these kinds of player.
STAR_GUARD, STAR_FORWARD, CENTER, RESERVE_GUARD, BACKUP_CENTER = ROLES
STAR = "star"  # the best scorer in the game
FINISHER = "finisher"  # anyone, in proportion to their chance of making a two
SHOOTER = "shooter"  # anyone, but more often those who make threes
CLOSER = "closer"  # the star one time in four, and otherwise a finisher
REBOUNDER = "rebounder"
GUARD = "guard"  # any guard
RESERVE = "reserve"  # anyone who did not start

# A tendency changes how the rest of a highlight's points are scored.
MORE_THREES = "more threes"
NO_THREES = "no threes"
MORE_FREE_THROWS = "more free throws"
WITHOUT_STAR = "without the star"


class Attribution(NamedTuple):
    """Describes what a play on the charts means for the team that it is about."""

    who: str = ""  # a role or a kind of player, or "" for nobody
    shots: tuple[int, ...] = ()  # the shots that this player makes, as far as the team's points allow
    tendency: str = ""
    foe: str = ""  # the role or kind of the opposing player that the play mentions
    foe_tendency: str = ""
    leaves: bool = False  # whether `who`, and any `foe`, are out of the game after the play


NO_ATTRIBUTION = Attribution()
AND_ONE = (TWO, FREE_THROW)

# These apply to the team with the advantage. A theme that is not listed is about no particular player.
HIGHLIGHTS = {
    "hot shooting": Attribution(SHOOTER, (TWO,)),
    "run of threes": Attribution(SHOOTER, (THREE,), MORE_THREES),
    "points off turnovers": Attribution(GUARD, (TWO,)),
    "star takes over": Attribution(STAR, (TWO, TWO, TWO)),
    "center inside": Attribution(CENTER, (TWO, TWO)),
    "fast breaks": Attribution(FINISHER, (TWO,), NO_THREES),
    "rebounding": Attribution(REBOUNDER, (TWO,)),
    "offensive rebounds": Attribution(REBOUNDER, (TWO,)),
    "center wins matchup": Attribution(CENTER, (TWO, TWO), foe=CENTER),
    "physical play": Attribution(REBOUNDER, (TWO,)),
    "attacking offense": Attribution(FINISHER, (TWO,), NO_THREES),
    "bench wins its minutes": Attribution(RESERVE, (TWO,), WITHOUT_STAR),
    "opponent cold from three": Attribution(foe=SHOOTER, foe_tendency=NO_THREES),
    "opponent fouls carelessly": Attribution(tendency=MORE_FREE_THROWS),
    "opponent star in foul trouble": Attribution(foe=STAR, foe_tendency=WITHOUT_STAR),
    "in the bonus": Attribution(tendency=MORE_FREE_THROWS),
    "opponent star cold": Attribution(foe=STAR, foe_tendency=WITHOUT_STAR),
    "star scores freely": Attribution(STAR, (TWO, TWO)),
    "opponent star contained": Attribution(foe=STAR, foe_tendency=WITHOUT_STAR),
}

_STAR_LEAVES = Attribution(STAR, leaves=True)
_TECHNICALS = Attribution(STAR, (FREE_THROW, FREE_THROW))
_BASKET = Attribution(FINISHER, (TWO,))
_STAR_BASKET = Attribution(STAR, (TWO,))

# Each Rare Play is listed with the side that it is about.
RARE_PLAYS = {
    "fight; two ejections": (HOME, Attribution(RESERVE, foe=RESERVE, leaves=True)),
    "home star ejected": (HOME, _STAR_LEAVES),
    "visiting star ejected": (VISITOR, _STAR_LEAVES),
    "home star injured": (HOME, _STAR_LEAVES),
    "visiting star injured": (VISITOR, _STAR_LEAVES),
    "home star fouls out": (HOME, _STAR_LEAVES),
    "visiting star fouls out": (VISITOR, _STAR_LEAVES),
    "home four-point play": (HOME, Attribution(SHOOTER, (THREE, FREE_THROW))),
    "two technicals on visitors": (HOME, _TECHNICALS),
    "two technicals on home": (VISITOR, _TECHNICALS),
    "home guard chase-down block": (HOME, Attribution(STAR_GUARD, foe=FINISHER)),
    "home run of baskets; timeout": (HOME, _BASKET),
    "visitor run of dunks; timeout": (VISITOR, Attribution(FINISHER, (TWO, TWO), NO_THREES)),
    "home misses open dunk": (HOME, Attribution(FINISHER)),
    "visitors miss several putbacks": (VISITOR, Attribution(REBOUNDER)),
    "both teams sloppy": (HOME, NO_ATTRIBUTION),
    "home heave beats shot clock": (HOME, Attribution(SHOOTER, (THREE,))),
    "home wins long scramble": (HOME, _BASKET),
    "visitor air ball; home scores": (HOME, Attribution(FINISHER, (TWO,), foe=SHOOTER)),
    "bad goaltending call helps home": (HOME, Attribution(FINISHER, (TWO,), foe=CENTER)),
    "home scores on quick inbounds": (HOME, _BASKET),
    "bad foul call helps home": (HOME, Attribution(FINISHER, (FREE_THROW, FREE_THROW), foe=FINISHER)),
    "home star saves ball": (HOME, Attribution(STAR)),
    "visiting star three-point play": (VISITOR, Attribution(STAR, AND_ONE)),
    "home inbounds off a defender": (HOME, Attribution(GUARD, (TWO,), foe=FINISHER)),
    "home center big block": (HOME, Attribution(CENTER, foe=FINISHER)),
    "visiting forward loses ball on break": (VISITOR, Attribution(STAR_FORWARD)),
    "visiting star stripped; home dunk": (HOME, Attribution(FINISHER, (TWO,), foe=STAR)),
    "hard foul by visitors": (HOME, Attribution(FINISHER, (FREE_THROW,), foe=REBOUNDER)),
    "home fancy assist": (HOME, _BASKET),
    "flagrant foul by visitors": (HOME, Attribution(FINISHER, (FREE_THROW, FREE_THROW), foe=REBOUNDER)),
    "home full-court inbounds": (HOME, _BASKET),
    "visiting guard deep three": (VISITOR, Attribution(STAR_GUARD, (THREE,))),
    "visitor travel not called": (VISITOR, _BASKET),
    "home star scores while falling": (HOME, _STAR_BASKET),
    "home outlet pass; dunk": (HOME, _BASKET),
    "visitor press": (VISITOR, Attribution(GUARD, (TWO,))),
    "home star scores falling out of bounds": (HOME, _STAR_BASKET),
}

# These make the Big Plays whose cells name no role. A finisher makes any other such play.
BIG_PLAY_SCORERS = {"dunk; by a small guard": GUARD, "tip-in": REBOUNDER, "technical foul": CLOSER}

# These are keyed by Final Ticks or Last Shot code. A tap-in that scores is about the player who taps it in.
LATE_SHOTS = {
    "3P": Attribution(SHOOTER, (THREE,)),
    "HC": Attribution(SHOOTER, (THREE,)),
    "J": Attribution(CLOSER, (TWO,)),
    "L": Attribution(CLOSER, (TWO,)),
    "D": Attribution(FINISHER, (TWO,)),
    "J+FT1": Attribution(CLOSER, AND_ONE),
    "L+FT1": Attribution(CLOSER, AND_ONE),
    "FT0": Attribution(CLOSER),
    "FT1": Attribution(CLOSER, (FREE_THROW,)),
    "FT2": Attribution(CLOSER, (FREE_THROW,) * 2),
    "FT3": Attribution(SHOOTER, (FREE_THROW,) * 3),
    "FT2+tapM": Attribution(SHOOTER, (FREE_THROW,) * 2),
    "M": Attribution(CLOSER),
    "T": Attribution(CLOSER),
    "M+tapG": Attribution(REBOUNDER, (TWO,)),
    "M+tapM": Attribution(CLOSER),
}

# These are the points that named shots give each role in an average game, in hundredths: (twos and free throws,
# threes). Each holder gets that much less of the team's other points, so that a season matches the card's share.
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

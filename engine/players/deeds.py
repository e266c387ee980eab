"""Name what players do besides scoring, and list the deeds that the charts' plays call for.

A deed is one miss, rebound, steal, block, turnover or foul. Stored box scores depend on every entry here.
"""

from engine.players.play_attribution import CENTER

DEEDS = (
    MISSED_TWO,
    MISSED_THREE,
    MISSED_FREE_THROW,
    OFFENSIVE_REBOUND,
    DEFENSIVE_REBOUND,
    STEAL,
    BLOCK,
    TURNOVER,
    FOUL,
) = range(9)

# A deed is done by the player or the opponent whom the play is about, by anyone on either team, or by a role.
PLAYER, RIVAL, TEAMMATE, OPPONENT = "player", "rival", "teammate", "opponent"

# A rebound or a block always comes with a miss, and a steal with a turnover, so that the box score stays possible.
NamedDeeds = tuple[tuple[str, int], ...]

_MISS = ((PLAYER, MISSED_TWO),)
_MISSED_FREE_THROW = ((PLAYER, MISSED_FREE_THROW),)
_TURNOVER = ((PLAYER, TURNOVER),)
_STEAL = ((OPPONENT, TURNOVER), (PLAYER, STEAL))
_PUTBACK = ((TEAMMATE, MISSED_TWO), (PLAYER, OFFENSIVE_REBOUND))
_MISSED_TAP = ((TEAMMATE, OFFENSIVE_REBOUND), (TEAMMATE, MISSED_TWO))
_TEAM_BLOCK = ((OPPONENT, MISSED_TWO), (TEAMMATE, BLOCK))
_BLOCK_ON_RIVAL = ((RIVAL, MISSED_TWO), (PLAYER, BLOCK))
_FOUL = ((OPPONENT, FOUL),)
_FOUL_BY_RIVAL = ((RIVAL, FOUL),)

# These are by the play's tag or code, on any chart.
NAMED_DEEDS: dict[str, NamedDeeds] = {
    # Action Launch
    "points off turnovers": _STEAL,
    "rebounding": _PUTBACK,
    "offensive rebounds": _PUTBACK,
    "opponent cold from three": ((RIVAL, MISSED_THREE),),
    "opponent misses free throws": ((OPPONENT, MISSED_FREE_THROW),) * 2,
    "opponent star in foul trouble": _FOUL_BY_RIVAL,
    "opponent star cold": ((RIVAL, MISSED_TWO),),
    "opponent turnovers": ((OPPONENT, TURNOVER),) * 2,
    "own turnovers cancel the edge": ((TEAMMATE, TURNOVER),) * 2,
    # Rare Plays
    "home four-point play": _FOUL,
    "home guard chase-down block": _BLOCK_ON_RIVAL,
    "home center big block": _BLOCK_ON_RIVAL,
    "home misses open dunk": _MISS,
    "visitors miss several putbacks": (*_PUTBACK, *_MISS) * 3,
    "both teams sloppy": ((TEAMMATE, TURNOVER), (OPPONENT, TURNOVER)),
    "visitor air ball; home scores": ((RIVAL, MISSED_TWO),),
    "bad foul call helps home": _FOUL_BY_RIVAL,
    "visiting star three-point play": _FOUL,
    "visiting forward loses ball on break": _TURNOVER,
    "visiting star stripped; home dunk": ((RIVAL, TURNOVER), (PLAYER, STEAL)),
    "hard foul by visitors": (*_FOUL_BY_RIVAL, *_MISSED_FREE_THROW),
    "flagrant foul by visitors": _FOUL_BY_RIVAL,
    "home outlet pass; dunk": ((OPPONENT, MISSED_TWO), (TEAMMATE, DEFENSIVE_REBOUND)),
    "visitor press": _STEAL,
    # Big Plays
    "layup; steal": _STEAL,
    "dunk; steal": _STEAL,
    "dunk; after a block": _TEAM_BLOCK,
    "fast break; after the center's block": ((OPPONENT, MISSED_TWO), (CENTER, BLOCK)),
    "tip-in": _PUTBACK,
    "layup and foul": _FOUL,
    "layup and foul; fast break": _FOUL,
    "dunk and foul; post move": _FOUL,
    "jumper and foul": _FOUL,
    "flagrant foul": _FOUL,
    # Final Ticks and Last Shots. T is on the Big Plays chart too.
    "T": _TURNOVER,
    "M": _MISS,
    "M+tapG": _PUTBACK,
    "M+tapM": (*_MISS, *_MISSED_TAP),
    "J+FT1": _FOUL,
    "L+FT1": _FOUL,
    "FT0": (*_FOUL, *_MISSED_FREE_THROW * 2),
    "FT1": (*_FOUL, *_MISSED_FREE_THROW),
    "FT2": _FOUL,
    "FT3": _FOUL,
    "FT2+tapM": (*_FOUL, *_MISSED_FREE_THROW, *_MISSED_TAP),
}

# This says whether a play's named basket has an assist. Any other basket has one by chance.
IS_ASSISTED = {
    **dict.fromkeys(
        (
            "home fancy assist",
            "home full-court inbounds",
            "home scores on quick inbounds",
            "home outlet pass; dunk",
            "dunk; lob",
            "layup; fast break; fancy pass",
            "layup; long pass",
            "jumper; inbounds play",
        ),
        True,
    ),
    **dict.fromkeys(
        (
            "points off turnovers",
            "rebounding",
            "offensive rebounds",
            "home wins long scramble",
            "home inbounds off a defender",
            "visiting star stripped; home dunk",
            "visitor press",
            "dunk; full-court drive",
            "layup; steal",
            "dunk; steal",
            "layup; drive",
            "tip-in",
            "M+tapG",
            "HC",
        ),
        False,
    ),
}

# A referee check's play is who gets the points.
REFEREE_CALLS = frozenset({"visitor", "home", "both"})
FOUL_OUTS = frozenset({"home star fouls out", "visiting star fouls out"})

"""Define the rule options, and the two check tables that we adapted from Michael Owens's house rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from engine.errors import RefereeCrewError, UnknownRuleError, quote_input

if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.rules.dice import Dice

RULES = ("experience", "referees", "coach", "true-to-record", "era-pace", "era-home", "real-experience")
EXPERIENCE, REFEREES, COACH, TRUE_TO_RECORD, ERA_PACE, ERA_HOME, REAL_EXPERIENCE = RULES
TRUE_TO_HISTORY = frozenset({TRUE_TO_RECORD, ERA_PACE, ERA_HOME})

REFEREE_RATINGS = ("strict", "questionable", "solid", "respected", "lenient")
CREW_SIZE = 3
DEFAULT_CREW = ("solid", "strict", "respected")

# A check replaces these Rare Play rolls. Each team then scores CHECK_BASE_POINTS, plus whatever the check awards.
EXPERIENCE_ROLLS = (11, 66)
REFEREE_ROLLS = (12, 21, 56, 65)
CHECK_BASE_POINTS = 9
# If points are due to the trailing team in a tied game, one more die is rolled. These faces give them to the home team.
HOME_FACES = (4, 5, 6)


class Award(NamedTuple):
    """Says how many points a check gives, and to whom."""

    to: str  # "visitor", "home", "both", "trailing" or "nobody"
    points: int


class Check(NamedTuple):
    """Holds one row of a check table. `if_so` applies if the person checked has `rating`, and `otherwise` if not."""

    look_at: str  # the "visitor" or "home" team's active player, or the "referee" on top of the stack
    rating: str
    if_so: Award
    otherwise: Award


NOTHING = Award("nobody", 0)

EXPERIENCE_CHECKS = {
    1: Check("visitor", "icon", Award("visitor", 4), Award("visitor", 2)),
    2: Check("visitor", "prospect", Award("home", 4), Award("visitor", 2)),
    3: Check("visitor", "icon", Award("visitor", 2), NOTHING),
    4: Check("home", "icon", Award("home", 4), Award("home", 2)),
    5: Check("home", "prospect", Award("visitor", 4), Award("home", 2)),
    6: Check("home", "icon", Award("home", 2), NOTHING),
}

REFEREE_CHECKS = {
    1: Check("referee", "strict", Award("both", 2), NOTHING),
    2: Check("referee", "questionable", Award("home", 3), NOTHING),
    3: Check("referee", "solid", Award("both", 2), Award("visitor", 3)),
    4: Check("referee", "respected", Award("visitor", 3), Award("home", 3)),
    5: Check("referee", "lenient", NOTHING, Award("both", 2)),
    6: Check("referee", "solid", Award("trailing", 2), Award("home", 3)),
}


def parse_rules(text: str) -> frozenset[str]:
    """Parse a list of rule options, such as "coach,referees". An empty text means the printed game, with no options.

    The word true-to-history stands for its three options.
    """
    names = {word.replace("_", "-") for word in _words(text)}
    if "true-to-history" in names:
        names = names - {"true-to-history"} | TRUE_TO_HISTORY
    return validate_rules(names)


def validate_rules(names: Iterable[str]) -> frozenset[str]:
    """Return the names as a set of rule options, or raise an error if one is unknown.

    era-home changes the swing of true-to-record, so it turns that option on.
    """
    rules = frozenset(names)
    if unknown := rules.difference(RULES):
        raise UnknownRuleError(f"There is no rule called {quote_input(min(unknown))}: choose from {', '.join(RULES)}.")
    return rules | {TRUE_TO_RECORD} if ERA_HOME in rules else rules


def rules_in_order(rules: frozenset[str]) -> list[str]:
    """Return the rule options in the order in which they are shown."""
    return [rule for rule in RULES if rule in rules]


def checks_experience(rules: frozenset[str]) -> bool:
    """Check whether either experience rule is on. The two differ only in where a team's ratings come from."""
    return EXPERIENCE in rules or REAL_EXPERIENCE in rules


def parse_referees(text: str) -> tuple[str, ...]:
    """Parse a crew such as "solid,strict,lenient", with the top of the stack first."""
    return validate_crew(_words(text))


def validate_crew(ratings: Iterable[str]) -> tuple[str, ...]:
    """Return the ratings as a crew, or raise an error unless they are three different, known ratings."""
    crew = tuple(ratings)
    choices = ", ".join(REFEREE_RATINGS)
    for rating in crew:
        if rating not in REFEREE_RATINGS:
            raise RefereeCrewError(f"There is no referee rating called {quote_input(rating)}: choose from {choices}.")
    if len(crew) != CREW_SIZE:
        raise RefereeCrewError(f"A crew has three referees, not {len(crew)}: choose three from {choices}.")
    for rating in crew:
        if crew.count(rating) > 1:
            raise RefereeCrewError(
                f"The crew names {rating} more than once: choose three different ratings from {choices}."
            )
    return crew


def deal_referees(dice: Dice) -> tuple[str, ...]:
    """Deal a random crew of three different ratings, with the top of the stack first."""
    return tuple(dice.shuffled(REFEREE_RATINGS)[:CREW_SIZE])


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()

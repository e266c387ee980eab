"""Describe a competition's rules and absences in words."""

from engine.rules.house_rules import TRUE_TO_HISTORY, rules_in_order
from league.competition.facts import Absences

ABSENCES_TEXTS: dict[Absences, str] = {
    "season": "Players miss games only in a regular season.",
    "always": "Players miss games in playoffs and tournaments too.",
    "never": "Nobody misses a game.",
    "nightly": "Who plays is drawn for each game.",
}


def rule_names(rules: frozenset[str]) -> list[str]:
    """List house rules for a reader, with one name for the three that make a game true to history."""
    if rules >= TRUE_TO_HISTORY:
        return ["true to history", *rules_in_order(rules - TRUE_TO_HISTORY)]
    return list(rules_in_order(rules))


def house_rules_text(rules: frozenset[str]) -> str:
    return f"House rules: {', '.join(rule_names(rules))}" if rules else "The game as printed"


def rule_options_text(rules: frozenset[str]) -> str:
    return ", ".join(rules_in_order(rules)) or "the printed game"

"""Describe a competition's rules and absences in words."""

from engine.rules.house_rules import rules_in_order
from league.competition.facts import Absences

ABSENCES_TEXTS: dict[Absences, str] = {
    "season": "Players miss games only in a regular season.",
    "always": "Players miss games in playoffs and tournaments too.",
    "never": "Nobody misses a game.",
    "nightly": "Who plays is drawn for each game.",
}


def rule_options_text(rules: frozenset[str]) -> str:
    return ", ".join(rules_in_order(rules)) or "the printed game"

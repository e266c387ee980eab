"""Ask which rules to play by, and describe the chosen ones."""

from wtforms import RadioField

from engine.rules import house_rules
from league.web.forms.base import Form
from league.web.forms.fields import Checkboxes, choices_with_hints

_STYLES = {
    "printed": ("The game as printed", "The published charts and matchups, with nothing added."),
    "history": (
        "True to history",
        "The same dice and charts. Great teams win as often as they really did, and scores fit their era.",
    ),
}
_HOUSE_RULES = {
    house_rules.EXPERIENCE: ("Experience", "On some Rare Plays, icons win points and prospects give them away."),
    house_rules.REAL_EXPERIENCE: (
        "Real experience",
        "The same, with that season's All-Stars as the icons and its rookies as the prospects.",
    ),
    house_rules.REFEREES: ("Referees", "On some Rare Plays, one of a crew of three makes the call."),
    house_rules.COACH: ("Coach", "The better team rolls twice for its first possession of the Final Ticks."),
    house_rules.TRUE_TO_RECORD: ("True to record", "One half of True to history: teams win as often as they did."),
    house_rules.ERA_PACE: ("Era pace", "The other half: scores rise and fall with the teams' real pace."),
}


class RuleFields(Form):
    """Holds the choice of rules, for any form that starts games."""

    style = RadioField("Rules", choices=choices_with_hints(_STYLES), default="printed")
    rules = Checkboxes("Add any of these", choices=choices_with_hints(_HOUSE_RULES))
    rule_hints = {key: hint for key, (_, hint) in (_STYLES | _HOUSE_RULES).items()}  # noqa: RUF012

    def chosen_rules(self) -> frozenset[str]:
        return frozenset(self.rules.data or ()).union(
            house_rules.TRUE_TO_HISTORY if self.style.data == "history" else ()
        )


def rules_in_words(rules: frozenset[str]) -> str:
    """Describe a set of rules, as in "True to history, with referees"."""
    is_true_to_history = rules >= house_rules.TRUE_TO_HISTORY
    added = rules - house_rules.TRUE_TO_HISTORY if is_true_to_history else rules
    names = [label.lower() for rule, (label, _) in _HOUSE_RULES.items() if rule in added]
    return _STYLES["history" if is_true_to_history else "printed"][0] + (f", with {', '.join(names)}" if names else "")

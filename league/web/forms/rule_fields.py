"""Ask which rules to play by, and describe the chosen ones."""

from functools import cache
from typing import Any

from wtforms import RadioField
from wtforms.validators import Optional

from engine.rules import house_rules
from league.real_leagues.leagues import league_of
from league.reports.views.wording import record_text
from league.stats.best_team import best_team, wins_on_real_schedule
from league.web.forms.base import Form
from league.web.forms.fields import Checkboxes, choices_with_hints

_STYLES = {
    "printed": ("The game as printed", "The published charts and matchups, with nothing added."),
    "history": (
        "True to history",
        "The same dice and charts. Teams win as often as they really did. Scores and home court fit their era.",
    ),
}
_RULES_OF_STYLE = {"printed": frozenset[str](), "history": house_rules.TRUE_TO_HISTORY}
_HOUSE_RULES = {
    house_rules.EXPERIENCE: ("Experience", "On some Rare Plays, icons win points and prospects give them away."),
    house_rules.REAL_EXPERIENCE: (
        "Real experience",
        "The same, with that season's All-Stars as the icons and its rookies as the prospects.",
    ),
    house_rules.REFEREES: ("Referees", "On some Rare Plays, one of a crew of three makes the call."),
    house_rules.COACH: ("Coach", "The better team rolls twice for its first possession of the Final Ticks."),
    house_rules.TRUE_TO_RECORD: ("True to record", "Part of True to history: teams win as often as they did."),
    house_rules.ERA_PACE: ("Era pace", "Part of True to history: scores follow the teams' real pace."),
    house_rules.ERA_HOME: (
        "Era home",
        "Part of True to history: home teams win as often as they did that season. It turns on True to record.",
    ),
}
_ABSENCES = {
    "season": ("In the regular season", "As often as they really did. Playoffs and tournaments are at full strength."),
    "always": ("In every game", "In playoffs and tournaments too."),
    "never": ("Never", "Every team is always at full strength."),
}


class RuleFields(Form):
    """Holds the choice of rules, for any form that starts games."""

    style = RadioField("Rules", choices=choices_with_hints(_STYLES), default="printed")
    rules = Checkboxes("Add any of these", choices=choices_with_hints(_HOUSE_RULES))
    rule_hints = {key: hint for key, (_, hint) in (_STYLES | _HOUSE_RULES).items()}  # noqa: RUF012

    def chosen_rules(self) -> frozenset[str]:
        of_style = _RULES_OF_STYLE.get(self.style.data, ())
        return house_rules.validate_rules([*of_style, *(self.rules.data or ())])


class CompetitionRuleFields(RuleFields):
    """Holds the choice of rules and of absences, for a season or a tournament."""

    absences = RadioField(
        "When do players miss games?",
        [Optional()],
        choices=choices_with_hints(_ABSENCES),
        default="season",
        description="It changes the box scores, but never a result.",
    )
    absence_hints = {key: hint for key, (_, hint) in _ABSENCES.items()}  # noqa: RUF012

    def chosen_absences(self) -> str:
        return str(self.absences.data or "season")


def history_first_style() -> RadioField:
    """Return the choice of style for a real season, which is True to history unless the user says otherwise."""
    styles = {key: _STYLES[key] for key in ("history", "printed")}
    return RadioField("Rules", choices=choices_with_hints(styles), default="history")


@cache
def style_outlooks(league: str, year: int) -> dict[str, str]:
    """Return a sentence for each style, on what it would make of a real season's best team."""
    team = best_team(league, year)
    name = f"The {league_of(league).label(year)} {team.name} ({record_text(team.wins, team.losses)})"
    return {
        style: f"{name} would win about {wins_on_real_schedule(team, rules):.0f} games."
        for style, rules in _RULES_OF_STYLE.items()
    }


def rule_values(rules: frozenset[str]) -> dict[str, Any]:
    """Return the values with which `RuleFields` shows a set of rules."""
    if rules >= house_rules.TRUE_TO_HISTORY:
        return {"style": "history", "rules": house_rules.rules_in_order(rules - house_rules.TRUE_TO_HISTORY)}
    return {"style": "printed", "rules": house_rules.rules_in_order(rules)}


def rules_in_words(rules: frozenset[str]) -> str:
    """Describe a set of rules, as in "True to history, with referees"."""
    values = rule_values(rules)
    names = [label.lower() for rule, (label, _) in _HOUSE_RULES.items() if rule in values["rules"]]
    return _STYLES[values["style"]][0] + (f", with {', '.join(names)}" if names else "")

"""Change a competition's rules and absences, which is possible until its first game begins."""

from dataclasses import dataclass, replace

from engine.errors import WayOut
from engine.players.cards import card_ratings
from engine.rules.house_rules import REAL_EXPERIENCE, validate_rules
from league.actions.editing import editing
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition, Entrant
from league.errors import GameError, errors_for_field
from league.notices import Notice, warning
from league.reports.views.rule_wording import ABSENCES_TEXTS, rule_options_text
from league.setup.absences import validate_absences, without_nightly_draw
from league.setup.players import with_card_ratings
from league.store.log import Action
from league.text import join_few


@dataclass(frozen=True, kw_only=True)
class RulesRequest(Change):
    rules: frozenset[str] | None = None  # None keeps the rules, and an empty set is the printed game
    absences: str | None = None  # None keeps the setting


def change_rules(access: Access, request: RulesRequest) -> Outcome:
    with editing(access, request) as edit:
        old = new = edit.competition
        if request.absences is not None:
            new = without_nightly_draw(new)._replace(absences=validate_absences(request.absences))
        if request.rules is not None:
            with errors_for_field("rules"):
                new = _with_rules(new, validate_rules(request.rules))
        if new != old and has_begun(old):
            raise GameError(
                f"{old.name} has begun, and its rules can change only before the first game; ",
                WayOut("undo", "undo"),
                " its games first, or start a new league.",
            )
        saved = edit.save(edit.resolve_or_refuse(new), Action("rules", "changing the rules"), describe_rules(new))
        return replace(saved, notices=(*saved.notices, *_lost_ratings_warnings(old, new)))


def has_begun(competition: Competition) -> bool:
    """Check whether any game has points or rolls."""
    return any(result.has_started for result in competition.results.values())


def describe_rules(competition: Competition) -> str:
    rules = rule_options_text(competition.rules)
    return f"The rules of {competition.name}: {rules}. {ABSENCES_TEXTS[competition.absences]}"


def _with_rules(competition: Competition, rules: frozenset[str]) -> Competition:
    """Set the rules. A team has its cards' role ratings only while real-experience is on."""
    entrants = competition.entrants
    if REAL_EXPERIENCE in rules - competition.rules:
        entrants = tuple(with_card_ratings(team, rules) for team in entrants)
    elif REAL_EXPERIENCE in competition.rules - rules:
        entrants = tuple(team if _has_own_ratings(team) else team._replace(roles=None) for team in entrants)
    return competition._replace(rules=rules, entrants=entrants)


def _has_own_ratings(team: Entrant) -> bool:
    """Check whether a team's role ratings came from a teams file, and not from its cards or its record."""
    return team.roles not in (None, card_ratings(team.cards))


def _lost_ratings_warnings(old: Competition, new: Competition) -> list[Notice]:
    pairs = zip(old.entrants, new.entrants, strict=True)
    names = [was.name for was, now in pairs if was.roles != now.roles and _has_own_ratings(was)]
    if not names:
        return []
    replaced = f"The players' cards replace your own role ratings for {join_few(names)}; "
    return [warning("ratings", replaced, WayOut("undo", "undo"), " brings yours back.")]

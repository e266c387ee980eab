"""Summarize a competition as JSON. The store saves this with every change, so this module imports little."""

from typing import Any

from engine.rules.house_rules import rules_in_order
from league.competition.situation import Situation
from league.reports.views.wording import progress_text


def status_json(situation: Situation) -> dict[str, Any]:
    competition = situation.competition
    return {
        "name": competition.name,
        "kind": competition.kind,
        "title": competition.format.title,
        "shown_title": competition.shown_title,
        "followed": [competition.entrants[team].code for team in competition.followed],
        "followed_names": [competition.entrants[team].name for team in competition.followed],
        "year": competition.year,
        "seed": competition.seed,
        "rules": rules_in_order(competition.rules),
        "absences": competition.absences,
        "teams": len(competition.entrants),
        "played": len(situation.played),
        "progress": progress_text(situation),
        "next_game": situation.unplayed[0].number if situation.unplayed else None,
        "champion": None if situation.champion is None else competition.entrants[situation.champion].code,
    }

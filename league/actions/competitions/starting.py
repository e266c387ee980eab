"""Start new competitions."""

from dataclasses import replace

from league.actions.editing import adding
from league.actions.games.sim import SimRequest, sim_and_save
from league.actions.support.access import Access, Outcome
from league.actions.teams.drafting import caught_up, save_picks
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.situation import Situation
from league.notices import notice
from league.setup.plans import Plan
from league.setup.season import SeasonRequest, plan_season
from league.setup.tournament import TournamentRequest, plan_tournament
from league.text import count_of


def start_season(access: Access, request: SeasonRequest) -> Outcome:
    return store_plan(access, plan_season(request))


def start_tournament(access: Access, request: TournamentRequest) -> Outcome:
    return store_plan(access, plan_tournament(request))


def replay(access: Access, request: SeasonRequest) -> Outcome:
    """Start a season and play it to its champion."""
    competition, notices, _ = plan_season(request)
    check_draft_is_over(competition)
    with adding(access, competition) as edit:
        simmed = sim_and_save(edit, SimRequest(competition=competition.name, followed_too=True))
    done = (
        f"Played the {competition.format.title}: {count_of(len(simmed.played), 'game')}, "
        f"saved as {competition.name} with dice seed {competition.seed}."
    )
    return replace(simmed, notices=(notice("done", done), *notices))


def store_plan(access: Access, plan: Plan, verb: str = "Created") -> Outcome:
    """Store a planned competition, and describe it in a notice that opens with `verb`.

    In a draft, the computer picks up to the first person's turn. That is a change of its own, so that it can be undone.
    """
    with adding(access, plan.competition) as edit:
        notices = (notice("done", f"{verb} {describe_competition(edit.situation)}."), *plan.notices)
        if (picked := caught_up(edit, edit.competition)) != edit.competition:
            outcome = save_picks(edit, picked)
            return replace(outcome, notices=(*notices, *outcome.notices))
        return Outcome(situation=edit.situation, revision=edit.revision, changed=True, notices=notices)


def describe_competition(situation: Situation) -> str:
    """Return a competition's name, format, size and seed in one phrase."""
    competition, played = situation.competition, situation.played
    parts = [competition.format.title, count_of(len(competition.entrants), "team")]
    parts += [f"{count_of(len(competition.fixtures), 'game')} scheduled"] if competition.fixtures else []
    parts += [f"{len(played):,} played"] if played else []
    return f"{competition.name}: {', '.join(parts)}, seed {competition.seed}"

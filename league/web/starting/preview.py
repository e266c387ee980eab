"""Summarize a planned competition, for the user to check before it is saved."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from league.competition.facts import Competition, Entrant, Game
from league.competition.formats.format import Seed
from league.competition.resolver import resolve
from league.reports.views.document import Block
from league.reports.views.management.file_preview import column_blocks
from league.reports.views.moves.draft_board import pool_text
from league.reports.views.wording import date_text, table_title
from league.setup.plans import Plan
from league.text import count_of
from league.web.forms.rule_fields import rules_in_words
from league.web.memory.flash import Message
from league.web.responses import messages_of
from league.web.starting.team_rows import TYPED_FILE_NAME

_FIRST_GAMES = 4
_UNUSUAL_ABSENCES = {"always": "In every game", "never": "None"}


class Preview(NamedTuple):
    competition: Competition
    facts: dict[str, str]
    tables: list[tuple[str, list[Entrant]]]
    first_games: list[Game]
    messages: list[Message]
    files: list[Block]  # how each file's columns were understood


def preview_of(plan: Plan) -> Preview:
    competition = plan.competition
    return Preview(
        competition=competition,
        facts=_facts(competition),
        tables=_tables(competition),
        first_games=resolve(competition).unplayed[:_FIRST_GAMES],
        messages=messages_of(plan.notices, changed=False),
        files=column_blocks([file for file in plan.files if file.file != TYPED_FILE_NAME]),
    )


def _facts(competition: Competition) -> dict[str, str]:
    layout, fixtures = competition.format, competition.fixtures
    schedule = count_of(len(fixtures), "game") if fixtures else ""
    played = Counter(team for fixture in fixtures for team in (fixture.visitor, fixture.home))
    if len(game_counts := set(played.values())) == 1:
        schedule += f" ({game_counts.pop():,} each)"
    if dates := [fixture.date for fixture in fixtures if fixture.date]:
        schedule += f", {date_text(min(dates))} to {date_text(max(dates))}"
    lengths = (len(series.hosts) for one in layout.rounds for series in one.series)
    series = ", then ".join("single games" if one == 1 else f"best of {one}" for one in dict.fromkeys(lengths))
    if layout.opening and (places := {slot for slot in layout.slots if isinstance(slot, Seed)}):
        series = f"{len(places)} teams, {series}"
    facts = {
        "Teams": f"{len(competition.entrants):,}",
        "Schedule": count_of(layout.swiss_rounds, "round") if layout.swiss_rounds else schedule,
        "Playoffs" if competition.kind == "season" else "Knockout": series.capitalize(),
        "Draft": _draft_text(competition),
        "Rules": rules_in_words(competition.rules),
        "Absences": _UNUSUAL_ABSENCES.get(competition.absences, ""),
    }
    return {label: fact for label, fact in facts.items() if fact}


def _draft_text(competition: Competition) -> str:
    draft = competition.draft
    return f"{count_of(draft.roster_size, 'round')}, from {pool_text(draft)}" if draft else ""


def _tables(competition: Competition) -> list[tuple[str, list[Entrant]]]:
    def place(entrant: Entrant) -> tuple[str, str]:
        return entrant.table, entrant.division or ""

    best_first = sorted(competition.entrants, key=lambda one: one.losses / (one.wins + one.losses))
    in_order = sorted(best_first, key=lambda one: (place(one), one.seed or 0))
    return [
        (division or table_title(competition, table), list(teams))
        for (table, division), teams in groupby(in_order, place)
    ]

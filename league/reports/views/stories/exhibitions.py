"""Show a game outside any competition. A competition's games are shown with the same commentary and title."""

from collections.abc import Sequence
from itertools import groupby

from engine.commentary.call import Call, commentary
from engine.players.scorers import Rosters
from engine.rules.house_rules import rules_in_order
from engine.rules.matchup import Setup
from league.archive.export import Json, score_json
from league.competition.facts import Result
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.box_scores import (
    exhibition_box_score,
    exhibition_player_ids,
    lines_json,
)
from league.reports.views.games.line_scores import exhibition_line_score
from league.reports.views.wording import rules_text
from league.stats.box_scores import result_lines


def play_view(setup: Setup, subtitle: str, result: Result, rosters: Rosters) -> Document:
    """Return a game outside any competition: its commentary, its line score and its players."""
    rolls = result.rolls or ()
    calls = commentary_blocks(commentary(setup, rolls, rosters))
    players = exhibition_box_score(setup, rosters, result_lines(setup, rosters, result), result).blocks
    blocks = [*calls, exhibition_line_score(setup, result), *players, *rolls_note(rolls)]
    return game_document(setup, subtitle, blocks)


def play_json(setup: Setup, result: Result, seed: int | None, rosters: Rosters) -> Json:
    return {
        **dict.fromkeys(("id", "stage", "round", "date")),
        "visitor": setup.visitor.name,
        "home": setup.home.name,
        **score_json(result),
        "referees": list(setup.referees) or None,
        "rules": rules_in_order(setup.rules),
        "seed": seed,
        "commentary": commentary_json(commentary(setup, result.rolls or (), rosters)),
        **lines_json(result_lines(setup, rosters, result), result, exhibition_player_ids(setup, rosters), ([], [])),
    }


def commentary_blocks(calls: Sequence[Call]) -> list[Notes]:
    """Return the commentary with a block for each period. Each line starts with the score after that play."""
    return [
        Notes(period, [f"{call.visitor_points:>3}-{call.home_points:<3}  {call.text}" for call in group])
        for period, group in groupby(calls, key=lambda call: call.period)
    ]


def commentary_json(calls: Sequence[Call]) -> list[str]:
    return [f"{call.text} ({call.visitor_points}-{call.home_points})" for call in calls]


def rolls_note(rolls: Sequence[int]) -> list[Block]:
    return [Notes("", [f"Rolls: {' '.join(map(str, rolls))}"])] if rolls else []


def game_document(setup: Setup, subtitle: str, blocks: list[Block]) -> Document:
    subtitle = " · ".join(filter(None, [subtitle, rules_text(setup)]))
    return Document(f"{setup.visitor.name} at {setup.home.name}", subtitle, blocks)

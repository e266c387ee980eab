"""Show one game with its commentary and its box score, as a document or as JSON."""

from collections.abc import Sequence
from itertools import groupby

from engine.commentary.call import Call, commentary
from engine.commentary.prompts import chart_result
from engine.players.scorers import Rosters
from engine.rules.game import replay_so_far
from engine.rules.house_rules import rules_in_order
from engine.rules.matchup import Setup
from league.archive.export import Json, game_json, score_json
from league.competition.facts import Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.box_scores import (
    absentees,
    box_score,
    exhibition_box_score,
    exhibition_player_ids,
    lines_json,
    player_ids,
)
from league.reports.views.games.game_titles import user_note_blocks, where_text, why_no_score
from league.reports.views.games.line_scores import exhibition_line_score, line_score
from league.reports.views.games.plays_as import plays_as_blocks
from league.reports.views.games.preview import preview
from league.reports.views.stories.calls import game_calls
from league.reports.views.stories.game_story import story_blocks
from league.reports.views.wording import rules_text
from league.stats.box_scores import game_lines, result_lines


def box_view(situation: Situation, game: Game) -> Document:
    """Return a game's commentary, line score, story and box score. An undecided game gets a preview."""
    setup, rolls = setup_of(situation.competition, game), game.rolls
    blocks: list[Block] = [*_commentary_blocks(game_calls(situation, game))]
    if game.score:
        blocks += [
            line_score(situation, game, game.score),
            *plays_as_blocks(situation.competition, game),
            *story_blocks(situation, game),
        ]
    else:
        blocks += [Notes("", [why_no_score(situation, game)]), *([] if game.result else preview(situation, game))]
    blocks += box_score(situation.competition, game).blocks
    return _game_document(
        setup, where_text(situation, game), [*blocks, *user_note_blocks(situation, game), *_rolls_note(rolls)]
    )


def box_json(situation: Situation, game: Game) -> Json:
    competition = situation.competition
    lines, ids = game_lines(competition, game), player_ids(competition, game)
    return {
        **game_json(situation, game),
        "commentary": _commentary_json(game_calls(situation, game)),
        **lines_json(lines, game.score, ids, absentees(competition, game)),
    }


def play_view(setup: Setup, subtitle: str, result: Result, rosters: Rosters) -> Document:
    """Return a game outside any competition: its commentary, its line score and its players."""
    rolls = result.rolls or ()
    calls = _commentary_blocks(commentary(setup, rolls, rosters))
    players = exhibition_box_score(setup, rosters, result_lines(setup, rosters, result), result).blocks
    blocks = [*calls, exhibition_line_score(setup, result), *players, *_rolls_note(rolls)]
    return _game_document(setup, subtitle, blocks)


def play_json(setup: Setup, result: Result, seed: int | None, rosters: Rosters) -> Json:
    return {
        **dict.fromkeys(("id", "stage", "round", "date")),
        "visitor": setup.visitor.name,
        "home": setup.home.name,
        **score_json(result),
        "referees": list(setup.referees) or None,
        "rules": rules_in_order(setup.rules),
        "seed": seed,
        "commentary": _commentary_json(commentary(setup, result.rolls or (), rosters)),
        **lines_json(result_lines(setup, rosters, result), result, exhibition_player_ids(setup, rosters), ([], [])),
    }


def turn_lines(situation: Situation, game: Game) -> list[str]:
    """Return the chart's result for the last roll, followed by that roll's commentary."""
    rolls = game.rolls
    before, _ = replay_so_far(setup_of(situation.competition, game), rolls[:-1])
    calls = [call.text for call in game_calls(situation, game) if call.position == len(rolls)]
    return [f"{rolls[-1]}: {chart_result(before, rolls[-1])}", *calls]


def _commentary_blocks(calls: Sequence[Call]) -> list[Notes]:
    """Return the commentary with a block for each period. Each line starts with the score after that play."""
    return [
        Notes(period, [f"{call.visitor_points:>3}-{call.home_points:<3}  {call.text}" for call in group])
        for period, group in groupby(calls, key=lambda call: call.period)
    ]


def _commentary_json(calls: Sequence[Call]) -> list[str]:
    return [f"{call.text} ({call.visitor_points}-{call.home_points})" for call in calls]


def _rolls_note(rolls: Sequence[int]) -> list[Block]:
    return [Notes("", [f"Rolls: {' '.join(map(str, rolls))}"])] if rolls else []


def _game_document(setup: Setup, subtitle: str, blocks: list[Block]) -> Document:
    subtitle = " · ".join(filter(None, [subtitle, rules_text(setup)]))
    return Document(f"{setup.visitor.name} at {setup.home.name}", subtitle, blocks)

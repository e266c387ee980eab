"""Show one game with its commentary and its box score, as a document or as JSON."""

from engine.commentary.prompts import chart_result
from engine.rules.game import replay_so_far
from league.archive.export import Json, game_json
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.box_scores import (
    absentees,
    box_score,
    lines_json,
    player_ids,
)
from league.reports.views.games.game_titles import user_note_blocks, where_text, why_no_score
from league.reports.views.games.line_scores import line_score
from league.reports.views.games.plays_as import plays_as_blocks
from league.reports.views.games.preview import preview
from league.reports.views.stories.calls import game_calls
from league.reports.views.stories.exhibitions import commentary_blocks, commentary_json, game_document, rolls_note
from league.reports.views.stories.game_story import story_blocks
from league.stats.box_scores import game_lines


def box_view(situation: Situation, game: Game) -> Document:
    """Return a game's commentary, line score, story and box score. An undecided game gets a preview."""
    setup, rolls = setup_of(situation.competition, game), game.rolls
    blocks: list[Block] = [*commentary_blocks(game_calls(situation, game))]
    if game.score:
        blocks += [
            line_score(situation, game, game.score),
            *plays_as_blocks(situation.competition, game),
            *story_blocks(situation, game),
        ]
    else:
        blocks += [Notes("", [why_no_score(situation, game)]), *([] if game.result else preview(situation, game))]
    blocks += box_score(situation.competition, game).blocks
    return game_document(
        setup, where_text(situation, game), [*blocks, *user_note_blocks(situation, game), *rolls_note(rolls)]
    )


def box_json(situation: Situation, game: Game) -> Json:
    competition = situation.competition
    lines, ids = game_lines(competition, game), player_ids(competition, game)
    return {
        **game_json(situation, game),
        "commentary": commentary_json(game_calls(situation, game)),
        **lines_json(lines, game.score, ids, absentees(competition, game)),
    }


def turn_lines(situation: Situation, game: Game) -> list[str]:
    """Return the chart's result for the last roll, followed by that roll's commentary."""
    rolls = game.rolls
    before, _ = replay_so_far(setup_of(situation.competition, game), rolls[:-1])
    calls = [call.text for call in game_calls(situation, game) if call.position == len(rolls)]
    return [f"{rolls[-1]}: {chart_result(before, rolls[-1])}", *calls]

"""One game: its box score, and its call as it is rolled."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from engine.game import walk
from engine.matchup import Setup
from engine.prompts import chart_result
from engine.scorers import Rosters
from league.competition.facts import Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.box_scores import player_blocks, player_links
from league.reports.views.document import Block, Document, Notes
from league.reports.views.line_scores import exhibition_line_score, line_score
from league.reports.views.wording import (
    day_text,
    game_note,
    matchup_text,
    record_text,
    round_text,
    rules_text,
)
from league.stats.box_scores import game_lines, result_lines
from league.text import counted

# Many commands name a game and few call one, so the commentary is imported where it is used.
if TYPE_CHECKING:
    from engine.commentary import Call


def game_text(situation: Situation, game: Game) -> str:
    """`Bulls 101 at Jazz 99 (OT)`, or without points if it has none."""
    visitor, home = (situation.competition.entrants[team].name for team in (game.visitor, game.home))
    if game.score:
        visitor, home = f"{visitor} {game.score.visitor_points}", f"{home} {game.score.home_points}"
    return f"{visitor} at {home}" + (f" ({note})" if (note := game_note(game)) else "")


def commentary_blocks(calls: Sequence["Call"]) -> list[Notes]:
    """The call of a game, a period at a time, each line after the score that it leaves."""
    return [
        Notes(period, [f"{call.visitor_points:>3}-{call.home_points:<3}  {call.text}" for call in group])
        for period, group in groupby(calls, key=lambda call: call.period)
    ]


def report_view(setup: Setup, subtitle: str, result: Result, rosters: Rosters) -> Document:
    """A game outside any competition: its call, then its line score and its players."""
    from engine.commentary import commentary

    rolls = result.rolls or ()
    calls = commentary_blocks(commentary(setup, rolls, rosters))
    players = player_blocks(setup, result_lines(setup, rosters, result), result)
    blocks = [*calls, exhibition_line_score(setup, result), *players, *_rolls_note(rolls)]
    return _game_document(setup, subtitle, blocks)


def _rolls_note(rolls: Sequence[int]) -> list[Block]:
    return [Notes("", [f"Rolls: {' '.join(map(str, rolls))}"])] if rolls else []


def _game_document(setup: Setup, subtitle: str, blocks: list[Block]) -> Document:
    subtitle = " · ".join(filter(None, [subtitle, rules_text(setup)]))
    return Document(f"{setup.visitor.name} at {setup.home.name}", subtitle, blocks)


def where_text(situation: Situation, game: Game) -> str:
    return f"{situation.competition.shown_title}, game {game.number} · {round_text(situation, game)} · {day_text(game)}"


def opening_lines(situation: Situation, game: Game) -> list[str]:
    """What someone about to roll a game needs to know."""
    setup = setup_of(situation.competition, game)
    teams = " at ".join(f"{team.name} ({record_text(team.wins, team.losses)})" for team in (setup.visitor, setup.home))
    resumed = f"Going on after {counted(len(game.begun), 'roll')}." if game.begun else ""
    return [line for line in (where_text(situation, game), teams, matchup_text(setup), resumed) if line]


def turn_lines(situation: Situation, game: Game) -> list[str]:
    """The last roll: what the chart made of it, then its call."""
    from league.reports.views.calls import game_calls

    rolls = game.rolls
    before, _ = walk(setup_of(situation.competition, game), rolls[:-1])
    calls = [call.text for call in game_calls(situation, game) if call.position == len(rolls)]
    return [f"{rolls[-1]}: {chart_result(before, rolls[-1])}", *calls]


def box_view(situation: Situation, game: Game) -> Document:
    """Its call if its rolls are known, then its line score and story. Until it is decided, what to expect of it."""
    # Loaded here, or every command that names a game would pay for the odds.
    from league.reports.views.calls import game_calls
    from league.reports.views.game_story import story_blocks
    from league.reports.views.preview import preview

    setup, rolls = setup_of(situation.competition, game), game.rolls
    blocks: list[Block] = [*commentary_blocks(game_calls(situation, game))]
    if game.score:
        blocks += [line_score(situation, game, game.score), *story_blocks(situation, game)]
    else:
        blocks += [Notes("", [why_no_score(situation, game)]), *([] if game.result else preview(situation, game))]
    lines, links = game_lines(situation.competition, game), player_links(situation.competition, game)
    blocks += player_blocks(setup, lines, game.score, links)
    return _game_document(
        setup, where_text(situation, game), [*blocks, *own_note(situation, game), *_rolls_note(rolls)]
    )


def own_note(situation: Situation, game: Game) -> list[Block]:
    note = situation.competition.notes.get(game.number)
    return [Notes("", [f"Note: {note}"], prose=True)] if note else []


def why_no_score(situation: Situation, game: Game) -> str:
    if game.forfeited_by is not None:
        return f"Forfeited by {situation.competition.entrants[game.forfeited_by].name}."
    return "Not finished yet." if game.begun else "Not played yet."

"""Enter, correct and clear typed scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import InputError
from engine.rules.periods import PeriodScore, check_score
from league import limits
from league.actions.editing import Edit, editing
from league.actions.games.server_dice import refuse_under_server_dice
from league.actions.support import guest_limits
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Result
from league.competition.games.lookup import find_game, find_game_to_enter, why_not_enter
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.resolver import resolve
from league.errors import FaultyScoresError, GameError, LimitError, errors_for_field
from league.reports.views.games.game_titles import game_text
from league.store.log import Action
from league.text import count_of


@dataclass(frozen=True, kw_only=True)
class GameChange(Change):
    game: int


@dataclass(frozen=True, kw_only=True)
class ScoreRequest(GameChange):
    visitor_points: int
    home_points: int
    lines: tuple[PeriodScore, ...] | None = None


class PaperScore(NamedTuple):
    """Holds one game's score, as typed from a paper scoresheet."""

    game: int
    visitor_points: int
    home_points: int
    lines: tuple[PeriodScore, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class ScoresRequest(Change):
    scores: Sequence[PaperScore]


def check_points(visitor_points: int, home_points: int, lines: Sequence[PeriodScore] | None) -> None:
    """Refuse an impossible score, or a line score that does not fit it."""
    with errors_for_field("home_points"):
        check_score(visitor_points, home_points)
        if max(visitor_points, home_points) > limits.POINTS:
            raise LimitError(f"No team scores that many; give at most {limits.POINTS:,} points.")
    with errors_for_field("lines"):
        check_score(visitor_points, home_points, lines)


def score(access: Access, request: ScoreRequest) -> Outcome:
    """Enter or correct a result."""
    number, points, lines = request.game, (request.visitor_points, request.home_points), request.lines
    check_points(*points, lines)
    with editing(access, request) as edit, errors_for_field("game"):
        check_draft_is_over(edit.competition)
        _check_may_type(access, edit)
        game = find_game_to_enter(edit.situation, number)
        old = game.score or Result(game.visitor, game.home)
        if game.score and points == (old.visitor_points, old.home_points) and lines in (None, old.lines):
            return edit.unchanged(f"Game {number} has that score")
        edit.check_unchanged([number])
        result = old._replace(visitor_points=points[0], home_points=points[1], lines=lines, rolls=None)
        after = edit.resolve_or_refuse(edit.competition.with_results({number: result}))
        was = f" It was {old.visitor_points}-{old.home_points}." if game.score else ""
        done = f"Game {number}: {game_text(after, after.by_number[number])}.{was}"
        if game.score:
            return edit.save(after, Action("correct", f"correcting game {number}", number), done)
        return edit.save(after, Action("score", f"scoring game {number}", number), done)


def enter_scores(access: Access, request: ScoresRequest) -> Outcome:
    """Enter results for unplayed games as one change, or none if any has a fault. Report all the faults at once."""
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition)
        _check_may_type(access, edit)
        situation = edit.situation
        results: dict[int, Result] = {}
        faults: dict[int, InputError] = {}
        for number, visitor_points, home_points, lines in sorted(request.scores, key=lambda one: one.game):
            game = situation.by_number.get(number)
            if results and not (game and game.ready):  # its teams may depend on the results just entered
                situation = resolve(edit.competition.with_results(results))
            try:
                check_points(visitor_points, home_points, lines)
                game = find_game_to_enter(situation, number)
                if existing := game.score or results.get(number):
                    raise GameError(
                        f"Game {number} has a result already, {existing.visitor_points}-{existing.home_points}."
                    )
                if game.begun and access.is_owner:
                    raise guest_limits.under_way_error(number)
                edit.live_games.check_may_end(game)  # saving checks this too, but could not mark the game's field
                edit.check_unchanged([number])
                results[number] = Result(
                    game.visitor, game.home, visitor_points=visitor_points, home_points=home_points, lines=lines
                )
            except InputError as error:
                faults[number] = error
        if faults:
            raise FaultyScoresError(faults)
        if not results:
            return edit.unchanged("No score was given")
        scores = count_of(len(results), "score")
        after = edit.resolve_or_refuse(edit.competition.with_results(results))
        return edit.save(after, Action("enter-scores", f"entering {scores}"), f"Saved {scores}.")


def clear(access: Access, request: GameChange) -> Outcome:
    """Make a game unplayed again."""
    number = request.game
    with editing(access, request) as edit, errors_for_field("game"):
        game = find_game(edit.situation, number)
        if game.forfeited_by is not None and (problem := why_not_enter(edit.situation, game)):
            raise GameError(problem)
        if number not in edit.competition.results:
            return edit.unchanged(f"Game {number} has no result")
        edit.check_unchanged([number])
        after = edit.resolve_or_refuse(edit.competition.without_results([number]))
        done = f"Game {number} is unplayed again."
        if number not in after.by_number:
            done = f"Game {number} lost its result, and as things stand it is not needed."
        elif (withdrawn_team := after.by_number[number].forfeited_by) is not None:
            name = after.competition.entrants[withdrawn_team].name
            done = f"Game {number} lost its score and is now a forfeit, because {name} withdrew."
        return edit.save(after, Action("clear", f"clearing game {number}", number), done)


def _check_may_type(access: Access, edit: Edit) -> None:
    if access.is_owner:
        refuse_under_server_dice(
            edit.competition, "only the commissioner can type a score; roll the game in the browser"
        )

"""Gather one game's page, for the site and the yearbook."""

from typing import NamedTuple

from engine.commentary.call import Call
from league.competition.facts import Entrant, Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Table
from league.reports.views.games.game_titles import why_no_score
from league.reports.views.games.line_scores import line_score
from league.reports.views.games.preview import preview
from league.reports.views.stories.calls import game_calls
from league.reports.views.wording import day_text, game_note, round_text, rules_text


class GamePage(NamedTuple):
    """Holds as much of a game as is known: its final score, its line score and its commentary."""

    game: Game
    visitor: Entrant
    home: Entrant
    round: str
    day: str
    note: str  # such as "OT"
    rules: str
    remark: str  # why there is no score or no commentary
    line_score: Table | None
    calls: list[Call]
    preview: list[Block]  # empty once the game is decided
    own_note: str  # the note that the user wrote


def game_page(situation: Situation, game: Game) -> GamePage:
    entrants, setup, score = situation.competition.entrants, setup_of(situation.competition, game), game.score
    if score:
        remark = "" if score.rolls else "The score was entered without rolls, so there is no commentary."
    else:
        remark = why_no_score(situation, game)
    return GamePage(
        game=game,
        visitor=entrants[game.visitor],
        home=entrants[game.home],
        round=round_text(situation, game),
        day=day_text(game),
        note=game_note(game),
        rules=rules_text(setup),
        remark=remark,
        line_score=score and line_score(situation, game, score),
        calls=game_calls(situation, game),
        preview=[] if game.result else preview(situation, game),
        own_note=situation.competition.notes.get(game.number, ""),
    )

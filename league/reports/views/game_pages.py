"""One game's page, for the site and the yearbook."""

from typing import NamedTuple

from engine.commentary import Call, commentary
from league.competition.facts import Entrant, Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Table
from league.reports.views.games import game_note, line_score, why_no_score
from league.reports.views.plots import LineChart, flow_chart
from league.reports.views.wording import day_text, round_text, rules_text


class GamePage(NamedTuple):
    """It has as much as is known: a score, then lines, then the call and the flow."""

    game: Game
    visitor: Entrant
    home: Entrant
    round: str
    day: str
    note: str  # as OT
    rules: str
    remark: str  # why there is no score or no call
    line_score: Table | None
    flow: LineChart | None
    calls: list[Call]


def game_page(situation: Situation, game: Game, brief: bool = False) -> GamePage:
    """A brief one, for a scoreboard, goes without the flow and the call."""
    entrants, setup, score = situation.competition.entrants, setup_of(situation.competition, game), game.score
    if score:
        remark = "" if score.rolls else "The score was entered without rolls, so there is no commentary."
    else:
        remark = why_no_score(situation, game)
    return GamePage(
        game,
        entrants[game.visitor],
        entrants[game.home],
        round_text(situation, game),
        day_text(game),
        game_note(game),
        rules_text(setup),
        remark,
        score and line_score(setup, (score.visitor_points, score.home_points), score.lines),
        None if brief else flow_chart(situation, game),
        [] if brief else commentary(setup, score.rolls or () if score else game.begun),
    )

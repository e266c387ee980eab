"""All that the yearbook and the site tell about a competition, gathered once."""

from typing import NamedTuple

from engine.commentary import Call, commentary
from league.competition.facts import Entrant, Game
from league.competition.format import WHOLE_FIELD
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Document, Table
from league.reports.views.games import game_note, line_score, why_no_score
from league.reports.views.honours import honours
from league.reports.views.plots import LineChart, RealityChart, flow_chart, reality_chart
from league.reports.views.races import race_charts, races_key
from league.reports.views.reality import reality_document, reality_of
from league.reports.views.recap import Recap, recap_of, title_text
from league.reports.views.records import records_view
from league.reports.views.stories import stories
from league.reports.views.team_pages import TeamPage, team_pages
from league.reports.views.wording import as_of, day_text, progress, round_text, rules_in_order, rules_text


class Book(NamedTuple):
    name: str
    format: str
    as_of: str
    status: str  # how the title was won, or how far the competition has got
    rules: str
    champion: TeamPage | None
    honours: list[Table]  # the champion's road and the leading places, once there is a champion
    recap: Recap
    races: list[LineChart]
    races_key: str
    records: Document
    reality: Document
    reality_chart: RealityChart
    teams: dict[int, TeamPage]


class GameReport(NamedTuple):
    """One game's page. It has as much as is known: a score, then lines, then the call and the flow."""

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


def book_of(situation: Situation) -> Book:
    competition = situation.competition
    told, reality = stories(situation, situation.played), reality_of(situation)
    teams = team_pages(situation, told, reality)
    rules = ", ".join(rules_in_order(competition.rules))
    return Book(
        competition.name,
        competition.format.title,
        as_of(situation),
        title_text(situation) or progress(situation),
        f"House rules: {rules}" if rules else "The game as printed",
        None if situation.champion is None else teams[situation.champion],
        honours(situation),
        recap_of(situation),
        race_charts(situation),
        races_key(situation),
        records_view(situation, told),
        reality_document(situation, reality),
        reality_chart(reality),
        teams,
    )


def game_report(situation: Situation, game: Game, brief: bool = False) -> GameReport:
    """A brief one, for a scoreboard, goes without the flow and the call."""
    entrants, setup, score = situation.competition.entrants, setup_of(situation.competition, game), game.score
    if score:
        remark = "" if score.rolls else "The score was entered without rolls, so there is no commentary."
    else:
        remark = why_no_score(situation, game)
    return GameReport(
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


def deciding_games(situation: Situation) -> tuple[str, list[Game]]:
    """The games that settled the title, under a heading. Until it is settled, the latest series or game."""
    begun = [state for state in situation.series.values() if any(game.result for game in state.games)]
    if begun:
        state = [one for one in begun if situation.champion in (None, one.winner)][-1:] or begun[-1:]
        first = state[0].series.rematch_of
        games = [
            game for one in [*([situation.series[first]] if first else []), *state] for game in one.games if game.result
        ]
        noun = "series" if len(games) > 1 or len(state[0].series.hosts) > 1 else "game"
        return f"The {'latest' if situation.champion is None else 'deciding'} {noun}", games
    if situation.champion is None:
        return "The latest game", situation.played[-1:]
    own = [game for game in situation.played if game.involves(situation.champion)]
    runner_up = situation.standings.ranking(WHOLE_FIELD).order[1]
    meetings = [game for game in own if game.involves(runner_up)]
    return ("First against second", meetings) if meetings else ("The champion's last game", own[-1:])

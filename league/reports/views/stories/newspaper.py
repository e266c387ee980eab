"""Gather one day's sports page: a lead story, every game's line score and agate, and that night's standings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.odds.drama import excitement
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.progress.earlier_days import situation_through
from league.competition.situation import SeriesState, Situation
from league.reports.views.document import Block, Notes, Table, mark_followed
from league.reports.views.games.agate import Agate
from league.reports.views.games.game_lists import games_table
from league.reports.views.games.game_titles import game_text
from league.reports.views.games.line_scores import line_score
from league.reports.views.players.leaders import leaders_table
from league.reports.views.selection import Selection
from league.reports.views.standings.standings_tables import standings_blocks
from league.reports.views.stories.move_news import day_notes
from league.reports.views.stories.posts import latest_game
from league.reports.views.stories.series_news import series_text
from league.reports.views.wording import day_text, long_day_text, round_text
from league.stats.players import counted_games, later_games, leaders, player_seasons

_MAX_BOXES, _MAX_ROWS, _LEADERS, _MAX_NEXT, _MAX_SERIES = 16, 34, 8, 8, 8
_SMALL_LEAGUE = 14  # the standings of this many teams still fit beside the news of the playoffs
# These spaces must not end a line: the one between a name and its figures, and the one before a player's points.
_SPACE_BEFORE_FIGURE = re.compile(r"(?<!\d) (?=\d)| (?=\d+[,.])")
_BRIEF_SUMMARY, _BESIDE_TABLES = ("Rebounds", "Assists"), ("Threes", "Steals", "Blocks", "Turnovers", "Out")
_STANDINGS_COLUMNS = ("name", "marks", "wins", "losses", "percentage", "games_behind")
_LEADERS_COLUMNS = ("name", "team", "games", "average")


class AgateBox(NamedTuple):
    """Holds one game in small print."""

    title: str  # the game's round, or empty if the lead game is in the same round
    line_score: Table
    agate: list[str]  # a paragraph for each team
    summary: list[str]  # the threes, rebounds, assists and so on
    # A busy day has room only for these shorter forms.
    brief_summary: list[str]
    points: list[str]
    top_scorers: str  # shown instead of the agate when there is not enough room
    own_note: str


class Newspaper(NamedTuple):
    situation: Situation  # as it stood that night
    day: str
    lead: Game
    lead_box: AgateBox | None
    lead_summary: list[str]  # the figures that the lead game's narrow tables have no room for
    boxes: list[AgateBox]  # the games other than the lead
    more_scores: Table | None  # the games that have no room for a box
    standings: list[Block]
    leaders: Table | None
    coming: Notes | None
    moves: list[Notes]  # the day's trades and injuries, and on the first day the draft


def newspaper(situation: Situation, selection: Selection) -> Newspaper:
    """Return the sports page for the day of the latest selected game."""
    day = latest_game(situation, selection).day
    that_night = situation_through(situation, day)
    teams = selection.teams or that_night.competition.followed
    games = sorted(
        (game for game in that_night.played if game.day == day), key=lambda game: _news_value(that_night, game, teams)
    )
    lead, others = games[-1], games[-2::-1]
    boxed = sorted([game for game in others if game.score][:_MAX_BOXES], key=lambda game: game.number)
    rest = sorted((game for game in others if game not in boxed), key=lambda game: game.number)
    return Newspaper(
        situation=that_night,
        day=long_day_text(lead),
        lead=lead,
        lead_box=_box(that_night, lead, lead) if lead.score else None,
        lead_summary=_unbroken(Agate(that_night.competition, lead).summary(_BESIDE_TABLES)),
        boxes=[_box(that_night, game, lead) for game in boxed],
        more_scores=games_table(that_night, rest, "More scores", days=False) if rest else None,
        standings=[mark_followed(block, teams) for block in _standings(that_night, lead, selection)],
        leaders=_leaders(that_night, lead),
        coming=_next_games(that_night, day),
        moves=day_notes(that_night, day, with_totals=False),
    )


def _news_value(situation: Situation, game: Game, teams: Sequence[int]) -> tuple[bool, bool, bool, float]:
    """Return a sort key whose highest value picks the lead game.

    A game of the user's own teams ranks highest, then a game that ends a series, and then the most exciting game.
    """
    if not (score := game.score):
        return False, False, False, 0
    state = situation.series[game.series] if game.series else None
    decides = bool(state and state.finished and state.games[-1].number == game.number)
    drama = 1 / abs(score.home_points - score.visitor_points)
    if score.rolls:
        drama = excitement(setup_of(situation.competition, game), score.rolls)
    return True, any(map(game.involves, teams)), decides, drama


def _box(situation: Situation, game: Game, lead: Game) -> AgateBox:
    competition = situation.competition
    assert game.score
    agate, table = Agate(competition, game), line_score(situation, game, game.score)
    return AgateBox(
        title="" if (title := round_text(situation, game)) == round_text(situation, lead) else title,
        line_score=table.without_optional(),
        agate=_unbroken(agate.scoring()),
        summary=_unbroken(agate.summary()),
        brief_summary=_unbroken(agate.summary(_BRIEF_SUMMARY)),
        points=_unbroken(agate.points()),
        top_scorers=_unbroken([agate.top_scorers()])[0],
        own_note=competition.notes.get(game.number, ""),
    )


def _unbroken(paragraphs: list[str]) -> list[str]:
    """Keep each figure on the same line as its name."""
    return [_SPACE_BEFORE_FIGURE.sub("\N{NO-BREAK SPACE}", paragraph) for paragraph in paragraphs]


def _standings(situation: Situation, lead: Game, selection: Selection) -> list[Block]:
    if not lead.series:
        return _tables(situation, lead, selection, "Standings")
    news = _series_news(situation, situation.series[lead.series])
    competition = situation.competition
    has_room = competition.kind == "season" and len(competition.entrants) <= _SMALL_LEAGUE and situation.opening_games
    return [*news, *_tables(situation, lead, selection, "Regular season")] if has_room else news


def _tables(situation: Situation, lead: Game, selection: Selection, title: str) -> list[Block]:
    """Return all the standings if they fit, or else only the tables of the lead game's teams."""
    for teams in ((), (lead.visitor, lead.home)):
        blocks = standings_blocks(situation, Selection(teams=teams, by=selection.by))
        tables = [block.only(_STANDINGS_COLUMNS) for block in blocks if isinstance(block, Table)]
        if sum(len(table.rows) for table in tables) <= _MAX_ROWS:
            break
    key = [block for block in blocks if isinstance(block, Notes) and not block.explains]
    most = _MAX_ROWS if not teams else _MAX_ROWS // len(tables)
    return [*(table._replace(title=table.title or title, rows=table.rows[:most]) for table in tables), *key]


def _series_news(situation: Situation, lead: SeriesState) -> list[Block]:
    """Say how this round's series of several games stand, and how the lead game's two teams got here."""
    begun = [one for one in situation.series.values() if any(game.result for game in one.games)]
    topics = {lead.round.title: [one for one in begun if one.round is lead.round and not one.series.is_single_game]}
    for team in lead.teams if len(topics[lead.round.title]) <= _MAX_SERIES // 2 else ():
        name = situation.competition.entrants[team or 0].name
        topics[f"The road here: {name}"] = [one for one in begun if team in one.teams and one.round is not lead.round]
    return [
        Notes(title, [f"{series_text(situation, state)}." for state in states[-_MAX_SERIES:]])
        for title, states in topics.items()
        if states
    ]


def _leaders(situation: Situation, lead: Game) -> Table | None:
    competition, later = situation.competition, later_games(situation) if lead.series else []
    best = [one for one in leaders(player_seasons(competition, later or counted_games(situation))) if one.qualifies]
    most = max((one.games for one in best), default=0)
    # Skip players with few games, so that one big night cannot lead the list.
    best = [one for one in best if 2 * one.games >= most]
    title = "Postseason scoring" if later and competition.kind == "season" else "Scoring leaders"
    table = leaders_table(competition, best, title, _LEADERS)
    return mark_followed(table.only(_LEADERS_COLUMNS), competition.followed) if best else None


def _next_games(situation: Situation, day: int) -> Notes | None:
    later = [game for game in situation.unplayed if game.day > day]
    games = [game for game in later if game.day == later[0].day]
    lines = [game_text(situation, game._replace(begun=())) for game in games[:_MAX_NEXT]]
    more = [f"and {len(games) - _MAX_NEXT} more"] if len(games) > _MAX_NEXT else []
    return Notes(f"Next: {day_text(games[0])}", lines + more) if games else None

"""Build a competition's front page: what comes next, what has just happened, and how things stand."""

from league.competition.facts import Entrant, Game
from league.competition.progress import waiting
from league.competition.progress.placings import still_in
from league.competition.situation import SeriesState, Situation
from league.reports.site.games import board_facts
from league.reports.site.links import day_key
from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.bracket.honors import honors_tables
from league.reports.views.bracket.series_standing import waiting_text
from league.reports.views.columns import adjust, always, make_table, pick
from league.reports.views.document import Table, mark_followed
from league.reports.views.players.awards import awards_table
from league.reports.views.players.player_columns import season_columns
from league.reports.views.standings.standings_columns import standings_columns
from league.reports.views.stories.game_story import game_story
from league.reports.views.stories.move_news import recent_topics
from league.reports.views.stories.recap import title_text
from league.reports.views.wording import division_title, progress_text, table_title
from league.stats.awards import Awards
from league.stats.players import counted_games, leaders, player_seasons
from league.stats.standings import Grouping, standings_tables

_MOST_GAMES, _MOST_TO_COME, _MOST_SERIES = 16, 6, 8
_MOST_TABLES, _MOST_ROWS, _MOST_TEAMS, _MOST_SCORERS = 4, 18, 2, 5  # in the column at the side
_MOST_IN_FIELD = 16


def featured_game(situation: Situation) -> Game | None:
    """Return the followed teams' next game, or else the next unplayed game."""
    return waiting.next_game(situation) or next(iter(situation.unplayed), None)


def front_page(snapshot: Snapshot) -> Page:
    situation, followed = snapshot.situation, snapshot.followed
    next_own = waiting.next_game(situation)
    last_games = filter(None, map(snapshot.last_game, followed))
    last_own = max(last_games, key=lambda game: game.playing_order, default=None)
    featured = featured_game(situation)
    latest = situation.latest_game
    scores = [game for game in snapshot.days[day_key(latest)] if game.result] if latest else []
    last = last_own or latest
    alive = _still_in_a_knockout(snapshot)
    field = [team for at, team in enumerate(alive) if at < _MOST_IN_FIELD or team.id in followed]
    facts = {
        "status": progress_text(situation),
        "title_text": title_text(situation),
        "honors": honors_tables(situation),
        "awards": _awards(snapshot),
        "featured": featured and board_facts(snapshot, featured),
        "is_own": next_own is not None,
        "waiting": {team: news for team in followed if (news := waiting_text(situation, team))},
        "last": last,
        "last_is_own": last_own is not None,
        "story": last and game_story(situation, last, snapshot.past_races),
        "moves": recent_topics(situation),
        "scores": sorted(scores, key=lambda game: not snapshot.is_mine(game))[:_MOST_GAMES],
        "to_come": _to_come(snapshot, featured),
        "scorers": {team: _top_scorers(snapshot, team) for team in followed[:_MOST_TEAMS]},
        "series": _series_in_play(snapshot),
        "tables": _side_tables(snapshot),
        "field": field,
        "others_in": len(alive) - len(field),
    }
    return Page("site/front.html", "index", facts)


def _awards(snapshot: Snapshot) -> Table | None:
    won = None if snapshot.situation.champion is None else Awards(snapshot.situation)
    return awards_table(won) if won and won.mvp else None


def _top_scorers(snapshot: Snapshot, team: int) -> Table:
    best = leaders(player_seasons(snapshot.competition, counted_games(snapshot.situation), team))[:_MOST_SCORERS]
    columns = pick(season_columns(snapshot.competition), "name", "games", "average")
    return make_table("", adjust(columns, "average", strong=always), best)


def _to_come(snapshot: Snapshot, featured: Game | None) -> list[Game]:
    return [game for game in snapshot.situation.unplayed[: _MOST_TO_COME + 1] if game != featured][:_MOST_TO_COME]


def _series_in_play(snapshot: Snapshot) -> list[SeriesState]:
    """Return the series of the current round, with the followed teams' series first."""
    key = next((game.series for game in snapshot.situation.unplayed), None)
    if key is None:
        return []
    states = [snapshot.situation.series[one.key] for one in snapshot.situation.series[key].round.series]
    states = [state for state in states if state.games and not state.series.is_single_game]
    return sorted(states, key=lambda state: not snapshot.is_mine(state.games[0]))[:_MOST_SERIES]


def _still_in_a_knockout(snapshot: Snapshot) -> list[Entrant]:
    if snapshot.competition.format.opening is not None:
        return []
    return sorted(
        (snapshot.entrants[team] for team in still_in(snapshot.situation)), key=lambda one: (one.seed or 0, one.id)
    )


def _side_tables(snapshot: Snapshot) -> list[Table]:
    """Return the standings for the side column: the followed teams' divisions, or else the top of every table."""
    competition, followed = snapshot.competition, snapshot.followed
    if competition.format.opening is None:
        return []
    by: Grouping = "division" if followed else "conference"
    tables = list(standings_tables(snapshot.situation, by).values())
    with_followed = [rows for rows in tables if any(one.entrant.id in followed for one in rows)]
    tables = (with_followed or tables)[:_MOST_TABLES]
    shown = []
    for rows in tables:
        first = rows[0].entrant
        title = division_title(competition, first) if by == "division" else table_title(competition, first.table)
        top = [one for one in rows if one.rank <= _MOST_ROWS // len(tables) or one.entrant.id in followed]
        columns = pick(standings_columns(snapshot.situation, top), "rank", "name", "wins", "losses", "games_behind")
        table = make_table(title or "Standings", adjust(columns, "games_behind", shown=True), top)
        shown.append(mark_followed(table, followed))
    return shown

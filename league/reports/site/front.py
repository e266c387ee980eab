"""A competition's front page: what comes next, what has just happened, and how things stand."""

from league.competition.facts import Entrant, Game
from league.competition.progress import waiting
from league.competition.progress.placings import still_in
from league.competition.situation import SeriesState, Situation
from league.reports.site.games import board_facts
from league.reports.site.links import day_key
from league.reports.site.snapshot import Edition, Page
from league.reports.views.bracket.honors import honours
from league.reports.views.bracket.series_standing import waiting_news
from league.reports.views.columns import always, changed, make_table, pick
from league.reports.views.document import Table, marked
from league.reports.views.players.awards import awards_table
from league.reports.views.players.player_columns import season_columns
from league.reports.views.standings.standings_columns import standings_columns
from league.reports.views.stories.game_story import game_story
from league.reports.views.stories.recap import title_text
from league.reports.views.wording import division_title, progress, table_title
from league.stats.awards import awards
from league.stats.players import counted_games, leaders, player_seasons
from league.stats.standings import Grouping, standings_tables

_MOST_GAMES, _MOST_TO_COME, _MOST_SERIES = 16, 6, 8
_MOST_TABLES, _MOST_ROWS, _MOST_TEAMS, _MOST_SCORERS = 4, 18, 2, 5  # in the column at the side
_MOST_IN_FIELD = 16


def featured_game(situation: Situation) -> Game | None:
    return waiting.next_game(situation) or next(iter(situation.unplayed), None)


def front_page(edition: Edition) -> Page:
    situation, followed = edition.situation, edition.followed
    next_own = waiting.next_game(situation)
    last_games = filter(None, map(edition.last_game, followed))
    last_own = max(last_games, key=lambda game: (game.day, game.number), default=None)
    featured = featured_game(situation)
    latest = situation.latest_game
    scores = [game for game in edition.days[day_key(latest)] if game.result] if latest else []
    last = last_own or latest
    alive = _still_in_a_knockout(edition)
    field = [team for at, team in enumerate(alive) if at < _MOST_IN_FIELD or team.id in followed]
    facts = {
        "status": progress(situation),
        "title_text": title_text(situation),
        "honours": honours(situation),
        "awards": _awards(edition),
        "featured": featured and board_facts(edition, featured),
        "is_own": next_own is not None,
        "waiting": {team: news for team in followed if (news := waiting_news(situation, team))},
        "last": last,
        "last_is_own": last_own is not None,
        "story": last and game_story(situation, last, edition.past_races),
        "scores": sorted(scores, key=lambda game: not edition.is_mine(game))[:_MOST_GAMES],
        "to_come": _to_come(edition, featured),
        "scorers": {team: _top_scorers(edition, team) for team in followed[:_MOST_TEAMS]},
        "series": _series_in_play(edition),
        "tables": _side_tables(edition),
        "field": field,
        "others_in": len(alive) - len(field),
    }
    return Page("site/front.html", "index", facts)


def _awards(edition: Edition) -> Table | None:
    won = None if edition.situation.champion is None else awards(edition.situation)
    return awards_table(edition.competition, won) if won and won.mvp else None


def _top_scorers(edition: Edition, team: int) -> Table:
    best = leaders(player_seasons(edition.competition, counted_games(edition.situation), team))[:_MOST_SCORERS]
    columns = pick(season_columns(edition.competition), "name", "games", "average")
    return make_table("", changed(columns, "average", strong=always), best)


def _to_come(edition: Edition, featured: Game | None) -> list[Game]:
    return [game for game in edition.situation.unplayed[: _MOST_TO_COME + 1] if game != featured][:_MOST_TO_COME]


def _series_in_play(edition: Edition) -> list[SeriesState]:
    """Those of the round under way, a followed team's first."""
    key = next((game.series for game in edition.situation.unplayed), None)
    if key is None:
        return []
    states = [edition.situation.series[one.key] for one in edition.situation.series[key].round.series]
    states = [state for state in states if state.games and len(state.series.hosts) > 1]
    return sorted(states, key=lambda state: not edition.is_mine(state.games[0]))[:_MOST_SERIES]


def _still_in_a_knockout(edition: Edition) -> list[Entrant]:
    if edition.competition.format.opening is not None:
        return []
    return sorted(
        (edition.entrants[team] for team in still_in(edition.situation)), key=lambda one: (one.seed or 0, one.id)
    )


def _side_tables(edition: Edition) -> list[Table]:
    """The followed teams' divisions, or else the top of every table."""
    competition, followed = edition.competition, edition.followed
    if competition.format.opening is None:
        return []
    by: Grouping = "division" if followed else "conference"
    tables = list(standings_tables(edition.situation, by).values())
    tables = ([rows for rows in tables if any(one.entrant.id in followed for one in rows)] or tables)[:_MOST_TABLES]
    shown = []
    for rows in tables:
        first = rows[0].entrant
        title = division_title(competition, first) if by == "division" else table_title(competition, first.table)
        top = [one for one in rows if one.rank <= _MOST_ROWS // len(tables) or one.entrant.id in followed]
        columns = pick(standings_columns(edition.situation, top), "rank", "name", "wins", "losses", "games_behind")
        table = make_table(title or "Standings", changed(columns, "games_behind", shown=True), top)
        shown.append(marked(table, followed))
    return shown

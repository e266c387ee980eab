"""Write the usual forum posts: one for a game, and one for a day."""

from league.competition.facts import Game
from league.competition.progress.earlier_days import situation_through
from league.competition.situation import Situation
from league.errors import GameError
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.box_scores import box_score
from league.reports.views.games.figures import figures_text
from league.reports.views.games.game_lists import games_table, user_notes_blocks
from league.reports.views.games.game_titles import game_text, user_note_blocks, where_text
from league.reports.views.games.line_scores import line_score
from league.reports.views.games.plays_as import plays_as_blocks
from league.reports.views.selection import Selection, period_text, select_games, teams_text
from league.reports.views.standings.standings_tables import standings_blocks
from league.reports.views.stories.called_games import box_view
from league.reports.views.stories.game_story import story_blocks
from league.reports.views.stories.move_news import day_notes
from league.reports.views.stories.pairings import next_blocks
from league.reports.views.stories.round_post import games_in_brief, seeded_line_score
from league.reports.views.wording import day_text, make_document
from league.stats.big_nights import big_nights
from league.stats.team_status import games_so_far

_MOST_BIG_NIGHTS = 5


def latest_game(situation: Situation, selection: Selection) -> Game:
    """Return the last selected game that was played. If the selection has only a start day, return the first."""
    games = select_games(situation, selection)
    played = [game for game in games if game.score] or [game for game in games if game.result]
    if not played:
        whose = f" by {teams_text(situation, selection)}" if selection.teams else ""
        when = period_text(selection) or "yet"
        raise GameError(f"{situation.competition.name} has no game played{whose} {when}, so there is nothing to post.")
    if selection.since is None and selection.until is None:
        played = _without_early_games(situation, selection.teams, played) or played
    pick = min if selection.since is not None and selection.until is None else max
    return pick(played, key=lambda game: game.playing_order)


def _without_early_games(situation: Situation, teams: tuple[int, ...], games: list[Game]) -> list[Game]:
    """Leave out the games that were played ahead of schedule, for these teams or for the whole league."""
    if not teams:
        return [game for game in games if game.day <= situation.day_reached]
    numbers = {game.number for team in teams for game in games_so_far(situation, team)}
    return [game for game in games if game.number in numbers]


def game_post(situation: Situation, game: Game) -> Document:
    """Return the post for a game, or its preview if it has not been played."""
    if game.score is None:
        return box_view(situation, game)
    return Document(game_text(situation, game), where_text(situation, game), _game_blocks(situation, game))


def day_post(situation: Situation, selection: Selection) -> Document:
    """Return a day's results, the games of the selected or followed teams in full, and what comes next."""
    latest = latest_game(situation, selection)
    situation = situation_through(situation, latest.day)
    teams = selection.teams or situation.competition.followed
    games = [game for game in situation.in_playing_order if game.day == latest.day]
    featured = [game for game in games if game.score and any(map(game.involves, teams))]
    if latest.series or situation.competition.kind == "tournament":
        blocks = _round_day(situation, games, featured, selection)
    else:
        blocks = _season_day(situation, games, featured, selection._replace(teams=teams))
    document = make_document(situation, day_text(latest), blocks, selection.teams)
    return document._replace(subtitle="")


def _round_day(situation: Situation, games: list[Game], featured: list[Game], selection: Selection) -> list[Block]:
    """Tell each game of a day of a tournament or the playoffs once: the featured ones in full, and then the others."""
    blocks = [block for game in featured for block in _game_blocks(situation, game, game_text(situation, game))]
    blocks += games_in_brief(situation, [game for game in games if game.result and game not in featured])
    blocks += day_notes(situation, games[0].day)
    if games[0].series is None:
        teams = selection.teams or situation.competition.followed
        blocks += standings_blocks(situation, Selection(teams=teams, by=selection.by))
    return [*blocks, *next_blocks(situation)]


def _season_day(situation: Situation, games: list[Game], featured: list[Game], selection: Selection) -> list[Block]:
    day, teams = games[0].day, selection.teams
    blocks: list[Block] = [games_table(situation, games, "Scores", days=False)]
    blocks += user_notes_blocks(situation, [game for game in games if game not in featured])
    blocks += _big_nights_blocks(situation, [game for game in games if game.score])
    blocks += day_notes(situation, day)
    for game in featured:
        blocks += _game_blocks(situation, game, game_text(situation, game))
    blocks += standings_blocks(situation, Selection(teams=teams, by=selection.by))
    if coming := _next_games(situation, teams, day):
        blocks.append(Notes("Next", [f"{day_text(game)}: {game_text(situation, game)}" for game in coming]))
    return blocks


def _game_blocks(situation: Situation, game: Game, title: str = "") -> list[Block]:
    assert game.score
    players = box_score(situation.competition, game).blocks
    score = seeded_line_score(situation, game) if title and game.series else line_score(situation, game, game.score)
    why = plays_as_blocks(situation.competition, game)
    return [
        score._replace(title=title),
        *why,
        *story_blocks(situation, game),
        *players,
        *user_note_blocks(situation, game),
    ]


def _big_nights_blocks(situation: Situation, games: list[Game]) -> list[Block]:
    """List the day's best stat lines that are news, triple-doubles first."""
    nights = [(night, game) for game in games for night in big_nights(situation, game)]
    nights.sort(key=lambda pair: pair[0].rank)
    lines = []
    for night, game in nights[:_MOST_BIG_NIGHTS]:
        team = situation.competition.entrants[(game.visitor, game.home)[night.side]]
        lines.append(f"{night.line.name}, {team.name}: {figures_text(night.line, night.season_highs)}.")
    return [Notes("Big nights", lines)] if lines else []


def _next_games(situation: Situation, teams: tuple[int, ...], day: int) -> list[Game]:
    later = [game for game in situation.unplayed if game.day > day]
    first = {next((game.number for game in later if game.involves(team)), None) for team in teams}
    return [game for game in later if game.number in first]

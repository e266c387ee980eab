"""Preview a game before it is played: the matchup, the odds and the earlier meetings."""

from engine.commentary.team_names import team_name
from engine.odds.pregame import home_win_chance
from engine.rules.matchup import HOME, VISITOR
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.columns import make_table
from league.reports.views.document import Block, Notes, mark_followed
from league.reports.views.games.game_lists import games_table
from league.reports.views.games.line_scores import side_columns, win_chance_column
from league.reports.views.games.plays_as import plays_as_blocks
from league.reports.views.wording import matchup_text, record_text
from league.stats.totals import totals

_MAX_MEETINGS = 12  # only the latest ones are listed


def preview(situation: Situation, game: Game) -> list[Block]:
    competition = situation.competition
    if competition.is_drafting:
        return plays_as_blocks(competition, game)
    setup = setup_of(competition, game)
    chance = win_chance_column("chance", "Chance", "The exact chance of winning", home_win_chance(setup))
    table = make_table("Before the tip", [*side_columns(situation, game), chance], (VISITOR, HOME))
    table = mark_followed(table, competition.followed)
    return [table, *plays_as_blocks(competition, game), Notes("", [matchup_text(setup)]), _meetings(situation, game)]


def _meetings(situation: Situation, game: Game) -> Block:
    met = [
        one for one in situation.played if one.day <= game.day and {one.visitor, one.home} == {game.visitor, game.home}
    ]
    if not met:
        return Notes("", ["This is their first meeting."])
    leader = max((game.visitor, game.home), key=lambda team: totals(team, met).wins)
    record = totals(leader, met)
    name = situation.competition.entrants[leader].name
    standing = "level at" if record.wins == record.losses else f"{name} {team_name(name).agree('lead')}"
    title = f"Earlier meetings: {standing} {record_text(record.wins, record.losses)}"
    return games_table(situation, met[-_MAX_MEETINGS:], title)

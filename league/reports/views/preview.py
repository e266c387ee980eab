"""What there is to say of a game before it is played: the matchup, the odds and the earlier meetings."""

from engine.odds import home_win_chance
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Cell, Column, Notes, Table, marked, plain_row
from league.reports.views.game_lists import games_table
from league.reports.views.wording import game_records, matchup_text, odds_text, record_text, team_cell
from league.stats.team_status import counts_series, record_at
from league.stats.totals import totals

_MOST_MEETINGS = 12  # the latest


def preview(situation: Situation, game: Game) -> list[Block]:
    competition = situation.competition
    setup = setup_of(competition, game)
    home_win = home_win_chance(setup)
    teams = [competition.entrants[team] for team in (game.visitor, game.home)]
    columns = [Column("", False), Column("Series" if counts_series(situation, game) else "Record")]
    heading, records = game_records(competition, game)
    columns += [Column(heading), Column("Chance")]
    rows = [
        plain_row(
            team_cell(team),
            record_text(*record_at(situation, game, team.id)),
            plays_as,
            Cell(odds_text(chance), chance > 0.5),
        )
        for team, plays_as, chance in zip(teams, records, (1 - home_win, home_win), strict=True)
    ]
    table = marked(Table("Before the tip", columns, rows), competition.followed)
    return [table, Notes("", [matchup_text(setup)]), _meetings(situation, game)]


def _meetings(situation: Situation, game: Game) -> Block:
    met = [
        one for one in situation.played if one.day <= game.day and {one.visitor, one.home} == {game.visitor, game.home}
    ]
    if not met:
        return Notes("", ["This is their first meeting."])
    leader = max((game.visitor, game.home), key=lambda team: totals(team, met).wins)
    record = totals(leader, met)
    standing = "level at" if record.wins == record.losses else f"{situation.competition.entrants[leader].name} lead"
    title = f"Earlier meetings: {standing} {record_text(record.wins, record.losses)}"
    return games_table(situation, met[-_MOST_MEETINGS:], title)

"""List the players who will dress for a game, with that night's roles and their averages so far."""

from engine.players.plays import lineups
from engine.rules.matchup import ROLES
from league.competition.attendance import rosters_of
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.columns import Column, adjust, make_table, pick
from league.reports.views.document import Table
from league.reports.views.players.player_columns import season_columns
from league.reports.views.players.player_wording import role_text
from league.stats.players import PlayerSeason, counted_games, player_seasons

_FIGURES = "games", "rebounds_per_game", "assists_per_game", "average"


def lineup_tables(situation: Situation, game: Game) -> list[Table]:
    """Return a table for each team that has cards. The role holders come first."""
    competition, tables = situation.competition, []
    both = lineups(setup_of(competition, game), rosters_of(competition, game))
    for team, lineup in zip((game.visitor, game.home), both, strict=True):
        if cards := competition.team_in(game, team).cards:
            roles: dict[int, str] = {}
            for role, holder in zip(ROLES, lineup.roles, strict=True):
                if holder is not None:
                    roles.setdefault(cards[holder].serial, role)
            dressed = dict.fromkeys([*roles, *(cards[player].serial for player in lineup.dressed)])
            tables.append(_lineup_table(situation, team, list(dressed), roles))
    return tables


def _lineup_table(situation: Situation, team: int, dressed: list[int], roles: dict[int, str]) -> Table:
    """Return one team's table. `dressed` and `roles` go by the cards' serials."""
    competition = situation.competition
    by_serial = {one.player: one for one in player_seasons(competition, counted_games(situation), team)}
    seasons = [by_serial[serial] for serial in dressed]
    columns = adjust(season_columns(competition, seasons), "average", heading="Pts")
    role: Column[PlayerSeason] = Column(
        "role", "Role", "The role in this game", lambda one: role_text(roles.get(one.player, "")), numeric=False
    )
    name = competition.entrants[team].name
    return make_table(name, [*pick(columns, "name"), role, *pick(columns, *_FIGURES)], seasons)

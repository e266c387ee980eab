"""Calculate a season's digest from its games."""

from collections import Counter
from collections.abc import Iterator

from league.competition.card_seasons import season_of, with_season
from league.competition.facts import Competition
from league.competition.progress.placings import placings
from league.competition.ranking.tally import Tally
from league.competition.resolver import resolve
from league.competition.situation import SeriesState, Situation
from league.real_leagues.franchises import franchise_key
from league.real_leagues.leagues import league_of
from league.real_leagues.team_colors import colors_of
from league.real_leagues.teams import teams_of
from league.stats.awards import Awards
from league.stats.digest import Digest, Meeting, PlayerYear, TeamYear
from league.stats.feats import season_feats
from league.stats.player_statistics import GAME_COUNTS, STATISTICS
from league.stats.players import (
    PlayerSeason,
    counted_games,
    has_opening_stage,
    later_games,
    player_seasons,
    seasons_by_card,
)


def players_by_stage(situation: Situation) -> list[list[PlayerSeason]]:
    """Return the players' seasons for the games that count for the leaders, and then for the later games."""
    return [player_seasons(situation.competition, games(situation)) for games in (counted_games, later_games)]


def digest_of_facts(competition: Competition) -> Digest:
    """Resolve a competition and return its digest."""
    return digest_of(resolve(competition))


def digest_of(situation: Situation) -> Digest:
    competition, champion = situation.competition, situation.champion
    year, players = competition.year, players_by_stage(situation)
    league = league_of(competition.format.league) if year else None
    real = next(team for team in teams_of(year, league.key) if team.is_champion) if year and league else None
    mvp = Awards(situation).mvp
    runner_up, final = _final(situation)
    return Digest(
        name=competition.name,
        title=competition.shown_title,
        year=year,
        league=league.name if league else None,
        label=league.label(year) if league and year else None,
        has_opening_stage=has_opening_stage(competition),
        champion=champion,
        runner_up=runner_up,
        final=final,
        real_champion=real.name if real else None,
        real_champions_franchise=real.franchise if real else None,
        mvp=mvp.name if mvp else None,
        mvps_team=mvp.team if mvp else None,
        mvps_card=mvp.player if mvp else None,
        teams=list(_teams(situation)),
        meetings=_meetings(situation),
        statistics=[statistic.key for statistic in STATISTICS + GAME_COUNTS],
        players=_players(situation),
        feats=season_feats(situation, players),
    )


def _playoffs(situation: Situation) -> list[SeriesState]:
    """Return every series that was needed, except those of the play-in."""
    return [state for state in situation.series.values() if state.round.stage != "play-in" and not state.needless]


def _decided_series(situation: Situation) -> list[SeriesState]:
    """Return the playoff series that were played to the end, except the games of a round robin."""
    pool_games = situation.competition.format.pool_games
    return [one for one in _playoffs(situation) if one.finished and one.games and one.series.key not in pool_games]


def _teams(situation: Situation) -> Iterator[TeamYear]:
    competition, series, decided = situation.competition, _playoffs(situation), _decided_series(situation)
    size = len(competition.entrants)
    tally = situation.standings.tally if has_opening_stage(competition) else Tally(size, situation.games)
    playoffs = Tally(size, (game for state in series for game in state.games))
    qualified = {team for state in series for team in state.teams}
    places = {placing.team: placing for placing in placings(situation)}
    won, lost = Counter(state.winner for state in decided), Counter(state.loser for state in decided)
    for team, entrant in enumerate(competition.entrants):
        yield TeamYear(
            franchise=franchise_key(competition, entrant),
            code=entrant.code,
            name=entrant.name,
            colors=str(colors_of(entrant)),
            owner=entrant.owner,
            followed=team in competition.followed,
            rating=_last_rating(situation, team),
            wins=tally.wins[team],
            losses=tally.losses[team],
            points_for=tally.points_for[team],
            points_against=tally.points_against[team],
            place=places[team].place,
            reached=places[team].exit,
            in_playoffs=team in qualified,
            playoff_wins=playoffs.wins[team],
            playoff_losses=playoffs.losses[team],
            series_won=won[team],
            series_lost=lost[team],
        )


def _last_rating(situation: Situation, team: int) -> int:
    """Return the rating with which a team played its last game, or today's if it has played none."""
    competition = situation.competition
    played = [game for game in situation.games_of[team] if game.score]
    return competition.team_in(played[-1], team).rating if played else competition.entrants[team].rating


def _meetings(situation: Situation) -> list[Meeting]:
    counted = situation.opening_games if has_opening_stage(situation.competition) else situation.games
    wins = Counter((game.winner, game.loser) for game in counted)
    playoffs = Counter((game.winner, game.loser) for state in _playoffs(situation) for game in state.games)
    series = Counter((state.winner, state.loser) for state in _decided_series(situation))
    pairs = sorted(
        (winner, loser) for winner, loser in {*wins, *playoffs, *series} if winner is not None and loser is not None
    )
    return [
        Meeting(winner=pair[0], loser=pair[1], wins=wins[pair], playoff_wins=playoffs[pair], series=series[pair])
        for pair in pairs
    ]


def _players(situation: Situation) -> list[PlayerYear]:
    def totals(season: PlayerSeason) -> list[int | None]:
        return [season.totals[statistic.key] for statistic in STATISTICS + GAME_COUNTS]

    def partly_kept(season: PlayerSeason) -> dict[str, int]:
        kept = season.games_kept.items()
        return {key: games for key, games in kept if games < season.games and season.totals[key] is not None}

    def first_team(season: PlayerSeason) -> int:
        code = season.id.rpartition("-")[0]
        return next((one.id for one in situation.competition.entrants if one.code == code), season.team)

    def second_card(season: PlayerSeason) -> int | None:
        if not season.card.lasting_id or season.card.person is None:
            return None
        entered_as = {one.id for one in counted if one.card.person == season.card.person and not one.card.lasting_id}
        return season_of(season.id) if entered_as and season.id not in entered_as else None

    counted, later = (
        seasons_by_card(situation.competition, games(situation)) for games in (counted_games, later_games)
    )
    played = [(one, after) for one, after in zip(counted, later, strict=True) if one.log or after.log]
    # A career lists a traded player's teams in the order of their last games.
    played.sort(key=lambda pair: (pair[1].log or pair[0].log)[-1].game.day)
    return [
        PlayerYear(
            person=one.card.person,
            name=with_season(one.card.name, second_card(one)),
            team=one.team,
            card=one.player,
            age=one.card.age,
            games=one.games,
            totals=totals(one),
            partly_kept=partly_kept(one),
            later_games=after.games,
            later_totals=totals(after) if after.log else [],
            later_partly_kept=partly_kept(after),
            first_team=first_team(one),
            second_card=second_card(one),
        )
        for one, after in played
    ]


def _final(situation: Situation) -> tuple[int | None, str]:
    """Return the runner-up and the result of the final. The result is empty if there was no final."""
    champion = situation.champion
    if champion is None:
        return None, ""
    last = situation.deciding_series
    if last is None or last.loser is None:
        return placings(situation)[1].team, ""
    if last.series.is_single_game and (score := last.games[0].score):
        return last.loser, f"{score.points_of(champion)}-{score.points_of(last.loser)}"
    return last.loser, f"{max(last.wins)}-{min(last.wins)}"

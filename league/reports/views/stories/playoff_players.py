"""Write about the players of the playoffs: the stars who were missed, and those who did the most."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.commentary.player_names import short_names, surname
from engine.players.cards import Card
from league.competition.attendance import absent_regulars
from league.competition.facts import Game
from league.competition.situation import SeriesState, Situation
from league.reports.views.games.figures import averages_text, figures_text
from league.reports.views.prose import Voice, in_period, in_words, series_name
from league.reports.views.stories.game_angles import star_exits
from league.reports.views.stories.game_news import game_when
from league.reports.views.stories.news import NewsItem, news_item
from league.reports.views.stories.series_story import leader_first, went_the_distance
from league.reports.views.wording import record_text, winning_score
from league.stats.honor_formulas import impact
from league.stats.players import PlayerSeason, later_games, player_seasons
from league.stats.team_status import won_lost
from league.text import join_all

_STAR_SHARE = 15  # a player with this percentage of the team's points is a star


class _Absence(NamedTuple):
    """Holds the games of a lost series that one of the loser's stars missed."""

    state: SeriesState
    card: Card
    missed: list[Game]
    is_injury: bool


def absence_news(situation: Situation, series: Sequence[SeriesState], voice: Voice) -> list[NewsItem]:
    """Describe the series that were lost without a star, the costliest absence first and one to a series."""
    pool_games = situation.competition.format.pool_games
    decided = [state for state in series if state.finished and state.series.key not in pool_games]
    costliest = [max(found, key=_cost) for state in decided if (found := list(_costly_absences(situation, state)))]
    return [_absence_item(situation, one, voice) for one in sorted(costliest, key=_cost, reverse=True)]


def exit_news(situation: Situation, series: Sequence[SeriesState], voice: Voice) -> list[NewsItem]:
    """Describe the stars who were hurt during a game that would end their series, and that their teams lost.

    The latest comes first.
    """
    items, pool_games = [], situation.competition.format.pool_games
    for state in reversed(series):
        is_decider = went_the_distance(state) or (state.series.is_single_game and state.series.key not in pool_games)
        if not (is_decider and state.finished):
            continue
        (winner, loser), game = leader_first(state), state.games[-1]
        for kind, side, card, period in star_exits(situation.competition, game):
            if kind == "hurt" and card.name and side == (loser == game.home):
                result = f"{voice[loser].club} lost {winning_score(game)} to {voice[winner].club}"
                clause = f"{card.name} was hurt {in_period(period)} as {result} {game_when(situation, game)}"
                items.append(news_item(clause, loser, game))
    return items


def star_news(situation: Situation, voice: Voice) -> list[NewsItem]:
    """Say who did the most after the opening stage. Without one, the recap's paragraph on the players covers it."""
    players = [one for one in player_seasons(situation.competition, later_games(situation)) if one.log]
    if not players:
        return []
    introduced: dict[str, str] = {}  # names by player id

    def name(one: PlayerSeason) -> str:
        is_new = one.id not in introduced
        introduced[one.id] = one.name
        return f"{one.name} of {voice[one.team].club}" if is_new else short_names(introduced.values())[one.name]

    items = []
    if (scorer := _sole_leader(players, "points")) and scorer.games > 1:
        clause = f"{name(scorer)} scored the most, {scorer.points} in {in_words(scorer.games)} games"
        items.append(news_item(f"{clause}, averaging {averages_text(scorer).removesuffix(' a game')}", scorer.team))
    deeds: dict[str, list[str]] = defaultdict(list)  # by player id
    for key in ("rebounds", "assists"):
        if (one := _sole_leader(players, key)) and one.games > 1:
            deeds[one.id].append(f"the most {key} ({one.total(key)})")
    clauses = [f"{name(one)} had {join_all(deeds[one.id])}" for one in players if one.id in deeds]
    items += [news_item(", and ".join(clauses))] if clauses else []
    nights = [(one, night) for one in players for night in one.log]
    star, (game, line, team) = max(nights, key=lambda pair: impact(pair[1].line._asdict()))
    against = f"against {voice[game.opponent(team)].place} {game_when(situation, game)}"
    outcome = "" if game.winner == team else ", and it was not enough"
    clause = f"The finest single game belonged to {name(star)}: {figures_text(line)} {against}{outcome}"
    return [*items, news_item(clause, team, game)]


def _sole_leader(players: Sequence[PlayerSeason], key: str) -> PlayerSeason | None:
    most = max(one.total(key) for one in players)
    leaders = [one for one in players if one.total(key) == most]
    return leaders[0] if most and len(leaders) == 1 else None


def _costly_absences(situation: Situation, state: SeriesState) -> Iterator[_Absence]:
    """Yield the loser's stars without whom it had a losing record, and a worse one than with them."""
    competition, games = situation.competition, state.games
    if not games or not all(game.score for game in games):
        return
    loser, cards, missed = leader_first(state)[1], {}, defaultdict(list)
    for game in games:
        for card in absent_regulars(competition, game)[loser == game.home]:
            if card.share >= _STAR_SHARE:
                cards[card.serial] = card
                missed[card.serial].append(game)
    for serial, without in missed.items():
        wins, losses = won_lost(loser, without)
        is_worse = wins * len(games) < state.games_won(loser) * len(without)
        if losses > wins and (is_worse or len(without) == len(games)):
            is_injury = all(serial in competition.team_in(game, loser).injured for game in without)
            yield _Absence(state, cards[serial], without, is_injury)


def _cost(absence: _Absence) -> tuple[bool, float]:
    return absence.is_injury, absence.card.share * len(absence.missed) / len(absence.state.games)


def _absence_item(situation: Situation, absence: _Absence, voice: Voice) -> NewsItem:
    state, card, missed, is_injury = absence
    winner, loser = leader_first(state)
    where, rival = series_name(situation, state.series.key), voice[winner].club
    if len(missed) == len(state.games):
        player = f"the injured {card.name}" if is_injury else card.name
        return news_item(f"{voice[loser].club} lost to {rival} in {where} without {player}", loser)
    games = f"{in_words(len(missed))} games" if len(missed) > 1 else f"game {missed[0].index}"
    if len(missed) > 1 and missed == state.games[-len(missed) :]:
        games = f"the last {games}"
    with_star = won_lost(loser, (game for game in state.games if game not in missed))
    records = f"{record_text(*with_star)} with {surname(card.name)} and {record_text(*won_lost(loser, missed))} without"
    clause = f"{card.name} missed {games} of {where}{' with an injury' * is_injury}"
    return news_item(f"{clause}; {voice[loser].club} went {records}, and lost to {rival}", loser)

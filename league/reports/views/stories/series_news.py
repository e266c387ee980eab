"""Write a recap's paragraphs about the bracket: who advanced, and which results were upsets."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from engine.commentary.team_names import TeamName
from league.competition.situation import SeriesState, Situation
from league.reports.views.prose import Voice, nth, round_name, series_name
from league.reports.views.stories.game_meaning import pool_record
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.wording import record_text, series_title
from league.text import count_of, join_all

_MAX_ROUNDS = 5  # only the latest rounds are described
_MAX_SERIES = 8  # in one round; a field of 512 teams begins with 256 series
_MAX_UPSETS = 3


def series_text(situation: Situation, state: SeriesState, voice: Voice | None = None) -> str:
    """Say how a series that has begun stands, as in `Bulls beat Jazz 4-2` or `Bulls lead Jazz 2-1`."""
    wins = {team: state.games_won(team) for team in state.teams if team is not None}
    ahead, behind = sorted(wins, key=lambda team: (team != state.winner, -wins[team]))
    first, second = (
        voice[team].club if voice else situation.competition.entrants[team].name for team in (ahead, behind)
    )
    if not state.finished:
        tally, level = record_text(wins[ahead], wins[behind]), wins[ahead] == wins[behind]
        return f"{first} and {second} are level at {tally}" if level else f"{first} lead {second} {tally}"
    return f"{first} {_win_clause(state, second)}"


def series_line(situation: Situation, key: str) -> str:
    """Say how a series stands after its title, as in `Finals: Bulls lead Jazz 2-1`."""
    return f"{series_title(situation, key)}: {series_text(situation, situation.series[key])}"


def series_topic(situation: Situation, series: Sequence[SeriesState], voice: Voice) -> Topic:
    """Describe these series round by round."""
    items = []
    for round_, group in groupby(series, key=lambda state: state.round):
        states = list(group)
        if states[0].series.key in situation.competition.format.pool_games:
            items.append(news_item(f"In {round_name(round_.title)}, {_pool_records(situation, states, voice)}"))
            continue
        clauses = [series_text(situation, state, voice) for state in states[:_MAX_SERIES]]
        rest = f", with {count_of(len(states) - len(clauses), 'more pairing')} besides" if states[_MAX_SERIES:] else ""
        where = series_name(situation, states[0].series.key) if len(states) == 1 else round_name(round_.title)
        items.append(
            news_item(f"In {where}, {join_all(clauses)}{rest}", states[0].winner if len(states) == 1 else None)
        )
    return Topic("The playoffs" if situation.competition.kind == "season" else "The bracket", items[-_MAX_ROUNDS:])


def series_upsets(situation: Situation, series: Sequence[SeriesState], voice: Voice) -> list[NewsItem]:
    """Describe the series won by a lower seed with a worse record, the widest gap in seeds first."""
    record = situation.standings.tally.percentage
    found = []
    for state in series:
        winner, loser = state.winner, state.loser
        if state.series.key in situation.competition.format.pool_games:
            continue
        if winner is not None and loser is not None and record(winner) < record(loser) and state.games[-1].score:
            seed, loser_seed = (state.seeds[state.teams.index(team)] or 0 for team in (winner, loser))
            if seed > loser_seed + 1:
                found.append((seed - loser_seed, state, winner, seed, _seeded(voice[loser], loser_seed)))
    found.sort(key=lambda one: -one[0])
    openings = ("The biggest shock came in", "In", "And in")
    items: list[NewsItem] = []
    previous_round = ""
    for opening, (gap, state, winner, seed, loser_name) in zip(openings, found[:_MAX_UPSETS], strict=False):
        where = series_name(situation, state.series.key)
        where, previous_round = "the same round" if where == previous_round else where, where
        result = f"{_seeded(voice[winner], seed)} {_win_clause(state, loser_name)}"
        clause = f"{opening} {where},{'' if items else ' where'} {result}"
        items.append(news_item(clause, winner, state.games[-1], gap))
    return items


def _seeded(name: TeamName, seed: int) -> str:
    article = "the " if name.club.startswith("the ") else ""
    return f"{article}{'top' if seed == 1 else nth(seed)}-seeded {name.headline}"


def _pool_records(situation: Situation, states: list[SeriesState], voice: Voice) -> str:
    last = max((game for state in states for game in state.played), key=lambda game: game.day)
    wins = Counter(game.winner for state in states for game in state.games)
    sections = {team: state.series.section or "" for state in states for team in state.teams if team is not None}
    teams = sorted(sections, key=lambda team: (sections[team], -wins[team]))
    records = [(voice[team].club, pool_record(situation, team, last)) for team in teams]
    return join_all([f"{club}{'' if at else ' went'} {record}" for at, (club, record) in enumerate(records)])


def _win_clause(state: SeriesState, loser: str) -> str:
    """Say how the winner of a series won it, as in `swept Jazz 4-0`."""
    played = state.played
    if not any(game.score for game in played):
        return f"beat {loser} by forfeit"
    if len(state.series.hosts) == 1 and (score := played[0].score):
        fewer, more = sorted((score.visitor_points, score.home_points))
        return f"beat {loser} {more}-{fewer}"
    wins = state.games_won(state.winner)
    return f"{'swept' if wins == len(played) > 2 else 'beat'} {loser} {record_text(wins, len(played) - wins)}"

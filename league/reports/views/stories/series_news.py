"""Write a recap's paragraphs about the bracket: who advanced, and which results were upsets."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from engine.commentary.team_names import team_name
from league.competition.situation import SeriesState, Situation
from league.reports.views.prose import Voice, round_name, series_name
from league.reports.views.stories.game_meaning import pool_record
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.stories.series_story import (
    after_trailing,
    leader_first,
    seeded_name,
    upsets_among,
    win_clause,
)
from league.reports.views.wording import record_text, series_title
from league.text import count_of, join_all

_MAX_ROUNDS = 5  # only the latest rounds are described
_MAX_SERIES = 8  # in one round; a field of 512 teams begins with 256 series
_MAX_UPSETS = 3


def series_text(situation: Situation, state: SeriesState, voice: Voice | None = None, as_headline: bool = False) -> str:
    """Say how a series that has begun stands, as in `Bulls beat Jazz 4-2` or `Bulls lead Jazz 2-1`."""
    teams = leader_first(state)
    first, second = (situation.competition.entrants[team].name for team in teams)
    agree = team_name(first).agree
    if voice:
        first, second = (voice[team].headline if as_headline else voice[team].club for team in teams)
    if state.finished:
        verb, _, rest = win_clause(state, second).partition(" ")
        return f"{first} {agree(verb.replace('swept', 'sweep')) if as_headline else verb} {rest}"
    tally = record_text(max(state.wins), min(state.wins))
    if state.wins[0] == state.wins[1]:
        return f"{first} and {second} are level at {tally}"
    return f"{first} {agree('lead')} {second} {tally}"


def series_line(situation: Situation, key: str) -> str:
    """Say how a series stands after its title, as in `Finals: Bulls lead Jazz 2-1`."""
    return f"{series_title(situation, key)}: {series_text(situation, situation.series[key])}"


def series_topic(
    situation: Situation, series: Sequence[SeriesState], voice: Voice, latest_first: bool = False
) -> Topic:
    """Describe these series round by round."""
    items = []
    for round_, group in groupby(series, key=lambda state: state.round):
        states = list(group)
        if states[0].series.key in situation.competition.format.pool_games:
            items.append(news_item(f"In {round_name(round_.title)}, {_pool_records(situation, states, voice)}"))
            continue
        clauses = [_listed(situation, state, voice, len(states) > 1) for state in states[:_MAX_SERIES]]
        rest = f", with {count_of(len(states) - len(clauses), 'more pairing')} besides" if states[_MAX_SERIES:] else ""
        where = series_name(situation, states[0].series.key) if len(states) == 1 else round_name(round_.title)
        items.append(
            news_item(f"In {where}, {join_all(clauses)}{rest}", states[0].winner if len(states) == 1 else None)
        )
    items = items[-_MAX_ROUNDS:]
    title = "The playoffs" if situation.competition.kind == "season" else "The bracket"
    return Topic(title, items[::-1] if latest_first else items)


def _listed(situation: Situation, state: SeriesState, voice: Voice, is_one_of_many: bool) -> str:
    """Describe a series in a list. A list of single games has no scores, since the results below it have them."""
    if is_one_of_many and state.series.is_single_game and state.games[0].score:
        return " beat ".join(voice[team].club for team in leader_first(state))
    return series_text(situation, state, voice)


def series_upsets(
    situation: Situation, series: Sequence[SeriesState], voice: Voice, by_team: bool = False
) -> list[NewsItem]:
    """Describe the series won by a lower seed with a worse record, the widest gap in seeds first.

    With `by_team`, a team's other upsets follow its biggest one, in the order of play.
    """
    upsets = upsets_among(situation, series)[:_MAX_UPSETS]
    has_biggest = len(upsets) > 1 and upsets[1].gap < upsets[0].gap
    if by_team:
        winners = [one.winner for one in upsets]
        upsets[1:] = sorted(upsets[1:], key=lambda one: (winners.index(one.winner), one.state.first_number))
    items, previous_round = list[NewsItem](), ""
    for gap, state, winner, loser in upsets:
        where = series_name(situation, state.series.key)
        where, previous_round = "the same round" if where == previous_round else where, where
        victor, victim = (seeded_name(situation, state, team, voice) for team in (winner, loser))
        result, earlier = win_clause(state, victim), sum(item.team == winner for item in items)
        if earlier == 1:
            clause = f"{voice[winner].club} also {result} in {where}"
        elif earlier:
            clause = f"And in {where}, {voice[winner].agree('they')} {result}"
        elif has_biggest and not items:
            clause = f"The biggest shock came in {where}, where {victor} {result}"
        else:
            clause = f"In {where}, {victor} {result}"
        items.append(news_item(clause + after_trailing(state), winner, state.games[-1], gap))
    return items


def _pool_records(situation: Situation, states: list[SeriesState], voice: Voice) -> str:
    last = max((game for state in states for game in state.played), key=lambda game: game.day)
    wins = Counter(game.winner for state in states for game in state.games)
    sections = {team: state.series.section or "" for state in states for team in state.teams if team is not None}
    teams = sorted(sections, key=lambda team: (sections[team], -wins[team]))
    records = [(voice[team].club, pool_record(situation, team, last)) for team in teams]
    return join_all([f"{club}{'' if at else ' went'} {record}" for at, (club, record) in enumerate(records)])

"""Write a recap of a competition so far, or of some of its days, as a sports page would."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.commentary.storyline import STREAK
from engine.commentary.team_names import team_name
from league.competition.facts import Game
from league.competition.progress.placings import still_in
from league.competition.situation import Situation
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.game_lists import listed_games
from league.reports.views.prose import (
    Voice,
    games_gap,
    in_words,
    nth,
    on_day,
    paragraph,
    race_name,
    series_name,
    voice_for_all_teams,
)
from league.reports.views.selection import EVERYTHING, Selection, first_day, make_selection_document, period_text
from league.reports.views.stories.game_news import best_games_topic, extremes_topic, game_upsets, streak_topic
from league.reports.views.stories.move_news import moves_topic
from league.reports.views.stories.news import NewsItem, Topic
from league.reports.views.stories.player_news import player_topic
from league.reports.views.stories.playoff_story import playoff_topics, title_news
from league.reports.views.stories.race_news import clinch_topic, race_topics
from league.reports.views.stories.recap_facts import NO_RECORDS, Records, recap_facts
from league.reports.views.stories.record_news import record_topic
from league.reports.views.stories.series_news import series_text
from league.reports.views.wording import record_text, rounded
from league.stats.game_facts import GameFacts
from league.stats.stakes import race_place
from league.stats.team_status import WonLost, team_status, won_lost
from league.text import join_all

# Above these limits, only the latest days' results are listed. The limit is higher if the user named a date.
_MAX_RESULTS, _MAX_RESULTS_SINCE, _LATEST_RESULTS = 64, 300, 15
_MAX_CONTENDERS = 8  # the most teams that the opening paragraph names


class Recap(NamedTuple):
    period: str  # such as "since Mar 1, 2024"; empty for the whole competition
    headline: str
    lead: list[str]  # paragraphs
    topics: list[Topic]  # only those that have something to say
    games: list[Game]  # every result of the period


def recap_view(situation: Situation, selection: Selection = EVERYTHING, records: Records = NO_RECORDS) -> Document:
    recap = recap_of(situation, selection, records)
    blocks: list[Block] = [Notes(recap.headline, recap.lead, prose=True)]
    blocks += [Notes(topic.title, [topic.text], prose=True) for topic in recap.topics]
    results = [game for game in recap.games if game.score or game.day <= situation.day_reached]
    if len(results) > (_MAX_RESULTS_SINCE if recap.period else _MAX_RESULTS):
        first = results[-_LATEST_RESULTS].day
        latest = [game for game in results if game.day >= first][-_MAX_RESULTS:]
        blocks += listed_games(situation, latest, selection, f"Latest results ({len(latest)} of {len(results):,})")
    elif results:
        blocks += listed_games(situation, results, selection, "Results")
    return make_selection_document(situation, "recap", blocks, selection)


def recap_of(situation: Situation, selection: Selection = EVERYTHING, records: Records = NO_RECORDS) -> Recap:
    """Return the recap of the selected teams and days.

    If the selection ends on a day, the caller must pass the situation as it stood on that day.
    """
    competition, facts, period = situation.competition, recap_facts(situation, selection), period_text(selection)
    first, games = facts.first_day, facts.results
    moves = [topic for topic in (facts.draft, moves_topic(facts.moves)) if topic.items]
    if not games:
        return Recap(
            period=period, headline="", lead=[f"No games have been played {period or 'yet'}."], topics=moves, games=[]
        )
    voice = voice_for_all_teams(competition)
    playoffs = playoff_topics(situation, facts.series, selection, voice)
    told = [item.game for topic in playoffs for item in topic.items]
    has_told_mvp = situation.deciding_series is not None and not selection.teams
    topics = [
        *playoffs,
        record_topic(situation, records, first, selection, voice),
        *race_topics(situation, first, selection, voice),
        clinch_topic(situation, first, selection, voice),
        *moves,
        Topic("Upsets", [item for item in game_upsets(situation, facts, voice) if item.game not in told]),
        player_topic(situation, games, selection, voice, with_finals_mvp=not has_told_mvp),
        best_games_topic(situation, facts.games, voice),
        extremes_topic(situation, facts, voice),
        streak_topic(situation, facts.streaks, selection, voice),
        Topic("By the numbers", [] if selection.teams else [NewsItem(_summary(games, facts.games, period))]),
    ]
    lead = [
        paragraph(_title_sentences(situation, voice)),
        "" if selection.teams else paragraph([_state_of_play(situation, voice)]),
        *(
            paragraph(_team_sentences(situation, team, _period_record(situation, team, first), period, voice))
            for team in selection.teams or competition.followed
        ),
    ]
    return Recap(
        period=period,
        headline=_headline(situation, selection, voice),
        lead=[text for text in lead if text],
        topics=[topic for topic in topics if topic.items],
        games=games,
    )


def title_text(situation: Situation) -> str:
    """Say who won the title and how. The text is empty until there is a champion."""
    if situation.champion is None:
        return ""
    if decider := situation.deciding_series:
        return f"{series_text(situation, decider)} to take the title."
    name, tally = situation.competition.entrants[situation.champion].name, situation.standings.tally
    record = record_text(tally.wins[situation.champion], tally.losses[situation.champion])
    return f"{name} {team_name(name).agree('take')} the title at {record}."


def _period_record(situation: Situation, team: int, first: int) -> WonLost:
    """Return a team's wins and losses in every stage from day `first` on, including byes."""
    wins, losses = won_lost(team, (game for game in situation.games_of[team] if game.day >= first))
    byes = sum(day >= first and resting == team for day, resting in situation.byes_won.items())
    return WonLost(wins + byes, losses)


def _headline(situation: Situation, selection: Selection, voice: Voice) -> str:
    if situation.champion is not None:
        return f"{voice[situation.champion].headline} {voice[situation.champion].agree('win')} the title"
    if len(selection.teams) == 1:
        record = _period_record(situation, selection.teams[0], first_day(situation, selection))
        name = voice[selection.teams[0]]
        return f"{name.headline} {name.agree('go')} {record_text(record.wins, record.losses)}"
    if situation.opening_over:
        left = len(_contenders(situation))
        return f"{in_words(left).capitalize()} team{'s' * (left != 1)} left"
    best = situation.standings.rank(range(len(situation.competition.entrants))).order[0]
    return f"{voice[best].headline} {voice[best].agree('set')} the pace"


def _state_of_play(situation: Situation, voice: Voice) -> str:
    """Say who can still win the title, or before the bracket who has the best record."""
    if situation.champion is not None:
        return ""
    if situation.opening_over:
        names = [voice[team].club for team in _contenders(situation)]
        return f"The title is between {join_all(names)}." if 1 < len(names) <= _MAX_CONTENDERS else ""
    tally = situation.standings.tally
    best, second = situation.standings.rank(range(len(situation.competition.entrants))).order[:2]
    verb = "share" if tally.percentage(best) == tally.percentage(second) else "have"
    record = record_text(tally.wins[best], tally.losses[best])
    return f"{voice[best].full} {voice[best].agree(verb)} the best record, at {record}."


def _contenders(situation: Situation) -> list[int]:
    """Return the teams that can still win the title, by seed. Those who play on for third place cannot."""
    for_third = {team for one in situation.series.values() if one.round.stage == "third-place" for team in one.teams}
    return sorted(still_in(situation) - for_third, key=lambda team: (situation.seeds.get(team, 0), team))


def _title_sentences(situation: Situation, voice: Voice) -> Iterator[str]:
    champion, tally = situation.champion, situation.standings.tally
    if champion is None:
        return
    record, decider = record_text(tally.wins[champion], tally.losses[champion]), situation.deciding_series
    if decider is None:
        yield f"{voice[champion].full} took the title at {record}."
        return
    yield title_news(situation, decider, voice)
    if situation.competition.format.opening and situation.competition.kind == "season":
        yield f"The champions had gone {record} in the regular season."


def _team_sentences(situation: Situation, team: int, record: WonLost, period: str, voice: Voice) -> Iterator[str]:
    competition, status = situation.competition, team_status(situation, team)
    agree = voice[team].agree
    went = f"{voice[team].club} went {record_text(record.wins, record.losses)} {period or 'in all games'}"
    if not record.wins + record.losses:
        yield f"{voice[team].club} {agree('have')} not played {period or 'yet'}."
    elif status.fate == "withdrawn":
        yield f"{went}, and {agree('have')} withdrawn."
        return
    elif competition.format.opening is None:
        yield f"{went}."
    else:
        place, verb = race_place(situation, team), "finished" if situation.opening_over else agree("stand")
        gap = (
            f"{games_gap(abs(place.lead))} {'ahead of' if place.lead > 0 else 'behind'}" if place.lead else "level with"
        )
        rival = f", {gap} {voice[place.rival].place}" if place.rival != team else ""
        yield f"{went}, and {verb} {nth(place.place)} in {race_name(competition, competition.entrants[team])}{rival}."
    if coming := status.next_game:
        if abs(status.streak) >= STREAK:
            run = f"{'won' if status.streak > 0 else 'lost'} {in_words(abs(status.streak))} in a row"
            yield f"{agree('they').capitalize()} {agree('have')} {run}."
        verb = "host" if coming.home == team else "visit"
        yield f"Next {agree('they')} {agree(verb)} {voice[coming.opponent(team)].place} {on_day(coming)}."
    elif status.fate == "out" and (last := status.last_game) and last.series:
        rival, where = voice[last.opponent(team)].place, series_name(situation, last.series)
        yield f"{agree('their').capitalize()} run ended against {rival} in {where}."


def _summary(games: Sequence[Game], facts: Sequence[GameFacts], period: str) -> str:
    forfeits = len(games) - len(facts)
    count = "One game was" if len(games) == 1 else f"In all, {in_words(len(games))} games were"
    forfeited = "" if not forfeits else f", {in_words(forfeits)} by forfeit" if facts else " by forfeit"
    sentences = [f"{f'{count} decided {period}'.rstrip()}{forfeited}."]
    if len(facts) > 1:
        home_wins = sum(one.winner == one.game.home for one in facts)
        average = sum(one.points + one.conceded for one in facts) / (2 * len(facts))
        record = record_text(home_wins, len(facts) - home_wins)
        sentences.append(f"Home teams went {record}, and a team scored {rounded(average)} points on average.")
    return " ".join(sentences)

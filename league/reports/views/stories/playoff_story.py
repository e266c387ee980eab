"""Tell the story of the playoffs or a knockout: the title, the road to it, the upsets and the long series."""

from collections.abc import Iterator, Sequence

from engine.commentary.storyline import WITHIN_REACH
from engine.commentary.team_names import capitalize_article
from league.competition.facts import Game
from league.competition.situation import SeriesState, Situation
from league.reports.views.games.figures import averages_text
from league.reports.views.prose import Voice, in_overtime, in_words, paragraph, round_name, series_name
from league.reports.views.selection import Selection
from league.reports.views.stories.game_meaning import pool_record
from league.reports.views.stories.game_story import story_opening
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.stories.playoff_players import absence_news, exit_news, star_news
from league.reports.views.stories.series_news import series_topic, series_upsets
from league.reports.views.stories.series_story import (
    after_trailing,
    comeback_from,
    course_sentence,
    is_played_out,
    leader_first,
    seeded_name,
    top_scorer,
    upsets_among,
    went_the_distance,
    win_clause,
)
from league.reports.views.wording import record_text, rounded, winning_score
from league.stats.awards import Awards
from league.stats.games import overtimes
from league.stats.team_status import won_lost
from league.text import join_all

_MOST_LONG_SERIES = 4
_MOST_ABSENCES = 2


def title_news(situation: Situation, final: SeriesState, voice: Voice) -> str:
    """Return the paragraph that opens the story: who won the title, how, and who was missing."""
    champion, runner_up = leader_first(final)
    if final.series.is_single_game and (story := story_opening(situation, final.games[0])):
        mvp = Awards(situation).finals_mvp
        return paragraph([story.paragraphs[0], f"{mvp.name} was the Finals MVP." if mvp else ""])
    result = f"{voice[champion].full} {win_clause(final, voice[runner_up].full)}"
    sentence = f"{result} in {series_name(situation, final.series.key)} to win the title{after_trailing(final)}."
    return paragraph([sentence, *(item.text for item in absence_news(situation, [final], voice)[:1])])


def playoff_topics(
    situation: Situation, series: Sequence[SeriesState], selection: Selection, voice: Voice
) -> list[Topic]:
    """Return the paragraphs about these series. The opening paragraph has already given the result of the final."""
    final = situation.deciding_series
    earlier = [state for state in series if state is not final]
    missing = [*absence_news(situation, earlier, voice), *exit_news(situation, earlier, voice)]
    absences = Topic("Who was missing", missing[:_MOST_ABSENCES])
    if selection.teams:
        return [series_topic(situation, earlier, voice), absences]
    is_whole = len(series) == sum(bool(state.played) for state in situation.series.values())
    has_road = final is not None and is_whole
    untold = [state for state in earlier if not (has_road and situation.champion in state.teams)]
    upsets = Topic("Favorites who fell", series_upsets(situation, untold, voice, by_team=True))
    long_series = _long_series(situation, _not_in(upsets, untold), voice)
    latest = _not_in(upsets, _not_in(long_series, _of_latest_rounds(earlier)))
    return [
        _road(situation, final, voice)
        if final and has_road
        else series_topic(situation, latest, voice, latest_first=True),
        upsets,
        long_series,
        absences,
        Topic("The stars of the postseason", star_news(situation, voice) if is_whole else []),
        *([_finals(situation, final, voice)] if final and final in series else []),
    ]


def _not_in(topic: Topic, series: Sequence[SeriesState]) -> list[SeriesState]:
    """Return the series that a paragraph has not told."""
    told = {item.game.series for item in topic.items if item.game}
    return [state for state in series if state.series.key not in told]


def _of_latest_rounds(series: Sequence[SeriesState]) -> list[SeriesState]:
    """Keep the last two rounds that have begun, and any series that is still being played."""
    latest = list(dict.fromkeys((state.round.stage, state.round.number) for state in series))[-2:]
    return [state for state in series if (state.round.stage, state.round.number) in latest or not state.finished]


def _road(situation: Situation, final: SeriesState, voice: Voice) -> Topic:
    """Tell the champion's series before the final, one sentence to each."""
    champion = leader_first(final)[0]
    own = [state for state in situation.series.values() if champion in state.teams and state.played]
    if len(own) == 1:
        return Topic("The road to the title", [])
    record = won_lost(champion, (game for state in own if state.round.stage != "play-in" for game in state.played))
    stage = "playoffs" if situation.competition.kind == "season" else "bracket"
    name = seeded_name(situation, final, champion, voice)
    items = [news_item(f"In the {stage}, {name} went {record_text(*record)}", champion)]
    they, pool_games = voice[champion].agree("they"), situation.competition.format.pool_games
    if pool := [state for state in own if state.series.key in pool_games]:
        record_there = pool_record(situation, champion, pool[-1].played[-1])
        items.append(news_item(f"In {round_name(pool[0].round.title)} {they} went {record_there}", champion))
    named: set[str] = set()
    for at, state in enumerate(one for one in own if one is not final and one not in pool):
        where, (winner, loser) = series_name(situation, state.series.key), leader_first(state)
        rival = seeded_name(situation, state, loser, voice) if upsets_among(situation, [state]) else voice[loser].club
        if winner != champion:
            clause = f"A setback came in {where}, where {voice[winner].club} {win_clause(state, voice[loser].club)}"
        elif at % 2:
            clause = f"In {where} {they} {win_clause(state, rival)}{_how(situation, state, named)}"
        else:
            result = f"{they.capitalize()} {'then ' * bool(at)}{win_clause(state, rival)}"
            clause = f"{result} in {where}{_how(situation, state, named)}"
        items.append(news_item(clause, winner))
    return Topic("The road to the title", items)


def _how(situation: Situation, state: SeriesState, named: set[str]) -> str:
    """Return the best detail of a series win: a comeback, a deciding game, or a top scorer who is not `named` yet."""
    last = state.games[-1]
    if trailing := after_trailing(state):
        return trailing
    if went_the_distance(state):
        return f", and won game {last.index}, {_score_text(last)}"
    if state.series.is_single_game and _in_overtime(last):
        return f",{_in_overtime(last)}"
    star = top_scorer(situation, state, leader_first(state)[0])
    if star is None or star.id in named:
        return ""
    named.add(star.id)
    points = f"{rounded(star.average)} points a game" if star.games > 1 else f"{star.points} points"
    return f", behind {points} from {star.name}"


def _score_text(game: Game) -> str:
    return winning_score(game) + _in_overtime(game)


def _in_overtime(game: Game) -> str:
    return in_overtime(overtimes(game.score)) if game.score else ""


def _long_series(situation: Situation, series: Sequence[SeriesState], voice: Voice) -> Topic:
    """Tell the deepest comebacks, and then the latest series that went to their last game."""

    def interest(state: SeriesState) -> tuple[int, int]:
        worst = comeback_from(state)
        return worst.losses - worst.wins if worst else 0, state.first_number

    found = [state for state in series if comeback_from(state) or went_the_distance(state)]
    told = sorted(found, key=interest, reverse=True)[:_MOST_LONG_SERIES]
    items = []
    for at, state in enumerate(told):
        winner, loser = (voice[team].club for team in leader_first(state))
        where, last, worst = series_name(situation, state.series.key), state.games[-1], comeback_from(state)
        score = _score_text(last)
        venue = "at home" if last.winner == last.home else "on the road"
        if worst and at % 2:
            behind = record_text(worst.losses, worst.wins)
            clause = f"{loser} led {winner} {behind} in {where}, but lost the series in game {last.index}, {score}"
        elif worst:
            behind = record_text(worst.losses, worst.wins)
            clause = f"{winner} came from {behind} down against {loser} in {where}, and won game {last.index} {venue}"
            clause += f", {score}"
        elif at % 2:
            clause = f"In {where}, {winner} needed all {in_words(last.index)} games to get past {loser}"
            clause += f", and won the last {score}"
        else:
            clause = f"Game {last.index} of {where} went to {winner}, who beat {loser} {score} {venue}"
        items.append(news_item(clause, state.winner, last))
    are_sevenths = {len(state.games) for state in told if went_the_distance(state)} == {7}
    return Topic("Seventh games and comebacks" if are_sevenths else "The hardest series", items)


def _finals(situation: Situation, final: SeriesState, voice: Voice) -> Topic:
    """Tell a final of several games. The opening paragraph tells all of a single game."""
    items = [] if final.series.is_single_game else list(_finals_items(situation, final, voice))
    return Topic(capitalize_article(round_name(final.round.title)), items)


def _finals_items(situation: Situation, final: SeriesState, voice: Voice) -> Iterator[NewsItem]:
    champion, runner_up = leader_first(final)
    pool_games = situation.competition.format.pool_games
    won = [one for key, one in situation.series.items() if one.winner == runner_up and key not in pool_games]
    if beaten := dict.fromkeys(voice[leader_first(one)[1]].club for one in won if one.games):
        name = seeded_name(situation, final, runner_up, voice)
        yield news_item(f"To get there, {name} had beaten {join_all(list(beaten))}", runner_up)
    if not comeback_from(final) and (course := course_sentence(final, voice)):
        yield NewsItem(paragraph([course]), champion)
    if is_played_out(final) and (closest := _closest(final.games[:-1])):
        assert closest.winner is not None
        score = _score_text(closest)
        clause = f"Game {closest.index} was a tight one, won {score} by {voice[closest.winner].club}"
        yield news_item(clause, closest.winner, closest)
    if story := story_opening(situation, final.games[-1]):
        yield NewsItem(
            f"The end came in game {final.games[-1].index}. {story.paragraphs[0]}", champion, final.games[-1]
        )
    if mvp := Awards(situation).finals_mvp:
        yield news_item(f"{mvp.name} was the Finals MVP, with {averages_text(mvp)}", mvp.team)


def _closest(games: Sequence[Game]) -> Game | None:
    """Return the game with the narrowest margin, if that was a close one."""
    margins = [(abs(game.score.home_points - game.score.visitor_points), game) for game in games if game.score]
    margin, game = min(margins, key=lambda pair: pair[0])
    return game if margin <= WITHIN_REACH else None

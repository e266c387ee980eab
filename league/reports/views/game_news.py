"""The paragraphs of a recap about single games and streaks."""

from collections.abc import Sequence

from engine import drama
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.game_course import COMEBACK, LONG_ODDS
from league.reports.views.game_meaning import STREAK
from league.reports.views.game_story import ROUT, UPSET
from league.reports.views.news import NewsItem, Topic, news
from league.reports.views.prose import (
    Voice,
    in_words,
    on_day,
    overtime_words,
    period_words,
    series_name,
    with_a,
)
from league.reports.views.selection import Selection
from league.reports.views.wording import chance_text, winning_score
from league.stats.chances import upsets
from league.stats.game_facts import GameFacts
from league.stats.streaks import Streak, all_streaks

_BEST_GAMES = 3
_THRILLER = 1.5  # the least excitement that makes a game one of the best


def best_games_topic(situation: Situation, games: Sequence[GameFacts], voice: Voice) -> Topic:
    """Those in which the chance of winning travelled furthest."""
    rolled = {facts.game.number: facts for facts in games if facts.has_rolls}
    setups = {
        number: (setup_of(situation.competition, facts.game), facts.game.rolls) for number, facts in rolled.items()
    }
    best = [(number, figure) for number, figure in drama.best_games(setups, _BEST_GAMES) if figure >= _THRILLER]
    openings = ("The best game came {}, when", "Not far behind it, {},", "And {},")
    items = []
    for opening, (number, excitement) in zip(openings, best, strict=False):
        facts = rolled[number]
        clause = f"{opening.format(_when(situation, facts.game))} {_win(facts, voice)}"
        if (lowest := drama.lowest_chance(drama.moments(*setups[number]))) < LONG_ODDS:
            clause += f" after their chance had sunk to {max(0.01, lowest):.0%}"
        items.append(news(clause, facts.winner, facts.game, excitement))
    return Topic("The best games", items)


def game_upsets(situation: Situation, games: Sequence[GameFacts], voice: Voice) -> list[NewsItem]:
    unlikely = [upset for upset in upsets(situation.competition, games, 1) if upset.chance < UPSET and len(games) > 1]
    return [
        news(
            f"The least likely win of a single game came {_when(situation, facts.game)}: "
            f"{_win(facts, voice)}, with {with_a(chance_text(chance))} chance at the tip",
            facts.winner,
            facts.game,
            chance,
        )
        for chance, facts in unlikely
    ]


def extremes_topic(situation: Situation, games: Sequence[GameFacts], voice: Voice) -> Topic:
    def item(clause: str, facts: GameFacts, figure: float) -> NewsItem:
        return news(f"{clause} {_when(situation, facts.game)}", facts.winner, facts.game, figure)

    items = []
    if len(games) > 1:
        comeback, rout = max(games, key=lambda one: one.deficit), max(games, key=lambda one: one.margin)
        longest, buzzers = max(games, key=lambda one: one.overtimes), [one for one in games if one.at_buzzer]
        if comeback.deficit >= COMEBACK:
            when = f"{'in' if comeback.has_rolls else 'after'} {period_words(comeback.deficit_line)}"
            clause = f"The biggest comeback was from {comeback.deficit} down {when}, as {_win(comeback, voice)}"
            items.append(item(clause, comeback, comeback.deficit))
        if rout.margin >= ROUT:
            items.append(
                item(f"The widest margin was {rout.margin} points, when {_win(rout, voice)}", rout, rout.margin)
            )
        if extra := sum(one.overtimes > 0 for one in games):
            which = "Only one game went" if extra == 1 else f"There were {in_words(extra)} games that went"
            which += " past regulation:" if extra == 1 else " past regulation; in the longest,"
            items.append(item(f"{which} {_win(longest, voice)}", longest, longest.overtimes))
        if buzzers:
            which = "One game was" if len(buzzers) == 1 else f"In all, {in_words(len(buzzers))} games were"
            latest = f"{'' if len(buzzers) == 1 else 'the latest '}when {_win(buzzers[-1], voice, at_buzzer='')}"
            items.append(item(f"{which} won with the last shot, {latest}", buzzers[-1], len(buzzers)))
    return Topic("Comebacks, routs and late drama", items)


def streak_topic(situation: Situation, first_day: int, selection: Selection, voice: Voice) -> Topic:
    """The longest runs that reach into the period, each counted from its true start."""
    runs = [
        run
        for run in all_streaks(situation.played)
        if len(run.games) >= STREAK and run.games[-1].day >= first_day and selection.includes([run.team])
    ]
    playing_on = {team for game in situation.unplayed for team in (game.visitor, game.home)}

    def item(clause: str, run: Streak) -> NewsItem:
        is_open = run.latest and run.team in playing_on
        start, end = (on_day(game) for game in (run.games[0], run.games[-1]))
        span = f"that began {start} and is still going" if is_open else f"from {start[3:]} to {end[3:]}"
        text = clause.format(club=voice[run.team].club, length=in_words(len(run.games)))
        return news(f"{text}, {'a run ' if is_open else ''}{span}", run.team, None, len(run.games))

    wins, losses = ([run for run in runs if run.won == won] for won in (True, False))
    wordings = ("The longest winning streak belongs to {club}, with {length} in a row", "{club} won {length} straight")
    items = [item(wording, run) for wording, run in zip(wordings, wins, strict=False)]
    return Topic(
        "Streaks", items + [item("At the other end, {club} lost {length} in a row", run) for run in losses[:1]]
    )


def _win(facts: GameFacts, voice: Voice, at_buzzer: str = " at the buzzer") -> str:
    how = (at_buzzer if facts.at_buzzer else "") + (f" in {overtime_words(facts.overtimes)}" if facts.overtimes else "")
    return f"{voice[facts.winner].club} beat {voice[facts.loser].place} {winning_score(facts.game)}{how}"


def _when(situation: Situation, game: Game) -> str:
    if game.series is None:
        return on_day(game)
    where = series_name(situation, game.series)
    return f"in game {game.index} of {where}" if len(situation.series[game.series].series.hosts) > 1 else f"in {where}"

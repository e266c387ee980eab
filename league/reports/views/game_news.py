"""The sentences of a recap about single games and streaks."""

from collections.abc import Sequence
from heapq import nlargest

from engine.lines import period_label
from league.competition.situation import Situation
from league.reports.views.news import NewsItem, Topic
from league.reports.views.selection import Selection
from league.reports.views.wording import chance_text, day_text, record_text, round_text, winning_score
from league.stats.chances import upsets
from league.stats.game_facts import GameFacts
from league.stats.streaks import all_streaks

MOST = 5  # of each kind
COMEBACK, BLOWOUT, STREAK = 8, 15, 3  # the least that is worth a line


def game_topics(situation: Situation, games: Sequence[GameFacts]) -> list[Topic]:
    entrants = situation.competition.entrants

    def item(facts: GameFacts, figure: float | None, wording: str, **more: str) -> NewsItem:
        game = facts.game
        where = f"{round_text(situation, game)}, {day_text(game)}" if game.series and game.date else day_text(game)
        where = round_text(situation, game) if game.series and not game.date else where
        names = {"winner": entrants[facts.winner].name, "loser": entrants[facts.loser].name}
        venue = "at home" if facts.winner == game.home else "on the road"
        text = wording.format(
            facts=facts, score=winning_score(game), when=_deficit_text(facts), venue=venue, **names, **more
        )
        return NewsItem(f"{text} ({where}).", facts.winner, game, figure)

    def upset(chance: float, facts: GameFacts) -> NewsItem:
        won, lost = (record_text(entrants[team].wins, entrants[team].losses) for team in (facts.winner, facts.loser))
        wording = "{winner} beat {loser} {score} {venue} with a chance of {chance}, {won} against {lost} on paper"
        return item(facts, chance, wording, won=won, lost=lost, chance=chance_text(chance))

    def overtime(facts: GameFacts) -> NewsItem:
        words = {1: "overtime", 2: "double overtime", 3: "triple overtime"}
        length = words.get(facts.overtimes, f"{facts.overtimes} overtimes")
        return item(facts, facts.overtimes, "{winner} outlasted {loser} {score} in {length}", length=length)

    latest_first = games[::-1]
    buzzers = [one for one in latest_first if one.at_buzzer]
    long_games = sorted((one for one in latest_first if one.overtimes), key=lambda one: -one.overtimes)
    comebacks = nlargest(MOST, (one for one in games if one.deficit >= COMEBACK), key=lambda one: one.deficit)
    blowouts = nlargest(MOST, (one for one in games if one.margin >= BLOWOUT), key=lambda one: one.margin)
    buzzer = "{winner} beat {loser} {score} {venue} with the last shot"
    comeback = "{winner} trailed {loser} by {facts.deficit} {when} and won {score}"
    blowout = "{winner} routed {loser} by {facts.margin}, {score}"
    return [
        Topic("Upsets", [upset(*pair) for pair in upsets(situation.competition, games, MOST)]),
        Topic(_some_of("Buzzer-beaters", buzzers), [item(one, None, buzzer) for one in buzzers[:MOST]]),
        Topic(_some_of("Overtimes", long_games), [overtime(one) for one in long_games[:MOST]]),
        Topic("Biggest comebacks", [item(one, one.deficit, comeback) for one in comebacks]),
        Topic("Biggest blowouts", [item(one, one.margin, blowout) for one in blowouts]),
    ]


def _deficit_text(facts: GameFacts) -> str:
    """When the winner was furthest behind, as `in the 3rd quarter`."""
    period = period_label(facts.deficit_line)
    period = f"the {period}" if period[0].isdigit() else period.replace("Overtime", "overtime")
    return f"{'in' if facts.has_rolls else 'after'} {period}"


def _some_of(title: str, found: Sequence[GameFacts]) -> str:
    return f"{title} ({MOST} of {len(found):,})" if len(found) > MOST else title


def streak_topic(situation: Situation, first_day: int, selection: Selection) -> Topic:
    """The longest runs that reach into the period, each counted from its true start."""
    runs = [one for one in all_streaks(situation.played) if len(one.games) >= STREAK and one.games[-1].day >= first_day]
    runs = [run for run in runs if selection.includes([run.team])]
    playing_on = {team for game in situation.unplayed for team in (game.visitor, game.home)}
    items = []
    for won, most in ((True, MOST), (False, MOST - 2)):
        for run in [one for one in runs if one.won == won][:most]:
            name, first, last = situation.competition.entrants[run.team].name, run.games[0], run.games[-1]
            verb, length = "won" if won else "lost", len(run.games)
            if run.latest and run.team in playing_on:
                text = f"{name} have {verb} {length} in a row, and counting (since {day_text(first)})."
            else:
                text = f"{name} {verb} {length} in a row ({day_text(first)} to {day_text(last)})."
            items.append(NewsItem(text, run.team, None, length))
    return Topic("Streaks", items)

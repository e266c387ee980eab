"""Write a recap's paragraphs about single games and streaks."""

from collections.abc import Sequence

from engine.commentary.storyline import ROUT
from engine.odds import drama
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.progress.placings import still_in
from league.competition.situation import Situation
from league.reports.views.prose import Voice, deficit_time, in_overtime, in_words, on_day, series_name
from league.reports.views.selection import Selection
from league.reports.views.stories.game_angles import UPSET
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.stories.recap_facts import RecapFacts
from league.reports.views.wording import winning_score
from league.stats.game_facts import GameFacts
from league.stats.streaks import Streak

_BEST_GAMES = 3
_LONG_ODDS = 0.2  # a winner whose chance fell below this looked beaten
_THRILLER = 1.5  # the least excitement that makes a game one of the best


def best_games_topic(situation: Situation, games: Sequence[GameFacts], voice: Voice) -> Topic:
    """Describe the games in which the chance of winning moved the most."""
    rolled = {facts.game.number: facts for facts in games if facts.has_rolls}
    setups = {
        number: (setup_of(situation.competition, facts.game), facts.game.rolls) for number, facts in rolled.items()
    }
    best = [(number, figure) for number, figure in drama.best_games(setups, _BEST_GAMES) if figure >= _THRILLER]
    openings = ("The best game came {}, when", "Not far behind it, {},", "And {},")
    depths = (", having looked beaten", ", escaping from deep trouble", ", when all had seemed lost")
    items = []
    for opening, depth, (number, excitement) in zip(openings, depths, best, strict=False):
        facts = rolled[number]
        clause = f"{opening.format(game_when(situation, facts.game))} {win_text(facts, voice)}"
        if drama.lowest_chance(drama.moments(*setups[number])) < _LONG_ODDS:
            clause += depth
        items.append(news_item(clause, facts.winner, facts.game, excitement))
    return Topic("The best games", items)


def game_upsets(situation: Situation, period: RecapFacts, voice: Voice) -> list[NewsItem]:
    unlikely = [upset for upset in period.upsets[:1] if upset.chance < UPSET and len(period.games) > 1]
    return [
        news_item(
            f"The least likely win of a single game came {game_when(situation, facts.game)}: {win_text(facts, voice)}",
            facts.winner,
            facts.game,
            chance,
        )
        for chance, facts in unlikely
    ]


def extremes_topic(situation: Situation, period: RecapFacts, voice: Voice) -> Topic:
    """Describe the widest margin, the biggest comeback, the overtimes and the buzzer-beaters."""
    items: list[NewsItem] = []

    def add_item(
        clause: str,
        connector: str,
        facts: GameFacts,
        figure: float,
        at_buzzer: str = " at the buzzer",
        if_same: str = "",
    ) -> None:
        """Add a sentence about a game. If the previous sentence named the same game, only refer back to it."""
        if items and items[-1].game == facts.game:
            clause = if_same or f"{clause}{connector.partition(' ')[0]} in that same game"
        else:
            clause += f"{connector} {win_text(facts, voice, at_buzzer)} {game_when(situation, facts.game)}"
        items.append(news_item(clause, facts.winner, facts.game, figure))

    if len(period.games) > 1:
        rout, extra, buzzers = period.by_margin[0], period.overtimes, period.buzzer_beaters
        if rout.margin >= ROUT:
            add_item(f"The widest margin was {rout.margin} points", ", when", rout, rout.margin)
        for comeback in period.comebacks[:1]:
            clause = f"The biggest comeback was from {in_words(comeback.deficit)} down {deficit_time(comeback)}"
            add_item(clause, ", as", comeback, comeback.deficit)
        if len(extra) == 1:
            if_same = "No other game went past regulation"
            add_item("Only one game went past regulation", ":", extra[0], extra[0].overtimes, if_same=if_same)
        elif extra:
            longest = extra[0]
            tied = sum(one.overtimes == longest.overtimes for one in extra)
            which = "the longest came" if tied == 1 else "none went longer than"
            which = "the latest came" if tied == len(extra) else which
            clause = f"Overtime was needed in {in_words(len(extra))} games, and {which}"
            add_item(clause, " when", longest, longest.overtimes)
        if len(buzzers) == 1:
            if_same = "No other game was won with the last shot"
            add_item("One game was won with the last shot", ":", buzzers[0], 1, at_buzzer="", if_same=if_same)
        elif buzzers:
            clause = f"The last shot won {in_words(len(buzzers))} games, most recently"
            add_item(clause, " when", buzzers[0], len(buzzers), at_buzzer="")
    return Topic("Comebacks, routs and late drama", items)


def streak_topic(situation: Situation, runs: Sequence[Streak], selection: Selection, voice: Voice) -> Topic:
    playing_on = still_in(situation) if situation.champion is None else set()

    def item(clause: str, run: Streak) -> NewsItem:
        is_open = run.latest and run.team in playing_on
        span = f"that began {on_day(run.games[0])} and is still going" if is_open else streak_span(run)
        name = voice[run.team]
        words = {"have": f"{name.agree('have')} " * is_open, "they": name.agree("they"), "their": name.agree("their")}
        text = clause.format(club=name.club, length=in_words(len(run.games)), They=words["they"].capitalize(), **words)
        return news_item(f"{text}, {'a run ' if is_open else ''}{span}", run.team, None, len(run.games))

    wins, losses = ([run for run in runs if run.won == won][:2] for won in (True, False))
    wordings = ["The longest winning streak belongs to {club}, with {length} in a row"]
    if len(selection.teams) == 1:  # other teams may have had longer ones
        wordings = ["At {their} best {club} {have}won {length} in a row"]
    if len(wins) == 2 and wins[0].team == wins[1].team:
        wordings.append("{They} {have}also won {length} straight")
    elif len(wins) == 2 and len(wins[0].games) == len(wins[1].games):
        wordings = ["Nobody won more in a row than {club}, with {length}", "{club} {have}matched that"]
    else:
        wordings.append("{club} {have}won {length} straight")
    items = [item(wording, run) for wording, run in zip(wordings, wins, strict=False)]
    slump = ("At the other end, " if wins else "") + "{club} {have}lost {length} in a row"
    if wins and len(selection.teams) == 1:
        slump = "At {their} worst {they} {have}lost {length} in a row"
    return Topic("Streaks", items + [item(slump, run) for run in losses[:1]])


def streak_span(run: Streak) -> str:
    start, end = (on_day(game).removeprefix("on ") for game in (run.games[0], run.games[-1]))
    return f"from {start} to {end}"


def win_text(facts: GameFacts, voice: Voice, at_buzzer: str = " at the buzzer") -> str:
    how = (at_buzzer if facts.at_buzzer else "") + in_overtime(facts.overtimes)
    return f"{voice[facts.winner].club} beat {voice[facts.loser].place} {winning_score(facts.game)}{how}"


def game_when(situation: Situation, game: Game) -> str:
    if game.series is None:
        return on_day(game)
    where = series_name(situation, game.series)
    return f"in {where}" if situation.series[game.series].series.is_single_game else f"in game {game.index} of {where}"

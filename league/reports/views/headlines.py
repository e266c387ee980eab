"""The sentences of a recap about single games and streaks."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.chances import chances
from league.reports.views.stories import Story, all_streaks
from league.reports.views.wording import day_text, record_text, round_text

MOST = 5  # of each kind
UPSET_CHANCE = 0.45  # under this; a visitor's win between equals is no upset
COMEBACK, BLOWOUT, STREAK = 8, 15, 3  # the least that is worth a line


class Item(NamedTuple):
    """One sentence, with what it is about."""

    text: str
    team: int | None = None
    game: Game | None = None
    figure: float | None = None  # what earned it its place: a chance, a margin, a length


class Section(NamedTuple):
    title: str
    items: list[Item]


def chance_text(chance: float) -> str:
    return f"{chance:.1%}" if chance < 0.1 else f"{chance:.0%}"


def upsets(situation: Situation, told: Sequence[Story], most: int = MOST) -> list[tuple[float, Story]]:
    """The least likely wins with their exact chances. Among equal chances, the wider gap in records comes first."""
    entrants = situation.competition.entrants
    strength = [entrant.wins / (entrant.wins + entrant.losses) for entrant in entrants]

    def ranked(among: Sequence[Story]) -> list[tuple[float, Story]]:
        odds = chances(situation.competition, [story.game for story in among])
        pairs = [(odds.of(story.game, story.winner), story) for story in among]
        return sorted(pairs, key=lambda pair: (round(pair[0], 2), strength[pair[1].winner] - strength[pair[1].loser]))

    # The second pass is over so few games that each gets its own referees.
    shortlist = ranked([story for _, story in ranked(told)[:most]])
    return [(chance, story) for chance, story in shortlist if chance < UPSET_CHANCE]


def game_sections(situation: Situation, told: Sequence[Story]) -> list[Section]:
    entrants = situation.competition.entrants

    def item(story: Story, figure: float | None, wording: str, **more: str) -> Item:
        game = story.game
        where = f"{round_text(situation, game)}, {day_text(game)}" if game.series and game.date else day_text(game)
        where = round_text(situation, game) if game.series and not game.date else where
        names = {"winner": entrants[story.winner].name, "loser": entrants[story.loser].name}
        venue = "at home" if story.winner == game.home else "on the road"
        text = wording.format(story=story, venue=venue, **names, **more)
        return Item(f"{text} ({where}).", story.winner, game, figure)

    def upset(chance: float, story: Story) -> Item:
        won, lost = (record_text(entrants[team].wins, entrants[team].losses) for team in (story.winner, story.loser))
        wording = "{winner} beat {loser} {story.score} {venue} with a chance of {chance}, {won} against {lost} on paper"
        return item(story, chance, wording, won=won, lost=lost, chance=chance_text(chance))

    def overtime(story: Story) -> Item:
        words = {1: "overtime", 2: "double overtime", 3: "triple overtime"}
        length = words.get(story.overtimes, f"{story.overtimes} overtimes")
        return item(story, story.overtimes, "{winner} outlasted {loser} {story.score} in {length}", length=length)

    latest_first = told[::-1]
    buzzers = [story for story in latest_first if story.at_buzzer]
    long_games = sorted((story for story in latest_first if story.overtimes), key=lambda story: -story.overtimes)
    comebacks = nlargest(MOST, (one for one in told if one.deficit >= COMEBACK), key=lambda story: story.deficit)
    blowouts = nlargest(MOST, (one for one in told if one.margin >= BLOWOUT), key=lambda story: story.margin)
    buzzer = "{winner} beat {loser} {story.score} {venue} with the last shot"
    comeback = "{winner} trailed {loser} by {story.deficit} {story.deficit_when} and won {story.score}"
    blowout = "{winner} routed {loser} by {story.margin}, {story.score}"
    return [
        Section("Upsets", [upset(*pair) for pair in upsets(situation, told)]),
        Section(_some_of("Buzzer-beaters", buzzers), [item(one, None, buzzer) for one in buzzers[:MOST]]),
        Section(_some_of("Overtimes", long_games), [overtime(one) for one in long_games[:MOST]]),
        Section("Biggest comebacks", [item(one, one.deficit, comeback) for one in comebacks]),
        Section("Biggest blowouts", [item(one, one.margin, blowout) for one in blowouts]),
    ]


def _some_of(title: str, found: Sequence[Story]) -> str:
    return f"{title} ({MOST} of {len(found):,})" if len(found) > MOST else title


def streak_section(situation: Situation, first_day: int) -> Section:
    """The longest runs that reach into the period, each counted from its true start."""
    runs = [one for one in all_streaks(situation) if len(one.games) >= STREAK and one.games[-1].day >= first_day]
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
            items.append(Item(text, run.team, None, length))
    return Section("Streaks", items)

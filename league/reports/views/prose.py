"""Provide the small parts of newspaper prose: numbers in words, and the names of teams, periods, races and rounds."""

import re
from collections.abc import Iterable, Sequence

from engine.commentary.team_names import TeamName, capitalize_article, full_team_name, span_years, team_names
from engine.rules.periods import QUARTERS, REGULATION_PERIODS
from league.competition.facts import Competition, Entrant, Game
from league.competition.situation import Situation
from league.reports.views.wording import day_text, series_title, table_title
from league.stats.game_facts import GameFacts
from league.text import join_all, ordinal

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_OVERTIMES = {1: "overtime", 2: "double overtime", 3: "triple overtime"}


class Voice:
    """Gives each team its own name in prose, with its year if the field is of several years."""

    def __init__(self, competition: Competition, teams: Sequence[int]) -> None:
        spoken = team_names([competition.entrants[team].name for team in teams], has_several_years(competition))
        self._names = dict(zip(teams, spoken, strict=True))

    def __getitem__(self, team: int) -> TeamName:
        return self._names[team]


def has_several_years(competition: Competition) -> bool:
    return span_years(entrant.name for entrant in competition.entrants)


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences into a paragraph, capitalizing each one and skipping empty ones."""
    return " ".join(capitalize_article(sentence) for sentence in sentences if sentence)


def teams_in_words(competition: Competition, teams: Sequence[int]) -> str:
    return join_all([full_team_name(competition.entrants[team].name) for team in teams]) or "no team"


def in_words(number: int) -> str:
    """Return a number below ten as a word, and any other in digits."""
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def nth(number: int) -> str:
    """Return an ordinal, such as `third` or `12th`."""
    return _ORDINALS[number] if number < len(_ORDINALS) else ordinal(number)


def with_a(phrase: str) -> str:
    """Put `a` or `an` before a phrase that begins with a number, as in `an 11-4 run`, `a 112-99 win` or `an eighth`."""
    figure = phrase[: len(phrase) - len(phrase.lstrip("0123456789"))]
    return f"{'an' if phrase.startswith(('8', 'eight')) or figure in ('11', '18') else 'a'} {phrase}"


def games_gap(games: float) -> str:
    """Put a gap in the standings into words, such as `a game and a half`. The gap must be above zero."""
    whole, half = int(games), games % 1 > 0
    if whole < 2:
        return ("half a game", "a game", "a game and a half")[2 * whole + half - 1]
    return f"{whole}½ games" if half else f"{in_words(whole)} games"


def overtime_words(overtimes: int) -> str:
    return _OVERTIMES.get(overtimes, f"{in_words(overtimes)} overtimes")


def in_overtime(overtimes: int) -> str:
    """Return the words that follow a score, such as ` in double overtime`, or none for a game without overtime."""
    return f" in {overtime_words(overtimes)}" if overtimes else ""


def period_words(period: int) -> str:
    """Name a period, counted from 0, in words that can follow `in` or `after`."""
    if period < QUARTERS:
        return f"the {nth(period + 1)} quarter"
    if period < REGULATION_PERIODS:
        return "the last minute"
    return "overtime" if period == REGULATION_PERIODS else f"the {nth(period - QUARTERS)} overtime"


def in_period(period: int) -> str:
    return f"in {period_words(period)}"


def deficit_time(facts: GameFacts) -> str:
    """Say when a game's winner was furthest behind. Without rolls, only the score after each period is known."""
    period = facts.deficit_period
    if facts.has_rolls:
        return in_period(period)
    are_ticks_to_come = period == QUARTERS - 1
    return f"{'late in' if are_ticks_to_come else 'after'} {period_words(period)}"


def on_day(game: Game) -> str:
    return f"on {day_text(game).partition(',')[0]}" if game.date else f"on day {game.day}"


def race_name(competition: Competition, entrant: Entrant) -> str:
    """Name a team's division, or else its conference or group, in words that can follow `in`."""
    if entrant.division:
        return f"the {entrant.division}{'' if 'division' in entrant.division.lower() else ' Division'}"
    return table_name(competition, entrant.table)


def table_name(competition: Competition, table: str) -> str:
    """Name a conference or a group in words that can follow `in`."""
    title = table_title(competition, table)
    return title if competition.format.opening == "group" else f"the {title or 'standings'}"


def round_name(title: str) -> str:
    """Name a round in a sentence, as in `the first round` or `the second round of the losers' bracket`."""
    if numbered := re.fullmatch(r"(\w+') round (\d+)", title):
        return f"the {nth(int(numbered[2]))} round of the {numbered[1].lower()} bracket"
    if title == "Third place":
        return "the playoff for third place"
    is_proper = title.startswith("Finals") or any(word[0].isupper() for word in title.split()[1:])
    return f"the {title if is_proper else title[0].lower() + title[1:]}"


def series_name(situation: Situation, key: str) -> str:
    """Name a series in a sentence, like `round_name` but with its conference."""
    title = series_title(situation, key)
    if not situation.series[key].series.section:
        return round_name(title)
    return f"the {title.removesuffix('s') if key in situation.competition.format.pool_games else title}"


def voice_for_all_teams(competition: Competition) -> Voice:
    """Return a voice that gives every team in the competition a different name.

    Two teams may share a city, or may be the same club in different years.
    """
    return Voice(competition, range(len(competition.entrants)))

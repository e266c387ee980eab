"""Measure how much the commentary repeats itself for someone who follows one team."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from engine.commentary.player_names import surname
from engine.commentary.team_names import team_names
from league.competition.facts import Game
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.reports.views.stories.calls import game_calls
from league.setup.season import SeasonRequest, plan_season
from league.workers import parallel_map, usable_cores

RUN_LENGTH = 10  # games
MOST_REPEATED = 0.15
_FEWEST_WORDS = 4
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?](?: |$)")
_NUMBER = re.compile(r"\b(\d+(-\d+)?|one|two|three|four|five|six|seven|eight|nine)\b")
# A role is treated as a name. Verb endings are ignored, since they depend on the name.
_ROLE = re.compile(
    r"(the )?(star guard|star forward|reserve guard|(backup )?center|coach)\b|(one of )?@ reserves|a reserve"
)
_AGREEMENT = {"is": "are", "has": "have", "was": "were", "its": "their"}


def sentences(situation: Situation, game: Game) -> Iterator[str]:
    """Yield a game's sentences of four words or more, with every name replaced by @ and every number by #."""
    teams = [situation.competition.entrants[team] for team in (game.visitor, game.home)]
    spoken = team_names([team.name for team in teams])
    names = {form for team in spoken for form in (team.full, team.club, team.place, team.headline)}
    names |= {form for team in teams for card in team.cards for form in (card.name, surname(card.name))}
    names |= {form for team in teams if team.coach for form in (team.coach, surname(team.coach))}
    names |= {f"T{name[1:]}" for name in names if name.startswith("the ")}
    name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)('s?)?")
    for call in game_calls(situation, game):
        text = re.sub("@( @)+", "@", _ROLE.sub("@", name.sub("@", call.text).lower()))
        for sentence in _SENTENCE_END.split(_NUMBER.sub("#", text)):
            words = re.findall(r"[\w'@#-]+", sentence)
            if len(words) >= _FEWEST_WORDS:
                yield " ".join(re.sub("e?s$|e$", "", _AGREEMENT.get(word, word)) for word in words)


def repeated_fraction(situation: Situation, games: Sequence[Game]) -> float:
    """Return the fraction of these games' sentences that repeat an earlier one."""
    heard = [sentence for game in games for sentence in sentences(situation, game)]
    return 1 - len(set(heard)) / len(heard)


def runs(situation: Situation) -> Iterator[list[Game]]:
    """Yield ten consecutive games of each team, starting at a different point of the season for each."""
    for team in range(len(situation.competition.entrants)):
        own = [game for game in situation.played if game.involves(team)]
        if len(own) >= RUN_LENGTH:
            first = 7 * team % (len(own) - RUN_LENGTH + 1)
            yield own[first : first + RUN_LENGTH]


def played_season(year: int) -> Situation:
    competition = plan_season(SeasonRequest(name="measured", year=year, seed=year)).competition
    return resolve(competition, partial(auto_play, competition))


def _repetition_by_team(year: int) -> list[float]:
    situation = played_season(year)
    return [repeated_fraction(situation, games) for games in runs(situation)]


def report(years: Sequence[int]) -> bool:
    """Print the figures, and return whether the target was met."""
    with parallel_map(_repetition_by_team, years, usable_cores()) as seasons:
        figures = [figure for own in seasons for figure in own]
    print(f"Sentences that repeat an earlier one, in {RUN_LENGTH} consecutive games of each of {len(figures):,} teams:")
    print(f"mean {fmean(figures):.1%}, worst {max(figures):.1%}; the target for the worst is {MOST_REPEATED:.0%}.")
    return max(figures) <= MOST_REPEATED

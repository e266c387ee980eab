"""Choose and fill in the wordings of a game's story, which are in `engine/data/stories.txt`."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

from engine.commentary.player_names import short_names
from engine.commentary.team_names import TeamName, possessive, singular, team_names
from engine.commentary.wordings import split_sections
from engine.data_files import read_text
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.prose import Voice
from league.stats.game_facts import GameFacts

TURNS = 6  # the number of wordings in a full section
_REMEMBERED = 9  # the stories before this one in a run of ten

# A season's turns take 5 ms, and a site has a story for each of its games.
_TURNS: WeakKeyDictionary[Situation, dict[int, int]] = WeakKeyDictionary()
_PART = re.compile(r"\{(\w+)(?:\.(\w+))?('s)?\}|\b(\w+)~")
_SUBJECT = re.compile(r"\{(team|foe|own)(\.place)?")


class PlayerName(NamedTuple):
    """Identifies a player in a story. Two teams from different seasons can have the same player."""

    team: int
    name: str


class Phrase(NamedTuple):
    """Holds words with fields of their own. They are filled in late, so that players are introduced in order."""

    text: str
    fields: "Fields"


Fields = dict[str, PlayerName | TeamName | Phrase | str]


@cache
def story_wordings() -> dict[str, list[str]]:
    """Return the wordings under each heading."""
    sections = split_sections(read_text("stories.txt"))
    return {key: [line for line in body.splitlines() if line and line[0] != "#"] for key, body in sections.items()}


class Narrator:
    """Writes the sentences of one story, and remembers which players it has introduced."""

    def __init__(self, situation: Situation, facts: GameFacts, players: Iterable[str]) -> None:
        teams = facts.winner, facts.loser
        names = team_names([situation.competition.entrants[team].name for team in teams])
        # The headline and the result give a team's year, so the rest of the story can do without it.
        voice = Voice(situation.competition, teams)
        self.teams = {
            team: name._replace(headline=voice[team].headline) for team, name in zip(teams, names, strict=True)
        }
        self._winner, self._loser = self.teams.values()
        if situation not in _TURNS:
            _TURNS[situation] = _deal_turns(situation.in_playing_order)
        self._turn = _TURNS[situation][facts.game.number]
        self._short_names = short_names(players)
        self._introduced: set[PlayerName] = set()
        self._uses: Counter[str] = Counter()
        self._last_subject = ""

    def say(self, key: str, fields: Fields | None = None) -> str:
        """Fill in this game's wording from a section. A second use in one story takes the next wording."""
        wording = self._choose(key)
        if (subject := _SUBJECT.match(wording)) and subject[0] == self._last_subject:
            # Avoid "The Hawks ... The Hawks ...", by changing between the nickname and the place.
            wording = f"{{{subject[1]}{'' if subject[2] else '.place'}{wording[subject.end() :]}"
            subject = None
        self._last_subject = subject[0] if subject else ""
        return self._fill_in(wording, fields or {}, is_headline=False)

    def headline(self, key: str, fields: Fields) -> str:
        """Fill in a wording with players' surnames."""
        return self._fill_in(self._choose(key), fields, is_headline=True)

    def _choose(self, key: str) -> str:
        wordings = story_wordings()[key]
        earlier_uses = self._uses[wordings[0]]  # headings that share their wordings share this count
        self._uses[wordings[0]] += 1
        start = crc32(wordings[0].encode())  # so that wordings in the same place in two sections do not always meet
        return wordings[(start + self._turn + earlier_uses) % len(wordings)]

    def _fill_in(self, wording: str, fields: Fields, is_headline: bool) -> str:
        known: Fields = {"team": self._winner, "foe": self._loser, **fields}
        is_plural = True  # of the team named last

        def fill(part: re.Match[str]) -> str:
            nonlocal is_plural
            field, form, is_possessive, word = part.groups()
            if word:
                return word if is_plural else singular(word)
            value = known[field.lower()]
            if isinstance(value, TeamName):
                text: str = getattr(value, form or "club")
                is_plural = value.is_plural and (form != "place" or value.place == value.club)
                if is_possessive and is_plural and text.endswith("s"):
                    return f"{text}'"
            elif isinstance(value, PlayerName):
                is_known = is_headline or value in self._introduced
                text = self._short_names.get(value.name, value.name) if is_known else value.name
                if not is_headline:
                    self._introduced.add(value)
            else:
                text = self._fill_in(*value, is_headline) if isinstance(value, Phrase) else value
            if field[0].isupper():
                text = text[:1].upper() + text[1:]
            if is_possessive:
                return possessive(text)
            return text.removesuffix(".") if wording.startswith(".", part.end()) else text  # as after "Jr."

        return _PART.sub(fill, wording)


def _deal_turns(games: Iterable[Game]) -> dict[int, int]:
    """Give each game, in playing order, the turn that its two teams have had least in their last nine games.

    A turn picks a wording in every section. It follows from the earlier pairings alone, so no result changes it.
    """
    recent: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
    turns = {}
    for game in games:
        number, ours, theirs = game.number, recent[game.visitor], recent[game.home]
        last = (ours[-1], theirs[-1]) if ours and theirs else (*ours, *theirs)[-1:]
        # The game's number breaks ties, so that the stories of one day differ too.
        choices = [(number + step) % TURNS for step in range(TURNS)]
        turns[number] = turn = min(
            choices, key=lambda one: max(ours.count(one), theirs.count(one), 1.5 * (one in last))
        )
        ours.append(turn)
        theirs.append(turn)
    return turns

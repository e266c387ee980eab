"""Read a game's story as English, and check each claim against the box score, the line score and the results.

Nothing here uses the code that writes stories. Teams become W (the winner) and L, and players become P0, P1 and so on.
"""

import re
from collections import Counter
from itertools import accumulate

from engine.rules.game import states_and_events
from league.competition.playing import setup_of
from league.stats.box_scores import game_lines

DECIDING = "The difference was|decided it by taking|It turned on|the winning margin|did the damage|What settled it"
UNITS = "no one two three four five six seven eight nine".split()  # noqa: SIM905
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
STATISTICS = "points?|rebounds|assists|steals|blocks"
TEAM_FIGURES = {
    "boards|outrebounded|rebounds|glass": "rebounds",
    "three-pointers|threes|long range|the arc": "threes",
    "free throws|at the line|foul line": "free_throws",
    "turnovers|ball away|lost the ball": "turnovers",
    "assists|with a pass": "assists",
}


def with_digits(text):
    text = re.sub(
        rf"\b({'|'.join(UNITS[1:])})\b(?!-point(er| play| poss))",
        lambda word: str(UNITS.index(word[0].lower())),
        text,
        flags=re.I,
    )
    return re.sub(r"\bno points", "0 points", text).replace(" none", " 0")


def sentences(story):
    """Split a story into its headline and sentences. The period of an initial or of "St." ends none."""
    text = " ".join(story.paragraphs)
    return [story.headline, *re.split(r"(?<!\b[A-Z]\.)(?<!St\.)(?<![JS]r\.)(?<=\.) ", text)]


def pattern(sentence):
    """Blank out a sentence's names, numbers and stat lines."""
    text = with_digits(sentence).replace("a season-high ", "")
    text = re.sub(r"a triple-double \([^)]*\)", "9 points", text)
    text = re.sub(rf"\d+ ({STATISTICS})((, | and )\d+ ({STATISTICS}))*", "9", text)
    text = re.sub(r"(half a game|a game and a half|a game|\d+½? games)", "9", text)
    text = re.sub(rf"\d[\d-]*(st|nd|rd|th)?\b(?!ers)|\b({'|'.join(ORDINALS)})\b", "9", text)
    return re.sub(r"\ban\b", "a", text)


def without_names(text, names):
    """Replace each name in `names` with its code, the longest first."""
    found = "|".join(
        map(re.escape, sorted((name for name in names if name.removesuffix(".") in text), key=len, reverse=True))
    )
    return re.sub(rf"(?:\b[Tt]he )?(?<!\w)({found})(?!\w)", lambda name: names[name[1]], text) if found else text


class Checker:
    """Checks one game's story. `checked` counts the claims by kind, so that a test can see that it read some."""

    def __init__(self, situation, game, checked: Counter):
        self.situation, self.game, self.checked = situation, game, checked
        competition, side = situation.competition, int(game.winner == game.home)
        self.teams = {"W": game.winner, "L": game.opponent(game.winner)}
        lines = game_lines(competition, game)
        self.lines = {"W": lines[side], "L": lines[1 - side]}
        periods = [(points[side], points[1 - side]) for points in game.score.lines]
        self.totals = list(accumulate(periods, lambda a, b: (a[0] + b[0], a[1] + b[1])))
        self.quarters = [*periods[:3], tuple(map(sum, zip(*periods[3:5], strict=True)))]
        self.events = states_and_events(setup_of(competition, game), game.rolls)[1]
        self.leads = [(event.period_index, event.margin if side else -event.margin) for event in self.events]
        self.names, self.players, self.team_of = {}, {}, {}
        for code, team in self.teams.items():
            played = {line.name: line for line in self.lines[code]}
            for card in competition.team_in(game, team).cards:
                player = f"P{len(self.players)}"
                self.players[player], self.team_of[player] = played.get(card.name), code
                words = re.sub(r",? (Jr\.|Sr\.|II|III|IV)$", "", card.name).split()
                for name in (card.name, card.name.removesuffix("."), words[-1], " ".join(words[1:]) or card.name):
                    if name not in self.names or self.players[player]:
                        self.names[name] = player
        for code, team in self.teams.items():
            words = re.sub(r"^\d{4} ", "", competition.entrants[team].name).split()
            parts = [words, *(words[:at] for at in range(1, len(words))), *(words[at:] for at in range(1, len(words)))]
            self.names |= {" ".join(part): code for part in parts if part not in (["New"], ["San"], ["St."])}

    def check(self, story):
        for at, sentence in enumerate(sentences(story)):
            text = with_digits(without_names(sentence, self.names))
            for read in (self.result, self.course, self.stat_lines, self.team_figures, self.record):
                for kind, is_true in read(text, at):
                    self.checked[kind] += 1
                    assert is_true, (kind, sentence, text, self.game.number)

    def result(self, text, at):
        won, lost = self.totals[-1]
        if at == 1:
            yield "score", bool(re.search(rf"\bW [a-z ]+ L {won}-{lost}\b", text))
            yield "overtime", ("overtime" in text.partition(f"{won}-{lost}")[2][:25]) == (len(self.totals) > 5)
        if at > 1:
            return
        late = self.totals[2][0] > self.totals[2][1] and self.totals[3][0] > self.totals[3][1]
        for kind, words, is_true in (
            ("rout", r"\b(rout|overwhelm|r[au]ns? away|rolls? over|bur[yi]|no match)", won - lost >= 18),
            (
                "close",
                r"\b(edge|nip|squeeze|slip(s|ped)? (by|past)|got by|close 1|just short|held off)",
                won - lost <= 3,
            ),
            ("held off", "held off", late),
            ("venue", "at home", self.game.winner == self.game.home),
            ("venue", "on the road", self.game.winner == self.game.visitor),
            ("buzzer", "buzzer|time r[au]ns? out|no time left|[Ll]ast shot", self.leads[-2][1] <= 0),
            ("title", "title|champion", self.game.winner == self.situation.champion),
            ("rally", r"rall[yi]", min(lead for _, lead in self.leads) <= -8),
        ):
            if re.search(words, text):
                yield kind, is_true
        if tally := re.search(r"(go up|even .*? at|to take .*?|taking .*?|deficit in .*? to) (\d)-(\d)", text):
            games = self.situation.series[self.game.series].games[: self.game.index]
            wins = sum(game.winner == self.game.winner for game in games)
            said = sorted(map(int, tally.groups()[1:]), reverse="deficit" not in tally[1])
            yield "series", said == [wins, len(games) - wins]

    def course(self, text, at):
        scores = [tuple(map(int, score)) for score in re.findall(r"(\d+)-(\d+)", text)]
        period = re.search(r"the (first|second|third|fourth)(?: quarter|,)", text)
        period = period and ORDINALS.index(period[1]) - 1
        down = r"(?:[Dd]own by|[Tt]rail\w+ by|L led by|ahead by|stood at|^Down) (\d+)(?! games?|½)"
        down += r"|(\d+)(?: points?|-point)? (?:down|behind|to make up|deficit|lead slip)\b"
        if (deficit := re.search(down, text)) and not re.search(r"[Bb]ehind \d|games?\b", text[deficit.start() :][:24]):
            leads = [lead for when, lead in self.leads if period in (None, when) or at == 1]
            yield "deficit", -int(deficit[1] or deficit[2]) == min(leads)
        if at < 2:
            return
        if re.search(r"halftime|the half\b|first half|the break|2 quarters|locker room", text):
            own, other = self.totals[1]
            first_team = re.search(r"\b[WL]\b", text)
            leader = first_team and (first_team[0] == "W") != bool(re.search("trailed|down", text))
            yield (
                "half",
                scores == [(max(own, other), min(own, other))] and leader == (None if own == other else own > other),
            )
        elif re.search("for good|to stay|stayed|caught up|way back|go-ahead", text):
            last = max((place for place, (_, lead) in enumerate(self.leads) if lead <= 0), default=-1) + 1
            event = self.events[last]
            when = 4 if "last minute" in text else event.period_index if "overtime" in text else period
            score = sorted((event.visitor_points, event.home_points), reverse=True)
            yield "for good", when == event.period_index and scores in ([], [tuple(score)])
        elif re.search("Regulation|after 4 quarters|them tied|forced overtime|to overtime", text):
            yield "regulation", scores == [self.totals[4]]
        elif scores and period is not None:
            yield "quarter", scores == [self.quarters[period]]
            if re.search(DECIDING, text):
                yield "deciding", scores[0][0] - scores[0][1] >= self.totals[-1][0] - self.totals[-1][1]
        if re.search("never trailed|not behind|never had the lead|no point did|not lead once|not fall behind", text):
            yield "never trailed", min(lead for _, lead in self.leads) >= 0
        if re.search("last chance|final shot|a miss|still had hope|last try|could breathe", text):
            yield "last miss", self.leads[-1][1] == self.leads[-2][1] <= 3 and self.events[-1].kind == "last shot"

    def stat_lines(self, text, at):
        named = [(found.start(), found[0]) for found in re.finditer(r"\bP\d+", text)]
        if not named or (at > 1 and "quarter," in text) or re.search(r"\d+-\d+, with", text):
            return
        for found in re.finditer(rf"(\d+) ({STATISTICS})\b(?! behind)|(?:added|scored) (\d+)\.", text):
            before = [player for start, player in named if start < found.start()]
            line = self.players[before[-1] if before else named[0][1]]
            figure = (found[2] or "point").removesuffix("s") + "s"
            yield "figure", getattr(line, figure) == int(found[1] or found[3])
        player = named[0][1]
        line, own = self.players[player], self.lines[self.team_of[player]]
        if at == 0 and (points := re.search(r"\b[3-9]\d\b(?! (rebounds|assists))", text)):
            yield "headline points", line.points == int(points[0])
        if "triple-double" in text.lower() and len(named) == 1:
            figures = (line.points, line.rebounds, line.assists, line.steals, line.blocks)
            yield "triple-double", sum((figure or 0) >= 10 for figure in figures) >= 3
        if at > 1 and re.search(r"P\d+ (led|paced|topped|set the|showed|was high|carried)|(top|leading) scorer", text):
            yield "top scorer", line.points == max(one.points for one in own if one.player is not None)
        if at > 1 and re.search(r"(in|to) the win|winners(?! were)|in defeat|[Ii]n the loss", text):
            yield "side", self.team_of[player] == ("W" if "win" in text else "L")
        if out := re.search(
            r"(?:[Ww]ithout|missing|not have|call on|^No|With(?= P\d+ out)) (?:the injured )?(P\d+)", text
        ):
            yield "out", self.players[out[1]] is None
        for kind, words in (
            ("injured", r"an injury in|An injury in|injured in|hurt as|goes down|injury to"),
            ("ejected", "ejected|thrown out"),
            ("fouls out", "fouled out|to fouls|Fouls ended"),
        ):
            if re.search(words, text):
                whose = "home" if self.teams[self.team_of[player]] == self.game.home else "visiting"
                yield kind, f"{whose} star {kind}" in [event.play for event in self.events]

    def team_figures(self, text, at):
        if at < 2 or re.search(r"P\d|quarter|minute|overtime", text):
            return
        numbers = sorted(map(int, re.findall(r"\d+", text)))

        def totals(figure, is_counted=lambda line: True):
            return [sum(getattr(line, figure) for line in self.lines[team] if is_counted(line)) for team in "WL"]

        if re.search(r"\d+ of \d+", text):
            made, tried = totals("field_goals"), totals("field_goal_attempts")
            yield "shooting", numbers == sorted(made + tried) and made[0] / tried[0] > made[1] / tried[1]
        elif re.search("[Bb]ench|reserves", text):
            own, other = totals("points", lambda line: not line.starter)
            yield "bench", numbers == [other, own]
        for words, figure in TEAM_FIGURES.items():
            if re.search(words, text, re.IGNORECASE):
                own, other = totals(figure)
                yield figure, numbers == ([own, other] if figure == "turnovers" else [other, own])

    def record(self, text, at):
        if self.game.series or not (at < 2 or ";" in text):
            return
        for code, clause in zip("WL", text.split(";"), strict=False):
            results = self._results(
                "L" if at < 2 and re.search(r"L's? (?!P).*(streak|run)|straight wins, L", text) else code
            )
            if at > 1:
                yield "record", f" {results.count('w')}-{results.count('l')}" in clause
            clause = re.sub(
                rf"\b({'|'.join(ORDINALS)})\b(?= straight| win)", lambda nth: str(ORDINALS.index(nth[0])), clause
            )
            run = r"(\d+)(?:st|nd|rd|th)?(?: straight| wins? in a row| in a row| running|-game| defeats| games to)"
            if found := re.search(rf"{run}|(?:[Ss]treak|skid) (?:to|at|reaches) (\d+)", clause):
                # A streak that the game ended is counted before it.
                ended = re.search(r"\bend|stop|After|after \d+ wins|had won", clause)
                games = results[:-1] if ended else results
                length = len(games) - len(games.rstrip(games[-1]))
                yield "streak", int(found[1] or found[2]) == length and bool(ended) == (games[-1] != results[-1])

    def _results(self, code):
        team, until = self.teams[code], (self.game.day, self.game.number)
        games = [game for game in self.situation.games_of[team] if (game.day, game.number) <= until]
        return "".join("w" if game.winner == team else "l" for game in games)

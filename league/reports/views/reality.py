"""Replay against reality: what the records say, what the rules make of them, and what the dice then did."""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import NamedTuple

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.reports.views.chances import chances
from league.reports.views.document import Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.stories import games_by_team
from league.reports.views.wording import record_text, team_cell, titled


class RealityLine(NamedTuple):
    entrant: Entrant
    games: int
    wins: int
    real: float  # the wins that its record stands for in these games
    expected: float
    variance: float  # of its wins, from the dice alone

    @property
    def luck(self) -> float:
        return self.wins - self.expected

    @property
    def bias(self) -> float:
        return self.expected - self.real


class Reality(NamedTuple):
    baseline: str  # what `real` is called here
    lines: list[RealityLine]  # of the teams that have played, most wins first
    findings: list[str]
    key: list[str]


def reality_of(situation: Situation) -> Reality:
    competition = situation.competition
    entrants = competition.entrants
    is_league = competition.kind == "season" and competition.format.opening is not None
    # A real record was earned against this very league. Any other must be weighed against the opponents met here.
    by_pace = is_league and competition.year is not None
    games = [game for game in (situation.opening_games if is_league else situation.games) if game.score]
    odds = chances(competition, games)
    lines = []
    for team, own in games_by_team(games).items():
        entrant = entrants[team]
        if by_pace:
            real = entrant.wins * len(own) / (entrant.wins + entrant.losses)
        else:
            real = fsum(_log5(entrant, entrants[game.opponent(team)]) for game in own)
        each = [odds.of(game, team) for game in own]
        wins = sum(game.winner == team for game in own)
        lines.append(RealityLine(entrant, len(own), wins, real, fsum(each), fsum(p * (1 - p) for p in each)))
    lines.sort(key=lambda line: (-line.wins, -line.expected, line.entrant.id))
    whole = all(line.games == line.entrant.wins + line.entrant.losses for line in lines)
    baseline = "On paper" if not by_pace else "Real" if whole else "Real pace"
    meaning = {
        "Real": "the team's wins in the real season",
        "Real pace": "the team's real winning percentage, over as many games as it has played here",
        "On paper": "the wins that the teams' records predict against the opponents met, by the log5 formula",
    }
    key = [
        f"{baseline}: {meaning[baseline]}.",
        "Expected: the sum of its exact chances in the games played, under the rules in force.",
        f"Bias: Expected minus {baseline}, which is the game's own doing. Luck: W minus Expected, which is the dice's.",
        f"Forfeits{' and the postseason' if is_league else ' and byes'} are left out.",
    ]
    if odds.standard_crew:
        key.append("The chances are those with the standard crew of referees, not with each game's own.")
    return Reality(baseline, lines, _findings(lines), key)


def reality_view(situation: Situation) -> Document:
    return reality_document(situation, reality_of(situation))


def reality_document(situation: Situation, reality: Reality) -> Document:
    if not reality.lines:
        return titled(situation, "replay against reality", [Notes("", ["No games have been played yet."])])
    columns = [Column("Team", False), Column("Record", optional=True), Column("Games", optional=True)]
    columns += map(Column, ("W", reality.baseline, "Expected", "Bias", "Luck"))
    rows = [
        plain_row(
            team_cell(line.entrant, line.entrant.id == situation.champion),
            record_text(line.entrant.wins, line.entrant.losses),
            line.games,
            Cell(str(line.wins), True),
            baseline_text(reality, line),
            f"{line.expected:.1f}",
            signed(line.bias),
            signed(line.luck),
        )
        for line in reality.lines
    ]
    blocks = (Notes("", reality.findings), Table("", columns, rows), Notes("", reality.key))
    return titled(situation, "replay against reality", list(blocks))


def baseline_text(reality: Reality, line: RealityLine) -> str:
    return f"{line.real:.0f}" if reality.baseline == "Real" else f"{line.real:.1f}"


def signed(figure: float) -> str:
    return f"{figure:+.1f}" if round(figure, 1) else "0.0"


def _log5(team: Entrant, rival: Entrant) -> float:
    ours, theirs = team.wins * rival.losses, rival.wins * team.losses
    return ours / (ours + theirs) if ours + theirs else 0.5


def _findings(lines: list[RealityLine]) -> list[str]:
    if not lines:
        return []

    def typical(squares: Iterable[float]) -> str:
        return f"{sqrt(fsum(squares) / len(lines)):.1f}"

    by_luck, by_bias = sorted(lines, key=lambda line: line.luck), sorted(lines, key=lambda line: line.bias)
    return [
        f"Luck moved a typical team by {typical(line.luck**2 for line in lines)} wins, where fair dice average "
        f"{typical(line.variance for line in lines)}. The game's own bias moved it by "
        f"{typical(line.bias**2 for line in lines)}.",
        f"The dice were kindest to {by_luck[-1].entrant.name} ({signed(by_luck[-1].luck)}) "
        f"and hardest on {by_luck[0].entrant.name} ({signed(by_luck[0].luck)}). "
        f"The rules do most for {by_bias[-1].entrant.name} ({signed(by_bias[-1].bias)}) "
        f"and least for {by_bias[0].entrant.name} ({signed(by_bias[0].bias)}).",
    ]

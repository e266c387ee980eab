"""Replay against reality: what the records say, what the rules make of them, and what the dice then did."""

from collections.abc import Callable
from typing import NamedTuple

from engine.team_names import in_full
from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.reports.views.document import Cell, Column, Document, Notes, Table, marked, plain_row
from league.reports.views.real_playoffs import champions_text, real_playoffs
from league.reports.views.selection import EVERYTHING, Selection, first_day, titled_for
from league.reports.views.wording import record_columns, signed, team_cell, titled
from league.stats.expected_wins import Expectation, expectations, spread


class Reality(NamedTuple):
    baseline: str  # what `real` is called here
    teams: dict[Entrant, Expectation]  # those that have played, most wins first
    findings: list[str]
    key: list[str]


def reality_of(situation: Situation, selection: Selection = EVERYTHING) -> Reality:
    found = expectations(situation, first_day(situation, selection))
    teams = {situation.competition.entrants[team]: one for team, one in found.teams.items()}
    whole = all(one.games == entrant.wins + entrant.losses for entrant, one in teams.items())
    baseline = "On paper" if not found.by_pace else "Real" if whole else "Real pace"
    meaning = {
        "Real": "the team's wins in the real season",
        "Real pace": "the team's real winning percentage, over as many games as it has played here",
        "On paper": "the wins that the teams' records predict against the opponents met, by the log5 formula",
    }
    key = [
        f"{baseline}: {meaning[baseline]}.",
        "Expected: the sum of its exact chances in the games played, under the rules in force.",
        f"Bias: Expected minus {baseline}, which is the game's own doing. Luck: W minus Expected, which is the dice's.",
        f"Forfeits{' and the postseason' if found.opening_only else ' and byes'} are left out.",
    ]
    if found.by_pace and any(version.rating != one.entered_rating for one in teams for version in one.versions):
        key.append("Where a team played as another rating than its own, Bias includes what that rating did.")
    if found.standard_crew:
        key.append("The chances are those with the standard crew of referees, not with each game's own.")
    findings = [*filter(None, [champions_text(situation)]), *_findings(teams)]
    return Reality(
        baseline, {entrant: one for entrant, one in teams.items() if selection.includes([entrant.id])}, findings, key
    )


def reality_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    blocks = reality_document(situation, reality_of(situation, selection)).blocks
    if situation.played:
        blocks += [marked(block, selection.teams) for block in real_playoffs(situation)]
    return titled_for(situation, "replay against reality", blocks, selection)


def reality_document(situation: Situation, reality: Reality) -> Document:
    if not reality.teams:
        return titled(situation, "replay against reality", [Notes("", ["No games have been played yet."])])
    records = record_columns(situation.competition.entrants)
    headings = [f"{heading} W-L" if heading == reality.baseline else heading for heading in records]
    columns = [Column("Team", False), *(Column(heading, optional=True) for heading in (*headings, "Games"))]
    columns += map(Column, ("W", reality.baseline, "Expected", "Bias", "Luck"))
    rows = [
        plain_row(
            team_cell(entrant, entrant.id == situation.champion),
            *(record_of(entrant) for record_of in records.values()),
            figures.games,
            Cell(str(figures.wins), True),
            baseline_text(reality, figures),
            f"{figures.expected:.1f}",
            signed(figures.bias),
            signed(figures.luck),
        )
        for entrant, figures in reality.teams.items()
    ]
    blocks = (Notes("", reality.findings), Table("", columns, rows), Notes("", reality.key))
    return titled(situation, "replay against reality", list(blocks))


def baseline_text(reality: Reality, figures: Expectation) -> str:
    return f"{figures.real:.0f}" if reality.baseline == "Real" else f"{figures.real:.1f}"


def _findings(teams: dict[Entrant, Expectation]) -> list[str]:
    if not teams:
        return []

    def extremes(figure: Callable[[Expectation], float]) -> list[str]:
        order = sorted(teams, key=lambda entrant: figure(teams[entrant]))
        return [f"{in_full(entrant.name)} ({signed(figure(teams[entrant]))})" for entrant in (order[-1], order[0])]

    typical = spread(list(teams.values()))
    (luckiest, unluckiest), (helped, hurt) = extremes(lambda one: one.luck), extremes(lambda one: one.bias)
    return [
        f"Luck moved a typical team by {typical.luck:.1f} wins, where fair dice average {typical.fair_luck:.1f}. "
        f"The game's own bias moved it by {typical.bias:.1f}.",
        f"The dice were kindest to {luckiest} and hardest on {unluckiest}. "
        f"The rules do most for {helped} and least for {hurt}.",
    ]

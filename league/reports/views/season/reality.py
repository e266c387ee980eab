"""Compare the replay with reality, and split the difference into the effects of the rules, the moves and the dice."""

from collections.abc import Callable
from typing import NamedTuple

from engine.commentary.team_names import capitalize_article, full_team_name
from league.competition.facts import Entrant
from league.competition.playing_as import rating_given
from league.competition.situation import Situation
from league.reports.views.columns import Column, adjust, always, make_sheet, make_table, read_from
from league.reports.views.common_columns import four_decimals, one_decimal, strength_columns, team_columns
from league.reports.views.document import Document, Notes, Worksheet, mark_followed
from league.reports.views.season.real_playoffs import champions_text, real_playoffs
from league.reports.views.selection import EVERYTHING, Selection, first_day, make_selection_document
from league.reports.views.wording import make_document, signed_text
from league.stats.expected_wins import Expectation, expectations, spread

_BASELINES = {
    "Real": "the team's wins in the real season",
    "Real pace": "the team's real winning percentage, over as many games as it has played here",
    "On paper": "the wins that the teams' records predict against the opponents played, by the log5 formula",
}
_LEAST_SHOWN = 0.05  # fewer wins than this would be shown as 0.0
_SHEET_ORDER = (
    "code name real_wins real_losses games wins baseline_wins expected_wins bias luck plays_as_wins plays_as_losses"
    " moves"
)


class Reality(NamedTuple):
    """Holds the comparison of the replay with reality."""

    baseline: str  # the heading for `Expectation.real` in this report
    teams: dict[Entrant, Expectation]  # the teams that have played, the most wins first
    findings: list[str]
    legend: list[str]


def reality_of(situation: Situation, selection: Selection = EVERYTHING) -> Reality:
    found = expectations(situation, first_day(situation, selection))
    teams = {situation.competition.entrants[team]: one for team, one in found.teams.items()}
    is_full_season = all(one.games == entrant.wins + entrant.losses for entrant, one in teams.items())
    baseline = "On paper" if not found.by_pace else "Real" if is_full_season else "Real pace"
    competition = situation.competition
    bias = f"Bias: {_bias_formula(situation, baseline)}, the effect of the rules."
    legend = [
        f"{baseline}: {_BASELINES[baseline]}.",
        "Expected: the sum of its exact chances in the games played, with the rules in use.",
        f"{bias} Luck: W minus Expected, the effect of the dice.",
        f"Forfeits{' and the postseason' if found.opening_only else ' and byes'} are left out.",
    ]
    if _has_moves(situation):
        causes = f"{'the draft, ' if competition.draft else ''}trades, releases and injuries"
        legend.insert(2, f"Moves: the expected wins that {causes} gave or took, its opponents' included.")
    ratings = (rating_given(competition, one.id, version) for one in teams for version in one.versions)
    if found.by_pace and any(rating is not None for rating in ratings):
        legend.append("If a team was given a different rating, Bias includes the effect of that rating.")
    if found.standard_crew:
        legend.append("The chances assume the standard crew of referees, and not each game's own crew.")
    findings = [*filter(None, [champions_text(situation)]), *_findings(teams)]
    return Reality(
        baseline, {entrant: one for entrant, one in teams.items() if selection.includes([entrant.id])}, findings, legend
    )


def reality_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    blocks = reality_document(situation, reality_of(situation, selection)).blocks
    if situation.played:
        blocks += [mark_followed(block, selection.teams) for block in real_playoffs(situation)]
    return make_selection_document(situation, "replay vs. real", blocks, selection)


def reality_document(situation: Situation, reality: Reality) -> Document:
    if not reality.teams:
        return make_document(situation, "replay vs. real", [Notes("", ["No games have been played yet."])])
    table = make_table("", _columns(situation, reality), reality.teams)
    blocks = (Notes("", reality.findings), table, Notes("", reality.legend))
    return make_document(situation, "replay vs. real", list(blocks))


def reality_sheet(situation: Situation, selection: Selection) -> Worksheet:
    reality = reality_of(situation, selection)
    return make_sheet("reality", _columns(situation, reality), reality.teams, _SHEET_ORDER)


def _has_moves(situation: Situation) -> bool:
    return bool(situation.competition.moves or situation.competition.draft)


def _bias_formula(situation: Situation, baseline: str) -> str:
    return f"Expected minus {baseline}{' and Moves' if _has_moves(situation) else ''}"


def _columns(situation: Situation, reality: Reality) -> list[Column[Entrant]]:
    is_real = reality.baseline == "Real"
    figures: list[Column[Expectation]] = [
        Column("games", "Games", "Games that count here", lambda row: row.games, optional=True),
        Column("wins", "W", "Wins in those games", lambda row: row.wins, strong=always),
        Column(
            "baseline_wins",
            reality.baseline,
            capitalize_article(_BASELINES[reality.baseline]),
            lambda row: row.real,
            "{:.0f}".format if is_real else one_decimal,
        ),
        Column("expected_wins", "Expected", "The sum of its exact chances", lambda row: row.expected, one_decimal),
        Column(
            "bias",
            "Bias",
            f"{_bias_formula(situation, reality.baseline)}: the effect of the rules",
            lambda row: row.bias,
            signed_text,
        ),
        Column(
            "moves",
            "Moves",
            "The expected wins that the draft, trades, releases and injuries gave or took",
            lambda row: row.moves,
            signed_text,
            shown=_has_moves(situation),
        ),
        Column("luck", "Luck", "W minus Expected: the effect of the dice", lambda row: row.luck, signed_text),
    ]
    figures = adjust(figures, "baseline_wins", "expected_wins", "bias", "moves", "luck", sheet_format=four_decimals)
    strength = strength_columns(situation)
    return [
        *team_columns(lambda team: team.id == situation.champion),
        *(adjust(strength, "real_record", heading="Real W-L") if is_real else strength),
        *read_from(figures, lambda team: reality.teams[team]),
    ]


def _findings(teams: dict[Entrant, Expectation]) -> list[str]:
    if not teams:
        return []

    def extremes(figure: Callable[[Expectation], float]) -> list[str]:
        order = sorted(teams, key=lambda entrant: figure(teams[entrant]))
        return [
            f"{full_team_name(entrant.name)} ({signed_text(figure(teams[entrant]))})"
            for entrant in (order[-1], order[0])
        ]

    typical = spread(list(teams.values()))
    (luckiest, unluckiest), (helped, hurt) = extremes(lambda one: one.luck), extremes(lambda one: one.bias)
    findings = [
        f"Luck moved a typical team by {typical.luck:.1f} wins, where fair dice average {typical.fair_luck:.1f}. "
        f"The game's own bias moved it by {typical.bias:.1f}.",
        f"The dice were kindest to {luckiest} and hardest on {unluckiest}. "
        f"The rules do most for {helped} and least for {hurt}.",
    ]
    if any(abs(one.moves) >= _LEAST_SHOWN for one in teams.values()):
        gainer, loser = extremes(lambda one: one.moves)
        findings.append(f"In expected wins, the moves did most for {gainer} and least for {loser}.")
    return findings

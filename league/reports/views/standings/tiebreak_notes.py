"""Explain how each tie in the standings was broken."""

from league.competition.formats.format import WHOLE_FIELD
from league.competition.ranking.tiebreaks import TIEBREAKER_GAME, Decision
from league.competition.situation import Situation
from league.reports.views.selection import EVERYTHING, Selection
from league.reports.views.wording import table_title
from league.stats.standings import default_grouping
from league.text import join_all, ordinal

REASONS = {
    "head-to-head": "head-to-head",
    "division-winner": "as a division winner",
    "division-record": "division record",
    "conference-record": "conference record",
    "other-conference-record": "record against the other conference",
    "playoff-teams-own": "record against playoff teams of their conference",
    "playoff-teams-other": "record against playoff teams of the other conference",
    "winning-teams": "record against teams at .500 or better",
    "head-to-head-points": "point difference in their own games",
    "point-difference": "point difference",
    "points-for": "points for",
    "buchholz": "Buchholz, the wins of their opponents",
    "by-hand": "settled by hand",
    "draw": "by a draw",
}


def tiebreak_notes(situation: Situation, selection: Selection = EVERYTHING) -> list[str]:
    """Explain each tie in the tables that are shown, and each other tie that decides a title or a seed."""
    competition, standings = situation.competition, situation.standings
    by = selection.by or default_grouping(situation)
    notes = []
    for key, race in standings.division_races.items() if situation.opening_over or by == "division" else ():
        if selection.includes(standings.divisions[key]):
            prize = "title" if situation.opening_over else "lead"
            notes += [f"{key[1]} {prize}: {_decision_text(situation, decision)}" for decision in race.decisions]
    for table in [WHOLE_FIELD] if by == "league" else standings.tables:
        ranking, title = standings.ranking(table), table_title(competition, table)
        selected_divisions = (
            {competition.entrants[team].division for team in selection.teams} if by == "division" else set()
        )
        for decision in ranking.decisions if selection.includes(ranking.order) else ():
            if not selected_divisions or any(
                competition.entrants[team].division in selected_divisions for team in decision.teams
            ):
                place = ordinal(1 + min(map(ranking.order.index, decision.teams)))
                notes.append(f"{title + ', ' if title else 'For '}{place}: {_decision_text(situation, decision)}")
    # A tie between teams of different tables matters only if it decides a seed or, with no postseason, the title.
    layout = competition.format
    shows_several_tables = by != "league" and len(standings.tables) > 1
    overall_order_matters = layout.seeding.whole_field or not layout.rounds
    if shows_several_tables and situation.opening_over and overall_order_matters:
        ranking = standings.ranking(WHOLE_FIELD)
        decisive = set(ranking.order[: layout.seeding.places or 1])
        notes += [
            f"Overall: {_decision_text(situation, one)}" for one in ranking.decisions if decisive & set(one.teams)
        ]
    return notes


def _decision_text(situation: Situation, decision: Decision) -> str:
    names = [situation.competition.entrants[team].name for team in decision.teams]
    if decision.rule == TIEBREAKER_GAME:
        games = _tiebreaker_scores(situation, decision)
        how = "in a tiebreaker game" if len(games) == 1 else "in tiebreaker games"
        return f"{' over '.join(names)} {how} ({'; '.join(games)})."
    reason = REASONS[decision.rule]
    if situation.competition.table_word == "Division":
        reason = reason.replace("conference", "division")
    reason = f"on {reason}" if decision.figures[0] else reason
    if len(names) == 2:
        figures = f" ({' to '.join(decision.figures)})" if decision.figures[0] else ""
        return f"{names[0]} over {names[1]} {reason}{figures}."
    if decision.rule == "division-winner":
        winners = sum(team in situation.standings.division_winners for team in decision.teams)
        return f"{join_all(names[:winners])} over {join_all(names[winners:])} {reason}."
    teams = [f"{name} ({figure})" if figure else name for name, figure in zip(names, decision.figures, strict=True)]
    return f"{', '.join(teams)}, {reason}."


def _tiebreaker_scores(situation: Situation, decision: Decision) -> list[str]:
    entrants = situation.competition.entrants
    return [
        ", ".join(
            f"{entrants[team].code} {game.points_of(team)}"
            for team in sorted((game.visitor, game.home), key=game.points_of, reverse=True)
        )
        for game in situation.competition.tiebreakers
        if game.visitor in decision.teams or game.home in decision.teams
    ]

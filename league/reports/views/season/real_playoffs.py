"""Show a real season's champion and playoff teams beside the replay's."""

from itertools import zip_longest
from typing import NamedTuple

from engine.commentary.team_names import capitalize_article, full_team_name
from league.competition.facts import Entrant
from league.competition.formats.format import WHOLE_FIELD
from league.competition.situation import Situation
from league.real_leagues.teams import RealTeam, teams_of
from league.reports.views.columns import Column, make_table
from league.reports.views.document import Block, Cell, Notes, mark_followed
from league.reports.views.wording import table_title, team_cell
from league.text import join_all


class _Pair(NamedTuple):
    replay: Cell
    real: Cell
    seed: int = 0


_SEED: Column[_Pair] = Column("seed", "Seed", "The seed in the playoffs", lambda pair: pair.seed, order="lowest")
_SIDES: list[Column[_Pair]] = [
    Column("replay", "Replay", "The team here", lambda pair: pair.replay, numeric=False),
    Column("real", "Real", "The team in the real season", lambda pair: pair.real, numeric=False),
]


def champions_text(situation: Situation) -> str:
    """Compare the replay's champion with the real one. The text is empty if no real season is replayed."""
    champion = _real_champion(situation)
    if champion is None:
        return ""
    if situation.champion is None:
        return f"The real title went to {full_team_name(champion.name)}. This one is still open."
    ours = situation.competition.entrants[situation.champion]
    won = f"{capitalize_article(full_team_name(ours.name))} won the title"
    if ours.origin == champion.origin:
        return f"{won}, as they really did."
    return f"{won} here. The real one went to {full_team_name(champion.name)}."


def real_playoffs(situation: Situation) -> list[Block]:
    """Return tables of the two champions, and of each conference's playoff teams by seed.

    Until the replay's playoff teams are decided, they are taken from the current standings.
    """
    competition, champion = situation.competition, _real_champion(situation)
    if champion is None:
        return []
    ours = situation.champion
    winner = Cell("Still open") if ours is None else team_cell(competition.entrants[ours], True)
    blocks: list[Block] = [make_table("Champion", _SIDES, [_Pair(winner, _real_cell(situation, champion, True))])]
    if competition.format.opening is not None and competition.format.rounds:
        blocks += _field_blocks(situation)
    return [mark_followed(block, competition.followed) for block in blocks]


def _field_blocks(situation: Situation) -> list[Block]:
    """Compare the two playoff fields. Teams that are in only one of them are bold."""
    real = [team for team in _real_teams(situation) if team.playoff_seed]
    real.sort(key=lambda team: team.playoff_seed or 0)
    tables = situation.standings.seeded_tables
    theirs = {table: [team for team in real if table in (WHOLE_FIELD, team.conference)] for table in tables}
    ours = {table: _field(situation, table, len(theirs[table])) for table in tables}
    everyone = [entrant for field in ours.values() for entrant in field]
    in_both = {entrant.origin for entrant in everyone} & {team.origin for team in real}
    blocks: list[Block] = []
    for table in tables:
        pairs = zip_longest(
            (team_cell(entrant, entrant.origin not in in_both) for entrant in ours[table]),
            (_real_cell(situation, team, team.origin not in in_both) for team in theirs[table]),
            fillvalue=Cell(""),
        )
        title = f"{table_title(situation.competition, table)} playoff field" if table else "Playoff field"
        title += "" if _is_field_decided(situation) else ", as things stand"
        rows = [_Pair(*pair, seed) for seed, pair in enumerate(pairs, 1)]
        blocks.append(make_table(title, [_SEED, *_SIDES], rows))
    lines = [f"{len(in_both)} of the {len(real)} real playoff teams are in."]
    for where, teams in (("replay", everyone), ("real season", real)):
        if names := [full_team_name(team.name) for team in teams if team.origin not in in_both]:
            lines.append(f"Only in the {where}: {join_all(names)}.")
    return [*blocks, Notes("", lines)]


def _real_cell(situation: Situation, team: RealTeam, strong: bool) -> Cell:
    here = next((entrant.id for entrant in situation.competition.entrants if entrant.origin == team.origin), None)
    return Cell(team.name, strong, team=here, short=team.code)


def _real_teams(situation: Situation) -> list[RealTeam]:
    competition = situation.competition
    return [] if competition.year is None else teams_of(competition.year, competition.format.league)


def _real_champion(situation: Situation) -> RealTeam | None:
    return next((team for team in _real_teams(situation) if team.is_champion), None)


def _is_field_decided(situation: Situation) -> bool:
    """Check whether the playoff teams are decided."""
    play_in = (state for state in situation.series.values() if state.round.stage == "play-in")
    return situation.opening_over and all(state.finished for state in play_in)


def _field(situation: Situation, table: str, real_size: int) -> list[Entrant]:
    """Return the replay's playoff teams in order of seed. The winners of a play-in take the seeds that it awards."""
    competition, order = situation.competition, situation.standings.seeds(table)
    play_in = [state for state in situation.series.values() if state.round.stage == "play-in"]
    field = order[: real_size if play_in else competition.format.seeding.places]
    if _is_field_decided(situation):
        for state in play_in:
            seed = state.series.awards_seed
            if seed and seed <= len(field) and state.winner in order:
                field[seed - 1] = state.winner
    return [competition.entrants[team] for team in field]

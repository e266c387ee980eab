"""A real season's champion and playoff field, beside the replay's."""

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.history.seasons import real_seasons
from league.history.teams import RealTeam, all_teams
from league.reports.views.document import Block, Cell, Column, Notes, Table, marked, plain_row
from league.reports.views.wording import table_title, team_cell
from league.text import listed


def champions_text(situation: Situation) -> str:
    """Empty for a competition that replays no real season."""
    champion = _real_champion(situation)
    if champion is None:
        return ""
    if situation.champion is None:
        return f"The real title went to {champion.name}. This one is still open."
    ours = situation.competition.entrants[situation.champion]
    if ours.origin == champion.origin:
        return f"{ours.name} won the title, as they really did."
    return f"{ours.name} won the title here. The real one went to {champion.name}."


def real_playoffs(situation: Situation) -> list[Block]:
    """The champions, then each conference's field seed by seed. Until it is set, the field is as things stand."""
    competition, champion = situation.competition, _real_champion(situation)
    if champion is None:
        return []
    entrants = {entrant.origin: entrant for entrant in competition.entrants}
    real = sorted(
        (team for team in _real_teams(situation) if team.playoff_seed), key=lambda team: team.playoff_seed or 0
    )

    def real_cell(team: RealTeam, strong: bool) -> Cell:
        entrant = entrants.get(team.origin)
        return Cell(team.name, strong, team=entrant and entrant.id, short=team.code)

    columns = [Column("Seed"), Column("Replay", False), Column("Real", False)]
    winner = "Still open" if situation.champion is None else team_cell(competition.entrants[situation.champion], True)
    blocks: list[Block] = [Table("Champion", columns[1:], [plain_row(winner, real_cell(champion, True))])]
    if competition.format.opening is not None and competition.format.rounds:
        fields = {}
        for table in situation.standings.seeded_tables:
            theirs = [team for team in real if not table or team.conference == table]
            fields[table] = (_field(situation, table, len(theirs)), theirs)
        ours = [entrant for field, _ in fields.values() for entrant in field]
        newcomers = [entrant for entrant in ours if entrant.origin not in {team.origin for team in real}]
        missing = [team for team in real if team.origin not in {entrant.origin for entrant in ours}]
        for table, (field, theirs) in fields.items():
            rows = [
                plain_row(
                    seed + 1,
                    team_cell(field[seed], field[seed] in newcomers) if seed < len(field) else "",
                    real_cell(theirs[seed], theirs[seed] in missing) if seed < len(theirs) else "",
                )
                for seed in range(max(len(field), len(theirs)))
            ]
            title = " ".join(filter(None, [table_title(competition, table), "playoff field"]))
            blocks.append(
                Table(title[0].upper() + title[1:] + ("" if _is_set(situation) else ", as things stand"), columns, rows)
            )
        lines = [f"{len(real) - len(missing)} of the {len(real)} real playoff teams are in."]
        lines += [f"Only in the replay: {listed([team.name for team in newcomers])}."] if newcomers else []
        lines += [f"Only in the real season: {listed([team.name for team in missing])}."] if missing else []
        blocks.append(Notes("", lines))
    return [marked(block, competition.followed) for block in blocks]


def _real_teams(situation: Situation) -> list[RealTeam]:
    year = situation.competition.year
    return [] if year is None else [team for team in all_teams() if team.season == year]


def _real_champion(situation: Situation) -> RealTeam | None:
    return next((team for team in _real_teams(situation) if team.code == real_seasons()[team.season].champion), None)


def _is_set(situation: Situation) -> bool:
    play_in = (state for state in situation.series.values() if state.round.stage == "play-in")
    return situation.opening_over and all(state.finished for state in play_in)


def _field(situation: Situation, table: str, real_size: int) -> list[Entrant]:
    """In order of seed. A play-in's winners take the seeds that it awards."""
    competition, order = situation.competition, situation.standings.seeds(table)
    play_in = [state for state in situation.series.values() if state.round.stage == "play-in"]
    field = order[: real_size if play_in else competition.format.seeding.places]
    if _is_set(situation):
        for state in play_in:
            seed = state.series.awards_seed
            if seed and seed <= len(field) and state.winner in order:
                field[seed - 1] = state.winner
    return [competition.entrants[team] for team in field]

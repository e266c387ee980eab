"""Put a trade, a release or an injury into words."""

from collections import defaultdict

from league.competition.facts import Competition
from league.competition.moves import RosterMove
from league.text import count_of, join_all


def move_text(competition: Competition, move: RosterMove) -> str:
    """Say what happened in a move, in one sentence."""
    names = [entrant.name for entrant in competition.entrants]
    if (team := move.injured_team) is not None:
        player = f"{move.transfers[0].player} of {names[team]}"
        return f"{player} is out for {count_of(move.games, 'game')}." if move.games else f"{player} is fit again."
    routes: dict[tuple[int | None, int | None], list[str]] = defaultdict(list)
    for one in move.transfers:
        routes[one.from_team, one.to_team].append(one.player)
    parts = []
    for (old, new), players in routes.items():
        start = "" if old is None else f" from {names[old]}"
        parts.append(
            f"{join_all(players)} released{start}" if new is None else f"{join_all(players)}{start} to {names[new]}"
        )
    return f"{'; '.join(parts)}."


def totals_text(competition: Competition, move: RosterMove) -> str:
    """Say what each team in a move plays as afterwards."""
    parts = (
        f"{competition.entrants[team].name} {after}{'' if after == before else f' (was {before})'}"
        for team, before, after in move.totals
    )
    return f"Wins of 82 to play as: {', '.join(parts)}."

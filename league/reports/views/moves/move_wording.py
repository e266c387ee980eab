"""Put a trade, a release or an injury into words, as a newspaper's column of transactions would."""

from collections import defaultdict

from engine.commentary.team_names import capitalize_article, full_team_name
from league.competition.card_seasons import season_of, with_season
from league.competition.facts import Competition
from league.competition.moves import RosterMove, Transfer
from league.reports.views.prose import in_words
from league.text import join_all


def move_label(move: RosterMove) -> str:
    """Return the one word for a move, such as "signing"."""
    if move.kind == "injury":
        return "injury" if move.games else "return"
    is_signing = move.kind == "trade" and all(one.from_team is None for one in move.transfers)
    return "signing" if is_signing else move.kind


def move_text(competition: Competition, move: RosterMove) -> str:
    """Say what happened in a move, in one sentence."""
    if (team := move.injured_team) is None:
        return capitalize_article(f"{_deal_text(competition, move)}.")
    player, games = move.transfers[0].player, games_in_words(move.games)
    what = f"placed {player} on the injured list for {games}" if move.games else f"activated {player}"
    return capitalize_article(f"{_team(competition, team)} {what}.")


def totals_text(competition: Competition, move: RosterMove) -> str:
    """Say what each team in a move plays as afterwards."""
    clauses = [
        f"leaves {_team(competition, team)} at {after}"
        if after == before
        else f"{'lifts' if after > before else 'drops'} {_team(competition, team)} from {before} to {after}"
        for team, before, after in move.totals
    ]
    return f"In wins of 82, that {join_all(clauses)}{' meanwhile' if move.games else ''}."


def games_in_words(games: int) -> str:
    return "one game" if games == 1 else f"{in_words(games)} games"


def _deal_text(competition: Competition, move: RosterMove) -> str:
    routes: dict[tuple[int | None, int | None], list[str]] = defaultdict(list)
    for one in move.transfers:
        routes[one.from_team, one.to_team].append(_player(competition, one))
    clauses = []
    while routes:
        old, new = next(iter(routes))
        players = join_all(routes.pop((old, new)))
        if old is None:
            clauses.append(f"{_team(competition, new)} signed {players}")
        elif new is None:
            clauses.append(f"{_team(competition, old)} released {players}")
        else:
            in_return = f" for {join_all(routes.pop((new, old)))}" if (new, old) in routes else ""
            clauses.append(f"{_team(competition, old)} traded {players} to {_team(competition, new)}{in_return}")
    teams = {team for one in move.transfers if one.from_team is not None for team in (one.from_team, one.to_team)}
    count = len(teams - {None})
    return (f"In a deal among {in_words(count)} teams, " if count > 2 else "") + "; ".join(clauses)


def _team(competition: Competition, team: int | None) -> str:
    assert team is not None  # every transfer has at least one team
    return full_team_name(competition.entrants[team].name)


def _player(competition: Competition, transfer: Transfer) -> str:
    """Name a player, with the card's season if the player is signed from another one than the team's."""
    if transfer.from_team is not None or transfer.to_team is None or transfer.player.endswith(")"):
        return transfer.player
    season, own_season = season_of(transfer.player_id), competition.entrants[transfer.to_team].real_season
    return with_season(transfer.player, None if season == own_season else season)

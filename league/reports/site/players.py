"""Build the page of leaders and awards, and the page of each player."""

from collections.abc import Iterator

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.document import Table
from league.reports.views.players.leaders import leaders_view
from league.reports.views.players.player_pages import card_text, former_players_with_games, log_table, totals_table
from league.reports.views.players.player_wording import average_text
from league.stats.players import counted_games, player_season


def leaders_page(snapshot: Snapshot) -> Page:
    blocks = leaders_view(snapshot.situation).blocks
    table_indexes = [at for at, block in enumerate(blocks) if isinstance(block, Table)]
    second_table = table_indexes[1] if len(table_indexes) > 1 else len(blocks)
    return Page("site/leaders.html", "leaders", {"scoring": blocks[:second_table], "others": blocks[second_table:]})


def player_keys(snapshot: Snapshot) -> Iterator[str]:
    for entrant in snapshot.entrants:
        yield from (f"{entrant.id + 1}-{serial + 1}" for serial in entrant.players)


def player_page(snapshot: Snapshot, key: str) -> Page | None:
    team, player = (int(part) - 1 if part.isdecimal() else -1 for part in key.partition("-")[::2])
    if not (0 <= team < len(snapshot.entrants) and player in snapshot.entrants[team].players):
        return None
    situation, entrant = snapshot.situation, snapshot.entrants[team]
    counted, all_games = (
        player_season(snapshot.competition, games, team, player)
        for games in (counted_games(situation), snapshot.games_of[team])
    )
    figures = [("Points a game", average_text(counted.average))] if counted.log else []
    figures += [("Real average", average_text(all_games.card.average))] if all_games.card.average is not None else []
    figures += [("Games", str(counted.games)), ("Best game", str(all_games.high))] if all_games.log else []
    facts = {
        "entrant": entrant,
        "player": player,
        "card": all_games.card,
        "about": card_text(all_games.card, entrant),
        "former": former_players_with_games(situation, team),
        "figures": figures,
        "totals": totals_table(situation, team, player) if all_games.log else None,
        "log": log_table(situation, all_games),
    }
    return Page("site/player.html", "teams", facts)

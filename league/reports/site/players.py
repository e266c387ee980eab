"""The leaders and awards, and each player."""

from collections.abc import Iterator

from league.reports.site.snapshot import Edition, Page
from league.reports.views.document import Table
from league.reports.views.players.leaders import leaders_view
from league.reports.views.players.player_pages import card_text, log_table, played_and_left, totals_table
from league.reports.views.players.player_wording import average_text
from league.stats.players import counted_games, player_season


def leaders_page(edition: Edition) -> Page:
    blocks = leaders_view(edition.situation).blocks
    tables = [at for at, block in enumerate(blocks) if isinstance(block, Table)]
    second = tables[1] if len(tables) > 1 else len(blocks)
    return Page("site/leaders.html", "leaders", {"scoring": blocks[:second], "others": blocks[second:]})


def player_keys(edition: Edition) -> Iterator[str]:
    for entrant in edition.entrants:
        yield from (f"{entrant.id + 1}-{serial + 1}" for serial in entrant.players)


def player_page(edition: Edition, key: str) -> Page | None:
    team, player = (int(part) - 1 if part.isdecimal() else -1 for part in key.partition("-")[::2])
    if not (0 <= team < len(edition.entrants) and player in edition.entrants[team].players):
        return None
    situation, entrant = edition.situation, edition.entrants[team]
    counted, whole = (
        player_season(edition.competition, games, team, player)
        for games in (counted_games(situation), edition.games_of[team])
    )
    figures = [("Points a game", average_text(counted.average))] if counted.log else []
    figures += [("Real average", average_text(whole.card.average))] if whole.card.average is not None else []
    figures += [("Games", str(counted.games)), ("Best game", str(whole.high))] if whole.log else []
    facts = {
        "entrant": entrant,
        "player": player,
        "card": whole.card,
        "about": card_text(whole.card, entrant),
        "former": played_and_left(situation, team),
        "figures": figures,
        "totals": totals_table(situation, team, player) if whole.log else None,
        "log": log_table(situation, whole),
    }
    return Page("site/player.html", "teams", facts)

"""Build the page of each player. A traded player has an address with each team, and both show the whole season."""

from collections.abc import Iterator

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.players import player_pages
from league.reports.views.players.player_wording import average_text
from league.reports.views.players.rosters import former_players_with_games
from league.stats.players import PlayerSeason

_HEADLINE_AVERAGES = {"points": "Points a game", "rebounds": "Rebounds", "assists": "Assists"}


def player_keys(snapshot: Snapshot) -> Iterator[str]:
    for entrant in snapshot.entrants:
        yield from (f"{entrant.id + 1}-{serial + 1}" for serial in entrant.players)


def player_page(snapshot: Snapshot, key: str) -> Page | None:
    team, serial = (int(part) - 1 if part.isdecimal() else -1 for part in key.partition("-")[::2])
    if not (0 <= team < len(snapshot.entrants) and serial in snapshot.entrants[team].players):
        return None
    situation, competition = snapshot.situation, snapshot.competition
    player = player_pages.player_of(situation, team, serial)
    season = player.all_games
    tables = (player_pages.averages_table, player_pages.totals_table) if season.log else ()
    now = player_pages.latest_card(competition, season)
    facts = {
        "entrant": snapshot.entrants[now.team],
        "player": now.player,
        "card": now.card,
        "name": now.name,
        "about": player_pages.about_text(situation, season),
        "former": former_players_with_games(situation, now.team),
        "figures": _headline(player.counted),
        "tables": [make(situation, player) for make in tables],
        "bests": player_pages.bests_table(competition, season),
        "log": player_pages.log_table(situation, season),
    }
    return Page("site/player.html", "teams", facts)


def _headline(season: PlayerSeason) -> list[tuple[str, str]]:
    """Return the main averages and the games or, for someone who has not played, the real averages."""
    if not season.log:
        real = season.real
        return [(f"Real {key}", average_text(real[key])) for key in _HEADLINE_AVERAGES if key in real]
    kept = [key for key in _HEADLINE_AVERAGES if season.games_kept[key]]
    return [
        *((_HEADLINE_AVERAGES[key], average_text(season.per_game(key))) for key in kept),
        ("Games", str(season.games)),
    ]

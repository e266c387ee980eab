"""Format players and their games for the cells of a table."""

from functools import lru_cache

from engine.commentary.player_names import surname
from engine.players.cards import Cards
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.document import Cell
from league.reports.views.wording import day_text, own_score, venue_word
from league.stats.players import PlayerSeason, has_opening_stage, has_players

POSITION_WORDS = {"G": "Guard", "F": "Forward", "C": "Center"}
_JUST_OVER_ONE = 1 + 1e-12


def why_no_players(competition: Competition, when: str = "") -> str:
    return f"No player has played {when or 'yet'}." if has_players(competition) else "No team here has players yet."


def stage_names(situation: Situation) -> tuple[str, str]:
    """Name the games that count for the leaders, and those that come after them."""
    competition = situation.competition
    first, later = (
        ("Regular season", "Postseason") if competition.kind == "season" else ("Before the knockout", "Knockout")
    )
    return first if has_opening_stage(competition) and situation.series else "All games", later


def player_cell(season: PlayerSeason, strong: bool = False) -> Cell:
    return Cell(season.name, strong, player=(season.team, season.player))


def code_cell(competition: Competition, team: int) -> Cell:
    return Cell(competition.entrants[team].code, team=team)


def average_text(average: float | None) -> str:
    """Return a figure with one decimal, with halves going up.

    `rounded` gives the same, but takes five times as long, and a table of every player has 9,000 of these.
    """
    return "–" if average is None else f"{average * _JUST_OVER_ONE:.1f}"


def total_text(total: int | None) -> str:
    return "–" if total is None else f"{total:,}"


def role_text(role: str) -> str:
    return role.replace("_", " ")


def opponent_text(competition: Competition, game: Game, team: int) -> str:
    """Name a team's opponent in a game, as in `vs NYK` or `at NYK`."""
    return f"{venue_word(game, team)} {competition.entrants[game.opponent(team)].code}"


def result_text(game: Game, team: int) -> str:
    return f"{'W' if game.winner == team else 'L'} {own_score(game, team)}"


def occasion_cell(competition: Competition, game: Game, team: int) -> Cell:
    """Return a cell with the opponent and the day, which links to the game."""
    return Cell(f"{opponent_text(competition, game, team)}, {day_text(game)}", game=game.number)


@lru_cache(maxsize=1024)
def agate_names(cards: Cards) -> list[str]:
    """Return the players' surnames, as a newspaper's agate prints them.

    Teammates with the same surname get an initial, or their full names if that is not enough.
    """
    surnames = [surname(card.name, suffix=True) for card in cards]
    with_initials = [f"{card.name[0]}. {short}" for card, short in zip(cards, surnames, strict=True)]
    return [
        short if surnames.count(short) == 1 else longer if with_initials.count(longer) == 1 else card.name
        for card, short, longer in zip(cards, surnames, with_initials, strict=True)
    ]

"""Name one game in a line or two. Most commands need this module, so it does not import the commentary."""

from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Notes
from league.reports.views.games.plays_as import plays_as_text
from league.reports.views.wording import day_text, game_note, matchup_text, record_text, round_text
from league.text import count_of


def game_text(situation: Situation, game: Game) -> str:
    """Name a game, as in `Bulls 101 at Jazz 99 (OT)`. The points are left out if it has no score."""
    visitor, home = (situation.competition.entrants[team].name for team in (game.visitor, game.home))
    if game.score:
        visitor, home = f"{visitor} {game.score.visitor_points}", f"{home} {game.score.home_points}"
    return f"{visitor} at {home}" + (f" ({note})" if (note := game_note(game)) else "")


def where_text(situation: Situation, game: Game) -> str:
    """Return a game's competition, number, round and day."""
    return f"{situation.competition.shown_title}, game {game.number} · {round_text(situation, game)} · {day_text(game)}"


def opening_lines(situation: Situation, game: Game) -> list[str]:
    """Return the lines of text that a user needs to see before rolling a game."""
    setup = setup_of(situation.competition, game)
    teams = " at ".join(f"{team.name} ({record_text(team.wins, team.losses)})" for team in (setup.visitor, setup.home))
    resumed = f"Continuing after {count_of(len(game.begun), 'roll')}." if game.begun else ""
    why = plays_as_text(situation.competition, game)
    return [line for line in (where_text(situation, game), teams, why, matchup_text(setup), resumed) if line]


def user_note_blocks(situation: Situation, game: Game) -> list[Block]:
    """Return the note that the user wrote on a game, if any."""
    note = situation.competition.notes.get(game.number)
    return [Notes("", [f"Note: {note}"], prose=True)] if note else []


def why_no_score(situation: Situation, game: Game) -> str:
    if game.forfeited_by is not None:
        return f"Forfeited by {situation.competition.entrants[game.forfeited_by].name}."
    return "Not finished yet." if game.begun else "Not played yet."

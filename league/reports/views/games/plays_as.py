"""Say what a team plays as and why, in a few words: "plays as 60-22, not 72-10, without Jordan"."""

from collections.abc import Collection

from league.competition.facts import Competition, Game
from league.competition.playing_as import fit_version, next_version, rating_given
from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion
from league.reports.views.document import Block, Notes
from league.reports.views.players.player_wording import agate_names
from league.reports.views.wording import record_text

DRAFT_FIRST = "The draft comes first: the teams have no players yet, so there are no odds."
_AS_DRAFTED = "as drafted"
_MOST_NAMES = 2


def why_in_game(competition: Competition, game: Game, team: int) -> str:
    """Say why a team does not play as its own record in a game. If it does, the text is empty."""
    return _why(competition, team, fit_version(competition, game, team), competition.team_in(game, team))


def why_next(situation: Situation, team: int) -> str:
    """Say why a team would not play its next game as its own record. If it would, the text is empty."""
    competition = situation.competition
    return _why(competition, team, competition.entrants[team].today, next_version(situation, team))


def next_text(situation: Situation, team: int) -> str:
    """Explain a team's strength in its next game, in a whole sentence. The text is empty if it plays as its record."""
    if situation.competition.is_drafting:
        return "The draft comes first. It decides what this team plays as."
    why, version = why_next(situation, team), next_version(situation, team)
    return f"Plays as {_with_reason(situation.competition, team, version, why)}." if why else ""


def plays_as_text(competition: Competition, game: Game) -> str:
    """Explain both teams' strength in a game, in whole sentences. The text is empty if both play as their records."""
    if competition.is_drafting:
        return DRAFT_FIRST
    verb = "played" if game.score else "play"
    return " ".join(f"{competition.entrants[team].name} {verb} as {text}." for team, text in _sides(competition, game))


def brief_plays_as_text(competition: Competition, game: Game) -> str:
    """Explain both teams' strength in a game, by their codes, for a line that is headed "Plays as"."""
    return " · ".join(f"{competition.entrants[team].code} {text}" for team, text in _sides(competition, game))


def plays_as_blocks(competition: Competition, game: Game) -> list[Block]:
    text = plays_as_text(competition, game)
    return [Notes("", [text])] if text else []


def standings_notes(situation: Situation, teams: Collection[int]) -> list[Block]:
    """Explain the "Plays as" column of the standings for these teams, or for all if there are none."""
    competition = situation.competition
    if competition.is_drafting:
        return [Notes("", ["The draft comes first. It decides what each team plays as."])]
    reasons = ["the rosters as drafted"] if competition.draft else []
    for entrant in sorted(competition.entrants, key=lambda one: one.code):
        if (entrant.id in teams or not teams) and (why := why_next(situation, entrant.id)) not in ("", _AS_DRAFTED):
            version = next_version(situation, entrant.id)
            reasons.append(f"{entrant.code} {_with_reason(competition, entrant.id, version, why)}")
    text = f"Plays as, in the next game: {' · '.join(reasons)}."
    return [Notes("", [text], explains="plays_as_record")] if reasons else []


def _sides(competition: Competition, game: Game) -> list[tuple[int, str]]:
    sides = []
    for team in game.visitor, game.home:
        if why := why_in_game(competition, game, team):
            sides.append((team, _with_reason(competition, team, competition.team_in(game, team), why)))
    return sides


def _with_reason(competition: Competition, team: int, version: TeamVersion, why: str) -> str:
    """Join the record that a team plays as to its reason, which opens with the team's own record unless it drafted."""
    entrant, record = competition.entrants[team], record_text(version.wins, version.losses)
    if competition.draft:
        return f"{record}: {why}"
    return why if record == record_text(entrant.wins, entrant.losses) else f"{record}, not {why}"


def _why(competition: Competition, team: int, fit: TeamVersion, version: TeamVersion) -> str:
    """Return where a team's strength started, and all that has changed it. `fit` is `version` with nobody injured."""
    if competition.is_drafting:
        return "the draft comes first"
    entrant, given, causes = competition.entrants[team], rating_given(competition, team, fit), []
    if given is not None:
        causes.append(f"rated {given}")
    has_moved = fit.packed_effect != entrant.versions[0].packed_effect
    if has_moved and fit.rating != (entrant.versions[0].rating if given is None else given):
        causes.append("after moves")
    if version.rating != fit.rating:
        names = agate_names(version.cards)
        out = [name for name, card in zip(names, version.cards, strict=True) if card.serial in version.injured]
        causes.append(f"without {' and '.join(out)}" if len(out) <= _MOST_NAMES else f"without {len(out)} players")
    if competition.draft:
        return ", ".join(["drafted", *causes]) if causes else _AS_DRAFTED
    return ", ".join([record_text(entrant.wins, entrant.losses), *causes]) if causes else ""

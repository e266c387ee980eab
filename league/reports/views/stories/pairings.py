"""Say who plays next in a tournament or the playoffs, and who sat out a round."""

from league.competition.facts import Game
from league.competition.formats.format import LoserOf, Round, WinnerOf
from league.competition.situation import SeriesState, Situation
from league.reports.views.bracket.series_standing import slot_text
from league.reports.views.document import Block, Notes
from league.reports.views.games.game_titles import game_text
from league.reports.views.prose import round_name, voice_for_all_teams
from league.reports.views.stories.series_story import seed_of
from league.reports.views.wording import day_text, more_text, round_text, series_title
from league.text import join_few

_MOST_LISTED = 32


def seed_label(situation: Situation, state: SeriesState, team: int) -> str:
    """Return a team's seed as the bracket shows it, such as `3`, or `B2` for the runner-up of a group."""
    return f"{situation.competition.entrants[team].group or ''}{seed_of(state, team)}"


def next_blocks(situation: Situation) -> list[Block]:
    """List the next game of each series whose teams are known, or the next round of the opening stage."""
    if situation.opening_over:
        waiting = [state for state in situation.series.values() if not state.finished]
        lines = [line for state in waiting if (line := _pairing(situation, state))]
        if not lines and waiting:
            lines = [f"The pairings for {round_name(waiting[0].round.title)} are not set yet."]
    else:
        lines = [f"{round_text(situation, game)}: {game_text(situation, game)}" for game in _next_games(situation)]
    if len(lines) > _MOST_LISTED:
        lines = [*lines[: _MOST_LISTED - 1], more_text(len(lines) - _MOST_LISTED + 1)]
    return [Notes("Next", lines)] if lines else []


def bracket_byes(situation: Situation, round_: Round) -> str:
    """Name the teams of the bracket that have yet to enter it after this round."""
    if round_.stage not in ("playoffs", "winners"):
        return ""
    rounds = situation.competition.format.rounds
    so_far = [situation.series[series.key] for one in rounds[: rounds.index(round_) + 1] for series in one.series]
    entered = {team for state in so_far for team in state.teams}
    resting = sorted(situation.seeds.keys() - entered, key=situation.seeds.__getitem__)
    return f"{_had_a_bye(situation, resting)}." if resting else ""


def opening_byes(situation: Situation, number: int) -> str:
    """Name the teams that have no game in a round of the opening stage."""
    entrants = situation.competition.entrants
    if number in situation.byes:
        return f"{_had_a_bye(situation, [situation.byes[number]])}, which counts as a win."
    playing = {team for game in situation.opening_games if game.round == number for team in (game.visitor, game.home)}
    resting = [one.id for one in entrants if one.id not in playing and not one.withdrawn]
    return f"{_had_a_bye(situation, resting)}." if resting else ""


def _had_a_bye(situation: Situation, teams: list[int]) -> str:
    voice = voice_for_all_teams(situation.competition)
    names = join_few([voice[team].club for team in teams], _MOST_LISTED)
    return f"{names} had {'byes' if len(teams) > 1 else 'a bye'} in this round"


def _next_games(situation: Situation) -> list[Game]:
    """Return the opening stage's unplayed games, as far as the coming round."""
    coming = situation.day_reached + 1
    return [game for game in situation.unplayed if game.day <= max(coming, situation.unplayed[0].day)]


def _pairing(situation: Situation, state: SeriesState) -> str:
    """Describe a series' next game. The text is empty if too little is known about its teams."""

    def named(team: int) -> str:
        return f"({seed_label(situation, state, team)}) {situation.competition.entrants[team].name}"

    if game := next((game for game in state.games if not game.result), None):
        line = f"{round_text(situation, game)}: {named(game.visitor)} at {named(game.home)}"
        line += f", {day_text(game)}" if game.date else ""
        is_new_series = game.index == 1 and not state.series.is_single_game
        return f"{line} (best of {state.series.best_of})" if is_new_series else line
    known = [team for team in state.teams if team is not None]
    if len(known) != 1:
        return ""
    slot = state.series.slots[state.teams.index(None)]
    if not isinstance(slot, WinnerOf | LoserOf):
        return ""
    return f"{series_title(situation, state.series.key)}: {named(known[0])} to meet {slot_text(situation, slot)}"

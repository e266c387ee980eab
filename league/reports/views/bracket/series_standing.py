"""Say how a series stands, and which opponent a team in the bracket is waiting for."""

from engine.commentary.team_names import team_name
from league.competition.facts import Game
from league.competition.formats.format import LoserOf, Slot, WinnerOf
from league.competition.progress.placings import still_in
from league.competition.situation import SeriesState, Situation
from league.reports.views.prose import round_name
from league.reports.views.wording import record_text, series_title
from league.stats.stakes import series_stakes


def series_status_text(situation: Situation, game: Game) -> str:
    """Say how a game's series stood after it, and what it decided. For an unplayed game, say how it stands now."""
    if game.series is None:
        return ""
    state = situation.series[game.series]
    so_far = [one for one in state.games if one.result and one.index <= game.index]
    wins = {team: sum(one.winner == team for one in so_far) for team in (game.visitor, game.home)}
    if state.teams[0] is not None:
        wins[state.teams[0]] += state.series.head_start
    ahead, behind = sorted(wins, key=lambda team: -wins[team])
    name, tally = situation.competition.entrants[ahead].name, record_text(wins[ahead], wins[behind])
    agree = team_name(name).agree
    is_single = state.series.is_single_game
    if state.finished and game.number == state.games[-1].number:
        verb, space, rest = _prize(situation, game).partition(" ")
        prize = verb and f"{agree(verb)}{space}{rest}"
        if is_single:
            return f"{name} {prize}." if prize else ""
        return f"{name} {agree('win')} the series {tally}{f' and {prize}' if prize else ''}."
    if is_single or not wins[ahead]:
        return "" if is_single else f"Best of {state.series.best_of}."
    if wins[ahead] > wins[behind]:
        return f"{name} {agree('lead')} the series {tally}."
    deciding = not game.result and wins[ahead] + 1 == state.series.wins_needed
    return f"The series is level at {tally}{', and this game decides it' if deciding else ''}."


def _prize(situation: Situation, game: Game) -> str:
    """Say what the winner of a series has earned, as in `take the title`."""
    stakes = series_stakes(situation, game)
    if not stakes.decided:
        return ""
    if stakes.forces_rematch:
        return "force a rematch"
    if stakes.for_title:
        return "take the title"
    if stakes.state.round.stage == "third-place":
        return "take third place"
    return f"go on to {round_name(stakes.next_round.title)}" if stakes.next_round else "go through"


def open_series(situation: Situation, team: int) -> SeriesState | None:
    """Return the unfinished series that a team is in, if any."""
    return next((state for state in situation.series.values() if team in state.teams and not state.finished), None)


def waiting_text(situation: Situation, team: int) -> str:
    """Say what a team is waiting for, if it is still in the bracket but has no opponent yet."""
    if not situation.opening_over or team not in still_in(situation):
        return ""
    state = open_series(situation, team)
    if state is None:
        return "Still in, and waiting for the rest of the round to decide its next opponent."
    if None not in state.teams:
        return ""
    rival = slot_text(situation, state.series.slots[state.teams.index(None)])
    return f"Still in, and waiting in {round_name(series_title(situation, state.series.key))} for {rival}."


def slot_text(situation: Situation, slot: Slot) -> str:
    """Describe the unknown team that will fill a slot."""
    if not isinstance(slot, WinnerOf | LoserOf):
        return "its opponent"
    state, side = situation.series[slot.series], "winner" if isinstance(slot, WinnerOf) else "loser"
    names = [situation.competition.entrants[team].name for team in state.teams if team is not None]
    if len(names) == 2:
        return f"the {side} of {names[0]} against {names[1]}"
    article = "the" if len(state.round.series) == 1 else "a"
    return f"{article} {side} from {round_name(series_title(situation, state.series.key))}"

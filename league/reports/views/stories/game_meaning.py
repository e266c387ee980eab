"""Describe in sentences what a game meant for the teams' records and streaks, the standings or the series."""

from collections.abc import Iterator

from engine.commentary.storyline import STREAK
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.prose import (
    Voice,
    games_gap,
    in_words,
    nth,
    race_name,
    round_name,
    voice_for_all_teams,
    with_a,
)
from league.reports.views.wording import record_text
from league.stats.game_facts import GameFacts
from league.stats.stakes import PastRaces, RaceEffect, SeriesStakes, is_title_game, race_effect, streak_change
from league.stats.team_status import record_at
from league.text import join_all

_MIN_GAMES_FOR_PLACE = 5  # until a team has played this many games of a season, its place is not mentioned


def opening_stage_sentences(situation: Situation, facts: GameFacts, voice: Voice, races: PastRaces) -> Iterator[str]:
    """Yield the sentences on the teams' records, streaks and places after an opening-stage game."""
    game, competition = facts.game, situation.competition
    won, lost = (record_at(situation, game, team) for team in (facts.winner, facts.loser))
    winner, loser = voice[facts.winner], voice[facts.loser]
    wins, losses = (streak_change(situation, game, team) for team in (facts.winner, facts.loser))
    if sum(won) == sum(lost) == 1:
        yield "It was the first game for both."
        return
    if wins.after >= STREAK:
        rise = f"{winner.club} made it {in_words(wins.after)} wins in a row and went to {record_text(*won)}"
    elif wins.before <= -STREAK:
        rise = f"{winner.club} ended a run of {in_words(-wins.before)} defeats and went to {record_text(*won)}"
    else:
        rise = f"{winner.club} {voice.pick('improved', 'moved', 'went')} to {record_text(*won)}"
    if losses.before >= STREAK:
        fall = f"{loser.place} had won {in_words(losses.before)} straight, and fell to {record_text(*lost)}"
    elif losses.after <= -STREAK:
        fall = f"{loser.place} fell to {record_text(*lost)} with {with_a(nth(-losses.after))} straight loss"
    else:
        fall = f"{loser.place} {voice.pick('fell', 'dropped', 'slipped')} to {record_text(*lost)}"
    yield f"{rise}; {fall}."
    if is_title_game(situation, game) or (competition.kind == "season" and sum(won) < _MIN_GAMES_FOR_PLACE):
        return
    follows_only_loser = facts.loser in competition.followed and facts.winner not in competition.followed
    subject = facts.loser if follows_only_loser else facts.winner
    effects = {team: effect for team in (facts.winner, facts.loser) if (effect := race_effect(races, game, team))}
    fates = {team: fate for team, effect in effects.items() if (fate := _fate(competition, team, effect))}
    if subject in effects and subject not in fates:
        yield _place_sentence(situation, voice, subject, effects[subject])
    if len(fates) == 2 and fates[facts.winner] == fates[facts.loser]:
        yield f"Both teams {fates[facts.winner]}."
    elif fates:
        yield ", and ".join(f"{voice[team].club} {fate}" for team, fate in fates.items()) + "."


def _fate(competition: Competition, team: int, effect: RaceEffect) -> str:
    """Say what the day decided for a team, such as a playoff place, or return an empty text."""
    goal = "the playoffs" if competition.kind == "season" else "the knockout"
    if effect.won_division:
        return f"clinched {race_name(competition, competition.entrants[team])} title"
    if effect.clinched:
        return f"made sure of a place in {goal}"
    return f"dropped out of the race for {goal}" if effect.eliminated else ""


def _place_sentence(situation: Situation, voice: Voice, team: int, effect: RaceEffect) -> str:
    competition, before, after = situation.competition, effect.before, effect.after
    name, race = voice[team].club, race_name(competition, competition.entrants[team])
    rival = voice_for_all_teams(competition)[after.rival].place
    if after.lead == 0:
        return f"That left {name} level with {rival} at the top of {race}."
    gap = games_gap(abs(after.lead))
    if after.place > 1:
        behind = f", {gap} behind {rival}" if after.lead < 0 else ""
        return f"That left {name} {nth(after.place)} in {race}{behind}."
    if after.lead < 0:
        return f"That left {name} first in {race} on percentage."
    if before.place > 1 or before.lead <= 0:
        return f"That put {name} alone at the top of {race}, {gap} ahead of {rival}."
    return f"{voice[team].place} ended the day {gap} clear of {rival} in {race}."


def series_sentences(situation: Situation, facts: GameFacts, stakes: SeriesStakes, voice: Voice) -> Iterator[str]:
    """Yield the sentences on what a game meant for its series."""
    winner, loser = voice[facts.winner], voice[facts.loser]
    series, tally = stakes.state.series, record_text(stakes.wins, stakes.losses)
    if is_title_game(situation, facts.game):
        yield _road_to_the_title(situation, facts, voice)
    elif stakes.forces_rematch:
        setback = "series lost by" if len(series.hosts) > 1 else "defeat for"
        yield f"It was the first {setback} {loser.club}, so the two meet again for the title."
    elif stakes.decided:
        if stakes.state.round.stage == "third-place":
            yield f"{winner.club} finished third, and {loser.club} fourth."
            return
        onward = f"to {round_name(stakes.next_round.title)}" if stakes.next_round else "to the next round"
        onward = f"to the playoffs as the {nth(series.awards_seed)} seed" if series.awards_seed else onward
        yield f"{winner.club} went on {onward}; {loser.club} {_loser_outcome(stakes)}."
    elif series.key in situation.competition.format.pool_games:
        won, lost = (pool_record(situation, team, facts.game) for team in (facts.winner, facts.loser))
        yield f"That made {winner.club} {won} in the round robin, and {loser.club} {lost}."
    else:
        needed = series.wins_needed - stakes.wins - series.head_start * (stakes.state.teams[0] == facts.winner)
        if stakes.wins == stakes.losses:
            last = ", and set up a deciding game" if facts.game.index == len(series.hosts) - 1 else ""
            yield f"{winner.club} evened the series at {tally}{last}."
        elif stakes.wins > stakes.losses:
            close = f", one win from {_prize(situation, stakes, facts.winner)}" if needed == 1 else ""
            yield f"{winner.club} went up {tally} in the best-of-{in_words(len(series.hosts))} series{close}."
        else:
            yield f"{loser.club} still led the series, {record_text(stakes.losses, stakes.wins)}."


def pool_record(situation: Situation, team: int, through: Game) -> str:
    """Return a team's record in a playoff round robin, up to the day of the game `through`."""
    pool_games = situation.competition.format.pool_games
    games = [
        game
        for game in situation.played
        if game.series in pool_games and game.involves(team) and game.day <= through.day
    ]
    wins = sum(game.winner == team for game in games)
    return record_text(wins, len(games) - wins)


def _prize(situation: Situation, stakes: SeriesStakes, team: int) -> str:
    state = stakes.state
    if team == state.teams[1] and any(one.series.rematch_of == state.series.key for one in situation.series.values()):
        return "forcing a second final"  # this team came from the losers' bracket
    if state.round.stage == "third-place":
        return "third place"
    return "the title" if stakes.for_title else "going through"


def _loser_outcome(stakes: SeriesStakes) -> str:
    if stakes.losers_round is None:
        return "were eliminated"
    outcomes = {"third-place": "were left to play for third place", "losers": "dropped into the losers' bracket"}
    return outcomes.get(stakes.losers_round.stage, "had one more chance")


def _road_to_the_title(situation: Situation, facts: GameFacts, voice: Voice) -> str:
    champion = facts.winner
    games = [game for game in situation.played if game.series and game.stage != "play-in" and game.involves(champion)]
    wins = sum(game.winner == champion for game in games)
    rivals = (game.opponent(champion) for game in games if situation.series[game.series or ""].winner == champion)
    beaten, names = (
        [team for team in dict.fromkeys(rivals) if team != facts.loser],
        voice_for_all_teams(situation.competition),
    )
    stage = "in the playoffs" if situation.competition.kind == "season" else "in the bracket"
    record = f"{voice[champion].club} went {record_text(wins, len(games) - wins)} {stage}"
    return (
        f"{record}, getting past {join_all([names[team].club for team in beaten])} on the way."
        if beaten
        else f"{record}."
    )

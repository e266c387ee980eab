"""What a game meant, in sentences: the records and streaks, the race, the series."""

from collections.abc import Iterator

from league.competition.situation import Situation
from league.reports.views.prose import Voice, games_gap, in_words, nth, race_name, round_name, series_name, with_a
from league.reports.views.wording import record_text
from league.stats.game_facts import GameFacts
from league.stats.running_records import record_after
from league.stats.stakes import RaceEffect, SeriesStakes, is_title_game, race_effect, run_of
from league.text import listed

STREAK = 3  # the least that is worth a line
_SETTLED = 5  # games of a season, before which a place in the race says nothing


def opening_stage_sentences(situation: Situation, facts: GameFacts, voice: Voice) -> Iterator[str]:
    game, competition = facts.game, situation.competition
    won, lost = (record_after(situation, game, team) for team in (facts.winner, facts.loser))
    winner, loser = voice[facts.winner], voice[facts.loser]
    wins, losses = (run_of(situation, game, team) for team in (facts.winner, facts.loser))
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
    if is_title_game(situation, game) or (competition.kind == "season" and sum(won) < _SETTLED):
        return
    about = (
        facts.loser
        if facts.loser in competition.followed and facts.winner not in competition.followed
        else facts.winner
    )
    for team in (facts.winner, facts.loser):
        if effect := race_effect(situation, game, team):
            yield _clinch(situation, voice, team, effect) or (
                _place(situation, voice, team, effect) if team == about else ""
            )


def _clinch(situation: Situation, voice: Voice, team: int, effect: RaceEffect) -> str:
    competition, name = situation.competition, voice[team].place
    goal = "the playoffs" if competition.kind == "season" else "the knockout"
    if effect.won_division:
        return f"{name} clinched {race_name(competition, competition.entrants[team])} title."
    if effect.clinched:
        return f"{name} made sure of a place in {goal}."
    return f"The day ended any hope that {name} had of {goal}." if effect.eliminated else ""


def _place(situation: Situation, voice: Voice, team: int, effect: RaceEffect) -> str:
    competition, before, after = situation.competition, effect.before, effect.after
    name, race = voice[team].club, race_name(competition, competition.entrants[team])
    rival = Voice(competition, [after.rival, team])[after.rival].place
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
    return f"{name} ended the day {gap} clear of {rival} in {race}."


def series_sentences(situation: Situation, facts: GameFacts, stakes: SeriesStakes, voice: Voice) -> Iterator[str]:
    winner, loser = voice[facts.winner], voice[facts.loser]
    series, tally = stakes.state.series, record_text(stakes.wins, stakes.losses)
    if is_title_game(situation, facts.game):
        yield _road_to_the_title(situation, facts, voice)
    elif stakes.forces_rematch:
        yield f"It was the first defeat for {loser.club}, so the two meet again for the title."
    elif stakes.decided:
        if stakes.state.round.stage == "third-place":
            yield f"{winner.club} finished third, and {loser.club} fourth."
            return
        onward = f"to {round_name(stakes.next_round.title)}" if stakes.next_round else "to the next round"
        onward = f"to the playoffs as the {nth(series.awards_seed)} seed" if series.awards_seed else onward
        fate = f"{loser.place} earned another game" if stakes.loser_plays_on else f"for {loser.place}, it was the end"
        yield f"{winner.club} went on {onward}; {fate}."
    elif len(series.hosts) > 1:
        needed = series.wins_needed - stakes.wins - series.head_start * (stakes.state.teams[0] == facts.winner)
        if stakes.wins == stakes.losses:
            last = ", and set up a deciding game" if facts.game.index == len(series.hosts) - 1 else ""
            yield f"{winner.club} evened the series at {tally}{last}."
        elif stakes.wins > stakes.losses:
            close = ", one win from " + ("the title" if stakes.for_title else "going through") if needed == 1 else ""
            yield f"{winner.club} went up {tally} in the best-of-{in_words(len(series.hosts))} series{close}."
        else:
            yield f"{loser.club} still led the series, {record_text(stakes.losses, stakes.wins)}."
    else:
        yield f"It was one game of {series_name(situation, series.key)}."


def _road_to_the_title(situation: Situation, facts: GameFacts, voice: Voice) -> str:
    champion = facts.winner
    games = [game for game in situation.played if game.series and game.involves(champion)]
    wins = sum(game.winner == champion for game in games)
    beaten = list(dict.fromkeys(game.opponent(champion) for game in games if game.opponent(champion) != facts.loser))
    names = Voice(situation.competition, [*beaten, champion, facts.loser])
    stage = "in the playoffs" if situation.competition.kind == "season" else "in the bracket"
    record = f"{voice[champion].club} went {record_text(wins, len(games) - wins)} {stage}"
    return (
        f"{record}, getting past {listed([names[team].place for team in beaten])} on the way."
        if beaten
        else f"{record}."
    )

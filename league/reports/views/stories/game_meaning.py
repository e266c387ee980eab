"""Describe in sentences what a game meant for the teams' records and streaks, the standings or the series."""

from collections.abc import Iterator

from engine.commentary.storyline import STREAK
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.prose import games_gap, in_words, nth, race_name, round_name, voice_for_all_teams, with_a
from league.reports.views.stories.game_angles import Notebook
from league.reports.views.stories.game_wording import Fields
from league.reports.views.wording import record_text
from league.stats.stakes import PastRaces, SeriesStakes, Settled, race_place, settled_by, streak_change
from league.stats.team_status import record_at
from league.text import join_all

_MIN_GAMES_FOR_PLACE = 6  # until a team has played this many games of a season, its place is not mentioned


def opening_stage_sentences(notebook: Notebook, races: PastRaces, streak_told: str) -> Iterator[str]:
    """Yield the sentences on what an opening-stage game settled, and on the teams' records, streaks and places.

    `streak_told` is the key of the streak that the story's first sentence has given, if any.
    """
    situation, facts, names = notebook.situation, notebook.facts, notebook.narrator.teams
    competition, teams = situation.competition, (facts.winner, facts.loser)
    won, lost = (record_at(situation, notebook.game, team) for team in teams)
    if sum(won) == sum(lost) == 1:
        yield "It was the first game for both."
        return
    has_race = not notebook.is_title_game and sum(won) >= (_MIN_GAMES_FOR_PLACE if competition.kind == "season" else 2)
    settled = {team: settled_by(races, notebook.game, team) for team in teams if has_race}
    fates = {team: fate for team, one in settled.items() if (fate := _fate(competition, team, one))}
    if len(fates) == 2 and fates[facts.winner] == fates[facts.loser]:
        yield f"Both teams {fates[facts.winner]}."
    elif fates:
        yield ", and ".join(f"{names[team].club} {fate}" for team, fate in fates.items()) + "."
    yield _records(notebook, record_text(*won), record_text(*lost), streak_told)
    follows_only_loser = facts.loser in competition.followed and facts.winner not in competition.followed
    subject = facts.loser if follows_only_loser else facts.winner
    if has_race and subject not in fates:
        yield _place_that_morning(notebook, races.at_end_of(notebook.game.day - 1), subject)


def _records(notebook: Notebook, won: str, lost: str, streak_told: str) -> str:
    wins, losses = (
        streak_change(notebook.situation, notebook.game, team) for team in (notebook.facts.winner, notebook.facts.loser)
    )

    def clause(key: str, record: str, streaks: dict[str, int]) -> str:
        kind = next((kind for kind, games in streaks.items() if games >= STREAK and kind != streak_told), "")
        games = streaks.get(kind, 0)
        fields: Fields = {"record": record, "games": in_words(games), "nth": nth(games), "a_nth": with_a(nth(games))}
        return notebook.narrator.say(f"{key} {kind}".strip(), fields)

    rise = clause("record", won, {"streak": wins.after, "slump ended": -wins.before})
    return f"{rise}; {clause('fell', lost, {'streak ended': losses.before, 'slump': -losses.after})}."


def _fate(competition: Competition, team: int, settled: Settled) -> str:
    """Say what was settled for a team, such as a playoff place, or return an empty text."""
    goal = "the playoffs" if competition.kind == "season" else "the knockout"
    if settled.won_division:
        return f"clinched {race_name(competition, competition.entrants[team])} title"
    if settled.clinched:
        return f"made sure of a place in {goal}"
    return f"dropped out of the race for {goal}" if settled.eliminated else ""


def _place_that_morning(notebook: Notebook, morning: Situation, team: int) -> str:
    competition, (place, rival, lead) = notebook.situation.competition, race_place(morning, team)
    if rival == team or (lead and (place == 1) != (lead > 0)):  # alone, or placed by percentage and not by games
        return ""
    fields: Fields = {
        "own": notebook.narrator.teams[team],
        "rival": voice_for_all_teams(competition)[rival].place,
        "race": race_name(competition, competition.entrants[team]),
        "nth": nth(place),
        "gap": games_gap(abs(lead)) if lead else "",
    }
    return notebook.narrator.say("place ahead" if lead > 0 else "place behind" if lead else "place level", fields)


def series_sentences(notebook: Notebook, stakes: SeriesStakes) -> Iterator[str]:
    """Yield the sentences on what followed from a game of a series. The first sentence has said how it stands."""
    situation, facts, series = notebook.situation, notebook.facts, stakes.state.series
    winner, loser = notebook.narrator.teams[facts.winner], notebook.narrator.teams[facts.loser]
    if notebook.is_title_game:
        yield _road_to_the_title(notebook)
    elif stakes.forces_rematch:
        setback = "defeat for" if series.is_single_game else "series lost by"
        yield f"It was the first {setback} {loser.club}, so the two meet again for the title."
    elif stakes.decided and stakes.state.round.stage == "third-place":
        yield f"{winner.club} finished third, and {loser.club} fourth."
    elif stakes.decided:
        onward = f"to {round_name(stakes.next_round.title)}" if stakes.next_round else "to the next round"
        onward = f"to the playoffs as the {nth(series.awards_seed)} seed" if series.awards_seed else onward
        fate = f"{loser.club} {_loser_outcome(stakes, loser.agree('were'))}"
        yield notebook.narrator.say("went on", {"onward": onward, "fate": fate})
    elif series.key in situation.competition.format.pool_games:
        won, lost = (pool_record(situation, team, facts.game) for team in (facts.winner, facts.loser))
        yield f"That made {winner.club} {won} in the round robin, and {loser.club} {lost}."
    elif stakes.wins + series.head_start * (stakes.state.teams[0] == facts.winner) == series.wins_needed - 1:
        if facts.game.index == len(series.hosts) - 1:
            yield f"That set up a deciding Game {facts.game.index + 1}."
        else:
            yield notebook.narrator.say("one win away", {"prize": _prize(situation, stakes, facts.winner)})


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


def _loser_outcome(stakes: SeriesStakes, were: str) -> str:
    if stakes.losers_round is None:
        return f"{were} eliminated"
    outcomes = {"third-place": f"{were} left to play for third place", "losers": "dropped into the losers' bracket"}
    return outcomes.get(stakes.losers_round.stage, "had one more chance")


def _road_to_the_title(notebook: Notebook) -> str:
    situation, facts, champion = notebook.situation, notebook.facts, notebook.facts.winner
    games = [game for game in situation.played if game.series and game.stage != "play-in" and game.involves(champion)]
    wins = sum(game.winner == champion for game in games)
    rivals = (game.opponent(champion) for game in games if situation.series[game.series or ""].winner == champion)
    beaten, names = (
        [team for team in dict.fromkeys(rivals) if team != facts.loser],
        voice_for_all_teams(situation.competition),
    )
    stage = "in the playoffs" if situation.competition.kind == "season" else "in the bracket"
    record = f"{notebook.narrator.teams[champion].club} went {record_text(wins, len(games) - wins)} {stage}"
    return (
        f"{record}, getting past {join_all([names[team].club for team in beaten])} on the way."
        if beaten
        else f"{record}."
    )

"""Write the post for the latest round of a tournament or the playoffs."""

from collections.abc import Sequence

from league.competition.facts import Game
from league.competition.formats.format import LoserOf
from league.competition.situation import SeriesState, Situation
from league.reports.views.columns import Column, make_table
from league.reports.views.document import Block, Cell, Document, Header, Notes, Row, Table
from league.reports.views.games.game_lists import games_table, user_notes_blocks
from league.reports.views.games.game_titles import user_note_blocks
from league.reports.views.games.line_scores import line_score
from league.reports.views.players.player_wording import agate_names
from league.reports.views.prose import Voice, in_words, paragraph, round_name, series_name, voice_for_all_teams
from league.reports.views.selection import EVERYTHING, Selection, period_text
from league.reports.views.standings.standings_tables import standings_blocks
from league.reports.views.stories.game_story import story_opening
from league.reports.views.stories.pairings import bracket_byes, next_blocks, opening_byes, seed_label
from league.reports.views.stories.series_news import series_line, series_text
from league.reports.views.stories.series_story import (
    course_sentence,
    leader_first,
    scorers_sentence,
    seeded_name,
    upsets_among,
)
from league.reports.views.wording import make_document, record_text, round_text, series_title, team_cell
from league.stats.box_scores import game_lines
from league.stats.stakes import is_title_game
from league.text import join_few

_MOST_TOLD = 32  # games or series that get a paragraph; a field of 512 teams begins with 256


def latest_round_game(situation: Situation) -> Game | None:
    """Return the last result that belongs to a round. The games of a regular season belong to none."""
    games = [game for game in situation.played if game.series or situation.competition.kind == "tournament"]
    if situation.champion is not None:
        return next(reversed(games), None)
    # A withdrawal forfeits games of later rounds at once, and those rounds are not news yet.
    reached = [game for game in games if game.day <= situation.day_reached]
    return next(reversed(reached or [game for game in games if game.score] or games[:1]), None)


def round_post(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    """Return the latest round's news, each of its games or series, and the next pairings."""
    latest = latest_round_game(situation)
    if latest is None:
        return make_document(situation, "latest round", _prose("", [_why_no_round(situation, selection)]))
    featured = selection.teams or situation.competition.followed
    if latest.series:
        title, blocks = situation.series[latest.series].round.title, _bracket_round(situation, latest.series, featured)
    else:
        title, blocks = f"Round {latest.round}", _opening_round(situation, latest.round, featured)
    return make_document(situation, title, [*blocks, *next_blocks(situation)], selection.teams)


def games_in_brief(situation: Situation, games: Sequence[Game], featured: Sequence[int] = ()) -> list[Block]:
    """Return a line score and a paragraph for each result. Of very many, the featured teams' are sure to get one."""
    by_interest = sorted(games, key=lambda game: not any(map(game.involves, featured)))
    told = {game.number for game in by_interest[:_MOST_TOLD]}
    blocks = [block for game in games if game.number in told for block in _game_blocks(situation, game)]
    if rest := [game for game in games if game.number not in told]:
        blocks += [games_table(situation, rest, "Other results", days=False), *user_notes_blocks(situation, rest)]
    return blocks


def seeded_line_score(situation: Situation, game: Game) -> Table:
    """Return a game's line score with the seeds, if it has any, and each team's top scorer."""
    assert game.score
    table, teams = line_score(situation, game, game.score).without(["plays_as_record"]), (game.visitor, game.home)
    columns, rows = table.columns, [row.cells for row in table.rows]
    if game.series:
        state = situation.series[game.series]
        if state.series.is_single_game:
            table = table.without(["record"])
        columns = [Header("seed", "Seed", "The team's seed"), *table.columns]
        seeds = (Cell(seed_label(situation, state, team)) for team in teams)
        rows = [[seed, *row.cells] for seed, row in zip(seeds, table.rows, strict=True)]
    if any(scorers := _top_scorers(situation, game)):
        columns = [*columns, Header("top_scorer", "Top scorer", "The most points", numeric=False, priority=3)]
        rows = [[*cells, Cell(scorer)] for cells, scorer in zip(rows, scorers, strict=True)]
    return Table("", columns, list(map(Row, rows)))


def _why_no_round(situation: Situation, selection: Selection) -> str:
    competition, when = situation.competition, period_text(selection) or "yet"
    if competition.format.opening is None or competition.kind == "tournament":
        return f"No games have been played {when}, so there is no round to post."
    if not competition.format.rounds:
        return "This season has no playoffs, so there is no round to post; post a day or the standings instead."
    return f"No playoff games have been played {when}, so there is no round to post; post a day instead."


def _opening_round(situation: Situation, number: int, featured: Sequence[int]) -> list[Block]:
    games = [game for game in situation.opening_games if game.round == number and game.result]
    games.sort(key=lambda game: situation.competition.entrants[game.home].group or "")
    news = [_table_news(situation, voice_for_all_teams(situation.competition)), opening_byes(situation, number)]
    return [
        *_prose("", news),
        *games_in_brief(situation, games, featured),
        *standings_blocks(situation, EVERYTHING),
    ]


def _table_news(situation: Situation, voice: Voice) -> str:
    """Say who won the opening stage or came through it, or else who has the best record."""
    tally = situation.standings.tally
    if (champion := situation.champion) is not None:
        return f"{voice[champion].full} won the title at {record_text(tally.wins[champion], tally.losses[champion])}."
    if situation.opening_over:
        through = sorted(situation.seeds, key=situation.seeds.__getitem__)
        return f"{join_few([voice[team].club for team in through], 16)} went through to the knockout."
    records = {team.id: (tally.wins[team.id], tally.losses[team.id]) for team in situation.competition.entrants}
    best = max(records.values(), key=lambda record: (record[0] - record[1], record[0]))
    leaders = [team for team, record in records.items() if record == best]
    if best[0] < 2:
        return ""
    verb = "share" if len(leaders) > 1 else voice[leaders[0]].agree("have")
    return f"{join_few([voice[team].club for team in leaders])} {verb} the best record, at {record_text(*best)}."


def _bracket_round(situation: Situation, key: str, featured: Sequence[int]) -> list[Block]:
    round_, voice = situation.series[key].round, voice_for_all_teams(situation.competition)
    states = [situation.series[series.key] for series in round_.series]
    begun = [state for state in states if state.played]
    blocks = _prose("", [_round_news(situation, states, voice), bracket_byes(situation, round_)])
    if round_ is situation.competition.format.rounds[-1]:
        begun += [state for state in situation.series.values() if state.round.stage == "third-place" and state.played]
    if all(state.series.is_single_game for state in begun):
        return [*blocks, *games_in_brief(situation, [state.games[0] for state in begun], featured)]
    told = sorted(begun, key=lambda state: not any(team in featured for team in state.teams))[:_MOST_TOLD]
    blocks += [block for state in begun if state in told for block in _series_blocks(situation, state, voice)]
    rest = [f"{series_line(situation, state.series.key)}." for state in begun if state not in told]
    return [*blocks, Notes("Other series", rest)] if rest else blocks


def _round_news(situation: Situation, states: Sequence[SeriesState], voice: Voice) -> str:
    """Lead with a round's biggest upset, and say who is through. A round of one series needs no summary."""
    states = [state for state in states if not state.needless]
    if len(states) < 2 or states[0].series.key in situation.competition.format.pool_games:
        return ""
    sentences, where = [], round_name(states[0].round.title)
    upsets, rounds = upsets_among(situation, states), situation.competition.format.rounds
    for_the_title = [series for one in rounds if one.stage != "third-place" for series in one.series]
    for _, state, winner, loser in upsets[:1]:
        has_another_chance = any(LoserOf(state.series.key) in one.slots for one in for_the_title)
        verb = "beat" if has_another_chance else "knocked out"
        names = [seeded_name(situation, state, team, voice) for team in (winner, loser)]
        is_biggest = len(upsets) > 1 and upsets[1].gap < upsets[0].gap
        which = f"the biggest upset of {where}" if is_biggest else where
        sentences.append(f"In {which}, {names[0]} {verb} {names[1]}.")
    winners = [state.winner for state in states if state.winner is not None]
    if others := [voice[team].club for team in winners if not upsets or team != upsets[0].winner]:
        # A win in the play-in may earn only another game.
        went_on, came_through = (
            ("won", "won in") if states[0].round.stage == "play-in" else ("advanced", "came through")
        )
        sentences.append(f"{join_few(others)} {f'also {went_on}' if upsets else f'{came_through} {where}'}.")
    if open_ := len(states) - len(winners):
        noun = "series" if not states[0].series.is_single_game else "games" if open_ > 1 else "game"
        sentences.append(f"{in_words(open_).capitalize()} {noun} {'are' if open_ > 1 else 'is'} still to be decided.")
    return paragraph(sentences) if winners else ""


def _series_blocks(situation: Situation, state: SeriesState, voice: Voice) -> list[Block]:
    """Return a series' scores and how it has gone, and then its latest game."""
    scored = [game for game in state.played if game.score]
    if state.series.is_single_game or (len(state.played) == 1 and scored):
        return _game_blocks(situation, state.played[0])
    title = series_text(situation, state, voice, as_headline=True)
    if state.round.stage == "third-place":
        title = f"{series_title(situation, state.series.key)}: {title}"
    if not scored:
        return _prose(title, [_forfeit_text(situation, state.played[-1])])
    story = [course_sentence(state, voice), scorers_sentence(situation, state, voice) if len(scored) > 1 else ""]
    if is_title_game(situation, state.played[-1]):
        story.insert(0, f"{voice[leader_first(state)[0]].full} won the title.")
    return [
        _series_table(situation, state)._replace(title=title),
        *_prose("", story),
        *_game_blocks(situation, state.played[-1], title=f"Game {state.played[-1].index}"),
        *user_notes_blocks(situation, state.played[:-1]),
    ]


def _series_table(situation: Situation, state: SeriesState) -> Table:
    def points_column(game: Game) -> Column[int]:
        def points(team: int) -> int | str:
            return game.score.points_of(team) if game.score else "W" if team == game.winner else "F"

        number = game.index
        return Column(
            f"game_{number}", f"G{number}", f"Points in game {number}", points, strong=lambda team: team == game.winner
        )

    def name(team: int) -> Cell:
        return team_cell(situation.competition.entrants[team], team == state.winner)

    def wins(team: int) -> int:
        return state.wins[state.teams.index(team)]

    columns: list[Column[int]] = [
        Column("seed", "Seed", "The team's seed", lambda team: seed_label(situation, state, team)),
        Column("name", "", "The winner or the leader first", name, numeric=False),
        *map(points_column, state.played),
        Column("wins", "Wins", "Wins in the series", wins, strong=lambda team: team == state.winner),
    ]
    return make_table("", columns, leader_first(state))


def _game_blocks(situation: Situation, game: Game, title: str = "") -> list[Block]:
    story = story_opening(situation, game)
    if story is None:
        return _prose(title or round_text(situation, game), [_forfeit_text(situation, game)])
    group = situation.competition.entrants[game.home].group if game.series is None else None
    headline = f"Group {group}: {story.headline}" if group else story.headline
    return [
        seeded_line_score(situation, game)._replace(title=title or headline),
        Notes("", story.paragraphs[:1], prose=True),
        *user_note_blocks(situation, game),
    ]


def _forfeit_text(situation: Situation, game: Game) -> str:
    assert game.winner is not None
    voice = Voice(situation.competition, (game.visitor, game.home))
    where = f" in {series_name(situation, game.series)}" if game.series else ""
    return f"{voice[game.winner].full} won by forfeit{where}, as {voice[game.opponent(game.winner)].full} withdrew."


def _top_scorers(situation: Situation, game: Game) -> list[str]:
    """Return each side's top scorer with the points, as in `Bird 31`. Players who tie are all named."""
    competition, scorers = situation.competition, []
    for team, lines in zip((game.visitor, game.home), game_lines(competition, game), strict=True):
        names = agate_names(competition.team_in(game, team).cards)
        points = {names[line.player]: line.points for line in lines if line.player is not None}
        most = max(points.values(), default=0)
        scorers.append(f"{', '.join(name for name in points if points[name] == most)} {most}" if most else "")
    return scorers


def _prose(title: str, sentences: Sequence[str]) -> list[Block]:
    return [Notes(title, [paragraph(sentences)], prose=True)] if any(sentences) else []

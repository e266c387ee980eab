"""Show where a competition stands and what comes next, mainly for the followed teams."""

from league.competition.progress import waiting
from league.competition.situation import Situation
from league.reports.views.document import Block, Document, Notes
from league.reports.views.games.game_lists import games_table
from league.reports.views.games.game_titles import game_text
from league.reports.views.prose import race_name, table_name
from league.reports.views.rule_wording import ABSENCES_TEXTS, rule_options_text
from league.reports.views.stories.series_news import series_line
from league.reports.views.wording import (
    day_text,
    progress_text,
    record_text,
    subtitle_text,
)
from league.stats.standings import Standing, all_standings, standings_tables
from league.stats.team_status import team_status
from league.text import count_of, join_all, join_few, ordinal

_GAMES_AHEAD = 5
_LEADERS = 8


def status_view(situation: Situation) -> Document:
    competition = situation.competition
    rules = rule_options_text(competition.rules)
    dice = "The server's dice" if competition.server_dice else f"Dice seed: {competition.seed}"
    lines = [
        f"{count_of(len(competition.entrants), 'team')} · Rules: {rules} · {dice}",
        progress_text(situation),
    ]
    if competition.absences in ("always", "never"):
        lines.insert(1, ABSENCES_TEXTS[competition.absences])
    if situation.played and not situation.opening_over:
        leaders = [table[0] for table in standings_tables(situation).values() if table[0].wins][:_LEADERS]
        named = [f"{one.entrant.name} ({record_text(one.wins, one.losses)})" for one in leaders]
        lines += [f"Leading: {join_all(named)}"] if named else []
    if begun := [str(game.number) for game in situation.games if game.begun and not game.result]:
        lines.append(f"Started by hand and not finished: game {join_few(begun)}")
    if competition.is_drafting:
        lines.append("The games can begin when the draft is over.")
        return Document(competition.shown_title, subtitle_text(situation), [Notes("", lines)])
    blocks: list[Block] = [Notes("", lines)]
    standings = {one.entrant.id: one for one in all_standings(situation)} if competition.followed else {}
    blocks += [_followed_team(situation, standings[team]) for team in competition.followed]
    if own := waiting.games_to_come(situation):
        blocks.append(games_table(situation, own[:_GAMES_AHEAD], "Your next games"))
    elif situation.unplayed:
        blocks.append(games_table(situation, situation.unplayed[:_GAMES_AHEAD], "Coming up"))
    return Document(competition.shown_title, subtitle_text(situation), blocks)


def _followed_team(situation: Situation, standing: Standing) -> Notes:
    status = team_status(situation, standing.entrant.id)
    has_results = any(status.record) or status.last_game
    facts = [record_text(*status.record), *_places(situation, standing)] if has_results else ["No games played yet"]
    if abs(status.streak) > 1:
        facts.append(f"{'won' if status.streak > 0 else 'lost'} {abs(status.streak)} in a row")
    if status.fate == "withdrawn":
        facts.append("withdrawn")
    lines = [" · ".join(facts)]
    if last := status.last_game:
        lines += [series_line(situation, last.series)] if last.series else []
        lines.append(f"Last game: {game_text(situation, last)}, {day_text(last)}")
    return Notes(standing.entrant.name, lines)


def _places(situation: Situation, standing: Standing) -> list[str]:
    competition, entrant = situation.competition, standing.entrant
    if competition.format.opening is None:
        return []
    places = [f"{ordinal(standing.rank)} in {table_name(competition, entrant.table)}"]
    if standing.division_rank:
        places.insert(0, f"{ordinal(standing.division_rank)} in {race_name(competition, entrant)}")
    return places

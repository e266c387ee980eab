"""Put dates, records and a competition's progress into words."""

import datetime
from collections.abc import Collection
from decimal import ROUND_HALF_UP, Decimal

from engine.rules.house_rules import REFEREES
from engine.rules.matchup import EVEN, Setup, matchup_of
from league.competition.facts import Competition, Entrant, Game
from league.competition.progress.placings import Placing
from league.competition.situation import Situation
from league.reports.views.document import Block, Cell, Document, mark_followed
from league.reports.views.rule_wording import rule_names
from league.stats.games import overtimes
from league.text import MONTHS, WEEKDAYS, count_of


def date_text(date: datetime.date) -> str:
    return f"{MONTHS[date.month - 1][:3]} {date.day}, {date.year}"


def day_text(game: Game) -> str:
    return date_text(game.date) if game.date else f"Day {game.day}"


def long_day_text(game: Game) -> str:
    return f"{WEEKDAYS[game.date.weekday()]}, {day_text(game)}" if game.date else day_text(game)


def day_cell(game: Game) -> Cell:
    return Cell(day_text(game), short=day_text(game).split(",")[0])


def game_note(game: Game) -> str:
    """Return `OT`, `2OT`, `forfeit` or `begun` if one of them applies to the game."""
    if game.score is None:
        return "forfeit" if game.result else "begun" if game.begun else ""
    extra = overtimes(game.score)
    return f"{extra if extra > 1 else ''}OT" if extra else ""


def period_meaning(label: str) -> str:
    """Explain a line score's heading, such as Q1, Ticks or OT2."""
    if label == "Ticks":
        return "Points in Final Ticks, the last seconds of the fourth quarter"
    return f"Points in {label.replace('Q', 'quarter ').replace('OT', 'overtime ')}"


def seed_text(entrant: Entrant) -> str:
    """Give the seed that a team was entered with in a knockout, as in `East, seed 3`."""
    return f"{entrant.conference}, seed {entrant.seed}" if entrant.conference else f"Seed {entrant.seed}"


def record_text(wins: int, losses: int) -> str:
    return f"{wins}-{losses}"


def more_text(tied: int) -> str:
    """Return the words for the tied entries that a list has no room for."""
    return f"and {tied:,} more"


def rounded(figure: float, places: int = 1) -> Decimal:
    """Round with halves going up, as sports pages do: 9-7 is .563, where Python's own rounding gives .562."""
    return Decimal(str(figure)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def share_text(share: float | None) -> str:
    """Return a share of games won as a sports page gives it, such as .563."""
    return "–" if share is None else str(rounded(share, 3)).removeprefix("0")


def percentage_text(wins: int, losses: int) -> str:
    return share_text(wins / (wins + losses) if wins + losses else None)


def chance_text(chance: float) -> str:
    """Return a chance as a percentage, with one decimal only if it is under 10%."""
    return f"{chance:.1%}" if chance < 0.1 else f"{chance:.0%}"


def odds_text(chance: float) -> str:
    """Return a chance as a percentage with one decimal, and never as 0% or 100%."""
    return ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else f"{chance:.1%}"


def game_records(competition: Competition, game: Game) -> tuple[str, list[str]]:
    """Return a heading, and the records that the visitor and the home team play as in a game."""
    teams = game.visitor, game.home
    versions = [competition.team_in(game, team) for team in teams]
    records = [(version.wins, version.losses) for version in versions]
    are_real = records == [competition.entrants[team].real_record for team in teams]
    return "Real" if are_real else "Plays as", [record_text(*record) for record in records]


def rated_record(competition: Competition, game: Game, team: int) -> str:
    """Return the record that a team plays as in a game, or an empty text if it was entered with that record."""
    entrant, version = competition.entrants[team], competition.team_in(game, team)
    is_own = (version.wins, version.losses) == (entrant.wins, entrant.losses)
    return "" if is_own else record_text(version.wins, version.losses)


def signed_text(figure: float) -> str:
    """Return a figure with one decimal and its sign. Zero has no sign."""
    return f"{rounded(figure):+}" if rounded(figure) else "0.0"


def own_score(game: Game, team: int) -> str:
    """Return a game's score with this team's points first, or an empty text if the game has no score."""
    points = (game.score.visitor_points, game.score.home_points) if game.score else ()
    return "-".join(map(str, points[::-1] if team == game.home else points))


def venue_word(game: Game, team: int) -> str:
    return "vs" if team == game.home else "at"


def winning_score(game: Game) -> str:
    return "" if game.winner is None else own_score(game, game.winner)


def live_chance_text(chance: float) -> str:
    """Return a chance during a game as a percentage. It is 0% or 100% only if the result is certain."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rules_text(setup: Setup) -> str:
    crew = f" ({', '.join(setup.referees)})" if setup.referees else ""
    rules = [rule + crew if rule == REFEREES else rule for rule in rule_names(setup.rules)]
    return f"Rules: {', '.join(rules)}" if rules else ""


def matchup_text(setup: Setup) -> str:
    """Say who is favored in a game, and which house rules apply."""
    terms = matchup_of(setup)
    level = "Even matchup" if terms.level == EVEN else f"{setup.team(terms.favorite).name} {terms.level}"
    return " · ".join(filter(None, [f"Swing {terms.swing:+d}" if terms.swing else level, rules_text(setup)]))


def team_cell(entrant: Entrant, strong: bool = False) -> Cell:
    return Cell(entrant.name, strong, team=entrant.id, short=entrant.code)


def table_title(competition: Competition, table: str) -> str:
    """Return the title of a conference or a group. The title for the whole league is empty."""
    if not table:
        return ""
    if competition.format.opening == "group":
        return f"Group {table}"
    return f"{table} {competition.table_word}".strip()


def division_title(competition: Competition, entrant: Entrant) -> str:
    """Return the title of a team's division, with its conference if another division has the same name."""
    if not entrant.division:
        return table_title(competition, entrant.table)
    name = entrant.division if competition.year is None else f"{entrant.division} Division"
    shared = any(other.division == entrant.division and other.table != entrant.table for other in competition.entrants)
    return f"{entrant.table} {name}" if shared else name


def round_text(situation: Situation, game: Game, brief: bool = False) -> str:
    """Say where a game belongs, as in `Eastern Conference finals, game 3` or `Group A, round 2`.

    With `brief`, a game in a series gets only the shortened name of its round.
    """
    competition = situation.competition
    if game.series is None:
        if competition.kind == "season":
            return "Regular season"
        group = competition.entrants[game.home].group
        return f"Group {group}, round {game.round}" if group else f"Round {game.round}"
    if brief:
        return situation.series[game.series].round.title.replace("Conference", "Conf.").replace("Division", "Div.")
    title = series_title(situation, game.series)
    return title if situation.series[game.series].series.is_single_game else f"{title}, game {game.index}"


def series_title(situation: Situation, key: str) -> str:
    state = situation.series[key]
    section, title = state.series.section, state.round.title
    if not section:
        return title
    return f"{section} {title if title.startswith(('Conference', 'Division')) else title.lower()}"


def as_of(situation: Situation) -> str:
    """Return the day that the competition has reached, for a masthead."""
    day, is_dated = situation.day_reached, situation.competition.dated
    if not day:
        return "Before opening day" if situation.latest_game else "Before the first game"
    when = date_text(datetime.date.fromordinal(day)) if is_dated else f"day {day}"
    if situation.champion is not None and not situation.unplayed:
        return f"Final, {when}" if is_dated else "Final results"
    return f"Through {when}"


def progress_text(situation: Situation) -> str:
    """Say how far the competition has progressed, or who won it."""
    if situation.champion is not None:
        return f"Champion: {situation.competition.entrants[situation.champion].name}"
    if (draft := situation.competition.draft) and (turn := draft.next_turn):
        team = situation.competition.entrants[turn.team].name
        return f"Draft under way: {team} to make pick {len(draft.picks) + 1:,} of {len(draft.turns):,}"
    if not situation.opening_over:
        total = len(situation.competition.fixtures) or situation.last_number
        forfeits = sum(not game.score for game in situation.played)
        played = f"{len(situation.played) - forfeits:,} of {count_of(total, 'game')} played"
        return f"{played}, {forfeits:,} forfeited" if forfeits else played
    round_ = situation.series[situation.unplayed[0].series or ""].round
    begun = any(
        state.round is round_ and any(game.score for game in state.games) for state in situation.series.values()
    )
    return f"{'In progress' if begun else 'Up next'}: {round_.title}"


def kind_beside_title(competition: Competition) -> str:
    """Return the kind of competition, or an empty text if that would repeat a title such as "1985–86 NBA"."""
    kind = competition.format.title
    return "" if kind.startswith(competition.shown_title) else kind


def subtitle_text(situation: Situation) -> str:
    """Return the kind of competition and the day reached. The kind is left out if the title already says it."""
    competition = situation.competition
    kind = competition.format.title
    title_has_kind = competition.shown_title == kind.removesuffix(" season")
    return as_of(situation) if title_has_kind else f"{kind} · {as_of(situation)}"


def make_document(situation: Situation, what: str, blocks: list[Block], teams: Collection[int] = ()) -> Document:
    """Return a document with the competition's title and subtitle. The followed teams and `teams` are highlighted."""
    competition = situation.competition
    blocks = [mark_followed(block, {*competition.followed, *teams}) for block in blocks]
    return Document(f"{competition.shown_title}: {what}", subtitle_text(situation), blocks)


def reached_text(placing: Placing) -> str:
    """Return the last round that a team reached, or "Fourth place" if it lost the game for third place."""
    return "Fourth place" if (placing.exit, placing.place) == ("Third place", 4) else placing.exit or ""


def place_text(placing: Placing) -> str:
    """Return a team's final place, or a range such as `5–8` if teams share it."""
    if placing.place is None:
        return "–"
    return f"{placing.place}–{placing.place + placing.shared_with}" if placing.shared_with else str(placing.place)

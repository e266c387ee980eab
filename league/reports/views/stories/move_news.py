"""Report trades, signings, releases, injuries, returns and the draft, as a sports page would."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.competition.card_seasons import other_season, shown_name, with_season
from league.competition.facts import Competition
from league.competition.moves import Pick, RosterMove, Transfer
from league.competition.situation import Situation
from league.competition.worth import worth_of
from league.reports.views.document import Notes
from league.reports.views.moves.move_wording import games_in_words
from league.reports.views.prose import Voice, in_words, nth, paragraph, voice_for_all_teams, with_a
from league.reports.views.selection import ALL_DAYS, EVERYTHING, Selection
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.wording import date_text
from league.stats.moved_players import Arrival, line_of, returns
from league.text import count_of, join_all

MOVES_TITLE = "Moves and injuries"
_MOST_TOLD, _MOST_WITH_TOTALS = 8, 3  # in a recap's paragraph
_MOST_OF_A_DAY = 6
_RECENT_DAYS, _MOST_RECENT = 14, 4  # on the front page
_PICKS_TOLD = 3
_LONG_INJURY = 20  # an injury of this many games is as big as a trade of the player


class MoveNews(NamedTuple):
    """Holds one move, or one return from injury, in words."""

    day: int
    teams: tuple[int, ...]
    size: float  # how big the news is, which follows from the worth of its players
    wins: int  # the most that it changed a team's win total
    what: str  # such as "the Celtics released Gary Phillips"
    when: str  # such as "Nov 3"
    totals: str = ""  # a sentence about the win totals, if they changed
    comeback: Arrival | None = None

    def item(self, dated: bool = True, with_totals: bool = True, day_before: int | None = None) -> NewsItem:
        """Return the news as sentences. `day_before` is the day of the item before it in a paragraph."""
        when = "The same day" if self.day == day_before else f"On {self.when}"
        sentence = f"{when}, {self.what}." if dated else f"{self.what}."
        text = paragraph([sentence, self.totals if with_totals else ""])
        return NewsItem(text, self.teams[0], self.comeback.game if self.comeback else None, self.wins)


def move_news(situation: Situation, days: range = ALL_DAYS, selection: Selection = EVERYTHING) -> list[MoveNews]:
    """Return the moves and returns of these days and teams, the biggest first."""
    return sorted(_in_order(situation, days, selection), key=lambda one: -one.size)


def moves_topic(news: Sequence[MoveNews]) -> Topic:
    """Tell the biggest moves, and count the rest."""
    items = [
        one.item(with_totals=at < _MOST_WITH_TOTALS, day_before=news[at - 1].day if at else None)
        for at, one in enumerate(news[:_MOST_TOLD])
    ]
    if rest := sum(one.comeback is None for one in news[_MOST_TOLD:]):
        items.append(NewsItem(f"There {'was one other move' if rest == 1 else f'were {in_words(rest)} other moves'}."))
    return Topic(MOVES_TITLE, items)


def day_notes(situation: Situation, day: int, with_totals: bool = True) -> list[Notes]:
    """Return the news of the moves made since the last day of games before this one, after that of a new draft."""
    day_before = max((game.day for game in situation.games if game.day < day), default=-1)
    days = range(day_before + 1, day + 1)
    news, draft = move_news(situation, days), draft_topic(situation, days)
    lines = [one.item(dated=False, with_totals=with_totals).text for one in news[:_MOST_OF_A_DAY]]
    lines += [f"And {len(news) - _MOST_OF_A_DAY} more."] if len(news) > _MOST_OF_A_DAY else []
    notes = [Notes(draft.title, [draft.text] if draft.items else [], prose=True), Notes(MOVES_TITLE, lines)]
    return [one for one in notes if one.lines]


def recent_topics(situation: Situation) -> list[Topic]:
    """Return the news of the last two weeks and of the moves made since, for a front page."""
    days = ALL_DAYS[max(0, situation.day_reached - _RECENT_DAYS + 1) :]
    items = [one.item() for one in move_news(situation, days)[:_MOST_RECENT]]
    return [topic for topic in (Topic(MOVES_TITLE, items), draft_topic(situation, days)) if topic.items]


def team_moves(situation: Situation, team: int) -> list[NewsItem]:
    """Return all of a team's moves and returns, the latest first."""
    return [one.item() for one in reversed(_in_order(situation, ALL_DAYS, Selection(teams=(team,))))]


def draft_topic(situation: Situation, days: range = ALL_DAYS, selection: Selection = EVERYTHING) -> Topic:
    """Tell of a finished draft, if these days include the competition's first."""
    competition, draft = situation.competition, situation.competition.draft
    opening_day = min((game.day for game in situation.games), default=0)
    if draft is None or competition.is_drafting or not draft.picks or opening_day not in days:
        return Topic("The draft", [])
    voice = voice_for_all_teams(competition)

    def name(pick: Pick) -> str:
        return with_season(pick.name, pick.season if draft.first_season < draft.last_season else None)

    first, *others = draft.picks[:_PICKS_TOLD]
    clause = f"{voice[first.team].club} took {name(first)} with the first of {count_of(len(draft.picks), 'pick')}"
    items = [news_item(clause, first.team)]
    if others:
        next_picks = join_all([f"{name(one)} to {voice[one.team].club}" for one in others])
        items.append(news_item(f"Next went {next_picks}", others[0].team))
    for team in selection.teams or competition.followed:
        if own := [one for one in draft.picks if one.team == team]:
            best, turn = join_all([name(one) for one in own[:_PICKS_TOLD]]), nth(1 + draft.picks.index(own[0]))
            items.append(news_item(f"{voice[team].club}, picking {turn}, began with {best}", team))
    totals = {one.id: one.versions[0].rating for one in competition.entrants}
    top, bottom = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    if totals[top] > totals[bottom]:
        strongest = f"{voice[top].club} came out strongest, as {with_a(f'{totals[top]}-win team')}"
        clause = f"{strongest}, and {voice[bottom].club} weakest, at {totals[bottom]}"
        items.append(news_item(clause, top, None, totals[top]))
    return Topic("The draft", items)


def _day_words(competition: Competition, day: int) -> str:
    return date_text(datetime.date.fromordinal(day)).partition(",")[0] if competition.dated else f"day {day}"


def _in_order(situation: Situation, days: range, selection: Selection) -> list[MoveNews]:
    """Return the moves and returns of these days and teams, as they happened."""
    competition = situation.competition
    if not competition.moves:
        return []
    voice = voice_for_all_teams(competition)
    news = [_move(competition, move, voice) for move in _new_moves(competition) if move.day in days]
    news += [
        _comeback(competition, one, competition.moves[place], voice)
        for place, one in returns(situation).items()
        if one.game.day in days
    ]
    return sorted((one for one in news if selection.includes(one.teams)), key=lambda one: one.day)


def _new_moves(competition: Competition) -> Iterator[RosterMove]:
    """Yield the moves, without the injuries that only followed a traded player to the new team."""
    injured_with: dict[str, int | None] = {}  # the team of each player's latest injury
    just_traded: set[tuple[str, int]] = set()
    for move in competition.moves:
        player = move.transfers[0].player_id
        if move.kind != "injury":
            just_traded = {(one.player_id, move.day) for one in move.transfers}
            yield move
            continue
        if (player, move.day) not in just_traded or injured_with.get(player) in (None, move.injured_team):
            yield move
        injured_with[player] = move.injured_team if move.games else None


def _move(competition: Competition, move: RosterMove, voice: Voice) -> MoveNews:
    ends = (team for one in move.transfers for team in (one.from_team, one.to_team) if team is not None)
    teams = tuple(dict.fromkeys(ends))
    if move.kind == "injury":
        club, player = voice[teams[0]].club, _names(competition, move.transfers)
        lost = f"{club} lost {player} to injury for {games_in_words(move.games)}"
        what = lost if move.games else f"{club} declared {player} fit again"
    else:
        what = _deal(competition, move.transfers, voice)
    when = _day_words(competition, move.day)
    return MoveNews(move.day, teams, _size(competition, move), _wins(move), what, when, _totals(move, voice))


def _size(competition: Competition, move: RosterMove) -> float:
    """Add up the worth of a move's players, so that a trade of star for star is big though it changes little."""
    size = 0.0
    for one in move.transfers:
        team = competition.entrants[_team_of(one)]
        cards = (card for card in team.players.values() if team.player_id(card) == one.player_id)
        size += max((max(0.0, worth_of(card, team.own_rating)) for card in cards), default=0)
    return size * min(1, move.games / _LONG_INJURY) if move.kind == "injury" else size


def _wins(move: RosterMove) -> int:
    return max((abs(one.after - one.before) for one in move.totals), default=0)


def _team_of(transfer: Transfer) -> int:
    """Return the team that a player left or, for one who came from outside, joined."""
    team = transfer.to_team if transfer.from_team is None else transfer.from_team
    assert team is not None
    return team


def _comeback(competition: Competition, one: Arrival, injury: RosterMove, voice: Voice) -> MoveNews:
    """Report a return, which counts for half as much news as its injury."""
    player, points = shown_name(competition, one.team, one.card), count_of(line_of(competition, one).points, "point")
    what = f"{player} came back for {voice[one.team].club} with {points}, after missing {games_in_words(one.missed)}"
    when = _day_words(competition, one.game.day)
    return MoveNews(one.game.day, (one.team,), _size(competition, injury) / 2, _wins(injury), what, when, comeback=one)


def _deal(competition: Competition, transfers: Sequence[Transfer], voice: Voice) -> str:
    """Say who went where. Two teams that sent players to each other made one trade."""
    routes: dict[tuple[int | None, int | None], list[Transfer]] = defaultdict(list)
    for one in transfers:
        routes[one.from_team, one.to_team].append(one)
    clauses = []
    while routes:
        old, new = next(iter(routes))
        players = _names(competition, routes.pop((old, new)))
        if old is None:
            assert new is not None
            clauses.append(f"{voice[new].club} signed {players}")
        elif new is None:
            clauses.append(f"{voice[old].club} released {players}")
        elif in_return := routes.pop((new, old), None):
            trade = f"traded {players} to {voice[new].club} for {_names(competition, in_return)}"
            clauses.append(f"{voice[old].club} {trade}")
        else:
            clauses.append(f"{voice[old].club} sent {players} to {voice[new].club}")
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))


def _names(competition: Competition, transfers: Sequence[Transfer]) -> str:
    """Name the players. One who is from another season than the team has that season too."""
    seasons = (other_season(competition, _team_of(one), one.player_id) for one in transfers)
    return join_all([with_season(one.player, season) for one, season in zip(transfers, seasons, strict=True)])


def _totals(move: RosterMove, voice: Voice) -> str:
    """Say how the teams' win totals changed, the biggest gain first."""
    changed = sorted((one for one in move.totals if one.after != one.before), key=lambda one: one.before - one.after)
    parts = [
        f"{'lifted' if after > before else 'dropped'} {voice[team].place} from "
        + (f"{before} to {after}" if at else f"{with_a(f'{before}-win team')} to {with_a(f'{after}-win team')}")
        for at, (team, before, after) in enumerate(changed)
    ]
    return f"That {', and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}." if parts else ""

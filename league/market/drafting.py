"""Run a draft: its pool of players, the order of its picks, the computer's choices, and the teams at its end."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from zlib import crc32

from engine.errors import Field
from engine.players.cards import STARTING_FIVE, Card
from engine.players.lineup import FEWEST_DRESSED
from engine.players.minutes import ON_THE_FLOOR
from engine.rules.dice import Dice
from engine.rules.matchup import SEASON_GAMES
from league import limits
from league.competition.card_totals import ALL_SHARES
from league.competition.facts import Competition, Entrant
from league.competition.moves import Pick, PlayerDraft, Turn
from league.competition.naming import fold, folded_name
from league.competition.worth import MoveEffect, contribution, pack_effect, strength, win_total
from league.errors import InvalidFactsError, MoveError, OptionError
from league.market.real_players import RealPlayer, find_real_player, real_players, split_year
from league.market.rosters import joining, with_cards
from league.real_leagues.leagues import EVERY_LEAGUE, leagues, leagues_named
from league.real_leagues.seasons import real_seasons
from league.text import count_of

USUAL_PICKS = 10
EVEN_WINS = SEASON_GAMES // 2

_POOL = re.compile(r"(?P<first>[0-9]{4})(?:\s*[-–]\s*(?P<last>[0-9]{4}))?")
_PLAYER_ID = re.compile(r"(?P<person>[0-9]{1,12})@(?P<year>[0-9]{4})")
# Each computer team sees each player's worth up to this percentage too high or too low, so that drafts differ.
_TASTE = 8
# A player counts for this much less for each one that the team already has beyond its lineup's at that position.
_DEPTH_DISCOUNT = 0.9
_CONSIDERED = 25


def with_new_draft(competition: Competition, pool: str, league: str | None, picks: int | None) -> Competition:
    """Empty a new competition's rosters, and give it a snake draft in an order drawn from its seed."""
    key, first, last = _parse_pool(pool, league)
    teams, people = len(competition.entrants), len({one.person for one in real_players(key, first, last)})
    if picks is not None and not FEWEST_DRESSED <= picks <= limits.PLAYERS:
        raise OptionError(Field("picks"), f" {picks} is not possible; give {FEWEST_DRESSED} to {limits.PLAYERS}.")
    size = picks or max(FEWEST_DRESSED, min(USUAL_PICKS, people // teams))
    if size * teams > people:
        raise OptionError(
            f"That pool has {count_of(people, 'player')}, too few for {teams} teams of {size}; "
            "choose more seasons, fewer teams or fewer picks.",
            field="draft",
        )
    order = sorted(range(teams), key=lambda team: Dice(competition.seed, "draft order", team).below(limits.SEED))
    turns = (Turn(number, team) for number in range(1, size + 1) for team in order[:: 1 if number % 2 else -1])
    return with_draft(competition, PlayerDraft(key, first, last, size, tuple(turns)))


def with_draft(competition: Competition, draft: PlayerDraft) -> Competition:
    """Give a new competition a draft. Its teams are even, and have no cards, until that is over."""
    after = competition._replace(draft=draft, entrants=tuple(map(_emptied, competition.entrants)))
    return after if draft.next_turn else _with_drafted_teams(after, draft)


def _parse_pool(pool: str, league: str | None) -> tuple[str, int, int]:
    chosen = leagues_named(league)
    seasons = {season for one in chosen for season in real_seasons(one.key)}
    first, last = min(seasons), max(seasons)
    key = chosen[0].key if len(chosen) == 1 else EVERY_LEAGUE
    if pool.strip().lower() == "all":
        return key, first, last
    match = _POOL.fullmatch(pool.strip())
    span = (int(match["first"]), int(match["last"] or match["first"])) if match else None
    if span is None or not first <= span[0] <= span[1] <= last:
        raise OptionError(
            Field("draft"),
            f" '{pool}' is not a pool; give a season from {first} to {last}, a span such as {last - 9}-{last}, or all.",
        )
    return key, *span


def _emptied(team: Entrant) -> Entrant:
    team = team._replace(packed_cards="", packed_effect="", packed_versions="", given_rating=None)
    if team.origin:  # a real team keeps its real record, to be shown beside the replay's
        return team._replace(given_rating=EVEN_WINS, roles=None)
    return team._replace(wins=EVEN_WINS, losses=EVEN_WINS, roles=None)


@lru_cache(maxsize=4)
def _pool(league: str, first: int, last: int) -> tuple[list[RealPlayer], dict[tuple[int, int], RealPlayer]]:
    """Return each person's best season, the best first, and every card by person and season."""
    best: dict[int, RealPlayer] = {}
    cards: dict[tuple[int, int], RealPlayer] = {}
    for player in sorted(real_players(league, first, last), key=lambda one: -one.season_worth):
        best.setdefault(player.person, player)
        cards.setdefault((player.person, player.season), player)
    return list(best.values()), cards


def player_of(draft: PlayerDraft, pick: Pick) -> RealPlayer:
    return _pool(draft.league, draft.first_season, draft.last_season)[1][pick.person, pick.season]


def available(draft: PlayerDraft) -> list[RealPlayer]:
    """Return everyone who has not been taken, each in the best season of the pool, and the best first."""
    taken = {pick.person for pick in draft.taken}
    return [one for one in _pool(draft.league, draft.first_season, draft.last_season)[0] if one.person not in taken]


def available_by_id(draft: PlayerDraft, player_id: str) -> RealPlayer | None:
    """Return the player of the pool who has this id, or None if there is none or that person has been taken."""
    match = _PLAYER_ID.fullmatch(player_id)
    if match is None or any(pick.person == int(match["person"]) for pick in draft.taken):
        return None
    return _pool(draft.league, draft.first_season, draft.last_season)[1].get((int(match["person"]), int(match["year"])))


def search_available(draft: PlayerDraft, text: str) -> list[RealPlayer]:
    """Return the available players whose names contain each word of a text, in the season that it may begin with."""
    season, name = split_year(text)
    words = [fold(word) for word in name.split()]
    found = [one for one in available(draft) if all(word in folded_name(one.card.name) for word in words)]
    if season is None:
        return found
    cards = _pool(draft.league, draft.first_season, draft.last_season)[1]
    return [cards[one.person, season] for one in found if (one.person, season) in cards]


def needs(draft: PlayerDraft, team: int) -> Counter[str]:
    """Return the positions that a team still lacks for two guards, two forwards and a center."""
    return Counter(STARTING_FIVE) - _positions(draft, team)


def _positions(draft: PlayerDraft, team: int) -> Counter[str]:
    return Counter(player_of(draft, pick).card.position for pick in draft.roster(team))


def win_totals(competition: Competition, draft: PlayerDraft) -> list[int]:
    """Return what each team would play as, in wins of 82, if the draft ended now."""
    return [win_total(EVEN_WINS, shift) for shift in _shifts(competition, draft)]


def _shifts(competition: Competition, draft: PlayerDraft) -> list[int]:
    """Return each team's strength, minus the mean of all of them."""
    strengths = []
    for team in competition.entrants:
        players = (player_of(draft, pick) for pick in draft.roster(team.id))
        strengths.append(strength(contribution(one.card, one.game_minutes, EVEN_WINS) for one in players))
    mean = sum(strengths) // len(strengths)
    return [own - mean for own in strengths]


def find_available(competition: Competition, draft: PlayerDraft, text: str) -> RealPlayer:
    """Return the player of the pool whom a text names, or refuse one who has been taken."""
    cards = _pool(draft.league, draft.first_season, draft.last_season)[1].values()
    player = find_real_player(cards, text, "in the pool")
    if taken := next((pick for pick in draft.taken if pick.person == player.person), None):
        team = competition.entrants[taken.team].name
        raise MoveError(f"{player.card.name} has been taken by {team}; choose another player.")
    return player


def with_pick(competition: Competition, player: RealPlayer, by_computer: bool = False) -> Competition:
    """Make the pick that is due, of a player who is available. The last pick gives all the teams their cards."""
    draft = competition.draft
    assert draft and draft.next_turn
    pick = Pick(draft.next_turn.team, player.person, player.season, player.card.name, by_computer)
    draft = draft._replace(picks=(*draft.picks, pick))
    after = competition._replace(draft=draft)
    return after if draft.next_turn else _with_drafted_teams(after, draft)


def with_computer_picks(competition: Competition, should_pick: Callable[[int], bool]) -> Competition:
    """Let the computer pick for as long as `should_pick` is true of the team whose turn it is."""
    draft = competition.draft
    if draft is None or draft.next_turn is None or not should_pick(draft.next_turn.team):
        return competition
    computer = _Computer(competition, draft)
    for turn in takewhile(lambda turn: should_pick(turn.team), draft.turns[len(draft.picks) :]):
        competition = with_pick(competition, computer.take(turn.team), by_computer=True)
    return competition


def computer_choice(competition: Competition, draft: PlayerDraft, team: int) -> RealPlayer:
    """Return the player whom the computer would take for a team."""
    return _Computer(competition, draft).take(team)


class _Computer:
    """Makes a run of picks, and keeps count of the positions that the teams have and that the pool has left."""

    def __init__(self, competition: Competition, draft: PlayerDraft) -> None:
        self.seed = competition.seed
        self.players = available(draft)
        self.have = [Counter[str]() for _ in competition.entrants]
        for pick in draft.taken:
            self.have[pick.team][player_of(draft, pick).card.position] += 1
        self.turns_left = Counter(turn.team for turn in draft.turns[len(draft.picks) :])
        self.supply = Counter(one.card.position for one in self.players)
        self.demand = sum((Counter(STARTING_FIVE) - positions for positions in self.have), Counter[str]())

    def take(self, team: int) -> RealPlayer:
        """Take the best player for a team, so that in the end every team can field a lineup if the pool allows."""
        lacking = Counter(STARTING_FIVE) - self.have[team]
        allowed = set(lacking)
        if self.turns_left[team] > lacking.total():
            allowed |= {position for position in STARTING_FIVE if self.supply[position] > self.demand[position]}
        fitting = list(islice((one for one in self.players if one.card.position in allowed), _CONSIDERED))
        player = max(fitting or self.players[:_CONSIDERED], key=lambda one: self._value(team, one))
        position = player.card.position
        self.players.remove(player)
        self.have[team][position] += 1
        self.turns_left[team] -= 1
        self.supply[position] -= 1
        self.demand[position] -= position in lacking
        return player

    def _value(self, team: int, player: RealPlayer) -> float:
        depth = max(0, self.have[team][player.card.position] + 1 - STARTING_FIVE[player.card.position])
        taste = 100 - _TASTE + crc32(f"{self.seed} {team} {player.id}".encode()) % (2 * _TASTE + 1)
        return (1 + max(0.0, player.season_worth)) * taste * _DEPTH_DISCOUNT**depth


def check_pool(competition: Competition) -> None:
    """Check that a draft from a file has a real pool, which holds all its picks and enough players for its turns."""
    if (draft := competition.draft) is None:
        return
    if draft.league not in (*leagues(), EVERY_LEAGUE):
        raise InvalidFactsError("the league of its draft is unknown")
    people, cards = _pool(draft.league, draft.first_season, draft.last_season)
    if not people:
        raise InvalidFactsError("its draft has no pool")
    if any((pick.person, pick.season) not in cards for pick in draft.taken):
        raise InvalidFactsError("its draft has a pick who is not in the pool")
    sizes = Counter([*(pick.team for pick in draft.kept), *(turn.team for turn in draft.turns)])
    can_play = all(FEWEST_DRESSED <= sizes[team.id] <= limits.PLAYERS for team in competition.entrants)
    if competition.is_drafting and (sizes.total() > len(people) or not can_play):
        raise InvalidFactsError("its draft cannot be finished")


def _with_drafted_teams(competition: Competition, draft: PlayerDraft) -> Competition:
    teams = []
    for team, shift in zip(competition.entrants, _shifts(competition, draft), strict=True):
        cards = _cards_for(team, (player_of(draft, pick) for pick in draft.roster(team.id)))
        effect = MoveEffect(shift, (), float(ALL_SHARES), float(ON_THE_FLOOR * team.game_minutes))
        teams.append(with_cards(team, cards, competition.rules)._replace(packed_effect=pack_effect(effect)))
    return competition._replace(entrants=tuple(teams))


def _cards_for(team: Entrant, players: Iterable[RealPlayer]) -> Sequence[Card]:
    cards: list[Card] = []
    for player in players:
        cards.append(joining(player.card, player.id, player.game_minutes, team, cards))
    return cards

"""Fill in a team's card, which a user keeps beside the scoresheet during its games."""

from engine.players.absences import not_on_closing_roster, unavailable
from engine.players.cards import Card, Cards
from engine.players.lineup import deal_roles, squad_of
from engine.rules.house_rules import ERA_HOME, ERA_PACE, TRUE_TO_RECORD, checks_experience
from engine.rules.matchup import ROLES, rating, role_ratings
from league.competition.attendance import is_on_team
from league.competition.facts import Entrant
from league.competition.playing import team_of
from league.competition.playing_as import next_version
from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion
from league.reports.views.games.plays_as import why_next
from league.reports.views.games.scoresheet import RATING_MARKS, SHEET_ROLES, Values
from league.reports.views.players.player_wording import average_text
from league.reports.views.wording import record_text, table_title
from league.stats.team_status import team_status

BENCH_ROWS = 5


def team_card(situation: Situation, entrant: Entrant) -> Values:
    """Return a team's card for its next game, as values by the names of the slots in cards.html."""
    competition, version = situation.competition, next_version(situation, entrant.id)
    team, why = team_of(entrant, version), why_next(situation, entrant.id)
    facts = [f"{version.rating} wins of 82"]
    if TRUE_TO_RECORD in competition.rules:
        facts.append(f"rating {rating(version.rating):+d}".replace("-", "−"))
    if ERA_PACE in competition.rules:
        facts.append(f"pace {entrant.pace}")
    if ERA_HOME in competition.rules:
        facts.append(f"home edge {entrant.home_edge}")
    values: Values = {
        "name": entrant.name,
        "league": " · ".join(
            filter(None, [competition.shown_title, entrant.division or table_title(competition, entrant.table)])
        ),
        "record": record_text(team.wins, team.losses),
        "facts": " · ".join(facts),
        "why": why,
        "coach": entrant.coach or "",
    }
    roster = _present_roster(situation, entrant, version)
    holders = _role_holders(roster)
    ratings = role_ratings(team) if checks_experience(competition.rules) else ("",) * len(ROLES)
    for role, sheet_role, rated in zip(ROLES, SHEET_ROLES, ratings, strict=True):
        values[f"mark.{sheet_role.code}"] = RATING_MARKS[rated]
        if card := holders.get(role):
            values |= _player_slots(sheet_role.code, card)
    bench = sorted((card for card in roster if card not in holders.values()), key=lambda card: -card.share)
    for place, card in enumerate(bench[:BENCH_ROWS], 1):
        values |= _player_slots(str(place), card) | {f"position.{place}": card.position}
    return values


def _present_roster(situation: Situation, entrant: Entrant, version: TeamVersion) -> Cards:
    """Return the players who are on a team and not injured for its next game, or its closing roster if it has none."""
    cards = situation.competition.version_for_game(entrant.id, entrant.today, version.injured).cards
    game = team_status(situation, entrant.id).next_game
    if game is None:
        gone = not_on_closing_roster(cards)
    else:
        is_there = [is_on_team(situation.competition, game, entrant.id, card) for card in cards]
        gone = unavailable(cards, [player for player, there in enumerate(is_there) if not there])
    return tuple(card for player, card in enumerate(cards) if player not in gone and card.serial not in version.injured)


def _role_holders(roster: Cards) -> dict[str, Card]:
    """Return the holder of each role when everyone is fit. The role of a player who has gone passes as in a game."""
    if not roster:
        return {}
    holders = deal_roles(squad_of(roster), [1] * (len(roster) + 1), one_each=True)
    return {role: roster[holder] for role, holder in zip(ROLES, holders, strict=True)}


def _player_slots(row: str, card: Card) -> Values:
    average = "" if card.average is None else average_text(card.average)
    return {f"player.{row}": card.name, f"average.{row}": average, f"share.{row}": f"{card.share:.0f}%"}

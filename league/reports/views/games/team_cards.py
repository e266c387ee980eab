"""Fill in a team's card, which a user keeps beside the scoresheet during its games."""

from engine.players.cards import Card
from engine.rules.house_rules import ERA_HOME, ERA_PACE, TRUE_TO_RECORD, checks_experience
from engine.rules.matchup import ROLES, rating, role_ratings
from league.competition.facts import Competition, Entrant
from league.competition.playing import team_of
from league.reports.views.games.scoresheet import RATING_MARKS, SHEET_ROLES, Values
from league.reports.views.players.player_wording import average_text
from league.reports.views.wording import entered_record_text, record_text, table_title

BENCH_ROWS = 5


def team_card(competition: Competition, entrant: Entrant) -> Values:
    """Return a team's card as values, by the names of the slots in cards.html."""
    team = team_of(entrant)
    facts = [f"{entrant.rating} wins of 82"]
    if TRUE_TO_RECORD in competition.rules:
        facts.append(f"rating {rating(entrant.rating):+d}".replace("-", "−"))
    if ERA_PACE in competition.rules:
        facts.append(f"pace {entrant.pace}")
    if ERA_HOME in competition.rules:
        facts.append(f"home edge {entrant.home_edge}")
    if entrant.given_rating is not None:
        facts.append(entered_record_text(entrant))
    values: Values = {
        "name": entrant.name,
        "league": " · ".join(
            filter(None, [competition.shown_title, entrant.division or table_title(competition, entrant.table)])
        ),
        "record": record_text(team.wins, team.losses),
        "facts": " · ".join(facts),
        "coach": entrant.coach or "",
    }
    holders = {card.role: card for card in entrant.cards}
    ratings = role_ratings(team) if checks_experience(competition.rules) else ("",) * len(ROLES)
    for role, sheet_role, rated in zip(ROLES, SHEET_ROLES, ratings, strict=True):
        values[f"mark.{sheet_role.code}"] = RATING_MARKS[rated]
        if card := holders.get(role):
            values |= _player_slots(sheet_role.code, card)
    bench = sorted((card for card in entrant.cards if not card.role), key=lambda card: -card.share)
    for place, card in enumerate(bench[:BENCH_ROWS], 1):
        values |= _player_slots(str(place), card) | {f"position.{place}": card.position}
    return values


def _player_slots(row: str, card: Card) -> Values:
    average = "" if card.average is None else average_text(card.average)
    return {f"player.{row}": card.name, f"average.{row}": average, f"share.{row}": f"{card.share:.0f}%"}

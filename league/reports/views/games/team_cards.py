"""A team's card: what to have beside the scoresheet while it plays."""

from engine.players.cards import Card
from engine.rules.house_rules import ERA_PACE, TRUE_TO_RECORD, checks_experience
from engine.rules.matchup import ROLES, rating, role_ratings
from league.competition.facts import Competition, Entrant
from league.competition.playing import team_of
from league.reports.views.games.scoresheet import RATING_MARKS, SHEET_ROLES, Values
from league.reports.views.players.player_wording import average_text
from league.reports.views.wording import entered_text, record_text, table_title

BENCH_ROWS = 5


def team_card(competition: Competition, entrant: Entrant) -> Values:
    """By the names of the slots in cards.html."""
    team = team_of(entrant)
    facts = [f"{entrant.rating} wins of 82"]
    facts += [f"rating {rating(entrant.rating):+d}".replace("-", "−")] * (TRUE_TO_RECORD in competition.rules)
    facts += [f"pace {entrant.pace}"] * (ERA_PACE in competition.rules)
    facts += [entered_text(entrant)] * (entrant.given_rating is not None)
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
    for role, known_as, rated in zip(ROLES, SHEET_ROLES, ratings, strict=True):
        values[f"mark.{known_as.code}"] = RATING_MARKS[rated]
        if card := holders.get(role):
            values |= _player(known_as.code, card)
    bench = sorted((card for card in entrant.cards if not card.role), key=lambda card: -card.share)
    for place, card in enumerate(bench[:BENCH_ROWS], 1):
        values |= _player(str(place), card) | {f"position.{place}": card.position}
    return values


def _player(row: str, card: Card) -> Values:
    average = "" if card.average is None else average_text(card.average)
    return {f"player.{row}": card.name, f"average.{row}": average, f"share.{row}": f"{card.share:.0f}%"}

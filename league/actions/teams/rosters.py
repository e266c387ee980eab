"""Change a team's players and coach, or make up players for the teams that have none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.players.cards import Card
from league.actions.editing import Edit, editing
from league.actions.support.access import Access, Change, Outcome
from league.actions.teams.team_changes import TeamChange, entrant_of
from league.competition.facts import Competition, Entrant
from league.competition.naming import find_entrant
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.typed_cards import TypedCard, roster_problems
from league.errors import Fault, FaultyFileError, MoveError, NameTakenError, OptionError, errors_for_field
from league.notices import Notice, notice
from league.setup.cards import spelling_key
from league.setup.made_up_players import made_up_players
from league.setup.players import TypedRoster, with_roster
from league.setup.players_file import rosters_from_file
from league.store.log import Action
from league.text import count_of, join_few, validate_name
from league.uploads import Upload

_NO_CHANGE = "No roster can be changed"


@dataclass(frozen=True, kw_only=True)
class RosterRequest(TeamChange):
    cards: Sequence[TypedCard]  # an empty list leaves the team without players
    coach: str | None = None  # None keeps the coach, and "" leaves the team without one


@dataclass(frozen=True, kw_only=True)
class RosterFileRequest(TeamChange):
    players: Upload
    coach: str | None = None  # None takes the file's coach, or keeps the team's if the file names none


@dataclass(frozen=True, kw_only=True)
class GenerateRostersRequest(Change):
    team: str | None = None  # None means every made-up team that has no players


def set_roster(access: Access, request: RosterRequest) -> Outcome:
    """Replace a team's players with typed cards.

    All the faults are reported at once. A fault's row is its card's position, counted from 1, and its column is the
    card's field.
    """
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition, _NO_CHANGE)
        entrant = entrant_of(edit, request)
        coach = _checked_coach(request.coach)
        with errors_for_field("cards"):
            if found := list(roster_problems(request.cards, entrant.cards)):
                raise FaultyFileError(
                    [Fault(row=one.place + 1, column=one.field, problem=one.words, file="The roster") for one in found]
                )
            return _save(edit, entrant, TypedRoster(cards=request.cards, coach=coach), [])


def roster_from_file(access: Access, request: RosterFileRequest) -> Outcome:
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition, _NO_CHANGE)
        entrant = entrant_of(edit, request)
        with errors_for_field("players"):
            rosters, reading = rosters_from_file(request.players, edit.competition.entrants, only=entrant.id)
        roster = rosters[entrant.id]
        if request.coach is not None:
            roster = roster._replace(coach=_checked_coach(request.coach))
        with errors_for_field("players"):
            return _save(edit, entrant, roster, [*reading.notices])


def generate_rosters(access: Access, request: GenerateRostersRequest) -> Outcome:
    """Make up the players of one team, or of every made-up team that has none, as one change."""
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition, _NO_CHANGE)
        competition = edit.competition
        teams = teams_without_players(competition) if request.team is None else [_empty_team(competition, request.team)]
        if not teams:
            return edit.unchanged("No made-up team is without players")
        for team in teams:
            roster = TypedRoster(cards=made_up_players(competition, team), coach=None)
            competition = competition.with_entrant(with_roster(team, roster, competition.rules))
        whose = teams[0].name if len(teams) == 1 else count_of(len(teams), "team")
        action, done = Action("roster", f"making up players for {whose}"), f"Made up players for {whose}."
        if any(game.has_started for team in teams for game in edit.situation.games_of[team.id]):
            done += " The games already played now have these players. No score changes."
        return edit.save(edit.resolve_or_refuse(competition), action, done)


def teams_without_players(competition: Competition) -> list[Entrant]:
    """Return the made-up teams that have no players, and are not about to draft some."""
    if competition.is_drafting:
        return []
    return [team for team in competition.entrants if not team.origin and not team.packed_cards]


def _empty_team(competition: Competition, text: str) -> Entrant:
    with errors_for_field("team"):
        team = find_entrant(competition.entrants, text)
        if team.packed_cards:
            raise OptionError(f"{team.name} has players already; edit them, or choose a team that has none.")
        return team


def _checked_coach(name: str | None) -> str | None:
    with errors_for_field("coach"):
        return name and validate_name(name, "coach")


def _save(edit: Edit, old: Entrant, roster: TypedRoster, notices: list[Notice]) -> Outcome:
    new = with_roster(old, roster, edit.competition.rules)
    competition = edit.competition.with_entrant(new)
    _check_namesakes(competition.entrants[new.id])
    _check_not_traded(competition, old, new)
    if giving := _who_gave_way(old, new, roster.cards or ()):
        notices.append(notice("roster", f"To make room, {count_of(giving, 'teammate')} gave up shots or minutes."))
    if any(game.has_started for game in edit.situation.games_of[old.id]) and (effects := _describe_effects(old, new)):
        notices.append(notice("roster", effects))
    done = f"{new.name}: {count_of(len(new.cards), 'player')}{f', coached by {new.coach}' if new.coach else ''}."
    outcome = edit.save(edit.resolve_or_refuse(competition), Action("roster", f"the roster of {new.name}"), done)
    return replace(outcome, notices=(*outcome.notices, *notices))


def _check_namesakes(entrant: Entrant) -> None:
    """Refuse to rename a player after one who has left, since an old box score could then have the name twice."""
    taken = {spelling_key(card.name) for card in entrant.former_players}
    for card in entrant.cards:
        if spelling_key(card.name) in taken:
            raise NameTakenError(f"Another {card.name} has been on this team; spell the new name differently.")


def _check_not_traded(competition: Competition, old: Entrant, new: Entrant) -> None:
    """Refuse to bring back a player whom a trade has put on another team, since both would then have the player."""
    present = {card.serial for card in old.cards}
    for player_id, name in ((new.player_id(card), card.name) for card in new.cards if card.serial not in present):
        for team in competition.entrants:
            if team.id != new.id and any(card.lasting_id == player_id for card in team.cards):
                raise MoveError(f"{name} now plays for {team.name}; leave the name out, or make a trade.")


def _who_gave_way(old: Entrant, new: Entrant, typed_cards: Sequence[TypedCard]) -> int:
    """Count the players who have a lower share or fewer minutes than before, though the user did not ask for that."""
    before, count = {card.serial: card for card in old.cards}, 0
    for typed_card, card in zip(typed_cards, new.cards, strict=False):
        if was := before.get(card.serial):
            lost_shots = card.share < was.share and card.average == was.average and card.share != typed_card.share
            count += lost_shots or ((card.minutes or 0) < (was.minutes or 0) and card.minutes != typed_card.minutes)
    return count


def _describe_effects(old: Entrant, new: Entrant) -> str:
    """Say what a new roster means for the games that the team has played."""
    if new.today == old.today:
        return ""
    if new.cards and not old.cards:
        return "The games that it played without players now have these players. No score changes."
    known, staying = old.players, {card.serial for card in new.cards}
    joined = [card for card in new.cards if card.serial not in {one.serial for one in old.cards}]
    left = [card for card in old.cards if card.serial not in staying]
    names = [(known[card.serial].name, card.name) for card in new.cards if card.serial in known]
    renamed = [f"{was} to {now}" for was, now in names if was != now]
    sentences = [
        f"Joined: {_names(joined)}." if joined else "",
        f"Left: {_names(left)}." if left else "",
        f"Renamed in every game: {join_few(renamed)}." if renamed else "",
        "The games played or begun keep their players and scorers.",
    ]
    return " ".join(filter(None, sentences))


def _names(cards: Sequence[Card]) -> str:
    return join_few([card.name for card in cards])

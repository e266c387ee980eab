"""Write a recap's paragraphs about the standings: who leads, who holds the last playoff place, and who has clinched."""

from collections.abc import Sequence

from league.competition.progress.clinch import ELIMINATED, PLAY_IN, PLAYOFFS, Prospect, prospects
from league.competition.progress.earlier_days import situation_through
from league.competition.situation import Situation
from league.reports.views.prose import Voice, games_gap, race_name, table_name
from league.reports.views.selection import Selection
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.wording import record_text, table_title
from league.text import join_few

_MAX_TABLES = 8


def race_topics(situation: Situation, first_day: int, selection: Selection, voice: Voice) -> list[Topic]:
    """Return a paragraph for each conference, or a single one for all the groups."""
    if not _has_new_results(situation, first_day):
        return []
    competition, standings = situation.competition, situation.standings
    races = _Races(situation, selection, voice)
    tables = [table for table, teams in standings.tables.items() if selection.includes(teams)][:_MAX_TABLES]
    if competition.kind == "tournament":
        items = [item for table in tables for item in races.paragraph_for(table)]
        return [Topic("The groups" if competition.format.opening == "group" else "The race", items)]
    topics = [Topic(table_title(competition, table) or "The race", races.paragraph_for(table)) for table in tables]
    if competition.format.seeding.whole_field and len(standings.tables) > 1 and topics:
        topics[-1].items.extend(races.last_place(standings.seeded_tables[0]))
    return topics


def race_list(situation: Situation, first_day: int, selection: Selection, voice: Voice) -> list[NewsItem]:
    """Return a full sentence for every race's leader, and then for every last qualifying place."""
    if not _has_new_results(situation, first_day):
        return []
    races, standings = _Races(situation, selection, voice), situation.standings
    leads = [
        item for table, teams in standings.tables.items() if selection.includes(teams) for item in races.leads(table)
    ]
    tables = [table for table in standings.seeded_tables if selection.includes(standings.seeds(table))]
    return leads + [item for table in tables for item in races.last_place(table)]


def clinch_topic(situation: Situation, first_day: int, selection: Selection, voice: Voice) -> Topic:
    is_old_news = situation.opening_over and _covers_all_results(situation, first_day)
    return Topic("In and out", [] if is_old_news else clinches(situation, first_day, selection, voice))


def clinches(situation: Situation, first_day: int, selection: Selection, voice: Voice) -> list[NewsItem]:
    """Say which teams have clinched something, or been eliminated, since `first_day`."""
    after, covers_all = prospects(situation), _covers_all_results(situation, first_day)
    if not any(prospect.clinched or prospect.won_division for prospect in after.values()):
        return []
    before = dict.fromkeys(after, Prospect()) if covers_all else prospects(situation_through(situation, first_day - 1))
    goal = "the playoffs" if situation.competition.kind == "season" else "a place in the knockout"
    fates = {
        "made sure of a division title": [
            team for team in after if after[team].won_division > before[team].won_division
        ]
    }
    for mark, fate in (
        (PLAYOFFS, f"clinched {goal}"),
        (PLAY_IN, "clinched the play-in"),
        (ELIMINATED, "were eliminated"),
    ):
        fates[fate] = [team for team in after if after[team].clinched == mark != before[team].clinched]
    items = []
    for fate, teams in fates.items():
        best_first = sorted(teams, key=lambda team: -situation.standings.tally.percentage(team))
        names = [voice[team] for team in best_first if selection.includes([team])]
        verb, rest = fate.split(" ", 1)
        verb = names[0].agree(verb) if verb == "were" and len(names) == 1 else verb
        items += [news_item(f"{join_few([name.club for name in names], 16)} {verb} {rest}")] if names else []
    return items


def _has_new_results(situation: Situation, first_day: int) -> bool:
    """Check whether any opening-stage game has been decided since `first_day`."""
    return any(game.result and game.day >= first_day for game in situation.opening_games)


def _covers_all_results(situation: Situation, first_day: int) -> bool:
    """Check whether the days from `first_day` on cover every result so far."""
    return all(game.day >= first_day for game in situation.played)


class _Races:
    """Writes the sentences about the races of one competition."""

    def __init__(self, situation: Situation, selection: Selection, voice: Voice) -> None:
        self.competition, self.standings, self.tally = (
            situation.competition,
            situation.standings,
            situation.standings.tally,
        )
        self.is_over, self.selection, self.voice = situation.opening_over, selection, voice

    def paragraph_for(self, table: str) -> list[NewsItem]:
        items = self.leads(table, as_a_paragraph=True)
        return items + (self.last_place(table) if items and table in self.standings.seeded_tables else [])

    def leads(self, table: str, as_a_paragraph: bool = False) -> list[NewsItem]:
        """Say who leads a conference or group, and who leads each of its divisions.

        In a paragraph, the overall leader's own division comes first.
        """
        competition, standings = self.competition, self.standings
        order = standings.ranking(table).order
        items = self._lead(table_name(competition, table), order, "finished first in")
        divisions = sorted(standings.divisions.items(), key=lambda one: as_a_paragraph and order[0] not in one[1])
        for (owner, division), teams in divisions:
            if owner == table and self.selection.includes(teams):
                name = race_name(competition, competition.entrants[teams[0]])
                after = items[-1:] if as_a_paragraph else []
                items += self._lead(name, standings.division_order(table, division), "won", after)
        return items

    def last_place(self, table: str) -> list[NewsItem]:
        """Say who holds the last qualifying place, and by how much."""
        order, seeding = self.standings.seeds(table), self.competition.format.seeding
        if not 1 < seeding.places < len(order):
            return []
        holder, chaser = order[seeding.places - 1], order[seeding.places]
        place = "playoff" if seeding.direct == seeding.places else "play-in"
        place = "qualifying" if self.competition.kind == "tournament" else place
        verb = "went to" if self.is_over else "belongs to"
        which = "The other place" if place == "qualifying" and seeding.places == 2 else f"The last {place} place"
        if self.competition.format.seeding.whole_field and len(self.standings.tables) > 1:
            which = f"Across the league, the last {place} place"
        return [news_item(f"{which} {verb} {self._with_record(holder)}, {self._gap(holder, chaser)}", holder)]

    def _lead(self, race: str, order: list[int], won: str, after: Sequence[NewsItem] = ()) -> list[NewsItem]:
        """Say who leads one race. The sentence is shorter if it comes `after` another one."""
        if len(order) < 2 or not any(map(self.tally.played, order)):
            return []
        leader, chaser = order[:2]
        agree = self.voice[leader].agree
        verb, lead = won if self.is_over else agree("lead"), self.tally.games_behind(chaser, leader)
        if after:
            name = agree("they").capitalize() if after[0].team == leader else self.voice[leader].club
            by = f"by {games_gap(lead)}" if lead > 0 else self._reason(leader, chaser)
            return [news_item(f"{name} {verb} {race} {by}", leader, None, lead)]
        return [
            news_item(f"{self._with_record(leader)} {verb} {race}, {self._gap(leader, chaser)}", leader, None, lead)
        ]

    def _with_record(self, team: int) -> str:
        return f"{self.voice[team].club} ({record_text(self.tally.wins[team], self.tally.losses[team])})"

    def _gap(self, leader: int, chaser: int) -> str:
        lead, rival = self.tally.games_behind(chaser, leader), self.voice[chaser].place
        if lead > 0 and self.tally.percentage(leader) >= self.tally.percentage(chaser):
            return f"{games_gap(lead)} ahead of {rival}"
        return f"ahead of {rival} {self._reason(leader, chaser)}"

    def _reason(self, leader: int, chaser: int) -> str:
        """Say why a team ranks above another when it is not ahead in games."""
        ours, theirs = map(self.tally.percentage, (leader, chaser))
        if ours >= theirs:
            return "on a tiebreak" if ours == theirs else "on percentage"
        return "after a withdrawal" if chaser in self.standings.unplaced else "on division placing"

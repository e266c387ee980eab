"""The sentences of a recap about the tables and the bracket: who leads, who has clinched, who went through."""

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS, Prospect, prospects
from league.competition.situation import SeriesState, Situation
from league.reports.views.news import NewsItem, Topic
from league.reports.views.selection import Selection
from league.reports.views.wording import record_text, series_title, table_title
from league.stats.earlier import situation_through
from league.text import listed, ordinal

_MOST_SERIES = 32  # the latest; a field of 512 has 511


def series_text(situation: Situation, state: SeriesState) -> str:
    """How a series that has begun stands: `Bulls beat Jazz 4-2`, `Bulls lead Jazz 2-1`."""
    played = [game for game in state.games if game.result]
    wins = {team: sum(game.winner == team for game in played) for team in state.teams if team is not None}
    ahead, behind = sorted(wins, key=lambda team: (team != state.winner, -wins[team]))
    first, second = (situation.competition.entrants[team].name for team in (ahead, behind))
    tally = record_text(wins[ahead], wins[behind])
    if not state.finished:
        level = wins[ahead] == wins[behind]
        return f"{first} and {second} are level at {tally}" if level else f"{first} lead {second} {tally}"
    if not any(game.score for game in played):
        return f"{first} beat {second} by forfeit"
    if len(state.series.hosts) == 1 and (score := played[0].score):
        fewer, more = sorted((score.visitor_points, score.home_points))
        return f"{first} beat {second} {more}-{fewer}"
    return f"{first} {'swept' if wins[ahead] > 2 and not wins[behind] else 'beat'} {second} {tally}"


def series_topic(situation: Situation, first_day: int, selection: Selection) -> Topic:
    """The series with a game in the period, the latest round first."""
    states = [
        one
        for one in situation.series.values()
        if any(game.result and game.day >= first_day for game in one.games) and selection.includes(one.teams)
    ]
    items = [
        NewsItem(f"{series_title(situation, state.series.key)}: {series_text(situation, state)}.", state.winner)
        for state in states[::-1][:_MOST_SERIES]
    ]
    return Topic("Series" if len(states) == len(items) else f"Series (the latest {len(items)})", items)


def race_topic(situation: Situation, first_day: int, selection: Selection) -> Topic:
    if not any(game.result and game.day >= first_day for game in situation.opening_games):
        return Topic("Races", [])
    standings, seeding = situation.standings, situation.competition.format.seeding
    items = []
    for table in standings.tables:
        order = standings.ranking(table).order
        items += _lead(situation, table_title(situation.competition, table), order) if selection.includes(order) else []
        for owner, division in standings.divisions:
            if owner == table and selection.includes(standings.divisions[owner, division]):
                items += _lead(situation, division, standings.division_order(table, division))
    for table in standings.seeded_tables:
        order, places = standings.seeds(table), seeding.places
        if 1 < places < len(order) and selection.includes(order):
            title = table_title(situation.competition, table)
            holder, chaser = order[places - 1], order[places]
            verb = "took" if situation.opening_over else "hold"
            gap = _gap(situation, holder, chaser)
            text = f"{_named(situation, holder)} {verb} the {ordinal(places)} and last place, {gap}."
            items.append(NewsItem(f"{title}, the cut: {text}" if title else f"The cut: {text}", holder))
    return Topic("Races", items)


def _lead(situation: Situation, title: str, order: list[int]) -> list[NewsItem]:
    if len(order) < 2 or not any(map(situation.standings.tally.played, order)):
        return []
    verb = "finished first" if situation.opening_over else "lead"
    text = f"{_named(situation, order[0])} {verb}, {_gap(situation, *order[:2])}."
    return [NewsItem(f"{title}: {text}" if title else text, order[0], None, _behind(situation, order[1], order[0]))]


def _named(situation: Situation, team: int) -> str:
    tally = situation.standings.tally
    return f"{situation.competition.entrants[team].name} ({record_text(tally.wins[team], tally.losses[team])})"


def _behind(situation: Situation, team: int, leader: int) -> float:
    return situation.standings.tally.games_behind(team, leader)


def _gap(situation: Situation, leader: int, chaser: int) -> str:
    gap, rival, percentage = (
        _behind(situation, chaser, leader),
        _named(situation, chaser),
        situation.standings.tally.percentage,
    )
    if percentage(leader) == percentage(chaser):
        return f"ahead of {rival} on a tiebreak"
    if percentage(leader) < percentage(chaser):
        return f"ahead of {rival} by their place in the division"
    if gap <= 0:
        return f"ahead of {rival} on percentage"
    return f"{'half a game' if gap == 0.5 else '1 game' if gap == 1 else f'{gap:g} games'} ahead of {rival}"


def clinch_topic(situation: Situation, first_day: int, selection: Selection) -> Topic:
    """The marks that teams have now and did not have when the period began."""
    after = prospects(situation)
    if not any(prospect.clinched or prospect.won_division for prospect in after.values()):
        return Topic("Clinches", [])
    is_whole = all(game.day >= first_day for game in situation.played)
    before = dict.fromkeys(after, Prospect()) if is_whole else prospects(situation_through(situation, first_day - 1))
    goal = "the playoffs" if situation.competition.kind == "season" else "a place in the knockout"
    news = {"Won their division": [team for team in after if after[team].won_division > before[team].won_division]}
    for mark, title in ((PLAYOFFS, f"Clinched {goal}"), (PLAY_IN, "Clinched the play-in"), (ELIMINATED, "Eliminated")):
        news[title] = [team for team in after if after[team].clinched == mark != before[team].clinched]
    items = []
    for title, teams in news.items():
        best_first = sorted(teams, key=lambda team: -situation.standings.tally.percentage(team))
        names = [situation.competition.entrants[team].name for team in best_first if selection.includes([team])]
        items += [NewsItem(f"{title}: {listed(names)}.")] if names else []
    return Topic("Clinches", items)

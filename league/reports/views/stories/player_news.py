"""The paragraph of a recap about the players."""

from collections.abc import Sequence

from engine.commentary.player_names import short_names
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.prose import Voice, in_words, on_day
from league.reports.views.selection import Selection
from league.reports.views.stories.news import NewsItem, Topic, news
from league.reports.views.wording import rounded
from league.stats.awards import awards
from league.stats.player_statistics import POINTS
from league.stats.players import PlayerSeason, counted_games, has_players, highs, later_games, leaders, player_seasons


def player_topic(situation: Situation, games: Sequence[Game], selection: Selection, voice: Voice) -> Topic:
    """Who scored most in these games, and the awards that they settled."""
    competition = situation.competition
    if not has_players(competition):
        return Topic("The players", [])

    introduced: set[tuple[int, str]] = set()

    def named(one: PlayerSeason) -> str:
        """With the club the first time, and always once a namesake has been named; otherwise by surname."""
        is_known = [team for team, name in introduced if name == one.card.name] == [one.team]
        introduced.add((one.team, one.card.name))
        if is_known:
            return short_names(name for _, name in introduced)[one.card.name]
        is_clear = len(selection.teams) == 1 and len(introduced) > 1
        return one.card.name if is_clear else f"{one.card.name} of {voice[one.team].club}"

    def seasons_in(chosen: Sequence[Game]) -> list[PlayerSeason]:
        return [one for one in player_seasons(competition, chosen) if selection.includes([one.team])]

    in_period = {game.number for game in games}
    counted = [game for game in counted_games(situation) if game.number in in_period]
    items: list[NewsItem] = []
    scoring, whose = ("the team", "The team's") if len(selection.teams) == 1 else ("the scoring", "The")
    seasons = seasons_in(counted or games)
    if regulars := [one for one in leaders(seasons) if 2 * one.games >= one.team_games > 1]:
        top, *chasers = regulars
        clause = f"{named(top)} led {scoring} with {rounded(top.average)} points a game"
        for one in chasers[:1]:
            chaser = named(one)
            relation = "level with" if one.average == top.average else "ahead of"
            clause += f", {relation} {one.card.name if one.team == top.team else chaser} at {rounded(one.average)}"
        items.append(news(clause, top.team, None, top.average))
    if counted and (later := [game for game in later_games(situation) if game.number in in_period]):
        seasons += seasons_in(later)
    for figure, one, game, more in highs(seasons, POINTS, 1):
        rival = voice[game.opponent(one.team)].place
        matched = f", a mark reached {in_words(more + 1)} times in all" if more else ""
        items.append(
            news(
                f"{whose} biggest night was {figure} points by {named(one)}, against {rival} {on_day(game)}{matched}",
                one.team,
                game,
                figure,
            )
        )
    honours = awards(situation) if situation.opening_over else None
    if honours and counted and honours.mvp and selection.includes([honours.mvp.team]):
        items.append(news(f"{named(honours.mvp)} was the most valuable player", honours.mvp.team))
    if honours and honours.finals_mvp and selection.includes([honours.finals_mvp.team]):
        best = honours.finals_mvp
        points = f"{rounded(best.average)} points a game" if best.games > 1 else f"{best.points} points"
        is_both = bool(counted and honours.mvp and (honours.mvp.team, honours.mvp.card) == (best.team, best.card))
        items.append(news(f"{named(best)} was {'also ' * is_both}the Finals MVP, with {points}", best.team))
    return Topic("The players", items)

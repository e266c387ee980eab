"""Write a recap's paragraph about the players."""

from collections.abc import Sequence

from engine.commentary.player_names import short_names
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.prose import Voice, in_words, on_day
from league.reports.views.selection import Selection
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.wording import rounded
from league.stats.awards import awards
from league.stats.player_statistics import POINTS
from league.stats.players import PlayerSeason, counted_games, has_players, highs, later_games, leaders, player_seasons


def player_topic(situation: Situation, games: Sequence[Game], selection: Selection, voice: Voice) -> Topic:
    """Say who scored the most in these games, and who won the awards that the games decided."""
    competition = situation.competition
    if not has_players(competition):
        return Topic("The players", [])

    introduced: set[tuple[int, str]] = set()

    def introduce(one: PlayerSeason) -> str:
        """Name a player in full with the club the first time, and later by surname.

        Once two players with the same name have been mentioned, both are always named with their clubs.
        """
        is_known = [team for team, name in introduced if name == one.card.name] == [one.team]
        introduced.add((one.team, one.card.name))
        if is_known:
            return short_names(name for _, name in introduced)[one.card.name]
        club_is_obvious = len(selection.teams) == 1 and len(introduced) > 1
        return one.card.name if club_is_obvious else f"{one.card.name} of {voice[one.team].club}"

    def seasons_in(chosen: Sequence[Game]) -> list[PlayerSeason]:
        return [one for one in player_seasons(competition, chosen) if selection.includes([one.team])]

    in_period = {game.number for game in games}
    counted = [game for game in counted_games(situation) if game.number in in_period]
    items: list[NewsItem] = []
    scoring, whose = ("the team", "The team's") if len(selection.teams) == 1 else ("the scoring", "The")
    seasons = seasons_in(counted or games)
    if regulars := [one for one in leaders(seasons) if 2 * one.games >= one.team_games > 1]:
        top, *chasers = regulars
        clause = f"{introduce(top)} led {scoring} with {rounded(top.average)} points a game"
        for one in chasers[:1]:
            chaser = introduce(one)
            relation = "level with" if one.average == top.average else "ahead of"
            clause += f", {relation} {one.card.name if one.team == top.team else chaser} at {rounded(one.average)}"
        items.append(news_item(clause, top.team, None, top.average))
    if counted and (later := [game for game in later_games(situation) if game.number in in_period]):
        seasons += seasons_in(later)
    for figure, one, game, more in highs(seasons, POINTS, 1):
        rival = voice[game.opponent(one.team)].place
        matched = f", a mark reached {in_words(more + 1)} times in all" if more else ""
        night = f"{figure} points by {introduce(one)}, against {rival} {on_day(game)}"
        items.append(news_item(f"{whose} biggest night was {night}{matched}", one.team, game, figure))
    honors = awards(situation) if situation.opening_over else None
    if honors and counted and honors.mvp and selection.includes([honors.mvp.team]):
        items.append(news_item(f"{introduce(honors.mvp)} was the most valuable player", honors.mvp.team))
    if honors and honors.finals_mvp and selection.includes([honors.finals_mvp.team]):
        best = honors.finals_mvp
        points = f"{rounded(best.average)} points a game" if best.games > 1 else f"{best.points} points"
        is_both = bool(counted and honors.mvp and (honors.mvp.team, honors.mvp.card) == (best.team, best.card))
        items.append(news_item(f"{introduce(best)} was {'also ' * is_both}the Finals MVP, with {points}", best.team))
    return Topic("The players", items)

"""Write a recap's paragraph about the players."""

from collections import Counter
from collections.abc import Callable, Sequence

from engine.commentary.player_names import short_names
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.games.figures import averages_text, figures_text
from league.reports.views.prose import Voice, in_words, on_day
from league.reports.views.selection import Selection
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.wording import rounded
from league.stats.awards import Awards
from league.stats.big_nights import is_triple_double
from league.stats.player_statistics import DOUBLE_FIGURES, POINTS, statistic
from league.stats.players import PlayerSeason, counted_games, has_players, highs, later_games, leaders, player_seasons
from league.text import join_all

_MOST_NAMED = 2  # if more players tie for the most triple-doubles, none is named

Introduce = Callable[[PlayerSeason], str]


def player_topic(
    situation: Situation, games: Sequence[Game], selection: Selection, voice: Voice, with_finals_mvp: bool = True
) -> Topic:
    """Say who did the most in these games, and who won the awards that the games decided."""
    competition = situation.competition
    if not has_players(competition):
        return Topic("The players", [])

    introduced: set[tuple[int, str]] = set()

    def introduce(one: PlayerSeason) -> str:
        """Name a player in full with the club the first time, and later by surname.

        Once two players with the same name have been mentioned, both are always named with their clubs.
        """
        is_known = [team for team, name in introduced if name == one.name] == [one.team]
        introduced.add((one.team, one.name))
        if is_known:
            return short_names(name for _, name in introduced)[one.name]
        club_is_obvious = len(selection.teams) == 1 and len(introduced) > 1
        return one.name if club_is_obvious else f"{one.name} of {voice[one.team].club}"

    def seasons_in(chosen: Sequence[Game]) -> list[PlayerSeason]:
        """Return everyone's figures, or only what the selected teams' players did for those teams."""
        if not selection.teams:
            return player_seasons(competition, chosen)
        return [one for team in selection.teams for one in player_seasons(competition, chosen, team)]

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
            clause += f", {relation} {one.name if one.team == top.team else chaser} at {rounded(one.average)}"
        items.append(news_item(clause, top.team, None, top.average))
    if counted and (later := [game for game in later_games(situation) if game.number in in_period]):
        seasons += seasons_in(later)
    for figure, one, game, more in highs(seasons, POINTS, 1):
        rival = voice[game.opponent(one.team)].place
        matched = f", a mark reached {in_words(more + 1)} times in all" if more else ""
        night = f"{figure} points by {introduce(one)}, against {rival} {on_day(game)}"
        items.append(news_item(f"{whose} biggest night was {night}{matched}", one.team, game, figure))
    items += _other_highs(seasons, introduce) + _triple_doubles(seasons, introduce, voice)
    honors = Awards(situation) if situation.opening_over else None
    if honors and counted and honors.mvp and selection.includes([honors.mvp.team]):
        items.append(news_item(f"{introduce(honors.mvp)} was the most valuable player", honors.mvp.team))
    if honors and with_finals_mvp and honors.finals_mvp and selection.includes([honors.finals_mvp.team]):
        best = honors.finals_mvp
        points = averages_text(best) if best.games > 1 else figures_text(best.log[0].line)
        is_both = bool(counted and honors.mvp and honors.mvp.id == best.id)
        items.append(news_item(f"{introduce(best)} was {'also ' * is_both}the Finals MVP, with {points}", best.team))
    return Topic("The players", items)


def _other_highs(seasons: Sequence[PlayerSeason], introduce: Introduce) -> list[NewsItem]:
    """Say who had the most rebounds and the most assists in one game, if that was ten or more."""
    items = []
    for key in ("rebounds", "assists"):
        for figure, one, game, more in highs(seasons, statistic(key), 1):
            if figure < DOUBLE_FIGURES:
                continue
            night = f"{figure}, {'first ' if more else ''}by {introduce(one)} {on_day(game)}"
            items.append(news_item(f"The high in {key} was {night}", one.team, game, figure))
    return items


def _triple_doubles(seasons: Sequence[PlayerSeason], introduce: Introduce, voice: Voice) -> list[NewsItem]:
    """Describe the only triple-double, or count them and say who had the most."""
    nights = [(part, night) for one in seasons if one.triple_doubles for part in one.split for night in part.log]
    nights = [(part, night) for part, night in nights if is_triple_double(night.line)]
    if len(nights) == 1:
        ((one, (game, line, team)),) = nights
        against = f"against {voice[game.opponent(team)].place} {on_day(game)}"
        return [news_item(f"{introduce(one)} had {figures_text(line)} {against}", team, game, 1)]
    if not nights:
        return []
    counts, players = Counter(part.id for part, _ in nights), {part.id: part for part, _ in nights}
    most = max(counts.values())
    best = [players[person] for person, count in counts.items() if count == most]
    clause = f"There were {in_words(len(nights))} triple-doubles"
    if len(best) <= _MOST_NAMED:
        share = "both" if most == len(nights) == 2 else "all" if most == len(nights) else in_words(most)
        clause += f", {share} {'each ' * (len(best) > 1)}by {join_all(list(map(introduce, best)))}"
    return [news_item(clause, best[0].team if len(best) == 1 else None, None, len(nights))]

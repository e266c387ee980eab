"""The dynasty's records that fell, as news."""

from collections.abc import Mapping

from engine.commentary.team_names import team_names
from league.competition.situation import Situation
from league.reports.views.history.history_records import mark_text
from league.reports.views.prose import Voice, on_day
from league.reports.views.selection import Selection
from league.reports.views.stories.news import Topic, news
from league.stats.all_time import Record
from league.stats.feats import season_feats
from league.stats.make_digest import players_by_stage
from league.stats.marks import merit
from league.stats.player_statistics import STATISTICS

# In order of their worth as news. Players' best games in other statistics than points come after these.
_DEEDS = {
    "best-record": "{who} went {mark}, the best season ever",
    "points": "{who} scored {mark} points {day}, the most ever",
    "winning-streak": "{who} won {mark} in a row, the longest run ever",
    "season-average": "{who} averaged {mark} points, the best average ever",
    "most-points": "{who} scored {mark} points {day}, the most ever by a team",
    "margin": "{who} won by {mark} {day}, the widest margin ever",
    "comeback": "{who} came from {mark} down {day}, the biggest comeback ever",
    "season-points": "{who} scored {mark} points, the most ever in a season",
    "worst-record": "{who} went {mark}, the worst season ever",
    "losing-streak": "{who} lost {mark} in a row, the longest slide ever",
    "overtimes": "{who} needed {mark} overtimes {day}, the most ever",
    "offense": "{who} scored {mark} points a game, the most ever",
    "defense": "{who} allowed {mark} points a game, the fewest ever",
    "quarter": "{who} scored {mark} in a quarter {day}, the most ever",
    "fewest-points": "{who} scored {mark} points {day}, the fewest ever",
    "upset": "{who} won {day} with a chance of {mark}, the least likely win ever",
}
_TITLE = "Records fall"
_MOST_ITEMS = 6


def record_topic(
    situation: Situation, records: Mapping[str, Record], first_day: int, selection: Selection, voice: Voice
) -> Topic:
    """`records` are those that stood when the season began. A mark that only equals one is no news."""
    if not records:
        return Topic(_TITLE, [])
    feats = season_feats(situation, players_by_stage(situation))
    highs = {one.key: f"{{who}} {one.verb} {{mark}} {one.noun} {{day}}, the most ever" for one in STATISTICS}
    items = []
    for kind, deed in (_DEEDS | highs).items():
        if kind not in feats or kind not in records:
            continue
        new, (season, old) = feats[kind][0], records[kind]
        game, mark, was = situation.by_number[new.game], mark_text(kind, new), mark_text(kind, old)
        if (
            merit(kind, new.figure) > merit(kind, old.figure)
            and mark != was
            and game.day >= first_day
            and selection.includes([new.team])
        ):
            who = f"{new.player} of {voice[new.team].club}" if new.player else voice[new.team].club
            when = season.label.lower() if season.label.startswith("Season") else season.label
            holder = old.player or team_names([season.digest.teams[old.team].name])[0].full
            before = f"the record was {was}, by {holder} in {when}"
            clause = f"{deed.format(who=who, mark=mark, day=on_day(game))}; {before}"
            items.append(news(clause, new.team, game if new.games == 1 else None, new.figure))
    return Topic(_TITLE, items[:_MOST_ITEMS])

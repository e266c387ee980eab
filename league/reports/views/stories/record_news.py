"""Write a recap's paragraph about the dynasty's records that were broken."""

from collections.abc import Mapping

from engine.commentary.team_names import team_names
from league.competition.situation import Situation
from league.reports.views.history.history_records import mark_text
from league.reports.views.prose import Voice, on_day
from league.reports.views.selection import Selection
from league.reports.views.stories.news import Topic, news_item
from league.stats.all_time import Record
from league.stats.feats import season_feats
from league.stats.make_digest import players_by_stage
from league.stats.marks import merit
from league.stats.player_statistics import STATISTICS

# The most important news comes first. Players' best games in statistics other than points come after all these.
_SENTENCES = {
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
    "upset": "{who} pulled off the least likely win ever {day}",
}
_TITLE = "Records fall"
_MAX_ITEMS = 6


def record_topic(
    situation: Situation, records: Mapping[str, Record], first_day: int, selection: Selection, voice: Voice
) -> Topic:
    """Describe the records that were broken. A record that was only tied is not mentioned.

    `records` are the ones that stood when the season began.
    """
    if not records:
        return Topic(_TITLE, [])
    feats = season_feats(situation, players_by_stage(situation))
    highs = {one.key: f"{{who}} {one.verb} {{mark}} {one.noun} {{day}}, the most ever" for one in STATISTICS}
    items = []
    for kind, sentence in (_SENTENCES | highs).items():
        if kind not in feats or kind not in records:
            continue
        new, (season, old) = feats[kind][0], records[kind]
        game, mark, old_mark = situation.by_number[new.game], mark_text(kind, new), mark_text(kind, old)
        is_broken = merit(kind, new.figure) > merit(kind, old.figure) and mark != old_mark
        if is_broken and game.day >= first_day and selection.includes([new.team]):
            who = f"{new.player} of {voice[new.team].club}" if new.player else voice[new.team].club
            when = season.label.lower() if season.label.startswith("Season") else season.label
            holder = old.player or team_names([season.digest.teams[old.team].name])[0].full
            before = f"the record was {old_mark}, by {holder} in {when}"
            if kind == "upset":  # its mark is a chance, which prose does not quote
                before = f"the record belonged to {holder}, from {when}"
            clause = f"{sentence.format(who=who, mark=mark, day=on_day(game))}; {before}"
            items.append(news_item(clause, new.team, game if new.games == 1 else None, new.figure))
    return Topic(_TITLE, items[:_MAX_ITEMS])

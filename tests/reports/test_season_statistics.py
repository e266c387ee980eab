"""Check the statistics, the leaders and players' pages against figures added up from the box scores."""

import json
from collections import Counter, defaultdict
from functools import cache
from math import ceil

import pytest
from bs4 import BeautifulSoup

from league.errors import OptionError, UnknownPlayerError
from league.reports.catalog.entries import open_report
from league.reports.catalog.report import DynastyLoader, ReportRequest
from league.reports.site.pages import page_at
from league.reports.site.snapshot import Snapshot
from league.reports.site.static import site_files
from league.reports.views.document import Notes, Table
from league.reports.views.games.box_scores import player_ids
from league.stats.all_time import History
from league.stats.box_scores import game_lines
from league.stats.digest import as_text, from_text
from league.stats.make_digest import digest_of
from tests.builders import played, season, tournament
from tests.dynasty.clubs import after, league

WILT = "Wilt Chamberlain"
FIGURES = ["points", "field_goals", "threes", "free_throws", "minutes", "field_goal_attempts", "three_attempts"]
FIGURES += [
    "free_throw_attempts",
    "offensive_rebounds",
    "rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "fouls",
]


@cache
def year_1965():
    """Return a season in which Chamberlain went from the Warriors to the 76ers on January 15."""
    return played(season(1965, rules="era-pace"))


@cache
def across_eras():
    return played(tournament(["1962 Warriors", "1962 Celtics", "2017 Warriors", "Otters:45"], format="round-robin"))


def report(situation, what, dynasty=None, **options):
    return open_report(situation, ReportRequest(what=what, **options), dynasty=dynasty)


def data(situation, what, **options):
    return json.loads(json.dumps(report(situation, what, **options).data()))


def tables(situation, what, **options):
    """Return a report's tables by title, with each row as texts by key."""
    blocks = report(situation, what, **options).document().blocks
    return {
        table.title: [{key: cell.text for key, cell in zip(table.keys, row.cells, strict=True)} for row in table.rows]
        for table in blocks
        if isinstance(table, Table)
    }


def notes(situation, what, **options):
    blocks = report(situation, what, **options).document().blocks
    return " ".join(line for block in blocks if isinstance(block, Notes) for line in block.lines)


def lines_by_player(situation, playoffs=False):
    found = defaultdict(list)
    for game in situation.played:
        if bool(game.series) == playoffs:
            sides = zip(game_lines(situation.competition, game), player_ids(situation.competition, game), strict=True)
            for lines, ids in sides:
                for line in lines:
                    if line.player is not None:
                        found[ids[line.player]].append(line._asdict())
    return found


def total(lines, key):
    kept = [line[key] for line in lines if line[key] is not None]
    return sum(kept) if kept else None


def tens(line):
    return len([key for key in ("points", "rebounds", "assists", "steals", "blocks") if (line[key] or 0) > 9])


@pytest.mark.parametrize(("situation", "playoffs"), [(year_1965, False), (year_1965, True), (across_eras, False)])
def test_each_person_has_one_row_with_the_totals_of_the_box_scores(situation, playoffs):
    expected, rows = lines_by_player(situation(), playoffs), data(situation(), "stats", playoffs=playoffs)
    assert sorted(row["id"] for row in rows) == sorted(expected)
    for row in rows:
        lines = expected[row["id"]]
        assert {key: row[key] for key in FIGURES} == {key: total(lines, key) for key in FIGURES}
        assert (row["games"], row["starts"]) == (len(lines), total(lines, "starter"))
        assert row["double_doubles"] == sum(tens(line) > 1 for line in lines)
        assert row["triple_doubles"] == sum(tens(line) > 2 for line in lines)


def test_an_average_counts_only_the_games_that_kept_the_figure():
    # Of the 1962 Warriors' three games, the one against the Celtics has no blocks.
    (wilt,) = (row for row in data(across_eras(), "stats") if row["name"] == WILT)
    assert wilt["games"] == 3 and wilt["blocks"] > 0
    assert wilt["blocks_per_game"] == wilt["blocks"] / 2 and wilt["assists_per_game"] == wilt["assists"] / 3


def test_tables_hide_what_the_era_did_not_keep():
    for totals in (False, True):
        keys = " ".join(tables(year_1965(), "stats", totals=totals)[""][0])
        assert "rebounds" in keys and not any(word in keys for word in ("steals", "blocks", "three", "turnovers"))
    assert "era counted no steals" in notes(year_1965(), "leaders", stat="steals")


def test_a_traded_player_is_one_person_with_a_split():
    situation = year_1965()
    for what in ("stats", "leaders"):
        (row,) = (row for row in data(situation, what) if row["name"] == WILT)
        assert (row["team"], row["teams"]) == ("PHI", ["SFW", "PHI"])
    # He really averaged 34.7 points and 22.9 rebounds, and made 51.0% of his shots.
    real = row["real_average"], row["real_rebounds"], row["real_field_goal_percent"]
    assert real == pytest.approx((34.7, 22.9, 51.0), abs=0.11)
    page = data(situation, "player", player=WILT)
    assert [part["team"] for part in page["split"]] == ["SFW", "PHI"]
    assert sum(part["points"] for part in page["split"]) == page["points"] == row["points"]
    assert {game["team"] for game in page["log"] if game["date"] < "1965-01-15"} == {"SFW"}
    assert all(game["opponent"] != game["team"] for game in page["log"])
    (with_one_team,) = (row for row in data(situation, "stats", team="SFW") if row["name"] == WILT)
    assert with_one_team["points"] == page["split"][0]["points"]
    assert f"Real departures: {WILT} (Jan 15, to PHI)" in notes(situation, "roster", team="SFW")


def test_the_record_book_counts_a_traded_players_whole_season():
    lines = [lines_by_player(year_1965(), playoffs) for playoffs in (False, True)]
    whole = [lines[0][person] + lines[1][person] for person in {*lines[0], *lines[1]}]
    marks = {row["record"]: row["mark"] for row in tables(year_1965(), "records")["By a player"]}
    assert marks["Most points in all"] == f"{max(total(own, 'points') for own in whole):,}"
    assert marks["Most rebounds"] == str(max(line["rebounds"] for own in whole for line in own))
    assert marks["Most triple-doubles in all"] == str(max(sum(tens(line) > 2 for line in own) for own in whole))


def test_teams_have_their_figures_for_and_against():
    situation, rows = year_1965(), data(year_1965(), "stats", of="teams")
    points = {row["code"]: (row["points_for"], row["points_against"]) for row in data(situation, "standings")}
    assert {row["team"]: (row["points"], row["opponent_points"]) for row in rows} == points
    rebounds = Counter()
    for game in situation.opening_games:
        for team, lines in zip((game.visitor, game.home), game_lines(situation.competition, game), strict=True):
            rebounds[situation.competition.entrants[team].code] += sum(line.rebounds for line in lines)
    assert {row["team"]: row["rebounds"] for row in rows} == rebounds
    assert sum(row["opponent_rebounds"] for row in rows) == rebounds.total()
    (boston,) = (row for row in rows if row["team"] == "BOS")
    assert boston["real_average"] == pytest.approx(112.8, abs=0.5)


def test_a_team_without_players_has_only_its_points():
    (otters,) = data(across_eras(), "stats", of="teams", team="Otters")
    assert otters["points"] > 0 < otters["opponent_assists"]
    assert otters["assists"] is otters["assists_per_game"] is otters["real_average"] is None


def test_a_sort_follows_the_figure_that_is_shown():
    def is_sorted(figures):
        return figures == sorted(figures, reverse=True)

    situation = year_1965()
    assert is_sorted([float(row["assists_per_game"]) for row in tables(situation, "stats", sort="AST")[""]])
    assert is_sorted([int(row["fouls"]) for row in tables(situation, "stats", sort="fouls", totals=True)[""]])
    assert is_sorted([row["rebounds"] for row in data(situation, "stats", sort="rebounds")])
    assert is_sorted([row["rebounds_per_game"] for row in data(situation, "stats", sort="rebounds_per_game")])
    against = tables(situation, "stats", of="teams")["Against"]
    assert is_sorted([-float(row["opponent_average"]) for row in against])


def test_a_percentage_needs_its_stated_minimum():
    situation, players = year_1965(), lines_by_player(year_1965()).values()
    least = ceil(max(total(own, "free_throws") for own in players) / 4)
    enough = [own for own in players if total(own, "free_throws") >= least]
    rows = data(situation, "leaders", stat="free_throw_percent")
    assert [row["qualifies"] for row in rows] == [True] * len(enough) + [False] * (len(players) - len(enough))
    best = max(100 * total(own, "free_throws") / total(own, "free_throw_attempts") for own in enough)
    assert rows[0]["free_throw_percent"] == pytest.approx(best)
    assert f"must make {least} free throws" in notes(situation, "leaders", stat="free_throw_percent")


def test_where_threes_are_rare_a_few_lucky_ones_do_not_lead():
    situation = played(season(1981), 120)
    players = lines_by_player(situation).values()
    least_made = ceil(max(total(own, "threes") for own in players) / 4)
    shots = [(total(own, "threes"), total(own, "three_attempts")) for own in players]
    shots = [(made, tried) for made, tried in shots if made >= least_made]
    games = max(Counter(team for game in situation.played for team in (game.visitor, game.home)).values())
    least_tried = min(games, ceil(max(tried for _, tried in shots) / 2))
    best = max(100 * made / tried for made, tried in shots if tried >= least_tried)
    assert best < max(100 * made / tried for made, tried in shots)
    assert data(situation, "leaders", stat="three_percent")[0]["three_percent"] == pytest.approx(best)
    assert f"must make {least_made} threes (and try {least_tried})" in notes(situation, "leaders", stat="three_percent")


def test_one_playoff_game_is_too_few_to_lead():
    # Half of these teams lose their only game, and the finalists play at least five.
    situation = played(season(1986, games=2, playoff_teams=8, best_of="1,1,7"))
    assert min(int(row["games"]) for row in tables(situation, "leaders")["Postseason scoring"] if row["games"]) > 1
    assert "and at least" in notes(situation, "leaders")


@pytest.mark.parametrize(("what", "field"), [("stats", "sort"), ("leaders", "stat")])
def test_an_unknown_statistic_is_refused_with_the_known_ones(what, field):
    with pytest.raises(OptionError, match=r"no statistic called 'dunks'; choose from points, rebounds, .*fouls"):
        data(across_eras(), what, **{field: "dunks"})


def test_namesakes_are_told_apart_by_team():
    situation = played(season(1984), 0)
    with pytest.raises(UnknownPlayerError, match=r"2 players here are called Eddie Johnson.*ATL.*KCK"):
        data(situation, "player", player="Eddie Johnson")
    hawk = data(situation, "player", player="Eddie Johnson", team="ATL")
    assert hawk["other_teams"] == [] and data(situation, "player", player=hawk["id"]) == hawk


@pytest.mark.parametrize("rules", ["", "real-experience"])
def test_only_the_rule_that_uses_icons_names_them(rules):
    situation = played(tournament(["1986 Celtics", "1996 Bulls"], rules=rules), 0)
    assert ("icon" in notes(situation, "player", player="Bird")) == bool(rules)
    assert ("rating" in tables(situation, "roster", team="Celtics")["Roster"][0]) == bool(rules)


def test_a_career_has_each_season_and_their_sum():
    first = league("name\n1986 Celtics\n1996 Bulls\n1962 Warriors\n1962 Royals\n", games=6, playoff_teams=0)
    seasons = [played(first), played(after(first, seed=2))]
    history = History([(number, from_text(as_text(digest_of(one)))) for number, one in enumerate(seasons, 1)])
    dynasty = DynastyLoader(history=lambda: history, seasons=lambda: enumerate(seasons, 1), season_count=lambda: 2)
    lines = [line for one in seasons for own in lines_by_player(one).values() for line in own if line["name"] == WILT]
    *years, career = tables(seasons[0], "player", dynasty=dynasty, player=WILT)["Career"]
    assert len(years) == 2 and career["games"] == str(len(lines))
    blocks = [line["blocks"] for line in lines if line["blocks"] is not None]
    assert len(blocks) < len(lines)
    assert float(career["blocks_per_game"]) == pytest.approx(sum(blocks) / len(blocks), abs=0.051)
    records = tables(seasons[1], "history", dynasty=dynasty)["Players' careers"]
    (rebounds,) = (row for row in records if row["record"] == "Rebounds in a career")
    assert (rebounds["player"], rebounds["mark"]) == (WILT, str(total(lines, "rebounds")))


def test_every_game_in_a_log_is_a_link_on_a_phone():
    page = BeautifulSoup(site_files(across_eras(), None, None)["players/1-1.html"](), "html.parser")
    rows = page.select("table.log tbody tr")
    assert rows and all(row.select("td:not(.extra) a[href*='games/']") for row in rows)


def test_the_server_has_a_page_for_each_sort_and_no_others():
    snapshot = Snapshot(across_eras())
    assert page_at(snapshot, "stats/teams-totals-by-rebounds").facts["choice"] == ("teams", "rebounds", False, True)
    for key in ("players-by-dunks", "teams-by-starts", "players-playoffs", "coaches", "players-by-"):
        assert page_at(snapshot, f"stats/{key}") is None


def test_a_coach_without_a_name_is_not_called_by_the_teams_name():
    situation = played(season(1997, league="wnba", games=7))
    assert tables(situation, "awards")["The winners"][-1]["name"].startswith("The coach of the ")


def test_a_roster_and_a_players_page_say_who_is_yet_to_come_and_who_has_left():
    def warriors_and_76ers(situation):
        rosters = (tables(situation, "roster", team=code)["Roster"] for code in ("SFW", "PHI"))
        return [row["name"] for roster in rosters for row in roster if row["name"].startswith(WILT)]

    in_october = played(season(1965), 5)
    assert warriors_and_76ers(in_october) == [WILT, f"{WILT} (from Jan 15)"]
    assert warriors_and_76ers(year_1965()) == [f"{WILT} (left)", WILT]
    about = notes(in_october, "player", player=WILT)
    assert "Really joined the Philadelphia 76ers on Jan 15." in about and "Also has" not in about


def test_a_game_log_has_a_rule_before_the_playoffs():
    log = report(year_1965(), "player", player="Bill Russell").document().blocks[-1]
    (place,) = [place for place, row in enumerate(log.rows) if row.rule_below]
    assert [bool(log.cell(row, "round_title").text) for row in log.rows[place : place + 2]] == [False, True]

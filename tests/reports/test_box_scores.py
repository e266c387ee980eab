"""Check the whole box score in each of its forms against the game's JSON, and the news that is made of it."""

import csv
import datetime
import io
import json
import re
from collections import defaultdict
from functools import cache

import pytest
from bs4 import BeautifulSoup

from engine.players.scorers import PlayerLine
from league.competition.resolver import resolve
from league.reports.site.static import site_files
from league.reports.views.games.agate import Agate
from league.reports.views.games.box_scores import box_score
from league.reports.views.games.figures import figures_text, standout_figures
from league.reports.views.games.lineups import lineup_tables
from league.reports.views.games.scoresheet import scoresheet
from league.reports.views.games.team_cards import team_card
from league.reports.views.stories.called_games import box_json, box_view
from league.reports.views.stories.game_story import game_story
from league.reports.writers.text import TextStyle, document_text
from league.stats.big_nights import big_nights, is_big_double_double
from league.stats.box_scores import game_lines
from tests.builders import played, season, tournament
from tests.reports.small_leagues import file_of

SIDES = "visitor", "home"
SHOTS = ("field_goals", "field_goal_attempts"), ("threes", "three_attempts"), ("free_throws", "free_throw_attempts")
COUNTS = "offensive_rebounds", "rebounds", "assists", "steals", "blocks", "turnovers", "fouls", "points"
TRADE_DAY = datetime.date(2025, 2, 2)  # Dončić for Davis


@cache
def one_game(*teams):
    return played(tournament(list(teams or ("1986 Celtics", "2025 Thunder"))))


@cache
def season_of_1962():
    return played(season(1962, rules="era-pace"), 120)


@cache
def unplayed_2025():
    return resolve(season(2025))


def figures_of(lines):
    """Return the texts that a box score should have for these lines of JSON, added up."""

    def total(key):
        return sum(line[key] for line in lines)

    shots = [f"{total(made)}-{total(tried)}" for made, tried in SHOTS]
    return [str(total("minutes")), *shots, *(str(total(key)) for key in COUNTS)]


def stat_line(**figures):
    return PlayerLine(**dict.fromkeys(PlayerLine._fields, 0) | {"name": "Al"} | figures)


def test_80_columns_hold_every_figure_and_every_full_name():
    situation = one_game()
    text = document_text(box_view(situation, situation.games[0]), TextStyle(width=80))
    rows = [" ".join(row.split()) for row in text.splitlines()]
    assert max(map(len, text.splitlines())) <= 80
    for lines in box_json(situation, situation.games[0])["players"].values():
        for line in lines:
            assert " ".join([line["name"], *figures_of([line])]) in rows
        shooting = rows[rows.index(" ".join(["Totals", *figures_of(lines)])) + 1]
        expected = [100 * sum(one[made] for one in lines) / sum(one[tried] for one in lines) for made, tried in SHOTS]
        assert [float(word.rstrip("%")) for word in shooting.split()[1:]] == pytest.approx(expected, abs=0.051)


@pytest.mark.parametrize("width", [30, 40, 60])
def test_a_narrow_terminal_keeps_rebounds_assists_and_points_in_one_table(width):
    situation = one_game()
    rows = document_text(box_view(situation, situation.games[0]), TextStyle(width=width)).splitlines()
    headings = [set(row.split()) for row in rows if row.startswith("Starters")]
    assert len(headings) == 2 and all({"Reb", "Ast", "Pts"} <= one for one in headings)
    assert max(map(len, rows)) <= width


def test_the_five_starters_stand_above_the_bench():
    situation = one_game()
    players = box_json(situation, situation.games[0])["players"]
    for side, table in zip(SIDES, box_score(situation.competition, situation.games[0]).tables, strict=True):
        names = [row.cells[0].text for row in table.rows]
        assert set(names[:5]) == {line["name"] for line in players[side] if line["starter"]}
        assert names[5] == "Bench" and table.rows[4].rule_below


@pytest.mark.parametrize(
    ("teams", "headings"),
    [
        (("1950 Lakers", "1950 Nationals"), "FG FT Ast PF Pts"),
        (("1962 Celtics", "1962 Lakers"), "Min FG FT Reb Ast PF Pts"),
        (("1962 Celtics", "1996 Bulls"), "Min FG 3P FT OR Reb Ast Stl Blk TO PF Pts"),
    ],
)
def test_a_figure_that_neither_era_kept_is_left_out(teams, headings):
    situation = one_game(*teams)
    for table in box_score(situation.competition, situation.games[0]).tables:
        assert [column.heading for column in table.columns[1:]] == headings.split()
    summary = " ".join(Agate(situation.competition, situation.games[0]).summary())
    assert ("Rebounds:" in summary, "Steals:" in summary) == ("Reb" in headings, "Stl" in headings)


def test_the_spreadsheet_and_the_page_have_the_figures_of_the_json():
    situation = one_game()
    players = json.loads(file_of(situation, "box", "json", game=1).content)["players"]
    lines = {line["name"]: line for side in SIDES for line in players[side] if line["id"]}
    sheet = csv.DictReader(io.StringIO(file_of(situation, "box", "csv", game=1).content.decode("utf-8-sig")))
    rows = {row["name"]: row for row in sheet}
    page = BeautifulSoup(site_files(situation, None, None)["games/1.html"](), "html.parser")
    shown = {row.td.text: row.find_all("td")[1:] for row in page.select(".agate tbody tr")}
    for name, line in lines.items():
        assert all(int(rows[name][key]) == line[key] for key in line.keys() - {"name", "id"})
        assert [cell.text for cell in shown[name]] == figures_of([line])
    on_a_phone = [one.text for one in page.select_one(".agate thead").select("th:not(.extra)")]
    assert on_a_phone == ["Starters", "Min", "FG", "Reb", "Ast", "Pts"]


@pytest.mark.parametrize("format", ["markdown", "bbcode", "discord"])
def test_a_games_post_has_the_whole_box_score(format):
    situation = one_game()
    words = " ".join(re.sub(r"\[/?\w+\]|[|*\\]", " ", file_of(situation, "game", format).text).split())
    for lines in box_json(situation, situation.games[0])["players"].values():
        assert " ".join(["Totals", *figures_of(lines)]) in words


def test_agate_has_shots_made_and_tried_and_names_the_best_rebounder():
    situation = one_game("1962 Warriors", "1962 Knicks")
    game = situation.games[0]
    data = box_json(situation, game)
    lines = next(data["players"][side] for side in SIDES if data[side].startswith("PHW"))
    wilt = next(line for line in lines if line["name"] == "Wilt Chamberlain")
    agate = Agate(situation.competition, game)
    shots = "{field_goals}-{field_goal_attempts} {free_throws}-{free_throw_attempts} {points}".format_map(wilt)
    assert f"Chamberlain {shots}" in " ".join(agate.scoring())
    assert f"{sum(line['rebounds'] for line in lines)} (Chamberlain {wilt['rebounds']})" in agate.summary()[0]


def test_who_is_out_is_told_before_and_after_a_game_and_did_not_play():
    after, before = season_of_1962(), resolve(season(1962, rules="era-pace"))
    game = next(game for game in after.played if box_json(after, game)["out"]["home"])
    data, coming = box_json(after, game), before.by_number[game.number]
    name = data["out"]["home"][0]
    assert box_json(before, coming)["out"] == data["out"]
    assert name not in [line["name"] for line in data["players"]["home"]]
    assert re.search(f"^Out tonight: .*{name}", file_of(before, "box", game=game.number).text, re.M)
    assert re.search(f"^Out: .*{name}", file_of(after, "box", game=game.number).text, re.M)
    assert name.split()[-1] in scoresheet(before, coming).values["note.Out"]
    assert name not in [row.cells[0].text for row in lineup_tables(before, coming)[1].rows]


def test_nobody_is_out_at_full_strength():
    situation = one_game()
    assert box_json(situation, situation.games[0])["out"] == {"visitor": [], "home": []}
    assert "Out" not in scoresheet(situation, situation.games[0]).shape.notes


def test_a_traded_player_is_neither_out_nor_on_the_sheet_and_each_role_has_its_own_holder():
    situation = unplayed_2025()
    lakers = next(one for one in situation.competition.entrants if one.code == "LAL")
    for game in situation.games_of[lakers.id]:
        side, values = SIDES[game.home == lakers.id], scoresheet(situation, game).values
        holders = {text for slot, text in values.items() if slot.startswith(f"{side}.full_role.")}
        elsewhere = "Luka Dončić" if game.date < TRADE_DAY else "Anthony Davis"
        assert len(holders) == 5
        assert elsewhere not in holders and elsewhere not in box_json(situation, game)["out"][side]


def test_a_team_card_has_the_present_roster_or_the_closing_one():
    def names(situation):
        lakers = next(one for one in situation.competition.entrants if one.code.startswith("LAL"))
        found = [text for slot, text in team_card(situation, lakers).items() if slot.startswith("player.")]
        assert len(set(found)) == len(found) == 10
        return {"Anthony Davis", "Luka Dončić"}.intersection(found)

    assert names(unplayed_2025()) == {"Anthony Davis"}
    assert names(one_game("2025 Lakers", "2025 Celtics")) == {"Luka Dončić"}


@pytest.mark.parametrize(
    ("figures", "highs", "text"),
    [
        ({"points": 1, "rebounds": None}, [], "1 point"),
        ({"points": 6, "rebounds": 22, "assists": 2}, ["rebounds"], "6 points and a season-high 22 rebounds"),
        ({"points": 12, "rebounds": 10, "blocks": 10}, [], "a triple-double (12 points, 10 rebounds and 10 blocks)"),
    ],
)
def test_a_stat_line_is_told_by_the_figures_that_stand_out(figures, highs, text):
    assert figures_text(stat_line(**figures), highs) == text


def test_the_player_of_the_game_is_told_by_more_figures():
    line = stat_line(points=21, rebounds=7, assists=2, blocks=3)
    assert (figures_text(line), standout_figures(line)) == ("21 points", "21 points, 7 rebounds and 3 blocks")


def test_only_a_big_double_double_is_news():
    assert is_big_double_double(stat_line(points=20, rebounds=20))
    assert is_big_double_double(stat_line(points=30, rebounds=None, assists=12))
    assert not is_big_double_double(stat_line(points=29, rebounds=19, assists=14))


def test_a_season_high_beats_ten_or_more_earlier_games_and_is_never_missed():
    situation, earlier, found = season_of_1962(), defaultdict(list), 0
    for game in situation.played:
        claimed = {night.line.name for night in big_nights(situation, game) if "points" in night.season_highs}
        lines = [line for own in game_lines(situation.competition, game) for line in own if line.player is not None]
        known = [line for line in lines if len(earlier[line.name]) >= 10]
        assert claimed == {line.name for line in known if line.points > max(29, *earlier[line.name])}
        for line in lines:
            earlier[line.name].append(line.points)
        found += len(claimed)
    assert found


def test_stories_the_days_post_and_the_recap_tell_of_triple_doubles():
    situation, count = season_of_1962(), 0
    for game in situation.played:
        for line in (line for own in game_lines(situation.competition, game) for line in own):
            if line.player is not None and min(line.points, line.rebounds, line.assists) >= 10:
                count += 1
                figures = rf"triple-double \(.*{line.points} points, .*{line.rebounds} rebounds and .*{line.assists} as"
                assert re.search(figures, game_story(situation, game).paragraphs[0])
                last, day = f"{line.name}, .*{figures}", game.date
    assert re.search(last, file_of(situation, "day", until=day).text)
    assert count >= 10 and f"There were {count} triple-doubles" in file_of(situation, "recap").text


def test_a_story_tells_of_the_player_of_the_game_and_of_both_top_scorers():
    situation, not_top_scorers = season_of_1962(), 0
    for game in situation.played[:40]:
        data, opening = box_json(situation, game), game_story(situation, game).paragraphs[0]
        best = data["player_of_the_game"]
        assert best["name"] in opening and (best["rebounds"] < 10 or f"{best['rebounds']} rebounds" in opening)
        assert all(data["players"][side][0]["name"] in opening for side in SIDES)
        not_top_scorers += best["points"] < data["players"][best["side"]][0]["points"]
    assert not_top_scorers

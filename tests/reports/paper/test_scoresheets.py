"""Test printed scoresheets, both filled and empty."""

import io
import re

import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter

from engine.rules.game import replay
from engine.rules.matchup import Setup, Team
from league.cli.reporting import write_to
from league.competition.facts import Result
from league.competition.playing import referees_of
from league.competition.resolver import resolve
from league.reports.paper.output import PrintOptions
from league.reports.paper.pages import print_blank, print_scoresheets
from league.reports.views.games.scoresheet import scoresheet
from league.stats.box_scores import game_lines
from tests.builders import played, season, tournament
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy, read_pdf
from tests.reports.paper.printing import long_names, pages_of, print_to, with_records

ALL_RULES = "experience,referees,coach,true-to-record"
QUARTERS = ((21, 22), (23, 24), (25, 26), (31, 28), (4, 4))  # 104 each
WORKED_ROLLS = [35, 45, 64, 12, 56, 34, 14, 25, 22, 46, 61, 34, 51, 65, 21, 34, 11, 32, 53, 36, 26]


def slot_values(competition, number=1):
    situation = resolve(competition)
    sheet = scoresheet(situation, situation.by_number[number])
    return {slot: getattr(value, "text", value) for slot, value in sheet.values.items()}


def sheet_page(tmp_path, situation, roomy=False):
    def print_(options):
        return print_scoresheets(situation, situation.games[:1], options, roomy=roomy)

    (page,) = pages_of(tmp_path, print_)
    assert_tidy([page])
    return page


def with_typed_score(visitor_points, home_points, lines=None):
    result = Result(1, 0, "final", visitor_points, home_points, lines)
    return tournament(["Ants:60", "Bees:50"])._replace(results={1: result})


def worked_game():
    """Return the rules' own example: a 60-win visitor at a 49-win team, which ends 111-113."""
    competition = tournament(["Ants:49", "Bees:60"])
    (game,) = resolve(competition).games
    teams = [competition.entrants[game.visitor]._replace(wins=60, losses=22, name="Bees")]
    teams.append(competition.entrants[game.home]._replace(wins=49, losses=33, name="Ants"))
    box = replay(Setup(Team("Bees", 60, 22), Team("Ants", 49, 33)), WORKED_ROLLS)
    return competition._replace(
        entrants=tuple(sorted(teams)), results={1: Result(game.visitor, game.home, "final", *box)}
    )


@pytest.mark.long
def test_four_games_a_page_with_their_scores_page_numbers_and_progress(tmp_path):
    situation, steps = played(tournament(10)), []
    printed = print_to(
        tmp_path / "a.pdf", print_scoresheets, situation, situation.games, progress=lambda *step: steps.append(step)
    )
    pages = read_pdf(tmp_path / "a.pdf")
    assert printed.pages == 3 and steps == [(0, 3), (1, 3), (2, 3), (3, 3)]
    for place, game in enumerate(situation.games):
        page = pages[place // 4]
        assert f"GAME {game.number} " in page.text
        assert f"Final {game.result.visitor_points} {game.result.home_points}" in page.text
        assert situation.competition.entrants[game.winner].name.replace(" ", "") in page.bold_text()
    assert_footers(pages, "Cup", "Final")
    assert_tidy(pages)


@pytest.mark.parametrize("roomy", [False, pytest.param(True, marks=pytest.mark.long)])
def test_each_highlight_has_its_points_and_the_running_score_with_reminders_beside_them(tmp_path, roomy):
    text = sheet_page(tmp_path, resolve(worked_game()), roomy).text
    # 35 is 10-6 to the underdog, who is at home; then 45 is 10-7, and the lead of 7 earns no Big Play.
    assert re.search(r"1 no Big Play.* 6 6 10 10\n", text, re.IGNORECASE)
    assert re.search(r"2 Big Play.*within 5.* 7 13 20 10", text)
    assert re.search(r"6 • halftime shot", text, re.IGNORECASE) and "within 9" in text.lower()
    assert "111 113\n" in text and ("64 12" in text) == roomy


def test_the_rows_agree_with_the_running_score_the_line_score_and_the_rolls():
    situation = played(tournament(20, format="round-robin", legs=2, rules=ALL_RULES))
    assert any(len(game.result.lines) > 5 for game in situation.games)
    periods = [*([str(3 * quarter + step) for step in (1, 2, 3)] for quarter in range(4)), ["ticks1", "ticks2"]]
    periods += [["13"], ["14"], ["15"]]
    for game in situation.games:
        values = scoresheet(situation, game).values
        for side, name in enumerate(("visitor", "home")):
            total = 0
            for period_score, rows in zip(game.result.lines, periods, strict=False):
                before = total
                for row in (row for row in rows if f"{name}.running.{row}" in values):
                    total += sum(map(int, values[f"{name}.points.{row}"].split("+")))
                    assert int(values[f"{name}.running.{row}"]) == total
                assert total - before == period_score[side]
        rolls = " ".join(values.get(f"rolls.{row}", "") for rows in periods for row in rows)
        assert tuple(map(int, rolls.split())) == game.rolls


@pytest.mark.long
def test_stamped_pages_look_like_plainly_rendered_ones():
    from weasyprint import HTML

    situation = played(tournament(10, rules=ALL_RULES), 3)
    stamped, html = (
        print_scoresheets(situation, situation.games[2:4], PrintOptions(paper="a4", kind=kind)).content
        for kind in ("pdf", "html")
    )
    # Only a browser shrinks text to its container.
    plain = HTML(file_obj=io.BytesIO(re.sub(rb' style="--ems:[^>]*', b"", html))).write_pdf()
    for pair in zip(pypdfium2.PdfDocument(plain), pypdfium2.PdfDocument(stamped), strict=True):
        images = [page.render(scale=2).to_pil().convert("L").filter(ImageFilter.BoxBlur(2)) for page in pair]
        assert ImageChops.difference(*images).getextrema()[1] < 60


@pytest.mark.parametrize(
    "visitor, rules, expected",
    [
        (55, "", ("55-27 · underdog (even)", "60-22 · favorite (even)")),
        (54, "", ("54-28 · underdog", "60-22 · favorite")),
        (47, "", ("47-35 · heavy underdog", "60-22 · heavy favorite")),
        (60, "true-to-record", ("60-22 · evenly matched", "60-22 · evenly matched")),
        (41, "true-to-record", ("41-41 · outsider", "60-22 · favored to win")),
        (67, "true-to-record", ("67-15 · favored to win", "60-22 · outsider")),
    ],
)
def test_an_unplayed_game_says_who_is_really_favored(visitor, rules, expected):
    competition = tournament(["Ants:60", "Bees:40"], rules=rules)
    ants, bees = competition.entrants
    values = slot_values(competition._replace(entrants=(ants, bees._replace(wins=visitor, losses=82 - visitor))))
    assert (values["visitor.standing"], values["home.standing"]) == expected


@pytest.mark.long
def test_the_house_rules_are_spelled_out(tmp_path):
    # 41 wins at 50 is a swing of +2 in the rules' own table.
    situation = played(tournament(["Ants:50", "Bees:41"], rules=ALL_RULES), 0)
    text = sheet_page(tmp_path, situation).text
    assert "Swing +2: home has the Favorite rows, and 15 22 too\n" in text
    assert "Visitor – – – – –" in text and "Home icon ▲ – – – –" in text
    assert f"Referees {', '.join(referees_of(situation.competition, 1))}" in text
    assert "Coach home rolls" in text
    assert all(cue in text for cue in ("1 SG", "2 SF", "3 C", "4 RG", "5 BC", "6 SG", "OT1 C"))


def test_each_highlight_shows_its_pace_shift(tmp_path):
    competition = tournament(["Ants:60", "Bees:50"], rules="era-pace")
    slow = competition._replace(entrants=tuple(one._replace(pace=70) for one in competition.entrants))
    assert [slot_values(slow)[f"shift.{row}"] for row in range(1, 14)] == [*["−3"] * 11, "−2", "−3"]
    assert sheet_page(tmp_path, resolve(slow)).flow.count("−2") == 2


def test_real_teams_have_their_roles_names_and_once_played_their_leading_scorers():
    competition = tournament(["1986 Celtics", "1986 Rockets"], rules="real-experience")
    values = slot_values(competition)
    assert (values["home.role.SF"], values["home.full_role.SF"]) == ("Bird ▲", "Larry Bird ▲")
    assert "home.scorer.1" not in values
    situation = played(competition)
    top = max(
        (one for one in game_lines(competition, situation.games[0])[1] if one.name != "Others"),
        key=lambda one: one.points,
    )
    assert scoresheet(situation, situation.games[0]).values["home.scorer.1"] == f"{top.name.split()[-1]} {top.points}"


def test_your_note_on_a_game_is_on_its_sheet(tmp_path):
    situation = resolve(with_typed_score(99, 101)._replace(notes={1: "Dad rolled for the Ants."}))
    assert "Note Dad rolled for the Ants." in sheet_page(tmp_path, situation).text


def test_a_typed_final_score_fills_only_the_final_slots():
    values = slot_values(with_typed_score(99, 101))
    assert (values["visitor.final"], values["home.final"]) == ("99", "101")
    assert not [slot for slot in values if ".total." in slot or ".running." in slot]


def test_later_overtimes_share_the_third_row(tmp_path):
    text = sheet_page(tmp_path, resolve(with_typed_score(151, 153, (*QUARTERS, *[(10, 10)] * 4, (7, 9))))).text
    assert "OT2 10 10" in text and "OT3+ 27 29" in text and "Final 151 153" in text


def test_a_forfeit_has_no_points():
    competition = tournament(["Ants:60", "Bees:50"])
    ants, bees = competition.entrants
    values = slot_values(competition._replace(entrants=(ants, bees._replace(withdrawn=1))))
    assert (values["visitor.final"], values["home.final"]) == ("Forfeit", "Won")


@pytest.mark.long
def test_long_names_stay_whole_and_in_their_boxes(tmp_path):
    names = long_names(21, "o")[-8:]
    situation = played(tournament(with_records(names), rules=ALL_RULES))
    (page,) = pages_of(tmp_path, print_scoresheets, situation, situation.games[:4], paper="a4")
    assert all(map(page.has, names))
    assert_tidy([page])


def test_the_blank_sheet_has_four_games_with_the_rules_rows(tmp_path):
    (page,) = pages_of(tmp_path, print_blank)
    for row in ("1st", "2nd", "3rd", "FinalTicks", "OT1", "OT2", "OT3", "Visitor", "Home"):
        assert page.flow.count(row) == 4
    assert_tidy([page])


def print_sheets(hmb, *options):
    """Print scoresheets as HTML. Return their game numbers, rounds and dates, and the HTML."""
    hmb("print", "scoresheets", "s", "--out", "sheets.html", *options)
    with open("sheets.html", encoding="utf-8") as file:
        html = file.read()
    return [re.findall(f'class="slot {slot} "[^>]*><span>(.*?)<', html) for slot in ("number", "round", "date")], html


@pytest.mark.long
def test_a_whole_series_prints_its_if_necessary_games_with_their_later_numbers_and_dates(hmb):
    hmb("new", "season", "s", "--year", 1996, "--playoffs-only", "--seed", 1)
    (numbers, rounds, dates), html = print_sheets(hmb, "--series", "--team", "Bulls")
    assert ["if necessary" in one for one in rounds] == [False] * 3 + [True] * 2
    hosts = re.findall('class="slot name [^>]*><span>(.*?)<', html)[1::2]
    assert hosts == ["Chicago Bulls"] * 2 + ["Miami Heat"] * 2 + ["Chicago Bulls"]
    for number in numbers[:4]:  # the home team wins, so the series needs every game
        hmb("score", "s", number, 90, 100)
    (then_numbers, then_rounds, then_dates), _ = print_sheets(hmb, "--series", "--game", numbers[0])
    assert (then_numbers, then_dates) == (numbers, dates) and "necessary" not in "".join(then_rounds)
    assert print_sheets(hmb, "--series")[1].count('class="form-page"') == 8 * 2


def test_a_week_is_seven_days_from_the_next_game_or_a_date(hmb):
    hmb("new", "season", "s", "--year", 1977, "--games", 8, "--seed", 1)
    games = resolve(season(1977, games=8)).games
    for options, first in (((), games[0]), (("--since", games[9].date), games[9])):
        expected = [str(game.number) for game in games if 0 <= game.day - first.day < 7]
        assert print_sheets(hmb, "--week", *options)[0][0] == expected and len(expected) < len(games)
    assert "give one of them" in hmb.refuses(
        "print", "scoresheets", "s", "--week", "--until", games[9].date, "--out", "a.pdf"
    )


def test_an_interruption_leaves_no_file(tmp_path):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    situation = played(tournament(8))
    with pytest.raises(KeyboardInterrupt):
        write_to(
            tmp_path / "new/a.pdf", lambda: print_scoresheets(situation, situation.games, PrintOptions(), interrupt)
        )
    assert not list(tmp_path.iterdir())


def test_no_games_is_not_an_error(tmp_path):
    (page,) = pages_of(tmp_path, print_scoresheets, played(tournament(2)), [])
    assert page.has("No games to print.")


@pytest.mark.long
def test_the_five_roles_of_a_roomy_sheet_share_one_row(tmp_path):
    text = sheet_page(tmp_path, resolve(tournament(["1962 Celtics", "1962 Lakers"])), roomy=True).text
    assert "\nStar guard Star forward Center Reserve guard Backup center\n" in text

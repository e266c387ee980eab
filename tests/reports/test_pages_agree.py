"""Check every page, post, sheet and JSON against an independent count, after random results, withdrawals and moves."""

import csv
import datetime
import io
import json
import random
import re

import pytest

from league.competition.games import postponing
from league.competition.resolver import resolve
from league.reports.site.static import site_files
from league.uploads import Upload
from tests.builders import season, tournament, win_for
from tests.forecast.leagues import with_withdrawals
from tests.html_pages import parse_page
from tests.marks import long_except
from tests.reports.small_leagues import file_of

NAMES = ["Ants", "Bees", "Cats", "Dogs", "Elks", "Foxes", "Gulls"]
TEAMS = [f"{name}:{60 - 4 * at}" for at, name in enumerate(NAMES)]


def league(size, **options):
    teams = "name,wins\n" + "\n".join(team.replace(":", ",") for team in TEAMS[:size])
    return season(None, teams_file=Upload("teams.csv", teams.encode()), **options)


def weekly(competition):
    first = datetime.date(2025, 1, 4)
    fixtures = (one._replace(date=first + datetime.timedelta(weeks=one.round)) for one in competition.fixtures)
    return competition._replace(fixtures=tuple(fixtures))


FORMATS = {
    "season": lambda: league(6, games=5, playoff_teams=4, best_of="1,3"),
    "dated season": lambda: weekly(league(5, games=8, playoff_teams=2, best_of="3")),
    "round robin": lambda: tournament(TEAMS[:5], format="round-robin"),
    "groups": lambda: tournament(TEAMS, format="groups", groups=2),
    "swiss": lambda: tournament(TEAMS, format="swiss", rounds=4),
    "single": lambda: tournament(TEAMS[:6], best_of="1,3"),
    "double": lambda: tournament(TEAMS[:5], format="double"),
}


class IndependentCount:
    """Plays a random history and counts its figures. Only the pairings and their days come from the program."""

    def __init__(self, competition, rng):
        self.winners, self.withdrawn = {}, []
        steps = rng.randrange(2, len(resolve(competition, lambda game: win_for(game, game.home)).games) + 3)
        for _ in range(steps):
            competition = self.step(competition, rng)
        self.situation = resolve(competition)
        self.day = self.day_reached()
        open_days = sorted({game.day for game in self.situation.unplayed if game.day > self.day})
        early = [game for game in self.situation.unplayed if game.day in open_days[2:] and not game.series]
        if early and rng.random() < 0.5:
            self.situation = resolve(self.play(competition, rng.choice(early), rng))

    def step(self, competition, rng):
        situation, chance = resolve(competition), rng.random()
        if not situation.unplayed:
            return competition
        game = situation.unplayed[0]
        if chance < 0.15 and len(self.withdrawn) < 2:
            self.withdrawn.append(rng.choice(situation.unplayed).home)
            return with_withdrawals(competition, self.withdrawn[-1])
        if chance < 0.3 and postponing.can_move(situation, game):
            return postponing.move_game(competition, game, postponing.next_free_day(situation, game, game.day))
        return self.play(competition, game, rng)

    def play(self, competition, game, rng):
        self.winners[game.number] = rng.choice((game.visitor, game.home))
        return competition.with_results({game.number: win_for(game, self.winners[game.number], rng.randint(1, 20))})

    def winner(self, game):
        if game.number in self.winners:
            return self.winners[game.number]
        return next((game.opponent(team) for team in self.withdrawn if game.involves(team)), None)

    def day_reached(self):
        """Return the day reached. This must be called before any game is played ahead of schedule."""
        games = self.situation.games
        first_open = min((game.day for game in games if self.winner(game) is None), default=10**9)
        return max((game.day for game in games if game.number in self.winners or game.day < first_open), default=0)

    def games(self, team):
        return sorted((game for game in self.situation.games if game.involves(team)), key=lambda game: game.day)

    def record(self, team, with_bracket):
        winners = [self.winner(game) for game in self.games(team) if with_bracket or not game.series]
        begun = {game.round for game in self.situation.games if self.winner(game) is not None}
        byes = sum(resting == team and number in begun for number, resting in self.situation.byes.items())
        return f"{winners.count(team) + byes}-{len(winners) - winners.count(team) - winners.count(None)}"

    def own_record(self, team):
        return self.record(team, self.situation.competition.kind == "tournament")

    def table_record(self, team):
        return self.record(team, self.situation.competition.format.opening is None)

    def so_far(self, team):
        """Return a team's results so far. A game played early counts only if the team skipped no game before it."""
        games, last_day = self.games(team), self.day
        for at, game in enumerate(games):
            if game.number in self.winners and all(self.winner(one) is not None for one in games[:at]):
                last_day = max(last_day, game.day)
        return [game for game in games if self.winner(game) is not None and game.day <= last_day]

    def streak(self, team, with_bracket):
        games = [game for game in self.so_far(team) if with_bracket or not game.series]
        letters = "".join("W" if self.winner(game) == team else "L" for game in games)
        return f"{letters[-1]}{len(letters) - len(letters.rstrip(letters[-1]))}" if letters else "–"


def text(element):
    return " ".join(element.get_text(" ").split())


def report(situation, what, format="text", **options):
    return file_of(situation, what, format, **options).content.decode("utf-8-sig")


def table_rows(html):
    """Return the standings' rows by team, each as its cells by heading."""
    rows = {}
    for table in html.select("table"):
        headings = [text(cell) for cell in table.select("thead th, thead td")]
        for row in table.select("tbody tr") if "W" in headings else ():
            cells = dict(zip(headings, map(text, row.select("td, th")), strict=True))
            rows.setdefault(next(name for name in NAMES if name in cells["Team"]), cells)
    return rows


@pytest.fixture(params=long_except(range(4), range(40)))
def seed(request):
    return request.param


@pytest.mark.parametrize("layout", FORMATS)
def test_all_pages_agree(layout, seed):
    count = IndependentCount(FORMATS[layout](), random.Random(f"{layout} {seed}"))
    teams = {team.id: team.name for team in count.situation.competition.entrants}
    situation = count.situation.relabeled(followed=tuple(teams))
    files = site_files(situation, None)

    def page(address):
        return parse_page(files[f"{address}.html"]())

    check_the_day(count, page("index"), report(situation, "status"), report(situation, "standings", "html"))
    check_tables(count, situation, teams, page)
    check_boards(count, teams, page("index"))
    cards = {text(card.b): text(card) for card in page("teams").select("a.card")}
    for team, name in teams.items():
        assert cards[name].endswith(f" {count.own_record(team)}")
        check_team(count, situation, team, page)


def test_a_story_gives_the_records_that_its_game_left_and_no_later_forfeits():
    competition = league(4, games=6, playoff_teams=0)
    for _ in range(4):
        game = resolve(competition).unplayed[0]
        competition = competition.with_results({game.number: win_for(game, min(game.visitor, game.home))})
    situation = resolve(with_withdrawals(competition, 0))
    second = situation.games_of[0][1]
    post = report(situation, "box", game=second.number)
    assert "to 2-0" in post and "2-4" not in post


def check_the_day(count, *pages):
    when = f"day {count.day}"
    if count.day and count.situation.competition.dated:
        date = datetime.date.fromordinal(count.day)
        when = f"{date:%b} {date.day}, {date.year}"
    expected = "Final" if not count.situation.unplayed else f"Through {when}" if count.day else "Before"
    for page in pages:
        assert re.search(rf"{expected}\b", str(page))


def check_tables(count, situation, teams, page):
    expected = {name: count.table_record(team) for team, name in teams.items()}
    for rows in (
        json.loads(report(situation, "standings", "json")),
        csv.DictReader(io.StringIO(report(situation, "standings", "csv"))),
    ):
        assert {row["name"]: f"{row['wins']}-{row['losses']}" for row in rows} == expected
    for html in (page("standings"), parse_page(report(situation, "standings", "html"))):
        rows = table_rows(html)
        assert {name: f"{row['W']}-{row['L']}" for name, row in rows.items()} == expected
        if situation.competition.format.opening:
            streaks = {name: count.streak(team, with_bracket=False) for team, name in teams.items()}
            assert {name: row["Strk"] for name, row in rows.items()} == streaks
    for name, row in table_rows(page("index")).items():
        assert f"{row['W']}-{row['L']}" == expected[name]


def check_boards(count, teams, home):
    """Check that the record beside an unplayed game on the home page is the same as everywhere else."""
    records = {name: count.own_record(team) for team, name in teams.items()}
    for side in home.select(".sides p"):
        assert side.b is None or text(side.b) == records[text(side.a)]
    for side in home.select(".score .side:has(> i)"):
        assert text(side.i) == records[text(side.span)]


def check_team(count, situation, team, page):
    name, record, so_far = situation.competition.entrants[team].name, count.own_record(team), count.so_far(team)
    html = page(f"teams/{team + 1}")
    status = report(situation.relabeled(followed=(team,)), "status")
    assert text(html.select_one(".figures dd")) == record
    assert re.search(rf"^{record}\b", report(situation, "team", team=name), re.MULTILINE)
    assert record == "0-0" or re.search(rf"^\W*{record}\b", status, re.MULTILINE)

    links = {text(one): one.find_next("a")["href"] for one in html.select(".cards .kicker")}
    assert links.get("Last game") == (f"../games/{so_far[-1].number}.html" if so_far else None)
    assert ("Last game" in status) == bool(so_far)
    letter, length = (streak := count.streak(team, with_bracket=True))[0], int(streak[1:] or 0)
    in_a_row = [f"{'won' if letter == 'W' else 'lost'} {length} in a row"] if length > 1 else []
    assert re.findall(r"\w+ \d+ in a row", status) == in_a_row
    if so_far and so_far[-1].score and not so_far[-1].series and not situation.byes:
        post = report(situation, "game", game=so_far[-1].number)
        then = [count.winner(game) == team for game in so_far if count.winner(game) is not None]
        assert re.search(rf"^\W*{name}\W+{then.count(True)}-{then.count(False)}\b", post, re.MULTILINE)

    board = text(html.select_one(".board"))
    has_withdrawn = team in count.withdrawn and team != situation.champion
    assert ("Withdrawn" in board) == ("withdrawn" in status) == has_withdrawn
    assert not (has_withdrawn and "Still in" in board)
    if situation.competition.format.opening is None and situation.champion is None:
        listed = [text(cell) for cell in page("index").select("table.brief td.name")]
        assert not (has_withdrawn and name in listed)

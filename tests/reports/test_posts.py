import re

import pytest
from markdown_it import MarkdownIt
from wcwidth import wcswidth

from league.competition.facts import Result
from league.competition.resolver import resolve
from league.errors import GameError
from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import formats_of
from league.reports.views.document import Document, Header, Notes, Table, plain_row
from league.reports.writers.discord import discord_messages
from league.reports.writers.forum import bbcode, markdown
from tests.builders import better_seed_wins, played, season, tournament
from tests.reports.small_leagues import AWKWARD, DRAFT_REPORTS, drafted, file_of, league_of, renamed

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]
LINES = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 5))
GAMES = [(1, 0, 80, 120), (2, 0, 101, 100), (1, 0, 97, 98, LINES), (1, 2, 90, 70), (0, 1)]
POSTS = [name for name, entry in all_reports().items() if "discord" in formats_of(entry)]
LONG_NAMES = [
    "The Most Excellent and Ancient Basketball Association of the Upper Lakes",
    "東京" * 20,
    "Ünïted " * 9 + "FC",
]


def rows(text):
    return [line.split() for line in text.splitlines()]


@pytest.fixture(scope="module")
def competitions():
    many_overtimes = ((20, 20),) * 5 + ((10, 10),) * 14 + ((11, 10),)
    marathon = Result(0, 1, "final", 251, 250, many_overtimes)
    own = {"title": "A very long title " * 4, "followed": (0, 1), "notes": {1: "word " * 60 + "x" * 90}}
    return [
        played(season(1986, games=4)._replace(**own)),
        played(season(2024, games=2), 10),
        played(renamed(tournament(16, format="double"), LONG_NAMES)._replace(**own), 20),
        played(renamed(tournament(12, format="groups", groups=3), LONG_NAMES + AWKWARD)._replace(**own)),
        league_of(2, [(0, 1, *marathon[3:6])], **own),
    ]


@pytest.mark.parametrize("what", POSTS)
def test_a_compact_post_fits_60_columns_and_discord_its_messages(competitions, what):
    needed = {"game": 1} if what == "box" else {"runs": 20} if what == "forecast" else {}
    for situation in [drafted(one.competition) for one in competitions] if what in DRAFT_REPORTS else competitions:
        first = situation.competition.entrants[0]
        options = needed | ({"team": first.code} if what in ("team", "roster") else {})
        if what == "player":
            if not first.cards:
                continue
            options["player"] = first.cards[0].name
        text = file_of(situation, what, "text", compact=True, **options).text
        assert max(map(wcswidth, text.splitlines())) <= 60
        for message in file_of(situation, what, "discord", **options).messages:
            assert len(message) <= 2000 and re.fullmatch(r"```\n(?:(?!```).)+\n```", message, re.DOTALL)


def test_a_compact_bracket_is_still_drawn(competitions):
    text = file_of(competitions[0], "bracket", compact=True).text
    assert text.count("├") == 15


def test_a_line_score_too_wide_for_its_post_continues_below(competitions):
    text = file_of(competitions[-1], "game", compact=True).text
    assert all(f"OT{number}" in text for number in range(1, 16)) and "Final" in text


def test_discord_loses_no_row_and_repeats_the_headings_in_each_message():
    columns = [Header("number", "Number"), Header("words", "Words", numeric=False)]
    table = Table("Games", columns, [plain_row(n, "😀" * 20) for n in range(200)])
    messages = discord_messages(Document("Cup", "", [table]))
    assert len(messages) > 4 and all("Number" in message for message in messages)
    assert max(len(message.encode("utf-16-le")) for message in messages) <= 2 * 2000
    assert [int(row[0]) for row in rows("\n".join(messages)) if row and row[0].isdigit()] == list(range(200))


def test_bbcode_has_no_heading_cells_and_no_smileys():
    texts = ["Ants (101-98)", "Plan B)", "a :) b ;) c :D d :-( 8-) ???", "[b]"]
    post = bbcode(Document("Cup", "", [Notes("", texts), Table("", [Header("wins", "W")], [plain_row("(8)")])]))
    assert "[tr][td][b]W[/b][/td][/tr]" in post and "[th]" not in post
    assert not [smiley for smiley in ("8)", "B)", ":)", ";)", ":D", ":-(", "8-)", "???") if smiley in post]
    assert all(text in post.replace("\u200b", "") for text in texts)


def test_markdown_uses_only_what_old_reddit_knows():
    situation = played(renamed(tournament(4), ["A$AP", "A|B"]))
    table, bracket = (file_of(situation, what, "markdown").text for what in ("games", "bracket"))
    assert "A$AP" in table and "\\|" not in table
    assert "```" not in bracket and "<pre><code>" in MarkdownIt().render(bracket)


def test_a_compact_table_after_a_list_is_not_swallowed_by_it():
    post = markdown(
        Document("Cup", "", [Notes("News", ["One"]), Table("", [Header("wins", "W")], [plain_row(1)])]), True
    )
    html = MarkdownIt().render(post)
    assert html.index("</ul>") < html.index("<pre>")


def test_a_line_score_has_that_days_record_and_the_record_that_the_team_plays_as():
    post = rows(file_of(league_of(TEAMS, GAMES), "game", game=3).text)
    assert ["Record", "Plays", "as", "Q1", "Q2", "Q3", "Q4", "Final"] in post
    assert ["Ants", "2-1", "70-12", "20", "21", "25", "32", "98"] in post
    assert ["Bees", "0-2", "41-41", "30", "25", "20", "22", "97"] in post


def test_in_a_series_a_line_score_has_the_score_of_the_series():
    situation = resolve(tournament(4, best_of="5"), better_seed_wins)
    post = rows(file_of(situation, "game", game=situation.played[-2].number).text)
    assert ["Series", "Plays", "as", "Final"] in post and ["Team", "1", "2-0", "71-11", "110"] in post


def test_a_game_post_is_by_default_the_followed_teams_latest():
    situation = league_of(TEAMS, GAMES, followed=(0,), notes={3: "What a finish"}, title="Garden League")
    post = file_of(situation, "game").text
    assert "Garden League, game 3" in post and "What a finish" in post
    assert "game 4" in file_of(situation, "game", everyone=True).text
    assert "game 2" in file_of(situation, "game", team="Cats", until=3).text


def test_a_day_post_covers_that_night_and_spoils_nothing_after_it():
    post = file_of(league_of(TEAMS, GAMES, followed=(0,)), "day", until=2).text
    assert "Cats 101 at Ants 100" in post
    assert [row[:5] for row in rows(post) if row[:2] == ["2", "Ants"]] == [["2", "Ants", "◄", "1", "1"]]
    assert "Round 3: Bees at Ants\n" in post and "98" not in post


def test_a_day_post_has_the_followed_teams_division_alone():
    competition = season(1986, games=4)
    celtics = next(entrant.id for entrant in competition.entrants if entrant.code == "BOS")
    post = file_of(played(competition._replace(followed=(celtics,)), 30), "day").text
    assert re.findall(r"^(\w+) Division$", post, re.MULTILINE) == ["Atlantic"]


def test_with_no_game_there_is_nothing_to_post():
    with pytest.raises(GameError, match="no game played by Cats since day 5"):
        file_of(league_of(TEAMS, GAMES), "day", team="Cats", since=5)


def test_an_unplayed_game_has_its_matchup_its_odds_and_the_earlier_meetings():
    box = file_of(league_of(TEAMS, GAMES), "box", game=5).text
    # By the rules manual's table, the home team wins 32.51% of the time against a heavily favored visitor.
    assert ["Ants", "2-1", "70-12", "67.5%"] in rows(box) and ["Bees", "1-2", "41-41", "32.5%"] in rows(box)
    assert "Ants heavily favored" in box and "Earlier meetings: Ants lead 2-0" in box
    assert "first meeting" in file_of(league_of(TEAMS, [(0, 1)]), "box", game=1).text


@pytest.mark.parametrize("what", ["games", "game", "box", "day", "round", "recap", "team"])
@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "discord"])
def test_the_title_and_notes_reach_every_post_as_text(what, format):
    title, note = "[b]*Big*[/b] <i>", "``` [/code] **=1+1** &amp;"
    situation = league_of(TEAMS, GAMES[:1], title=title, notes={1: note})
    options = {"game": 1} if what == "box" else {"team": "Ants"} if what == "team" else {}
    post = file_of(situation, what, format, **options).text
    if format == "markdown":
        tokens = [child for token in MarkdownIt().parse(post) for child in token.children or ()]
        post = "".join(token.content for token in tokens if token.type == "text")
    assert title in post.replace("\u200b", "") and note in post.replace("\u200b", "")
    assert not (format == "bbcode" and "[/code] " in post)

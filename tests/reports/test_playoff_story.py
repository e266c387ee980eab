"""Check what the story of the playoffs claims against the bare results."""

import re
from collections import Counter
from itertools import product

import pytest

from engine.rules.game import states_and_events
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.market.transfers import injure
from league.reports.views.prose import voice_for_all_teams
from league.reports.views.stories.recap import recap_of
from league.reports.views.stories.series_story import course_sentence
from league.stats.box_scores import game_lines
from tests.builders import better_seed_wins, played, season, tournament, win_for

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
TEAM = r"(?:[\w]+-seeded )?(Team \d+)"


def paragraphs(situation):
    recap = recap_of(situation)
    return {recap.headline: " ".join(recap.lead)} | {topic.title: topic.text for topic in recap.topics}


def standing_after_each(course, side):
    return [(course[:games].count(side), games - course[:games].count(side)) for games in range(1, len(course) + 1)]


def test_every_course_that_a_series_can_take_is_told_truly():
    cup = tournament(["Ants:70", "Bees:41"], best_of="7")
    courses = {
        "".join(games) + "A"
        for length in range(3, 7)
        for games in product("AB", repeat=length)
        if games.count("A") == 3
    }
    assert len(courses) == 35
    for course in courses:
        situation = resolve(cup, lambda game, course=course: win_for(game, "AB".index(course[game.index - 1])))
        text = course_sentence(situation.deciding_series, voice_for_all_teams(cup))
        after = standing_after_each(course, "A")
        if found := re.fullmatch(r"the Ants trailed (\d)-(\d), but won (.*)\.", text):
            start = int(found[2]), int(found[1])
            assert start in after and start[1] - start[0] == max(lost - won for won, lost in after) > 0
        elif found := re.fullmatch(r"It was level at (\d)-(\d) before the Ants won (.*)\.", text):
            start = int(found[1]), int(found[2])
            assert start in after and start[0] == start[1]
        elif found := re.fullmatch(r"the Ants dropped the opener, and then won ()()(.*)\.", text):
            start = 0, 1
            assert course[0] == "B"
        elif back := re.fullmatch(r"the Bees came back from (\d)-(\d) down to force game 7, but lost it\.", text):
            assert (int(back[1]), int(back[2])) in after and len(course) == 7
        elif course == "AAAA":
            assert text == "the Ants won all four games, by an average of 10.0 points."
        else:
            assert text == "the Ants won the opener and led the rest of the way."
            assert all(won > lost for won, lost in after)
        if found:
            rest = course[sum(start) :]
            all_won = f"the last {NUMBERS[len(rest)]} games" if rest != "A" else f"game {len(course)}"
            some_won = f"{NUMBERS[rest.count('A')]} of the last {NUMBERS[len(rest)]}"
            assert found[3] == (some_won if "B" in rest else all_won)


@pytest.mark.long
def test_the_claims_about_series_hold_over_many_tournaments():
    checked = Counter()
    for seed in range(6):
        situation = played(tournament(16, seed=seed, best_of="7"))
        text = " ".join(paragraphs(situation).values())
        assert "%" not in text and not re.search(r"Team \d+ (are|have|were|win|lead)\b", text)

        def meetings(first, second, situation=situation):
            teams = [int(name.split()[1]) - 1 for name in (first, second)]
            games = [game for game in situation.played if all(map(game.involves, teams))]
            return games, standing_after_each([game.winner for game in games], teams[0]), teams[0]

        def last_score(first, second):
            games, _, team = meetings(first, second)
            return f"{games[-1].score.points_of(team)}-{games[-1].score.points_of(games[-1].opponent(team))}"

        champion = f"Team {situation.champion + 1}"
        text = re.sub(r"\b[Ii]t (?:then )?(?=beat|swept)", f"{champion} ", text)
        for winner, verb, loser, won, lost in re.findall(rf"{TEAM} (?:also )?(beat|swept) {TEAM} (\d)-(\d)\b", text):
            assert meetings(winner, loser)[1][-1] == (int(won), int(lost)) and (verb == "swept") == (lost == "0")
            checked["tally"] += 1
        for winner, loser, lost, won in re.findall(rf"{TEAM} beat {TEAM} 4-\d[^.]*after trailing (\d)-(\d)", text):
            assert (int(won), int(lost)) in meetings(winner, loser)[1] and lost > won
            checked["trailing"] += 1
        for winner, lost, won, loser, score in re.findall(
            rf"{TEAM} came from (\d)-(\d) down against {TEAM}[^.]*, (\d+-\d+)", text
        ):
            assert (int(won), int(lost)) in meetings(winner, loser)[1] and score == last_score(winner, loser)
            checked["comeback"] += 1
        for loser, winner, won, lost in re.findall(rf"{TEAM} led {TEAM} (\d)-(\d) in", text):
            after = meetings(loser, winner)[1]
            assert (int(won), int(lost)) in after and after[-1][1] == 4
            checked["lost lead"] += 1
        for winner, loser, score, venue in re.findall(
            rf"Game 7 of [^.]* went to {TEAM}, who beat {TEAM} (\d+-\d+)[^.]*(home|road)", text
        ):
            games, after, team = meetings(winner, loser)
            assert after[-1] == (4, 3) and score == last_score(winner, loser)
            assert (venue == "home") == (games[-1].home == team)
            checked["seventh"] += 1
        own = [game.winner == situation.champion for game in situation.played if game.involves(situation.champion)]
        assert f"{champion} went {own.count(True)}-{own.count(False)}." in text
    assert len(checked) == 5, checked


def test_the_stars_are_those_of_the_box_scores():
    situation = played(season(1986, games=2, best_of="3"))
    totals = {key: Counter() for key in ("points", "rebounds", "assists")}
    for game in (game for game in situation.played if game.series):
        for line in (line for lines in game_lines(situation.competition, game) for line in lines):
            for key, total in totals.items():
                total[line.name] += getattr(line, key) * (line.player is not None)
    story = paragraphs(situation)
    stars = story["The stars of the postseason"]
    for key, total in totals.items():
        (name, most), (_, second) = total.most_common(2)
        claim = f"scored the most, {most} " if key == "points" else rf"had [^.,]*the most {key} \({most}\)"
        assert bool(re.search(rf"{name.split()[-1]}( of the [\w ]+)? {claim}", stars)) == (most > second)
    assert " ".join(story.values()).count("Finals MVP") == 1 and "Finals MVP" in story["The Finals"]


@pytest.mark.parametrize(("course", "is_news"), [("AABBBB", True), ("BBBAAAB", False)])
def test_an_injury_is_news_only_if_the_team_did_worse_without_the_player(course, is_news):
    def play_through(last):
        return lambda game: win_for(game, "AB".index(course[game.index - 1])) if game.index <= last else None

    before = resolve(tournament(["1996 Bulls", "1986 Celtics"], best_of="7"), play_through(3))
    lead = paragraphs(resolve(injure(before, "Michael Jordan", 10), play_through(7)))["1986 Celtics win the title"]
    assert ("Jordan" in lead) == is_news
    assert not is_news or lead.endswith(
        "Michael Jordan missed the last three games of the final with an injury; "
        "the 1996 Bulls went 2-1 with Jordan and 0-3 without, and lost to the 1986 Celtics."
    )


def test_a_star_who_was_hurt_in_a_knockout_loss_is_news():
    situation = played(tournament(["1986 Celtics", "1987 Lakers", "1996 Bulls", "2017 Warriors"])._replace(seed=7))
    game = situation.by_number[2]
    events = states_and_events(setup_of(situation.competition, game), game.rolls)[1]
    assert [event.period_index for event in events if event.play.endswith("star injured")] == [2]
    assert paragraphs(situation)["Who was missing"] == (
        "Stephen Curry was hurt in the third quarter as the 2017 Warriors lost 102-101 to the 1986 Celtics "
        "in the semifinals."
    )


def test_a_champion_who_lost_on_the_way_is_not_called_unbeaten():
    cup = tournament(["North Carolina:70", "Bees:60", "Cats:50", "Dogs:40"], format="double")
    story = paragraphs(resolve(cup, lambda game: win_for(game, 3) if game.number == 1 else better_seed_wins(game)))
    assert re.search("title|champion", story["North Carolina wins the title"])
    assert story["The road to the title"].startswith(
        "In the bracket, top-seeded North Carolina went 4-1. "
        "A setback came in the first round of the winners' bracket, where the Dogs beat North Carolina 110-100."
    )


def test_those_who_play_for_third_place_are_not_contenders():
    cup = tournament(["Ants:70", "Bees:60", "Cats:50", "Dogs:40"], third_place=True)
    story = paragraphs(resolve(cup, lambda game: better_seed_wins(game) if game.number < 3 else None))
    assert story["Two teams left"] == "The title is between the Ants and the Bees."
    assert "110-100" not in story["The bracket"]  # the results below it have the scores

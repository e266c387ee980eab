"""Check the commentary's sentences, with every combination of their alternatives."""

import re
from itertools import product
from pathlib import Path

import pytest

from engine.commentary.announcer import TEAM_FIELDS
from engine.commentary.wordings import Deck, sections, wordings
from engine.data_files import DATA
from engine.players import play_attribution
from engine.rules import charts

TOPICS = sorted(path.stem for path in Path(DATA, "commentary").glob("*.txt"))
# A call must match these patterns, one for each part of the shot's code.
SHOT_WORDS = {
    "3P": "three",
    "HC": "half court",
    "J": "jumper",
    "L": "lay",
    "D": "dunk",
    "FT0": "miss",
    "FT1": "free throw|one of two|@plus one",
    "FT2": "both|two free throws",
    "FT3": "three free throws",
    "M": "miss|no good|short|off the rim",
    "T": "turnover",
    "tapG": "tap.* (in|good)",
    "tapM": "tap.* (no good|miss|rolls off)",
}
# A wording may use these words only if it requires this fact of the era.
ERA_WORDS = {
    r"\bthrees\b|(a|for|the|that|another|first) three\b(?! free| in)|three-point|\barc\b": "line",
    "shot clock|the bonus|over the limit": "clock",
    "monitor|review": "replay",
    "flagrant": "flagrant",
    r"\bjams?\b|\bslam\b|alley-oop|poster": "slang",
    r"step-back|euro step|\blogo\b|\bphone|tablet": "modern",
    "set shot|cigar|typewriter": "old",
}


def every_wording(topics=TOPICS):
    return [(topic, key, one) for topic in topics for key in sections(topic) for one in wordings(topic, key)]


def variants(text):
    """Return every version of a wording in lower case. Shared phrases are left as references, such as `@good`."""
    parts = [part.split("|") if at % 2 else [part] for at, part in enumerate(re.split("<([^>]*)>", text.lower()))]
    return ["".join(choice) for choice in product(*parts)]


def shot_codes(chart):
    return sorted({shot.code for row in chart.values() for shot in row.values()} | {"T", "3P", "J+FT1"})


def chart_keys():
    """Yield the topic, the key and the attribution of every cell on the charts."""
    for row in charts.action_launch().values():
        yield (
            "highlights",
            row.theme or "quiet",
            play_attribution.HIGHLIGHTS.get(row.theme, play_attribution.NO_ATTRIBUTION),
        )
    for theme, (_, attribution) in play_attribution.RARE_PLAYS.items():
        yield "rare_plays", theme, attribution
    anyone = play_attribution.Attribution(play_attribution.FINISHER)
    for play in {cell.play for row in charts.big_plays().values() for cell in row} | {"T", "basket and foul"}:
        yield "big_plays", play, anyone
    yield from (("shots", code, anyone) for code in shot_codes(charts.final_ticks()))
    yield from (("shots", f"last {code}", anyone) for code in shot_codes(charts.last_shot()))


@pytest.mark.parametrize("era", ["old", "old clock", "clock", "line old", "line clock slang flagrant replay modern"])
def test_every_cell_can_be_called_in_every_era_with_nobody_but_its_own_players(era):
    for topic, key, attribution in chart_keys():
        player_fields = {"player", "spell"} if attribution.who else set()
        known = TEAM_FIELDS | set(era.split()) | player_fields | ({"rival"} if attribution.foe else set())
        fitting = [one for one in wordings(topic, key) if one.needs <= known and not one.excludes & known]
        assert [one for one in fitting if one.possessives <= TEAM_FIELDS], key
        assert len(wordings(topic, key)) >= 3, key
        assert not any(one.fields & ({"player", "rival"} - known) for one in wordings(topic, key)), key


def test_no_wording_assumes_a_gender_an_article_or_a_verbs_number():
    for _, _, wording in every_wording():
        for text in variants(wording.text):
            assert not re.search(r"\b(he|him|his|himself|she|her|hers|herself|man|guy)\b", text), text
            assert not re.search(r"\b(an?|the) \{|[<>|]|\}'s", text), text
            assert not re.search(
                r"(^|[.!?:] |, (and|but) )\{(team|foe)\} (is|are|has|have|was|were|don't)\b(?!~)", text
            )


def test_a_shots_result_follows_punctuation_because_it_may_be_a_whole_clause():
    for _, _, wording in every_wording():
        assert not re.search(r"\w <@(no )?good>", wording.text), wording.text


def test_no_wording_uses_words_from_another_era():
    for topic, key, wording in every_wording():
        needs_three_point_line = topic != "highlights" and re.match("three|(last )?3P|deep$", key)
        for (words, fact), text in product(ERA_WORDS.items(), variants(wording.text)):
            if re.search(words, text) and not (fact == "line" and needs_three_point_line):
                assert fact in wording.needs or (fact == "flagrant" and "replay" in wording.needs), text


@pytest.mark.parametrize(("prefix", "chart"), [("", charts.final_ticks), ("last ", charts.last_shot)])
def test_shots_are_called_as_what_they_are(prefix, chart):
    for code in shot_codes(chart()):
        for text in (text for one in wordings("shots", prefix + code) for text in variants(one.text)):
            assert all(re.search(SHOT_WORDS[part], text) for part in code.split("+")), (code, text)
            assert code in ("3P", "HC", "FT3") or "three" not in text, (code, text)


def test_big_plays_are_called_as_what_they_are_and_name_who_made_them():
    says = {"three": "three", "dunk": "dunk", "layup": "lay", "jumper": "jumper", "T": "turnover"}
    for _, play, wording in every_wording(["big_plays"]):
        assert play == "bonus" or "player" in wording.fields, wording.text
        for text in variants(wording.text):
            assert re.search(says.get(re.split("[; ]", play)[0], ""), text), text
            assert ("foul" in play) == bool(re.search("free throw|@plus one", text)), text


def test_a_game_uses_up_a_section_before_it_repeats_and_the_next_games_start_further_on():
    def deal(deck):
        return deck.deal("phrases", "spot", lambda wording: True)

    size, deck = len(wordings("phrases", "spot")), Deck(seed=5, turn=0)
    assert len({deal(deck) for _ in range(size)}) == size
    assert len({deal(Deck(seed=5, turn=turn)) for turn in range(size)}) == size

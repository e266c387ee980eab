"""Follow the tutorial in the browser, and check that every label that it sets in bold is used."""

import re

import pytest

from tests.processes import ROOT


@pytest.mark.long
def test_the_tutorial_can_be_followed(web, hmb):
    used = set()

    def follow(page, label):
        used.add(label)
        return web.get(page.link(label))

    def press(page, label, **typed):
        used.add(label)
        return web.press(page, label, **typed)

    def find(page, *labels):
        used.update(labels)
        assert all(label in page.text for label in labels)

    preview = press(follow(web.get("/"), "Replay a season"), "Preview", season="nba 1996")
    used.add("True to history")
    assert "True to history" in preview.texts(".facts dd")
    front = press(preview, "Start playing", follow="CHI")
    table = press(front, "Play your next game")
    find(table, "Roll", "Use my own dice", "Step back")
    table = web.press(web.press(table, "Roll space"), "‹ Step back")
    web.press(table, "Finish it for me ›")
    (game,) = (one for one in hmb.json("games", "1995-96 NBA", "--team", "CHI") if one["home_points"])

    post = follow(web.get(f"{front.path}games/{game['id']}"), "Print or post")
    post = web.get(f"{post.response.request.full_path}&format=bbcode")
    find(post, "Copy")
    assert str(game["home_points"]) in post.text
    find(follow(front, "Print & share"), "Make the kit", "Make the yearbook")
    assert "Save the scores" in follow(front, "Enter scores").text
    find(web.get(front.path), "Auto-play", "Play around it", "Play it too")
    used.add("More")
    assert "More" in front.texts("header summary")
    find(follow(front, "Manage"), "Correct a result")
    assert "Jordan" in follow(front, "Leaders").text
    used.add("Forecast")
    assert "Title" in web.get_when_ready(front.link("Forecast")).text

    press(web.get(front.path), "To the end", mine="too")
    press(web.get(front.path), "Next season")
    assert hmb.json("status", "1996-97 NBA")["followed"] == ["CHI"]
    backups = press(follow(follow(front, "My leagues"), "Backups"), "Back up now")
    find(backups, "Download")
    assert web.client.get(backups.link("Download")).data.startswith(b"SQLite")

    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert {" ".join(label.split()) for label in re.findall(r"\*\*([^*]+)\*\*", tutorial)} == used

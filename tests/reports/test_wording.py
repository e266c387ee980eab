from league.reports.views.players.player_wording import average_text
from league.reports.views.wording import percentage_text, signed_text


def test_a_half_rounds_up_as_on_a_sports_page():
    records = [(9, 7), (5, 11), (1, 15), (0, 4), (4, 0), (2, 1)]
    assert [percentage_text(*record) for record in records] == [".563", ".313", ".063", ".000", "1.000", ".667"]
    assert [average_text(points / games) for points, games in [(117, 4), (583, 20), (60, 2)]] == [
        "29.3",
        "29.2",
        "30.0",
    ]
    assert [signed_text(margin) for margin in (6.25, -6.25, -0.04)] == ["+6.3", "-6.3", "0.0"]


def test_every_percentage_of_a_season_matches_long_division():
    for games in range(1, 85):
        for wins in range(games):
            assert percentage_text(wins, games - wins) == f".{(2000 * wins + games) // (2 * games):03d}"

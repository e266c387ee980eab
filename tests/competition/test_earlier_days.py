from league.competition.progress.clinch import prospects
from league.competition.progress.earlier_days import race_through, situation_through
from tests.builders import played, season


def test_race_through_agrees_with_situation_through():
    situation = played(season(1955))
    days = sorted({game.day for game in situation.opening_games})
    for day in (days[0] - 1, *days[::15], *days[-8:]):
        quick, whole = race_through(situation, day), situation_through(situation, day)
        assert quick.opening_games == whole.opening_games and prospects(quick) == prospects(whole)
        for table in whole.standings.tables:
            assert quick.standings.ranking(table) == whole.standings.ranking(table)

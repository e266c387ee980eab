"""Test how a replaced team, a postponed game or a move affects the off-season report and the next season."""

import json
from pathlib import Path

import pytest

from league.market.drafting import with_computer_picks
from tests.dynasty.clubs import TEAMS, after, club, league, named, upload

GAMES = ["Ants,Bees", "Cats,Dogs", "Ants,Cats", "Bees,Dogs", "Dogs,Ants"]
DATES = ["2025-01-04", "2025-01-04", "2025-01-11", "2025-01-11", "2025-01-18"]
NEXT_YEARS_DATES = ["2026-01-03", "2026-01-03", "2026-01-10", "2026-01-10", "2026-01-17"]


def test_a_replaced_team_is_gone_and_its_replacement_is_new(hmb):
    club(hmb)
    hmb("next", "club")
    before = hmb("off-season", "club-2")
    hmb("team", "club-2", "Toads", "--replace", "Elks:45")
    hmb("team", "club-2", "Owls", "--rename", "Night Owls")
    assert "New: Elks." in hmb("off-season", "club-2") and "Gone: Toads." in hmb("off-season", "club-2")
    record = hmb.json("off-season", "club-2")
    assert [(one["name"], one["rating"], one["place"], one["drift"]) for one in record["teams"] if not one["was"]] == [
        ("Elks", 45, None, None)
    ]
    hmb("undo", "club-2")
    hmb("undo", "club-2")
    assert hmb("off-season", "club-2") == before


def test_a_replaced_newcomer_is_left_out_of_the_off_season_report(hmb):
    club(hmb)
    hmb("next", "club", "--add", "Elks:45", "--drop", "Toads")
    hmb("team", "club-2", "Elks", "--replace", "Newts:50")
    report = hmb("off-season", "club-2")
    assert "New: Newts." in report and "Gone: Toads." in report and "Elks" not in report


def test_a_replaced_team_is_gone_and_its_replacement_is_new_in_a_real_season(hmb):
    hmb("new", "season", 1956, "--year", 1956, "--games", 2)
    hmb("sim", 1956)
    hmb("next", 1956)
    hmb("team", 1957, "Celtics", "--rename", "Greens")
    hmb("team", 1957, "Knicks", "--replace", "1970 Knicks")
    report = hmb("off-season", 1957)
    assert "New: 1970 New York Knicks." in report and "Gone: New York Knicks." in report


def start_league(hmb, schedule):
    Path("teams.csv").write_text("name,wins\nAnts,50\nBees,45\nCats,40\nDogs,35\n")
    Path("schedule.csv").write_text(schedule)
    hmb("new", "season", "s", "--teams", "teams.csv", "--schedule", "schedule.csv", "--playoff-teams", 0)


def start_dated_league(hmb):
    start_league(hmb, "date,visitor,home\n" + "\n".join(map(",".join, zip(DATES, GAMES, strict=True))))


def next_season_values(hmb, name, key):
    hmb("sim", name)
    hmb("next", name)
    return [game[key] for game in hmb.json("games", f"{name}-2")]


@pytest.mark.parametrize("moves", [[(1, "02-01")], [(5, "01-02")], [(1, "02-01"), (2, "02-01"), (1, "03-01")]])
def test_the_next_season_has_the_files_dates_whatever_was_postponed(hmb, moves):
    start_dated_league(hmb)
    for game, day in moves:
        hmb("postpone", "s", game, f"2025-{day}")
    assert next_season_values(hmb, "s", "date") == NEXT_YEARS_DATES


def restore_copy(hmb, without=None):
    Path("s.json").write_text(json.dumps({key: value for key, value in hmb.export("s").items() if key != without}))
    hmb("restore", "s.json", "--name", "copy")


def test_the_next_season_of_a_restored_copy_has_the_files_dates_without_a_log(hmb):
    start_dated_league(hmb)
    hmb("postpone", "s", 4, "2025-01-06")
    restore_copy(hmb)
    hmb("postpone", "copy", 4, "2025-01-07")
    assert next_season_values(hmb, "copy", "date") == NEXT_YEARS_DATES


def test_a_copy_from_before_first_dates_were_stored_has_the_dates_that_its_rounds_show(hmb):
    start_dated_league(hmb)
    hmb("postpone", "s", 1, "2025-02-01")
    hmb("postpone", "s", 4, "2025-01-02")
    restore_copy(hmb, without="first_dates")
    assert next_season_values(hmb, "copy", "date") == NEXT_YEARS_DATES


def test_a_copy_from_before_first_dates_were_stored_moves_no_game_on_a_guess(hmb):
    start_dated_league(hmb)
    hmb("postpone", "s", 4, "2025-01-06")
    restore_copy(hmb, without="first_dates")
    assert sorted(next_season_values(hmb, "copy", "date")) == sorted(
        [*NEXT_YEARS_DATES[:3], "2026-01-05", NEXT_YEARS_DATES[4]]
    )


def test_without_dates_the_next_season_has_the_files_rounds(hmb):
    start_league(hmb, "visitor,home\n" + "\n".join(GAMES))
    hmb("postpone", "s", 1, 9)
    assert next_season_values(hmb, "s", "round") == [1, 1, 2, 2, 3]


def test_a_generated_schedule_is_generated_again_even_after_a_postponement(hmb):
    club(hmb)
    first = hmb.export("club")["schedule"]
    hmb("undo", "club")
    hmb("postpone", "club", 1, 9)
    assert max(next_season_values(hmb, "club", "round")) < 9
    assert [game[2:] for game in hmb.export("club-2")["schedule"]] != [game[2:] for game in first]


def test_a_new_player_never_gets_the_id_of_one_who_was_traded_in_an_earlier_season(hmb):
    club(hmb)
    hmb("undo", "club")
    hmb("roster", "club", "--generate")
    traded = hmb.json("roster", "club", "Otters")["players"][-1]["name"]
    hmb("trade", "club", f"{traded}@Toads")
    hmb("sim", "club")
    hmb("next", "club")
    hmb("sign", "club-2", "Ann Lee@Otters", "--position", "G")
    ids = [card["id"] for team in ("Otters", "Toads") for card in hmb.json("roster", "club-2", team)["players"]]
    assert len(ids) == len(set(ids)) == 25


def test_a_drafted_team_that_a_file_rates_anew_still_shares_out_its_shots():
    first = with_computer_picks(league(draft="1980-1989"), lambda team: True)
    second = after(first, teams_file=upload(TEAMS.replace("Otters,55", "Otters,70")))
    otters = named(second)["Otters"]
    cards = second.version_for_game(otters.id, otters.today, frozenset()).cards
    assert otters.rating == 70
    assert sum(card.share * card.plays for card in cards) / 100 == pytest.approx(100, abs=1)

"""Run a small, untimed version of the league night in benchmarks.club."""

import pytest

from benchmarks.club import Night, run_night

pytestmark = pytest.mark.long

LEAGUE = "new tournament s Ants:60 Bees:50 Cats:40 Dogs:30 Elks:45 Foxes:35 --format round-robin --seed 1"
SMALL = Night((LEAGUE,), watchers=4, think_seconds=(0.1, 0.4), runs=3, seconds=0, rolls=20)


def test_a_killed_server_loses_no_roll_and_repeats_none(db):
    found = run_night(SMALL, db)
    assert (found.lost, found.doubled, found.failed) == ([], [], [])
    assert len(found.record.confirmed) >= 60 and found.record.failures


def test_each_check_can_fail(hmb, tmp_path):
    found = run_night(SMALL._replace(runs=2, rolls=5), str(tmp_path / "hmb.db"), sabotage=True)
    assert any("showed" in fault for fault in found.lost)
    assert any(fault.startswith("nobody sent roll 1 of game 15") for fault in found.doubled)
    assert any("403" in fault for fault in found.failed)

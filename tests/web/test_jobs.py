"""Test how background jobs are shared, canceled and forgotten."""

from concurrent.futures import CancelledError

import pytest

from league.web.memory.jobs import Jobs


@pytest.fixture
def jobs():
    made = Jobs()
    yield made
    made.stop()


def endless(progress):
    while True:
        progress(1, 2)


def test_the_same_work_is_joined_and_a_new_version_stops_the_old(jobs):
    first = jobs.start("book", 1, endless)
    assert jobs.start("book", 1, endless) is first
    second = jobs.start("book", 2, lambda progress: "new")
    assert second.wait(5) and second.result() == "new" and jobs.find(first.id) is None
    with pytest.raises(CancelledError):
        first.result()
    assert not first.wait(5)  # otherwise a page that was waiting for it would ask for its result


def test_a_failure_is_returned_once_and_the_work_can_then_be_tried_again(jobs):
    failed = jobs.start("book", 1, lambda progress: 1 / 0)
    assert failed.wait(5) and jobs.start("book", 1, str) is failed
    assert jobs.start("book", 1, lambda progress: "well").result() == "well"


def test_finished_jobs_are_removed_before_running_ones(jobs):
    running = jobs.start("book", 1, endless)
    done = [job for topic in range(20) if (job := jobs.start(topic, 1, str)).wait(5)]
    assert jobs.find(running.id) and jobs.find(done[-1].id) and not jobs.find(done[0].id)


def test_a_job_that_writes_is_never_canceled_to_make_room(jobs):
    storing = jobs.start_storing(endless)
    crowd = [jobs.start(topic, 1, endless) for topic in range(20)]
    assert jobs.find(storing.id) and not storing.finished
    assert [bool(jobs.find(job.id)) for job in crowd] == [False] * 13 + [True] * 7

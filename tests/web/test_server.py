"""Test `hmb serve` as a real process."""

import signal
import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from league import limits
from league.web.serving import addresses
from tests.processes import finish, start


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_a_taken_port_is_refused_if_it_was_asked_for(hmb, taken_port):
    assert f"Port {taken_port} is taken" in hmb.refuses("serve", "--port", taken_port, "--no-browser")


def test_a_taken_default_port_is_skipped(taken_port, monkeypatch):
    monkeypatch.setattr(addresses, "USUAL_PORT", taken_port)
    with addresses.open_listener(addresses.ListenOptions().interface, None) as listener:
        address, port = listener.getsockname()
    assert address == "127.0.0.1" and port != taken_port


def test_a_file_that_is_no_league_is_refused_before_listening(hmb):
    Path("hmb.db").write_text("a shopping list" * 20)
    ran = hmb.run("serve", "--port", 0, "--no-browser")
    assert ran.status and not ran.out and "hmb.db" in ran.err


@pytest.mark.long
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_answers_there_and_stops_cleanly(hmb, stop):
    process = start("serve", "--port", 0, "--no-browser")
    try:
        connection = HTTPConnection(urlsplit(process.stdout.readline().strip()).netloc, timeout=20)
        connection.request("GET", "/")
        assert connection.getresponse().status == 200
    finally:
        process.send_signal(stop)
    assert finish(process).returncode == 0 and not Path("hmb.db").exists()


@pytest.mark.long
def test_an_upload_past_the_limit_is_refused(server):
    with closing(HTTPConnection(urlsplit(server).netloc, timeout=60)) as connection:
        connection.request("POST", "/new/league", bytes(limits.FILE_BYTES + 2**21))
        answer = connection.getresponse()
        assert answer.status == 413 and f"At most {limits.FILE_BYTES >> 20} MB" in answer.read().decode()
        # One that is too large for any page is refused before any of it is sent.
        connection.request("POST", "/restore", headers={"Content-Length": limits.EXPORT_BYTES + 2**21})
        answer = connection.getresponse()
        assert answer.status == 413 and answer.will_close

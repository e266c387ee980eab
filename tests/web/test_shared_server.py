"""Test where `hmb serve --share` listens, which proxy it trusts, and what it logs. Everything is on loopback."""

import logging
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from league import limits
from league.web.serving import addresses, server
from league.web.serving.addresses import ListenOptions
from tests.processes import finish, start


@pytest.mark.parametrize(
    ("asked", "interface", "proxy"),
    [
        (ListenOptions(), "127.0.0.1", None),
        (ListenOptions(share=True), "0.0.0.0", None),
        (ListenOptions(share=True, host="localhost"), "127.0.0.1", None),
        (ListenOptions(share=True, public_url="https://league.test"), "127.0.0.1", "127.0.0.1"),
        (
            ListenOptions(share=True, public_url="https://league.test", host="127.0.0.2", proxy="127.0.0.3"),
            "127.0.0.2",
            "127.0.0.3",
        ),
    ],
)
def test_the_options_decide_the_interface_and_the_trusted_proxy(asked, interface, proxy):
    asked.check()
    assert (asked.interface, asked.trusted_proxy) == (interface, proxy)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--host 127.0.0.2", "add --share"),
        ("--public-url https://league.test", "add --share"),
        ("--share --host 127.0.0.1 --proxy 127.0.0.2", "--public-url"),
        ("--share --host my-laptop", "like 192.168.1.5"),
        ("--share --public-url league.test", "whole address"),
        ("--share --public-url https://league.test:port", "whole address"),
        ("--share --public-url https://league.test/hmb", "nothing after it"),
    ],
)
def test_options_that_cannot_work_are_refused_before_it_listens(hmb, monkeypatch, options, said):
    monkeypatch.setattr(addresses, "open_listener", lambda *asked: pytest.fail("It listened."))
    assert said in hmb.refuses("serve", "--no-browser", *options.split())


def test_a_public_address_is_spelled_as_a_browser_would():
    assert addresses.origin_of(" HTTPS://Ligue-Été.test:443/ ") == "https://xn--ligue-t-gyab.test"
    assert addresses.origin_of("http://league.test:8080") == "http://league.test:8080"


def test_the_home_networks_address_comes_first(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker": "172.17.0.1",
        "wifi": "192.168.1.20",
        "cable": "192.168.0.9",
        "x": "169.254.3.3",
    }
    own = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in interfaces.items()}
    own["wifi"].append(SimpleNamespace(family=socket.AF_INET6, address="fe80::1"))
    monkeypatch.setattr("psutil.net_if_addrs", lambda: own)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "cable") for name in interfaces}
    )
    assert addresses.own_addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1", "169.254.3.3", "127.0.0.1"]


def test_a_key_is_taken_out_of_what_waitress_logs():
    record = logging.LogRecord("waitress", logging.ERROR, "", 0, "Exception while serving %s", ("/join/c0ffee",), None)
    assert server._without_keys(record) and record.getMessage() == "Exception while serving /join/…"


@contextmanager
def shared_server(*options):
    process = start("serve", "--share", "--port", 0, "--no-browser", *options)
    try:
        running = SimpleNamespace(address=process.stdout.readline().strip(), link=process.stdout.readline().strip())
        yield running
    finally:
        process.terminate()
        ended = finish(process)
    assert "/join/" not in ended.stdout + ended.stderr
    assert "█" in ended.stderr


def get(running, path, source="127.0.0.1", **headers):
    netloc = urlsplit(running.address).netloc
    with closing(HTTPConnection(netloc, timeout=60, source_address=(source, 0))) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        return connection.getresponse()


@pytest.mark.long
def test_on_a_home_network_it_requires_a_link_and_one_of_its_own_host_names(hmb):
    hmb("new", "tournament", "cup", "--best", 2)
    with shared_server("--host", "127.0.0.1") as running:
        assert running.link.startswith(f"{running.address}join/") and get(running, "/").status == 403
        cookie = get(running, urlsplit(running.link).path).getheader("Set-Cookie")
        assert "Secure" not in cookie and get(running, "/backups", Cookie=cookie.partition(";")[0]).status == 200
        for name, status in (("localhost", 200), (socket.gethostname(), 200), ("league.test", 403), ("127.0.0.9", 403)):
            assert get(running, "/", Cookie=cookie.partition(";")[0], Host=name).status == status, name
        assert hmb("invite", "cup", "--watch", "--for", "Wes").startswith(f"{running.address}join/")
        tried = [get(running, "/join/x", X_Forwarded_For=f"127.0.1.{n}").status for n in range(limits.WRONG_KEYS + 1)]
        assert tried[-1] == 429
        idle = [socket.create_connection(("127.0.0.1", urlsplit(running.address).port)) for _ in range(300)]
        assert get(running, "/assets/style.css").status == 200
        for one in idle:
            one.close()


@pytest.mark.long
def test_behind_a_proxy_cookies_are_secure_and_only_the_proxy_says_who_is_asking(hmb):
    with shared_server("--public-url", "https://league.test") as running:
        assert running.address.startswith("http://127.0.0.1:") and running.link.startswith("https://league.test/join/")
        cookie = get(running, urlsplit(running.link).path, Host="league.test").getheader("Set-Cookie")
        assert cookie.startswith("__Host-") and "; Secure" in cookie and "; HttpOnly" in cookie
        for source, last in (("127.0.0.1", 403), ("127.0.0.5", 429)):
            askers = (f"127.0.1.{n}" for n in range(limits.WRONG_KEYS + 1))
            assert [get(running, "/join/x", source, X_Forwarded_For=one).status for one in askers][-1] == last

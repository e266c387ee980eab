"""Test PostgreSQL servers with settings other than the defaults."""

import os
import threading
import time
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from league import api
from league.store.database import Database
from league.store.location import parse_location
from tests.builders import made_up_teams
from tests.conftest import SERVER

needs_server = pytest.mark.skipif(not SERVER, reason="HMB_TEST_POSTGRES names no server")
NAME = f"hmb_odd_{os.getpid()}"


@contextmanager
def database_with(options="", *statements):
    server = make_url(SERVER).set(drivername="postgresql+psycopg")
    with create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as connection:
        try:
            for statement in (f"CREATE DATABASE {NAME} {options}", *statements):
                connection.exec_driver_sql(statement)
            yield server.set(database=NAME)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE IF EXISTS {NAME} WITH (FORCE)")
            connection.exec_driver_sql(f"DROP ROLE IF EXISTS {NAME}")


def url_text(url):
    return url.render_as_string(hide_password=False)


@needs_server
@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
def test_queued_writers_succeed_whatever_the_default_isolation(isolation):
    with database_with("", f"ALTER DATABASE {NAME} SET default_transaction_isolation = '{isolation}'") as url:
        db = url_text(url)
        api.new_tournament(db, "cup", made_up_teams(4))
        writers = [threading.Thread(target=api.score, args=(db, "cup", game, 100, 90)) for game in (1, 2)]
        with Database(db).writing() as connection:
            for writer in writers:
                writer.start()
            waiting = (
                "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database "
                f"WHERE datname = '{NAME}' AND NOT granted"
            )
            while connection.exec_driver_sql(waiting).scalar() < 2:
                assert all(writer.is_alive() for writer in writers)
                time.sleep(0.01)
        for writer in writers:
            writer.join()
        assert [game["visitor_points"] for game in api.export(db, "cup")["games"]] == [100, 100, None]


@needs_server
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_another_encoding_works_or_is_named_in_the_error(hmb, encoding):
    with database_with(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0") as url:
        hmb("--db", url_text(url), "new", "tournament", "Copa", "Málaga:50", "Köln:40")
        hmb("--db", url_text(url), "sim", "Copa")
        assert "Málaga" in hmb("--db", url_text(url), "standings", "Copa")
        ran = hmb.run("--db", url_text(url), "team", "Copa", "Köln", "--rename", "ЦСКА")
        assert (ran.status, "encoding" in ran.err) == ((2, True) if encoding == "LATIN1" else (0, False))
        assert "No damage" in hmb("--db", url_text(url), "check")


@needs_server
def test_a_role_that_may_not_create_tables_is_told_so(hmb):
    with database_with("", f"CREATE ROLE {NAME} LOGIN PASSWORD 'for-this-test'") as url:
        with create_engine(url, poolclass=NullPool).begin() as connection:
            connection.exec_driver_sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        guest = url_text(url.set(username=NAME, password="for-this-test"))
        ran = hmb.run("--db", guest, "new", "tournament", "cup", "--best", 2)
        assert ran.status == 1 and "CREATE" in ran.err and "read-only" not in ran.err


@needs_server
def test_the_first_of_several_hosts_that_answers_is_used(hmb, tmp_path):
    with database_with() as url:
        missing_host = str(tmp_path).replace("/", "%2F")
        hmb("--db", url_text(url).replace("@", f"@{missing_host},"), "new", "tournament", "cup", "--best", 2)
        assert api.export(url_text(url), "cup")


@pytest.mark.parametrize(
    ("address", "query"),
    [
        ("me:a/b@one.example:5433/league", {"host": "one.example", "port": "5433"}),
        ("one.example,two.example:5433/league", {"host": "one.example,two.example", "port": ",5433"}),
        ("me:a,b@one:5432,[::1],two:5433/league", {"host": "one,::1,two", "port": "5432,,5433"}),
        ("me@[::1]:5433/league?sslmode=require", {"host": "::1", "port": "5433", "sslmode": "require"}),
        ("%2Fsome%2Ffolder/league", {"host": "/some/folder"}),
        ("/league?host=/some/folder&user=me@club", {"host": "/some/folder", "user": "me@club"}),
    ],
)
def test_an_address_is_read_as_postgresql_reads_it(address, query):
    url = parse_location(f"postgresql://{address}").url
    assert (url.database, url.host, dict(url.query)) == ("league", None, query)

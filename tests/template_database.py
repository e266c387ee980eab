"""Run the migrations once and copy the result, since they would take half of the time of most tests."""

import alembic.command
import pytest

_upgrade = alembic.command.upgrade
_templates = {}  # for each folder of migrations, the SQL that recreates its new SQLite database


def _upgrade_or_copy(config, revision, **options):
    connection = config.attributes.get("connection")
    is_sqlite = connection is not None and connection.dialect.name == "sqlite"
    if revision != "head" or not is_sqlite or connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
        return _upgrade(config, revision, **options)
    folder = config.get_main_option("script_location")
    if folder in _templates:
        for statement in _templates[folder]:
            connection.exec_driver_sql(statement)
    else:
        _upgrade(config, revision, **options)
        dump = connection.connection.driver_connection.iterdump()
        _templates[folder] = [line for line in dump if line not in ("BEGIN TRANSACTION;", "COMMIT;")]


@pytest.fixture(autouse=True)
def template_database(request, monkeypatch):
    """Use the template. The store's tests, real processes, PostgreSQL and non-empty databases still migrate."""
    if request.path.parent.name != "store":
        monkeypatch.setattr(alembic.command, "upgrade", _upgrade_or_copy)

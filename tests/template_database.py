"""Most tests start a database, and running the migrations would be half of their time. So that is done once."""

import alembic.command
import pytest

_upgrade = alembic.command.upgrade
_templates = {}  # by folder of migrations, the statements that make what they made of an empty SQLite database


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
    """The store's own tests, real processes, PostgreSQL and any database with something in it still migrate."""
    if request.path.parent.name != "store":
        monkeypatch.setattr(alembic.command, "upgrade", _upgrade_or_copy)

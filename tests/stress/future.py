"""Imitate a later version of hmb, with one more migration that rebuilds every table that holds teams or games.

Running this module gives that version's command line.
"""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from league import resources
from league.cli import main
from league.store import versions

REVISION = "hmb_future"

_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = "{current}"


def upgrade():
    for table in ("competitions", "entrants", "fixtures", "box_scores"):
        with op.batch_alter_table(table) as batch:
            batch.add_column(sa.Column("note", sa.String()))
            batch.create_check_constraint(op.f("ck_" + table + "_note"), "note <> ''")
    {ending}
"""


@contextmanager
def later_version(ending="pass"):
    with tempfile.TemporaryDirectory() as folder:
        migrations = Path(shutil.copytree(resources.MIGRATIONS, Path(folder) / "migrations"))
        text = _MIGRATION.format(revision=REVISION, current=versions.CURRENT, ending=ending)
        (migrations / "versions" / "future.py").write_text(text)
        with patch.object(resources, "MIGRATIONS", migrations), patch.object(versions, "CURRENT", REVISION):
            yield


if __name__ == "__main__":
    with later_version():
        main()

"""Alembic's entry point. hmb hands it a connection that is already in a transaction."""

from alembic import context

from league.store.models import SCHEMA

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SCHEMA,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()

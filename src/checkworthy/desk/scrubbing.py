"""Getting deleted text out of a database's files. Each function runs outside any transaction."""

import time

import sqlalchemy as sa
from sqlalchemy import Connection

from checkworthy.desk.errors import DatabaseError

_WITH_TEXT = "sentences, pieces, words, vectors, transcripts, speakers, mentions, claims, changes"
_SAMPLED = (("mentions", "speaker", "text"), ("speakers", "name", "text"), ("words", "terms", "tsvector"))
"""The columns of which the planner keeps, and needs, samples."""
_OLDER_TRANSACTIONS = sa.text(
    "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND xact_start < :since "
    "AND (datname = current_database() OR backend_xid IS NOT NULL)"
)


def sqlite(connection: Connection) -> None:
    """It keeps copies in the index's old segments, in the unused parts of pages, and in its log."""
    connection.exec_driver_sql("INSERT INTO words(words) VALUES ('optimize')")
    connection.exec_driver_sql("VACUUM")
    if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise DatabaseError("Another program is reading the desk, so its log could not be emptied.")


def postgres(connection: Connection, patience: float) -> None:
    """It keeps deleted rows until a table is rewritten, and even then if an open transaction could still see them."""
    for table, column, kind in _SAMPLED:
        # This changes nothing but drops the samples, which ANALYZE would leave if the table is now empty.
        connection.exec_driver_sql(f"ALTER TABLE {table} ALTER COLUMN {column} TYPE {kind}")
    since, deadline = connection.scalar(sa.text("SELECT now()")), time.monotonic() + patience
    while connection.scalar(_OLDER_TRANSACTIONS, {"since": since}):
        if time.monotonic() > deadline:
            raise DatabaseError("Another program has had a transaction open since before it was deleted.")
        time.sleep(0.05)
    connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {_WITH_TEXT}")
    connection.exec_driver_sql("VACUUM FULL pg_statistic")

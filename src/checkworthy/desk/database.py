"""Opening SQLite or PostgreSQL, and the two kinds of transaction that everything else runs in."""

import json
import re
import secrets
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import schema, scrubbing
from checkworthy.desk.errors import DatabaseError
from checkworthy.errors import InputError

WAIT_SECONDS = 60
"""For another writer."""
KEPT_EVENTS = 200_000
_VALUES_AT_ONCE, _MANY_ROWS = 5_000, 20
_ID_LETTERS = "bcdfghjklmnpqrstvwxz"
_SQLITE_SETTINGS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "cache_size=-32000")
_POSTGRES_WRITE = (
    f"BEGIN; SET LOCAL lock_timeout = '{WAIT_SECONDS}s'; "
    # A replica that is cut off must not hold the desk's lock for ever.
    f"SET LOCAL idle_in_transaction_session_timeout = '{5 * WAIT_SECONDS}s'"
)


class Writing:
    """A transaction that holds the desk's one lock. `state` is the desk's row, which is saved with it."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.execute = connection, connection.execute
        self.state = connection.execute(sa.select(schema.state).with_for_update()).one()._asdict()

    def keys(self, count: int) -> range:
        """Keys for new rows."""
        self.state["last_key"] += count
        return range(self.state["last_key"] - count + 1, self.state["last_key"] + 1)

    def key(self) -> int:
        """The key for a new row."""
        return self.keys(1)[0]

    def insert(self, table: sa.TableClause, rows: Sequence[Mapping[str, Any]]) -> None:
        """Add rows that all have the same columns. Many go straight to the driver, which is several times as fast."""
        if len(rows) < _MANY_ROWS:
            if rows:
                self.execute(sa.insert(table), rows)
            return
        dialect = self.connection.dialect
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        for name, cells in columns.items():
            kind = table.c[name].type
            if write := schema.storable if isinstance(kind, schema.Text) else isinstance(kind, sa.JSON) and json.dumps:
                columns[name] = [None if cell is None else write(cell) for cell in cells]
        target = f"{table.name} ({', '.join(map(dialect.identifier_preparer.quote, columns))})"
        tuples = list(zip(*columns.values(), strict=True))
        if dialect.name == "sqlite":
            self.connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})", tuples)
            return
        driver = dialect.loaded_dbapi
        try:
            with self.connection.connection.cursor().copy(f"COPY {target} FROM STDIN") as copy:
                for row in tuples:
                    copy.write_row(row)
        except driver.Error as error:
            raise sa.exc.DBAPIError.instance(None, None, error, driver.Error) from error

    def announce(self, kind: str, **about: Any) -> None:
        """Add an event."""
        number = self.state["last_event"] = self.state["last_event"] + 1
        self.insert(schema.events, [{"id": number, "kind": kind, "about": about}])
        if number % 1000 == 0:
            self.execute(sa.delete(schema.events).where(schema.events.c.id <= number - KEPT_EVENTS))


class Database:
    """One desk's database, made or upgraded if need be. Threads may share it."""

    def __init__(self, location: str | Path) -> None:
        self.is_sqlite = not is_url(location)
        self.engine = _sqlite(Path(location).expanduser()) if self.is_sqlite else _postgres(str(location))
        self.name = str(location) if self.is_sqlite else f"{self.engine.url.database} on PostgreSQL"
        # SQLite's own waiting is by sleeping and trying again, which is slow and unfair.
        self._writer = threading.Lock()
        try:
            self._upgrade()
        except BaseException:
            self.engine.dispose()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """The desk as it was at one moment. It holds up no writer."""
        with self._connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield connection
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def writing(self) -> Iterator[Writing]:
        """Changes that are on disk together when the block ends well, and are otherwise not made at all."""
        with self._locked() as connection:
            writing = Writing(connection)
            before = dict(writing.state)
            yield writing
            if writing.state != before:
                connection.execute(sa.update(schema.state), writing.state)

    def scrub(self) -> None:
        """Rewrite the files, if something has been forgotten since that was last done. Deleting alone leaves copies."""
        with self.reading() as connection:
            state = connection.execute(sa.select(schema.state)).one()
        if state.scrubbed == state.forgotten:
            return
        if self.is_sqlite:
            with self._writer, self._connect() as connection:
                scrubbing.sqlite(connection)
        else:
            with self._connect() as connection:
                scrubbing.postgres(connection, WAIT_SECONDS)
        with self.writing() as writing:
            writing.state["scrubbed"] = max(writing.state["scrubbed"], state.forgotten)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise  # A fault of ours.
        except sa.exc.DBAPIError as error:
            # Only the first line: the others may quote a row.
            reason = str(error.orig).strip().partition("\n")[0].rstrip(".")
            raise DatabaseError(f"The desk's database ({self.name}) failed: {reason}.") from error
        except sa.exc.TimeoutError as error:
            raise DatabaseError(f"The desk's database ({self.name}) is too busy. Try again.") from error

    @contextmanager
    def _locked(self) -> Iterator[Connection]:
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise DatabaseError(f"The desk's database ({self.name}) is too busy. Try again.")
        try:
            with self._connect() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _POSTGRES_WRITE)
                yield connection
                connection.exec_driver_sql("COMMIT")
        finally:
            self._writer.release()

    def _upgrade(self) -> None:
        with self.reading() as connection:
            version = self._version(connection)
        if self.is_sqlite:
            # The mode is kept in the file. It fails at once if another process is setting it, which does as well.
            with suppress(DatabaseError), self._connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if version == schema.VERSION:
            return
        from alembic import command, config  # Slow to import, and seldom needed.

        settings = config.Config()
        settings.set_main_option("script_location", "checkworthy.desk:migrations")
        with self._locked() as connection:
            if not self.is_sqlite:  # Replicas start together, and there is no row to lock yet.
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('checkworthy desk'))")
            self._version(connection)
            settings.attributes["connection"] = connection
            command.upgrade(settings, schema.VERSION)

    def _version(self, connection: Connection) -> str | None:
        tables = set(sa.inspect(connection).get_table_names())
        if schema.VERSION_TABLE not in tables:
            if tables if self.is_sqlite else tables & {"words", *schema.metadata.tables}:
                raise DatabaseError(f"{self.name} is not a desk: it has another program's tables. Give an empty one.")
            return None
        version: str = connection.exec_driver_sql(f"SELECT version_num FROM {schema.VERSION_TABLE}").scalar_one()
        if not version.isdecimal() or int(version) > int(schema.VERSION):
            raise DatabaseError(
                f"The desk {self.name} was made by a newer checkworthy (its schema is version {version}, and this one "
                f"knows {schema.VERSION}). Upgrade checkworthy."
            )
        return version


def is_url(location: str | Path) -> bool:
    """Whether a desk's location names a server and not a file."""
    return isinstance(location, str) and bool(re.match(r"[\w+]+://", location))


def new_id() -> str:
    """Consonants only: no spreadsheet takes them for a number, and they spell no word."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def now() -> str:
    """This moment, as it is stored."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def in_parts(values: Collection[Any]) -> Iterator[list[Any]]:
    """Lists that are short enough for one statement's parameters."""
    listed = list(values)
    return (listed[start : start + _VALUES_AT_ONCE] for start in range(0, len(listed), _VALUES_AT_ONCE))


def rows_with(connection: Connection, query: sa.Select, column: Any, values: Collection[Any]) -> list[Row]:
    """The query's rows that have one of any number of values in a column."""
    return [row for part in in_parts(values) for row in connection.execute(query.where(column.in_(part)))]


# Transactions are begun by hand, as the drivers know neither BEGIN IMMEDIATE nor a level for each transaction.
_ENGINE: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True, "pool_size": 8, "max_overflow": 8}


def _sqlite(path: Path) -> sa.Engine:
    try:
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot make the desk {path}: {error.strerror}.") from error
    if not path.is_file():
        raise InputError(f"{path} is not a file. A desk is a file, such as desk.db, or a postgresql:// URL.")
    url = sa.URL.create("sqlite", database=str(path.absolute()))
    engine = sa.create_engine(url, connect_args={"timeout": WAIT_SECONDS}, **_ENGINE)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for setting in _SQLITE_SETTINGS:
            connection.execute(f"PRAGMA {setting}")

    return engine


def _postgres(location: str) -> sa.Engine:
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):  # Its message would show the password.
        raise InputError("The desk's URL cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE.") from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError(f"A desk is the path of a SQLite file or a postgresql:// URL, not a {url.drivername}:// URL.")
    if "@" in (url.host or ""):
        raise InputError("The desk's URL has a second @. Write one in a password as %40.")
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
    try:
        # A prepared statement's one plan would serve a common word and a rare one alike.
        return sa.create_engine(url, pool_pre_ping=True, connect_args={"prepare_threshold": None}, **_ENGINE)
    except ImportError:
        raise DatabaseError('PostgreSQL needs an extra. In the project\'s folder: pip install ".[postgres]"') from None

"""A real PostgreSQL of our own, on a free loopback port."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .server import free_port

# It refuses to run as root.
USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def _program(name):
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    assert found, "PostgreSQL is not installed. On Debian: apt-get install postgresql"
    return found


@dataclass
class Postgres:
    folder: Path
    port: int

    @property
    def data(self):
        return self.folder / "data"

    @property
    def pid(self):
        return int((self.data / "postmaster.pid").read_text().split()[0])

    def run(self, program, *arguments):
        subprocess.run([_program(program), *map(str, arguments)], user=USER, cwd="/", check=True, capture_output=True)

    def start(self):
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self.run("pg_ctl", "start", "-D", self.data, "-l", self.folder / "log", "-t", 300, "-o", settings)

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash."""
        self.run("pg_ctl", "stop", "-D", self.data, "-m", mode, "-t", 300)

    def url(self, database):
        return f"postgresql://desk@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, like="template1"):
        name = f"desk_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return self.url(name)


@contextmanager
def postgres(keep=None):
    """Its files are in the folder `keep`, where a later call finds them, or else in a temporary one."""
    with TemporaryDirectory(prefix="postgres-") as name:
        server = Postgres(keep or Path(name), free_port())
        if not server.data.exists():
            server.folder.mkdir(exist_ok=True)
            if USER:
                shutil.chown(server.folder, USER)
            server.run("initdb", "-D", server.data, "-U", "desk", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        server.start()
        try:
            yield server
        finally:
            if (server.data / "postmaster.pid").exists():
                server.stop("fast" if keep else "immediate")

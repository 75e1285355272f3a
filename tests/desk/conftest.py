"""Every test here runs on SQLite, and as a `system` test on a real PostgreSQL."""

import secrets

import pytest
from support.postgres import postgres

from checkworthy.desk import Desk


@pytest.fixture(scope="session")
def postgres_server():
    with postgres() as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.system)])
def database(request):
    return request.param


@pytest.fixture(scope="session")
def new_location(database, request, tmp_path_factory):
    if database == "postgres":
        return request.getfixturevalue("postgres_server").new_database
    return lambda: str(tmp_path_factory.mktemp("desk") / f"{secrets.token_hex(2)}.db")


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
def desk(location):
    with Desk(location) as opened:
        yield opened

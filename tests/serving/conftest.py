import pytest
from support.server import serve


@pytest.fixture(scope="session")
def server():
    with serve(api_keys="first-key, second-key", cors_origins="https://desk.example") as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return server.client

import pytest
from support.browser import DESKTOP, chromium, visit
from support.server import serve


# Not for the session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    with serve(models="default,second=bilstm") as server:
        yield server


@pytest.fixture
def page(browser, server):
    with visit(browser, server.url, **DESKTOP) as page:
        yield page

import json
import shutil

import pytest
from support.browser import DESKTOP, chromium, visit
from support.fact_checks import example_index
from support.server import serve

from checkworthy.artifacts import registry


# Not for the session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Beside `default` it has `second`, and `posts`, which stands in for a tweet model that reads Spanish."""
    folder = tmp_path_factory.mktemp("page")
    posts = shutil.copytree(registry.find("bilstm").folder, folder / "posts")
    manifest = json.loads((posts / "manifest.json").read_text())
    manifest["about"] |= {"unit": "post", "languages": ["en", "es"]}
    (posts / "manifest.json").write_text(json.dumps(manifest))
    models = f"default,second=bilstm,posts={posts}"
    with serve(models=models, fact_checks=example_index(folder), max_upload_bytes=2 << 20) as server:
        yield server


@pytest.fixture
def page(browser, server):
    with visit(browser, server.url, **DESKTOP) as page:
        yield page

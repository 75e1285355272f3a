"""A service that asks for an API key."""

import json

import pytest
from support.browser import DESKTOP, expect, visit
from support.command import CLAIM
from support.editor import DEBATE, button, claim, export, keep, paste
from support.server import serve

pytestmark = pytest.mark.system

KEY = "a-key-for-this-test"


def test_the_key_is_asked_for_and_never_stored(browser):
    with serve(models="default", api_keys=KEY) as server, visit(browser, server.url, **DESKTOP) as page:
        expect(page.get_by_role("alert")).to_contain_text("needs an API key")
        paste(page, DEBATE)
        for key, outcome in (("wrong", page.get_by_text("did not accept")), (KEY, page.locator("#review"))):
            expect(page.locator("#busy")).to_be_empty()
            page.get_by_label("API key").fill(key)
            button(page, "Use key").click()
            expect(outcome).to_be_visible()
        keep(page, CLAIM, "Ana")
        stored = json.dumps(page.context.storage_state(indexed_db=True))
        assert "Ana" in stored
        assert KEY not in stored + page.url + export(page, "Review file").read_text()
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("needs an API key")
        expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Ana")

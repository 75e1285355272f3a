"""Real Chromium, from the PATH, driven by Playwright."""

import os
import shutil
from contextlib import ExitStack, contextmanager

PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 90_000))
DESKTOP = {"viewport": {"width": 1360, "height": 820}}
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}


def expect(locator):
    """Playwright's own, imported late so that the other tests are collected without it."""
    from playwright import sync_api

    sync_api.expect.set_options(timeout=PATIENCE_MS)
    return sync_api.expect(locator)


@contextmanager
def chromium(beside=None):
    """A thread runs one Playwright, so a second browser is started `beside` the first."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "Chromium is not on the PATH. On Debian: apt-get install chromium"
    with ExitStack() as stack:
        kind = beside.browser_type if beside else stack.enter_context(sync_playwright()).chromium
        yield stack.enter_context(kind.launch(executable_path=program))


@contextmanager
def visit(browser, url, **device):
    """A page that must raise no error, break no content policy and ask no other host for anything."""
    faults = []
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda call: call.url.startswith((url, "blob:")) or faults.append(call.url))
        page.goto(url)
        yield page
    assert not faults, faults

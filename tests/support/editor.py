"""What an editor does on the review page, and the invented texts that they do it with."""

import csv
import io
import json
import re

from support.browser import expect
from support.command import CLAIM, OTHER_CLAIM

THIRD_CLAIM = "The city borrowed $340 million, and its debt has tripled since 2018."
DEBATE = (
    f"[00:00:05] MORENO: Thank you. {CLAIM} I am glad to be here.\n\n"
    f"[00:01:10] O'NEIL: Good evening. {OTHER_CLAIM}\n\n"
    "[00:02:00] WEN: What about the budget?\n\n"
    f"[01:02:03] MORENO: {THIRD_CLAIM} Good night.\n"
)
REPEATED = f"{DEBATE}\n[01:05:00] WEN: {CLAIM}\n"
KEPT, DISMISSED = re.compile(r"\bkept\b"), re.compile(r"\bdismissed\b")
POST_IDS = ("1234567890123456789", "1234567890123456791")
POSTS = f"tweet_id,text\n{POST_IDS[0]},{CLAIM} So sad.\n{POST_IDS[1]},{OTHER_CLAIM}\n"


def long_debate(turns):
    """Two sentences to a turn, of which the second is a claim like no other."""
    names = ("WEN", "MORENO")
    return "\n\n".join(f"{names[n % 2]}: Thank you. Rents rose {n + 2} percent since 2019." for n in range(turns))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def paste(page, text):
    page.get_by_label("Paste a transcript").fill(text)
    button(page, "Find claims").click()


def drop(page, name, text, *others):
    """`others` are more (name, text) to drop at once."""
    script = """(files) => {
      const dropped = new DataTransfer();
      for (const [name, text] of files) dropped.items.add(new File([text], name));
      return dropped;
    }"""
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(script, [(name, text), *others])})


def review(page, text=DEBATE, name="debate.txt"):
    """Drop a file, and wait until its review is on the page and stored."""
    drop(page, name, text)
    expect(page.locator("#title")).to_have_text(name)
    expect(page.locator("#saving")).not_to_have_text("Saving…")


def claim(page, text):
    return page.locator(".claim").filter(has=page.locator(".words", has_text=text))


def name_speaker(page, where, speaker, reach):
    where.click()
    page.locator("#speaker-name").fill(speaker)
    page.get_by_role("radio", name=reach).check()
    button(page, "Set speaker").click()


def keep(page, text, assignee="", note=""):
    card = claim(page, text)
    button(card, "Keep").click()
    card.get_by_label("Assign to").fill(assignee)
    card.get_by_label("Note").fill(note)


def show_list(page, name):
    page.locator("#tabs").get_by_role("button", name=name).click()


def export(page, scope, format=None):
    """The path of the downloaded file."""
    button(page, "Export").click()
    page.get_by_role("radio", name=scope).check()
    if format:
        page.get_by_role("radio", name=format).check()
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value.path()


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


class Held:
    """Keeps the page's next scoring waiting until `release`."""

    def __init__(self, page):
        self._page, self._routes = page, []
        page.route("**/v1/shortlist", lambda route: self._routes.append(route), times=1)

    def release(self):
        while not self._routes:
            self._page.wait_for_timeout(20)
        self._routes.pop().continue_()

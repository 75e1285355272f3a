"""Colleagues' reviews are merged, and what an earlier release stored still opens."""

import json
import re
from pathlib import Path

import pytest
from support.browser import expect
from support.command import CLAIM, OTHER_CLAIM
from support.editor import DISMISSED, KEPT, THIRD_CLAIM, button, claim, drop, export, keep, review, rows, show_list

pytestmark = pytest.mark.system

RELEASED = Path(__file__).with_name("released")
"""A review of `REPEATED`, as the page of 0.2.0 exported it and as it stored it."""
FILE = (RELEASED / "debate.checkworthy.json").read_text()
AT = {one["text"]: one["index"] for one in reversed(json.loads(FILE)["scoring"]["sentences"])}
REPEAT = len(json.loads(FILE)["scoring"]["sentences"]) - 1
RESTORE = """(stores) => new Promise((resolve) => {
  const request = indexedDB.open("checkworthy", 1);
  request.onupgradeneeded = () => Object.keys(stores).forEach((name) => request.result.createObjectStore(name));
  request.onsuccess = () => {
    const transaction = request.result.transaction(Object.keys(stores), "readwrite");
    for (const [, { source }] of stores.bodies) source.bytes = new TextEncoder().encode(source.bytes).buffer;
    for (const [name, records] of Object.entries(stores))
      for (const [key, value] of records) transaction.objectStore(name).put(value, key);
    transaction.oncomplete = () => resolve();
  };
})"""


def marked(*marks):
    return json.dumps(json.loads(FILE) | {"marks": marks})


@pytest.mark.parametrize("kept_in", ["file", "browser"])
def test_a_released_review_opens_whole(page, kept_in):
    if kept_in == "file":
        drop(page, "debate.checkworthy.json", FILE)
    else:
        page.evaluate(RESTORE, json.loads((RELEASED / "indexed-db.json").read_text()))
        page.reload()
        page.get_by_role("link", name="debate.txt").click()
    expect(claim(page, CLAIM)).to_have_class([KEPT, DISMISSED])
    expect(claim(page, OTHER_CLAIM)).to_have_class(DISMISSED)
    expect(claim(page, THIRD_CLAIM).locator(".meta .who")).to_have_text("Dr. Moreno")
    page.locator("#transcript").get_by_text("Good evening.").click()
    expect(page.locator(".claim.open .after")).to_contain_text(OTHER_CLAIM)
    [row] = rows(export(page, "Assignment sheet", "CSV"))
    assert (row["text"], row["assignee"], row["note"], row["times_said"]) == (CLAIM, "Ana", "Which rents?", "2")


def test_review_files_merge_without_the_service_and_disagreements_wait_for_a_choice(page):
    page.route("**/v1/**", lambda route: route.abort())
    ana = marked(
        *(["verdict", AT[text], "kept"] for text in (CLAIM, OTHER_CLAIM)),
        ["note", AT[OTHER_CLAIM], "Ask the ministry."],
        ["assignee", AT[OTHER_CLAIM], "Cy"],
        ["speaker", AT[THIRD_CLAIM], "The mayor"],
    )
    bo = marked(
        ["verdict", REPEAT, "dismissed"],
        ["verdict", AT[OTHER_CLAIM], "kept"],
        ["note", AT[OTHER_CLAIM], "Which year?"],
        ["assignee", AT[OTHER_CLAIM], "cy "],
        ["speaker", AT[THIRD_CLAIM], "A heckler"],
    )
    drop(page, "ana.checkworthy.json", ana, ("bo.checkworthy.json", bo))
    expect(page.locator("#said")).to_contain_text("They disagree on 2 claims.")
    expect(claim(page, THIRD_CLAIM).locator(".meta .who")).to_have_text("Speaker unknown")

    drop(page, "merged.checkworthy.json", export(page, "Review file").read_text())
    expect(button(page, "Merge the two")).to_be_visible()
    page.reload()
    show_list(page, "Disputed")
    expect(claim(page, CLAIM).locator(".disputes li span")).to_have_text(["Kept (ana)", "Dismissed (bo)"])
    button(page, "Choose Kept").click()
    button(page, "Choose The mayor").click()
    expect(page.locator("#disputed-count")).to_have_text("0")
    button(page, "Undo").click()
    expect(page.locator("#disputed-count")).to_have_text("1")
    page.unroute("**/v1/**")
    sheet = {row["text"]: (row["assignee"], row["note"]) for row in rows(export(page, "Assignment sheet", "CSV"))}
    assert sheet == {CLAIM: ("", ""), OTHER_CLAIM: ("Cy", "Ask the ministry.\nWhich year?")}


def test_a_colleagues_file_merges_with_ones_own_review_but_not_with_another_transcript(page):
    review(page, f"WEN: {CLAIM}", "other.txt")
    drop(page, "a.checkworthy.json", FILE, ("b.checkworthy.json", export(page, "Review file").read_text()))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("b.checkworthy.json cannot be merged"))
    drop(page, "mine.checkworthy.json", marked())
    keep(page, THIRD_CLAIM)
    drop(page, "bo.checkworthy.json", marked(["verdict", AT[OTHER_CLAIM], "kept"]))
    button(page, "Merge the two").click()
    expect(page.locator("#kept-count")).to_have_text("2")

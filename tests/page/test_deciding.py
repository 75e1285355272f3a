"""Decisions, and how they last."""

import re
from functools import partial

import pytest
from support.browser import DESKTOP, PHONE, expect, visit
from support.command import CLAIM, OTHER_CLAIM
from support.editor import (
    DEBATE,
    DISMISSED,
    KEPT,
    REPEATED,
    THIRD_CLAIM,
    button,
    claim,
    export,
    keep,
    long_debate,
    name_speaker,
    records,
    review,
    show_list,
)

pytestmark = pytest.mark.system

STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("checkworthy"));
  const count = (name) => done(database.transaction(name).objectStore(name).count());
  const stores = [...database.objectStoreNames].map(count);
  return (await Promise.all(stores)).reduce((a, b) => a + b) + localStorage.length + sessionStorage.length;
}"""


def test_a_whole_review_by_keyboard(page):
    page.get_by_label("Paste a transcript").fill(DEBATE)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#title")).to_be_focused()
    cards = page.locator(".claim")
    page.keyboard.press("k")
    expect(cards.nth(1)).to_be_focused()
    page.keyboard.press("d")
    page.keyboard.press("a")
    page.keyboard.type("Dak")
    page.keyboard.press("Enter")
    page.keyboard.press("n")
    page.keyboard.type("ask duke")
    page.keyboard.press("Escape")
    expect(cards).to_have_class([KEPT, DISMISSED, KEPT])
    expect(cards.nth(2).get_by_label("Assign to")).to_have_value("Dak")
    expect(cards.nth(2).get_by_label("Note")).to_have_value("ask duke")
    expect(page.locator("#progress")).to_have_text("3 of 3 decided")

    page.keyboard.press("u")
    expect(cards.nth(2).get_by_label("Note")).to_have_value("")
    expect(cards.nth(2).get_by_label("Assign to")).to_have_value("Dak")
    page.keyboard.press("u")
    expect(cards.nth(2).get_by_label("Assign to")).to_have_value("")
    expect(cards.nth(2)).to_have_class(KEPT)
    page.keyboard.press("u")
    page.keyboard.press("Control+z")
    expect(cards).to_have_class([KEPT, "claim", "claim"])
    expect(cards.nth(1)).to_be_focused()

    current = page.locator("#transcript [aria-current]")
    page.locator("#timeline").press("End")
    expect(current).to_have_text(THIRD_CLAIM)
    for key in ("t", "ArrowRight", "k"):
        page.keyboard.press(key)
    expect(current).to_have_text("Good night.")
    expect(current).to_have_class(KEPT)
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    show_list(page, "Kept")
    expect(cards.last).to_contain_text(re.compile("Below the threshold.*Good night"))


def test_a_speaker_is_corrected_for_a_turn_or_everywhere_with_undo(page):
    name = partial(name_speaker, page)
    review(page)
    turns = page.locator("#transcript .who")
    name(button(claim(page, THIRD_CLAIM), "MORENO"), "o'neil", "This turn")
    expect(turns).to_have_text(["MORENO", "O'NEIL", "WEN", "O'NEIL"])
    name(turns.nth(1), "Derek O'Neil", "Everywhere")
    name(button(claim(page, CLAIM), "MORENO"), "", "Only this sentence")
    expect(turns).to_have_text(["MORENO", "Speaker unknown", "MORENO", "Derek O'Neil", "WEN", "Derek O'Neil"])
    button(page, "Undo").click()
    page.reload()
    expect(turns).to_have_text(["MORENO", "Derek O'Neil", "WEN", "Derek O'Neil"])
    said = {row["text"]: row for row in records(export(page, "The claims listed", "JSON Lines"))}
    assert said[THIRD_CLAIM]["speaker"] == "Derek O'Neil"
    assert said[OTHER_CLAIM]["context"]["before"][-1]["speaker"] == "Derek O'Neil"


def test_reload_back_forward_and_a_second_file_lose_nothing_and_forgetting_leaves_nothing(page):
    expect(page.get_by_text("keeps it on this device")).to_be_visible()
    review(page)
    page.get_by_role("checkbox", name="O'NEIL").uncheck()
    keep(page, CLAIM, "Ana", "Which rents?")
    page.reload()
    expect(claim(page, CLAIM).get_by_label("Note")).to_have_value("Which rents?")
    expect(claim(page, OTHER_CLAIM)).to_have_count(0)

    review(page, f"WEN: {OTHER_CLAIM}", "second.txt")
    button(claim(page, OTHER_CLAIM), "Dismiss").click()
    name_speaker(page, button(claim(page, OTHER_CLAIM), "WEN"), "Heckler", "This turn")
    page.go_back()
    expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Ana")
    page.go_forward()
    expect(claim(page, OTHER_CLAIM)).to_have_class(DISMISSED)

    button(claim(page, OTHER_CLAIM), "Heckler").click()
    button(page, "Cancel").click()
    page.get_by_role("link", name="Reviews").click()
    reviews = page.locator("#reviews li")
    expect(reviews).to_have_text([re.compile("second.txt.*1 dismissed"), re.compile("debate.txt.*1 kept")])
    page.on("dialog", lambda question: question.accept())
    button(page, "Forget second.txt").click()
    expect(reviews).to_have_count(1)
    assert not re.search("Unemployment|Heckler|second.txt", page.content())
    expect(page.locator("#speaker-name")).to_have_value("")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("not on this device")
    assert page.evaluate(STORED) > 0
    button(page, "Forget all").click()
    expect(reviews).to_have_count(0)
    assert page.evaluate(STORED) == 0


def test_two_tabs_see_each_others_work_and_overwrite_none(page):
    review(page)
    other = page.context.new_page()
    other.goto(page.url)
    keep(page, CLAIM, "Ana")
    claim(other, CLAIM).get_by_label("Note").fill("From the other tab")
    button(claim(other, OTHER_CLAIM), "Dismiss").click()
    expect(claim(page, OTHER_CLAIM)).to_have_class(DISMISSED)
    keep(page, OTHER_CLAIM)
    expect(claim(other, OTHER_CLAIM)).to_have_class(KEPT)
    button(other, "Undo").click()
    expect(other.get_by_text("Not undone")).to_be_visible()

    # A tab that heard nothing, as when the browser had frozen it, still writes only its own decision.
    deaf = page.context.new_page()
    deaf.add_init_script("Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })")
    deaf.goto(page.url)
    expect(claim(deaf, CLAIM)).to_have_class(KEPT)
    claim(page, CLAIM).get_by_label("Assign to").fill("Bo")
    button(claim(deaf, THIRD_CLAIM), "Dismiss").click()
    expect(deaf.locator("#saving")).to_have_text("Saved on this device")
    page.reload()
    expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Bo")
    expect(claim(page, CLAIM).get_by_label("Note")).to_have_value("From the other tab")
    expect(claim(page, OTHER_CLAIM)).to_have_class(KEPT)
    expect(claim(page, THIRD_CLAIM)).to_have_class(DISMISSED)

    page.get_by_role("link", name="Reviews").click()
    page.on("dialog", lambda question: question.accept())
    button(page, "Forget all").click()
    expect(other.locator("#intake")).to_be_visible()


def test_full_storage_is_said_and_the_work_is_saved_once_there_is_room(page, server):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    page.reload()
    review(page, long_debate(20))
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    keep(page, "rose 5 percent", "Ana")
    expect(page.locator("#saving")).to_have_text("Not saved")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    button(page, "Try saving again").click()
    expect(page.locator("#saving")).to_have_text("Saved on this device")
    page.reload()
    expect(claim(page, "rose 5 percent").get_by_label("Assign to")).to_have_value("Ana")


def test_refused_storage_is_said_and_the_work_lasts_while_the_tab_does(browser, server):
    with visit(browser, server.url, **DESKTOP) as page:
        page.add_init_script("indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError') }")
        page.reload()
        expect(page.locator("#not-stored")).to_be_visible()
        review(page)
        expect(page.get_by_role("alert")).to_contain_text("refuses to store")
        keep(page, CLAIM, "Ana")
        review(page, f"WEN: {OTHER_CLAIM}", "second.txt")
        page.go_back()
        expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Ana")
        assert "Ana" in export(page, "Review file").read_text()


def test_a_key_decides_nothing_out_of_sight(page):
    review(page, "\n\n".join([DEBATE] * 12))
    show_list(page, "All claims")
    page.locator(".claim").last.scroll_into_view_if_needed()
    page.keyboard.press("k")
    expect(page.locator(".claim:focus")).to_be_in_viewport()
    expect(page.locator("#kept-count")).to_have_text("0")
    page.keyboard.press("k")
    expect(page.locator("#kept-count")).to_have_text("1")


def test_a_doubtful_change_of_speaker_is_told_until_it_is_settled(page):
    review(
        page, f"MORENO: {CLAIM}\nWEN: No.\nMORENO: Yes.\nman in the 3rd row (shouting): That is a lie.\nWEN: Sit down."
    )
    expect(page.locator("#unsettled")).to_contain_text("no speaker")
    button(page, "Show the next").click()
    expect(page.locator(".claim.open .words")).to_contain_text("That is a lie.")
    page.keyboard.press("s")
    page.keyboard.type("Heckler\n")
    expect(page.locator(".claim.open .meta .who")).to_have_text("Heckler")
    expect(page.locator("#unsettled")).to_be_hidden()


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_a_double_click_decides_once(browser, server, device):
    with visit(browser, server.url, **device) as page:
        review(page, long_debate(6))
        button(page.locator(".claim").first, "Dismiss").dblclick()
        expect(page.locator(".claim")).to_have_class(["claim dismissed", *["claim"] * 5])


def test_what_is_typed_after_keep_is_the_assignee(page):
    review(page)
    button(claim(page, CLAIM), "Keep").dblclick()
    page.keyboard.type("Dakus")
    expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Dakus")
    expect(page.locator("#progress")).to_have_text("1 of 3 decided")


def test_a_decision_covers_the_claims_repeats(page):
    review(page, REPEATED)
    keep(page, CLAIM, "Ana")
    expect(page.locator("#transcript .kept")).to_have_text([CLAIM, CLAIM])
    show_list(page, "All claims")
    both = claim(page, CLAIM)
    for card in both.all():
        expect(card.get_by_label("Assign to")).to_have_value("Ana")
    expect(page.locator("#kept-count")).to_have_text("1")
    button(both.last, "Dismiss").click()
    expect(both).to_have_class([DISMISSED, DISMISSED])

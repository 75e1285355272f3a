import csv
import json
import re

import pytest
from support.browser import PHONE, expect, visit
from support.command import CLAIM, DEBATE, GERMAN, OTHER_CLAIM
from support.server import serve

pytestmark = pytest.mark.system


def paste(page, text):
    page.get_by_label("Paste a transcript").fill(text)
    page.get_by_role("button", name="Find claims").click()


def review(page, text=DEBATE):
    paste(page, text)
    expect(page.locator("#review")).to_be_visible()


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def export(page, scope, format):
    page.get_by_role("button", name="Export").click()
    page.get_by_role("radio", name=scope).check()
    page.get_by_role("radio", name=format).check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.path().read_text(encoding="utf-8-sig").splitlines()


def test_claims_stand_beside_the_transcript_and_can_be_filtered(page):
    review(page)
    claims, transcript = page.locator(".claim"), page.locator("#transcript")
    expect(claims.filter(has_text=CLAIM)).to_contain_text("MORENO")
    expect(page.locator(".speaker")).to_have_text(["MORENO 1", "O'NEIL 1"])
    expect(transcript.locator(".flagged")).to_have_text([CLAIM, OTHER_CLAIM])
    expect(page.locator("#review .meaning")).to_have_text("A score means worth checking, not false.")
    assert claims.first.bounding_box()["x"] + claims.first.bounding_box()["width"] < transcript.bounding_box()["x"]
    assert page.locator(".claimed").get_attribute("d").count("M") == 2

    page.get_by_role("checkbox", name="O'NEIL").check()
    expect(claims.locator(".words")).to_have_text([OTHER_CLAIM])
    page.get_by_label("Filter by word").fill("RÉNTS")
    expect(page.get_by_text("No claim matches")).to_be_visible()
    page.get_by_role("checkbox", name="O'NEIL").uncheck()
    expect(claims.locator(".words")).to_have_text([CLAIM])
    page.get_by_role("button", name="Clear filters").click()
    expect(claims).to_have_count(2)


def test_the_slider_moves_the_flags_and_the_export_follows_it(page):
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator("#title")).to_have_text("sample.txt")
    before = page.locator(".claim").count()
    page.get_by_label("Threshold").fill("0.99")
    rows = [json.loads(line) for line in export(page, "in spoken order", "JSON Lines")]
    assert [row["flagged"] for row in rows] == [row["score"] >= 0.99 for row in rows]
    assert page.locator(".claim").count() == sum(row["flagged"] for row in rows) < before

    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".claim")).to_have_count(before)
    page.get_by_role("checkbox", name="SALAZAR").check()
    listed = page.locator(".claim .words").all_text_contents()
    assert [row["text"] for row in csv.DictReader(export(page, "listed, ranked", "CSV"))] == listed != []


def test_an_open_claim_is_shaded_by_code_point_and_shown_in_context(page):
    text = "Rents 🏠🏠 rose 40 percent since 2019."
    review(page, f"WEN: Good evening.\n\nMORENO: {text} Thank you.")
    with page.expect_response("**/v1/explain") as reply:
        page.locator("#transcript").get_by_text(text).click()
    [result] = reply.value.json()["results"]
    claim = page.locator(".claim.open")
    expect(claim.locator(".word")).to_have_text([word["text"] for word in result["attributions"]])
    expect(claim.locator(".words")).to_have_text(text)
    assert claim.locator(".kept").all_text_contents() == [text[start:end] for start, end in result["reduced"]["spans"]]
    heaviest = max(result["attributions"], key=lambda word: abs(word["weight"]))
    expect(claim.locator(".weights li").first).to_contain_text(heaviest["text"])
    expect(claim.locator("dl")).to_contain_text("WEN: Good evening.")
    assert "attributions" in json.loads(export(page, "in spoken order", "JSON Lines")[1])


def test_markup_in_a_dropped_file_shows_as_text(page):
    markup = "<img src=x onerror=alert(1)>"
    drop(page, f"{markup}.csv", f"speaker,text,{markup}\n{markup},Rents rose {markup} 40 percent.,{markup}\n")
    page.locator("#transcript [data-at]").first.click()
    expect(page.locator(".claim.open .word").first).to_be_visible()
    for place in ("#title", ".speaker", ".claim.open .meta", ".claim.open .words", ".details", "#transcript"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("main img").count() == 0


def test_it_works_by_keyboard(page):
    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    current = page.locator("#transcript [aria-current]")
    tab_to("#text")
    page.keyboard.insert_text(DEBATE)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#title")).to_be_focused()
    tab_to("#timeline")
    page.keyboard.press("End")
    expect(current).to_have_text(OTHER_CLAIM)
    page.keyboard.press("ArrowLeft")
    expect(current).to_have_text(CLAIM)
    tab_to("#transcript")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".claim.open")).to_contain_text(re.compile("Below the threshold.*Thank you"))
    for key in ("Enter", "Escape", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".claim > button").nth(1)).to_have_attribute("aria-expanded", "true")
    expect(page.locator(".claim > button").nth(1)).to_be_focused()


def test_a_phone_shows_one_pane_at_a_time_and_never_scrolls_sideways(browser, server):
    with visit(browser, server.url, **PHONE) as page:
        review(page, DEBATE + f"\nWEN: It is at {'x' * 200} now.")
        expect(page.locator("#transcript")).to_be_hidden()
        page.locator(".claim > button", has_text=CLAIM).tap()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        page.get_by_role("button", name="Show in transcript").tap()
        expect(page.locator("#transcript [aria-current]")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_long_debate_lists_a_page_of_claims_and_reaches_any_of_them(page):
    turns = (f"{name}: Thank you. Rents rose {n} percent since 2019." for n in range(500) for name in ("WEN", "MORENO"))
    drop(page, "long.txt", "\n\n".join(turns))
    expect(page.locator("#summary")).to_contain_text("2,000 sentences")
    expect(page.locator(".claim")).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".claim")).to_have_count(200)
    for jump in (lambda: page.locator("#timeline").press("End"), page.locator("#timeline").click):
        jump()
        expect(page.locator(".claim.open")).to_be_in_viewport()
        expect(page.locator("#transcript [aria-current]")).to_be_in_viewport()


def test_another_model_scores_the_same_text_and_explains_it(page):
    review(page)
    with page.expect_response("**/v1/transcripts") as reply:
        page.get_by_label("Model").select_option("second")
    assert reply.value.json()["model"] == "second"
    expect(page.locator("#threshold-value")).to_have_text(f"{reply.value.json()['threshold']:.2f}")
    expect(page.locator("#busy")).to_be_hidden()
    with page.expect_response("**/v1/explain") as reply:
        page.locator("#transcript").get_by_text(CLAIM).click()
    assert reply.value.json()["model"] == "second"


def test_a_refused_file_leaves_the_results_and_each_refusal_has_its_way_out(page):
    paste(page, GERMAN)
    expect(page.get_by_role("alert")).to_contain_text("German")
    assert "--any-language" not in page.get_by_role("alert").text_content()
    page.get_by_role("button", name="Score it anyway").click()
    expect(page.locator("#transcript")).to_contain_text("Die Mieten")

    drop(page, "empty.txt", "")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    expect(page.locator("#transcript")).to_contain_text("Die Mieten")

    drop(page, "two.csv", "first,Ana's\n" + f"{CLAIM},{OTHER_CLAIM}\n" * 2)
    page.get_by_label("Text column").select_option(label="Ana's (column 2)")
    page.get_by_role("button", name="Use this column").click()
    expect(page.locator("#transcript [data-at]")).to_have_text([OTHER_CLAIM] * 2)


def test_the_key_field_appears_when_the_service_asks_for_one(browser):
    with serve(models="default", api_keys="secret") as server, visit(browser, server.url) as page:
        expect(page.get_by_role("alert")).to_contain_text("needs an API key")
        paste(page, DEBATE)
        for key, outcome in (("wrong", page.get_by_text("did not accept")), ("secret", page.locator("#review"))):
            expect(page.locator("#busy")).to_be_hidden()
            page.get_by_label("API key").fill(key)
            page.get_by_role("button", name="Use key").click()
            expect(outcome).to_be_visible()
        expect(page.locator(".claim")).to_have_count(2)

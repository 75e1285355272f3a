"""The shortlist, the other lists, the filters, and keeping one's place among them."""

import re

import pytest
from support.browser import PHONE, expect, visit
from support.command import CLAIM, OTHER_CLAIM
from support.editor import DEBATE, POSTS, THIRD_CLAIM, button, claim, export, long_debate, records, review, show_list
from support.fact_checks import EXAMPLES

pytestmark = pytest.mark.system


def test_it_opens_on_the_services_shortlist_and_cuts_it_without_scoring_again(page, server):
    text = (EXAMPLES / "debate.txt").read_text()

    def shortlist(**options):
        return server.client.post("/v1/shortlist", json={"text": text, **options}).json()["results"]

    review(page, text)
    page.route("**/v1/shortlist", lambda route: route.abort())
    words, entries = page.locator(".claim .words"), shortlist()
    expect(words).to_have_text([entry["text"] for entry in entries])
    quotes = [entry["quote"]["text"] for entry in entries if len(entry["quote"]["text"]) < len(entry["text"]) - 2]
    assert quotes
    expect(page.locator(".claim .quote")).to_have_text(quotes)
    expect(page.locator(".claim .tag:not(.plain)")).to_have_count(
        sum(e["kind"] not in (None, "other") for e in entries)
    )

    rents = claim(page, "Rents have risen 40 percent")
    expect(rents.locator(".before")).to_contain_text("the city that the mayor just described")
    expect(rents.locator(".checked")).to_contain_text(re.compile("Checked before.*That claim was rated: Mostly true"))
    expect(rents.get_by_role("link")).to_have_attribute("href", "https://example.org/checks/101")

    page.get_by_label("Claims in the shortlist").fill("4")
    page.get_by_role("checkbox", name="MORENO").uncheck()
    expect(words).to_have_text([entry["text"] for entry in shortlist(top=4, without_speakers=["Moreno"])])


def test_a_repeat_is_folded_and_takes_over_when_its_first_speaker_is_left_out(page):
    review(page, f"{DEBATE}\n[01:05:00] WEN: {CLAIM}")
    expect(claim(page, CLAIM)).to_contain_text("Also said once")
    first = claim(page, CLAIM).locator(".meta .who").text_content()
    page.get_by_role("checkbox", name=first).uncheck()
    expect(claim(page, CLAIM).locator(".meta .who")).to_have_text(({"WEN", "MORENO"} - {first}).pop())
    expect(claim(page, CLAIM)).to_contain_text(f"by {first}")
    button(page, "Clear filters").click()
    show_list(page, "All claims")
    expect(claim(page, CLAIM)).to_have_count(2)


def test_an_open_claim_has_a_legend_and_shows_figures_only_on_request(page):
    text = "Rents 🏠🏠 rose 40 percent since 2019."
    review(page, f"7,WEN,Good evening to all of you.\n8,MORENO,{text}\n9,WEN,Thank you very much for that.\n", "a.csv")
    with page.expect_response("**/v1/explain") as reply:
        page.locator("#transcript").get_by_text(text).click()
    [result] = reply.value.json()["results"]
    card = page.locator(".claim.open")
    expect(card.locator(".legend")).to_contain_text("Makes it worth checking")
    expect(card.locator(".word")).to_have_text([word["text"] for word in result["attributions"]])
    expect(card.locator(".words")).to_have_text(text)
    expect(card.locator(".before")).to_contain_text("WEN: Good evening")
    assert not re.search(r"[+−]\d|[Cc]olumn|label|Reduces", card.inner_text())

    button(card, "Show details").click()
    heaviest = max(result["attributions"], key=lambda word: abs(word["weight"]))
    expect(card.locator(".weights li").first).to_contain_text(heaviest["text"])
    expect(card.locator("dl")).to_contain_text("Column 1")

    card.locator(".words").get_by_text("percent").dblclick()
    assert page.evaluate("getSelection().toString().trim()") == "percent"
    expect(card).to_be_visible()


def test_the_word_filter_takes_whole_words_marks_them_and_reaches_below_the_threshold(page):
    ice = "ICE deported 250,000 people in 2018."
    others = "Police prices rose 12 percent in 2019. The café’s taxes rose 30 percent in 2020. I love ice."
    review(page, f"WEN: {ice} {others}")
    search, words = page.get_by_label("Filter by word"), page.locator(".claim .words")
    search.fill("ICE")
    expect(words).to_have_text([ice])
    expect(page.locator("#transcript mark")).to_have_text(["ICE", "ice"])
    button(page, "Show 1 matching sentence below the threshold").click()
    expect(words.locator("mark")).to_have_text(["ICE", "ice"])
    for query, marked in (("cafe's  TAX*", ["café’s taxes"]), ("tax", []), ("250,000", ["250,000"]), ("(.", [])):
        search.fill(query)
        expect(page.locator("#transcript mark")).to_have_text(marked)
    expect(page.get_by_text("No claim here matches")).to_be_visible()


def test_the_threshold_agrees_with_the_scores_shown_and_with_the_export(page):
    review(page, (EXAMPLES / "debate.txt").read_text())
    show_list(page, "All claims")
    shown = page.eval_on_selector_all("#transcript [data-score]", "all => all.map(one => Number(one.dataset.score))")

    def agrees():
        threshold = float(page.locator("#threshold-value").text_content())
        listed = [float(score) for score in page.locator(".claim .score").all_text_contents()]
        return sorted(listed) == sorted(score for score in shown if score >= threshold)

    assert agrees()
    for threshold in sorted({score for score in shown if 0 < score < 1 and score == round(score, 2)})[-4:]:
        page.get_by_label("Threshold").fill(str(threshold))
        assert agrees()
    rows = records(export(page, "All sentences", "JSON Lines"))
    assert [row["flagged"] for row in rows] == [score >= threshold for score in shown]
    button(page, "Reset").click()
    assert agrees()

    # Every score on and beside each step of the slider, and around a model's own threshold.
    disagreements = """async () => {
      const { shownScore, shownThreshold } = await import("./page/common/wording.js");
      const own = 0.24371, steps = Array.from({ length: 99 }, (_, at) => (at + 1) / 100);
      const scores = [...steps, own].flatMap((step) => [-4e-3, -1e-9, 0, 1e-9, 4e-3].map((off) => step + off));
      const reads = (score, step) => Number(shownScore(score, own)) >= Number(shownThreshold(step));
      return [...steps, own].flatMap((step) => scores.filter((score) => reads(score, step) !== score >= step));
    }"""
    assert page.evaluate(disagreements) == []


def test_posts_stand_alone_on_the_page_and_in_the_report(page):
    review(page, POSTS, "posts.csv")
    expect(page.locator("#transcript .turn")).to_have_text([f"{CLAIM} So sad.", OTHER_CLAIM])
    page.locator("#transcript").get_by_text("So sad.").click()
    expect(page.locator(".claim.open .context")).to_have_text([CLAIM, ""])
    button(claim(page, OTHER_CLAIM), "More").click()
    expect(page.locator(".claim.open .context")).to_have_text(["", ""])
    page.get_by_label("Filter by word").fill("unemployment")
    report = export(page, "The claims listed", "HTML").read_text()
    assert "Unemployment" in report
    assert "So sad" not in report


def test_the_list_keeps_its_place(page):
    review(page, long_debate(260))
    show_list(page, "All claims")
    cards = page.locator(".claim")
    expect(cards).to_have_count(100)
    text = cards.nth(60).locator(".words").text_content()
    button(cards.nth(60), "More").click()
    page.locator(".claim.open .before [data-index]").last.click()
    expect(cards.nth(61)).to_contain_text(re.compile("Below the threshold.*Thank you"))
    expect(cards.nth(61)).to_be_in_viewport()
    expect(claim(page, text)).to_be_in_viewport()
    button(cards.nth(61), "Less").click()

    button(page, "Show more").click()
    cards.nth(150).scroll_into_view_if_needed()
    place = cards.nth(150).bounding_box()
    page.get_by_label("Threshold").fill("0.1")
    expect(cards).to_have_count(200)
    assert cards.nth(150).bounding_box() == place

    cards.nth(150).focus()
    for _ in range(8):
        page.keyboard.press("Tab")
        if page.locator("#transcript:focus").count():
            break
    expect(page.locator("#transcript")).to_be_focused()


def test_a_near_miss_on_the_timeline_opens_the_claim_and_a_long_transcript_follows(page):
    filler = "WEN: Thank you.\n\nMORENO: Good evening.\n\n"
    review(page, f"{filler * 1600}WEN: {CLAIM}\n\n{filler * 100}")
    bar = page.locator(".timeline .listed").bounding_box()
    assert bar["width"] >= 5
    page.mouse.click(bar["x"] - 6, bar["y"] + 10)
    expect(page.locator(".claim.open .words")).to_have_text(CLAIM)
    expect(page.locator("#transcript [aria-current]")).to_be_in_viewport()
    expect(page.locator("#transcript-part")).to_have_text("Sentences 3,001 to 3,401")
    button(page, "Show earlier").click()
    expect(page.locator("#transcript span[data-index='2999']")).to_be_in_viewport()


def test_a_phone_shows_one_pane_keeps_export_at_hand_and_never_scrolls_sideways(browser, server):
    with visit(browser, server.url, **PHONE) as page:
        review(page, f"{long_debate(60)}\n\nWEN: It is at {'x' * 200} now. {THIRD_CLAIM}", f"{'long' * 30}.txt")
        expect(page.locator("#transcript")).to_be_hidden()
        button(page, "Filters").tap()
        page.get_by_label("Filter by word").fill("debt")
        button(page, "Filters").tap()
        card = claim(page, THIRD_CLAIM)
        button(card, "Keep").tap()
        expect(card.get_by_label("Assign to")).to_be_visible()
        card.locator(".words").tap()
        button(card, "Show in transcript").tap()
        expect(page.locator("#transcript [aria-current]")).to_be_in_viewport()
        expect(button(page, "Export")).to_be_in_viewport()
        for pane in ("html", "#transcript", "#claims-scroll"):
            assert page.eval_on_selector(pane, "pane => pane.scrollWidth <= pane.clientWidth")
        assert page.evaluate("innerWidth") == PHONE["viewport"]["width"]

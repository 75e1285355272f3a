"""The shortlist, the other lists, the filters, and keeping one's place among them."""

import json
import re

import pytest
from support.browser import PHONE, expect, visit
from support.command import CLAIM, OTHER_CLAIM
from support.editor import (
    DEBATE,
    POSTS,
    THIRD_CLAIM,
    button,
    claim,
    drop,
    export,
    long_debate,
    name_speaker,
    records,
    review,
    show_list,
)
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
    expect(words).to_have_text([entry["text"] for entry in shortlist(top=100) if "MORENO" not in entry["speaker"]][:4])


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


def test_the_word_filter_knows_hyphens_apostrophes_and_scripts_without_spaces(page):
    cases = [
        ("covid 19", "COVID-19 and Covid\u201119, not covid 190", ["COVID-19", "Covid\u201119"]),
        ("health-care", "healthcare, health care, health\u2013care", ["healthcare", "health care", "health\u2013care"]),
        ("dont", "I don\u2019t, don't and don\u02bct", ["don\u2019t", "don't", "don\u02bct"]),
        ("'can'", "We can, they can't", ["can"]),
        ("o'neil", "O\u00b4Neil's plan", ["O\u00b4Neil"]),
        ("1 5", "15, or 1-5", ["1-5"]),
        ("失业率", "去年失业率下降了", ["失业率"]),
        ("gdp", "我国GDP增长", ["GDP"]),
        ("かき", "かぎとかき", ["かき"]),
        ("ภาษี", "ขึ้นภาษีแล้ว", ["ภาษี"]),
        ("بطالة", "انخفضت البَطالة", ["بَطالة"]),
        ("कम", "काम कम है", ["कम"]),
    ]
    script = """async (cases) => {
      const { occurrences, patternFor } = await import("./page/review/search.js");
      const words = (text, { start, end }) => [...text].slice(start, end).join("");
      return cases.map(([query, text]) => occurrences({ text }, patternFor(query)).map((at) => words(text, at)));
    }"""
    assert page.evaluate(script, cases) == [found for _, _, found in cases]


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


def test_a_phone_has_room_for_every_tab_and_for_the_speakers(browser, server):
    names = ["ADAMS", "BAKER", "CLARK", "DAVIS", "EVANS", "FOX"]
    text = "\n\n".join(f"{names[n % 6]}: Rents rose {n + 2} percent since 2019." for n in range(120))
    with visit(browser, server.url, **PHONE | {"viewport": {"width": 320, "height": 740}}) as page:
        review(page, text)
        for tab in page.locator("#tabs button:visible").all():
            expect(tab).to_be_in_viewport(ratio=1)
            assert tab.evaluate("tab => tab.scrollWidth <= tab.clientWidth")
        button(page, "Filters").tap()
        for name in names:
            expect(page.get_by_role("checkbox", name=name)).to_be_in_viewport(ratio=1)


def test_the_list_is_a_few_keys_from_the_filter_however_many_speak(page):
    review(
        page,
        "speaker,text\n" + "".join(f"Member {n},Rents rose {n + 2} percent since 2019.\n" for n in range(20)),
        "a.csv",
    )
    page.get_by_label("Filter by word").press("Enter")
    expect(page.locator(".claim").first).to_be_focused()
    for key in ("/", "Tab", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".speaker input").nth(1)).not_to_be_checked()
    for _ in range(9):
        page.keyboard.press("Tab")
    expect(page.locator("#claims :focus")).to_have_count(1)


def test_the_shortlist_follows_a_moved_threshold(page):
    review(page, (EXAMPLES / "debate.txt").read_text())
    page.get_by_label("Claims in the shortlist").fill("60")
    words = page.locator(".claim .words")
    for threshold in ("0.97", "0.01"):
        show_list(page, "All claims")
        page.get_by_label("Threshold").fill(threshold)
        flagged = set(words.all_text_contents())
        show_list(page, "Shortlist")
        expect(page.get_by_label("Threshold")).to_be_visible()
        listed = set(words.all_text_contents())
        repeats = page.locator(".repeats b").all_text_contents()
        assert listed <= flagged
        assert len(flagged - listed) <= 2 * len(repeats)


def test_a_renamed_speaker_stays_left_out(page):
    review(page)
    page.get_by_role("checkbox", name="O'NEIL").uncheck()
    name_speaker(page, button(page.locator("#transcript"), "O'NEIL"), "Derek", "This turn")
    expect(page.get_by_role("checkbox", name="Derek")).not_to_be_checked()
    expect(claim(page, OTHER_CLAIM)).to_have_count(0)
    button(page, "Undo").click()
    expect(page.get_by_role("checkbox", name="O'NEIL")).not_to_be_checked()


def test_a_sorted_table_shows_no_strangers_as_context(page):
    said = [(40, "WEN", "Good night to you all."), (7, "MORENO", CLAIM), (23, "WEN", "What about the budget?")]
    review(
        page, "index,speaker,start,text\n" + "".join(f"{n},{who},{n * 10},{text}\n" for n, who, text in said), "a.csv"
    )
    button(claim(page, CLAIM), "More").click()
    expect(page.locator(".claim.open .context")).to_have_text(["", ""])


def test_words_have_their_language_and_a_related_fact_check_is_no_verdict(page):
    arabic = "OECD: ارتفعت الإيجارات 40 في المئة."
    review(page, f"WEN: {CLAIM}")
    file = json.loads(export(page, "Review file").read_text())
    columns = {"machine_transcribed_by": "whisper-small", "unsure_figures": "40"}
    file["scoring"]["sentences"][0] |= {"text": arabic, "language": "ar", "columns": columns}
    near = {"id": "1", "claim": "Rents fell.", "rating": "False", "similarity": 0.5, "likely": False, "differences": []}
    file["scoring"]["entries"][0] |= {"quote": None, "fact_checks": [], "closest_fact_checks": [near]}
    drop(page, "arabic.checkworthy.json", json.dumps(file))
    card = claim(page, arabic)
    for words in (card.locator(".words"), page.locator("#transcript .words")):
        expect(words).to_have_attribute("lang", "ar")
        expect(words).to_have_css("direction", "rtl")
    expect(page.locator("#cautions")).to_contain_text("machine-transcribed (whisper-small)")
    expect(card).to_contain_text(re.compile("unsure of: 40.*no verdict on this one.*Rents fell"))
    expect(card).not_to_contain_text("False")
    button(card, "More").click()
    expect(card).to_contain_text("That other claim was rated: False")

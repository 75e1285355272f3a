"""Each review's own bytes and options, and the way out of each refusal."""

import re

import pytest
from support.browser import expect
from support.command import CLAIM, GERMAN, OTHER_CLAIM
from support.editor import DEBATE, POSTS, Held, button, claim, drop, export, keep, paste, review

pytestmark = pytest.mark.system

CAPTIONS = f"1\n00:00:01,000 --> 00:00:04,000\nWEN: {CLAIM}\n\n2\n00:01:05,000 --> 00:01:08,000\nThank you.\n"
SPANISH = (
    "Los alquileres han subido un cuarenta por ciento desde el año pasado, y el gobierno no ha hecho nada. "
    "No hemos construido suficientes viviendas para las familias que viven en esta ciudad."
)


def sentences(page):
    return page.locator("#transcript .words > span")


def test_options_belong_to_the_review_that_they_made(page):
    page.locator("#first-lines").check()
    page.locator("#first-model").select_option("second")
    paste(page, f"{CLAIM} Thank you.\n{OTHER_CLAIM}")
    expect(sentences(page)).to_have_text([f"{CLAIM} Thank you.", OTHER_CLAIM])
    expect(page.locator("#transcript .turn")).to_have_count(2)
    for name, text in (("captions.srt", CAPTIONS), ("plain.txt", f"WEN: {CLAIM} Thank you.")):
        review(page, text, name)
        expect(sentences(page)).to_have_text([CLAIM, "Thank you."])
    expect(page.locator("#model")).to_have_value("default")

    page.get_by_role("link", name="Reviews").click()
    expect(page.locator("#first-lines")).not_to_be_checked()
    page.locator("#first-lines").check()
    review(page, CAPTIONS, "again.srt")
    expect(sentences(page)).to_have_text([CLAIM, "Thank you."])


def test_a_model_of_posts_keeps_a_debates_speakers_and_takes_posts_whole(page):
    page.locator("#first-model").select_option("posts")
    review(page)
    expect(page.locator("#model")).to_have_value("posts")
    expect(page.locator("#transcript .meta").last).to_have_text("MORENO1:02:03")

    review(page, POSTS, "posts.csv")
    keep(page, CLAIM)
    keep(page, OTHER_CLAIM, "Ana")
    page.locator("#model").select_option("posts")
    expect(sentences(page)).to_have_text([f"{CLAIM} So sad.", OTHER_CLAIM])
    expect(page.locator("#said")).to_contain_text("a new review, with 1 of your 2 decisions")
    expect(claim(page, OTHER_CLAIM).get_by_label("Assign to")).to_have_value("Ana")
    page.go_back()
    expect(page.locator("#kept-count")).to_have_text("2")


def test_an_export_and_decisions_during_a_scoring_disturb_nothing(page):
    def model_in_review_file():
        return re.search(r'"scoring":\{"model":"(\w+)"', export(page, "Review file").read_text())[1]

    review(page)
    held = Held(page)
    page.locator("#model").select_option("second")
    with page.expect_request("**/v1/export") as request:
        export(page, "The claims listed", "CSV")
    assert request.value.post_data_json["model"] == "default"
    keep(page, CLAIM, "Ana")
    held.release()
    expect(page.locator("#busy")).to_be_empty()
    assert model_in_review_file() == "second"
    expect(claim(page, CLAIM).get_by_label("Assign to")).to_have_value("Ana")

    Held(page)
    page.locator("#model").select_option("default")
    button(page.locator("#busy"), "Cancel").click()
    expect(page.locator("#model")).to_have_value("second")
    assert model_in_review_file() == "second"


def test_a_review_is_rescored_from_its_own_bytes(page, tmp_path):
    (file := tmp_path / "debate.txt").write_text(DEBATE)
    page.set_input_files("#file", file)
    expect(page.locator("#title")).to_have_text("debate.txt")
    said = sentences(page).all_text_contents()
    file.write_text("WEN: Something else entirely.")
    for model, close in (("second", True), ("default", False)):
        drop(page, "empty.txt", "")
        expect(page.get_by_role("alert")).to_contain_text("empty")
        if close:
            button(page, "Close").click()
        with page.expect_response("**/v1/shortlist") as reply:
            page.locator("#model").select_option(model)
        assert reply.value.json()["model"] == model
        expect(page.locator("#busy")).to_be_empty()
        expect(sentences(page)).to_have_text(said)
        expect(page.locator("#problem")).to_be_hidden()


def test_the_language_notice_names_the_file_and_offers_only_enabled_models(page):
    drop(page, "rede.txt", GERMAN)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("rede.txt looks like German.*No model on this"))
    expect(page.locator("#offers button")).to_have_text(["Score it anyway"])
    assert not re.search("--any|tweets", page.get_by_role("alert").text_content())
    button(page, "Score it anyway").click()
    expect(page.locator("#transcript")).to_contain_text("Die Mieten")
    expect(page.locator("#cautions")).to_contain_text("its scores mean little")
    assert "its scores mean little" in export(page, "All sentences", "HTML").read_text()

    drop(page, "discurso.txt", SPANISH)
    button(page, "Use posts").click()
    expect(page.locator("#title")).to_have_text("discurso.txt")
    expect(page.locator("#model")).to_have_value("posts")


def test_a_file_that_is_too_big_is_told_in_megabytes(page):
    for size, message in ((3 << 20, "big.txt is 3 MB, and this"), (2 << 20, "big.txt is too large: this")):
        page.set_input_files("#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": b"a" * size})
        expect(page.get_by_role("alert")).to_contain_text(f"{message} service takes up to 2 MB.")


def test_the_text_column_can_be_chosen_again(page):
    drop(page, "two.csv", "first,Ana's\n" + f"{CLAIM},{OTHER_CLAIM}\n" * 2)
    page.get_by_label("Column with the text").select_option(label="Ana's (column 2)")
    button(page, "Use this column").click()
    expect(sentences(page)).to_have_text([OTHER_CLAIM] * 2)
    page.get_by_label("Text column").select_option("first")
    expect(sentences(page)).to_have_text([CLAIM] * 2)


def test_a_silent_service_can_be_tried_again_and_the_banner_ends_with_the_fault(page):
    for name, waits in (("first.txt", False), ("second.txt", True)):
        page.route("**/v1/**", lambda route: route.abort())
        drop(page, name, DEBATE)
        expect(page.get_by_role("alert")).to_contain_text("did not answer")
        page.unroute("**/v1/**")
        if waits:
            expect(page.locator("#problem")).to_be_hidden()
        button(page, "Try again").click()
        expect(page.locator("#title")).to_have_text(name)
        expect(page.locator("#problem")).to_be_hidden()


def test_a_paste_has_a_name_and_a_speaker_and_is_tried_again_as_it_is_by_then(page):
    page.locator("#first-name").fill("Budget speech 3.10")
    page.locator("#first-said-by").fill("Ana Moreno")
    page.route("**/v1/shortlist", lambda route: route.abort(), times=1)
    paste(page, CLAIM)
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.get_by_label("Paste a transcript").fill(f"{OTHER_CLAIM} (APPLAUSE)")
    button(page, "Try again").click()
    expect(sentences(page)).to_have_text([OTHER_CLAIM])
    expect(page.locator("#title")).to_have_text("Budget speech 3.10")
    expect(page.locator(".claim .meta .who")).to_have_text("Ana Moreno")
    expect(page.locator("#left-out")).to_contain_text("Left out")
    page.locator("#name").fill("The mayor on jobs")
    page.get_by_role("link", name="Reviews").click()
    expect(page.locator("#reviews bdi")).to_have_text("The mayor on jobs")


def test_the_models_are_those_that_the_service_has_now(page, server):
    before = server.client.get("/v1/models").json()
    page.route("**/v1/models", lambda route: route.fulfill(json=before | {"models": before["models"][:1]}))
    page.reload()
    offered = page.locator("#first-model option")
    expect(offered).to_have_text(["default"])
    page.unroute("**/v1/models")
    page.locator("#first-model").hover()
    expect(offered).to_have_text(["default", "second", "posts"])


def test_the_language_and_the_day_of_the_last_fact_check_can_be_set(page):
    rents = "Rents in Eastfield have risen 40 percent since 2019."
    for day, shown in (("2025-03-12", 1), ("2025-03-11", 0)):
        page.get_by_label("Fact-checks before").fill(day)
        review(page, f"WEN: {rents}", f"{day}.txt")
        expect(page.locator("#cautions")).to_contain_text(day)
        expect(claim(page, rents).locator(".checked li", has_text="2025-03-11")).to_have_count(shown)
        page.get_by_role("link", name="Reviews").click()
    page.get_by_label("Language").select_option("es")
    paste(page, rents)
    expect(page.get_by_role("alert")).to_contain_text("Spanish")

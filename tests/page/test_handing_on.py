"""Exports, and review files from colleagues."""

import json
import re
import shutil
import subprocess

import pytest
from support.browser import DESKTOP, expect, visit
from support.command import CLAIM, OTHER_CLAIM
from support.editor import (
    DEBATE,
    POST_IDS,
    THIRD_CLAIM,
    button,
    claim,
    drop,
    export,
    keep,
    records,
    review,
    rows,
    show_list,
)

from checkworthy.evaluation.labels import read_labels

pytestmark = pytest.mark.system

MARKUP = "<img src=x onerror=alert(1)>"


def test_kept_claims_make_an_assignment_sheet(page):
    review(page)
    keep(page, THIRD_CLAIM, "Ana", f"Ask the treasurer.\n{MARKUP}")
    button(claim(page, OTHER_CLAIM), "Dismiss").click()
    [row] = rows(export(page, "Assignment sheet", "CSV"))
    assert (row["text"], row["assignee"], row["note"]) == (THIRD_CLAIM, "Ana", f"Ask the treasurer.\n{MARKUP}")
    assert (row["speaker"], row["time"], float(row["start_time"])) == ("MORENO", "1:02:03", 3723)
    assert (row["context_before"], row["context_after"]) == ("WEN: What about the budget?", "MORENO: Good night.")
    report = export(page, "Assignment sheet", "HTML").read_text()
    assert all(part in report for part in ("Ana", "Ask the treasurer.", "1:02:03", "What about the budget?"))
    assert MARKUP not in report


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice Calc")
def test_libreoffice_shows_a_sheets_long_ids_times_and_notes_as_they_were(page, tmp_path):
    table = f"tweet_id,start,text\n{POST_IDS[0]},3723.5,{CLAIM}\n{POST_IDS[1]},4000,{OTHER_CLAIM}\n"
    review(page, table, "posts.csv")
    keep(page, CLAIM, "Zoë", "=1+1")
    keep(page, OTHER_CLAIM)
    sheet = shutil.copy(export(page, "Assignment sheet", "Excel"), tmp_path / "sheet.xlsx")
    as_shown = "csv:Text - txt - csv (StarCalc):44,34,76"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", as_shown, sheet], cwd=tmp_path, check=True)
    shown = {row["text"]: row for row in rows(tmp_path / "sheet.csv")}
    assert (shown[CLAIM]["tweet_id"], shown[OTHER_CLAIM]["tweet_id"]) == POST_IDS
    assert [shown[CLAIM][name] for name in ("assignee", "note", "time")] == ["Zoë", "=1+1", "1:02:03"]
    assert float(shown[CLAIM]["start_time"]) == 3723.5


def test_listed_claims_are_exported_in_context_with_a_note_of_the_filter(page):
    review(page)
    show_list(page, "All claims")
    page.get_by_role("checkbox", name="WEN").uncheck()
    page.get_by_role("checkbox", name="O'NEIL").uncheck()
    for scope in ("The claims listed", "All sentences"):
        report = export(page, scope, "HTML").read_text()
        assert all(part in report for part in ("Only MORENO.", "I am glad to be here.", "What about the budget?"))
        assert "Unemployment" not in report
    assert {row["speaker"] for row in records(export(page, "All sentences", "JSON Lines"))} == {"MORENO"}


def test_listed_claims_are_exported_with_their_decisions_and_the_screens_scores(page):
    review(page)
    keep(page, CLAIM, "Ana")
    button(claim(page, OTHER_CLAIM), "Dismiss").click()
    show_list(page, "All claims")
    listed = {row["text"]: (row["decision"], row["assignee"]) for row in rows(export(page, "The claims listed", "CSV"))}
    assert listed == {CLAIM: ("kept", "Ana"), OTHER_CLAIM: ("dismissed", ""), THIRD_CLAIM: ("", "")}
    report = export(page, "The claims listed", "HTML").read_text()
    assert "Dismissed" in report
    assert re.findall(r"score (\d\.\d+)", report) == page.locator(".claim .score").all_text_contents()


def test_opening_the_dialog_with_no_matches_changes_nothing_for_next_time(page):
    review(page)
    page.get_by_label("Filter by word").fill("evening")
    button(page, "Export").click()
    expect(page.get_by_role("radio", name="The claims listed")).to_be_disabled()
    button(page, "Cancel").click()
    button(page, "Clear filters").click()
    button(page, "Export").click()
    expect(page.get_by_role("radio", name="The claims listed")).to_be_checked()


def test_decisions_are_labels_that_the_trainer_reads(page, tmp_path):
    def labels(path):
        return {(one.text, one.label) for one in read_labels(shutil.copy(path, tmp_path / "labels.jsonl"))}

    awkward = '=5 percent of "Zoë’s" rents, he said, rose by $40 in 2019.'
    review(page, f"{DEBATE}\nWEN: {CLAIM}\n\nMORENO: {awkward}")
    show_list(page, "All claims")
    for card, verdict in (
        (claim(page, CLAIM).last, "Dismiss"),
        (claim(page, CLAIM).first, "Keep"),
        (claim(page, OTHER_CLAIM), "Dismiss"),
        (claim(page, awkward), "Keep"),
    ):
        button(card, verdict).click()
    decided = {(CLAIM, 1), (OTHER_CLAIM, 0), (awkward, 1)}
    assert labels(export(page, "Labels")) == decided

    review(page, f"WEN: {THIRD_CLAIM} {CLAIM} {OTHER_CLAIM}", "second.txt")
    keep(page, THIRD_CLAIM)
    keep(page, OTHER_CLAIM)
    button(claim(page, CLAIM), "Dismiss").click()
    # The older review has the newest decision.
    page.go_back()
    expect(page.locator("#title")).to_have_text("debate.txt")
    for verdict in ("Dismiss", "Keep"):
        button(claim(page, CLAIM).first, verdict).click()
    page.get_by_role("link", name="Reviews").click()
    with page.expect_download() as download:
        button(page, "Export all labels").click()
    assert labels(download.value.path()) == {(text, 1) for text in (CLAIM, OTHER_CLAIM, THIRD_CLAIM, awkward)}


def test_a_colleague_opens_a_review_file_and_can_score_it_again(page, browser, server):
    review(page)
    keep(page, CLAIM, "Ana", "Which rents?")
    saved = export(page, "Review file").read_text()
    assert json.loads(saved)["version"] == 1
    with visit(browser, server.url, **DESKTOP) as colleague:
        drop(colleague, "renamed by mail.json", saved)
        expect(colleague.locator("#title")).to_have_text("debate.txt")
        expect(colleague.locator(".claim")).to_have_text(page.locator(".claim").all_text_contents())
        with colleague.expect_response("**/v1/shortlist"):
            colleague.locator("#model").select_option("second")
        expect(colleague.locator("#busy")).to_be_empty()
        expect(claim(colleague, CLAIM).get_by_label("Note")).to_have_value("Which rents?")


def test_a_damaged_review_file_is_refused_with_its_cause(page):
    review(page)
    saved = export(page, "Review file").read_text()
    for cause, spoil in (
        ("newer Checkworthy", lambda file: file.update(version=2)),
        ("sentences[0].score", lambda file: file["scoring"]["sentences"][0].update(score="high")),
        ("review.scoring.sentences.", lambda file: file["scoring"]["sentences"].reverse()),
        ("entries[0].repeats[0]", lambda file: file["scoring"]["entries"][0].update(repeats=[99])),
        ("entries[0].quote", lambda file: file["scoring"]["entries"][0]["quote"].update(text="Never said")),
        ("scoring.contexts", lambda file: file["scoring"]["contexts"].pop()),
        ("more_claims[0]", lambda file: file["scoring"].update(more_claims=[[]])),
        ("marks[0]", lambda file: file.update(marks=[["__proto__", 0, "kept"]])),
        ("settings.list", lambda file: file["settings"].update(list="constructor")),
        ("damaged or cut short", lambda file: file["source"].update(base64="%")),
        ("review.format", lambda file: file.clear()),
    ):
        spoil(file := json.loads(saved))
        drop(page, "spoilt.checkworthy.json", json.dumps(file))
        expect(page.get_by_role("alert")).to_contain_text(cause)
    drop(page, "half.checkworthy.json", saved[:500])
    expect(page.get_by_role("alert")).to_contain_text("half.checkworthy.json cannot be opened")
    page.get_by_role("link", name="Reviews").click()
    expect(page.locator("#reviews li")).to_have_count(1)


def test_markup_and_script_addresses_in_any_field_stay_text(page):
    review(
        page, f"speaker,text,{MARKUP}\n{MARKUP},Rents rose {MARKUP} 40 percent.,javascript:alert(1)\n", f"{MARKUP}.csv"
    )
    file = json.loads(export(page, "Review file").read_text())
    match = dict.fromkeys(("id", "claim", "claimant", "rating", "date"), MARKUP)
    match |= {"url": "javascript:alert(1)", "similarity": 1, "likely": True, "differences": [MARKUP]}
    file["scoring"]["entries"][0]["fact_checks"] = [match]
    file["scoring"]["entries"][0]["closest_fact_checks"] = [match | {"likely": False}]
    file["disagreements"] = [{"field": "note", "index": 0, "answers": [{"value": MARKUP, "from": MARKUP}]}]
    file["marks"] = [["verdict", 0, "kept"], ["note", 0, MARKUP], ["assignee", 0, MARKUP]]
    drop(page, "shared.checkworthy.json", json.dumps(file))
    button(page.locator(".claim.kept"), "More").click()
    for place in (
        "#title",
        ".speaker",
        ".claim .meta",
        ".claim .words",
        ".checked",
        ".closest",
        ".disputes",
        ".details",
        "#transcript",
    ):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator(".claim").get_by_label("Note")).to_have_value(MARKUP)
    assert page.locator("#review a").count() == 0
    page.get_by_role("link", name="Reviews").click()
    expect(page.locator("#reviews")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0

"""Shortlists and assignment sheets, in every format."""

import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from lxml import html
from rich.cells import cell_len
from rich.console import Console

from checkworthy import Context, InputError, Match, Mention, Quote, Result
from checkworthy.reports import Assignment, Report, render
from checkworthy.reports.report import shown_score
from checkworthy.reports.terminal_shortlist import print_shortlist

HOSTILE = '=1+1 <img src=x onerror="alert(1)"> [red]\x1b[2J'
LONG_ID = "1234567890123456789"
MATCH = Match("7", "https://example.org/7", "It cost $4 million.", "Wen", "False", "2024-05-02", 0.8, True)
ENTRY = Result(
    *(9, "And look, it cost $410 million.", 0.9, True, "MORENO", 3723.5),
    columns={"tweet_id": LONG_ID},
    quote=Quote("it cost $410 million.", 10, 31),
    priority=0.8,
    kind="quantity",
    context=Context([Mention(2, "HOST", None, "Why?"), Mention(8, "MORENO", None, "We built it.")], []),
    repeats=[Mention(4, "WEN", 61.0, "It cost $410 million.", "monday.vtt")],
    fact_checks=[replace(MATCH, differences=["The figures differ."])],
)
PLAIN = Result(3, "We tried.", 0.1, False)


def written(results, format, **options):
    return render(results, format, title="debate", model="default", threshold=0.3, **options)


def rows(results, format, **options):
    content = written(results, format, **options)
    if format == "csv":
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    header, *cells = openpyxl.load_workbook(io.BytesIO(content)).active.values
    return [dict(zip(header, row, strict=True)) for row in cells]


def texts(results, path, **options):
    tree = html.fromstring(written(results, "html", **options).decode())
    return [" ".join(node.text_content().split()) for node in tree.xpath(path)]


def printed(results, width):
    console = Console(file=io.StringIO(), width=width)
    print_shortlist(console, Report(results, "", "default", 0.3, shortlist=True))
    return console.file.getvalue()


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_assignment_sheet_has_all_that_a_reporter_needs(format):
    plain, entry = rows([PLAIN, ENTRY], format, assignments=[Assignment(), Assignment("Ana", "=ask\nthe port")])
    assert list(entry)[:4] == ["rank", "quote", "assignee", "note"]
    assert (plain["quote"], entry["quote"], entry["assignee"]) == ("We tried.", "it cost $410 million.", "Ana")
    assert entry["note"] == ("'" if format == "csv" else "") + "=ask\nthe port"
    assert (entry["time"], float(entry["start_time"]), entry["tweet_id"]) == ("1:02:03", 3723.5, LONG_ID)
    assert entry["context_before"] == "HOST: Why?\nMORENO: … We built it."
    assert entry["repeats"] == "WEN, monday.vtt, 0:01:01: It cost $410 million."
    assert entry["fact_checks"] == (
        "Checked before, possibly the same claim: “It cost $4 million.” (Wen, 2024-05-02). "
        "That claim was rated “False”. The figures differ. https://example.org/7"
    )


def test_an_assignment_page_keeps_the_order_given_flagged_or_not():
    options = {"assignments": [Assignment(), Assignment("Ana", "Ask the port")], "note": "Only <MORENO>."}
    assert texts([PLAIN, ENTRY], "//*[@class='claim']", **options) == ["We tried.", "it cost $410 million."]
    [page] = texts([PLAIN, ENTRY], "//body", **options)
    for words in ("Assignee: Ana", "Ask the port", "1:02:03 (3723.5 s)", "Only <MORENO>.", "no verdict on this one"):
        assert words in page
    with pytest.raises(InputError, match="2 assignments for 1"):
        written([ENTRY], "csv", **options)


@pytest.mark.parametrize("url", ["javascript:alert(1)", " https://a.org", "data:text/html,x", "//a.org", None])
def test_archive_text_stays_text_and_only_web_addresses_are_linked(url):
    hostile = Match("1", url, HOSTILE, HOSTILE, HOSTILE, HOSTILE, 0.9, True, differences=[HOSTILE])
    entry = replace(ENTRY, fact_checks=[hostile, MATCH], repeats=[Mention(1, HOSTILE, None, HOSTILE)])
    assert texts([entry], "//a | //img") == ["https://example.org/7"]
    assert "\x1b" not in printed([entry], 500)
    assert printed([entry], 500).count("[red]") == 7
    assert rows([entry], "csv")[0]["repeats"].startswith("'=")


def test_a_quote_from_a_client_cannot_put_words_in_a_speakers_mouth():
    assert rows([replace(ENTRY, quote=Quote("I stole it", 10, 17))], "csv")[0]["quote"] == "it cost"


def test_listed_claims_take_their_context_from_the_transcript():
    transcript = [Result(0, "Why?", 0.1, False, "HOST"), Result(1, "Rents rose.", 0.9, True, "WEN")]
    assert texts(transcript[1:], "//*[@class='context']", transcript=transcript) == ["Before (HOST): Why?"]


def test_posts_have_a_paragraph_each_and_no_neighbours():
    posts = [Result(index, f"Post {index}.", 0.9, True) for index in range(3)]
    table = [replace(post, columns={"id": str(post.index)}) for post in posts]
    for results, options in ((posts, {"posts": True}), (table, {})):
        assert len(texts(results, "//*[@class='turn']", **options)) == 3
        assert texts(results, "//*[@class='context']", **options) == []


def test_more_repeats_than_a_cell_holds_are_cut_with_a_word():
    [row] = rows([replace(ENTRY, repeats=ENTRY.repeats * 2000)], "xlsx")
    assert (row["times_said"], "The cell is full" in row["repeats"]) == (2001, True)


@pytest.mark.parametrize("width", [30, 60, 120])
def test_a_terminal_leads_with_the_quote_and_loses_no_word(width):
    text = printed([ENTRY], width)
    assert text.startswith("1. “it cost $410 million.”")
    assert max(map(cell_len, text.splitlines())) <= width
    assert {"HOST:", "Why?", "look,", "monday.vtt,", "quantity", "differ."} <= set(text.split())


def everywhere(results, **options):
    """What a reader sees in each format that is meant for one."""
    book = openpyxl.load_workbook(io.BytesIO(written(results, "xlsx", **options)))
    sheets = " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)
    return [*texts(results, "//body", **options), sheets, printed(results, 500)]


def test_a_closest_fact_check_is_never_worded_as_the_same_claim():
    entry = replace(ENTRY, fact_checks=[], closest_fact_checks=[replace(MATCH, likely=False)])
    for shown in [*everywhere([entry]), rows([entry], "csv")[0]["closest_fact_checks"]]:
        assert "probably of another claim, and no verdict on this one: “It cost $4 million.”" in shown
        assert "Checked before" not in shown


def test_a_recordings_report_says_once_that_a_machine_heard_it_and_marks_unsure_figures():
    entry = replace(ENTRY, columns={"machine_transcribed_by": "whisper-tiny", "unsure_figures": "$999"})
    for shown in everywhere([entry, replace(entry, index=20)]):
        assert (shown.count("machine-transcribed (whisper-tiny)"), shown.count("$999")) == (1, 2)


def test_arabic_is_marked_as_such_and_runs_from_the_right():
    entry = replace(PLAIN, text="ارتفعت الإيجارات بنسبة 40%.", priority=0.5, language="ar")
    assert texts([entry], "//*[@lang='ar'][@dir='rtl']") == [entry.text]
    sheet = openpyxl.load_workbook(io.BytesIO(written([entry], "xlsx"))).active
    assert (sheet.sheet_view.rightToLeft, sheet["B2"].alignment.readingOrder) == (True, 2)
    assert rows([entry], "xlsx")[0]["language"] == "ar"


def test_a_decision_and_a_desks_details_are_shown_with_the_assignment():
    options = {"assignments": [Assignment(decision="dismissed"), Assignment("Ana", details={"first_said": "May"})]}
    found = [(row["decision"], row["first_said"]) for row in rows([PLAIN, ENTRY], "csv", **options)]
    assert found == [("dismissed", ""), ("", "May")]
    dismissed, assigned = texts([PLAIN, ENTRY], "//li", **options)
    assert ("Dismissed" in dismissed, "Assignee" in dismissed, "First said: May" in assigned) == (True, False, True)
    assert b'"decision": "dismissed"' in written([PLAIN, ENTRY], "jsonl", **options)


@pytest.mark.parametrize(("score", "shown"), [(0.29, "0.29"), (0.2409, "0.24"), (0.2411, "0.241"), (0.999, "0.99")])
def test_a_score_reads_as_much_as_the_threshold_only_if_it_is_flagged(score, shown):
    assert shown_score(score, 0.241) == shown

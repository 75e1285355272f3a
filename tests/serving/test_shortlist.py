import csv
import io
from pathlib import Path

import pytest
from support.replies import CHAT, CLAIM, TRANSCRIPT, lines, refusal, results

from checkworthy import read_transcript
from checkworthy.transcripts import parse_transcript

DEBATE = Path(__file__).parents[2] / "examples" / "debate.txt"
THREE = TRANSCRIPT + "WEN: The city closed 12 schools last year.\n"


def test_the_entries_are_those_of_python(client, default_detector):
    expected = [entry.to_dict() for entry in default_detector.shortlist(read_transcript(DEBATE), top=5)]
    request = {"files": {"file": (DEBATE.name, DEBATE.read_bytes())}, "data": {"top": 5}}
    rows = results(client.post("/v1/shortlist", **request))
    assert len(rows) == 5
    assert rows == [
        row | {name: pytest.approx(row[name], abs=1e-3) for name in ("score", "priority")} for row in expected
    ]
    assert lines(client.post("/v1/shortlist", headers={"accept": "application/x-ndjson"}, **request)) == rows


@pytest.mark.parametrize("route", ["shortlist", "transcripts"])
@pytest.mark.parametrize("place", ["json", "form", "query"])
@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"speaker": "wen"}, {"WEN"}),
        ({"speaker": ["Wen", "Moreno"]}, {"WEN", "MORENO"}),
        ({"without_speakers": ["wen", "moreno"]}, {"OKAFOR"}),
    ],
)
def test_speakers_are_kept_or_left_out(client, route, place, options, kept):
    upload = {"file": ("talk.txt", THREE)}
    request = {
        "json": {"json": {"text": THREE, **options}},
        "form": {"files": upload, "data": options},
        "query": {"files": upload, "params": options},
    }[place]
    assert {row["speaker"] for row in results(client.post(f"/v1/{route}", **request))} == kept


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"speaker": "Nobody"}, "OKAFOR"),
        ({"kind": "gossip"}, "quantity"),
        ({"sort": "x"}, "sort"),
        ({"top": 1001}, "1000"),
    ],
)
def test_a_bad_option_is_told_its_cause(client, options, cause):
    assert cause in refusal(client.post("/v1/shortlist", json={"text": THREE, **options}), 422, "invalid")


def test_one_reply_can_hold_every_sentence_too(client):
    reply = client.post("/v1/shortlist", json={"text": THREE, "top": 1, "transcript": True, "explain": True}).json()
    (entry,), everything = reply["results"], reply["transcript"]
    assert [row["index"] for row in everything] == list(range(5))
    assert entry["priority"] == max(row["priority"] for row in everything)
    assert entry["attributions"]
    assert reply["post_starts"] == []
    assert entry["speaker"] in client.post("/v1/export", json=reply | {"format": "html"}).text

    posts = {"file": ("posts.csv", f"tweet_id,text\n1,{CHAT} {CLAIM}\n2,{CLAIM}\n")}
    assert client.post("/v1/shortlist", files=posts, data={"transcript": True}).json()["post_starts"] == [2]


def test_a_reduced_result_has_a_quote(client):
    (row,) = results(client.post("/v1/reduce", json={"texts": [f"And look, {CLAIM}"]}))
    assert row["text"][row["quote"]["start"] : row["quote"]["end"]] == row["quote"]["text"]
    assert "40 percent" in row["quote"]["text"]


def test_a_report_of_the_top_claims_shows_their_context(client):
    reply = client.post("/v1/transcripts", json={"text": TRANSCRIPT, "top": 2, "context": True}).json()
    assert CHAT not in [row["text"] for row in reply["results"]]
    assert CHAT in client.post("/v1/export", json=reply | {"format": "html"}).text


def test_kept_claims_export_as_an_assignment_sheet(client):
    body = client.post("/v1/shortlist", json={"text": THREE, "top": 2}).json() | {"format": "csv"}
    assignments = [{"assignee": "Desk A", "note": "Ask the housing office"}, {}]
    sheet = client.post("/v1/export", json=body | {"assignments": assignments})
    rows = list(csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig"))))
    assert [row["assignee"] for row in rows] == ["Desk A", ""]
    assert "each" in refusal(client.post("/v1/export", json=body | {"assignments": [{}]}), 422, "invalid")


def test_without_an_index_match_says_so(client):
    assert client.get("/v1/models").json()["fact_checks"] is False
    assert "CHECKWORTHY_FACT_CHECKS" in refusal(
        client.post("/v1/match", json={"texts": [CLAIM]}), 422, "no_fact_checks"
    )


def test_several_transcripts_make_one_list_as_in_python(client, default_detector):
    talks = {"monday.txt": THREE, "friday.txt": f"LUND: Good morning. {CLAIM}\nWEN: Thank you.\n"}
    expected = default_detector.shortlist({name: parse_transcript(text) for name, text in talks.items()})
    rows = results(client.post("/v1/shortlist", files=[("file", pair) for pair in talks.items()]))
    assert [(row["file"], row["index"]) for row in rows] == [(entry.file, entry.index) for entry in expected]
    (rents,) = (row for row in rows if row["text"] == CLAIM)
    assert {rents["file"], rents["repeats"][0]["file"]} == set(talks)
    assert results(client.post("/v1/shortlist", json={"texts": talks})) == rows


def test_files_of_one_name_stay_apart_and_a_bad_one_is_named(client):
    files = [("file", ("talk.txt", TRANSCRIPT)), ("file", ("talk.txt", THREE))]
    assert {row["file"] for row in results(client.post("/v1/transcripts", files=files))} == {"talk.txt", "(2) talk.txt"}
    response = client.post("/v1/shortlist", files=[*files, ("file", ("blank.txt", ""))])
    assert "blank.txt" in refusal(response, 422, "invalid")


def test_the_outline_has_the_claims_after_the_entries_and_every_context(client):
    reply = client.post("/v1/shortlist", json={"text": THREE, "top": 1, "transcript": True, "outline": True}).json()
    listed = [reply["results"][0]["index"], *(index for (index,) in reply["more_claims"])]
    assert (sorted(listed), len(reply["contexts"])) == ([1, 3, 4], 5)
    assert client.post("/v1/export", json=reply | {"format": "csv"}).is_success

import csv
import io
from pathlib import Path

import pytest
from support.replies import CHAT, CLAIM, TRANSCRIPT, lines, refusal, results

from checkworthy import read_transcript
from checkworthy.serving.settings import Settings

DEBATES = Path(__file__).parents[2] / "data" / "transcripts"


def test_text_and_a_file_give_the_same_sentences_with_speakers(client):
    rows = results(client.post("/v1/transcripts", json={"text": TRANSCRIPT}))
    assert [(row["index"], row["speaker"], row["flagged"]) for row in rows] == [
        (0, "MORENO", False),
        (1, "MORENO", True),
        (2, "OKAFOR", False),
        (3, "OKAFOR", True),
    ]
    assert results(client.post("/v1/transcripts", files={"file": ("talk.txt", TRANSCRIPT.encode("utf-16"))})) == rows
    assert results(client.post("/v1/transcripts", files={"text": (None, TRANSCRIPT), "file": ("", b"")})) == rows


@pytest.mark.parametrize("place", ["json", "form", "query"])
def test_top_ranks_and_explain_explains_only_the_flagged(client, place):
    options, upload = {"top": 3, "explain": True}, {"file": ("talk.txt", TRANSCRIPT)}
    request = {
        "json": {"json": {"text": TRANSCRIPT, **options}},
        "form": {"files": upload, "data": {**options, "threshold": ""}},
        "query": {"files": upload, "params": options},
    }[place]
    rows = results(client.post("/v1/transcripts", **request))
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    assert [("attributions" in row, "reduced" in row) for row in rows] == [(True, True), (True, True), (False, False)]


def test_a_stream_keeps_spoken_order_around_the_explanations(client):
    body = {"text": TRANSCRIPT * 12 + f"MORENO: {CHAT}", "explain": True, "model": "bilstm"}
    response = client.post("/v1/transcripts", json=body, headers={"accept": "application/x-ndjson"})
    rows = lines(response)
    assert [row["index"] for row in rows] == list(range(49))
    assert [("reduced" in row) for row in rows] == [row["flagged"] for row in rows]
    assert '"model":"bilstm"' in response.headers["x-checkworthy"]


def test_lines_and_text_column_reach_the_reader(client):
    rows = results(client.post("/v1/transcripts", json={"text": f"{CHAT} {CLAIM}\n{CHAT}", "lines": True}))
    assert [row["text"] for row in rows] == [f"{CHAT} {CLAIM}", CHAT]
    table = {"file": ("table.csv", f"text,other\n{CHAT},{CLAIM}\n")}
    rows = results(client.post("/v1/transcripts", files=table, data={"text_column": "other"}))
    assert [row["text"] for row in rows] == [CLAIM]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"files": {"file": ("talk.txt", b"")}}, "empty"),
        ({"files": {"file": ("talk.xlsx", b"\x00\x01\x02" * 99)}}, "talk.xlsx"),
        ({"files": {"upload": ("talk.txt", TRANSCRIPT)}}, "`file`"),
        ({"files": {"file": ("talk.txt", TRANSCRIPT)}, "data": {"text": CHAT}}, "either"),
        ({"files": {"file": ("talk.txt", TRANSCRIPT)}, "data": {"top": "many"}}, "top"),
        ({"files": {"file": ("talk.txt", TRANSCRIPT)}, "data": {"threshold": "nan"}}, "threshold"),
        ({"files": {"file": (None, "http://127.0.0.1/talk.txt")}}, "upload"),
        ({"json": {"file": "http://127.0.0.1/talk.txt"}}, "file"),
        ({"json": {"text": TRANSCRIPT, "top": 0}}, "top"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, request_, cause):
    assert cause in refusal(client.post("/v1/transcripts", **request_), 422, "invalid")


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=b"])
def test_a_broken_multipart_body_is_refused(client, kind):
    refusal(client.post("/v1/transcripts", content=b"not parts", headers={"content-type": kind}), 400, "malformed")


def test_an_upload_that_was_cut_short_is_refused(client):
    body = f'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n{TRANSCRIPT}'
    response = client.post("/v1/transcripts", content=body, headers={"content-type": "multipart/form-data; boundary=b"})
    refusal(response, 400, "malformed")


def test_text_that_looks_like_a_path_is_only_text(client, tmp_path):
    (path := tmp_path / "talk.txt").write_text(TRANSCRIPT)
    rows = results(client.post("/v1/transcripts", json={"text": str(path), "lines": True}))
    assert [row["text"] for row in rows] == [str(path)]


def test_results_export_to_each_format(client):
    reply = client.post("/v1/transcripts", json={"text": TRANSCRIPT, "explain": True}).json()
    files = {
        kind: client.post("/v1/export", json=reply | {"format": kind}) for kind in ("jsonl", "csv", "xlsx", "html")
    }
    assert lines(files["jsonl"]) == reply["results"]
    assert [row["text"] for row in csv.DictReader(io.StringIO(files["csv"].content.decode("utf-8-sig")))][1] == CLAIM
    assert files["xlsx"].content.startswith(b"PK")
    assert "MORENO" in files["html"].text
    assert files["html"].headers["content-disposition"] == 'attachment; filename="claims.html"'

    reply["results"][1]["attributions"][0]["end"] = 999
    assert "offset" in refusal(client.post("/v1/export", json=reply | {"format": "html"}), 422, "invalid")


@pytest.mark.skipif(not DEBATES.exists(), reason="needs data/")
def test_real_debates_fit_the_default_limits(client):
    debate, archive = DEBATES / "20190912_democratic_debate.tsv", DEBATES / "debates_2020.csv"
    rows = results(client.post("/v1/transcripts", files={"file": debate.open("rb")}, data={"top": 3, "explain": True}))
    assert [bool(row["speaker"] and row["attributions"]) for row in rows] == [True] * 3

    limits, lengths = Settings(), [len(sentence.text) for sentence in read_transcript(debate)]
    assert len(lengths) <= limits.max_explain_texts
    assert sum(lengths) <= limits.max_explain_chars
    assert max(lengths) <= limits.max_explain_text_chars
    assert archive.stat().st_size <= limits.max_upload_bytes
    assert len(read_transcript(archive)) <= limits.max_texts


def test_read_gives_the_sentences_and_what_was_left_out_and_scoring_says_so_too(client):
    upload = {"file": ("talk.txt", TRANSCRIPT + "(APPLAUSE)\n")}
    reply = client.post("/v1/read", files=upload).json()
    assert [said["speaker"] for said in reply["sentences"]] == ["MORENO", "MORENO", "OKAFOR", "OKAFOR"]
    assert ["APPLAUSE" in piece["text"] for piece in reply["left_out_pieces"]] == [True]
    scored = client.post("/v1/shortlist", files=upload).json()
    assert scored["left_out"] == reply["left_out"]
    assert "Left out 1 word" in client.post("/v1/export", json=scored | {"format": "html"}).text
    assert not {"notice", "left_out"} & client.post("/v1/transcripts", json={"text": TRANSCRIPT}).json().keys()


def test_said_by_names_a_speech_and_says_when_it_could_not(client):
    speech = client.post("/v1/transcripts", json={"text": f"{CHAT} {CLAIM}", "said_by": "Ana Wen"})
    assert [row["speaker"] for row in results(speech)] == ["Ana Wen"] * 2
    assert "Ana Wen" in client.post("/v1/shortlist", json={"text": TRANSCRIPT, "said_by": "Ana Wen"}).json()["notice"]


def test_a_recording_is_refused_with_the_command_that_takes_it(client):
    response = client.post("/v1/shortlist", files={"file": ("talk.wav", b"RIFF\x24\0\0\0WAVEfmt " + bytes(100))})
    assert "checkworthy transcribe" in refusal(response, 422, "invalid")

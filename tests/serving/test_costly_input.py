"""Requests within the limits on bytes that could cost far more than their size. Each runs under a cap."""

import io
import socket
import zipfile
from contextlib import contextmanager

import docx
import pytest
from support.replies import CHAT, CLAIM, TRANSCRIPT, claims, lines, refusal, results
from support.server import has_ended, helpers, wait_for

from checkworthy.serving.settings import Settings

LIMITS = Settings()
STREAM = {"accept": "application/x-ndjson"}


def document_of(paragraph, count):
    plain, packed = io.BytesIO(), io.BytesIO()
    docx.Document().save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:body>", b"<w:body>" + paragraph * count))
    return packed.getvalue()


@contextmanager
def client_that_leaves(server, path, **request):
    sent = server.client.build_request("POST", path, **request)
    head = b"".join(b"%s: %s\r\n" % pair for pair in sent.headers.raw)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"POST %s HTTP/1.1\r\n%s\r\n%s" % (path.encode(), head, sent.read()))
        yield


def test_a_document_of_millions_of_empty_paragraphs_is_refused(server, client):
    upload = {"file": ("empty.docx", document_of(b"<w:p/>", 16_000_000))}
    with server.capped(megabytes=600, cpu_seconds=15):
        refusal(client.post("/v1/transcripts", files=upload), 413, "limit")


def test_reading_stops_at_the_limit_on_sentences(server, client):
    with server.capped(megabytes=400, cpu_seconds=30):
        response = client.post("/v1/transcripts", json={"text": "\n".join(claims(74_000))})
    assert f"{LIMITS.max_texts:,}" in refusal(response, 413, "limit")


def test_reading_ends_with_its_client(server):
    def busy():
        return [reader for reader in helpers(server.workers()[0], "files") if reader.status() == "running"]

    assert results(server.client.post("/v1/transcripts", json={"text": TRANSCRIPT}))
    with server.capped(megabytes=400, cpu_seconds=5):
        with client_that_leaves(server, "/v1/transcripts", json={"text": TRANSCRIPT * 10_000}):
            (reader,) = wait_for(busy)
        wait_for(lambda: has_ended(reader))
        wait_for(lambda: server.metric("checkworthy_requests_total", route="/v1/transcripts", status="499"))


@pytest.mark.parametrize(
    ("route", "options", "headers"),
    [
        ("transcripts", {}, {}),
        ("transcripts", {}, STREAM),
        ("transcripts", {"top": 2000}, {}),
        ("shortlist", {"transcript": True}, {}),
    ],
)
def test_a_long_cell_is_not_repeated_past_the_limit_on_replies(server, client, route, options, headers):
    table = {"file": ("row.csv", f"text,notes\n{f'{CHAT} ' * 2000},{'x' * 440_000}\n")}
    with server.capped(megabytes=250, cpu_seconds=15):
        response = client.post(f"/v1/{route}", files=table, data=options, headers=headers)
    assert "CHECKWORTHY_MAX_REPLY_BYTES" in refusal(response, 413, "limit")


def test_a_large_reply_within_the_limit_is_whole_and_is_not_held_in_memory(server, client):
    table = {"file": ("row.csv", f"text,notes\n{f'{CHAT} ' * 1000},{'x' * 100_000}\n")}
    with server.capped(megabytes=80, cpu_seconds=15):
        rows = results(client.post("/v1/transcripts", files=table))
        assert lines(client.post("/v1/transcripts", files=table, headers=STREAM)) == rows
    assert [len(row["columns"]["notes"]) for row in rows] == [100_000] * 1000


@pytest.mark.parametrize("route", ["/v1/score", "/v1/transcripts", "/v1/export", "/api/v2/score/text"])
def test_millions_of_unknown_fields_are_refused_without_being_parsed(server, client, route):
    size = LIMITS.max_upload_bytes if route in ("/v1/transcripts", "/v1/export") else LIMITS.max_body_bytes
    body = b"{%s}" % b",".join(b'"%06x":0' % number for number in range(size // 12))
    with server.capped(megabytes=400, cpu_seconds=4):
        assert "unknown fields" in refusal(client.post(route, content=body), 422, "invalid")


@pytest.mark.parametrize("kind", ["fields", "fields of objects", "attributions"])
def test_so_are_floods_of_faults_inside_an_exported_result(server, client, kind):
    inside = {
        "fields": lambda: b",".join(b'"%06x":0' % number for number in range(2_500_000)),
        "fields of objects": lambda: b",".join(b'"%06x":{}' % number for number in range(1_400_000)),
        "attributions": lambda: b'"attributions":[%s{}]' % (b"{}," * 300_000),
    }[kind]()
    with server.capped(megabytes=400, cpu_seconds=3):
        refusal(client.post("/v1/export", content=b'{"results":[{%s}]}' % inside), 422, "invalid")


@pytest.mark.parametrize("value", [b"[]", b"{}", b"0", b'""'])
def test_so_are_millions_of_values_in_one_field(server, client, value):
    body = b'{"text":"","speaker":[%s0]}' % ((value + b",") * 10_000_000)
    with server.capped(megabytes=400, cpu_seconds=4):
        refusal(client.post("/v1/transcripts", content=body), 413, "limit")


def test_punctuation_inside_texts_is_not_counted_as_values(client):
    body = {"texts": ['"a": [{"b": 1}, \\' * 100] * 300, "model": "missing"}
    refusal(client.post("/v1/score", json=body), 422, "unknown_model")


def test_an_explanation_ends_with_its_client(server, client):
    explainer = server.explainer()
    batches = server.metric("checkworthy_batch_size_count", queue="explain")
    body = {"texts": [f"{CHAT} " + "\u200b " * 9_990] * 19, "any_language": True}
    with server.capped(megabytes=600, cpu_seconds=30):
        with client_that_leaves(server, "/v1/explain", json=body):
            wait_for(lambda: server.metric("checkworthy_batch_size_count", queue="explain") > batches)
        assert results(client.post("/v1/explain", json={"texts": [CLAIM]}))[0]["attributions"]
    assert server.metric("checkworthy_batch_size_count", queue="explain") < batches + 19
    assert explainer.is_running()

import http.client
import json
import pickle

import pytest
from support.replies import CLAIM, claims, refusal, results

from checkworthy.detector import MAX_TEXT_CHARS
from checkworthy.serving.settings import Settings

LIMITS = Settings()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "texts"),
        ([CLAIM], "body"),
        ({"texts": CLAIM}, "texts"),
        ({"texts": [CLAIM, 7]}, "texts.1"),
        ({"texts": [None]}, "texts.0"),
        ({"texts": [CLAIM], "threshold": 2}, "threshold"),
        ({"texts": [CLAIM], "threshold": True}, "threshold"),
        ({"texts": [CLAIM], "treshold": 0.2}, "treshold"),
    ],
)
def test_a_wrong_type_names_its_field(client, body, cause):
    assert cause in refusal(client.post("/v1/score", json=body), 422, "invalid")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON"),
        (b'{"texts": [', "JSON"),
        (b'{"texts": ["\xff"]}', "UTF-8"),
        (b"[" * 100_000, "recursion"),
        (rb'{"texts": ["a \ud83d b"]}', "surrogate"),
        (rb'{"texts": ["a \udc00 b"]}', "surrogate"),
    ],
    ids=["empty", "cut", "latin", "deep", "high surrogate", "low surrogate"],
)
def test_a_body_that_is_not_json_says_why(client, body, cause):
    assert cause in refusal(client.post("/v1/score", content=body), 400, "malformed")


def test_json_is_read_with_a_byte_order_mark_and_curls_default_type(client):
    body = json.dumps({"texts": [CLAIM]}).encode("utf-8-sig")
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert results(client.post("/v1/score", content=body, headers=headers))[0]["flagged"]


def test_a_pickle_is_not_opened(client):
    headers = {"content-type": "application/vnd.bentoml+pickle"}
    response = client.post("/v1/score", content=pickle.dumps({"texts": [CLAIM]}), headers=headers)
    refusal(response, 415, "unsupported_media_type")


@pytest.mark.parametrize("field", ["model", "reducer"])
@pytest.mark.parametrize("name", ["accurate", ".", "someone/some-model", ""])
def test_only_enabled_models_can_be_named(client, field, name):
    response = client.post("/v1/reduce", json={"texts": [CLAIM], field: name})
    assert "default, bilstm" in refusal(response, 422, "unknown_model")


def test_unknown_routes_and_methods_have_the_same_shape(client):
    for path in ("/v1/score/submit", "/v1/schema.json"):
        refusal(client.post(path), 404, "not_found")
    refusal(client.get("/page/%2e%2e/settings.py"), 404, "not_found")
    response = client.get("/v1/score")
    refusal(response, 405, "method_not_allowed")
    assert response.headers["allow"] == "POST"


@pytest.mark.parametrize(
    ("route", "texts", "limit"),
    [
        ("score", ["a"] * (LIMITS.max_texts + 1), LIMITS.max_texts),
        ("score", ["a " * MAX_TEXT_CHARS], MAX_TEXT_CHARS),
        ("attribute", claims(LIMITS.max_explain_texts + 1), LIMITS.max_explain_texts),
        ("reduce", ["a " * LIMITS.max_explain_text_chars], LIMITS.max_explain_text_chars),
        ("explain", [f"{CLAIM} " * 10] * 2000, LIMITS.max_explain_chars),
    ],
    ids=["texts", "length", "texts to explain", "length to explain", "work to explain"],
)
@pytest.mark.parametrize("accept", ["application/json", "application/x-ndjson"])
def test_a_limit_is_named(client, route, texts, limit, accept):
    response = client.post(f"/v1/{route}", json={"texts": texts}, headers={"accept": accept})
    assert f"{limit:,}" in refusal(response, 413, "limit")


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/v1/transcripts", headers={"x-api-key": "first-key", "content-length": 10**10})
    response = connection.getresponse()
    assert response.status == 413
    assert b"CHECKWORTHY_MAX_UPLOAD_BYTES" in response.read()
    connection.close()


def test_a_large_body_of_unstated_length_is_refused(client):
    chunks = (b" " * 2**20 for _ in range(LIMITS.max_body_bytes // 2**20 + 1))
    assert "CHECKWORTHY_MAX_BODY_BYTES" in refusal(client.post("/v1/score", content=chunks), 413, "limit")

"""Settings that would each need a server of their own, on one engine and with no socket."""

import asyncio
import json
from dataclasses import replace

import httpx
import pytest
from support.replies import CHAT, CLAIM, claims, refusal, results

from checkworthy.serving.catalog import Source
from checkworthy.serving.engine import Engine
from checkworthy.serving.gateway import Gateway
from checkworthy.serving.settings import Settings

ONE = {"texts": [CLAIM]}


@pytest.fixture(scope="module")
def loop():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture(scope="module")
def engine(loop):
    engine = Engine(Settings(explain_batch_chars=400, score_threads=1), [Source(None, "default")])
    yield engine
    engine.close()


@pytest.fixture
def post(engine, loop):
    def post(path, settings, address="127.0.0.1", **request):
        gateway = Gateway(settings, bentoml_app=None)
        gateway.engine = engine

        async def app(scope, receive, send):
            async def finishing(message):  # The test transport insists on a finished body.
                await send(message | {"more_body": True} if message["type"] == "http.response.body" else message)

            await gateway(scope | {"server": (address, 3000)}, receive, finishing)
            await send({"type": "http.response.body"})

        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://service")
        return loop.run(client.post(path, **request))

    return post


def test_without_keys_only_a_loopback_address_is_served(post):
    assert "CHECKWORTHY_API_KEYS" in refusal(post("/v1/score", Settings(), "192.0.2.1", json=ONE), 403, "forbidden")
    assert results(post("/v1/score", Settings(), "::1", json=ONE))
    assert results(post("/v1/score", Settings(allow_no_keys=True), "192.0.2.1", json=ONE))


def test_work_past_the_deadline_is_refused_and_ends_a_stream_with_an_error(post):
    body = {"texts": claims(600)}
    refusal(post("/v1/explain", Settings(timeout_seconds=0.01), json=body), 503, "timeout")
    response = post("/v1/explain", Settings(timeout_seconds=2), json=body, headers={"accept": "application/x-ndjson"})
    assert json.loads(response.text.splitlines()[-1])["error"]["code"] == "timeout"


def test_a_body_that_never_ends_is_given_up(post):
    async def body():
        yield b"{"
        await asyncio.Event().wait()

    refusal(post("/v1/score", Settings(body_timeout_seconds=0.01), content=body()), 408, "body_timeout")


def test_a_model_of_posts_gets_lines_unsplit(post, engine, monkeypatch):
    detector = engine.detectors["default"]
    monkeypatch.setattr(detector, "info", replace(detector.info, unit="post"))
    rows = results(post("/v1/transcripts", Settings(), json={"text": f"{CHAT} {CLAIM}\n{CHAT}"}))
    assert [row["text"] for row in rows] == [f"{CHAT} {CLAIM}", CHAT]


def test_an_unforeseen_failure_has_the_one_shape_and_quotes_nothing(post, engine, monkeypatch):
    monkeypatch.setattr(engine.detectors["default"], "probabilities", lambda texts: [float(text) for text in texts])
    assert CLAIM not in refusal(post("/v1/score", Settings(), json=ONE), 500, "internal")

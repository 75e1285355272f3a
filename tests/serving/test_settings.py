"""Settings that would each need a server of their own, on one application and with no socket."""

import asyncio
import json
import signal
import time
from contextlib import suppress
from dataclasses import replace
from threading import Event

import httpx
import pytest
from support.fact_checks import example_index
from support.replies import CHAT, CHECKED, CLAIM, TRANSCRIPT, claims, refusal, results

from checkworthy import Detector, FactChecks
from checkworthy.runtimes.hardware import GpuMemoryError
from checkworthy.shortlist import selection

ONE = {"texts": [CLAIM]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """The service's application, started on a loop of its own, and its settings."""
    with pytest.MonkeyPatch.context() as patch, asyncio.Runner() as loop:
        patch.setenv("BENTOML_HOME", str(tmp_path_factory.mktemp("bentoml")))
        from checkworthy.serving import framework
        from checkworthy.serving.service import SETTINGS, service

        for name, value in {"models": ("default",), "explain_batch_chars": 400, "score_threads": 1}.items():
            patch.setitem(vars(SETTINGS), name, value)
        patch.setattr(signal, "signal", lambda *_: None)  # The test process keeps its own handlers.
        app = framework.Service.to_asgi(service)
        lifespan = app.router.lifespan_context(app)
        loop.run(lifespan.__aenter__())
        yield app, loop, SETTINGS
        loop.run(lifespan.__aexit__(None, None, None))


@pytest.fixture
def engine(running):
    from checkworthy.serving.api.exchange import current_engine

    return current_engine()


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return FactChecks.load(example_index(tmp_path_factory.mktemp("desk")), threads=1)


@pytest.fixture
def indexed(engine, index, monkeypatch):
    monkeypatch.setattr(engine, "fact_checks", index)


@pytest.fixture
def post(running):
    app, loop, settings = running

    def post(path, changed, address="127.0.0.1", **request):
        async def on_the_address(scope, receive, send):
            async def finishing(message):  # The test transport insists on a finished body.
                await send(message | {"more_body": True} if message["type"] == "http.response.body" else message)

            await app(scope | {"server": (address, 3000)}, receive, finishing)
            await send({"type": "http.response.body"})

        client = httpx.AsyncClient(transport=httpx.ASGITransport(on_the_address), base_url="http://localhost:3000")
        with pytest.MonkeyPatch.context() as patch:
            for name, value in changed.items():
                patch.setitem(vars(settings), name, value)
            return loop.run(client.post(path, **request))

    return post


def test_without_keys_only_a_loopback_address_is_served(post):
    assert "CHECKWORTHY_API_KEYS" in refusal(post("/v1/score", {}, "192.0.2.1", json=ONE), 403, "forbidden")
    assert results(post("/v1/score", {}, "::1", json=ONE))
    assert results(post("/v1/score", {"allow_no_keys": True}, "192.0.2.1", json=ONE))


def test_work_past_the_deadline_is_refused_and_ends_a_stream_with_an_error(post):
    body = {"texts": claims(600)}
    refusal(post("/v1/explain", {"timeout_seconds": 0.01}, json=body), 503, "timeout")
    response = post("/v1/explain", {"timeout_seconds": 2}, json=body, headers={"accept": "application/x-ndjson"})
    assert json.loads(response.text.splitlines()[-1])["error"]["code"] == "timeout"


def test_a_body_that_never_ends_is_given_up(post):
    async def body():
        yield b"{"
        await asyncio.Event().wait()

    refusal(post("/v1/score", {"body_timeout_seconds": 0.01}, content=body()), 408, "body_timeout")


def test_a_model_of_posts_gets_lines_unsplit(post, engine, monkeypatch):
    detector = engine.by_language
    monkeypatch.setattr(detector, "info", replace(detector.info, unit="post"))
    rows = results(post("/v1/transcripts", {}, json={"text": f"{CHAT} {CLAIM}\n{CHAT}"}))
    assert [row["text"] for row in rows] == [f"{CHAT} {CLAIM}", CHAT]


def test_an_unforeseen_failure_has_the_one_shape_and_quotes_nothing(post, engine, monkeypatch):
    monkeypatch.setattr(engine.detectors["default"], "assess", lambda texts: [float(text) for text in texts])
    assert CLAIM not in refusal(post("/v1/score", {}, json=ONE), 500, "internal")


def test_a_model_of_posts_can_be_asked_to_keep_a_conversations_speakers(post, engine, monkeypatch):
    detector = engine.by_language
    monkeypatch.setattr(detector, "info", replace(detector.info, unit="post"))
    asked = {"keep_speakers": True, "transcript": True}
    debate = post("/v1/shortlist", {}, json={"text": TRANSCRIPT, **asked}).json()
    assert [row["speaker"] for row in debate["transcript"]] == ["MORENO", "MORENO", "OKAFOR", "OKAFOR"]
    posts = post("/v1/shortlist", {}, json={"text": f"{CHAT} {CLAIM}\n{CHAT}", **asked}).json()
    assert (debate["post_starts"], posts["post_starts"]) == ([], [0, 1])
    quoting = post("/v1/shortlist", {}, json={"text": f"Wen: {CLAIM}\n{CHAT}\nWen: {CLAIM}\n{CHAT}", **asked}).json()
    assert [row["speaker"] for row in quoting["transcript"]][1::2] == [None, None]


def test_match_gives_every_text_its_five_nearest_up_to_a_limit(post, indexed):
    checked, chat = results(post("/v1/match", {}, json={"texts": [CHECKED, CHAT]}))
    assert (len(checked["fact_checks"]), checked["fact_checks"][0]["likely"]) == (5, True)
    assert [match["likely"] for match in chat["fact_checks"]] == [False] * 5
    response = post("/v1/match", {"max_match_texts": 1}, json={"texts": [CHECKED, CHAT]})
    assert "CHECKWORTHY_MAX_MATCH_TEXTS" in refusal(response, 413, "limit")
    refusal(post("/v1/match", {"max_reply_bytes": 500}, json={"texts": [CHECKED]}), 413, "limit")


@pytest.mark.parametrize("route", ["score", "explain", "transcripts", "shortlist"])
def test_other_routes_give_flagged_results_their_likely_matches(post, indexed, route):
    body = {"texts": [CHECKED, CHAT]} if route in ("score", "explain") else {"text": f"{CHECKED} {CHAT}"}
    checked, *others = results(post(f"/v1/{route}", {}, json=body))
    assert [(match["id"], match["likely"]) for match in checked["fact_checks"]] == [("101", True)]
    assert not any(match["likely"] for match in checked["closest_fact_checks"])
    assert not any("fact_checks" in row for row in others)
    assert "fact_checks" not in results(post(f"/v1/{route}", {}, json=body | {"fact_checks": False}))[0]


@pytest.mark.parametrize(("route", "stage"), [("shortlist", "fold"), ("transcripts", "attach")])
def test_folding_and_matching_stop_when_their_request_has_ended(post, indexed, index, monkeypatch, route, stage):
    stopped = Event()

    def endless(*_, progress, **__):
        with suppress(TimeoutError):
            while True:
                progress("Working", 0, 1)
                time.sleep(0.01)
        stopped.set()

    monkeypatch.setattr(selection if stage == "fold" else index, stage, endless)
    refusal(post(f"/v1/{route}", {"timeout_seconds": 1.5}, json={"text": TRANSCRIPT}), 503, "timeout")
    assert stopped.wait(60)


def test_later_fact_checks_can_be_left_out(post, indexed):
    def dates(day):
        (row,) = results(post("/v1/match", {}, json={"texts": [CHECKED], "checked_before": day}))
        return [match["date"] for match in row["fact_checks"]]

    latest = max(dates(None))
    assert max(dates(latest)) < latest
    response = post("/v1/match", {}, json={"texts": [CHECKED], "checked_before": "May"})
    assert "year-month-day" in refusal(response, 422, "invalid")


def test_a_request_that_names_no_model_gets_one_that_knows_its_language(post, engine, monkeypatch):
    other = Detector(engine.detectors["default"].model)
    other.name, other.info = "other", replace(other.info, languages=("es", "de"))
    monkeypatch.setitem(engine._scorers, "other", engine._scorers["default"])
    spanish = "Los alquileres han subido un cuarenta por ciento en la ciudad desde el año pasado, según el informe."
    assert "--model multilingual" in refusal(post("/v1/score", {}, json={"texts": [spanish]}), 422, "language")

    monkeypatch.setattr(engine, "by_language", Detector.among([engine.detectors["default"], other]))
    reply = post("/v1/score", {}, json={"texts": [spanish]}).json()
    assert (reply["model"], reply["results"][0]["language"]) == ("other", "es")
    assert post("/v1/score", {}, json=ONE).json()["model"] == "default"
    assert results(post("/v1/score", {}, json=ONE | {"language": "de"}))[0]["language"] == "de"
    refusal(post("/v1/score", {}, json={"texts": [spanish], "model": "default"}), 422, "language")
    both = post("/v1/transcripts", {}, json={"texts": {"en": TRANSCRIPT, "es": spanish}}).json()
    assert both["model"] == "default + other"
    assert [row["model"] for row in both["results"]] == [*["default"] * 4, "other"]


def test_a_full_gpu_is_named_and_is_worth_another_try(post, engine, monkeypatch):
    def full(texts):
        raise GpuMemoryError("The GPU is out of memory.")

    monkeypatch.setattr(engine.detectors["default"], "assess", full)
    assert "GPU" in refusal(post("/v1/score", {}, json=ONE), 503, "gpu_memory")

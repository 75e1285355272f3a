"""Overload, clients that leave, killed processes and SIGTERM. The tests share a server, which SIGTERM ends."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import psutil
import pytest
from support.fact_checks import example_index
from support.replies import CHAT, CHECKED, CLAIM, claims, refusal, results
from support.server import has_ended, helpers, serve, wait_for

from checkworthy.artifacts.registry import SHIPPED

STREAM = {"accept": "application/x-ndjson"}
ONE = {"texts": [CLAIM]}


@contextmanager
def long_explanation(server, size):
    """The lines of an explanation that has been accepted."""
    with server.client.stream("POST", "/v1/explain", json={"texts": claims(size)}, headers=STREAM) as response:
        assert response.status_code == 200
        yield response.iter_lines()


@contextmanager
def stalled_upload(server, size):
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as connection:
        connection.sendall(b"POST /v1/score HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n\r\n" % (size + 1))
        connection.sendall(b" " * size)
        yield connection


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One worker with small queues, no keys and an index of fact-checks."""
    index = example_index(tmp_path_factory.mktemp("desk"))
    queues = {"explain_queue_requests": 1, "explain_batch_chars": 400, "score_queue_requests": 4}
    memory = dict.fromkeys(["max_body_bytes", "max_upload_bytes", "max_held_bytes"], 300_000)
    with serve(
        "--fact-checks", index.name, cwd=index.parent, models="default", header_timeout_seconds=3, **queues, **memory
    ) as running:
        yield running


def test_the_index_given_to_serve_is_used(server):
    assert server.client.get("/v1/models").json()["fact_checks"] is True
    (row,) = results(server.client.post("/v1/match", json={"texts": [CHECKED]}))
    assert row["fact_checks"][0]["id"] == "101"


def test_cors_is_off_by_default(server):
    response = server.client.post("/v1/score", json=ONE, headers={"origin": "https://desk.example"})
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("host", ["rebound.example", "localhost.example:3000", "127.0.0.1.example", "192.0.2.1"])
def test_without_keys_another_host_name_gets_nothing(server, host):
    assert "localhost" in refusal(server.client.post("/v1/score", json=ONE, headers={"host": host}), 403, "forbidden")
    refusal(server.client.get("/metrics", headers={"host": host}), 403, "forbidden")


@pytest.mark.parametrize("host", ["localhost:8080", "LOCALHOST", "desk.localhost", "[::1]:3000", "127.0.0.1"])
def test_the_services_own_page_may_call_it_under_any_loopback_name(server, host):
    assert results(server.client.post("/v1/score", json=ONE, headers={"host": host, "origin": f"http://{host}"}))


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_without_keys_another_sites_page_may_link_to_the_service_but_not_use_it(server, headers):
    assert "CORS_ORIGINS" in refusal(server.client.post("/v1/score", json=ONE, headers=headers), 403, "forbidden")
    refusal(server.client.get(f"/api/v2/score/text/{CLAIM}", headers=headers), 403, "forbidden")
    assert server.client.get("/", headers=headers).is_success


def test_a_connection_that_never_finishes_its_headers_is_closed(server):
    silent, unfinished, second = (socket.create_connection(("127.0.0.1", server.port), timeout=60) for _ in range(3))
    with silent, unfinished, second:
        second.sendall(b"GET /livez HTTP/1.1\r\nhost: localhost\r\n\r\n")
        assert second.recv(12) == b"HTTP/1.1 200"
        for connection in (unfinished, second):
            connection.sendall(b"POST /v1/score HTTP/1.1\r\nhost: loc")
        for connection in (silent, unfinished, second):
            with suppress(ConnectionResetError):
                while connection.recv(4096):  # It raises TimeoutError if the connection stays open.
                    pass


def test_an_idle_connection_outlasts_the_timeout_on_headers_and_uvicorns_five_seconds(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=5.5) as connection:
        connection.sendall(b"HEAD / HTTP/1.1\r\nhost: localhost\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        with pytest.raises(TimeoutError):
            connection.recv(1)


def test_nothing_listens_but_the_port(server):
    supervisor = psutil.Process(server.process.pid)
    family = [supervisor, *supervisor.children(recursive=True)]
    bound = [one for process in family for one in process.net_connections("inet") if not one.raddr]
    assert {one.laddr.port for one in bound} == {server.port}


def test_a_full_explain_queue_refuses_spares_scoring_and_frees_when_its_client_leaves(server):
    with long_explanation(server, 2000):
        assert "explain queue" in refusal(server.client.post("/v1/reduce", json=ONE), 503, "overloaded")
        assert results(server.client.post("/v1/score", json=ONE))[0]["flagged"]
        assert server.metric("checkworthy_queue_fill_ratio", queue="explain") == 1
    wait_for(lambda: server.metric("checkworthy_requests_total", status="499"))
    assert results(server.client.post("/v1/reduce", json=ONE))[0]["reduced"]
    assert server.metric("checkworthy_batch_size_sum", queue="explain") < 1000
    assert server.metric("checkworthy_refusals_total", model="default", reason="overloaded") == 1


def test_a_flood_gets_right_answers_or_refusals_and_then_recovers(server):
    body = {"texts": [CHAT, *claims(150)]}
    with ThreadPoolExecutor(24) as pool:
        responses = list(pool.map(lambda _: server.client.post("/v1/score", json=body), range(24)))
    assert {response.status_code for response in responses} == {200, 503}
    expected = [row["score"] for row in results(server.client.post("/v1/score", json=body))]
    for response in responses:
        if response.is_success:
            assert [row["score"] for row in results(response)] == pytest.approx(expected, abs=1e-3)
        else:
            refusal(response, 503, "overloaded")


def test_bodies_share_a_memory_budget(server):
    def padded():
        return server.client.post("/v1/score", content=json.dumps(ONE) + " " * 200_000)

    def replies_beside_an_upload():
        """Nothing if the large request took the room first, in which case the upload is the one refused."""
        with stalled_upload(server, 200_000):
            small, large = server.client.post("/v1/score", json=ONE), padded()
        return None if large.is_success else (small, large)

    small, large = wait_for(replies_beside_an_upload)
    assert results(small)
    assert "uploads" in refusal(large, 503, "overloaded")
    wait_for(lambda: padded().is_success)


def test_a_killed_explaining_process_is_replaced_without_losing_the_request_or_readiness(server):
    with long_explanation(server, 20) as rows:
        server.explainer().kill()
        wait_for(lambda: server.metric("checkworthy_explainer_restarts_total"))
        assert server.is_ready()
        assert [json.loads(row)["index"] for row in rows] == list(range(20))
    assert server.metric("checkworthy_explainer_restarts_total") == 1
    assert server.is_ready()


@pytest.mark.system
def test_a_hung_explaining_process_is_replaced_and_reaped(server):
    hung = server.explainer()
    hung.suspend()
    assert results(server.client.post("/v1/explain", json=ONE))[0]["attributions"]
    assert not hung.is_running()


def test_sigterm_finishes_what_was_accepted_and_refuses_the_rest(server):
    family = psutil.Process(server.process.pid).children(recursive=True)
    answered = count()

    def score_until_refused():
        while (response := server.client.post("/v1/score", json=ONE)).is_success:
            next(answered)
        return response

    with stalled_upload(server, 10) as upload, long_explanation(server, 30) as rows, ThreadPoolExecutor() as pool:
        callers = [pool.submit(score_until_refused) for _ in range(3)]
        wait_for(lambda: next(answered) > 20)
        server.process.terminate()
        for caller in callers:
            refusal(caller.result(), 503, "shutting_down")
        refusal(server.client.get("/readyz"), 503, "shutting_down")
        assert server.client.get("/livez").is_success
        assert [bool(json.loads(row)["attributions"]) for row in rows] == [True] * 30
        upload.sendall(b" ")
        assert upload.recv(12) == b"HTTP/1.1 400"
    assert server.process.wait(120) == 0
    assert not psutil.wait_procs(family, 60)[1]
    assert not list((server.folder / "tmp").glob("checkworthy-*"))


@pytest.mark.system
def test_two_workers_share_metrics_and_a_killed_one_comes_back(tmp_path):
    shutil.copytree(SHIPPED / "default", tmp_path / "desk model")
    with serve("--model", "desk=desk model", cwd=tmp_path, workers=2) as server:
        wait_for(lambda: server.log().count('"Ready"') == 2)

        def post_to(worker, route):
            """With the others paused, a new connection can only reach this worker."""
            others = [other for other in server.workers() if other != worker]
            for other in others:
                other.suspend()
            try:
                return httpx.post(f"{server.url}/v1/{route}", json={"texts": [CLAIM, CHAT]}, timeout=300)
            finally:
                for other in others:
                    other.resume()

        first, second = server.workers()
        assert post_to(first, "score").json()["model"] == post_to(second, "score").json()["model"] == "desk"
        orphans = first.children()
        first.kill()
        wait_for(lambda: server.log().count('"Ready"') == 3)
        assert results(post_to(next(worker for worker in server.workers() if worker != second), "score"))

        assert server.metric("checkworthy_sentences_scored_total", model="desk") == 6
        assert server.metric("checkworthy_sentences_flagged_total", model="desk") == 3
        assert server.metric("checkworthy_score_count", model="desk") == 6
        assert server.metric("checkworthy_queue_wait_seconds_count", model="desk", queue="score") == 3

        # A new explaining process must not explain the old model's scores with a newer model.
        manifest = json.loads((tmp_path / "desk model" / "manifest.json").read_text())
        manifest["about"]["version"] = "newer"
        (tmp_path / "desk model" / "manifest.json").write_text(json.dumps(manifest))
        helpers(second, "explainer")[0].kill()
        refusal(post_to(second, "explain"), 503, "shutting_down")
        wait_for(lambda: has_ended(second))

        family = [*orphans, *psutil.Process(server.process.pid).children(recursive=True)]
        server.process.kill()
        wait_for(lambda: all(has_ended(process) for process in family))

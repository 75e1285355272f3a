import json
import re

import httpx
import psutil
import pytest
from support.replies import CLAIM, refusal, results
from support.server import wait_for

POSTS = ["score", "attribute", "reduce", "explain", "match", "read", "transcripts", "shortlist", "export"]
CLAIMBUSTER = ["/api/v2/score/text", "/api/v2/score/text/sentences"]
ROUTES = [
    *(("POST", f"/v1/{name}") for name in POSTS),
    ("GET", "/v1/models"),
    *(("POST", path) for path in CLAIMBUSTER),
    *(("GET", path + "/{text}") for path in CLAIMBUSTER),
]


@pytest.fixture(scope="module")
def stranger(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_that_works_needs_a_key(stranger, method, path):
    for headers in ({}, {"x-api-key": "first-ke"}, {"authorization": "Basic first-key"}, {"x-api-key": b"cl\xe9"}):
        refusal(stranger.request(method, path.format(text="x"), headers=headers), 401, "unauthorized")


def test_the_document_lists_those_routes_as_needing_a_key(stranger):
    paths = stranger.get("/docs.json").json()["paths"]
    listed = {(method.upper(), path) for path in paths for method in paths[path] if paths[path][method]["security"]}
    assert listed == set(ROUTES)


@pytest.mark.parametrize("headers", [{"x-api-key": "second-key"}, {"authorization": "bearer first-key"}])
def test_any_key_works_in_either_header(stranger, headers):
    assert results(stranger.post("/v1/score", json={"texts": [CLAIM]}, headers=headers))


@pytest.mark.parametrize("path", ["/livez", "/readyz", "/metrics", "/docs.json", "/docs", "/schema.json"])
def test_probes_stay_open(stranger, path):
    assert stranger.get(path).status_code == 200


def test_the_page_and_its_files_come_with_a_strict_policy(stranger):
    page = stranger.get("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    files = re.findall(r'(?:src|href)="/?(page/[^"]+)"', page.text)
    assert {stranger.get(f"/{file}").status_code for file in files} == {200}


def test_only_listed_origins_get_cors(stranger):
    asking = {"access-control-request-method": "POST", "access-control-request-headers": "x-api-key,content-type"}
    for origin, allowed in (("https://desk.example", "https://desk.example"), ("https://other.example", None)):
        response = stranger.options("/v1/score", headers={"origin": origin, **asking})
        assert response.headers.get("access-control-allow-origin") == allowed


def test_no_text_reaches_the_log_the_metrics_or_a_file(server, client):
    word = "Zanzibarquux"
    text = f"{word} spent 40 million dollars in 2019."
    client.get(f"/api/v2/score/text/{text}?{word}")
    client.get(f"/{word}")
    client.post("/v1/explain", json={"texts": [text]})
    client.post("/v1/score", json={"texts": text, word: 1})
    client.post("/v1/score", json={"texts": [text], "model": word})
    client.post("/v1/transcripts", files={"file": (f"{word}.srt", f"1\n00:00 --> {word}\n{text}")})
    client.post("/v1/transcripts", files={"file": (f"{word}.xlsx", text.encode() * 40_000)})
    client.post("/v1/score", json={"texts": [text]}, headers={"x-request-id": "last-one"})

    wait_for(lambda: "last-one" in server.log())
    last = json.loads(server.log().splitlines()[-1])
    assert {"request_id": "last-one", "route": "/v1/score", "status": 200, "texts": 1}.items() <= last.items()
    kept = [client.get("/metrics").content, *(file.read_bytes() for file in server.folder.rglob("*") if file.is_file())]
    assert not any(secret in content for content in kept for secret in (word.encode(), b"first-key"))


def test_the_explaining_process_has_a_lower_priority_and_no_port(server):
    (worker,) = server.workers()
    explainer = server.explainer()
    assert explainer.nice() > worker.nice()
    assert not explainer.net_connections("inet")
    listening = [entry.laddr for entry in worker.net_connections("inet") if entry.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]

"""Two replicas of the service on one desk."""

import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

import httpx
import pytest
from support.newsroom import CHAT, CRIME, HOSPITALS, RENTS, SCHOOLS, Stream, webhook
from support.server import PATIENCE, serve, wait_for

from checkworthy.desk import Desk

SMALL = {"models": "default", "explanations": "false"}
_DAYS = count(1)


@pytest.fixture(scope="module")
def room(new_location):
    location = new_location()
    with ExitStack() as stack:
        desk, hook = stack.enter_context(Desk(location)), stack.enter_context(webhook(500))
        keys = {name: desk.invite(name) for name in ("Ana", "Ben")}
        settings = {"api_keys": "scoring-key", "desk_webhook": hook.url, "wait": False, **SMALL}
        one, two = (stack.enter_context(serve("--desk", location, **settings)) for _ in range(2))
        wait_for(lambda: one.is_ready() and two.is_ready())
        ana, ben = (
            stack.enter_context(
                httpx.Client(
                    base_url=f"{server.url}/v1/desk", headers={"x-api-key": key}, timeout=PATIENCE, trust_env=False
                )
            )
            for server, key in zip((one, two), keys.values(), strict=True)
        )
        yield SimpleNamespace(desk=desk, hook=hook, keys=keys, one=one, two=two, ana=ana, ben=ben)


def ok(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()


def refusal(reply, status):
    assert reply.status_code == status, reply.text
    return reply.json()["error"]["message"]


def add(client, text, **fields):
    day = next(_DAYS)
    fields = {"date": f"2026-{1 + day // 28:02}-{1 + day % 28:02}"} | fields
    return ok(client.post("/transcripts", files={"file": (f"{day}.txt", text)}, data=fields))


def claims(client, **query):
    return ok(client.get("/claims", params=query))["results"]


def test_a_transcript_added_to_one_replica_is_on_the_other(room):
    text = f"MORENO: {CHAT} {RENTS}\n\nO'NEIL: Good evening. {HOSPITALS}\n\nMORENO: {RENTS}\n"
    added = add(room.ana, text, title="The <b>debate</b>", date="2 May 2025")
    assert (added["added"], added["added_by"], added["date"]) == (True, "Ana", "2025-05-02")
    assert ok(room.ben.post("/transcripts", json={"text": text})) == added | {"added": False}
    assert added["id"] in [one["id"] for one in ok(room.ben.get("/transcripts"))["results"]]

    opened = ok(room.ben.get(f"/transcripts/{added['id']}"))
    ids = {one["text"]: one["claim_id"] for one in opened["sentences"]}
    assert len(opened["contexts"]) == len(opened["sentences"]) == 5
    (rents,) = claims(room.ben, search="rent", speaker="moreno", transcript=added["id"])
    assert rents["id"] == ids[RENTS] != ids[HOSPITALS]
    assert (rents["text"], rents["speaker"], rents["first_said"]) == (RENTS, "MORENO", "2025-05-02")
    assert rents["quote"]["text"] in RENTS
    assert [(said["title"], said["text"]) for said in rents["repeats"]] == [("The <b>debate</b>", RENTS)]

    first = ok(room.ben.get("/claims", params={"transcript": added["id"], "top": 1}))
    rest = claims(room.ana, transcript=added["id"], cursor=first["next"])
    assert [one["id"] for one in first["results"] + rest] == [one["id"] for one in opened["claims"]]
    trends = ok(room.ana.get("/trends", params={"until": "2025-05-02"}))
    assert [(one["id"], one["count"], one["before"]) for one in trends["most_said"]] == [(rents["id"], 2, 0)]

    corrected = ok(room.ana.patch(f"/transcripts/{added['id']}", json={"title": "Debate", "speakers": {"3": "LEE"}}))
    assert corrected["title"] == "Debate"
    assert [one["text"] for one in claims(room.ben, speaker="Lee")] == [HOSPITALS]
    apart = ok(room.ana.post(f"/claims/{rents['id']}/split", json={"transcript_id": added["id"], "index": 4}))
    assert ok(room.ben.post(f"/claims/{rents['id']}/join", json={"claim_id": apart["id"]}))["times_said"] == 2
    assert ok(room.ben.post("/claims", json={"transcript_id": added["id"], "index": 0}))["text"] == CHAT

    ok(room.ben.delete(f"/transcripts/{added['id']}"))
    assert "no transcript" in refusal(room.ana.get(f"/transcripts/{added['id']}"), 404)
    assert "no claim" in refusal(room.ana.patch(f"/claims/{rents['id']}", json={"note": "x"}), 404)


def test_of_two_edits_at_once_one_wins_and_the_other_is_told(room):
    (claim,) = claims(room.ana, transcript=add(room.ana, f"LEE: {CRIME}")["id"])
    path, seen = f"/claims/{claim['id']}", None
    with ThreadPoolExecutor(2) as pool:
        for turn in range(5):
            edits = [{"note": f"=who {who} {turn}", "expected": {"note": seen}} for who in ("Ana", "Ben")]
            replies = list(pool.map(lambda client, edit: client.patch(path, json=edit), (room.ana, room.ben), edits))
            assert sorted(reply.status_code for reply in replies) == [200, 409]
            seen = next(edit["note"] for edit, reply in zip(edits, replies, strict=True) if reply.status_code == 200)
            assert ok(room.ben.get(path))["note"] == seen
    kept = ok(room.ben.patch(path, json={"decision": "kept", "assignee": "Ana", "expected": {"decision": None}}))
    assert (kept["decided_by"], kept["note"]) == ("Ben", seen)

    sheet = room.ana.get("/claims", params={"decision": "kept", "assignee": "ana", "format": "csv"})
    (row,) = csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig")))
    assert (row["id"], row["text"], row["assignee"], row["note"]) == (claim["id"], CRIME, "Ana", f"'{seen}")
    assert {"text": CRIME, "label": 1} in map(json.loads, room.ana.get("/labels").text.splitlines())
    assert ok(room.ben.patch(path, json={"assignee": None}))["assignee"] is None
    assert (
        room.one.metric("checkworthy_desk_conflicts_total") + room.two.metric("checkworthy_desk_conflicts_total") >= 5
    )


def test_events_cross_replicas_and_resume_with_none_missed(room):
    start = ok(room.ben.get("/me"))["last_event_id"]
    with Stream(room.two.url, room.keys["Ben"]) as stream:
        added = add(room.ana, f"LEE: {SCHOOLS}")
        assert stream.next()[1:] == (
            "transcript",
            {key: added[key] for key in added.keys() - {"added", "disagreements"}},
        )
        (claim,) = claims(room.ana, transcript=added["id"])
        ok(room.ana.patch(f"/claims/{claim['id']}", json={"decision": "dismissed"}))
        last, kind, data = stream.next()
        assert (kind, data["member"], data["claim"]["decision"]) == ("claim", "Ana", "dismissed")
    for number in range(60):
        room.desk.decide(claim["id"], note=str(number))
    with Stream(room.one.url, room.keys["Ben"], after=last) as stream:
        assert [stream.next()[0] for _ in range(60)] == list(range(last + 1, last + 61))
    ok(room.ana.delete(f"/transcripts/{added['id']}"))
    with Stream(room.two.url, room.keys["Ben"], after=start) as stream:
        assert stream.next()[1:] == ("forgotten", {"id": added["id"]})
    with Stream(room.two.url, room.keys["Ben"], after=10**9) as stream:
        assert stream.next()[:2] == (last + 61, "reset")


def test_a_watch_tells_its_member_and_the_webhook_and_never_holds_up_an_add(room):
    watch = ok(room.ben.post("/watches", json={"search": "ferries", "name": "<!channel> & boats"}))
    said = "The city bought 14 ferries for 80 million dollars in 2020."
    room.hook.open.clear()
    with Stream(room.one.url, room.keys["Ana"]) as hers, Stream(room.one.url, room.keys["Ben"]) as his:
        add(room.ana, f"LEE: {said}")
        assert his.next()[1:] == ("watch", {"id": watch["id"]})
        assert hers.next()[1] == "transcript"
    assert not room.hook.taken
    room.hook.open.set()
    (alert,) = wait_for(lambda: room.hook.taken)
    assert said in alert["text"]
    assert "&lt;!channel&gt; &amp; boats" in alert["text"]

    assert ok(room.ana.get("/watches"))["results"] == []
    refusal(room.ana.delete(f"/watches/{watch['id']}"), 404)
    assert ok(room.ben.get("/watches"))["results"] == [watch | {"new_hits": 1}]
    assert [one["text"] for one in claims(room.ben, watch=watch["id"], unseen=True)] == [said]
    ok(room.ben.post(f"/watches/{watch['id']}/seen"))
    assert claims(room.ben, watch=watch["id"], unseen=True) == []
    ok(room.ben.delete(f"/watches/{watch['id']}"))


def test_a_feed_goes_on_across_replicas_and_a_retry_adds_nothing(room):
    opened = ok(room.ana.post("/live", json={"title": "Tonight", "feed": "studio 1"}))
    assert ok(room.ben.post("/live", json={"feed": "studio 1"}))["id"] == opened["id"]
    path = f"/live/{opened['id']}"
    lines = ["MORENO: Good evening. The port handled", "7 million tons of grain in 2018.", "O'NEIL: That is simply"]
    with Stream(room.two.url, room.keys["Ben"]) as stream:
        for number, line in enumerate(lines, 1):
            sender, other = (room.ana, room.ben) if number % 2 else (room.ben, room.ana)
            assert ok(sender.post(path, json={"number": number, "text": line}))["added"]
            assert not ok(other.post(path, json={"number": number, "text": line}))["added"]
        assert "other text" in refusal(room.ana.post(path, json={"number": 3, "text": "Else"}), 409)
        assert "number 4" in refusal(room.ana.post(path, json={"number": 9, "text": "Later"}), 409)
        heard = []
        while not heard or not heard[-1]["text"].endswith("simply"):  # Only the silence gives the last one.
            heard += stream.next("sentences")[2]["sentences"]
    assert [one["index"] for one in heard] == list(range(len(heard)))
    assert " ".join(one["text"] for one in heard) == re.sub(r"[A-Z']+: ", "", " ".join(lines))
    assert [heard[0]["speaker"], heard[-1]["speaker"]] == ["MORENO", "O'NEIL"]
    ended = ok(room.ben.post(path, json={"number": 4, "text": "MORENO: Good night.", "final": True}))
    assert (ended["live"], ended["sentence_count"]) == (False, len(heard) + 1)
    assert "not live" in refusal(room.ana.post(path, json={"number": 5, "text": "More"}), 409)


def test_every_route_refuses_a_missing_scoring_or_revoked_key(room):
    paths = room.one.client.get("/docs.json").json()["paths"]
    routes = [
        (method, path.replace("{id}", "x")) for path in paths if path.startswith("/v1/desk") for method in paths[path]
    ]
    assert len(routes) >= 21
    gone = room.desk.invite("Gus")
    with httpx.Client(base_url=room.two.url, timeout=PATIENCE, trust_env=False) as client:
        assert ok(client.get("/v1/desk/me", headers={"authorization": f"Bearer {gone}"}))["member"] == "Gus"
        assert ok(client.get("/v1/models", headers={"x-api-key": gone}))["desk"]
        with Stream(room.two.url, gone) as stream:
            room.desk.revoke("gus")
            assert stream.next() is None
        refusal(client.get("/v1/models", headers={"x-api-key": gone}), 401)
        for method, path in routes:
            for headers in ({}, {"x-api-key": "scoring-key"}, {"x-api-key": gone}, {"x-api-key": "cwd_"}):
                refusal(client.request(method, path, headers=headers, json={}), 401)
            refusal(client.request(method, path, params={"key": room.keys["Ana"]}), 401)
        ok(client.post("/v1/score", json={"texts": [RENTS]}, headers={"x-api-key": "scoring-key"}))


@pytest.mark.parametrize(
    ("method", "path", "body", "message"),
    [
        ("GET", "/claims?since=03/04/2026", None, "year-month-day"),
        ("GET", "/claims?cursor=99999999999999999999999", None, "cursor"),
        ("GET", "/claims?sort=repeats&cursor=9999999999999.1", None, None),
        ("GET", "/claims?decision=maybe", None, "kept, dismissed, none"),
        ("GET", "/claims?speaker=Nobody", None, "No speaker matches"),
        ("GET", "/claims?serach=rents", None, "serach"),
        ("GET", "/claims?meaning=true", None, "needs words"),
        ("GET", "/claims?search=%00\") OR * NEAR( ' & | !:*", None, None),
        ("GET", "/trends?since=0001-01-01&until=9999-12-31", None, None),
        ("GET", "/transcripts?cursor=next", None, "cursor"),
        ("POST", "/transcripts", {"text": RENTS, "date": "soon"}, "year-month-day"),
        ("POST", "/transcripts", {"text": '{"format": "checkworthy-desk", "version": 1}'}, "desk add"),
        ("POST", "/transcripts", {"text": '{"format": "checkworthy-review", "version": 1'}, "cut short"),
        ("POST", "/watches", {"search": "?!"}, "needs words"),
        ("POST", "/live", {"model": "nothing"}, "nothing"),
    ],
)
def test_odd_input_is_answered_or_refused_with_its_cause(room, method, path, body, message):
    reply = room.ana.request(method, path, json=body)
    assert message in refusal(reply, 422) if message else ok(reply)


def test_the_log_has_no_key_no_text_and_no_webhook(room):
    add(room.ana, "LEE: The zeppelin works employed 900 people in 1931.")
    assert claims(room.ana, search="zeppelin")
    log = room.one.log() + room.two.log()
    assert "/v1/desk/claims" in log
    assert not re.search(f"{room.keys['Ana']}|zeppelin|s3cret|A request failed", log)

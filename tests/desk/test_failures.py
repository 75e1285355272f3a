"""Kills, a full disk and a database that restarts. Nothing that was acknowledged may be lost, or be there in part."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest
import sqlalchemy as sa
from support.newsroom import CHAT, CRIME, RENTS, Stream, add, claim_of, kill
from support.server import serve, wait_for

from checkworthy.desk import DatabaseError, Desk

SMALL = {"models": "default", "explanations": "false"}
LENGTH = 40


def sentence(number):
    return f"The district of Eastfield built {number + 100} new homes last year."


def test_a_killed_service_loses_nothing_that_it_acknowledged_and_its_feed_goes_on(desk, location):
    add(desk, "2026-05-01", f"LEE: {CRIME}")
    claim = claim_of(desk, CRIME).id
    done = {"adds": [], "notes": [], "pieces": []}

    def keep_sending(name, request):
        with suppress(httpx.TransportError):
            for number in count(1):
                done[name].append(request(number).raise_for_status().json())

    def piece(number):
        return server.client.post(f"/v1/desk/live/{feed}", json={"number": number, "text": f"LEE: {sentence(number)}"})

    def transcript(number):
        text = f"MORENO: {RENTS} This is meeting number {number}. " + f"{CHAT} " * (LENGTH - 2)
        return server.client.post("/v1/desk/transcripts", json={"text": text})

    def note(number):
        return server.client.patch(f"/v1/desk/claims/{claim}", json={"note": str(number)})

    with serve("--desk", location, **SMALL) as server, ThreadPoolExecutor(3) as pool, Stream(server.url) as stream:
        # With no members it opens here, and to nobody whom a proxy or a web page brings.
        for header, status in [("x-forwarded-for", 401), ("host", 401), ("x-api-key", 401), ("origin", 403)]:
            assert server.client.get("/v1/desk/me", headers={header: "news.example"}).status_code == status
        feed = server.client.post("/v1/desk/live", json={"feed": "studio"}).json()["id"]
        senders = [pool.submit(keep_sending, *work) for work in zip(done, (transcript, note, piece), strict=True)]
        try:
            wait_for(lambda: min(map(len, done.values())) >= 5 or any(sender.done() for sender in senders))
        finally:
            kill(server)
        assert [sender.result() for sender in senders] == [None] * 3
        heard = list(iter(stream.next, None))

    added = [one for one in desk.transcripts() if one.title == "Untitled"]
    assert {one["id"] for one in done["adds"]} <= {one.id for one in added}
    assert {len(desk.transcript(one.id).sentences) for one in added} == {LENGTH}
    assert claim_of(desk, RENTS).times_said == len(added)
    assert int(desk.claim(claim).note) - len(done["notes"]) in (0, 1)

    with serve("--desk", location, **SMALL) as server, Stream(server.url, after=heard[-1][0]) as stream:
        assert server.client.post("/v1/desk/live", json={"feed": "studio"}).json()["id"] == feed
        last = len(done["pieces"]) + 3
        for number in range(last - 4, last + 1):
            piece(number).raise_for_status()
        assert not server.client.patch(f"/v1/desk/transcripts/{feed}", json={"live": False}).json()["live"]
        while (heard[-1][1], heard[-1][2].get("id"), heard[-1][2].get("live")) != ("transcript", feed, False) or (
            heard[-1][0] < desk.roll()[1]
        ):
            heard.append(stream.next())
        said = [one["text"] for _, kind, data in heard if kind == "sentences" for one in data["sentences"]]
        assert said == list(map(sentence, range(1, last + 1)))
        assert [event[0] for event in heard] == list(range(heard[0][0], heard[-1][0] + 1))

        server.process.terminate()  # An open stream must not hold up the drain.
        assert stream.next() is None
        server.process.wait(120)


def test_a_process_killed_in_the_middle_of_an_add_leaves_no_part_of_it(desk, location):
    program = (
        "import os, sys; from checkworthy.desk import Desk, watches; from support.newsroom import add, RENTS;"
        "watches.look_at = lambda *_: os.kill(os.getpid(), 9); add(Desk(sys.argv[1]), '2026-05-01', 'LEE: ' + RENTS)"
    )
    killed = subprocess.run(
        [sys.executable, "-c", program, location], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    )
    assert killed.returncode == -signal.SIGKILL
    assert (desk.transcripts(), desk.claims(search="rents")) == ([], [])
    add(desk, "2026-05-01", f"LEE: {RENTS}")
    assert claim_of(desk, RENTS).times_said == 1


def test_a_full_disk_is_named_and_the_desk_stays_whole(tmp_path):
    with Desk(tmp_path / "desk.db") as desk:
        add(desk, "2026-05-01", f"LEE: {RENTS}")
        desk.close()

        def full(connection, _):
            connection.execute("PRAGMA max_page_count = 1")  # No more than it has: SQLite then fails as on a full disk.

        sa.event.listen(desk.database.engine, "connect", full)
        with pytest.raises(DatabaseError, match="disk is full"):
            add(desk, "2026-05-02", f"LEE: {CRIME}", *[f"LEE: {CHAT}"] * 500)
        assert desk.decide(claim_of(desk, RENTS).id, decision="kept").decision == "kept"
        assert (len(desk.transcripts()), len(desk.claims())) == (1, 1)


@pytest.mark.system
def test_the_service_outlasts_a_crash_of_postgresql(postgres_server):
    with Desk(location := postgres_server.new_database()) as desk:
        add(desk, "2026-05-01", f"LEE: {RENTS}")
        path = f"/v1/desk/claims/{claim_of(desk, RENTS).id}"
    with serve("--desk", location, **SMALL) as server, Stream(server.url) as stream:
        server.client.patch(path, json={"note": "Before"}).raise_for_status()
        last = stream.next()[0]
        postgres_server.stop("immediate")
        try:
            refused = server.client.patch(path, json={"note": "During"})
            assert (refused.status_code, refused.json()["error"]["code"]) == (503, "desk_unavailable")
            assert stream.next() is None
            assert server.client.post("/v1/score", json={"texts": [RENTS]}).status_code == 200
            assert server.metric("checkworthy_desk_database_errors_total") >= 1
        finally:
            postgres_server.start()
        assert server.client.patch(path, json={"note": "After", "expected": {"note": "Before"}}).status_code == 200
        with Stream(server.url, after=last) as resumed:
            assert resumed.next()[2]["claim"]["note"] == "After"

"""Transcripts for a desk, an event stream's reader, and a webhook that listens."""

import json
import queue
import signal
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil

from checkworthy import Result
from checkworthy.desk import Origin, Scored

from .server import PATIENCE

RENTS = "Rents in Eastfield rose 40 percent between 2019 and 2024."
HOSPITALS = "The county closed 12 hospitals and lost 3,000 nurses in 2021."
CRIME = "Violent crime in Northport fell 18 percent in 2023."
SCHOOLS = "The state spent 9 billion dollars on new school buildings in 2022."
CHAT = "Thank you all for coming."
PRIORITY = {RENTS: 0.9, HOSPITALS: 0.8, CRIME: 0.7, SCHOOLS: 0.6}


def scored(*lines, **fields):
    """Lines of "SPEAKER: text", with scores that no model gave. A text with a digit is a claim."""
    results = []
    for index, line in enumerate(lines):
        speaker, text = line.split(": ", 1)
        priority = PRIORITY.get(text, 0.5 if any(map(str.isdigit, text)) else 0.01)
        kind = "record" if text == HOSPITALS else "quantity"
        results.append(
            Result(index, text, priority, priority > 0.3, speaker, 10.0 * index, priority=priority, kind=kind, **fields)
        )
    return Scored(results, "default", 0.3)


def add(desk, date, *lines, title=None, **fields):
    """Gives the transcript's id."""
    added = desk.add_scored(scored(*lines, **fields), Origin(title or f"Said on {date}", date))
    assert added.added
    return added.transcript.id


def texts(claims):
    return [claim.entry.text for claim in claims]


def claim_of(desk, text):
    (found,) = [claim for claim in desk.claims(top=1000) if claim.entry.text == text]
    return found


def kill(server):
    """The service and every process of it, with no warning."""
    family = [parent := psutil.Process(server.process.pid), *parent.children(recursive=True)]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGKILL)
    server.process.wait()


class Stream:
    """Reads server-sent events in a thread. `next` gives (id, kind, data), or None once the stream has ended."""

    def __init__(self, url, key=None, after=None):
        headers = {"x-api-key": key or "", "last-event-id": "" if after is None else str(after)}
        self._client = httpx.Client(headers=headers, timeout=PATIENCE, trust_env=False)
        self._reply = self._client.send(self._client.build_request("GET", f"{url}/v1/desk/events"), stream=True)
        assert self._reply.status_code == 200
        self._events = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._reply.extensions["network_stream"].get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        self._client.close()

    def next(self, kind=None):
        while (event := self._events.get(timeout=PATIENCE)) and kind not in (None, event[1]):
            pass
        return event

    def _read(self):
        frame = {}
        with suppress(httpx.HTTPError, httpx.StreamError):
            for line in self._reply.iter_lines():
                name, _, value = line.partition(": ")
                frame[name] = value
                if not line:
                    if "data" in frame:
                        self._events.put((int(frame["id"]), frame["event"], json.loads(frame["data"])))
                    frame = {}
        self._events.put(None)


@contextmanager
def webhook(*statuses):
    """Answers with these statuses and then with 200. `taken` has the bodies that it accepted."""
    answers = list(statuses)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.open.wait(PATIENCE)
            status = answers.pop(0) if answers else 200
            server.taken += [body] * (status == 200)
            self.send_response(status)
            self.send_header("location", server.url)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.taken, server.open = f"http://127.0.0.1:{server.server_port}/s3cret", [], threading.Event()
        server.open.set()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.open.set()
            server.shutdown()

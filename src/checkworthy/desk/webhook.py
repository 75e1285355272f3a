"""Sends the queued alerts to the operator's webhook, as Slack's JSON. Each is sent at least once."""

import html
import json
import time
import urllib.request
from http.client import HTTPException
from urllib.parse import urlsplit

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import entries
from checkworthy.desk.database import Database
from checkworthy.desk.records import Claim
from checkworthy.desk.schema import alerts, watches
from checkworthy.desk.watches import ALERT_SECONDS
from checkworthy.errors import InputError
from checkworthy.reports import wording
from checkworthy.reports.report import clock

SHOWN = 5
TIMEOUT_SECONDS = 10
_LEASE_SECONDS = 3 * TIMEOUT_SECONDS
"""Other senders leave an alert alone this long, and then take it that its sender has died."""
_LONGEST_WAIT_SECONDS = 900
_LONGEST_TEXT = 600


class Webhook:
    """One sender. Any number may serve a desk at once."""

    def __init__(self, database: Database, url: str) -> None:
        check(url)
        self._database, self._url = database, url.strip()
        # It has no handler for redirects, which would be followed without the body and look like success.
        self._opener = urllib.request.OpenerDirector()
        for handler in (urllib.request.ProxyHandler, urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
            self._opener.add_handler(handler())

    def send_next(self) -> bool | None:
        """Whether the alert that has waited longest was delivered. None if none is due."""
        due = (alerts.c.due_at <= time.time(), alerts.c.made_at > time.time() - ALERT_SECONDS)
        with self._database.reading() as connection:
            if not (alert := connection.execute(sa.select(alerts).where(*due).order_by(alerts.c.key).limit(1)).first()):
                return None
            text = _message(connection, alert)
        this = sa.update(alerts).filter_by(key=alert.key)
        with self._database.writing() as writing:
            lease = this.where(*due).values(due_at=time.time() + _LEASE_SECONDS, attempts=alerts.c.attempts + 1)
            if not writing.execute(lease).rowcount:
                return None
        delivered = self._post(text)
        with self._database.writing() as writing:
            wait = min(2**alert.attempts, _LONGEST_WAIT_SECONDS)
            writing.execute(
                sa.delete(alerts).filter_by(key=alert.key) if delivered else this.values(due_at=time.time() + wait)
            )
        return delivered

    def waiting(self) -> int:
        """How many alerts have yet to be delivered."""
        with self._database.reading() as connection:
            fresh = sa.select(sa.func.count()).where(alerts.c.made_at > time.time() - ALERT_SECONDS)
            return connection.scalars(fresh).one()

    def _post(self, text: str) -> bool:
        # Slack reads <...> as a link or a mention, and asks for just these three characters to be escaped.
        body = {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        request = urllib.request.Request(self._url, json.dumps(body).encode(), {"content-type": "application/json"})
        try:
            with self._opener.open(request, timeout=TIMEOUT_SECONDS) as reply:
                return bool(200 <= reply.status < 300)
        except (OSError, HTTPException, ValueError):
            return False


def check(url: str) -> None:
    """Refuse an address that cannot be a webhook's. It is a secret, so no message repeats it."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = None
    if not parts or parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
        raise InputError("CHECKWORTHY_DESK_WEBHOOK must be an https:// or http:// address, with no user name in it.")


def _message(connection: Connection, alert: Row) -> str:
    claims = entries.claims_at(connection, alert.ranks[:SHOWN], most_repeats=0)
    if alert.watch_key is None:
        heading = "Said again, after the desk checked it"
    else:
        watch = connection.execute(sa.select(watches).filter_by(key=alert.watch_key)).one()
        heading = f"New for the watch “{watch.name}”" + (f" of {watch.member}" if watch.member else "")
    more = len(alert.ranks) - len(claims)
    lines = [
        f"{heading}, in {claims[0].title} ({claims[0].date}):",
        *map(_line, claims),
        f"And {more:,} more." if more else None,
        wording.machine_transcribed([claim.entry for claim in claims]),
    ]
    return "\n".join(filter(None, lines))


def _line(claim: Claim) -> str:
    said = claim.entry
    who = " at ".join(filter(None, (said.speaker, clock(said.start_time))))
    parts = [f"• {who}: " if who else "• ", f"“{_short(said.text)}”"]
    if unsure := wording.unsure(said):
        parts.append(f" ({unsure})")
    if claim.status == "checked":
        parts.append(" ".join(filter(None, (" Checked:", claim.rating or "no rating.", claim.link))))
    elif like := next((other for other in claim.similar if other.status == "checked"), None):
        verdict = " ".join(filter(None, (like.rating or "no rating.", like.link)))
        parts.append(f" Not the same claim, but like “{_short(like.text)}”, which was checked: {verdict}")
    return "".join(parts)


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}…"

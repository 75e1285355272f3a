"""The desk's Prometheus metrics. Its requests are counted with all others, by route and status."""

from prometheus_client import Counter, Gauge

TRANSCRIPTS = Counter("checkworthy_desk_transcripts_added_total", "Transcripts added or opened over HTTP")
PIECES = Counter("checkworthy_desk_live_pieces_total", "Pieces of live feeds that were appended")
EDITS = Counter("checkworthy_desk_edits_total", "Edits of claims that were saved")
CONFLICTS = Counter("checkworthy_desk_conflicts_total", "Edits and pieces refused as conflicts")
DATABASE_ERRORS = Counter("checkworthy_desk_database_errors_total", "Calls that the database failed")
STREAMS = Gauge("checkworthy_desk_event_streams", "Open event streams", multiprocess_mode="livesum")
ALERTS = Counter("checkworthy_desk_alerts_total", "Tries at the webhook", ["outcome"])
ALERTS_WAITING = Gauge("checkworthy_desk_alerts_waiting", "Alerts not yet delivered", multiprocess_mode="livemax")

for _outcome in ("delivered", "failed"):
    ALERTS.labels(_outcome)

"""The product's Prometheus metrics. Every label comes from a fixed set or from the operator, never from a caller.

BentoML gives its workers a PROMETHEUS_MULTIPROC_DIR, so any worker's /metrics reports the total of them all.
"""

import os
from collections.abc import Sequence
from pathlib import Path

import psutil
from prometheus_client import Counter, Gauge, Histogram, multiprocess

from checkworthy.results import Result

NO_MODEL = "none"
REFUSAL_REASONS = ("overloaded", "limit", "unauthorized", "not_ready", "gpu_memory", "shutting_down", "timeout")
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)

SCORED = Counter("checkworthy_sentences_scored_total", "Sentences scored", ["model"])
FLAGGED = Counter("checkworthy_sentences_flagged_total", "Sentences at or above the request's threshold", ["model"])
EXPLAINED = Counter("checkworthy_sentences_explained_total", "Sentences attributed or reduced", ["model"])
SCORE = Histogram("checkworthy_score", "Scores given", ["model"], buckets=[tenth / 10 for tenth in range(1, 11)])

# `queue` is "score" or "explain".
BATCH_SIZE = Histogram(
    "checkworthy_batch_size", "Texts in a batch", ["model", "queue"], buckets=[2**power for power in range(12)]
)
QUEUE_WAIT = Histogram(
    "checkworthy_queue_wait_seconds", "Time that work waited for its batch", ["model", "queue"], buckets=_SECONDS
)
QUEUE_FILL = Gauge(
    "checkworthy_queue_fill_ratio",
    "How full the fullest worker's queue is; the explain and file queues serve all models",
    ["model", "queue"],
    multiprocess_mode="livemax",
)
EXPLAINER_RESTARTS = Counter("checkworthy_explainer_restarts_total", "Times that an explaining process was replaced")

REFUSALS = Counter("checkworthy_refusals_total", "Requests turned away", ["model", "reason"])
REQUESTS = Counter("checkworthy_requests_total", "Requests answered; 499 if the client left", ["route", "status"])
REQUEST_DURATION = Histogram("checkworthy_request_duration_seconds", "Time to answer", ["route"], buckets=_SECONDS)


def start(models: Sequence[str]) -> None:
    """Begin the counters at zero, so that `rate()` sees their first step, and forget killed workers' gauges."""
    for model in models:
        for metric in (SCORED, FLAGGED, EXPLAINED, SCORE):
            metric.labels(model)
    for model in (*models, NO_MODEL):
        for reason in REFUSAL_REASONS:
            REFUSALS.labels(model, reason)
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        for pid in {int(file.stem.rpartition("_")[2]) for file in Path(folder).glob("gauge_live*.db")}:
            if not psutil.pid_exists(pid):
                multiprocess.mark_process_dead(pid)


def count_scored(model: str, results: Sequence[Result]) -> None:
    """Record scores and flags."""
    SCORED.labels(model).inc(len(results))
    FLAGGED.labels(model).inc(sum(result.flagged for result in results))
    observe = SCORE.labels(model).observe
    for result in results:
        observe(result.score)

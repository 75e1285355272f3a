import asyncio
import json
import logging
import sys
from threading import Event

from checkworthy.serving.logs import JsonFormatter
from checkworthy.serving.workers.batching import Batcher
from checkworthy.serving.workers.scorer import ScoreTask

FAST, SLOW = ScoreTask("fast"), ScoreTask("slow")


def run_behind_a_busy_batch(requests, cancel=()):
    """The batches that the model saw after the busy one, and each request's outcome."""
    batches, busy, release = [], Event(), Event()

    def model(task, items):
        busy.set()
        release.wait()
        batches.append(items)
        return [1 / item for item in items]

    async def main():
        batcher = Batcher("score", model, batch_chars=4)
        first = asyncio.create_task(batcher.submit(FAST, [1], 1))
        await asyncio.to_thread(busy.wait)
        waiting = [asyncio.create_task(batcher.submit(task, items, len(items))) for task, items in requests]
        await asyncio.sleep(0)
        for place in cancel:
            waiting[place].cancel()
        await asyncio.sleep(0)
        release.set()
        outcomes = await asyncio.gather(first, *waiting, return_exceptions=True)
        batcher.close()
        return outcomes

    outcomes = asyncio.run(main())
    return batches[1:], outcomes[1:]


def test_waiting_requests_share_batches_up_to_the_budget_and_within_a_task():
    batches, outcomes = run_behind_a_busy_batch([(FAST, [1, 2]), (FAST, [4]), (FAST, [5, 10]), (SLOW, [8])])
    assert batches == [[1, 2, 4], [5, 10], [8]]
    assert outcomes == [[1, 0.5], [0.25], [0.2, 0.1], [0.125]]


def test_one_bad_request_does_not_fail_its_batch():
    _, (before, bad, after) = run_behind_a_busy_batch([(FAST, [2]), (FAST, [0]), (FAST, [4])])
    assert (before, type(bad), after) == ([0.5], ZeroDivisionError, [0.25])


def test_cancelled_work_never_reaches_the_model():
    batches, _ = run_behind_a_busy_batch([(FAST, [2]), (FAST, [4])], cancel=[0])
    assert batches == [[4]]


def test_exceptions_and_libraries_cannot_quote_text_into_the_log():
    text = "Zanzibar" + "quux"
    try:
        int(text)
    except ValueError:
        record = logging.LogRecord("py.warnings", logging.WARNING, "reader.py", 7, text, (), sys.exc_info())
    line = JsonFormatter().format(record)
    assert text not in line
    assert json.loads(line)["exception"] == "ValueError"
    assert "reader.py:7" in line


def test_failed_work_is_tried_once_more_only_while_somebody_waits():
    tries, busy, release = [], Event(), Event()

    def model(task, items):
        tries.extend(items)
        busy.set()
        release.wait()
        raise EOFError

    async def main():
        batcher = Batcher("explain", model, batch_chars=4)
        leaving = asyncio.create_task(batcher.submit(FAST, ["left"], 1))
        await asyncio.to_thread(busy.wait)
        assert not batcher.abandoned()
        leaving.cancel()
        assert batcher.abandoned()
        release.set()
        await asyncio.gather(leaving, batcher.submit(FAST, ["stayed"], 1), return_exceptions=True)
        batcher.close()

    asyncio.run(main())
    assert tries == ["left", "stayed", "stayed"]

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from support.server import has_ended, wait_for

from checkworthy import sandbox
from checkworthy.sandbox import Child, ChildEnded, PastLimit

# A sum over a range runs in C and holds the interpreter lock: no signal handler or other thread gets a turn.
ENDLESS_IN_C = partial(sum, range(10**15))
run = partial(sandbox.run, memory=100 << 20, seconds=0.3)


@pytest.fixture
def child():
    child = Child("test")
    yield child
    child.stop()


def test_unwanted_work_is_interrupted_and_the_process_goes_on(child):
    pid = child.call(os.getpid)
    with pytest.raises(RuntimeError, match="nobody"):
        child.call(partial(time.sleep, 600), lambda: True)
    assert child.call(os.getpid) == pid


def test_unwanted_work_that_cannot_be_interrupted_is_killed_and_reaped(child):
    pid = child.call(os.getpid)
    with pytest.raises(ChildEnded):
        child.call(ENDLESS_IN_C, lambda: True, grace=0.2)
    assert not psutil.pid_exists(pid)


def test_a_process_that_stands_still_is_killed(child):
    os.kill(child.call(os.getpid), signal.SIGSTOP)
    with pytest.raises(ChildEnded):
        child.call(os.getpid, patience=0.3)
    assert not child.alive


def test_the_process_is_kept_warm_even_when_the_thread_that_started_it_ends():
    with ThreadPoolExecutor(1) as thread:
        pid = thread.submit(run, os.getpid).result()
    assert run(os.getpid) == pid != os.getpid()


def test_cpu_time_is_capped_and_the_next_call_works():
    with pytest.raises(PastLimit):
        run(ENDLESS_IN_C)
    assert run(str) == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_memory_is_capped_for_one_call_only():
    with pytest.raises(PastLimit):
        run(partial(bytes, 120 << 20))
    assert run(str, memory=10 << 20) == ""
    assert len(run(partial(bytes, 20 << 20))) == 20 << 20


def test_a_child_starts_no_child_of_its_own(child):
    assert child.call(partial(run, os.getpid)) == child.call(os.getpid)


@pytest.mark.parametrize("work", ["time.sleep, 600", *(["sum, range(10**15)"] if sys.platform == "linux" else [])])
def test_a_busy_process_does_not_outlive_a_killed_parent(work):
    program = (
        "import functools, os, time; from checkworthy.sandbox import Child\n"
        "child = Child('test'); pid = child.call(os.getpid)\n"
        f"child.call(functools.partial({work}), lambda: print(pid, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        orphan = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    try:
        wait_for(lambda: has_ended(orphan))
    finally:
        if not has_ended(orphan):
            orphan.kill()

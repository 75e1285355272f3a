import asyncio
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from support.server import has_ended, wait_for

from checkworthy.errors import LimitError
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers.child import Child, ChildEnded, capped
from checkworthy.serving.workers.files import Files

# A sum over a range runs in C and holds the interpreter lock: no signal handler or other thread gets a turn.
ENDLESS_IN_C = partial(sum, range(10**15))


@pytest.fixture
def child():
    child = Child()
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


def test_cpu_time_is_capped(child):
    with pytest.raises(ChildEnded):
        child.call(partial(capped, ENDLESS_IN_C, 1 << 30, 1))


def test_endless_files_do_not_hold_up_small_ones_and_end_when_cancelled():
    async def main():
        files, before = Files(Settings()), set(psutil.Process().children())
        endless = [asyncio.create_task(files.run(b"\0", ENDLESS_IN_C)) for _ in range(2)]
        while len(readers := set(psutil.Process().children()) - before) < 2:
            await asyncio.sleep(0.05)
        assert await files.run("small", str) == ""
        for task in endless:
            task.cancel()
        assert await asyncio.wait_for(files.run(b"\0", str), 60) == ""
        wait_for(lambda: not any(reader.is_running() for reader in readers))

    asyncio.run(main())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_file_past_the_limit_on_memory_is_told_the_setting():
    files = Files(Settings(max_file_memory_bytes=500 << 20))
    with pytest.raises(LimitError, match="MAX_FILE_MEMORY_BYTES"):
        asyncio.run(files.run(b"\0", partial(bytearray, 600 << 20)))


@pytest.mark.parametrize("work", ["time.sleep, 600", *(["sum, range(10**15)"] if sys.platform == "linux" else [])])
def test_a_busy_process_does_not_outlive_a_killed_parent(work):
    program = (
        "import functools, os, time; from checkworthy.serving.workers.child import Child\n"
        "child = Child(); pid = child.call(os.getpid)\n"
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

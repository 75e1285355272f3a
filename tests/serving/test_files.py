import asyncio
import os
import sys
from functools import partial

import psutil
import pytest
from support.server import helpers, wait_for

from checkworthy.errors import LimitError
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers import files as files_module
from checkworthy.serving.workers.files import Files

# A sum over a range runs in C and holds the interpreter lock: no signal handler or other thread gets a turn.
ENDLESS = partial(sum, range(10**15))


@pytest.fixture
def files():
    files = Files(Settings(max_file_memory_bytes=500 << 20))
    yield files
    files.close()


def test_even_the_smallest_file_is_read_in_the_one_warm_process(files):
    async def main():
        return {await files.run(1, os.getpid) for _ in range(3)}

    (pid,) = asyncio.run(main())
    assert pid != os.getpid()


def test_a_large_file_gives_way_from_the_start_and_the_next_does_not(files):
    async def main():
        return [await files.run(size, partial(os.nice, 0)) for size in (files_module.LARGE_BYTES + 1, 1)]

    large, small = asyncio.run(main())
    assert large > small == os.nice(0)


def test_endless_files_hold_up_only_costly_ones_and_end_when_cancelled(files, monkeypatch):
    monkeypatch.setattr(files_module, "QUICK_SECONDS", 0.05)

    async def main():
        before = set(helpers(psutil.Process(), "files"))
        endless = [asyncio.create_task(files.run(1, ENDLESS)) for _ in range(4)]
        costly = asyncio.create_task(files.run(1, partial(sum, range(20_000_001))))
        await asyncio.sleep(0)
        assert await asyncio.wait_for(files.run(1, str), 60) == ""
        assert not costly.done()
        wait_for(lambda: sum(one.nice() > os.nice(0) for one in helpers(psutil.Process(), "files")) == 2)
        for task in endless:
            task.cancel()
        assert await asyncio.wait_for(costly, 60) == 200_000_010_000_000
        return before

    before = asyncio.run(main())
    wait_for(lambda: all(one.status() != "running" for one in set(helpers(psutil.Process(), "files")) - before))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_file_past_the_limit_on_memory_is_told_the_setting(files):
    with pytest.raises(LimitError, match="MAX_FILE_MEMORY_BYTES"):
        asyncio.run(files.run(1, partial(bytearray, 600 << 20)))

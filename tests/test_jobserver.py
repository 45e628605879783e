"""Sharing cores with `make -j`. The tests play Make's part, and one has Make itself."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support.tool import TREE, command, snapshot

LONG = {"grid": 16, "tile": 128, "samples": 64}


@pytest.fixture(params=["pipe", "fifo"])
def jobserver(request):
    """Its two ends, and how to start a bake under it that may have three threads."""
    if request.param == "fifo":
        os.mkfifo("tokens")
        ends = (os.open("tokens", os.O_RDWR),) * 2
    else:
        ends = os.pipe()
    os.set_blocking(ends[0], False)
    auth = f"fifo:{Path('tokens').resolve()}" if request.param == "fifo" else "{},{}".format(*ends)
    env = {**os.environ, "IMPOSTOR_JOBS": "3", "MAKEFLAGS": f" -j3 --jobserver-auth={auth}"}
    started = []

    def start(**options):
        started.append(subprocess.Popen(command("bake", TREE, output="out/a.json", **options), env=env, pass_fds=ends))
        return started[-1]

    yield ends, start
    for process in started:
        process.kill()
        process.wait()
    for end in set(ends):
        os.close(end)


def waiting_tokens(ends):
    try:
        tokens = os.read(ends[0], 99)
    except BlockingIOError:
        return b""
    os.write(ends[1], tokens)
    return bytes(sorted(tokens))


def ticks_by_thread(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    fields = [(task / "stat").read_text().rpartition(")")[2].split() for task in tasks]
    return sorted(int(each[11]) + int(each[12]) for each in fields)


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_thread_works_only_with_a_token_and_an_interruption_gives_it_back(jobserver):
    ends, start = jobserver
    process = start(**LONG)
    wait_until(lambda: ticks_by_thread(process)[-1] > 25)
    assert len(ticks_by_thread(process)) == 3 and ticks_by_thread(process)[1] < 5
    os.write(ends[1], b"a")
    wait_until(lambda: ticks_by_thread(process)[1] > 15)
    process.send_signal(signal.SIGTERM)
    assert process.wait() == -signal.SIGTERM
    assert waiting_tokens(ends) == b"a"


def test_the_same_tokens_come_back_and_the_bytes_are_the_same(jobserver):
    ends, start = jobserver
    assert start(grid=4).wait() == 0
    alone = snapshot("out")
    os.write(ends[1], b"xy")
    assert start(grid=4).wait() == 0
    assert waiting_tokens(ends) == b"xy" and snapshot("out") == alone


@pytest.mark.parametrize("mark", ["+", ""], ids=["offered", "closed"])
def test_under_make(mark):
    """Make says so if a token is missing at its end. Without the +, the descriptors that it names are not open."""
    line = subprocess.list2cmdline(command("bake", TREE, output="$@", grid=4))
    Path("Makefile").write_text(f"all: a.json b.json\n%.json:\n\t{mark}IMPOSTOR_JOBS=4 {line}\n")
    done = subprocess.run(["make", "-j3"], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "jobserver" not in done.stderr
    assert Path("a.diffuse.png").read_bytes() == Path("b.diffuse.png").read_bytes()

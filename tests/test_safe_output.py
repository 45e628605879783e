"""Whatever goes wrong, the earlier bake stays whole, or the damage shows."""

import fcntl
import os
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from support.gltf import encoded, model_of
from support.shapes import QUADRANTS, box, card, plain, sphere
from support.tool import PROGRAM, ROOT, SMALL, TREE, bake, command, report, run, snapshot

BAKE_TREE = ("bake", TREE, "-o", "out/atlas.json", "--grid", "3", "--tile", "32", "--depfile", "out/atlas.d")


@pytest.fixture
def earlier():
    bake(plain(), depfile="out/atlas.d", **SMALL)
    return snapshot("out")


@pytest.mark.parametrize("size", [0, 300, 16000])
def test_a_file_size_limit(earlier, size):
    done = run(*BAKE_TREE, expect=4, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
    assert "out/atlas." in done.stderr
    assert "File too large" in done.stderr
    assert snapshot("out") == earlier


@pytest.mark.full
def test_a_full_disk(earlier):
    script = 'mount -t tmpfs -o size=48k none small && cp -r out small && cd small && "$@"; echo $?; cp -r out ../after'
    Path("small").mkdir()
    done = subprocess.run(
        ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *command(*BAKE_TREE)],
        capture_output=True,
        text=True,
    )
    assert done.stdout == "4\n"
    assert "No space left" in done.stderr
    assert snapshot("after") == earlier


def test_an_unwritable_folder(earlier):
    with tempfile.TemporaryDirectory() as folder:  # One that another user can reach, since root may write anywhere.
        os.chmod(folder, 0o755)
        shutil.copytree("out", f"{folder}/out")
        program, model = shutil.copy(PROGRAM, folder), shutil.copy(TREE, folder)
        os.chmod(f"{folder}/out", 0o555)
        done = subprocess.run(
            [program, "bake", model, *BAKE_TREE[2:]],
            cwd=folder,
            capture_output=True,
            text=True,
            user=65534 if os.geteuid() == 0 else None,
        )
        assert done.returncode == 4
        assert "Permission denied" in done.stderr
        assert snapshot(f"{folder}/out") == earlier


def test_an_unwritable_folder_is_found_before_the_bake():
    Path("file").touch()
    failing_gate = {"min_psnr": 99, **SMALL}
    run("bake", TREE, "-o", "folder/atlas.json", expect=6, **failing_gate)
    run("bake", TREE, "-o", "file/atlas.json", expect=4, **failing_gate)
    run("bake", TREE, "-o", "/proc/atlas.json", expect=4, **failing_gate)


@pytest.mark.native
def test_a_failed_rollback_keeps_the_earlier_files_and_says_where(earlier):
    shim = Path("failing_rename.so").resolve()
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, ROOT / "tests/support/failing_rename.c"], check=True)
    for working in range(1, 2 * len(earlier)):
        bake(plain(), depfile="out/atlas.d", **SMALL)
        assert snapshot("out") == earlier
        for attempt in range(2):  # A second failure must not cost what the first one saved.
            failing = {"LD_PRELOAD": str(shim), "RENAMES_THAT_WORK": str(working)}
            message = run(*BAKE_TREE, expect=4, env=failing).stderr
            left = snapshot("out")
            assert set(left.values()) >= set(earlier.values())
            assert "atlas.json" not in left
            assert attempt or all(name in message for name in left if name.startswith("."))


@pytest.mark.native
def test_a_signal_ends_the_wait_for_another_bakes_lock(earlier):
    with open("out/.atlas.json.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        process = subprocess.Popen(command(*BAKE_TREE))
        while process.poll() is None and not holds_open(process.pid, lock.name):
            time.sleep(0.01)
        process.terminate()
        assert process.wait(timeout=20) == -signal.SIGTERM
    assert snapshot("out") == {**earlier, ".atlas.json.lock": b""}


def holds_open(pid, path):
    try:
        return any(link.samefile(path) for link in Path(f"/proc/{pid}/fd").iterdir())
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_else_in_an_images_place(earlier, make):
    os.remove("out/atlas.depth.png")
    make("out/atlas.depth.png")
    del earlier["atlas.depth.png"]
    assert "atlas.depth.png" in run(*BAKE_TREE, expect=4).stderr
    assert snapshot("out") == earlier


def test_an_output_never_overwrites_an_input():
    Path("oak.diffuse.png").write_bytes(encoded(QUADRANTS))
    model_of(card(), image="oak.diffuse.png").save("model.gltf")
    bake("model.gltf", "frame.json", **SMALL)
    Path("settings.json").write_text("{}")
    os.symlink(".", "here")
    before = snapshot(".")
    for words in (
        ["-o", "oak.json"],
        ["-o", "here/oak"],
        ["-o", "a", "--depfile", "model.gltf"],
        ["-o", "a", "--depfile", "a.json"],
        ["-o", "settings", "--settings", "settings.json"],
        ["-o", "frame", "--frame-from", "frame.json"],
    ):
        assert "[output-is-input]" in run("bake", "model.gltf", *words, expect=2).stderr
    assert "[output-is-input]" in run("render", "frame.json", "-o", "frame.depth.png", expect=2).stderr
    assert "[output-is-input]" in run("check", "frame.json", "model.gltf", sheet="oak.diffuse.png", expect=2).stderr
    assert snapshot(".") == before


def test_keep_unchanged_touches_only_what_differs():
    def times():
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path("out").iterdir()}

    bake(model_of(box(), (1, 0, 0, 1)), **SMALL)
    first = times()
    bake(model_of(box(), (1, 0, 0, 1)), keep_unchanged=True, **SMALL)
    assert times() == first
    bake(model_of(box(), (0, 1, 0, 1)), keep_unchanged=True, **SMALL)
    assert {name for name, time in times().items() if time != first[name]} == {"atlas.json", "atlas.diffuse.png"}


class Rivals:
    """Two quick bakes for one output, and what each should leave."""

    def __init__(self):
        self.models = [plain().save("0.glb"), plain(sphere(4)).save("1.glb")]
        self.wanted = []
        for index, model in enumerate(self.models):
            bake(model, f"{index}/atlas.json", **SMALL)
            self.wanted.append(snapshot(str(index)))
            Path(f"{index}.json").write_text(
                f'{{"jobs": [{{"model": "{model}", "output": "out/atlas", "grid": 3, "tile": 32}}]}}'
            )

    def start(self, index):
        # A shell's background job ignores SIGINT, and so would its children.
        line = command("bake", self.models[index], "-o", "out/atlas.json", **SMALL)
        return subprocess.Popen(line, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def interrupt(self, index, number, chance):
        """Half of the signals come at any moment, and half just after the writing starts."""
        process = self.start(index)
        aims_at_writing = chance.random() < 0.5
        while aims_at_writing and process.poll() is None and not os.path.exists("out/.atlas.json.lock"):
            pass
        end = time.perf_counter() + chance.uniform(0, 0.0006 if aims_at_writing else 0.015)
        while time.perf_counter() < end:
            pass
        process.send_signal(number)
        return process.wait()


@pytest.mark.native
def test_200_kills_never_leave_a_damaged_set_that_passes_for_good():
    rivals, chance = Rivals(), random.Random(1)
    run("batch", "1.json")
    caught_writing = 0
    for turn in range(200):
        rivals.interrupt(turn % 2, signal.SIGKILL, chance)
        left = snapshot("out")
        visible = {name: data for name, data in left.items() if not name.startswith(".")}
        caught_writing += visible != left
        assert "atlas.json" not in left or visible in rivals.wanted  # Make rebuilds a missing manifest.
        run("batch", f"{turn % 2}.json")
        assert snapshot("out") == rivals.wanted[turn % 2]
    assert caught_writing > 0


@pytest.mark.native
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interruptions_leave_no_temporaries(number):
    rivals, chance = Rivals(), random.Random(2)
    run("batch", "1.json")
    statuses = set()
    for turn in range(40):
        statuses.add(rivals.interrupt(turn % 2, number, chance))
        assert snapshot("out") in rivals.wanted
    assert statuses - {0} == {-number}


def test_racing_bakes_leave_one_whole_set():
    rivals = Rivals()
    for _ in range(15):
        assert [process.wait() for process in [rivals.start(index % 2) for index in range(4)]] == [0] * 4
        assert snapshot("out") in rivals.wanted


def test_readers_notice_an_image_of_another_bake():
    Rivals()
    shutil.copy("1/atlas.normal.png", "0")
    assert report("render", "0/atlas.json", "-o", "a.png", expect=3)["error"]["file"] == "0/atlas.normal.png"
    assert report("check", "0/atlas.json", "0.glb", expect=3)["error"]["code"] == "atlas-mismatch"
    assert not Path("a.png").exists()

import json
import os
import pty
import re
import subprocess
import time
from pathlib import Path

import pytest

from support.shapes import plain
from support.tool import SMALL, TREE, bake, command, refused, run


def on_terminal(*words, env=None, **options):
    """What the program writes to a terminal on standard error."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        command(*words, **options), stderr=theirs, env={**os.environ, "TERM": "xterm", **(env or {})}
    )
    os.close(theirs)
    text = b""
    try:
        while chunk := os.read(ours, 4096):
            text += chunk
    except OSError:  # How a closed terminal ends.
        pass
    process.wait()
    os.close(ours)
    return text.decode()


def test_success_is_silent_in_a_pipe_and_summed_up_on_a_terminal():
    done = run("bake", TREE, "-o", "a.json", **SMALL)
    assert done.stdout + done.stderr == ""
    shown = on_terminal("bake", TREE, "-o", "a.json", **SMALL)
    assert re.search(r"baking \[[# ]+\] +\d+%", shown)
    assert shown.count("\n") == 1
    assert "a.json: 9 views of 11576 triangles, 96x96 texels" in shown


def test_quiet_leaves_only_warnings_on_a_terminal():
    assert on_terminal("bake", TREE, "-o", "a.json", "-q", **SMALL) == ""
    assert "[file-unreadable]" in on_terminal("bake", "absent.glb", "-o", "a", quiet=True)


def test_a_long_run_logs_its_progress_unless_it_is_quiet():
    """The list comes late, so the run is long on any machine."""
    lines = [command("batch", "-", **SMALL, quiet=quiet) for quiet in (None, True)]
    runs = [subprocess.Popen(line, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for line in lines]
    for process in runs:
        process.stdin.write(" " * 100_000)  # More than a pipe holds, so it has started once this returns.
    time.sleep(2.1)
    logs = []
    for folder, process in zip("ab", runs):
        jobs = [{"model": str(TREE), "output": f"{folder}/{number}"} for number in range(4)]
        logs.append(process.communicate(json.dumps({"jobs": jobs}))[1].split("\n"))
        assert process.returncode == 0
    assert logs[0][0] == "impostor: progress: 1/4 jobs, 25%"
    assert logs[0][-2:] == ["impostor: progress: 4/4 jobs, 100%", ""]
    assert logs[1] == [""]


@pytest.mark.parametrize(
    "words, owners",
    [
        (["bake", TREE, "--for", "godot4"], "`impostor export`, `impostor pack` and `impostor level`"),
        (["export", "a.json", "--budget=4MB"], "`impostor pack` and `impostor level`"),
        (["pack", TREE, "--near-mesh"], "`impostor export`, and here it is --near-meshes"),
        (["batch", TREE, TREE, "--sheet", "a.png"], "`impostor check`"),
    ],
)
def test_a_flag_of_another_command_is_answered_with_its_name(words, owners):
    assert f"it belongs to {owners} [usage]" in run(*words, expect=2).stderr


def test_colour_is_for_terminals_without_no_color():
    assert "\x1b[" in on_terminal("bake", "absent.glb", "-o", "a", env={"NO_COLOR": ""})
    assert "\x1b" not in on_terminal("bake", "absent.glb", "-o", "a", env={"NO_COLOR": "1"})
    assert "\x1b" not in run("bake", "absent.glb", "-o", "a", expect=3).stderr


def test_names_stay_text_on_a_terminal():
    name = "a\x1b[2J\nb\x9b"
    shown = run("inspect", plain(name=name).save("model.glb")).stdout
    shown += refused(name + ".glb", "file-unreadable")
    assert shown.count(r"a\x1b[2J\x0ab\x9b") == 2
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    "output, stem", [("a/b/tree.json", "a/b/tree"), ("tree", "tree"), ("oak.v2", "oak.v2"), ("é ü.json", "é ü")]
)
def test_output_names(output, stem):
    run("bake", TREE, "-o", output, **SMALL)
    assert {str(path) for path in Path().rglob("*") if path.is_file()} == {
        stem + suffix for suffix in (".json", ".diffuse.png", ".normal.png", ".depth.png", ".spread.png")
    }


@pytest.mark.parametrize(
    "options, phrase",
    [
        ({"layout": "azel", "grid": 6}, "must be odd, so that its middle row is exactly level"),
        ({"layout": "cube"}, "hemi-oct, oct, azel, ring"),
        ({"grid": 1}, "at least 2"),
        ({"layout": "oct", "grid": 2}, "at least 3"),
        ({"grid": "4.5"}, "whole number"),
        ({"grid": 99999}, "limit"),
        ({"grid": 64, "tile": 512}, "limit of 16384"),
        ({"grid": 2, "tile": 5000}, "limit of 4096"),
        ({"layout": "ring", "grid": 4}, "--grid applies only"),
        ({"layout": "ring", "views": 0}, "1 or more"),
        ({"layout": "ring", "elevation": -90}, "between -90 and 90"),
        ({"layout": "ring", "elevation": "nan"}, "a number"),
        ({"views": 8}, "--views applies only"),
        ({"elevation": 0}, "--elevation applies only"),
        ({"no_top": True}, "--no-top applies only"),
        ({"columns": 3}, "--columns applies only"),
        ({"tile": 4}, "more than twice"),
        ({"tile": "64x"}, "96x192"),
        ({"padding": -1}, "0 or more"),
        ({"samples": 8}, "1, 4, 16 or 64"),
        ({"pivot": "1,2"}, "X,Y,Z"),
        ({"maps": "normal"}, "includes diffuse"),
        ({"maps": "diffuse,shiny"}, "diffuse,normal,depth"),
        ({"jobs": 0}, "1 or more"),
        ({"time": 1}, "--time applies only"),
        ({"node_space": "own"}, "--node-space applies only"),
        ({"alpha_cutoff": 2}, "from 0 to 1"),
        ({"gird": 4}, 'did you mean "--grid"'),
        ({"env": {"IMPOSTOR_JOBS": "many"}}, "IMPOSTOR_JOBS"),
        ({"env": {"IMPOSTOR_SIMD": "mmx"}}, "IMPOSTOR_SIMD"),
    ],
    ids=str,
)
def test_usage_errors(options, phrase):
    refused(TREE, "usage", phrase, expect=2, **options)


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["bkae"],
        ["bake"],
        ["bake", TREE],
        ["bake", TREE, "-o"],
        ["bake", TREE, "-o", "out/"],
        ["bake", TREE, TREE, "-o", "a"],
    ],
    ids=len,
)
def test_incomplete_command_lines(words):
    done = run(*words, expect=2)
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1


def test_a_later_flag_overrides_an_earlier_one():
    run("bake", TREE, "--grid=9", "-o", "a.json", **SMALL)
    assert bake(TREE, "b.json", frame_from="a.json").manifest["layout"]["columns"] == 3


def test_help_shows_examples():
    assert "impostor bake tree.glb -o" in run("--help").stdout
    assert "Examples:" in run("bake", "--help").stdout
    assert re.fullmatch(r"impostor \d+\.\d+\.\d+\n", run("--version").stdout)

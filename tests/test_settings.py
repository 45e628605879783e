"""Settings files and --json reports."""

import json
import os
from pathlib import Path

import jsonschema
import pytest

from support import features
from support.shapes import plain
from support.tool import ROOT, SMALL, TREE, WELL, bake, refused, report, run, snapshot, validate


def settings_file(values, path="settings.json"):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(values if isinstance(values, str) else json.dumps(values))
    return path


def test_a_settings_file_equals_its_flags_and_flags_override_it():
    values = {
        "layout": "oct",
        "grid": 9,
        "tile": [24, 32],
        "maps": ["diffuse", "depth"],
        "pivot": [1, 2.5, 3],
        "double-sided": True,
    }
    validate(values, "settings")
    bake(
        WELL,
        "file/a.json",
        settings=settings_file("\ufeff" + json.dumps(values, indent=1).replace("\n", "\r\n")),
        grid=3,
    )
    bake(
        WELL,
        "flags/a.json",
        layout="oct",
        grid=3,
        tile="24x32",
        maps="diffuse,depth",
        pivot="1,2.5,3",
        double_sided=True,
    )
    assert snapshot("file") == snapshot("flags")
    run("bake", WELL, "-o", "off.json", "--double-sided=false", settings="settings.json")
    assert "double-sided" not in json.loads(Path("off.json").read_text())["settings"]


@pytest.mark.parametrize(
    "options",
    [
        {
            "layout": "ring",
            "views": 5,
            "elevation": 12.3,
            "no_top": True,
            "columns": 5,
            "pivot": "0.1,0.2,0.3",
            "samples": 4,
        },
        {
            "layout": "azel",
            "fit": "tight",
            "padding": 0,
            "maps": "diffuse",
            "up": "z",
            "alpha_cutoff": 0.3,
            "keep_back_normals": True,
        },
        {"grid": 3, "animation": "move", "time": 0.7, "node": 0, "node_space": "own", "scene": 0, "min_psnr": 3},
        {"optimize": True, "max_texels": 3000, "screen_size": 16, "mode": "parallax"},
        {"frame_from": "frame.json"},
    ],
    ids=["ring", "azel", "posed", "optimized", "frame-from"],
)
def test_the_recorded_settings_repeat_the_bake(options):
    model = features.animated(features.morphed(), 0, "weights", "LINEAR", [0, 0, 1, 1]).save("model.glb")
    bake(plain(scale=[3, 3, 3]).save("large.glb"), "frame.json", grid=3, tile=16)
    first = bake(model, "first/a.json", tile=16, **options)
    validate(first.manifest["settings"], "settings")
    bake(model, "second/a.json", settings="first/a.json")
    assert snapshot("second") == snapshot("first")


def test_paths_are_relative_to_the_settings_file():
    bake(plain(), "shared/frame.json", **SMALL)
    assert (
        bake(plain(), settings=settings_file({"frame-from": "frame.json"}, "shared/s.json")).manifest["layout"]["rows"]
        == 3
    )


@pytest.mark.parametrize(
    "values, phrase",
    [
        ({"gird": 4}, 'did you mean "grid"?'),
        ({"frameFrom": "a"}, 'did you mean "frame-from"?'),
        ({"depfile": "a.d"}, "give --depfile on the command line"),
        ({"grid": "4"}, "without quotes"),
        ({"grid": 4.5}, "whole number"),
        ({"strict": 1}, "true or false"),
        ({"layout": "round"}, "hemi-oct"),
        ([], "not a JSON object"),
    ],
    ids=str,
)
def test_bad_settings_are_refused_by_the_program_and_the_schema(values, phrase):
    refused(TREE, "usage", "settings.json", phrase, settings=settings_file(values), expect=2)
    with pytest.raises(jsonschema.ValidationError):
        validate(values, "settings")


@pytest.mark.parametrize("text, phrase", [('{"grid": 4,}', "line 1"), ('{"grid": 4, "grid": 5}', "twice")])
def test_malformed_settings_name_the_place(text, phrase):
    refused(TREE, "usage", "settings.json", phrase, settings=settings_file(text), expect=2)


@pytest.mark.parametrize("kind", ["settings", "jobs"])
def test_the_schemas_are_those_of_the_option_tables(kind):
    assert run("--generate", f"{kind}-schema").stdout == (ROOT / f"schemas/{kind}.schema.json").read_text()


def test_reports_follow_their_schema():
    baked = report("bake", WELL, "-o", "out/a.json", min_iou=0.1, **SMALL)
    assert [file["path"] for file in baked["outputs"]] == [
        "out/a.diffuse.png",
        "out/a.normal.png",
        "out/a.depth.png",
        "out/a.spread.png",
        "out/a.orm.png",
        "out/a.json",
    ]
    assert baked["outputs"][0]["hash"] == json.loads(Path("out/a.json").read_text())["maps"]["diffuse"]["fileHash"]
    jobs = settings_file({"jobs": [{"model": str(WELL), "output": "b", **SMALL}]}, "jobs.json")
    for found in (
        baked,
        report("inspect", WELL),
        report("doctor"),
        report("batch", jobs),
        report("render", "out/a.json", "-o", "a.png"),
        report("check", "out/a.json", WELL, screen_size=16),
    ):
        assert found["ok"]
        validate(found, "report")
        del found[list(found)[3]]
        with pytest.raises(jsonschema.ValidationError):
            validate(found, "report")


@pytest.mark.parametrize(
    "words, status, code",
    [
        (["bake", "absent\udcff.glb", "-o", "a"], 3, "file-unreadable"),
        (["bake", "--gird"], 2, "usage"),
        (["frob"], 2, "usage"),
        (["bake", WELL, "-o", "/proc/a", "--tile", "8"], 4, "write-failed"),
        (["check", "absent.json", WELL], 3, "file-unreadable"),
    ],
)
def test_a_failure_has_its_report_too(words, status, code):
    found = report(*words, expect=status)
    assert (found["ok"], found["exit"], found["error"]["code"]) == (False, status, code)
    validate(found, "report")


def test_the_thread_count_follows_affinity_and_the_environment():
    assert report("doctor", preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))["jobs"] == 1
    assert report("doctor", env={"IMPOSTOR_JOBS": "5"})["jobs"] == 5


def test_flags_drop_the_settings_that_they_leave_without_a_use():
    first = bake(plain(), "first.json", optimize=True, grid=3, screen_size=16)
    run("bake", "model.glb", "-o", "ring.json", "--optimize=false", settings=first.path, layout="ring", tile=16)
    ring = json.loads(Path("ring.json").read_text())
    assert ring["layout"]["type"] == "ring"
    assert "fitted" not in ring
    assert bake("model.glb", settings=first.path, frame_from="ring.json").manifest["layout"] == ring["layout"]

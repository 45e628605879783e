"""What was made with a release, or written against it, still works. tests/frozen is never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from support.exported import Exported
from support.interface import documents, entry_points, key_paths, options_of
from support.tool import ROOT, TREE, bake, report, run, snapshot

FROZEN = ROOT / "tests/frozen/v1"
RELEASED = json.loads((FROZEN / "interface.json").read_text())
EXPORTS = sorted(path.name for path in (FROZEN / "exports").iterdir())


@pytest.mark.parametrize("command", RELEASED["options"])
def test_flags_keep_their_defaults_and_words(command):
    today = options_of(command)
    for flag, released in RELEASED["options"][command].items():
        assert today[flag]["default"] == released["default"], flag
        assert set(today[flag]["words"]) >= set(released["words"]), flag


@pytest.mark.native
def test_reports_and_manifests_keep_their_keys():
    today = documents(FROZEN)
    for kind, keys in RELEASED["keys"].items():
        assert set(keys) - key_paths(today[kind]) == set(), kind


def test_the_shaders_keep_their_entry_points():
    today = entry_points()
    for language, heads in RELEASED["entryPoints"].items():
        assert len(heads) == 6 and today[language] == heads


@pytest.mark.parametrize("name, model", [("grid", "v1/model.obj"), ("ring", "v1/model.obj"), ("tree", TREE)])
def test_bakes_open_in_every_command(name, model):
    shutil.copytree(FROZEN, "v1")
    assert report("check", f"v1/{name}.json", model, screen_size=24, strict=True)["psnr"] > 15
    for words in (["render", "-o", "a.png", "--map", "lit"], ["preview", "-o", "a.html"], ["export", "-o", "web"]):
        assert report(words[0], f"v1/{name}.json", *words[1:])["outputs"]


def test_settings_and_job_lists_give_the_same_frames():
    shutil.copytree(FROZEN, "v1")
    run("batch", "v1/jobs.json")
    frozen = json.loads(Path("v1/grid.json").read_text())
    for again in (
        json.loads(Path("v1/out/grid.json").read_text()),
        bake("v1/model.obj", settings="v1/grid.json").manifest,
        bake("v1/model.obj", frame_from="v1/grid.json").manifest,
    ):
        assert all(again[key] == frozen[key] for key in ("layout", "atlas", "frame", "pivot"))


def test_a_batch_bakes_again_what_an_earlier_revision_left():
    shutil.copytree(FROZEN / "batch", "batch")
    shutil.copy(FROZEN / "model.obj", "batch")
    assert [len(job["exports"]) for job in report("batch", "batch/jobs.json")["jobs"] if "renderer" in job] == [1]
    assert report("batch", "batch/jobs.json")["skipped"] == 1


@pytest.mark.parametrize("name", EXPORTS)
def test_exporting_over_a_released_export_keeps_its_files_and_inputs(name):
    shutil.copytree(FROZEN / "exports" / name, "game")
    (path,) = Path("game").glob("*.json")
    old, names = Exported(path).manifest, snapshot("game").keys()
    options = {key: old["export"][key] for key in ("for", "container", "codec")}
    run("export", FROZEN / path.name, "-o", "game", **options, pack_depth=old["export"]["packDepth"] or None)
    new = Exported(path).manifest
    assert {entry["name"] for entry in new["files"]} | {path.name} >= names
    assert key_paths(new) >= key_paths({**old, "export": {}})
    for uniform in ("impostorFrame", "impostorPivot", "impostorGrid", "impostorRing", "impostorTile"):
        used = 3 if uniform in ("impostorPivot", "impostorRing") else 4  # Its w was spare.
        assert (
            "runtime" not in old
            or new["runtime"]["uniforms"][uniform][:used] == old["runtime"]["uniforms"][uniform][:used]
        )

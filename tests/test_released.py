"""What was made with a release, or written against it, still works. tests/frozen is never regenerated."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr
from support.engines import Staging, in_threejs
from support.exported import Exported
from support.interface import documents, entry_points, key_paths, options_of
from support.tool import ROOT, SMALL, TREE, bake, report, run, snapshot

FROZEN = ROOT / "tests/frozen/v1"
RELEASED = json.loads((FROZEN / "interface.json").read_text())
EXPORTS = sorted(path.name for path in (FROZEN / "exports").iterdir())
PACKS = ROOT / "tests/frozen/packs-v1"
CHANGED_DEFAULTS = {
    "--maps": "auto",
    "--vertex-colors": "auto",
    "--mode": "parallax, or what the atlas was fitted to",
}  # CHANGELOG.md has the upgrade step.


@pytest.mark.parametrize("command", RELEASED["options"])
def test_flags_keep_their_defaults_and_words(command):
    today = options_of(command)
    for flag, released in RELEASED["options"][command].items():
        assert today[flag]["default"] == CHANGED_DEFAULTS.get(flag, released["default"]), flag
        assert set(today[flag]["words"]) >= set(released["words"]), flag


@pytest.mark.native
def test_reports_and_manifests_keep_their_keys():
    today = documents(FROZEN)
    for kind, keys in RELEASED["keys"].items():
        assert set(keys) - key_paths(today[kind]) == set(), kind


def test_the_shaders_keep_their_entry_points():
    today = entry_points()
    for language, heads in RELEASED["entryPoints"].items():
        assert len(heads) == 6
        assert today[language] == heads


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
    old, before = Exported(path).manifest, snapshot("game")
    options = {key: old["export"][key] for key in ("for", "container", "codec")}
    run("export", FROZEN / path.name, "-o", "game", **options, pack_depth=old["export"]["packDepth"] or None)
    new = Exported(path).manifest
    written, after = {entry["name"] for entry in new["files"]} | {path.name}, snapshot("game")
    for file in before.keys() - written:  # The shaders and scripts that older exports in the folder need.
        assert file.lower().startswith("impostor")
        assert after[file] == before[file]
    assert {file for file in written & before.keys() if file.lower().startswith("impostor")} <= {
        "impostor.js",  # It draws older exports too.
        "impostor.rs",  # Programs hold a copy.
    }
    assert key_paths(new) >= key_paths({**old, "export": {}})
    for uniform in ("impostorFrame", "impostorPivot", "impostorGrid", "impostorRing", "impostorTile"):
        used = 3 if uniform in ("impostorPivot", "impostorRing") else 4  # Its w was spare.
        assert (
            "runtime" not in old
            or new["runtime"]["uniforms"][uniform][:used] == old["runtime"]["uniforms"][uniform][:used]
        )


def rendered(manifest, **options):
    run("render", manifest, "-o", "a.png", azimuth=110, elevation=15, size=32, **options)
    return premultiplied(np.array(Image.open("a.png")))


@pytest.mark.parametrize("engine", ["threejs", "godot4"])
@pytest.mark.parametrize("asset", ["tree", "well"])
def test_a_released_pack_draws_as_it_did(engine, asset):
    as_released = premultiplied(np.array(Image.open(PACKS / f"{asset}.png")))
    assert psnr(rendered(PACKS / engine / "level.json", asset=asset), as_released) > 24
    assert report("preview", PACKS / engine / "level.json", "-o", "a.html")["outputs"]


@pytest.mark.full
@pytest.mark.parametrize(
    "manifest, asset",
    [
        (FROZEN / "exports/threejs/tree.json", None),
        (PACKS / "threejs/tree.json", None),
        (PACKS / "threejs/level.json", "tree"),
        (PACKS / "threejs/level.json", "well"),
    ],
    ids=["first export", "second export", "pack", "asset without depth"],
)
def test_todays_glue_draws_released_exports(manifest, asset):
    shutil.copytree(manifest.parent, "game")
    run("export", bake(TREE, "new.json", **SMALL).path, "-o", "game", "--for", "threejs")
    stored = json.loads(manifest.read_text())
    space = next(each["frames"][0] for each in stored["assets"] if each["name"] == asset) if asset else stored
    staging = Staging(space["frame"], **({"asset": asset, "frame": 0} if asset else {}))
    shots = {samples: staging.shot((110, 15), size=32, samples=samples, batched=True) for samples in (4, 1)}
    drawn, expected = in_threejs(Path("game") / manifest.name, shots), rendered(manifest, asset=asset)
    assert psnr(drawn[4], expected) > (15 if asset == "well" else 20)
    assert drawn[1][..., 3].sum() == pytest.approx(expected[..., 3].sum(), rel=0.12)

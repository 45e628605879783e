"""What a second run of a batch or a pack makes again, keeps and removes."""

import ctypes
import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import features
from support.exported import export
from support.gltf import Gltf, encoded, model_of
from support.packs import pack
from support.shapes import box, card
from support.tool import PROGRAM, SMALL, TREE, bake, job_list, report, run, snapshot


def paint(name, *color):
    Path(name).write_bytes(encoded(np.full((4, 4, 3), color, np.uint8)))


def wall(name="wall", statements=""):
    Path(f"{name}.mtl").write_text("newmtl a\nKd 1 0.5 0.2\n" + statements)
    corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"
    Path(f"{name}.obj").write_text(f"mtllib {name}.mtl\nusemtl a\n{corners}")
    return {"model": f"{name}.obj", "output": f"out/{name}", **SMALL}


def test_a_texture_that_only_the_near_mesh_reads_is_watched():
    paint("glow.png", 255, 0, 0)
    near = {"output": "web", "near-mesh": "wall.obj"}
    jobs = job_list([{**wall(statements="map_Ke glow.png"), "maps": "diffuse,normal,depth", "exports": [near]}])
    meshes = []
    for red in (255, 10):
        paint("glow.png", red, 0, 0)
        packed = report("pack", jobs, "-o", "pack", "--near-meshes", depfile="pack.d")
        meshes.append([Path(name).read_bytes() for name in ("web/wall.near.glb", "pack/jobs.wall.near.glb")])
    assert packed["baked"] == 0
    assert meshes[0][0] != meshes[1][0]
    assert meshes[0][1] != meshes[1][1]
    run("pack", jobs, "-o", "pack", "--near-meshes", depfile="pack.d")
    assert "glow.png" in Path("pack.d").read_text()


def test_a_missing_texture_that_turns_up_is_baked():
    jobs = job_list([wall(statements="map_Ke late.png")])
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]
    paint("late.png", 255, 0, 0)
    assert report("batch", jobs)["baked"] == 1
    assert json.loads(Path("out/wall.json").read_text())["finish"]["emission"] == [1, 0, 0]


@pytest.mark.native
def test_a_program_with_other_glue_exports_again_but_does_not_bake():
    jobs = job_list([{**wall(), "exports": [{"output": "web", "for": "threejs"}]}])
    run("pack", jobs, "-o", "pack", "--for", "threejs")
    shutil.copy(PROGRAM, "newer")
    Path("newer").write_bytes(PROGRAM.read_bytes().replace(b"// Impostors for three.js", b"// IMPOSTORS for three.js"))
    done = subprocess.run(["./newer", "pack", jobs, "-o", "pack", "--for", "threejs", "--json"], capture_output=True)
    assert json.loads(done.stdout)["baked"] == 0
    for folder in ("web", "pack"):
        assert Path(folder, "impostor.js").read_text().startswith("// IMPOSTORS")


@pytest.mark.parametrize(
    "words", [["--for", "godot4"], ["--container", "png"], ["--codec", "astc", "--pack-depth"]], ids=str
)
def test_an_edited_pack_is_what_a_fresh_one_would_be(words):
    jobs = [wall("first"), {"model": str(TREE), "output": "out/tree", **SMALL}, wall("gone"), wall("last", "Kd 0 1 0")]
    run("pack", job_list(jobs), "-o", "edited", "--near-meshes", *words)
    Path("edited/jobs.mine.txt").write_text("mine")
    edited = job_list([wall("first", "Kd 0 0 1"), jobs[1], jobs[3]])
    assert report("pack", edited, "-o", "edited", "--near-meshes", *words)["baked"] == 1
    run("pack", edited, "-o", "fresh", "--near-meshes", *words)
    Path("edited/jobs.mine.txt").unlink()
    assert snapshot("edited") == snapshot("fresh")


def opens_of(path, *words):
    """How often a command opens the file, by Linux's inotify."""
    libc, opened, closed = ctypes.CDLL(None), 0x20, 0x10
    with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as events:
        libc.inotify_add_watch(events.fileno(), path.encode(), opened | closed)
        run(*words)
        return sum(mask == opened for _, mask, _, _ in struct.iter_unpack("iIII", events.read(1 << 16) or b""))


def test_a_model_is_read_once_and_an_unchanged_asset_is_not_encoded_again():
    jobs = job_list([{**wall(name), "screen-size": 16} for name in ("same", "edited")])
    words = ("pack", jobs, "-o", "pack", "--near-meshes", "--budget", "1MB")
    assert opens_of("same.obj", *words) == 2  # The first time, only for the bytes that tell its format.
    wall("edited", "Kd 0 0 1")
    assert opens_of("out/same.spread.png", *words) <= 2  # Only to see that it is whole.


def test_a_users_file_named_like_a_curve_is_kept():
    Path("out").mkdir()
    Path("out/wall.curve.json").write_text('{"points": [1, 2]}')
    assert "curve" in run("pack", job_list([wall()]), "-o", "pack", budget="1MB", expect=2).stderr
    assert Path("out/wall.curve.json").read_text() == '{"points": [1, 2]}'


def test_a_gate_judges_the_pack_itself():
    jobs = job_list(
        [{"model": str(TREE), "output": "tree", "grid": 6, "tile": 48, "screen-size": 32, "min-screen-psnr": 23}]
    )
    assert pack(jobs).rows["tree"]["screen"]["psnr"] >= 23
    assert "min-screen-psnr" in run("pack", jobs, "-o", "tested", alpha="test", expect=6).stderr
    assert not Path("tested/jobs.json").exists()


def test_a_see_through_box_keeps_its_coverage_in_a_generic_export():
    model = model_of(box(), (1, 1, 1, 0.3), alphaMode="BLEND").save("box.glb")
    assert report("check", export(bake(model, grid=8, tile=32)).path, model, screen_size=32)["screen"]["area"] < 0.1


def test_crossed_cards_that_lose_the_area_say_so():
    bake(model_of(box(half=(2, 0.004, 0.004))).save("rail.glb"), grid=6, tile=64)
    found = report("export", "out/atlas.json", "-o", "web", "--for", "gltf")
    assert json.loads(Path("web/atlas.json").read_text())["parameters"]["areaError"] > 0.5
    assert "area" in found["warnings"][0]["message"]


def test_too_many_assets_are_refused_before_any_is_baked():
    wall()
    tinted = [{"model": "wall.obj", "output": f"out/{index}", "material": f"*:tint={index:06}"} for index in range(101)]
    jobs = job_list(tinted, grid=12, tile=128)
    assert "budget" in run("pack", jobs, "-o", "pack", expect=3).stderr
    assert not Path("out").exists()


def test_a_mark_of_text_direction_is_escaped_for_rust():
    export(bake(TREE, **SMALL), target="bevy", name="a\u202eb")
    (source,) = Path("export").glob("*.impostor.rs")
    assert "\u202e" not in source.read_text()
    assert re.search(r'"a\\u\{202e\}b\.card\.glb"', source.read_text())


def test_a_job_list_of_a_file_is_relative_and_stands_each_asset_at_its_foot():
    model = Gltf()
    model.add(box((40, 1, 0), (0.2, 1, 0.2)), name="Oak_Trunk")
    model.add(box((40, 3, 0)), name="Oak_Leaves")
    model.add(card(), name="Sign")
    Path("jobs.json").write_text(run("inspect", Path(model.save("level.glb")).resolve(), "--job-list").stdout)
    assert json.loads(Path("jobs.json").read_text())["jobs"][0]["model"] == "level.glb"
    run("batch", "jobs.json")
    assert json.loads(Path("out/oak.json").read_text())["pivot"] == pytest.approx([0, 0, 0], abs=1e-5)


@pytest.mark.parametrize("budget", [None, "200kB"])
def test_frames_run_through_the_keys_and_may_be_empty(budget):
    model = features.animated(model_of(box()), 0, "scale", "LINEAR", [(0, 0, 0), (1, 1, 1)], times=[4, 6])
    job = {
        "model": str(model.save("grows.glb")),
        "output": "grows",
        "animation": "move",
        "frames": 4,
        "screen-size": 16,
    }
    run("pack", job_list([{**job, **SMALL}]), "-o", "pack", "--near-meshes", budget=budget)
    frames = json.loads(Path("pack/jobs.json").read_text())["assets"][0]["frames"]
    assert [frame["settings"]["time"] for frame in frames] == [4, 4.5, 5, 5.5]
    areas = []
    for frame in range(4):
        run("render", "pack/jobs.json", "-o", "a.png", frame=frame, mode="nearest")
        areas.append(np.array(Image.open("a.png"))[..., 3].sum())
    assert np.divide(areas, areas[3]) == pytest.approx(np.square([0, 1, 2, 3]) / 9, abs=0.05)


def test_only_a_frame_may_be_empty_and_not_every_frame():
    features.animated(model_of(box()), 0, "scale", "LINEAR", [(0, 0, 0), (1, 1, 1)]).save("grows.glb")
    features.animated(model_of(box()), 0, "scale", "LINEAR", [(0, 0, 0), (0, 0, 0)]).save("never.glb")
    clip = {"model": "grows.glb", "animation": "move"}
    jobs = job_list([{**clip, "output": "clip", "frames": 2}, {**clip, "output": "still"}])
    assert "nothing-visible" in run("batch", jobs, "-j", "1", expect=3).stderr
    assert not Path("still.json").exists()
    jobs = job_list([{**clip, "model": "never.glb", "output": "never", "frames": 2, "frame-from": "clip.json"}])
    for budget in (None, "1MB"):
        assert "nothing-visible" in run("pack", jobs, "-o", "pack", budget=budget, expect=3).stderr


def test_a_pack_named_like_the_shared_glue_leaves_it():
    jobs = job_list([wall()], "impostor.json")
    for target in ("threejs", "generic"):
        run("pack", jobs, "-o", "web", "--for", target)
    assert Path("web/impostor.js").exists()

"""The files of each engine's glue, and Godot 3. test_in_engines.py runs the other engines."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from support.atlas import srgb_decode, srgb_encode
from support.exported import export
from support.levels import QUICK, forest_of, level
from support.shapes import card, letter_f, plain
from support.tool import ROOT, SMALL, TREE, bake, report, run, snapshot

AWKWARD = 'a "b" @@core@@ é'


@pytest.mark.full
@pytest.mark.parametrize("grid, options", [(10, {}), (9, {"codec": "none"}), (8, {"container": "dds"})], ids=str)
def test_godot_3_draws_the_tree(grid, options):
    atlas = bake(TREE, fit="tight", tile="100x128", grid=grid, samples=4, maps="diffuse,normal,depth")
    shipped = export(atlas, target="godot3", name=AWKWARD, **options).path
    direction = report("render", shipped, "-o", "a.png", azimuth=20, elevation=25, map="lit", size=192)["direction"]
    job = {**atlas.manifest["frame"], "direction": direction, "yaw": 70, "scene": AWKWARD + ".tscn"}
    Path("export/job.json").write_text(json.dumps(job))
    Path("export/project.godot").write_text(
        "config_version=4\n[display]\nwindow/size/width=192\nwindow/size/height=192\n"
    )
    shutil.copy(ROOT / "tests/engines/godot3/draw.gd", "export")
    command = "xvfb-run -a godot3-runner --audio-driver Dummy --path export -s draw.gd".split()
    environment = {**os.environ, "HOME": os.getcwd(), "LANG": "en_US.UTF-8", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, env=environment)
    assert done.returncode == 0, done.stderr
    assert not re.search("ERROR: (?!get_language_code|set_locale|~|clear|cleanup)", done.stderr), done.stderr

    drawn, expected = (np.array(Image.open(name).convert("RGBA")) / 255 for name in ("export/lit.png", "a.png"))
    ours, theirs = expected[..., 3] >= 0.5, drawn[..., 2] < 0.74  # Half of the backdrop's blue, in sRGB.
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.93
    alpha = expected[..., 3:]
    over_backdrop = srgb_encode(srgb_decode(expected[..., :3]) * alpha + np.array([1, 0, 1]) * (1 - alpha))
    assert np.abs(drawn[..., :3] - over_backdrop)[ours].mean() < 0.04
    floor = np.array(Image.open("export/shadow.png").convert("RGB")).astype(int)
    shaded = (np.ptp(floor, axis=-1) < 10) & (floor[..., 0] < floor[-1, -1, 0] - 30)
    assert 0.02 < shaded.mean() < 0.3


@pytest.mark.parametrize("target, pattern", [("godot3", "*.tscn"), ("godot4", "*.t*"), ("bevy", "*.impostor.rs")])
def test_scenes_name_only_files_that_were_written(target, pattern):
    export(bake(plain(letter_f()), **SMALL), target=target, name=AWKWARD)
    text = "".join(path.read_text() for path in Path("export").glob(pattern))
    named = {json.loads(literal) for literal in re.findall(r'"(?:[^"\\\n]|\\.)*"', text) if "." in literal}
    named = {name for name in named if not name.startswith("//")}  # That is the text of the unedited hooks.
    assert len(named) >= 5
    assert named <= snapshot("export").keys()


def test_unity_files_refer_to_each_other_and_the_card_spans_its_bounds():
    exported = export(bake(plain(letter_f()), **SMALL), target="unity-urp")
    guids = {re.search(r"guid: (\w+)", path.read_text())[1]: path for path in Path("export").glob("*.meta")}
    referred = set(re.findall(r"guid: (\w+)", Path("export/atlas.mat").read_text()))
    unused = {path.name for guid, path in guids.items() if guid not in referred}
    assert unused == {"atlas.card.asset.meta", "Effects_atlas.cs.meta", "atlas.near.shader.meta"}
    near_shader = re.findall(r"guid: (\w+)", Path("export/Effects_atlas.cs.meta").read_text())[1]
    assert guids[near_shader].name == "atlas.near.shader.meta"
    assert referred < guids.keys()
    assert len(referred) == 5
    assert [path.name for path in guids.values() if "sRGBTexture: 1" in path.read_text()] == ["atlas.diffuse.dds.meta"]
    bounds = report("inspect", "export/atlas.card.obj")["bounds"]
    assert all(
        bounds[end] == pytest.approx(exported.manifest["card"]["bounds"][end], abs=1e-5) for end in ("min", "max")
    )


def test_unity_exports_to_two_folders_share_no_guid():
    atlas = bake(plain(), **SMALL)
    for name in ("oak", "elm"):
        export(atlas, f"Assets/{name}", "unity-urp", name=name)
    guids = [re.search(r"guid: (\w+)", path.read_text())[1] for path in Path("Assets").rglob("*.meta")]
    assert len(set(guids)) == len(guids) == 16


def unity_objects(path):
    """By their numbers."""
    parts = re.split(r"^--- !u!\d+ &(\d+)\n", Path(path).read_text(), flags=re.M)
    return {int(number): yaml.safe_load(text) for number, text in zip(parts[1::2], parts[2::2])}


def test_the_unity_prefab_holds_the_mirrored_mesh_and_switches_to_the_card():
    model = plain(letter_f()).save("f.glb")
    exported = export(bake(model, **SMALL), target="unity-urp", name=AWKWARD, near_mesh=model)
    prefab, asset = (unity_objects(f"export/{AWKWARD}.{kind}") for kind in ("prefab", "card.asset"))
    (group,) = (each["LODGroup"] for each in prefab.values() if "LODGroup" in each)
    near, far = (prefab[level["renderers"][0]["renderer"]["fileID"]]["MeshRenderer"] for level in group["m_LODs"])
    assert group["m_Size"] == pytest.approx(2 * exported.manifest["frame"]["radius"])
    assert "Material" in prefab[near["m_Materials"][0]["fileID"]]
    assert asset[far["m_Materials"][0]["fileID"]]["Material"]["m_Name"] == AWKWARD
    assert far["m_Materials"][0]["guid"] in Path(f"export/{AWKWARD}.card.asset.meta").read_text()

    text = Path(f"export/{AWKWARD}.prefab").read_text()
    indices, vertices = (bytes.fromhex(re.search(key + r": (\w+)", text)[1]) for key in ("Buffer", "_typelessdata"))
    corners = np.frombuffer(vertices, np.float32).reshape(-1, 12)[np.frombuffer(indices, np.uint32).reshape(-1, 3)]
    positions, normals = corners[..., :3], corners[:, 0, 3:6]
    assert (positions * [-1, 1, 1]).max(axis=(0, 1)) == pytest.approx(exported.manifest["bounds"]["max"])
    sides = np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])
    assert ((sides * normals).sum(axis=-1) > 0).all()  # Clockwise, in a left-handed space.


def test_a_unity_level_refers_only_to_its_own_files():
    made = level(forest_of({"tree": TREE}, 3, 9), "Assets", "unity-urp", **QUICK)
    metas = Path("Assets").glob("*.meta")
    files = {re.search(r"guid: (\w+)", path.read_text())[1]: path.with_suffix("") for path in metas}
    prefab = unity_objects("Assets/level.prefab")
    (script,) = (each["MonoBehaviour"] for each in prefab.values() if "MonoBehaviour" in each)
    source = files[script["m_Script"]["guid"]]
    assert f"class {source.stem} " in source.read_text()  # Unity finds a script's class by its file's name.
    assert files[script["placements"]["guid"]] == made.file
    assert made.file.suffix == ".bytes"
    assert [files[each["guid"]].name for each in script["nearPrefabs"]] == ["level.tree.prefab"]
    for field in ("card", "material", "leanMaterial"):
        assert script[field]["fileID"] in unity_objects(files[script[field]["guid"]])


def test_the_unity_prefab_is_tinted_by_its_vertex_colours():
    model = plain(card(COLOR_0=[(0.2, 0.5, 0.8)] * 4)).save("card.glb")
    export(bake(model, **SMALL), target="unity-urp", name="card", near_mesh=model)
    (material,) = (each["Material"] for each in unity_objects("export/card.prefab").values() if "Material" in each)
    (tint,) = (each["_BaseColor"] for each in material["m_SavedProperties"]["m_Colors"] if "_BaseColor" in each)
    assert [tint[channel] for channel in "rgb"] == pytest.approx(srgb_encode(np.array([0.2, 0.5, 0.8])), abs=0.01)


@pytest.mark.parametrize("target", ["godot4", "unity-urp"])
def test_engines_that_need_it_get_a_whole_chain_under_the_old_header(target):
    exported = export(bake(plain(), grid=3, tile=48), target=target)
    assert exported.file("diffuse").read_bytes()[84:88] == b"DXT5"
    assert exported.levels("diffuse")[-1].shape == (1, 1, 4)
    assert exported.manifest["atlas"]["levels"] == 3


@pytest.mark.parametrize("target, suffix", [("godot4", ".res"), ("unity-urp", ".ktx"), ("bevy", ".ktx2")])
def test_astc_takes_the_container_that_the_engine_reads(target, suffix):
    atlas = bake(plain(letter_f()), grid=3, tile=48)
    small, whole = (export(atlas, codec, target, codec=codec) for codec in ("astc", "none"))
    assert small.file("diffuse").suffix == suffix
    for name in ("diffuse", "depth"):
        ours, exact = (np.atleast_3d(each.levels(name)[0])[..., 0] for each in (small, whole))
        assert np.abs(ours - exact).mean() < 0.004
    assert report("check", small.path, "model.glb")["psnr"] > report("check", whole.path, "model.glb")["psnr"] - 0.3


@pytest.mark.parametrize(
    "options, remedy",
    [
        ("--for godot4 --container png", "--codec none is as lossless"),
        ("--for godot4 --container dds --codec astc", "--container ctex"),
        ("--for unity-urp --container ktx --codec bc", "--container dds"),
        ("--for godot3 --codec astc", "--codec bc or none"),
    ],
)
def test_a_format_that_the_engine_cannot_load_is_refused_with_one_that_it_can(options, remedy):
    assert remedy in run("export", "atlas.json", "-o", "export", *options.split(), expect=2).stderr

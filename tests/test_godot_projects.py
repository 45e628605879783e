"""Godot 4 exports in whole projects: on small GPUs, packaged, with levels of detail, and beside older exports."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr
from support.engines import GODOT_PROJECT, Staging, in_godot, run_godot, without_errors
from support.exported import export
from support.levels import level, list_of, write_csv
from support.packs import mixed_jobs, pack
from support.tool import ROOT, TREE, WELL, bake, run

pytestmark = pytest.mark.full
VIEW = (110, 15)
EVERY_MAP = "diffuse,normal,depth,orm,emissive,translucency"
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="scenes"
export_files=PackedStringArray("res://game.tscn")
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="/usr/bin/godot-template-release"
"""
GAME = """[gd_scene format=3]
[ext_resource type="Script" path="res://game.gd" id="game"]
[ext_resource type="PackedScene" path="res://trees/{scene}" id="subject"]
[node name="Game" type="Node3D"]
script = ExtResource("game")
center = Vector3({center})
radius = {radius}
[node name="Subject" parent="." instance=ExtResource("subject")]
"""


def rendered(manifest, view, **options):
    run("render", manifest, "-o", "rendered.png", azimuth=view[0], elevation=view[1], **options)
    return premultiplied(np.array(Image.open("rendered.png")))


def with_spare_varyings(folder, count):
    """The software driver has 32 slots, of which Godot keeps 15."""
    for path in Path(folder).glob("*.gdshader"):
        text = re.sub(r"varying vec4 spare\d;\n", "", path.read_text())
        spare = "".join(f"varying vec4 spare{index};\n" for index in range(count))
        path.write_text(text.replace("varying vec4 start_a;", spare + "varying vec4 start_a;"))


def test_a_shader_leaves_four_of_32_varyings_free():
    packed = pack(mixed_jobs(Path.cwd()), "project/level", "godot4")
    shots = {"tree": Staging(packed.frame_of("tree")["frame"], asset="tree", frame=0).shot(VIEW)}
    with_spare_varyings("project/level", 32 - 15 - 13)
    picture = in_godot(packed.path, shots, "mobile")["tree"]
    assert psnr(picture, rendered(packed.path, VIEW, asset="tree")) > 25
    with_spare_varyings("project/level", 32 - 15 - 12)
    with pytest.raises(AssertionError, match="Too many varyings"):
        in_godot(packed.path, shots, "mobile")


def picture_of_packaged_game(scene, frame):
    """Unlit, from +Z, on magenta. Only the game's one scene is selected for export."""
    project = Path("project")
    shutil.copy(ROOT / "tests/engines/godot4/game.gd", project)
    center = ", ".join(map(str, frame["center"]))
    (project / "game.tscn").write_text(GAME.format(scene=scene, center=center, radius=frame["radius"]))
    (project / "export_presets.cfg").write_text(PRESET)
    (project / "project.godot").write_text(
        f'{GODOT_PROJECT}[application]\nrun/main_scene="res://game.tscn"\n'
        "[display]\nwindow/size/viewport_width=128\nwindow/size/viewport_height=128\n"
        '[rendering]\nrenderer/rendering_method="mobile"\nanti_aliasing/quality/msaa_3d=2\n'
    )
    Path("project/game").mkdir()
    without_errors(ROOT / "scripts/godot", project, "--headless", "--import")
    without_errors(ROOT / "scripts/godot", project, "--headless", "--export-release", "Linux", "game/game.x86_64")
    without_errors(ROOT / "scripts/godot", project / "game", "--game", "game.x86_64")
    return np.array(Image.open("project/game/game.png").convert("RGB")) / 255


def check_game(picture, expected):
    solid, empty = expected[..., 3] > 0.99, expected[..., 3] == 0
    assert solid.mean() > 0.05
    assert np.abs(picture - expected[..., :3])[solid].mean() < 0.02
    assert np.abs(picture - [1, 0, 1])[empty].mean() < 0.02


@pytest.mark.parametrize(
    "options",
    [{"codec": "astc"}, *(pytest.param(each, marks=pytest.mark.slow) for each in ({}, {"alpha": "coverage"}))],
    ids=str,
)
def test_a_packaged_game_draws_the_tree(options):
    exported = export(bake(TREE, grid=6), "project/trees", "godot4", **options)
    check_game(picture_of_packaged_game("atlas.tscn", exported.manifest["frame"]), rendered(exported.path, (0, 0)))
    assert Path("project/game/game.pck").stat().st_size < 1.1 * exported.manifest["bytes"] + 300_000


@pytest.mark.parametrize("codec", ["bc", pytest.param("astc", marks=pytest.mark.slow)])
def test_a_packaged_game_draws_a_pack(codec):
    packed = pack(mixed_jobs(Path.cwd()), "project/trees", "godot4", codec=codec)
    picture = picture_of_packaged_game("level.tscn", packed.frame_of("well")["frame"])
    check_game(picture, rendered(packed.path, (0, 0), asset="well"))


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"no_near_meshes": True}, {"screen_size": 48}], ids=["card", "mesh"])
def test_a_packaged_game_draws_a_level(options):
    write_csv("well.csv", x=[0], y=0, z=0)
    made = level(list_of({"well": WELL}), "project/trees", "godot4", grid=5, tile=128, no_fit_texels=True, **options)
    picture = picture_of_packaged_game("level.tscn", made.frame_of("well")["frame"])
    check_game(picture, rendered(made.path, (0, 0), asset="well"))


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"no_near_meshes": True}, {"screen_size": 48}], ids=["card", "mesh"])
def test_a_packaged_game_carries_its_hooks(options):
    write_csv("well.csv", x=[0], y=0, z=0)
    made = level(list_of({"well": WELL}), "project/trees", "godot4", grid=5, tile=128, no_fit_texels=True, **options)
    hooks = Path("project/trees/impostor_hooks.gdshaderinc")
    hooks.write_text(hooks.read_text().replace("vec4(color, roughness)", "vec4(0.0, 1.0, 0.0, 1.0)"))
    expected = rendered(made.path, (0, 0), asset="well")
    expected[..., :3] = [0, 1, 0]
    check_game(picture_of_packaged_game("level.tscn", made.frame_of("well")["frame"]), expected)


def test_the_scene_of_levels_of_detail_has_two_plain_meshes():
    export(bake(TREE, grid=3, tile=32, maps=EVERY_MAP), "project/trees", "godot4", name="an oak", near_mesh=TREE)
    Path("project/project.godot").write_text("config_version=5\n")
    Path("project/job.json").write_text(json.dumps({"scene": "trees/an oak.lods.tscn"}))
    near, far = map(json.loads, re.findall(r"^child: (.*)", run_godot("project", "children.gd", "mobile"), re.M))
    assert (near["name"], far["name"]) == ("an_oak_LOD0", "an_oak_LOD1")
    assert near["materials"] == ["StandardMaterial3D"] * 2
    assert far["materials"] == ["ShaderMaterial"]
    assert near["range"][1] == far["range"][0] > 0
    assert not near["scripted"]
    assert not far["scripted"]


@pytest.mark.parametrize(
    "frozen, scene, placement",
    [
        pytest.param("v1/exports/godot4", "grid", {}, marks=pytest.mark.slow),
        ("packs-v1/godot4", "level", {"asset": "tree", "frame": 0}),
    ],
)
def test_a_released_export_still_draws_beside_new_ones(frozen, scene, placement):
    shutil.copytree(ROOT / "tests/frozen" / frozen, "project/trees")
    path = Path(f"project/trees/{scene}.json")
    manifest = json.loads(path.read_text())
    frame = manifest["assets"][0]["frames"][0]["frame"] if placement else manifest["frame"]
    shots = {"old": Staging(frame, **placement).shot(VIEW)}
    before = in_godot(path, shots, "mobile")["old"]
    export(bake(TREE, grid=3, tile=32), "project/trees", "godot4", name="new")
    run("pack", mixed_jobs(Path.cwd()), "-o", "project/trees", "--for", "godot4", "--name", "new-pack")
    assert before[..., 3].mean() > 0.05
    assert (in_godot(path, shots, "mobile")["old"] == before).all()

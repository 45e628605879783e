"""`render`, `check` and `preview` read exports, and draw what ships."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import degrees_between, premultiplied, psnr
from support.exported import BITS, export
from support.gltf import Gltf
from support.shapes import box, letter_f, plain
from support.tool import ROOT, SMALL, WELL, bake, report, run

PACKINGS = [
    {},
    {"codec": "astc"},
    {"codec": "none"},
    {"pack_depth": True},
    {"container": "png"},
    {"container": "dds"},
    {"container": "dds", "codec": "none"},
    {"target": "godot3"},
    {"target": "godot3", "codec": "none"},
    {"target": "unity-urp", "codec": "none"},
]


def render(path, **options):
    run("render", path, "-o", "picture.png", **options)
    return np.array(Image.open("picture.png"))


@pytest.mark.parametrize("packing", PACKINGS, ids=str)
def test_from_a_baked_direction_the_picture_is_the_tile_that_other_programs_decode(packing):
    exported = export(bake(WELL, grid=3, tile=64, padding=0), soft_alpha=True, **packing)
    view = exported.manifest["views"][7]
    angles = {"azimuth": view["azimuth"], "elevation": view["elevation"], "size": 64}
    diffuse, normal, depth = (exported.tiles(name)[0][7] for name in ("diffuse", "normal", "depth"))
    solid = diffuse[..., 3] > 0.9
    assert psnr(premultiplied(render(exported.path, **angles)), premultiplied(255 * diffuse)) > 45
    drawn = render(exported.path, map="normal", **angles)[..., :3] - 127.5
    assert degrees_between(drawn, normal[..., :3] - 0.5)[solid].mean() < 1
    heights = render(exported.path, map="depth", **angles) / 65535
    assert np.abs(heights - depth.reshape(64, 64, -1)[..., 0])[solid].mean() < 0.003


@pytest.mark.parametrize("packing", PACKINGS[:4] + PACKINGS[-1:], ids=str)
def test_bytes_are_those_of_every_level_of_every_texture(packing):
    exported = export(bake(plain(), grid=4, tile=64), **packing)
    total = 4 * 2 * 16
    for name, entry in {entry["file"]: (name, entry) for name, entry in exported.manifest["maps"].items()}.values():
        sides = [level.shape[0] for level in exported.levels(name)]
        total += (
            sum(max(side, 1 if entry["format"][0] == "r" else 4) ** 2 for side in sides) * BITS[entry["format"]] // 8
        )
    assert exported.manifest["bytes"] == total


def test_under_an_alpha_test_a_pixel_is_covered_or_not():
    atlas = bake(WELL, **SMALL)
    assert set(render(export(atlas, alpha="test").path, azimuth=20)[..., 3].ravel()) == {0, 255}
    assert len(set(render(export(atlas, soft_alpha=True).path, azimuth=20)[..., 3].ravel())) > 50


def test_check_repeats_the_choices_of_an_exports_bake():
    model = Gltf().add(letter_f(), name="wanted").add(box((5, 0, 0))).save("two.glb")
    exported = export(bake(model, node="wanted", up="z", grid=8, tile=32), soft_alpha=True)
    found = report("check", exported.path, model, screen_size=32)
    assert found["iou"] > 0.8
    assert found["sameModel"]
    assert "wholeModel" not in found


@pytest.mark.parametrize("name", ["godot3", "godot4", "unity-urp", "bevy", "astc", "dds", "png"])
def test_exports_of_the_first_release_open(name):
    (path,) = (ROOT / "tests/frozen/v1/exports" / name).glob("*.json")
    found = report("check", path, ROOT / "tests/frozen/v1/model.obj", screen_size=16, strict=True)
    assert found["iou"] > 0.6
    assert found["wholeModel"]
    assert report("preview", path, "-o", "page.html")["outputs"]


def test_what_cannot_be_drawn_says_why():
    atlas = bake(plain(), grid=4, tile=32)
    assert "another project" in run("render", export(atlas, "a", "compat-imp").path, "-o", "a.png", expect=3).stderr
    exported = export(atlas)
    assert (
        "[output-is-input]"
        in run("check", exported.path, "model.glb", sheet=export(atlas, container="png").file("depth"), expect=2).stderr
    )
    exported = export(atlas)
    whole = exported.file("diffuse").read_bytes()
    for data, code in ((whole[:-9], "bad-image"), (whole[:-1] + bytes([whole[-1] ^ 1]), "atlas-mismatch")):
        exported.file("diffuse").write_bytes(data)
        error = report("render", exported.path, "-o", "a.png", expect=3)["error"]
        assert (error["code"], error["file"]) == (code, str(exported.file("diffuse")))


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["atlas"].update(levels=9),
        lambda manifest: manifest["maps"]["diffuse"].update(format="bc4"),
        lambda manifest: manifest["maps"]["depth"].update(format="bc3"),
        lambda manifest: manifest["card"].update(outline=[]),
        lambda manifest: manifest["runtime"]["uniforms"].update(impostorStyle=[7, 0, 0, 0]),
    ],
)
def test_damaged_manifests(change):
    shutil.copytree(ROOT / "tests/frozen/v1/exports/bevy", "export")
    manifest = json.loads(Path("export/grid.json").read_text())
    change(manifest)
    Path("export/grid.json").write_text(json.dumps(manifest))
    assert "[bad-manifest]" in run("render", "export/grid.json", "-o", "a.png", expect=3).stderr
